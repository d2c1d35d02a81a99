// The one Exif tag that matters here: phones store photos sideways and say so in it.
#ifndef TOOLKIT_EXIF_H
#define TOOLKIT_EXIF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// What makes the stored pixels upright: the flips first, then swapping x and y.
typedef struct exif_turn {
    bool flipped_x, flipped_y, transposed;
} exif_turn;

/// All false unless the bytes are a JPEG with an orientation tag.
exif_turn exif_read_turn(const uint8_t *file, size_t size);

#endif
