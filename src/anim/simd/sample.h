// Sampling of what moves in a baked clip.
#pragma once

#include "anim/simd/vector.h"

/// The frame before `time_s`, which is never the last, and the next one's weight.
INLINE size_t find_frame(const fsk_strip *strip, float time_s, int32_t *weight) {
    const uint32_t interval_count = strip->frame_count - 1;
    uint32_t frame = 0;
    int32_t tick_count = FSK_FRAME_TICKS;
    float ticks = 0;
    if (strip->times_s) {
        frame = fsk_find_time(strip->times_s, interval_count, time_s);
        const float *times_s = strip->times_s + frame;
        ticks = (time_s - times_s[0]) / (times_s[1] - times_s[0]) * (float)FSK_FRAME_TICKS;
    } else {
        tick_count *= (int32_t)interval_count;
        ticks = (time_s - strip->start_s) * strip->ticks_per_s;
    }
    ticks = ticks > 0 ? ticks : 0; // NaN too.
    const uint32_t tick = (uint32_t)(ticks < (float)tick_count ? (int32_t)ticks : tick_count - 1);
    *weight = (int32_t)(tick % FSK_FRAME_TICKS);
    return frame + tick / FSK_FRAME_TICKS;
}

/// Four joints: their x, y, z and w fill four quads, and so four wides or two.
INLINE void sample_rotations(const int16_t *from, const int16_t *to, int32_t weight, float *first) {
    enum {
        WIDES = 4 * FSK_QUAD / LANES
    };
    wide q[WIDES];
    UNROLLED
    for (int i = 0; i < WIDES; i += 2) {
        mix_wide_keys(from + i * LANES, to + i * LANES, weight, q + i);
    }
    wide squares = q[0] * q[0];
    UNROLLED
    for (int i = 1; i < WIDES; i++) {
        squares += q[i] * q[i];
    }
    const wide scale = inverse_sqrt(sum_quads(squares));
    UNROLLED
    for (int row = 0; row < 4; row++) {
        *(quad *)(first + row * FSK_BLOCK) = quad_of(q[row % WIDES] * scale, row / WIDES);
    }
}

static void sample(const fsk_strip *strips, float time_s, float *values) {
    for (const fsk_strip *strip = strips; strip; strip = strip->next) {
        int32_t weight = 0;
        const size_t frame_size = strip->keys_per_frame;
        const int16_t *keys = strip->keys + find_frame(strip, time_s, &weight) * frame_size;
        const uint32_t *offset = strip->rotation_offsets;
        for (const uint32_t *end = offset + strip->rotation_count; offset < end; offset++) {
            sample_rotations(keys, keys + frame_size, weight, values + *offset);
            keys += 4 * FSK_QUAD;
        }
        const fsk_linear_quad *linear = strip->linears;
        for (const fsk_linear_quad *end = linear + strip->linear_count; linear < end; linear++) {
            *(quad *)(values + linear->offset) =
                load_quad(linear->middle) +
                load_quad(linear->step) * mix_keys(keys, keys + frame_size, weight);
            keys += FSK_QUAD;
        }
    }
}
