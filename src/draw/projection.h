// How picture space maps into one view's output.
//
// Picture space is the upright camera picture in pixels: x right, y down, z away from the viewer.
// In a mirrored view it is the mirrored picture, so that text on stickers stays readable.
#pragma once

#include "face/head.h"
#include "frames/frame.h"

#include <facesticker/draw_list.h>
#include <facesticker/view.h>

#include <cglm/cglm.h>

typedef struct fsk_projection {
    fsk_view view;
    float width_px, height_px; ///< Of the picture.
    float distance_px;         ///< From the eye to the picture.
    bool mirrors_faces;
    fsk_box visible; ///< The part of the picture that the output shows.
    fsk_area area;
    float clip_from_picture[2][3];
    mat4 clip_from_pixels; ///< Leaves z at zero, so that no depth plane cuts a sprite.
} fsk_projection;

/// The pack format's frustum has a half-height of 1 at a distance of 3.
static inline float fsk_eye_distance_px(float picture_height_px) {
    return 3.0f * picture_height_px / 2.0f;
}

/// Scales `size` to go into `space`.
void fsk_fit_size(fsk_fit fit, const float space[2], float size[2]);

/// `tracked_size_px` is that of the upright picture that the faces are in, or zero.
fsk_result fsk_projection_make(const fsk_view *view, const uint32_t tracked_size_px[2],
                               fsk_projection *projection, fsk_error *error);

/// Moves a head from the tracker's picture into picture space.
void fsk_projection_place_head(const fsk_projection *projection, const uint32_t tracked_size_px[2],
                               fsk_head *head);

/// From clip space to pixels from the output's top-left.
void fsk_projection_to_output(const fsk_projection *projection, const float clip[4],
                              float position_px[2]);

/// The whole pixels that a box in the output touches, as far as they lie in the picture.
fsk_area fsk_projection_area_of(const fsk_projection *projection, fsk_box box_px);
