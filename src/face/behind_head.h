// Cuts the head out of a flat picture that lies behind it or passes through it.
#pragma once

#include "face/flat_mesh.h"
#include "face/head_mesh.h"

enum {
    FSK_OUTLINE_SPOKES = 64,
    /// Each spoke has two quads, which the picture's four sides and corners add to.
    FSK_BEHIND_HEAD_MAX_VERTICES = 12 * FSK_OUTLINE_SPOKES,
    FSK_BEHIND_HEAD_MAX_INDICES = 24 * FSK_OUTLINE_SPOKES,
};

/// A rectangle in depth, by the picture's pixels.
typedef struct fsk_flat_picture {
    /// Times (x, y, 1), the rows give u / w, v / w and 1 / w. u and v run from 0 to 1 across the
    /// rectangle, and its depth there is `depth_px` + (w - 1) * `distance_px`.
    float from_pixels[3][3];
    float depth_px, distance_px;
    float reach_px; ///< No corner is farther than this from the bridge of the nose.
} fsk_flat_picture;

/// Fills `mesh` with what the head leaves visible of the picture, with a soft edge. Each vertex has
/// its u and v on the rectangle. Returns false, for the picture to be drawn whole, if no part of
/// the head is in front of its plane.
bool fsk_cut_behind_head(fsk_surface_source source, const fsk_flat_picture *picture,
                         fsk_flat_mesh *mesh);
