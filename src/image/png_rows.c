// A PNG's rows. stb_image inflates only a whole picture, so zlib does that, and stb does the rest.
#include "image/png.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    ZLIB_BYTES = 48 << 10, ///< A stream's state and its window of 32 KiB.
    ZLIB_HEADER_BYTES = 2,
    MAX_PIXEL_BYTES = 8,
    INTERLACE_PASSES = 7,
};

typedef struct grid {
    uint8_t first_x, first_y, step_x, step_y;
} grid;

/// An interlaced picture is stored as seven passes, one after the other. Each is read by a stream
/// of its own, so that rows still come out from the top.
typedef struct pass {
    grid at;
    int width_px, height_px;
    size_t row_bytes;
    uint8_t *row_pair; ///< As fsk_stb_unfilter takes it.
    z_stream stream;
    size_t next_chunk;
    size_t header_bytes; ///< Still to be passed over.
} pass;

typedef struct reader {
    const uint8_t *bytes;
    size_t size;
    fsk_image_memory *memory;
    fsk_png_colors colors;
    int pixel_bytes;
    uint8_t *pass_rgba;
    int pass_count;
    pass passes[INTERLACE_PASSES];
} reader;

uint64_t fsk_png_rows_bytes(const fsk_image_survey *survey) {
    // The widths of the seven passes add up to less than three times the picture's.
    const uint64_t width = survey->width_px;
    const uint64_t of_passes = survey->is_progressive
                                   ? INTERLACE_PASSES * ZLIB_BYTES + 3 * width * 2 * MAX_PIXEL_BYTES
                                   : ZLIB_BYTES + width * 2 * MAX_PIXEL_BYTES;
    return sizeof(reader) + of_passes + width * (4 + FSK_STB_PNG_BYTES_A_COLUMN);
}

static voidpf take_for_zlib(voidpf memory, uInt count, uInt size) {
    return fsk_image_take(memory, (size_t)count * size);
}

static void leave_for_zlib(voidpf memory, voidpf block) {
    (void)memory, (void)block;
}

static bool refill(const reader *png, pass *of) {
    fsk_png_chunk chunk;
    while (fsk_png_next_chunk(png->bytes, png->size, &of->next_chunk, &chunk)) {
        if (fsk_png_chunk_is(&chunk, "IDAT")) {
            const size_t skipped = of->header_bytes < chunk.size ? of->header_bytes : chunk.size;
            of->header_bytes -= skipped;
            of->stream.next_in = chunk.data + skipped;
            of->stream.avail_in = (uInt)(chunk.size - skipped);
            return true;
        }
    }
    return false;
}

// Stops at the row's end, so data that inflates without end costs nothing.
static const char *inflate_row(const reader *png, pass *of, uint8_t *row, size_t row_bytes) {
    of->stream.next_out = row;
    of->stream.avail_out = (uInt)row_bytes + 1;
    while (true) {
        const int status = inflate(&of->stream, Z_NO_FLUSH);
        if (of->stream.avail_out == 0) {
            return NULL;
        }
        if (status != Z_OK && status != Z_BUF_ERROR) {
            return of->stream.msg ? of->stream.msg : "too few pixels";
        }
        if (of->stream.avail_in > 0 || !refill(png, of)) {
            return "too few pixels";
        }
    }
}

static const char *read_pass_row(const reader *png, pass *of, uint8_t *rgba) {
    const char *damage = inflate_row(png, of, of->row_pair + of->row_bytes + 1, of->row_bytes);
    if (!damage) {
        damage = fsk_stb_unfilter(*png->memory, of->row_pair, of->row_bytes, png->pixel_bytes);
    }
    return damage
               ? damage
               : fsk_stb_png_to_rgba(*png->memory, &png->colors, of->row_pair, of->width_px, rgba);
}

static const char *read_row(void *user, int y, uint8_t *rgba) {
    reader *png = user;
    const char *damage = NULL;
    for (pass *of = png->passes; of < png->passes + png->pass_count && !damage; of++) {
        if (y % of->at.step_y != of->at.first_y) {
            continue;
        }
        damage = read_pass_row(png, of, of->at.step_x == 1 ? rgba : png->pass_rgba);
        for (size_t x = 0; of->at.step_x > 1 && x < (size_t)of->width_px; x++) {
            memcpy(rgba + (of->at.first_x + x * of->at.step_x) * 4, png->pass_rgba + x * 4, 4);
        }
    }
    return damage;
}

static const char *start_stream(reader *png, pass *of, bool is_apples) {
    if (of == png->passes) {
        // The checksums of the chunks stand in for zlib's own, which Apple's form lacks.
        of->stream =
            (z_stream){.zalloc = take_for_zlib, .zfree = leave_for_zlib, .opaque = png->memory};
        of->next_chunk = FSK_PNG_SIGNATURE_BYTES;
        of->header_bytes = is_apples ? 0 : ZLIB_HEADER_BYTES;
        return inflateInit2(&of->stream, -MAX_WBITS) == Z_OK ? NULL : "no room to decode it";
    }
    pass *before = of - 1;
    of->next_chunk = before->next_chunk;
    of->header_bytes = before->header_bytes;
    if (inflateCopy(&of->stream, &before->stream) != Z_OK) {
        return "no room to decode it";
    }
    const char *damage = NULL;
    for (int y = 0; y < before->height_px && !damage; y++) {
        damage = inflate_row(png, of, before->row_pair + before->row_bytes + 1, before->row_bytes);
    }
    return damage;
}

static const char *add_pass(reader *png, const fsk_image_survey *survey, grid at) {
    if (survey->width_px <= at.first_x || survey->height_px <= at.first_y) {
        return NULL;
    }
    pass *added = &png->passes[png->pass_count++];
    *added = (pass){.at = at,
                    .width_px = ((int)survey->width_px - at.first_x + at.step_x - 1) / at.step_x,
                    .height_px = ((int)survey->height_px - at.first_y + at.step_y - 1) / at.step_y};
    added->row_bytes =
        ((size_t)added->width_px * png->colors.channel_count * survey->depth + 7) / 8;
    added->row_pair = fsk_image_take(png->memory, 2 * (added->row_bytes + 1));
    if (!added->row_pair) {
        return "no room to decode it";
    }
    // Filters take the row above the first to be zeros.
    memset(added->row_pair, 0, added->row_bytes + 1);
    return start_stream(png, added, survey->is_apples);
}

const char *fsk_png_open(const uint8_t *bytes, size_t size, const fsk_image_survey *survey,
                         fsk_image_memory *memory, fsk_rows *rows) {
    static const grid adam7[INTERLACE_PASSES] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                                 {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2},
                                                 {0, 1, 1, 2}};
    reader *png = fsk_image_take(memory, sizeof *png);
    uint8_t *pass_rgba = fsk_image_take(memory, (size_t)survey->width_px * 4);
    if (!png || !pass_rgba) {
        return "no room to decode it";
    }
    *png = (reader){.bytes = bytes, .size = size, .memory = memory, .pass_rgba = pass_rgba};
    *rows = (fsk_rows){(int)survey->width_px, (int)survey->height_px, read_row, png};
    const char *damage = fsk_png_read_colors(bytes, size, survey, &png->colors);
    png->pixel_bytes = (png->colors.channel_count * survey->depth + 7) / 8;
    for (int i = 0; i < (survey->is_progressive ? INTERLACE_PASSES : 1) && !damage; i++) {
        damage = add_pass(png, survey, survey->is_progressive ? adam7[i] : (grid){0, 0, 1, 1});
    }
    return damage;
}
