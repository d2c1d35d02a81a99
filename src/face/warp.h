// A smooth change of shape around faces. It is a series of steps, none of which can fold the
// picture.
#pragma once

#include <stddef.h>

/// Moves the points within an ellipse, the more the nearer they are to its centre. In pixels.
typedef struct fsk_warp_step {
    float center[2];
    float axes[2][2]; ///< The directions of the ellipse's radii, each divided by its length.
    float reach_px;   ///< The longer radius.
    float bulge;      ///< The centre is enlarged by 1 + bulge. From -0.7 to 1.
    float pull[2];    ///< The centre moves by this, which is at most half of the radius that way.
} fsk_warp_step;

typedef struct fsk_warp {
    const fsk_warp_step *steps;
    size_t count;
    float amount; ///< 0 to 1: a factor on all steps.
} fsk_warp;

/// Moves points that start with x and y and are `stride` floats apart. `warp` may be NULL.
void fsk_warp_points(const fsk_warp *warp, float *points, size_t stride, size_t count);
