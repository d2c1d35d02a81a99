// stb_image, confined to a block of memory that the caller gives.
#ifndef FSK_CORE_IMAGE_STB_H
#define FSK_CORE_IMAGE_STB_H

#include "core/image.h"

enum {
    FSK_STB_BASE_BYTES = 48 << 10 ///< What it needs for a picture of any size.
};

typedef struct fsk_stb_memory {
    uint8_t *bytes;
    size_t size_bytes;
    /// stb grows a PNG's two buffers by doubling. It uses no more of either than this.
    size_t grown_use_bytes;
} fsk_stb_memory;

/// Returns NULL on success, and otherwise the reason in a few words.
const char *fsk_stb_decode(const void *file, size_t size, fsk_stb_memory memory, fsk_image *image);

#endif
