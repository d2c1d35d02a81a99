#include "image/png_filters.h"

#include <string.h>

enum {
    SUB = 1,
    AVERAGE = 3,
    PAETH = 4,
};

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
typedef int16_t pixel __attribute__((vector_size(16))); ///< The first four lanes count.

#define WIDENING 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define INLINE static inline __attribute__((always_inline))

INLINE pixel load(const uint8_t *from, size_t size) {
    const uint32_t word =
        from[0] | from[1] << 8 | from[2] << 16 | (size == 4 ? (uint32_t)from[3] << 24 : 0);
#ifdef __clang__
    return (pixel)__builtin_shufflevector((bytes)(words){word}, (bytes){0}, WIDENING);
#else
    return (pixel)__builtin_shuffle((bytes)(words){word}, (bytes){0}, (bytes){WIDENING});
#endif
}

INLINE void store(uint8_t *to, pixel value, size_t size) {
    typedef uint8_t narrow __attribute__((vector_size(8)));
    const narrow packed = __builtin_convertvector(value, narrow);
    uint32_t word;
    memcpy(&word, &packed, sizeof word);
    for (size_t i = 0; i < size; i++) {
        to[i] = (uint8_t)(word >> 8 * i);
    }
}

// The one of the three that is nearest to left + above - corner, as two comparisons (after Fabian
// Giesen).
INLINE pixel predict_paeth(pixel left, pixel above, pixel corner) {
    int16_t lows[8];
    int16_t highs[8];
    for (int i = 0; i < 8; i++) {
        lows[i] = (int16_t)(left[i] < above[i] ? left[i] : above[i]);
        highs[i] = (int16_t)(left[i] > above[i] ? left[i] : above[i]);
    }
    pixel low;
    pixel high;
    memcpy(&low, lows, sizeof low);
    memcpy(&high, highs, sizeof high);
    const pixel turn = corner * 3 - above - left;
    return corner + (~(high > turn) & (low - corner)) + (~(turn > low) & (high - corner));
}

INLINE void unfilter(uint8_t *row, const uint8_t *filtered, size_t row_bytes, size_t size,
                     int filter) {
    pixel left = {0};
    pixel corner = {0};
    for (size_t at = 0; at < row_bytes; at += size) {
        const pixel above = load(row + at, size);
        const pixel predicted = filter == SUB       ? left
                                : filter == AVERAGE ? (left + above) >> 1
                                                    : predict_paeth(left, above, corner);
        left = (load(filtered + at, size) + predicted) & 0xFF;
        corner = above;
        store(row + at, left, size);
    }
}

INLINE void unfilter_by_type(uint8_t *pair, size_t row_bytes, size_t size, int filter) {
    const uint8_t *filtered = pair + row_bytes + 2;
    if (filter == SUB) {
        unfilter(pair + 1, filtered, row_bytes, size, SUB);
    } else if (filter == AVERAGE) {
        unfilter(pair + 1, filtered, row_bytes, size, AVERAGE);
    } else {
        unfilter(pair + 1, filtered, row_bytes, size, PAETH);
    }
}

bool fsk_png_unfilter_pixels(uint8_t *pair, size_t row_bytes, int pixel_bytes) {
    const int filter = pair[row_bytes + 1];
    if (filter != SUB && filter != AVERAGE && filter != PAETH) {
        return false;
    }
    if (pixel_bytes == 3) {
        unfilter_by_type(pair, row_bytes, 3, filter);
    } else if (pixel_bytes == 4) {
        unfilter_by_type(pair, row_bytes, 4, filter);
    }
    return pixel_bytes == 3 || pixel_bytes == 4;
}
