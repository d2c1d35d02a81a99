// Measures the error of a baked pose against the exact one, in model space.
#pragma once

#include "anim/simd/layout.h"
#include "core/memory.h"

typedef struct fsk_error_meter {
    float tolerance;
    float reach;
    fsk_pose exact; ///< Fill this and `baked`, then measure.
    fsk_pose baked;
    fsk_pose frames[2]; ///< Scratch for choosing frame times.
    fsk_matrix *rest_models;
    fsk_matrix *exact_models;
    fsk_matrix *baked_models;
    float *low, *high; ///< Scratch for a strip: the range of each of a pose's values.
} fsk_error_meter;

/// A `tolerance` or `reach` of 0 takes its default. Returns false when out of memory.
bool fsk_error_meter_start(fsk_error_meter *error_meter, const fsk_skeleton *skeleton,
                           float tolerance, float reach, fsk_arena *arena);

/// The farthest that a point within reach of a joint has moved; infinity if anything overflowed.
float fsk_error_meter_measure(const fsk_error_meter *error_meter);

/// A change to a joint's or a weight's value that is far too small to matter.
float fsk_error_meter_negligible(const fsk_error_meter *error_meter, fsk_channel_path path,
                                 uint32_t target);
