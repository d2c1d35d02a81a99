#include "nodes/model/instance_pool.h"

#include <string.h>

typedef struct pool {
    uint8_t instance_of_face[FSK_MAX_FACES + 1];
    fsk_model_instance instances[]; ///< The node's `max_faces` of them.
} pool;

fsk_result fsk_instance_pool_create(fsk_node_state *state, fsk_arena *arena) {
    const fsk_model_node *model = fsk_model_of(state);
    if (!model->binding->asset->moves) {
        return FSK_OK;
    }
    const size_t count = (size_t)model->node.max_faces;
    pool *made = state->own =
        fsk_arena_alloc(arena, 1, sizeof *made + count * sizeof *made->instances);
    for (size_t i = 0; made && i < count; i++) {
        made->instances[i] = (fsk_model_instance){.model = model, .binding = model->binding};
        FSK_TRY(fsk_model_instance_create(&made->instances[i], arena));
    }
    return made ? FSK_OK : FSK_ERROR_MEMORY;
}

void fsk_instance_pool_destroy(fsk_node_state *state) {
    pool *own = state->own;
    for (int i = 0; own && i < state->node->max_faces; i++) {
        fsk_model_instance_destroy(&own->instances[i]);
    }
}

void fsk_instance_pool_copy(const fsk_node_state *from, fsk_node_state *to) {
    const pool *original = from->own;
    pool *copy = to->own;
    for (int i = 0; copy && i < to->node->max_faces; i++) {
        fsk_model_instance_copy_poses(&original->instances[i], &copy->instances[i]);
    }
    if (copy) {
        memcpy(copy->instance_of_face, original->instance_of_face, sizeof copy->instance_of_face);
    }
}

fsk_model_instance *fsk_instance_pool_get(const fsk_node_state *state, int face_index) {
    pool *own = state->own;
    return own ? &own->instances[own->instance_of_face[face_index]] : NULL;
}

const fsk_matrix *fsk_instance_pool_joints(const fsk_node_state *state, int face_index,
                                           bool mirrored) {
    const fsk_model_instance *instance = fsk_instance_pool_get(state, face_index);
    return instance ? fsk_model_instance_joints(instance, mirrored)
                    : fsk_instance_matrices(fsk_model_of(state)->binding->asset->at_rest);
}

const fsk_anchor *fsk_instance_pool_place(const fsk_node_state *state, int face_index,
                                          bool mirrored, mat4 head_from_model) {
    glm_mat4_identity(head_from_model);
    for (;; state = state->parent) {
        const fsk_model_node *model = state->appearances[face_index].settings;
        const float *degrees = model->rotation_degrees;
        mat4 step;
        glm_euler_zyx((vec3){glm_rad(degrees[0]), glm_rad(degrees[1]), glm_rad(degrees[2])}, step);
        glm_scale_uni(step, model->ratio);
        memcpy(step[3], model->offset, sizeof model->offset);
        glm_mat4_mul(step, head_from_model, head_from_model);

        if (!state->parent) {
            // Models have y up and z out of the face; the picture has both the other way.
            glm_scale_make(step, (vec3){1.0f, -1.0f, -1.0f});
            glm_mat4_mul(step, head_from_model, head_from_model);
            return &model->anchor;
        }
        const fsk_matrix *joints = fsk_instance_pool_joints(state->parent, face_index, mirrored);
        memcpy(step, joints[model->binding->attach_joint].m, sizeof step);
        glm_mat4_mul(step, head_from_model, head_from_model);
    }
}

static bool is_shown(const fsk_node_state *state, const fsk_live_face *faces, int face_index) {
    return faces[face_index].serial && faces[face_index].rank < state->node->max_faces &&
           state->appearances[face_index].shown;
}

static void find_place(const fsk_node_state *state, int face_index,
                       const fsk_update_context *context, fsk_head_placement *place) {
    fsk_head head = context->faces[face_index].tracked->head;
    if (place->mirrored) {
        fsk_head_mirror(&head, context->width_px);
    }
    const fsk_anchor *anchor =
        fsk_instance_pool_place(state, face_index, place->mirrored, place->head_from_model);
    fsk_anchor_on_head(anchor, &head, place->world_from_head);
    glm_vec2(place->world_from_head[3], place->anchor_px);
    glm_vec3_zero(place->world_from_head[3]);
    place->eye_distance_m = fsk_eye_distance_px(context->height_px) / head.pixels_per_metre;
}

static void update_face(fsk_node_state *state, int face_index, const fsk_update_context *context) {
    pool *own = state->own;
    const fsk_live_face *face = &context->faces[face_index];
    const bool is_new = fsk_instance_pool_get(state, face_index)->serial != face->serial;
    for (uint8_t i = 0; is_new && i < state->node->max_faces; i++) {
        if (own->instances[i].serial == 0) {
            own->instance_of_face[face_index] = i;
            break;
        }
    }
    fsk_model_instance *instance = fsk_instance_pool_get(state, face_index);
    instance->serial = face->serial;
    instance->face_index = face_index;

    const fsk_appearance *appearance = &state->appearances[face_index];
    const bool restarts = is_new || appearance->just_started || context->has_jumped;
    const uint64_t step_us = restarts ? appearance->age_us : context->step_us;
    const fsk_instance_input input = {
        .restarts = restarts,
        // The limit, about twelve days, keeps the instance's own clock from overflowing.
        .step_us = (int64_t)(step_us < 1ULL << 40 ? step_us : 1ULL << 40),
        .face = face->tracked,
        .triggers = face->triggers,
        .emotion = context->emotion,
    };
    fsk_model_instance_update(instance, &input);
    // What a jump or a late start skips is not passed.
    state->passed_markers[face_index] =
        context->has_jumped || (restarts && !appearance->just_started) ? 0
                                                                       : instance->passed_markers;
    for (int pose = 0; pose < instance->pose_count; pose++) {
        fsk_head_placement place = {.mirrored = pose > 0};
        find_place(state, face_index, context, &place);
        fsk_model_instance_set_pose(instance, &input, &place);
    }
}

void fsk_instance_pool_update(fsk_node_state *state, const fsk_update_context *context) {
    pool *own = state->own;
    for (int i = 0; own && i < state->node->max_faces; i++) {
        fsk_model_instance *instance = &own->instances[i];
        if (instance->serial != context->faces[instance->face_index].serial ||
            !is_shown(state, context->faces, instance->face_index)) {
            instance->serial = 0;
        }
    }
    for (int face_index = 0; own && face_index < FSK_MAX_FACES; face_index++) {
        if (is_shown(state, context->faces, face_index)) {
            update_face(state, face_index, context);
        }
    }
}
