// Sampling of what moves in a baked clip.
#pragma once

#include "anim/simd/vector.h"

INLINE uint32_t clamp_ticks(float ticks, int32_t last_tick) {
    ticks = ticks > 0 ? ticks : 0; // NaN too.
    return (uint32_t)(ticks < (float)last_tick ? (int32_t)ticks : last_tick);
}

/// The frame before `time_s`, which is never the last, and the next one's weight.
INLINE size_t find_frame(const fsk_strip *strip, float time_s, int32_t *weight) {
    if (strip->times_s) {
        const uint32_t frame = fsk_find_time(strip->times_s, strip->frame_count - 1, time_s);
        const float *times_s = strip->times_s + frame;
        *weight = (int32_t)clamp_ticks((time_s - times_s[0]) / (times_s[1] - times_s[0]) *
                                           (float)FSK_FRAME_TICKS,
                                       FSK_KEY_ONE);
        return frame;
    }
    const uint32_t tick =
        clamp_ticks((time_s - strip->start_s) * strip->ticks_per_s, strip->last_tick);
    const uint16_t *span = strip->span_frames + tick / FSK_SPAN_TICKS;
    const uint32_t in_span =
        tick % FSK_SPAN_TICKS * (uint32_t)(span[1] - span[0]) / FSK_KEYS_PER_SPAN;
    *weight = (int32_t)(in_span % FSK_FRAME_TICKS);
    return span[0] + in_span / FSK_FRAME_TICKS;
}

/// Four joints: their x, y, z and w fill four quads, and so four wides or two.
INLINE void mix_rotations(const int16_t *from, const int16_t *to, int32_t weight, quad rows[4]) {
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
        rows[row] = quad_of(q[row % WIDES] * scale, row / WIDES);
    }
}

INLINE void store_group(const quad *rows, int row_count, const uint32_t offsets[FSK_QUAD],
                        bool is_adjacent, float *values) {
    const int store_count = is_adjacent ? 1 : FSK_QUAD;
    UNROLLED
    for (int lane = 0; lane < store_count; lane++) {
        float *first = values + offsets[lane];
        UNROLLED
        for (int row = 0; row < row_count; row++) {
            if (is_adjacent) {
                *(quad *)(first + row * FSK_BLOCK) = rows[row];
            } else {
                first[row * FSK_BLOCK] = rows[row][lane];
            }
        }
    }
}

/// The keys of two frames, and how far a time lies between them.
typedef struct frame_pair {
    const int16_t *keys;
    size_t frame_size;
    int32_t weight;
} frame_pair;

INLINE void sample_rotations(frame_pair *at, const fsk_rotation_group *group,
                             const fsk_rotation_group *end, bool is_adjacent, float *values) {
    for (; group < end; group++, at->keys += 4 * FSK_QUAD) {
        quad rows[4];
        mix_rotations(at->keys, at->keys + at->frame_size, at->weight, rows);
        store_group(rows, 4, group->offsets, is_adjacent, values);
    }
}

INLINE void sample_linears(frame_pair *at, const fsk_linear_group *group,
                           const fsk_linear_group *end, bool is_adjacent, float *values) {
    for (; group < end; group++, at->keys += FSK_QUAD) {
        const quad row =
            load_quad(group->middle) +
            load_quad(group->step) * mix_keys(at->keys, at->keys + at->frame_size, at->weight);
        store_group(&row, 1, group->offsets, is_adjacent, values);
    }
}

static void sample(const fsk_strip *strips, float time_s, float *values) {
    for (const fsk_strip *strip = strips; strip; strip = strip->next) {
        frame_pair at = {.frame_size = strip->keys_per_frame};
        at.keys = strip->keys + find_frame(strip, time_s, &at.weight) * at.frame_size;
        const fsk_rotation_group *rotations = strip->rotations + strip->adjacent_rotation_count;
        sample_rotations(&at, strip->rotations, rotations, true, values);
        sample_rotations(&at, rotations, strip->rotations + strip->rotation_count, false, values);
        const fsk_linear_group *linears = strip->linears + strip->adjacent_linear_count;
        sample_linears(&at, strip->linears, linears, true, values);
        sample_linears(&at, linears, strip->linears + strip->linear_count, false, values);
    }
}
