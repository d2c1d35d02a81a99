// A PNG's rows. stb_image inflates only a whole picture, so zlib does that, and stb does the rest.
#include "image/png.h"
#include "image/png_filters.h"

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
    size_t header_bytes; ///< Of the zlib header, still to be skipped.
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

uint64_t fsk_png_scratch_bytes(const fsk_image_info *info) {
    // The widths of the seven passes add up to less than three times the picture's.
    const uint64_t width = info->width_px;
    const uint64_t pass_bytes =
        info->is_progressive ? INTERLACE_PASSES * ZLIB_BYTES + 3 * width * 2 * MAX_PIXEL_BYTES
                             : ZLIB_BYTES + width * 2 * MAX_PIXEL_BYTES;
    return sizeof(reader) + pass_bytes + width * (4 + FSK_STB_PNG_BYTES_PER_COLUMN);
}

static voidpf zlib_alloc(voidpf memory, uInt count, uInt size) {
    return fsk_image_memory_alloc(memory, (size_t)count * size);
}

static void zlib_free(voidpf memory, voidpf block) {
    (void)memory, (void)block;
}

static bool refill(const reader *png, pass *current) {
    fsk_png_chunk chunk;
    while (fsk_png_next_chunk(png->bytes, png->size, &current->next_chunk, &chunk)) {
        if (fsk_png_chunk_is(&chunk, "IDAT")) {
            const size_t skipped =
                current->header_bytes < chunk.size ? current->header_bytes : chunk.size;
            current->header_bytes -= skipped;
            current->stream.next_in = chunk.data + skipped;
            current->stream.avail_in = (uInt)(chunk.size - skipped);
            return true;
        }
    }
    return false;
}

// Stops at the row's end, so data that inflates without end costs nothing.
static const char *inflate_row(const reader *png, pass *current, uint8_t *row, size_t row_bytes) {
    current->stream.next_out = row;
    current->stream.avail_out = (uInt)row_bytes + 1;
    while (true) {
        const int status = inflate(&current->stream, Z_NO_FLUSH);
        if (current->stream.avail_out == 0) {
            return NULL;
        }
        if (status != Z_OK && status != Z_BUF_ERROR) {
            return current->stream.msg ? current->stream.msg : "too few pixels";
        }
        if (current->stream.avail_in > 0 || !refill(png, current)) {
            return "too few pixels";
        }
    }
}

static const char *read_pass_row(const reader *png, pass *current, uint8_t *rgba) {
    const char *problem =
        inflate_row(png, current, current->row_pair + current->row_bytes + 1, current->row_bytes);
    if (!problem &&
        !fsk_png_unfilter_pixels(current->row_pair, current->row_bytes, png->pixel_bytes)) {
        problem =
            fsk_stb_unfilter(*png->memory, current->row_pair, current->row_bytes, png->pixel_bytes);
    }
    return problem ? problem
                   : fsk_stb_png_to_rgba(*png->memory, &png->colors, current->row_pair,
                                         current->width_px, rgba);
}

static const char *read_row(void *user, int y, uint8_t *rgba) {
    reader *png = user;
    const char *problem = NULL;
    for (pass *current = png->passes; current < png->passes + png->pass_count && !problem;
         current++) {
        if (y % current->at.step_y != current->at.first_y) {
            continue;
        }
        problem = read_pass_row(png, current, current->at.step_x == 1 ? rgba : png->pass_rgba);
        for (size_t x = 0; current->at.step_x > 1 && x < (size_t)current->width_px; x++) {
            memcpy(rgba + (current->at.first_x + x * current->at.step_x) * 4,
                   png->pass_rgba + x * 4, 4);
        }
    }
    return problem;
}

static const char *start_stream(reader *png, pass *current, bool is_cgbi) {
    if (current == png->passes) {
        // The checksums of the chunks replace zlib's own, which Apple's form lacks.
        current->stream =
            (z_stream){.zalloc = zlib_alloc, .zfree = zlib_free, .opaque = png->memory};
        current->next_chunk = FSK_PNG_SIGNATURE_BYTES;
        current->header_bytes = is_cgbi ? 0 : ZLIB_HEADER_BYTES;
        return inflateInit2(&current->stream, -MAX_WBITS) == Z_OK
                   ? NULL
                   : "not enough memory to decode it";
    }
    pass *before = current - 1;
    current->next_chunk = before->next_chunk;
    current->header_bytes = before->header_bytes;
    if (inflateCopy(&current->stream, &before->stream) != Z_OK) {
        return "not enough memory to decode it";
    }
    const char *problem = NULL;
    for (int y = 0; y < before->height_px && !problem; y++) {
        problem =
            inflate_row(png, current, before->row_pair + before->row_bytes + 1, before->row_bytes);
    }
    return problem;
}

static const char *add_pass(reader *png, const fsk_image_info *info, grid at) {
    if (info->width_px <= at.first_x || info->height_px <= at.first_y) {
        return NULL;
    }
    pass *added = &png->passes[png->pass_count++];
    *added = (pass){.at = at,
                    .width_px = ((int)info->width_px - at.first_x + at.step_x - 1) / at.step_x,
                    .height_px = ((int)info->height_px - at.first_y + at.step_y - 1) / at.step_y};
    added->row_bytes = ((size_t)added->width_px * png->colors.channel_count * info->depth + 7) / 8;
    added->row_pair = fsk_image_memory_alloc(png->memory, 2 * (added->row_bytes + 1));
    if (!added->row_pair) {
        return "not enough memory to decode it";
    }
    // Filters take the row above the first to be zeros.
    memset(added->row_pair, 0, added->row_bytes + 1);
    return start_stream(png, added, info->is_cgbi);
}

const char *fsk_png_open(const uint8_t *bytes, size_t size, const fsk_image_info *info,
                         fsk_image_memory *memory, fsk_rows *rows) {
    static const grid adam7[INTERLACE_PASSES] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                                 {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2},
                                                 {0, 1, 1, 2}};
    reader *png = fsk_image_memory_alloc(memory, sizeof *png);
    uint8_t *pass_rgba = fsk_image_memory_alloc(memory, (size_t)info->width_px * 4);
    if (!png || !pass_rgba) {
        return "not enough memory to decode it";
    }
    *png = (reader){.bytes = bytes, .size = size, .memory = memory, .pass_rgba = pass_rgba};
    *rows = (fsk_rows){(int)info->width_px, (int)info->height_px, read_row, png};
    const char *problem = fsk_png_read_colors(bytes, size, info, &png->colors);
    png->pixel_bytes = (png->colors.channel_count * info->depth + 7) / 8;
    for (int i = 0; i < (info->is_progressive ? INTERLACE_PASSES : 1) && !problem; i++) {
        problem = add_pass(png, info, info->is_progressive ? adam7[i] : (grid){0, 0, 1, 1});
    }
    return problem;
}
