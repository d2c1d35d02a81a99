#include "image/exif.h"

#include "core/memory.h"

#include <string.h>

enum {
    HEADER_BYTES = 6, ///< "Exif" and two zeros.
    TAG_ORIENTATION = 0x0112,
    ENTRY_BYTES = 12,
};

typedef struct span {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
} span;

// Zero past the end.
static uint32_t read_number(span data, size_t at, size_t width) {
    uint32_t number = 0;
    for (size_t i = 0; i < width && at < data.size && width <= data.size - at; i++) {
        number = number << 8 | data.bytes[at + (data.big_endian ? i : width - 1 - i)];
    }
    return number;
}

static uint32_t orientation_in(span tiff) {
    const size_t directory = read_number(tiff, 4, 4);
    const size_t count = read_number(tiff, directory, 2);
    for (size_t i = 0; i < count && i * ENTRY_BYTES < tiff.size; i++) {
        const size_t entry = directory + 2 + i * ENTRY_BYTES;
        if (read_number(tiff, entry, 2) == TAG_ORIENTATION) {
            return read_number(tiff, entry + 8, 2);
        }
    }
    return 0;
}

void fsk_exif_read_orientation(const uint8_t *segment, size_t size, fsk_orientation *orientation) {
    static const fsk_orientation by_tag[] = {
        [2] = {.flipped_x = true},
        [3] = {.flipped_x = true, .flipped_y = true},
        [4] = {.flipped_y = true},
        [5] = {.transposed = true},
        [6] = {.flipped_y = true, .transposed = true},
        [7] = {.flipped_x = true, .flipped_y = true, .transposed = true},
        [8] = {.flipped_x = true, .transposed = true},
    };
    if (size <= HEADER_BYTES || memcmp(segment, "Exif", sizeof "Exif") != 0) {
        return;
    }
    const uint8_t *tiff = segment + HEADER_BYTES;
    const uint32_t tag = orientation_in((span){tiff, size - HEADER_BYTES, tiff[0] == 'M'});
    if (tag > 0 && tag < FSK_COUNT_OF(by_tag)) {
        *orientation = by_tag[tag];
    }
}
