#include "image/image.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/source.h"
#include "image/format.h"

#include <string.h>

enum {
    SPARE_BYTES = 4096, ///< For the gaps between the blocks in the scratch.
    WORK_PER_PIXEL = 6,
    WORK_PER_ROW = 256,
    WORK_PER_FILE_BYTE = 4,
    WORK_PER_PICTURE = 16384,
};

static fsk_result fail_damaged(fsk_error *error, const char *reason) {
    return FSK_FAIL(error, FSK_ERROR_FORMAT, "is a damaged picture (%s); export it again", reason);
}

static fsk_result survey(const uint8_t *bytes, size_t size, size_t file_bytes, uint32_t max_side_px,
                         fsk_image_survey *found, fsk_error *error) {
    *found = (fsk_image_survey){0};
    if (file_bytes > FSK_MAX_FILE_BYTES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "is past the limit of %d MiB a file",
                        FSK_MAX_FILE_BYTES >> 20);
    }
    const char *damage = NULL;
    if (size >= 8 && memcmp(bytes, "\x89PNG\r\n\x1A\n", 8) == 0) {
        damage = fsk_png_survey(bytes, size, found);
    } else if (size >= 2 && memcmp(bytes, "\xFF\xD8", 2) == 0) {
        damage = fsk_jpeg_survey(bytes, size, size == file_bytes, found);
    } else {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "is neither a PNG nor a JPEG; export it as one");
    }
    if (damage || found->width_px == 0 || found->height_px == 0) {
        return fail_damaged(error, damage ? damage : "no pixels");
    }
    if (found->width_px > max_side_px || found->height_px > max_side_px) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "is %ux%u px, past the limit of %u px a side; scale it down",
                        found->width_px, found->height_px, max_side_px);
    }
    found->scratch_bytes += (uint64_t)found->width_px * FSK_SCALING_BYTES_A_COLUMN + SPARE_BYTES;
    found->work += ((uint64_t)found->width_px * WORK_PER_PIXEL + WORK_PER_ROW) * found->height_px +
                   (uint64_t)file_bytes * WORK_PER_FILE_BYTE + WORK_PER_PICTURE;
    return found->scratch_bytes <= SIZE_MAX / 2 ? FSK_OK : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_image_measure(const void *bytes, size_t size, size_t file_bytes,
                             fsk_image_header *header, fsk_error *error) {
    fsk_image_survey found;
    FSK_TRY(survey(bytes, size, file_bytes, FSK_MAX_IMAGE_SIDE_PX, &found, error));
    const int width = (int)found.width_px;
    const int height = (int)found.height_px;
    *header = (fsk_image_header){.width_px = width,
                                 .height_px = height,
                                 .upright_width_px = found.orientation.transposed ? height : width,
                                 .upright_height_px = found.orientation.transposed ? width : height,
                                 .scratch_bytes = (size_t)found.scratch_bytes,
                                 .work = found.work,
                                 .work_is_guessed = found.work_is_guessed};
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

/// A whole file, and how it is wanted.
typedef struct decoding {
    const uint8_t *bytes;
    size_t size;
    fsk_alpha alpha;
    fsk_image_survey found;
    fsk_rows stored;
} decoding;

static const char *read_row(void *user, int y, uint8_t *rgba) {
    const decoding *job = user;
    const char *damage = job->stored.read(job->stored.user, y, rgba);
    if (job->found.is_apples) {
        convert_from_apples(rgba, job->found.width_px, job->alpha);
    } else if (job->found.is_png && job->alpha == FSK_ALPHA_PREMULTIPLIED) {
        premultiply(rgba, job->found.width_px);
    }
    return damage;
}

static fsk_result decode_within(decoding *job, void *scratch, const fsk_image *to,
                                fsk_error *error) {
    const fsk_image_survey *found = &job->found;
    fsk_image_memory memory = {.bytes = scratch, .size_bytes = (size_t)found->scratch_bytes};
    void *workspace = fsk_image_take(&memory, (size_t)found->width_px * FSK_SCALING_BYTES_A_COLUMN);
    const char *damage = (found->is_png ? fsk_png_open : fsk_jpeg_open)(
        job->bytes, job->size, found, &memory, &job->stored);
    if (!damage) {
        const fsk_rows rows = {(int)found->width_px, (int)found->height_px, read_row, job};
        damage = fsk_rows_scale(&rows, job->alpha, found->orientation, to, workspace);
    }
    fsk_image_memory_finish(&memory);
    return damage ? fail_damaged(error, damage) : FSK_OK;
}

fsk_result fsk_image_decode_upright(const void *bytes, size_t size, fsk_alpha alpha, void *scratch,
                                    size_t scratch_bytes, const fsk_image *to, fsk_error *error) {
    decoding job = {.bytes = bytes, .size = size, .alpha = alpha};
    FSK_TRY(survey(bytes, size, size, FSK_MAX_IMAGE_SIDE_PX, &job.found, error));
    if (job.found.scratch_bytes > scratch_bytes) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "has changed since it was measured");
    }
    return decode_within(&job, scratch, to, error);
}

static fsk_result decode_into(decoding *job, const fsk_allocator *allocator, const fsk_image *to,
                              fsk_error *error) {
    void *scratch = fsk_alloc(allocator, (size_t)job->found.scratch_bytes);
    const fsk_result result =
        scratch ? decode_within(job, scratch, to, error) : FSK_FAIL_MEMORY(error);
    fsk_free(allocator, scratch);
    return result;
}

fsk_result fsk_image_decode_scaled(const void *bytes, size_t size, fsk_alpha alpha,
                                   const fsk_allocator *allocator, const fsk_image *to,
                                   fsk_error *error) {
    decoding job = {.bytes = bytes, .size = size, .alpha = alpha};
    FSK_TRY(survey(bytes, size, size, FSK_MAX_IMAGE_SIDE_PX, &job.found, error));
    job.found.orientation = (fsk_orientation){0};
    return decode_into(&job, allocator, to, error);
}

fsk_result fsk_image_decode_photo(const void *bytes, size_t size, int max_side_px, fsk_image *image,
                                  fsk_error *error) {
    *image = (fsk_image){0};
    decoding job = {.bytes = bytes, .size = size, .alpha = FSK_ALPHA_STRAIGHT};
    FSK_TRY(survey(bytes, size, size, (uint32_t)max_side_px, &job.found, error));
    const int width = (int)job.found.width_px;
    const int height = (int)job.found.height_px;
    const bool transposed = job.found.orientation.transposed;
    const fsk_image whole = {transposed ? height : width, transposed ? width : height,
                             fsk_alloc_zeroed(NULL, (size_t)width * 4, (size_t)height)};
    const fsk_result result =
        whole.pixels ? decode_into(&job, NULL, &whole, error) : FSK_FAIL_MEMORY(error);
    if (result == FSK_OK) {
        *image = whole;
    } else {
        fsk_free(NULL, whole.pixels);
    }
    return result;
}
