// What the kinds that draw a frame as a rectangle share.
#pragma once

#include "nodes/node.h"

/// Their settings structs start with this one.
typedef struct fsk_quad {
    fsk_node node;
    float ratio;
    float offset[2]; ///< In half-sizes.
    float rotation_degrees;
    float flip[2];       ///< 0 or 1. Between them, the frame is seen turning over.
    float width, height; ///< If absent, zero until the first frame is measured.
    float trimmed[4]; ///< The left, top, width and height within that of what the files hold; or 0.
} fsk_quad;

extern const fsk_key fsk_quad_keys[];

fsk_read fsk_read_trimmed; ///< fsk_quad, after its `width` and `height`
#define FSK_TRIMMED_KEY                                                                            \
    { "trimmed", fsk_read_trimmed, .max = 65536 }

/// The part of image space that its frame covers.
fsk_box fsk_quad_frame_box(const fsk_quad *quad);

fsk_result fsk_quad_load(fsk_node *node, const fsk_load_context *context);
void fsk_quad_capacity(const fsk_node *node, size_t *capacity);

/// Lays the frame at `size` around the origin of `matrix`, which then maps from image space.
void fsk_quad_lay_out(const fsk_quad *quad, const vec2 size, mat4 matrix);
