#include "core/hash.h"

#include <string.h>

static uint64_t mix(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9E3779B97F4A7C15U;
    return state ^ (state >> 29);
}

uint64_t fsk_hash(uint64_t seed, const void *bytes, size_t size) {
    // Four independent lanes hide the multiplier's latency.
    uint64_t lanes[4] = {seed, size, ~seed, ~(uint64_t)size};
    for (size_t at = 0; at < size; at += sizeof lanes) {
        uint64_t words[4] = {0};
        if (size - at >= sizeof words) {
            memcpy(words, (const char *)bytes + at, sizeof words);
        } else {
            memcpy(words, (const char *)bytes + at, size - at);
        }
        for (int lane = 0; lane < 4; lane++) {
            lanes[lane] = mix(lanes[lane], words[lane]);
        }
    }
    return mix(mix(mix(mix(1, lanes[0]), lanes[1]), lanes[2]), lanes[3]) | 1U;
}
