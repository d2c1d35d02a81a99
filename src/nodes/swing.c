#include "nodes/swing.h"

#include <string.h>

#define STEP_S 0.002f
#define LONGEST_STEP_S 0.5f
#define WIDEST_ANGLE 0.7f

/// A mass trails the anchor and the head's roll. Each array has x and y in metres, then the angle.
typedef struct face_swing {
    uint64_t serial;
    vec3 target, target_velocity; ///< The first two of `target` are in pixels.
    vec3 lag, lag_velocity;
} face_swing;

// clang-format off
const fsk_key fsk_swing_keys[] = {
    {"stiffness", fsk_read_float, FSK_FIELD(fsk_swing, stiffness), .max = 1},
    {"damping",   fsk_read_float, FSK_FIELD(fsk_swing, damping), .max = 1},
    {"pivotX",    fsk_read_float, FSK_FIELD(fsk_swing, pivot[0]), FSK_OFFSET_RANGE},
    {"pivotY",    fsk_read_float, FSK_FIELD(fsk_swing, pivot[1]), FSK_OFFSET_RANGE},
    {0},
};
// clang-format on

bool fsk_read_swing(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_swing *swing = field;
    *swing = (fsk_swing){0.5f, 0.3f, {NAN, NAN}, true};
    return cJSON_IsObject(value) ? fsk_read_object(reader, key, value, swing)
                                 : fsk_read_flag(reader, key, value, &swing->is_on);
}

fsk_result fsk_swing_create(fsk_node_state *state, fsk_arena *arena) {
    state->own = FSK_ARENA_NEW(arena, face_swing, FSK_MAX_FACES + 1);
    return state->own ? FSK_OK : FSK_ERROR_MEMORY;
}

void fsk_swing_copy(const fsk_node_state *from, fsk_node_state *to) {
    if (from->own) {
        memcpy(to->own, from->own, (FSK_MAX_FACES + 1) * sizeof(face_swing));
    }
}

// The mass keeps its own speed when the head's changes, and the spring then pulls it back.
static void step(const fsk_swing *swing, const vec3 travel, float step_s, face_swing *mass) {
    const float rate = 2 * GLM_PIf * glm_lerp(0.8f, 5, swing->stiffness);
    const float friction = 2 * rate * glm_lerp(0.05f, 1, swing->damping * swing->damping);
    const int count = (int)ceilf(step_s / STEP_S);
    for (int axis = 0; axis < 3; axis++) {
        mass->lag_velocity[axis] -= travel[axis] / step_s - mass->target_velocity[axis];
        mass->target_velocity[axis] = travel[axis] / step_s;
        for (int i = 0; i < count; i++) {
            mass->lag_velocity[axis] -=
                (rate * rate * mass->lag[axis] + friction * mass->lag_velocity[axis]) * step_s /
                (float)count;
            mass->lag[axis] += mass->lag_velocity[axis] * step_s / (float)count;
        }
    }
}

void fsk_swing_update(const fsk_swing *swing, const fsk_anchor *anchor, fsk_node_state *state,
                      const fsk_update_context *context) {
    const float step_s = (float)context->step_us * 1e-6f;
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        const fsk_live_face *face = &context->faces[index];
        face_swing *mass = (face_swing *)state->own + index;
        if (!face->serial) {
            continue;
        }
        const fsk_head *head = &face->tracked->head;
        mat4 placed;
        fsk_anchor_on_head(anchor, head, placed);
        vec3 travel = {(placed[3][0] - mass->target[0]) / head->pixels_per_metre,
                       (placed[3][1] - mass->target[1]) / head->pixels_per_metre,
                       fsk_angle_wrap(head->roll - mass->target[2])};
        if (mass->serial != face->serial || context->has_jumped || step_s > LONGEST_STEP_S ||
            !(glm_vec2_norm(travel) < 0.5f)) {
            *mass = (face_swing){.serial = face->serial};
        } else if (step_s > 0) {
            step(swing, travel, step_s, mass);
        }
        glm_vec3_copy((vec3){placed[3][0], placed[3][1], head->roll}, mass->target);
    }
}

float fsk_swing_angle(const fsk_node_state *state, const fsk_draw_context *context,
                      const vec2 arm) {
    const face_swing *mass = (const face_swing *)state->own + context->face_index;
    const fsk_head *head = &context->face->head;
    const float side = context->projection.mirrors_faces ? -1 : 1;
    vec2 lag_px = {side * mass->lag[0] * head->pixels_per_metre,
                   mass->lag[1] * head->pixels_per_metre};
    glm_vec2_rotate(lag_px, -head->roll, lag_px);
    const float length = glm_vec2_norm((float *)arm);
    // A short arm would turn wildly, so it counts as 3 cm.
    const float reach = glm_max(length, 0.03f * head->pixels_per_metre);
    const float angle =
        side * mass->lag[2] + glm_vec2_cross((float *)arm, lag_px) / (reach * reach);
    return WIDEST_ANGLE * tanhf(angle / WIDEST_ANGLE);
}
