// An allocator that counts, and says no past a limit. A few bytes of glTF can describe gigabytes
// of vertices, and no single count limit bounds their product.
#ifndef FSK_GLTF_BUDGET_H
#define FSK_GLTF_BUDGET_H

#include <facesticker/core.h>

typedef struct fsk_budget {
    fsk_allocator host;
    size_t limit_bytes;
    size_t used_bytes;
    bool exceeded; ///< It was the limit that said no, not the host.
} fsk_budget;

/// For one thread at a time. The budget must stay in place while any of its memory lives.
fsk_allocator fsk_budget_allocator(fsk_budget *budget);

#endif
