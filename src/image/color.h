// The sRGB transfer function, for values from 0 to 1.
#pragma once

#include <math.h>

static inline float fsk_linear_from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

static inline float fsk_srgb_from_linear(float linear) {
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1.0f / 2.4f) - 0.055f;
}

/// In a picture of an environment, the light doubles for this many levels of alpha below 255.
#define FSK_ALPHA_LEVELS_A_STOP 8
