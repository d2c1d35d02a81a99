#include "anim/error_meter.h"

#include <cglm/vec3.h>
#include <math.h>

static float rest_diagonal(const fsk_matrix *models, uint32_t count) {
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < 3 * count; i++) {
        low[i % 3] = fminf(low[i % 3], models[i / 3].m[12 + i % 3]);
        high[i % 3] = fmaxf(high[i % 3], models[i / 3].m[12 + i % 3]);
    }
    const float diagonal = glm_vec3_distance(low, high);
    return isnormal(diagonal) ? diagonal : 1;
}

bool fsk_error_meter_start(fsk_error_meter *error_meter, const fsk_skeleton *skeleton,
                           float tolerance, float reach, fsk_arena *arena) {
    const uint32_t count = skeleton->joint_count;
    float *values = FSK_ARENA_NEW(arena, float, 6 * skeleton->value_count);
    fsk_matrix *models = FSK_ARENA_NEW(arena, fsk_matrix, 3 * count);
    if (!values || !models) {
        return false;
    }
    fsk_pose_to_model(skeleton->rest, models);
    const float diagonal = rest_diagonal(models, count);
    *error_meter = (fsk_error_meter){
        .tolerance = tolerance > 0 ? tolerance : diagonal / 1000,
        .reach = reach > 0 ? reach : diagonal / 2,
        .exact = {.skeleton = skeleton, .values = values},
        .baked = {.skeleton = skeleton, .values = values + skeleton->value_count},
        .frames = {{.skeleton = skeleton, .values = values + 4 * skeleton->value_count},
                   {.skeleton = skeleton, .values = values + 5 * skeleton->value_count}},
        .rest_models = models,
        .exact_models = models + count,
        .baked_models = models + 2 * count,
        .low = values + 2 * skeleton->value_count,
        .high = values + 3 * skeleton->value_count,
    };
    fsk_pose_reset(&error_meter->exact);
    fsk_pose_reset(&error_meter->baked);
    return true;
}

/// The maximum, with NaN treated as infinity. fmaxf would ignore NaN.
static float max_error(float worst, float error) {
    if (isnan(error)) {
        return INFINITY;
    }
    return error > worst ? error : worst;
}

/// The displacement of the joint's origin, plus a bound on what its axes add at distance `reach`.
static float joint_error(const fsk_error_meter *error_meter, uint32_t joint) {
    float *exact = error_meter->exact_models[joint].m;
    float *baked = error_meter->baked_models[joint].m;
    float change_squared = 0;
    for (int axis = 0; axis < 12; axis += 4) {
        // `reach` is in model units at rest. If a joint has shrunk, its vertices are closer to it.
        const float unit_squared = max_error(
            glm_vec3_norm2(exact + axis), glm_vec3_norm2(error_meter->rest_models[joint].m + axis));
        change_squared += glm_vec3_distance2(exact + axis, baked + axis) / (unit_squared + 1e-30f);
    }
    return glm_vec3_distance(exact + 12, baked + 12) + error_meter->reach * sqrtf(change_squared);
}

float fsk_error_meter_measure(const fsk_error_meter *error_meter) {
    const fsk_skeleton *skeleton = error_meter->exact.skeleton;
    fsk_pose_to_model(&error_meter->exact, error_meter->exact_models);
    fsk_pose_to_model(&error_meter->baked, error_meter->baked_models);
    float joint_max = 0;
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++) {
        joint_max = max_error(joint_max, joint_error(error_meter, joint));
    }
    // A morph target is taken to move a vertex by the reach at most.
    float weight_max = 0;
    for (uint32_t i = skeleton->weights_offset; i < skeleton->value_count; i++) {
        weight_max = max_error(weight_max,
                               fabsf(error_meter->exact.values[i] - error_meter->baked.values[i]));
    }
    return joint_max + error_meter->reach * weight_max;
}

float fsk_error_meter_negligible(const fsk_error_meter *error_meter, fsk_channel_path path,
                                 uint32_t target) {
    const float distance = error_meter->tolerance / 100;
    const fsk_skeleton *skeleton = error_meter->exact.skeleton;
    if (path == FSK_PATH_SCALE) {
        fsk_transform rest = fsk_pose_joint(skeleton->rest, (int32_t)target);
        return distance / error_meter->reach * fminf(1, glm_vec3_norm(rest.scale));
    }
    if (path != FSK_PATH_TRANSLATION) {
        return distance / error_meter->reach;
    }
    const int32_t parent = fsk_skeleton_parent(skeleton, (int32_t)target);
    if (parent == FSK_NO_JOINT) {
        return distance;
    }
    float *m = error_meter->rest_models[parent].m;
    const float scale = sqrtf(glm_vec3_norm2(m) + glm_vec3_norm2(m + 4) + glm_vec3_norm2(m + 8));
    return scale > 0 ? distance / scale : 0;
}
