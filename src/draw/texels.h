// Reading a draw list's textures on the CPU.
#pragma once

#include <facesticker/draw_list.h>

#include <math.h>

/// The texel, of `count` along one axis, in which a texture coordinate falls.
static inline size_t fsk_texel_index(float coordinate, fsk_wrap wrap, int count) {
    if (wrap == FSK_WRAP_REPEAT) {
        coordinate -= floorf(coordinate);
    } else if (wrap == FSK_WRAP_MIRROR) {
        coordinate = fabsf(remainderf(coordinate, 2.0f));
    }
    return (size_t)fminf(fmaxf(coordinate * (float)count, 0.0f), (float)(count - 1));
}
