#include "image/png.h"

#include <zlib.h>

enum {
    CHUNK_FRAME_BYTES = 12, ///< A chunk's length, type and checksum.
    IHDR_BYTES = 13,
    PALETTE = 3, ///< The colour type.
};

/// By colour type. Bit n of `depths` allows a depth of n.
static const struct {
    uint8_t channel_count;
    uint32_t depths;
} COLOR_TYPES[] = {[0] = {1, 0x10116},
                   [2] = {3, 0x10100},
                   [PALETTE] = {1, 0x116},
                   [4] = {2, 0x10100},
                   [6] = {4, 0x10100}};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

bool fsk_png_next_chunk(const uint8_t *bytes, size_t size, size_t *at, fsk_png_chunk *chunk) {
    if (size - *at < CHUNK_FRAME_BYTES) {
        return false;
    }
    *chunk = (fsk_png_chunk){bytes + *at + 4, bytes + *at + 8, big_endian(bytes + *at)};
    if (chunk->size > size - *at - CHUNK_FRAME_BYTES || fsk_png_chunk_is(chunk, "IEND")) {
        return false;
    }
    *at += chunk->size + CHUNK_FRAME_BYTES;
    return true;
}

static void read_transparency(const fsk_png_chunk *chunk, fsk_png_colors *colors) {
    for (size_t i = 0; colors->color_type == PALETTE && i < chunk->size && i < 256; i++) {
        colors->palette[i][3] = chunk->data[i];
    }
    colors->has_key = (colors->color_type == 0 || colors->color_type == 2) &&
                      chunk->size == 2 * (size_t)colors->channel_count;
    for (int i = 0; colors->has_key && i < colors->channel_count; i++) {
        colors->key[i] = (uint16_t)(chunk->data[2 * i] << 8 | chunk->data[2 * i + 1]);
    }
}

const char *fsk_png_read_colors(const uint8_t *bytes, size_t size, const fsk_image_info *info,
                                fsk_png_colors *colors) {
    *colors = (fsk_png_colors){.depth = info->depth,
                               .color_type = info->color_type,
                               .channel_count = COLOR_TYPES[info->color_type].channel_count};
    bool has_palette = false;
    size_t at = FSK_PNG_SIGNATURE_BYTES;
    for (fsk_png_chunk chunk; fsk_png_next_chunk(bytes, size, &at, &chunk);) {
        // As in browsers, check only critical chunks, whose type starts with a capital letter.
        if (chunk.type[0] <= 'Z' &&
            crc32(0, chunk.type, (uInt)chunk.size + 4) != big_endian(chunk.data + chunk.size)) {
            return "its checksum is wrong";
        }
        if (fsk_png_chunk_is(&chunk, "PLTE")) {
            has_palette = true;
            for (size_t i = 0; i < chunk.size / 3 && i < 256; i++) {
                memcpy(colors->palette[i], chunk.data + 3 * i, 3);
                colors->palette[i][3] = 255;
            }
        } else if (fsk_png_chunk_is(&chunk, "tRNS")) {
            read_transparency(&chunk, colors);
        }
    }
    if (size - at < 8 || memcmp(bytes + at + 4, "IEND", 4) != 0) {
        return "cut short";
    }
    return has_palette || colors->color_type != PALETTE ? NULL : "no palette";
}

const char *fsk_png_probe(const uint8_t *bytes, size_t size, fsk_image_info *info) {
    info->has_straight_alpha = true;
    info->is_cgbi = size >= 16 && memcmp(bytes + 12, "CgBI", 4) == 0;
    const size_t at = FSK_PNG_SIGNATURE_BYTES + (info->is_cgbi ? CHUNK_FRAME_BYTES + 4 : 0);
    if (size < at + 8 + IHDR_BYTES || memcmp(bytes + at + 4, "IHDR", 4) != 0) {
        return "no header";
    }
    const uint8_t *fields = bytes + at + 8;
    info->width_px = big_endian(fields);
    info->height_px = big_endian(fields + 4);
    info->depth = fields[8];
    info->color_type = fields[9];
    info->is_progressive = fields[12];
    if (info->color_type > 6 || info->depth > 16 || fields[10] || fields[11] || fields[12] > 1 ||
        !(COLOR_TYPES[info->color_type].depths >> info->depth & 1)) {
        return "bad header";
    }
    size_t next = FSK_PNG_SIGNATURE_BYTES;
    for (fsk_png_chunk chunk;
         fsk_png_next_chunk(bytes, size, &next, &chunk) && !fsk_png_chunk_is(&chunk, "IDAT");) {
        info->is_animated |=
            fsk_png_chunk_is(&chunk, "acTL") && chunk.size >= 4 && big_endian(chunk.data) > 1;
    }
    const uint64_t pixels = (uint64_t)info->width_px * info->height_px;
    const uint64_t stored_bytes =
        pixels / 8 * COLOR_TYPES[info->color_type].channel_count * info->depth;

    info->work = stored_bytes * (info->is_progressive ? 2 : 1);
    return NULL;
}
