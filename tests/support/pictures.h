// Picture files as phones and Xcode write them.
#pragma once

#include "image/image.h"
#include "support/packs.h"

blob read_blob(const char *file);

/// As the library decodes a texture, at its own size. Release the pixels with fsk_free.
fsk_result decode_texture(const void *bytes, size_t size, fsk_alpha alpha,
                          const fsk_allocator *allocator, fsk_image *image, fsk_error *error);

/// Straight RGBA in Xcode's CgBI form: premultiplied BGRA, deflated without zlib's framing.
blob encode_apple_png(int width, int height, const uint8_t *rgba);
void write_apple_png(const char *file, int width, int height, const uint8_t *rgba);

/// A black JPEG of 32 by 16 px with an Exif orientation. Its first 8 by 8 stored pixels are white.
void write_tagged_jpeg(const char *file, uint8_t tag, bool big_endian);

/// Where the Exif standard puts its first stored pixel, for tags 1 to 8.
extern const int tagged_jpeg_corners[8][2];
