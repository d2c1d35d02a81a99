#include "anim/checks.h"
#include "anim/simd/kernels.h"
#include "anim/single_joint.h"
#include "core/memory.h"

#include <string.h>

_Static_assert(sizeof(fsk_transform) == FSK_JOINT_ROWS * sizeof(float), "one row per number");

fsk_result fsk_pose_create(const fsk_skeleton *skeleton, const fsk_allocator *allocator,
                           fsk_pose **pose, fsk_error *error) {
    FSK_REQUIRE(error, skeleton);
    FSK_REQUIRE(error, pose);
    const size_t row_bytes = FSK_BLOCK * sizeof(float);
    fsk_pose *made =
        fsk_alloc(allocator, sizeof *made + row_bytes + skeleton->value_count * sizeof(float));
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    char *after = (char *)(made + 1);
    *made = (fsk_pose){.skeleton = skeleton,
                       .values = (float *)(after + (-(uintptr_t)after & (row_bytes - 1))),
                       .allocator = allocator ? *allocator : (fsk_allocator){0}};
    fsk_pose_reset(made);
    *pose = made;
    return FSK_OK;
}

void fsk_pose_destroy(fsk_pose *pose) {
    if (pose) {
        fsk_free(&pose->allocator, pose);
    }
}

void fsk_pose_reset(fsk_pose *pose) {
    pose->constants_id = 0;
    pose->scales_at_rest = true;
    memcpy(pose->values, pose->skeleton->rest->values, pose->skeleton->value_count * sizeof(float));
}

fsk_transform fsk_pose_joint(const fsk_pose *pose, int32_t joint) {
    fsk_transform transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    if ((uint32_t)joint < pose->skeleton->joint_count) {
        const float *first = pose->values + fsk_block_offset((uint32_t)joint, FSK_JOINT_ROWS);
        for (int row = 0; row < FSK_JOINT_ROWS; row++) {
            memcpy((char *)&transform + row * sizeof(float), first + row * FSK_BLOCK,
                   sizeof(float));
        }
    }
    return transform;
}

void fsk_pose_set_joint(fsk_pose *pose, int32_t joint, const fsk_transform *transform) {
    if ((uint32_t)joint < pose->skeleton->joint_count) {
        pose->constants_id = 0;
        pose->scales_at_rest = false;
        float *first = pose->values + fsk_block_offset((uint32_t)joint, FSK_JOINT_ROWS);
        for (int row = 0; row < FSK_JOINT_ROWS; row++) {
            memcpy(first + row * FSK_BLOCK, (const char *)transform + row * sizeof(float),
                   sizeof(float));
        }
    }
}

float *fsk_pose_weights(fsk_pose *pose) {
    return pose->values + pose->skeleton->weights_offset;
}

/// What is wrong with a layer, or NULL.
static const char *layer_problem(const fsk_blend_layer *layer, const fsk_skeleton *skeleton) {
    if (layer->struct_size < sizeof *layer) {
        return "has no struct_size; make it with FSK_INIT(fsk_blend_layer)";
    }
    if (!isfinite(layer->weight)) {
        return "has a weight that is not a finite number";
    }
    if (layer->weight <= 0) {
        return NULL;
    }
    if (!layer->pose) {
        return "has no pose";
    }
    if (layer->pose->skeleton != skeleton ||
        (layer->reference && layer->reference->skeleton != skeleton)) {
        return "has a pose of another skeleton than the result's";
    }
    return NULL;
}

static void blend_with_masks(const fsk_blend_layer *layers, uint32_t count, fsk_pose *result) {
    const size_t stride = layers->struct_size;
    const fsk_blend_layer *end = fsk_layer_after(layers, count * stride);
    fsk_layer_list list = {end, stride, end, end, end};
    for (const fsk_blend_layer *layer = layers; layer < end;
         layer = fsk_layer_after(layer, stride)) {
        if (layer->weight > 0 && layer->reference && list.first_additive == end) {
            list.first_additive = layer;
        } else if (layer->weight > 0 && !layer->reference) {
            list.first_plain = list.first_plain == end ? layer : list.first_plain;
            list.plain_end = fsk_layer_after(layer, stride);
        }
    }
    result->skeleton->kernels->blend(&list, result);
}

fsk_result fsk_pose_blend(const fsk_blend_layer *layers, uint32_t layer_count, fsk_pose *result,
                          fsk_error *error) {
    FSK_REQUIRE(error, result);
    if (layer_count) {
        FSK_REQUIRE(error, layers);
    }
    const fsk_skeleton *skeleton = result->skeleton;
    fsk_mix mix;
    uint32_t term_count = 0;
    uint32_t addition_count = 0;
    float total = 0;
    bool is_general = false;
    bool scales_at_rest = true;
    for (uint32_t i = 0; i < layer_count; i++) {
        const fsk_blend_layer *layer = fsk_sized_item(layers, i);
        const char *problem = layer_problem(layer, skeleton);
        if (problem) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "fsk_pose_blend: layer %u %s", i, problem);
        }
        if (layer->weight <= 0) {
            continue;
        }
        scales_at_rest &=
            layer->pose->scales_at_rest && (!layer->reference || layer->reference->scales_at_rest);
        if (layer->joint_mask || layer->weight_mask ||
            term_count + addition_count == FSK_MAX_MIX_LAYERS) {
            is_general = true;
        } else if (layer->reference) {
            mix.additions[addition_count++] =
                (fsk_mix_addition){layer->pose->values, layer->reference->values, layer->weight};
        } else {
            mix.terms[term_count++] = (fsk_mix_term){layer->pose->values, layer->weight};
            total += layer->weight;
        }
    }
    result->constants_id = 0;
    result->scales_at_rest = scales_at_rest;
    if (is_general) {
        blend_with_masks(layers, layer_count, result);
        return FSK_OK;
    }
    // If the weights miss 1 only by a rounding error, do not blend in the rest pose.
    if (total < 1 - 1e-6f) {
        mix.terms[term_count++] = (fsk_mix_term){skeleton->rest->values, 1 - total};
    } else if (total != 1) {
        for (uint32_t i = 0; i < term_count; i++) {
            mix.terms[i].weight /= total;
        }
    }
    mix.term_count = term_count;
    mix.addition_count = addition_count;
    skeleton->kernels->mix(&mix, result);
    return FSK_OK;
}

void fsk_pose_to_model(const fsk_pose *pose, fsk_matrix *models) {
    pose->skeleton->kernels->to_model(pose, 0, pose->skeleton->joint_count, models);
}

void fsk_pose_refresh_joint(const fsk_pose *pose, int32_t joint, fsk_matrix *models) {
    pose->skeleton->kernels->to_model(pose, (uint32_t)joint, (uint32_t)joint + 1, models);
}

void fsk_pose_refresh_subtree(const fsk_pose *pose, int32_t joint, fsk_matrix *models) {
    const fsk_skeleton *skeleton = pose->skeleton;
    if ((uint32_t)joint < skeleton->joint_count) {
        skeleton->kernels->to_model(pose, (uint32_t)joint, skeleton->subtree_ends[joint], models);
    }
}
