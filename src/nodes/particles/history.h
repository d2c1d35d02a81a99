// What particles need to know of the past. All else follows from a particle's number and age, so
// the picture does not depend on the frame rate.
#pragma once

#include "nodes/particles/settings.h"

enum {
    FSK_MAX_RUNS = 8,
    FSK_TRAIL_LENGTH = 128,
};

/// From one start of the node to its end. Times are on the pack's clock.
typedef struct fsk_particle_run {
    uint64_t start_us, length_us, seed;
} fsk_particle_run;

/// Where an emitter is, as x and y in the tracker's pixels, pixels a metre, and roll; for the real
/// face, and for its mirror image.
typedef struct fsk_emitter_pose {
    vec4 views[2];
} fsk_emitter_pose;

typedef struct fsk_particle_history {
    uint64_t serial, now_us;
    int run_count;
    fsk_particle_run runs[FSK_MAX_RUNS]; ///< The latest first.
    fsk_emitter_pose pose;
    fsk_emitter_pose *trail; ///< For particles that stay: a ring of poses at even steps of time.
} fsk_particle_history;

fsk_result fsk_particles_create(fsk_node_state *state, fsk_arena *arena);
void fsk_particles_copy(const fsk_node_state *from, fsk_node_state *to);
void fsk_particles_update(fsk_node_state *state, const fsk_update_context *context);

/// Fills `poses` with the pose now, and at each step of time before the last whole one. Returns how
/// long ago, in steps, the second of them is. `step_s` gets the length of a step.
float fsk_particles_read_trail(const fsk_particles *particles, const fsk_particle_history *history,
                               bool mirrored, vec4 poses[FSK_TRAIL_LENGTH + 1], float *step_s);
