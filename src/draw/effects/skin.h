// Passes that paint on a face's visible skin.
//
// They read the picture from FSK_IMAGE_SECOND, and a blurred copy of the face from its tile of
// FSK_IMAGE_SMALL_B. A tile has the same size for every face, so the blur is the same at any size.
#pragma once

#include "draw/effects/passes.h"

#define FSK_SKIN_SHADERS (1U << FSK_PASS_COPY | 1U << FSK_PASS_BLUR | 1U << FSK_PASS_SKIN_BLUR)

/// For one node's pass, and what it needs before it.
void fsk_skin_capacity(size_t *capacity);

/// Makes a pass whose third input is the node's own `texture`, and adds what it reads.
fsk_draw_pass fsk_skin_pass(fsk_draw_context *context, fsk_pass_shader shader, int texture);

/// Gives the scale and the offset from fractions of the picture to the face's tile.
void fsk_skin_tile_from_image(const fsk_draw_context *context, float transform[4]);

/// Where a point in picture space is in the face's tile.
void fsk_skin_tile_point(const fsk_draw_context *context, const float point_px[2], float point[2]);

/// Draws the triangles of `mesh` that reach into `region`, a box of u and v whose left and right
/// count from u = 0.5 to either side.
void fsk_skin_draw(fsk_draw_context *context, fsk_pass_stage stage, fsk_draw_pass *pass,
                   const fsk_flat_mesh *mesh, fsk_box region, float opacity);

/// Blends the node's frame into the picture by soft light or overlay. The mesh's u and v, which are
/// in image space, are overwritten.
void fsk_skin_blend_frame(fsk_draw_context *context, fsk_flat_mesh *mesh, bool is_overlay);
