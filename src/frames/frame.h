// Where a decoded frame lies in a texture.
//
// Core OpenGL ES 2.0 has mipmaps only for power-of-two textures, and on an atlas they bleed between
// cells. So each frame has its own mip levels as further cells, and the player picks one by the
// size that it draws.
#pragma once

#include <stdint.h>

enum {
    FSK_MAX_LEVELS = 7
};

typedef struct fsk_box {
    float left, top, right, bottom;
} fsk_box;

/// The visible part of a frame at one size. Drawn bilinearly, it gives the same picture as the
/// whole image at that size would, clamped at its edges.
typedef struct fsk_cell {
    fsk_box in_image;   ///< Fractions of the untrimmed image.
    fsk_box in_texture; ///< The same rectangle, in texture coordinates.
} fsk_cell;

typedef struct fsk_frame {
    int texture;     ///< Index into the stream's textures, which begin with the frame set's.
    int level_count; ///< Zero for a frame with nothing visible.
    /// Of the untrimmed image at level 0, after any scaling down. Each level halves it.
    int width_px, height_px;
    fsk_cell levels[FSK_MAX_LEVELS];
} fsk_frame;
