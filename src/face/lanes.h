// A SIMD vector of four floats: one 3D point, or two 2D points.
#pragma once

#include <stdint.h>
#include <string.h>

typedef float fsk_lanes __attribute__((vector_size(4 * sizeof(float))));

/// Points `first` and `first` + 1, as x, y, x, y. The landmarks are even in number.
static inline fsk_lanes fsk_lanes_load(const void *points, int first) {
    fsk_lanes lanes;
    memcpy(&lanes, (const char *)points + first * sizeof(float[2]), sizeof lanes);
    return lanes;
}

static inline void fsk_lanes_store(void *points, int first, fsk_lanes lanes) {
    memcpy((char *)points + first * sizeof(float[2]), &lanes, sizeof lanes);
}

/// x, y, z and 0.
static inline fsk_lanes fsk_lanes_load3(const float point[3]) {
    return (fsk_lanes){point[0], point[1], point[2]};
}

static inline fsk_lanes fsk_lanes_load_integers(const int16_t point[3]) {
    return (fsk_lanes){point[0], point[1], point[2]};
}

static inline void fsk_lanes_store3(float point[3], fsk_lanes lanes) {
    memcpy(point, &lanes, sizeof(float[3]));
}

static inline fsk_lanes fsk_lanes_repeat(float x, float y) {
    return (fsk_lanes){x, y, x, y};
}

/// Exchanges each x with its y.
static inline fsk_lanes fsk_lanes_swap(fsk_lanes lanes) {
    return (fsk_lanes){lanes[1], lanes[0], lanes[3], lanes[2]};
}

static inline float fsk_lanes_sum(fsk_lanes lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}
