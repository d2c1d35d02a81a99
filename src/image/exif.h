// The one Exif tag that matters here: phones store photos sideways and say so in it.
#pragma once

#include "image/image.h"

/// What makes the stored pixels upright: the flips first, then swapping x and y.
typedef struct fsk_orientation {
    bool flipped_x, flipped_y, transposed;
} fsk_orientation;

/// Reads the contents of a JPEG's APP1 segment. Sets `orientation` only if they have a valid tag.
void fsk_exif_read_orientation(const uint8_t *segment, size_t size, fsk_orientation *orientation);
