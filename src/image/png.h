// Reads the chunks of a PNG file.
#pragma once

#include "image/format.h"

#include <string.h>

enum {
    FSK_PNG_SIGNATURE_BYTES = 8
};

typedef struct fsk_png_chunk {
    const uint8_t *type, *data;
    size_t size;
} fsk_png_chunk;

static inline bool fsk_png_chunk_is(const fsk_png_chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

/// Reads the chunk at `*at`. False at the IEND chunk, and where no whole chunk is left.
bool fsk_png_next_chunk(const uint8_t *bytes, size_t size, size_t *at, fsk_png_chunk *chunk);

/// Checks all chunks, and reads the palette and the transparent colour.
const char *fsk_png_read_colors(const uint8_t *bytes, size_t size, const fsk_image_info *info,
                                fsk_png_colors *colors);
