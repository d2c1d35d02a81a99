#include "toolkit/picture.h"

#include "image/image.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Static analysers see only stb's declarations.
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_WRITE_NO_STDIO
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image_write.h>

enum {
    FILE_LIMIT_MIB = 256,
    JPEG_QUALITY = 92,
};

fsk_result picture_create(int width_px, int height_px, picture *made, fsk_error *error) {
    *made = (picture){0};
    if (width_px < 1 || height_px < 1 || width_px > PICTURE_MAX_SIDE_PX ||
        height_px > PICTURE_MAX_SIDE_PX) {
        return FAILURE(error, FSK_ERROR_LIMIT,
                       "cannot make a picture of %dx%d pixels; its sides must be from 1 to %d",
                       width_px, height_px, PICTURE_MAX_SIDE_PX);
    }
    *made = (picture){width_px, height_px, calloc((size_t)width_px * (size_t)height_px, 4)};
    return made->pixels ? FSK_OK : OUT_OF_MEMORY(error);
}

void picture_destroy(picture *image) {
    free(image->pixels);
    *image = (picture){0};
}

bool picture_cut(const picture *image, int left, int top, const picture *part) {
    bool shows = false;
    for (int y = 0; y < part->height_px; y++) {
        for (int x = 0; x < part->width_px; x++) {
            const uint8_t *pixel = picture_pixel(image, left + x, top + y);
            // Colour that nobody sees would only make its file larger.
            memcpy(picture_pixel(part, x, y), pixel[3] ? pixel : (const uint8_t[4]){0}, 4);
            shows |= pixel[3] > 0;
        }
    }
    return shows;
}

fsk_result picture_decode(const void *bytes, size_t size, const char *name, picture *image,
                          fsk_error *error) {
    fsk_image decoded;
    fsk_error reason;
    const fsk_result result =
        fsk_image_decode_photo(bytes, size, PICTURE_MAX_SIDE_PX, &decoded, &reason);
    *image = (picture){decoded.width_px, decoded.height_px, decoded.pixels};
    return result == FSK_OK ? FSK_OK : FAILURE(error, result, "%s: %s", name, reason.message);
}

static bool is_jpeg_name(const char *path) {
    return file_has_extension(path, ".jpg") || file_has_extension(path, ".jpeg");
}

bool picture_is_named(const char *path) {
    return file_has_extension(path, ".png") || is_jpeg_name(path) ||
           file_has_extension(path, ".webp");
}

fsk_result picture_read(const char *path, picture *image, fsk_error *error) {
    *image = (picture){0};
    char *bytes = NULL;
    size_t size = 0;
    TRY(file_load(path, FILE_LIMIT_MIB, &bytes, &size, error));
    const fsk_result result = picture_decode(bytes, size, path, image, error);
    free(bytes);
    return result;
}

static void append_to_stream(void *stream, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, stream);
}

fsk_result picture_write(const picture *image, const char *path, fsk_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) {
        return OUT_OF_MEMORY(error);
    }
    const bool encoded =
        is_jpeg_name(path)
            ? stbi_write_jpg_to_func(append_to_stream, stream, image->width_px, image->height_px, 4,
                                     image->pixels, JPEG_QUALITY)
            : stbi_write_png_to_func(append_to_stream, stream, image->width_px, image->height_px, 4,
                                     image->pixels, 0);
    const bool whole = !ferror(stream);
    const fsk_result result = fclose(stream) == 0 && encoded && whole
                                  ? file_save(path, bytes, size, error)
                                  : OUT_OF_MEMORY(error);
    free(bytes);
    return result;
}

void picture_premultiply(picture *image) {
    fsk_image_premultiply(image->pixels, picture_size_bytes(image) / 4);
}

void picture_unpremultiply(picture *image) {
    fsk_image_unpremultiply(image->pixels, picture_size_bytes(image) / 4);
}
