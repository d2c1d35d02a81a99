#include "nodes/particles/history.h"

#include <string.h>

static bool has_trail(const fsk_particles *particles) {
    return particles->emitter.stays && particles->node.kind->traits & FSK_ON_FACE;
}

// The trail reaches back for the longest life.
static uint64_t trail_step_us(const fsk_particles *particles) {
    return (uint64_t)particles->node.linger_us / (FSK_TRAIL_LENGTH - 2) + 1;
}

fsk_result fsk_particles_create(fsk_node_state *state, fsk_arena *arena) {
    fsk_particle_history *histories = state->own =
        FSK_ARENA_NEW(arena, fsk_particle_history, FSK_MAX_FACES + 1);
    for (int i = 0; histories && has_trail((const fsk_particles *)state->node) && i < FSK_MAX_FACES;
         i++) {
        histories[i].trail = FSK_ARENA_NEW(arena, fsk_emitter_pose, FSK_TRAIL_LENGTH);
        FSK_TRY(histories[i].trail ? FSK_OK : FSK_ERROR_MEMORY);
    }
    return histories ? FSK_OK : FSK_ERROR_MEMORY;
}

void fsk_particles_copy(const fsk_node_state *from, fsk_node_state *to) {
    for (int i = 0; i <= FSK_MAX_FACES; i++) {
        const fsk_particle_history *original = (const fsk_particle_history *)from->own + i;
        fsk_particle_history *copy = (fsk_particle_history *)to->own + i;
        fsk_emitter_pose *trail = copy->trail;
        *copy = *original;
        copy->trail =
            trail ? memcpy(trail, original->trail, FSK_TRAIL_LENGTH * sizeof *trail) : NULL;
    }
}

static fsk_emitter_pose pose_on(const fsk_particles *particles, fsk_head head, float width_px) {
    fsk_emitter_pose pose;
    for (int view = 0; view < 2; view++) {
        mat4 placed;
        fsk_anchor_on_head(&particles->anchor, &head, placed);
        glm_vec4_copy((vec4){placed[3][0], placed[3][1], head.pixels_per_metre, head.roll},
                      pose.views[view]);
        fsk_head_mirror(&head, width_px);
    }
    return pose;
}

// The steps since the last update lie on a straight line from the pose then.
static void extend_trail(const fsk_particles *particles, fsk_emitter_pose pose, uint64_t now_us,
                         bool is_new, fsk_particle_history *history) {
    const uint64_t step_us = trail_step_us(particles);
    for (int view = 0; view < 2 && !is_new; view++) {
        const float roll = history->pose.views[view][3];
        pose.views[view][3] = roll + fsk_angle_wrap(pose.views[view][3] - roll);
    }
    uint64_t step = now_us / step_us;
    for (int i = 0; i < FSK_TRAIL_LENGTH && (is_new || step > history->now_us / step_us);
         i++, step--) {
        const float back =
            is_new ? 0 : (float)(now_us - step * step_us) / (float)(now_us - history->now_us);
        for (int view = 0; view < 2; view++) {
            glm_vec4_lerp(pose.views[view], history->pose.views[view], back,
                          history->trail[step % FSK_TRAIL_LENGTH].views[view]);
        }
    }
    history->pose = pose;
}

static void note_runs(const fsk_appearance *appearance, uint64_t now_us,
                      fsk_particle_history *history) {
    fsk_particle_run *runs = history->runs;
    if (!appearance->shown) {
        history->run_count = 0;
        return;
    }
    if (history->run_count == 0 || runs->seed != appearance->seed) {
        runs->length_us = FSK_MIN(runs->length_us, now_us - appearance->age_us - runs->start_us);
        memmove(runs + 1, runs, (FSK_MAX_RUNS - 1) * sizeof *runs);
        history->run_count = FSK_MIN(history->run_count + 1, FSK_MAX_RUNS);
    }
    *runs =
        (fsk_particle_run){now_us - appearance->age_us, appearance->end_age_us, appearance->seed};
}

void fsk_particles_update(fsk_node_state *state, const fsk_update_context *context) {
    const fsk_particles *particles = (const fsk_particles *)state->node;
    for (int index = 0; index <= FSK_MAX_FACES; index++) {
        fsk_particle_history *history = (fsk_particle_history *)state->own + index;
        const uint64_t serial = index == FSK_NO_FACE ? 1
                                : particles->node.kind->traits & FSK_ON_FACE
                                    ? context->faces[index].serial
                                    : 0;
        const bool is_new = history->serial != serial || context->has_jumped;
        history->run_count *= !is_new;
        if (serial) {
            note_runs(&state->appearances[index], context->now_us, history);
        }
        if (serial && history->trail) {
            extend_trail(particles,
                         pose_on(particles, context->faces[index].tracked->head, context->width_px),
                         context->now_us, is_new, history);
        }
        history->serial = serial;
        history->now_us = context->now_us;
    }
}

float fsk_particles_read_trail(const fsk_particles *particles, const fsk_particle_history *history,
                               bool mirrored, vec4 poses[FSK_TRAIL_LENGTH + 1], float *step_s) {
    const uint64_t step_us = trail_step_us(particles);
    memcpy(poses[0], history->pose.views[mirrored], sizeof poses[0]);
    for (uint64_t i = 0; i < FSK_TRAIL_LENGTH; i++) {
        memcpy(poses[1 + i],
               history->trail[(history->now_us / step_us - i) % FSK_TRAIL_LENGTH].views[mirrored],
               sizeof poses[0]);
    }
    *step_s = (float)step_us * 1e-6f;
    return (float)(history->now_us % step_us) / (float)step_us;
}
