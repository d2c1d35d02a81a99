// The GPU's copies of the textures and buffers that lists use.
#ifndef FSK_GL_CACHE_H
#define FSK_GL_CACHE_H

#include <facesticker/renderer.h>

/// Uploads what is new in the list, fills the renderer's `resources`, and deletes unused objects.
fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error);
void fsk_gl_empty_cache(fsk_renderer *renderer);

#endif
