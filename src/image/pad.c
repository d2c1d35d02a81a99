#include "core/memory.h"
#include "image/image.h"

#include <string.h>

static bool has_transparent_pixel(const fsk_image *image) {
    const size_t count = (size_t)image->width_px * (size_t)image->height_px;
    for (size_t i = 0; i < count; i++) {
        if (image->pixels[i * 4 + 3] == 0) {
            return true;
        }
    }
    return false;
}

// Scaling weights colours by alpha, so each halving spreads the visible colours twice as far.
// NOLINTNEXTLINE(misc-no-recursion): as deep as a side can be halved.
bool fsk_image_pad_colors(const fsk_image *image, const fsk_allocator *allocator) {
    if ((image->width_px == 1 && image->height_px == 1) || !has_transparent_pixel(image)) {
        return true;
    }
    fsk_image half = {(image->width_px + 1) / 2, (image->height_px + 1) / 2, NULL};
    half.pixels = fsk_alloc(allocator, (size_t)half.width_px * (size_t)half.height_px * 4);
    if (!half.pixels) {
        return false;
    }
    const bool padded = fsk_image_scale(image, FSK_ALPHA_STRAIGHT, &half, allocator) &&
                        fsk_image_pad_colors(&half, allocator);
    uint8_t *pixel = image->pixels;
    for (int y = 0; padded && y < image->height_px; y++) {
        const uint8_t *row = half.pixels + (size_t)(y / 2) * (size_t)half.width_px * 4;
        for (int x = 0; x < image->width_px; x++, pixel += 4) {
            if (pixel[3] == 0) {
                memcpy(pixel, row + (size_t)(x / 2) * 4, 3);
            }
        }
    }
    fsk_free(allocator, half.pixels);
    return padded;
}
