// Pictures pass from the decoder to the scaler a row at a time, so a large one is never whole in
// memory.
#pragma once

#include "image/exif.h"

typedef struct fsk_rows {
    int width_px, height_px;
    /// Call it once for each row, from the top. Returns NULL, or a description of the problem.
    const char *(*read)(void *user, int y, uint8_t *rgba);
    void *user;
} fsk_rows;

/// The rows of a picture in memory, which must outlast them.
fsk_rows fsk_rows_of(const fsk_image *image);

enum {
    FSK_SCALING_BYTES_A_COLUMN = 24
};

/// As fsk_image_scale, and then turned. `workspace` is aligned as by malloc, and has
/// FSK_SCALING_BYTES_A_COLUMN for each of the source's columns. Returns the first problem from
/// `read`, or NULL.
const char *fsk_rows_scale(const fsk_rows *from, fsk_alpha alpha, fsk_orientation orientation,
                           const fsk_image *to, void *workspace);
