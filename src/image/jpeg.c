#include "image/format.h"

enum {
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    END_OF_IMAGE = 0xD9,
    SCAN = 0xDA,
    APP1 = 0xE1,
    /// Each scan may cover the whole picture. Encoders write about ten.
    MAX_SCANS = 100,
    USUAL_SCANS = 12,
    MAX_PLANES = 4,
};

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

// stb_image before 2.28 writes past its arrays for a table of more than 256 codes.
static bool tables_are_valid(const uint8_t *tables, size_t size) {
    for (size_t at = 0; at < size;) {
        if (size - at < 17) {
            return false;
        }
        size_t codes = 0;
        for (size_t length = 1; length <= 16; length++) {
            codes += tables[at + length];
        }
        at += 17 + codes;
        if (codes > 256 || at > size) {
            return false;
        }
    }
    return true;
}

// `fields` are the depth, the height, the width, and then three bytes for each plane.
static void read_frame(const uint8_t *fields, size_t size, fsk_image_info *info) {
    info->height_px = big_endian(fields + 1);
    info->width_px = big_endian(fields + 3);
    // Each plane has a horizontal and a vertical sampling factor, relative to the largest.
    uint32_t blocks_per_unit = 0;
    uint32_t max_across = 1;
    uint32_t max_down = 1;
    for (size_t at = 7; at < size && at < 7 + 3 * MAX_PLANES; at += 3) {
        const uint32_t across = fields[at] >> 4;
        const uint32_t down = fields[at] & 15;
        blocks_per_unit += across * down;
        max_across = across > max_across ? across : max_across;
        max_down = down > max_down ? down : max_down;
    }
    const uint64_t samples = (uint64_t)((info->width_px + 8 * max_across - 1) / (8 * max_across)) *
                             ((info->height_px + 8 * max_down - 1) / (8 * max_down)) * 64 *
                             blocks_per_unit;
    // A progressive one keeps a 16-bit coefficient for each sample.
    info->scratch_bytes = samples * (info->is_progressive ? 2 : 1) + FSK_STB_JPEG_BYTES +
                          MAX_PLANES * (info->width_px + fsk_stb_plane_lead_bytes(info->width_px));
    info->work = 3 * samples;
}

// The usual scans of a progressive JPEG each hold a part of its data. Any further scan may repeat
// much of it, so it counts as more work.
static void add_work_of_scans(int seen_count, bool is_whole, fsk_image_info *info) {
    if (info->is_progressive) {
        const int count = seen_count + (is_whole ? 0 : USUAL_SCANS);
        const int passes = count + (count > USUAL_SCANS ? 3 * (count - USUAL_SCANS) : 0);
        info->work += (uint64_t)info->width_px * info->height_px * passes;
        info->work_is_guessed = !is_whole;
    }
}

// The rest is compressed data, padding and markers that stand alone.
static bool starts_segment(const uint8_t *pair) {
    return pair[0] == 0xFF && pair[1] >= BASELINE_FRAME && pair[1] != 0xFF &&
           (pair[1] < FIRST_RESTART || pair[1] >= END_OF_IMAGE);
}

const char *fsk_jpeg_probe(const uint8_t *bytes, size_t size, bool is_whole, fsk_image_info *info) {
    int scans = 0;
    for (size_t at = 2; at + 4 <= size;) {
        const uint8_t marker = bytes[at + 1];
        if (bytes[at] == 0xFF && marker == END_OF_IMAGE) {
            break;
        }
        if (!starts_segment(bytes + at)) {
            at++;
            continue;
        }
        const size_t length = big_endian(bytes + at + 2);
        if (length < 2 || length > size - at - 2) {
            if (is_whole) {
                return "cut short";
            }
            break;
        }
        if (marker <= PROGRESSIVE_FRAME && length >= 8 && info->scratch_bytes == 0) {
            info->is_progressive = marker == PROGRESSIVE_FRAME;
            read_frame(bytes + at + 4, length - 2, info);
        } else if (marker == APP1 && info->scratch_bytes == 0) {
            fsk_exif_read_orientation(bytes + at + 4, length - 2, &info->orientation);
        } else if (marker == HUFFMAN_TABLES && !tables_are_valid(bytes + at + 4, length - 2)) {
            return "bad Huffman table";
        } else if (marker == SCAN && ++scans > (info->is_progressive ? MAX_SCANS : MAX_PLANES)) {
            return "too many scans";
        }
        at += 2 + length;
    }
    add_work_of_scans(scans, is_whole, info);
    return info->scratch_bytes ? NULL : "no header, or a rare kind of JPEG";
}

static const char *read_row(void *jpeg, int y, uint8_t *rgba) {
    fsk_stb_read_jpeg_row(jpeg, y, rgba);
    return NULL;
}

const char *fsk_jpeg_open(const uint8_t *bytes, size_t size, const fsk_image_info *info,
                          fsk_image_memory *memory, fsk_rows *rows) {
    fsk_jpeg *jpeg = NULL;
    const char *problem = fsk_stb_open_jpeg(memory, bytes, size, info->width_px, info->height_px,
                                            info->is_progressive, &jpeg);
    *rows = (fsk_rows){(int)info->width_px, (int)info->height_px, read_row, jpeg};
    return problem;
}
