// The visible part of a frame, and its cells: one for each mip level, with a border of one pixel.
//
// The border holds what lies next to the visible part in the whole image: transparent pixels, or
// a copy of the image's edge. So bilinear sampling never reaches a neighbouring cell, and edges do
// not darken.
#pragma once

#include "frames/frame.h"
#include "image/image.h"

typedef struct fsk_extent {
    int width_px, height_px;
} fsk_extent;

typedef struct fsk_patch {
    int x, y, width_px, height_px;
} fsk_patch;

typedef struct fsk_trimmed {
    fsk_extent whole;
    fsk_patch visible;     ///< All zero if nothing is visible.
    const uint8_t *pixels; ///< Premultiplied, from the first visible one.
    size_t stride_bytes;
} fsk_trimmed;

typedef struct fsk_cells {
    int count;
    fsk_patch levels[FSK_MAX_LEVELS]; ///< Within a texture, borders included.
} fsk_cells;

static inline size_t fsk_extent_bytes(fsk_extent extent) {
    return (size_t)extent.width_px * (size_t)extent.height_px * 4;
}

/// All of an image of this size, without its pixels.
fsk_trimmed fsk_untrimmed(fsk_extent extent);

/// Points into `image`, which is premultiplied.
fsk_trimmed fsk_trim(const fsk_image *image, bool trim);

/// Sizes the cells and lays them out as one block, whose extent it returns. Trimming never makes
/// the block wider or higher.
fsk_extent fsk_cells_lay_out(const fsk_trimmed *trimmed, fsk_cells *cells);

/// Draws all levels into their cells of `texture`, and describes them.
fsk_frame fsk_cells_paint(const fsk_trimmed *trimmed, const fsk_cells *cells,
                          const fsk_image *texture);
