// The times at which a clip is baked.
#pragma once

#include "anim/curves.h"
#include "core/memory.h"

/// Equal lengths of time, each with its own number of evenly spaced frames.
typedef struct fsk_spans {
    uint32_t count;              ///< Zero where frames lie at any times.
    uint32_t key_interval_count; ///< The last span may reach past the clip's end.
    double length_s;
    uint16_t *first_frames; ///< And one entry more.
} fsk_spans;

typedef struct fsk_frame_times {
    uint32_t count; ///< At least 2.
    bool jumps;     ///< Whether a value jumps at one of the times.
    float *times_s; ///< Rising.
    fsk_spans spans;
} fsk_frame_times;

/// Every key time of the channels. The instant before a jump is a time too, so that interpolating
/// between frames reproduces steps. Returns false when out of memory.
bool fsk_frame_times_of_keys(const fsk_channel *channels, uint32_t count, fsk_arena *arena,
                             fsk_frame_times *frame_times);

/// How many keys fsk_frame_times_of_keys would sort.
uint64_t fsk_frame_times_sorted_count(const fsk_channel *channels, uint32_t count);

/// The number of evenly spaced frames, from the first time to the last, that puts one on each of
/// the times. 0 if no number up to `limit` does.
uint32_t fsk_frame_times_grid_count(const fsk_frame_times *keys, uint32_t limit);

/// The ends of spans that cover the keys, which lie on a grid of `grid_count` frames.
/// Returns false when out of memory.
bool fsk_frame_times_of_spans(const fsk_frame_times *keys, uint32_t grid_count, fsk_arena *arena,
                              fsk_frame_times *ends);

/// Cuts each interval into its `parts`, which are ones if NULL, times `factor`. The spans of
/// `whole` must have one frame each. Returns false when out of memory.
bool fsk_frame_times_divide(const fsk_frame_times *whole, const uint16_t *parts, uint32_t factor,
                            fsk_arena *arena, fsk_frame_times *divided);

/// No fewer than the frames that fsk_frame_times_divide gives.
uint64_t fsk_frame_times_divided_count(const fsk_frame_times *whole, const uint16_t *parts,
                                       uint32_t factor);
