// The steps of drawing a camera frame.
#pragma once

#include <facesticker/renderer.h>

typedef struct fsk_gl_camera_quad {
    fsk_sprite_vertex corners[4]; ///< A triangle strip.
    fsk_area area;                ///< The part of the target to draw in.
    /// The frame is shown so small that one bilinear sample a pixel would skip texels.
    bool is_reduced;
    /// The grid of samples that then covers a pixel, along the picture's x and y. The steps are in
    /// texture coordinates.
    float tap_counts[2], tap_steps[2][2];
} fsk_gl_camera_quad;

/// Finds where the frame goes in the target, and how it is sampled. Makes no GL call.
/// `texture_matrix` is the frame's if it applies, or else NULL.
fsk_gl_camera_quad fsk_gl_place_camera(const fsk_camera_frame *frame, const float *texture_matrix,
                                       const fsk_draw_list *list);

/// Uploads a frame in memory to `camera_planes`: the picture or Y, then the chroma pairs.
fsk_result fsk_gl_upload_planes(fsk_renderer *renderer, const fsk_camera_frame *frame,
                                fsk_error *error);
