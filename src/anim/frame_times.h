// The times at which a clip is baked.
#pragma once

#include "anim/curves.h"
#include "core/memory.h"

typedef struct fsk_frame_times {
    uint32_t count; ///< At least 2.
    float *times_s; ///< Rising.
    bool uniform;
    bool jumps; ///< Whether a value jumps at one of the times.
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

/// Cuts every interval into `parts`. Returns false when out of memory.
bool fsk_frame_times_divide(const fsk_frame_times *whole, uint32_t parts, fsk_arena *arena,
                            fsk_frame_times *divided);
