// Rewrites a glTF as one self-contained .glb with fewer keys. The rest of its JSON is kept.
#pragma once

#include <facesticker/core.h>

typedef struct clip_plan {
    /// A channel's largest error, as a fraction of the model's size. Below 0, all keys are kept.
    double tolerance;
    // Filled by the rewrite.
    size_t keys_before, keys_after;
    float *times_s; ///< Of the channels that lost keys, in no order. free() them.
    size_t time_count, time_capacity;
} clip_plan;

typedef struct rewrite_job {
    const char *path; ///< The files that the glTF names lie beside this.
    const char *bytes;
    size_t size;
    /// For each node, the model's size in the units of the node's translation.
    const double *node_extents;
    clip_plan *clips; ///< NULL keeps all keys.
    // Filled by the rewrite.
    size_t external_size; ///< Of the other files that it read.
    char *glb;            ///< free() it.
    size_t glb_size;
} rewrite_job;

/// May be run again with other tolerances, and then releases its last results.
fsk_result rewrite(rewrite_job *job, fsk_error *error);
