// The PNG, JPEG and WebP readers. A function that returns text returns NULL for success, or a short
// description of the problem.
#pragma once

#include "image/rows.h"
#include "image/stb_rows.h"

typedef struct fsk_image_info fsk_image_info;

/// Gets a whole file and its info. The rows use the file and `memory`.
typedef const char *fsk_image_open(const uint8_t *bytes, size_t size, const fsk_image_info *info,
                                   fsk_image_memory *memory, fsk_rows *rows);
fsk_image_open fsk_png_open, fsk_jpeg_open, fsk_webp_open;

struct fsk_image_info {
    fsk_image_open *open;
    uint32_t width_px, height_px; ///< As stored.
    fsk_orientation orientation;
    /// The format's own cost; image.c adds the common cost. Not valid for an oversized picture.
    uint64_t scratch_bytes, work;
    bool work_is_guessed;
    bool has_straight_alpha, is_animated;
    bool is_progressive; ///< Or interlaced.
    bool is_cgbi;        ///< Xcode's CgBI form of PNG: BGRA, premultiplied, with no zlib framing.
    uint8_t depth, color_type; ///< A PNG's.
};

/// These get the first `size` bytes of a file that has their signature.
const char *fsk_png_probe(const uint8_t *bytes, size_t size, fsk_image_info *info);
const char *fsk_jpeg_probe(const uint8_t *bytes, size_t size, bool is_whole, fsk_image_info *info);
const char *fsk_webp_probe(const uint8_t *bytes, size_t size, fsk_image_info *info);

/// The scratch memory that fsk_png_open and its rows need.
uint64_t fsk_png_scratch_bytes(const fsk_image_info *info);
