// What is read from a picture's file before stb_image gets it: its size, the memory that decoding
// will take, and damage that stb would miss.
#ifndef FSK_CORE_IMAGE_FORMAT_H
#define FSK_CORE_IMAGE_FORMAT_H

#include <facesticker/core.h>

typedef struct fsk_image_survey {
    uint32_t width_px, height_px;
    /// Beyond FSK_STB_BASE_BYTES. Meaningless if the sides are past the limit.
    size_t scratch_bytes;
    size_t grown_use_bytes; ///< As in fsk_stb_memory.
    bool is_png;
    bool is_apples; ///< Xcode's CgBI form of PNG: BGRA, premultiplied.
} fsk_image_survey;

/// Both get the first `size` bytes of a file that has their signature, and with `thorough` all of
/// them. They return NULL, or the damage in a few words.
const char *fsk_png_survey(const uint8_t *bytes, size_t size, size_t file_bytes, bool thorough,
                           fsk_image_survey *survey);
const char *fsk_jpeg_survey(const uint8_t *bytes, size_t size, bool thorough,
                            fsk_image_survey *survey);

#endif
