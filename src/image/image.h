// Decodes PNG, JPEG and WebP files to RGBA pixels, and scales pictures. Error messages do not name
// the file; add its name with fsk_error_prefix(error, "%s: ", name).
#pragma once

#include <facesticker/core.h>

enum {
    FSK_MAX_IMAGE_SIDE_PX = 4096,
    FSK_PNG_HEADER_BYTES =
        64, ///< Enough of a PNG or a WebP to measure it. A JPEG may need all its bytes.
};

#define FSK_CONVERT_ANIMATION "make frames of it with `facesticker new FILE --place PLACE -o PACK`"

typedef enum fsk_alpha {
    FSK_ALPHA_STRAIGHT,
    FSK_ALPHA_PREMULTIPLIED,
} fsk_alpha;

typedef struct fsk_image {
    int width_px, height_px;
    uint8_t *pixels; ///< RGBA, top row first, unpadded.
} fsk_image;

typedef struct fsk_image_header {
    int width_px, height_px;                 ///< As stored.
    int upright_width_px, upright_height_px; ///< Once turned as a JPEG's Exif tag says.
    size_t scratch_bytes;                    ///< Temporary memory for decoding.
    uint64_t work;        ///< Of reading and decoding it, in the steps of FSK_MAX_WORK.
    bool work_is_guessed; ///< The exact work needs the rest of the file.
    bool is_animated;     ///< An APNG, of which one picture is read. Known from the whole file.
} fsk_image_header;

/// Measures a file of `file_bytes` from its first `size` bytes, and refuses one past the limit.
fsk_result fsk_image_measure(const void *bytes, size_t size, size_t file_bytes,
                             fsk_image_header *header, fsk_error *error);

/// Fills `to`, whose size and pixels the caller gives, scaled as by fsk_image_scale. The picture
/// stays as stored, which is how glTF addresses a texture.
fsk_result fsk_image_decode_scaled(const void *bytes, size_t size, fsk_alpha alpha,
                                   const fsk_allocator *allocator, const fsk_image *to,
                                   fsk_error *error);

/// The same, but turned as a JPEG's Exif tag says, which is how a viewer shows the picture.
/// Allocates nothing: it works within `scratch`, which is aligned as by malloc.
fsk_result fsk_image_decode_upright(const void *bytes, size_t size, fsk_alpha alpha, void *scratch,
                                    size_t scratch_bytes, const fsk_image *to, fsk_error *error);

/// For a picture that is not part of a pack: upright, with straight alpha, and with the caller's
/// limit on its sides, at most 65,535. Release the pixels with free().
fsk_result fsk_image_decode_photo(const void *bytes, size_t size, int max_side_px, fsk_image *image,
                                  fsk_error *error);

/// Fills `to`, whose size and pixels the caller gives: by area when shrinking, bilinearly when
/// enlarging. When neither side grows, `to` may have the pixels of `from`. Fails only for lack of
/// memory.
bool fsk_image_scale(const fsk_image *from, fsk_alpha alpha, const fsk_image *to,
                     const fsk_allocator *allocator);

/// Convert `count` RGBA pixels between straight and premultiplied alpha, in place.
void fsk_image_premultiply(uint8_t *pixels, size_t count);
void fsk_image_unpremultiply(uint8_t *pixels, size_t count);

/// The side of a model's texture for a picture of this length.
static inline int fsk_nearest_power_of_two(int length_px, int most_px) {
    int power = 1;
    while (power * 3 / 2 < length_px && power * 2 <= most_px) {
        power *= 2;
    }
    return power;
}

/// Gives the transparent pixels of a straight-alpha picture the colour of the visible ones near
/// them, so that filtering draws no dark fringe. Fails only for lack of memory.
bool fsk_image_pad_colors(const fsk_image *image, const fsk_allocator *allocator);
