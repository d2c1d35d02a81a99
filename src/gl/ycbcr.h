// How Y, Cb and Cr are made from red, green and blue, all from 0 to 1.
#pragma once

#include "core/error.h"

#include <facesticker/renderer.h>

/// Y = black + luma_range · luma, and Cb = 128/255 + chroma_range · (blue - luma) / (2 - 2 ·
/// weights[2]). Cr is the same for red.
typedef struct fsk_ycbcr {
    float weights[3]; ///< Of red, green and blue in the luma.
    float black, luma_range, chroma_range;
} fsk_ycbcr;

static inline fsk_ycbcr fsk_ycbcr_of(fsk_color_matrix matrix, bool video_range) {
    const float red = matrix == FSK_COLOR_BT709 ? 0.2126f : 0.299f;
    const float blue = matrix == FSK_COLOR_BT709 ? 0.0722f : 0.114f;
    return (fsk_ycbcr){{red, 1.0f - red - blue, blue},
                       video_range ? 16.0f / 255.0f : 0.0f,
                       video_range ? 219.0f / 255.0f : 1.0f,
                       video_range ? 224.0f / 255.0f : 1.0f};
}

/// `owner` names the struct in the message.
static inline fsk_result fsk_check_color_matrix(fsk_color_matrix matrix, const char *owner,
                                                fsk_error *error) {
    return (unsigned)matrix <= FSK_COLOR_BT709
               ? FSK_OK
               : FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                          "%s.color_matrix is %d, which is no fsk_color_matrix", owner,
                          (int)matrix);
}
