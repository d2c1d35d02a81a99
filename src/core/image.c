#include "core/image.h"

#include "core/error.h"
#include "core/image_format.h"
#include "core/image_stb.h"
#include "core/memory.h"
#include "core/source.h"

#include <string.h>

static fsk_result fail_damaged(fsk_error *error, const char *reason) {
    return FSK_FAIL(error, FSK_ERROR_FORMAT, "is a damaged picture (%s); export it again", reason);
}

static fsk_result survey(const uint8_t *bytes, size_t size, size_t file_bytes, bool thorough,
                         fsk_image_survey *found, fsk_error *error) {
    *found = (fsk_image_survey){0};
    if (file_bytes > FSK_MAX_FILE_BYTES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "is past the limit of %d MiB a file",
                        FSK_MAX_FILE_BYTES >> 20);
    }
    const char *damage = NULL;
    if (size >= 8 && memcmp(bytes, "\x89PNG\r\n\x1A\n", 8) == 0) {
        damage = fsk_png_survey(bytes, size, file_bytes, thorough, found);
    } else if (size >= 2 && memcmp(bytes, "\xFF\xD8", 2) == 0) {
        damage = fsk_jpeg_survey(bytes, size, thorough, found);
    } else {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "is neither a PNG nor a JPEG; export it as one");
    }
    if (damage || found->width_px == 0 || found->height_px == 0) {
        return fail_damaged(error, damage ? damage : "no pixels");
    }
    if (found->width_px > FSK_MAX_IMAGE_SIDE_PX || found->height_px > FSK_MAX_IMAGE_SIDE_PX) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "is %ux%u px, past the limit of %d px a side; scale it down",
                        found->width_px, found->height_px, FSK_MAX_IMAGE_SIDE_PX);
    }
    found->scratch_bytes += FSK_STB_BASE_BYTES;
    return FSK_OK;
}

fsk_result fsk_image_measure(const void *bytes, size_t size, size_t file_bytes,
                             fsk_image_header *header, fsk_error *error) {
    fsk_image_survey found;
    FSK_TRY(survey(bytes, size, file_bytes, false, &found, error));
    *header = (fsk_image_header){(int)found.width_px, (int)found.height_px, found.scratch_bytes};
    return FSK_OK;
}

typedef uint32_t four_pixels __attribute__((vector_size(16)));
typedef uint16_t eight_channels __attribute__((vector_size(16)));
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "alpha is taken from a pixel's top byte");

// Rounds each channel * alpha / 255 to the nearest.
static four_pixels times_alpha(four_pixels channels, four_pixels alpha) {
    const eight_channels product =
        (eight_channels)channels * (eight_channels)(alpha | alpha << 16) + 128;
    return (four_pixels)((product + (product >> 8)) >> 8);
}

static inline void premultiply_four(uint8_t *pixels, size_t size) {
    four_pixels rgba = {0};
    memcpy(&rgba, pixels, size);
    const four_pixels red_blue = times_alpha(rgba & 0xFF00FF, rgba >> 24);
    const four_pixels green_alpha = times_alpha((rgba >> 8 & 0xFF) | 0xFF0000, rgba >> 24);
    rgba = red_blue | green_alpha << 8;
    memcpy(pixels, &rgba, size);
}

static void premultiply(uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count / 4; i++) {
        premultiply_four(pixels + i * 16, 16);
    }
    premultiply_four(pixels + count / 4 * 16, count % 4 * 4);
}

static void convert_from_apples(uint8_t *pixels, size_t count, fsk_alpha alpha) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        const int a = pixel[3];
        const int stored[3] = {pixel[2], pixel[1], pixel[0]};
        for (int i = 0; i < 3; i++) {
            const int color = stored[i] < a ? stored[i] : a;
            const bool divides = alpha == FSK_ALPHA_STRAIGHT && a > 0;
            pixel[i] = (uint8_t)(divides ? (color * 255 + a / 2) / a : color);
        }
    }
}

fsk_result fsk_image_decode_within(const void *bytes, size_t size, fsk_alpha alpha, void *scratch,
                                   size_t scratch_bytes, fsk_image *image, fsk_error *error) {
    fsk_image_survey found;
    FSK_TRY(survey(bytes, size, size, true, &found, error));
    if (found.scratch_bytes > scratch_bytes) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "has changed since it was measured");
    }
    if (!found.is_png) {
        // stb uses tables and blocks that a damaged JPEG never filled.
        memset(scratch, 0, found.scratch_bytes);
    }
    const fsk_stb_memory memory = {scratch, found.scratch_bytes, found.grown_use_bytes};
    const char *reason = fsk_stb_decode(bytes, size, memory, image);
    if (reason) {
        return fail_damaged(error, reason);
    }
    const size_t count = (size_t)image->width_px * (size_t)image->height_px;
    if (found.is_apples) {
        convert_from_apples(image->pixels, count, alpha);
    } else if (found.is_png && alpha == FSK_ALPHA_PREMULTIPLIED) {
        premultiply(image->pixels, count);
    }
    return FSK_OK;
}

fsk_result fsk_image_decode(const void *bytes, size_t size, fsk_alpha alpha,
                            const fsk_allocator *allocator, fsk_image *image, fsk_error *error) {
    *image = (fsk_image){0};
    fsk_image_header header;
    FSK_TRY(fsk_image_measure(bytes, size, size, &header, error));
    void *scratch = fsk_alloc(allocator, header.scratch_bytes);
    if (!scratch) {
        return FSK_FAIL_MEMORY(error);
    }
    fsk_image decoded;
    fsk_result result =
        fsk_image_decode_within(bytes, size, alpha, scratch, header.scratch_bytes, &decoded, error);
    if (result == FSK_OK) {
        const size_t size_bytes = (size_t)decoded.width_px * (size_t)decoded.height_px * 4;
        uint8_t *pixels = fsk_alloc(allocator, size_bytes);
        if (pixels) {
            *image = decoded;
            image->pixels = memcpy(pixels, decoded.pixels, size_bytes);
        } else {
            result = FSK_FAIL_MEMORY(error);
        }
    }
    fsk_free(allocator, scratch);
    return result;
}
