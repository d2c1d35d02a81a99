#include "codecs/codecs.h"

#include <png.h>

#include <stdlib.h>
#include <string.h>

// Returns how many colours there are, or 0 if there are too many.
static uint32_t find_palette(const picture *image, uint32_t palette[256], uint8_t *indices) {
    uint32_t count = 0;
    uint32_t index = 0;
    for (size_t i = 0; i < picture_size_bytes(image) / 4; i++) {
        uint32_t color = 0;
        memcpy(&color, image->pixels + 4 * i, sizeof color);
        index = index < count && palette[index] == color ? index : 0;
        while (index < count && palette[index] != color) {
            index++;
        }
        if (index == 256) {
            return 0;
        }
        palette[index] = color;
        count += index == count;
        indices[i] = (uint8_t)index;
    }
    return count;
}

fsk_result encode_png(const picture *image, file_bytes *file, fsk_error *error) {
    uint32_t palette[256];
    uint8_t *indices = malloc(picture_size_bytes(image) / 4);
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (uint32_t)image->width_px,
                        .height = (uint32_t)image->height_px,
                        .colormap_entries = indices ? find_palette(image, palette, indices) : 0};
    header.format = header.colormap_entries ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    char *bytes = malloc(size);
    const bool written =
        bytes &&
        png_image_write_to_memory(&header, bytes, &size, 0,
                                  header.colormap_entries ? indices : image->pixels, 0, palette);
    free(indices);
    char *fitted = written ? realloc(bytes, size) : NULL;
    *file = (file_bytes){fitted, size};
    if (!fitted) {
        free(bytes);
    }
    return fitted ? FSK_OK : OUT_OF_MEMORY(error);
}
