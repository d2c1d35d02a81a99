/// A view is one output, such as the preview or the recording: its size, and how the upright,
/// unmirrored camera picture maps into it. The steps go in the order of the fields.
#ifndef FSK_VIEW_H
#define FSK_VIEW_H

#include <facesticker/core.h>

/// How a picture goes into a space of another shape.
typedef enum fsk_fit {
    FSK_FIT_FILL = 0, ///< Covers the space; the excess is cut off.
    FSK_FIT_INSIDE,   ///< Shows whole, with bars beside it.
    FSK_FIT_STRETCH,
} fsk_fit;

typedef struct fsk_rect {
    float x, y, width, height;
} fsk_rect;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): released fields cannot move.
typedef struct fsk_view {
    uint32_t struct_size;
    int32_t width_px, height_px; ///< Of the target. Required.

    /// The upright camera picture's size; only its shape matters. By default that of the picture
    /// in the tracker's answers or, until the first of them, the target's.
    int32_t picture_width_px, picture_height_px;
    /// The part of the picture to show, in fractions of its size from the top-left. Default: all.
    fsk_rect crop;
    /// Flips the picture left to right, as a front camera's preview does. Stickers follow the
    /// faces but are not flipped, so their text stays readable.
    bool mirrored;
    /// With `mirrored`, flips the stickers too, for an exact mirror image of the unmirrored view.
    bool mirror_stickers;
    int32_t rotation_degrees; ///< Clockwise, a multiple of 90.
    fsk_fit fit;
    /// Puts the picture's top in the target's first row, as encoders and image files want.
    /// Leave it false for a window, whose first row is at the bottom.
    bool top_down;
    /// For an app that draws the camera picture itself, or a backend that runs no passes. Nodes
    /// that change or copy the picture are then left out, and stickers stay on the unchanged face.
    bool no_passes __attribute__((aligned(4))); // Past the padding of version 1.0.
} fsk_view;

#endif
