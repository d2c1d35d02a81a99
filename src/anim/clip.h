#pragma once

#include "anim/bake.h"

struct fsk_clip {
    const fsk_skeleton *skeleton;
    fsk_baked baked;
    uint64_t constants_id;
    bool scales_at_rest;
    fsk_curves curves; ///< Only where it is not baked.
    float *keys;       ///< The times and values of those curves.
    float loop_start_s, duration_s;
    size_t size_bytes;
    fsk_allocator allocator;
    char name[];
};
