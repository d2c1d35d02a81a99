// The two formats: what is read from a picture's file before it is decoded, and its rows. Every
// function returns NULL, or the damage in a few words.
#ifndef FSK_IMAGE_FORMAT_H
#define FSK_IMAGE_FORMAT_H

#include "image/rows.h"
#include "image/stb_rows.h"

typedef struct fsk_image_survey {
    uint32_t width_px, height_px; ///< As stored.
    fsk_orientation orientation;
    /// What this format takes, beside what every picture does. Meaningless for sides past the
    /// limit.
    uint64_t scratch_bytes, work;
    bool work_is_guessed;
    bool is_png;
    bool is_progressive; ///< Or interlaced.
    bool is_apples;      ///< Xcode's CgBI form of PNG: BGRA, premultiplied, with no zlib framing.
    uint8_t depth, color_type; ///< A PNG's.
} fsk_image_survey;

/// Both get the first `size` bytes of a file that has their signature.
const char *fsk_png_survey(const uint8_t *bytes, size_t size, fsk_image_survey *survey);
const char *fsk_jpeg_survey(const uint8_t *bytes, size_t size, bool is_whole,
                            fsk_image_survey *survey);

/// Both get a whole file and its survey. The rows use the file and `memory`.
const char *fsk_png_open(const uint8_t *bytes, size_t size, const fsk_image_survey *survey,
                         fsk_image_memory *memory, fsk_rows *rows);
const char *fsk_jpeg_open(const uint8_t *bytes, size_t size, const fsk_image_survey *survey,
                          fsk_image_memory *memory, fsk_rows *rows);

#endif
