#include "toolkit/exif.h"

#include "toolkit/failure.h"

#include <string.h>

enum {
    MARKER_APP1 = 0xE1,
    MARKER_SCAN = 0xDA,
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
    for (size_t i = 0; i < read_number(tiff, directory, 2); i++) {
        const size_t entry = directory + 2 + i * ENTRY_BYTES;
        if (read_number(tiff, entry, 2) == TAG_ORIENTATION) {
            return read_number(tiff, entry + 8, 2);
        }
    }
    return 0;
}

exif_turn exif_read_turn(const uint8_t *file, size_t size) {
    static const exif_turn turns[] = {
        [2] = {.flipped_x = true},
        [3] = {.flipped_x = true, .flipped_y = true},
        [4] = {.flipped_y = true},
        [5] = {.transposed = true},
        [6] = {.flipped_y = true, .transposed = true},
        [7] = {.flipped_x = true, .flipped_y = true, .transposed = true},
        [8] = {.flipped_x = true, .transposed = true},
    };
    const span jpeg = {file, size, true};
    for (size_t at = 2; at + 12 < size && file[at] == 0xFF && file[at + 1] != MARKER_SCAN;
         at += 2 + read_number(jpeg, at + 2, 2)) {
        if (file[at + 1] == MARKER_APP1 && memcmp(file + at + 4, "Exif", 5) == 0) {
            const uint32_t tag =
                orientation_in((span){file + at + 10, size - at - 10, file[at + 10] == 'M'});
            return turns[tag < COUNT_OF(turns) ? tag : 0];
        }
    }
    return turns[0];
}
