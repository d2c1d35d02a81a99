// Draws within and behind the app's masks. They are the channels of one texture.
#pragma once

#include "gl/renderer.h"
#include "gl/shaders.h"

/// NULL unless the camera picture of this very list was drawn lately.
const fsk_gl_camera_draw *fsk_gl_find_camera_draw(const fsk_renderer *renderer,
                                                  const fsk_draw_list *list);

/// Makes the masks' texture of this size, empty, and binds its framebuffer.
fsk_result fsk_gl_clear_masks(fsk_renderer *renderer, int32_t width_px, int32_t height_px,
                              fsk_error *error);

/// For a list that is about to be drawn: makes what its masked sprites and layers need.
fsk_result fsk_gl_prepare_masked_sprites(fsk_renderer *renderer, const fsk_draw_list *list,
                                         fsk_error *error);

static inline fsk_gl_variant fsk_gl_masked(fsk_gl_variant variant, fsk_draw_mask mask) {
    variant.features |= mask.within || mask.behind ? FSK_GL_MASKED : 0;
    return variant;
}

/// Uses fsk_gl_masked of a sprite's or a pass's program. `parameters` are a pass's.
void fsk_gl_use_masked_program(fsk_renderer *renderer, const fsk_draw_list *list,
                               fsk_gl_variant variant, fsk_draw_mask mask, const float *parameters);
