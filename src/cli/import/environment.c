#include "image/color.h"
#include "import/import.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"
#include "toolkit/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __clang_analyzer__ // Leaves out stb's code, which we cannot change.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_MAX_DIMENSIONS 16384
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

enum {
    MAX_INPUT_MIB = 1024,
    MAX_TEXELS_A_BYTE = 16, ///< Four runs of 127 take eight bytes.
    WIDTH_PX = 512,         ///< The library uses no more.
};

typedef struct reader {
    const char *next, *end;
    bool is_cut_short;
} reader;

// Past the end of a file, stb reads zeros and never stops. A long run ends each row at once.
static int read_bytes(void *user, char *buffer, int size) {
    reader *file = user;
    const int count = file->end - file->next < size ? (int)(file->end - file->next) : size;
    memset(buffer, 0xFF, (size_t)size);
    memcpy(buffer, file->next, (size_t)count);
    file->next += count;
    // It asks for the rest of a texel, which it needs, or for a buffer, of which it needs a byte.
    file->is_cut_short |= count < (size <= 4 ? size : 1);
    return count > 0 ? count : 1;
}

static int is_at_end(void *user) {
    const reader *file = user;
    return file->next == file->end;
}

static fsk_result decode(const char *path, const char *bytes, size_t size, float **light,
                         int *width_px, int *height_px, fsk_error *error) {
    reader file = {bytes, bytes + size, false};
    const stbi_io_callbacks callbacks = {read_bytes, NULL, is_at_end};
    stbi_info_from_memory((const stbi_uc *)bytes, (int)size, width_px, height_px, NULL);
    file.is_cut_short = (int64_t)*width_px * *height_px > (int64_t)size * MAX_TEXELS_A_BYTE;
    if (!file.is_cut_short) {
        *light = stbi_loadf_from_callbacks(&callbacks, &file, width_px, height_px, NULL, 3);
    }
    if (file.is_cut_short && *width_px > 0) {
        return FAILURE(error, FSK_ERROR_FORMAT, "%s: is cut short; copy it again", path);
    }
    if (!*light || *width_px < 1 || *height_px < 1) {
        return FAILURE(error, FSK_ERROR_FORMAT,
                       "%s: is not a Radiance file with its top row first (%s)", path,
                       *light ? "it is empty" : stbi_failure_reason());
    }
    return FSK_OK;
}

static void encode(const float light[3], uint8_t texel[4]) {
    const float largest = fmaxf(fmaxf(light[0], light[1]), fmaxf(light[2], 1));
    const float levels = fminf(ceilf(log2f(largest) * FSK_ALPHA_LEVELS_A_STOP), 127);
    for (int channel = 0; channel < 3; channel++) {
        const float linear = light[channel] / exp2f(levels / FSK_ALPHA_LEVELS_A_STOP);
        texel[channel] = (uint8_t)lroundf(255 * fsk_srgb_from_linear(fminf(linear, 1)));
    }
    texel[3] = (uint8_t)(255 - levels);
}

// Averages in linear light, so that a small sun keeps its power.
static void shrink(const float *light, int width_px, int height_px, const picture *to) {
    for (int y = 0; y < to->height_px; y++) {
        const int top = y * height_px / to->height_px;
        const int rows = (y + 1) * height_px / to->height_px - top;
        for (int x = 0; x < to->width_px; x++) {
            const int left = x * width_px / to->width_px;
            const int columns = (x + 1) * width_px / to->width_px - left;
            float mean[3] = {0};
            for (int i = 0; i < 3 * rows * columns; i++) {
                const size_t texel =
                    (size_t)(top + i / 3 / columns) * width_px + left + i / 3 % columns;
                mean[i % 3] += light[3 * texel + i % 3] / (float)(rows * columns);
            }
            encode(mean, picture_pixel(to, x, y));
        }
    }
}

fsk_result import_environment(const char *path, const char *output_path, fsk_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    TRY(output_check_input(output_path, path, error));
    TRY(file_load(path, MAX_INPUT_MIB, &bytes, &size, error));
    int width_px = 0;
    int height_px = 0;
    float *light = NULL;
    fsk_result result = decode(path, bytes, size, &light, &width_px, &height_px, error);
    free(bytes);
    picture image = {0};
    if (result == FSK_OK) {
        result = picture_create(width_px < WIDTH_PX ? width_px : WIDTH_PX,
                                height_px < WIDTH_PX / 2 ? height_px : WIDTH_PX / 2, &image, error);
    }
    if (result == FSK_OK) {
        shrink(light, width_px, height_px, &image);
        result = picture_write(&image, output_path, error);
    }
    if (result == FSK_OK) {
        printf("Wrote %s; name it as `environment` in the config's `lighting`\n", output_path);
    }
    picture_destroy(&image);
    stbi_image_free(light);
    return result;
}
