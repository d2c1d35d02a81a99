// The sRGB transfer function, for values from 0 to 1.
#pragma once

#include <math.h>

static inline float fsk_linear_from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}
