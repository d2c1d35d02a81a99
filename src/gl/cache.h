// The GPU's copies of the textures and buffers that lists use.
#ifndef FSK_GL_CACHE_H
#define FSK_GL_CACHE_H

#include "gl/objects.h"

typedef struct fsk_gl_cached {
    uint64_t owner, id;
    uint64_t last_used; ///< The number of the last draw whose list had it.
    int missed_lists;   ///< How many lists of its owner were drawn since then.

    GLuint buffer;
    fsk_gl_texture texture;
    uint64_t generation;
    int32_t rows_uploaded; ///< Of the list's pixels, which may be larger than the texture.
    bool has_mipmaps;
} fsk_gl_cached;

/// Uploads what is new in the list, fills the renderer's `resources`, and deletes unused objects.
fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error);
void fsk_gl_empty_cache(fsk_renderer *renderer);

/// Uploads the rows of `source` that are due and that `cached` lacks.
fsk_result fsk_gl_update_texture(fsk_renderer *renderer, fsk_gl_cached *cached,
                                 const fsk_draw_texture *source, fsk_error *error);

#endif
