// Pictures in memory, and as PNG and JPEG files.
#pragma once

#include <facesticker/core.h>

enum {
    PICTURE_MAX_SIDE_PX = 16384
};

/// RGBA with straight alpha, top row first, unpadded.
typedef struct picture {
    int width_px, height_px;
    uint8_t *pixels;
} picture;

/// Makes a transparent picture.
fsk_result picture_create(int width_px, int height_px, picture *made, fsk_error *error);

/// Accepts a zeroed picture, and zeroes it.
void picture_destroy(picture *image);

static inline size_t picture_size_bytes(const picture *image) {
    return (size_t)image->width_px * (size_t)image->height_px * 4;
}

static inline uint8_t *picture_pixel(const picture *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width_px + (size_t)x) * 4;
}

/// Fills `part` from this corner of `image`, within which it lies. Returns whether any of it shows.
bool picture_cut(const picture *image, int left, int top, const picture *part);

/// Whether the name ends in .png, .jpg, .jpeg or .webp.
bool picture_is_named(const char *path);

/// Reads a PNG, a JPEG or a WebP, turned as its Exif tag says.
fsk_result picture_read(const char *path, picture *image, fsk_error *error);
fsk_result picture_decode(const void *bytes, size_t size, const char *name, picture *image,
                          fsk_error *error);

/// Writes a JPEG if the name ends in .jpg or .jpeg, and otherwise a PNG. Never leaves a partial
/// file.
fsk_result picture_write(const picture *image, const char *path, fsk_error *error);

/// To and from the premultiplied colour that OpenGL draws with.
void picture_premultiply(picture *image);
void picture_unpremultiply(picture *image);
