#include "image/image.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/source.h"
#include "image/format.h"

#include <string.h>

enum {
    PADDING_BYTES = 4096, ///< For the gaps between the blocks in the scratch.
    WORK_PER_PIXEL = 6,
    WORK_PER_ROW = 256,
    WORK_PER_FILE_BYTE = 4,
    WORK_PER_PICTURE = 16384,
};

static fsk_result fail_damaged(fsk_error *error, const char *reason) {
    return FSK_FAIL(error, FSK_ERROR_FORMAT, "is a damaged picture (%s); export it again", reason);
}

static fsk_result probe(const uint8_t *bytes, size_t size, size_t file_bytes, uint32_t max_side_px,
                        fsk_image_info *info, fsk_error *error) {
    *info = (fsk_image_info){0};
    if (file_bytes > FSK_MAX_FILE_BYTES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "is past the limit of %d MiB a file",
                        FSK_MAX_FILE_BYTES >> 20);
    }
    const char *problem = NULL;
    if (size >= 8 && memcmp(bytes, "\x89PNG\r\n\x1A\n", 8) == 0) {
        problem = fsk_png_probe(bytes, size, info);
        info->scratch_bytes = fsk_png_scratch_bytes(info);
        info->open = fsk_png_open;
    } else if (size >= 2 && memcmp(bytes, "\xFF\xD8", 2) == 0) {
        problem = fsk_jpeg_probe(bytes, size, size == file_bytes, info);
        info->open = fsk_jpeg_open;
    } else if (size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0) {
#if FSK_WITH_WEBP
        problem = fsk_webp_probe(bytes, size, info);
        info->open = fsk_webp_open;
#else
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED,
                        "is a WebP, and this build reads none (FSK_WITH_WEBP is off)");
#endif
        if (info->is_animated) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT, "is an animated WebP; " FSK_CONVERT_ANIMATION);
        }
    } else if (size >= 4 && memcmp(bytes, "GIF8", 4) == 0) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "is a GIF; " FSK_CONVERT_ANIMATION);
    } else {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "is not a PNG, a JPEG or a WebP; export it as one");
    }
    if (problem || info->width_px == 0 || info->height_px == 0) {
        return fail_damaged(error, problem ? problem : "no pixels");
    }
    if (info->width_px > max_side_px || info->height_px > max_side_px) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "is %ux%u px, past the limit of %u px a side; scale it down",
                        info->width_px, info->height_px, max_side_px);
    }
    info->scratch_bytes += (uint64_t)info->width_px * FSK_SCALING_BYTES_A_COLUMN + PADDING_BYTES;
    info->work += ((uint64_t)info->width_px * WORK_PER_PIXEL + WORK_PER_ROW) * info->height_px +
                  (uint64_t)file_bytes * WORK_PER_FILE_BYTE + WORK_PER_PICTURE;
    return info->scratch_bytes <= SIZE_MAX / 2 ? FSK_OK : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_image_measure(const void *bytes, size_t size, size_t file_bytes,
                             fsk_image_header *header, fsk_error *error) {
    fsk_image_info info;
    FSK_TRY(probe(bytes, size, file_bytes, FSK_MAX_IMAGE_SIDE_PX, &info, error));
    const int width = (int)info.width_px;
    const int height = (int)info.height_px;
    *header = (fsk_image_header){.width_px = width,
                                 .height_px = height,
                                 .upright_width_px = info.orientation.transposed ? height : width,
                                 .upright_height_px = info.orientation.transposed ? width : height,
                                 .scratch_bytes = (size_t)info.scratch_bytes,
                                 .work = info.work,
                                 .work_is_guessed = info.work_is_guessed,
                                 .is_animated = info.is_animated};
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

void fsk_image_premultiply(uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count / 4; i++) {
        premultiply_four(pixels + i * 16, 16);
    }
    premultiply_four(pixels + count / 4 * 16, count % 4 * 4);
}

static void convert_from_cgbi(uint8_t *pixels, size_t count, fsk_alpha alpha) {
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

/// A whole file, and the alpha mode to decode it to.
typedef struct decoding {
    const uint8_t *bytes;
    size_t size;
    fsk_alpha alpha;
    fsk_image_info info;
    fsk_rows stored;
} decoding;

static const char *read_row(void *user, int y, uint8_t *rgba) {
    const decoding *job = user;
    const char *problem = job->stored.read(job->stored.user, y, rgba);
    if (job->info.is_cgbi) {
        convert_from_cgbi(rgba, job->info.width_px, job->alpha);
    } else if (job->info.has_straight_alpha && job->alpha == FSK_ALPHA_PREMULTIPLIED) {
        fsk_image_premultiply(rgba, job->info.width_px);
    }
    return problem;
}

static fsk_result decode_with_scratch(decoding *job, void *scratch, const fsk_image *to,
                                      fsk_error *error) {
    const fsk_image_info *info = &job->info;
    fsk_image_memory memory = {.bytes = scratch, .size_bytes = (size_t)info->scratch_bytes};
    void *workspace =
        fsk_image_memory_alloc(&memory, (size_t)info->width_px * FSK_SCALING_BYTES_A_COLUMN);
    const char *problem = info->open(job->bytes, job->size, info, &memory, &job->stored);
    if (!problem) {
        const fsk_rows rows = {(int)info->width_px, (int)info->height_px, read_row, job};
        problem = fsk_rows_scale(&rows, job->alpha, info->orientation, to, workspace);
    }
    fsk_image_memory_finish(&memory);
    return problem ? fail_damaged(error, problem) : FSK_OK;
}

fsk_result fsk_image_decode_upright(const void *bytes, size_t size, fsk_alpha alpha, void *scratch,
                                    size_t scratch_bytes, const fsk_image *to, fsk_error *error) {
    decoding job = {.bytes = bytes, .size = size, .alpha = alpha};
    FSK_TRY(probe(bytes, size, size, FSK_MAX_IMAGE_SIDE_PX, &job.info, error));
    if (job.info.scratch_bytes > scratch_bytes) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "has changed since it was measured");
    }
    return decode_with_scratch(&job, scratch, to, error);
}

static fsk_result decode_into(decoding *job, const fsk_allocator *allocator, const fsk_image *to,
                              fsk_error *error) {
    void *scratch = fsk_alloc(allocator, (size_t)job->info.scratch_bytes);
    const fsk_result result =
        scratch ? decode_with_scratch(job, scratch, to, error) : FSK_FAIL_MEMORY(error);
    fsk_free(allocator, scratch);
    return result;
}

fsk_result fsk_image_decode_scaled(const void *bytes, size_t size, fsk_alpha alpha,
                                   const fsk_allocator *allocator, const fsk_image *to,
                                   fsk_error *error) {
    decoding job = {.bytes = bytes, .size = size, .alpha = alpha};
    FSK_TRY(probe(bytes, size, size, FSK_MAX_IMAGE_SIDE_PX, &job.info, error));
    job.info.orientation = (fsk_orientation){0};
    return decode_into(&job, allocator, to, error);
}

fsk_result fsk_image_decode_photo(const void *bytes, size_t size, int max_side_px, fsk_image *image,
                                  fsk_error *error) {
    *image = (fsk_image){0};
    decoding job = {.bytes = bytes, .size = size, .alpha = FSK_ALPHA_STRAIGHT};
    FSK_TRY(probe(bytes, size, size, (uint32_t)max_side_px, &job.info, error));
    const int width = (int)job.info.width_px;
    const int height = (int)job.info.height_px;
    const bool transposed = job.info.orientation.transposed;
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

void fsk_image_unpremultiply(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        for (int channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++) {
            pixel[channel] =
                (uint8_t)FSK_MIN((pixel[channel] * 255 + pixel[3] / 2) / pixel[3], 255);
        }
    }
}
