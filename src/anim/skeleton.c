#include "anim/checks.h"
#include "anim/simd/kernels.h"
#include "core/memory.h"
#include "core/sized.h"

#include <string.h>

/// Kept apart from fsk_skeleton, whose layout is all that the kernels need.
typedef struct owned_skeleton {
    fsk_skeleton skeleton;
    fsk_pose rest;
    fsk_arena arena;
} owned_skeleton;

static const char *name_in(const fsk_skeleton_desc *desc, uint32_t joint) {
    return desc->names && desc->names[joint] ? desc->names[joint] : "";
}

static fsk_result check_joint(const fsk_skeleton_desc *desc, uint32_t joint, fsk_error *error) {
    const int32_t parent = desc->parents[joint];
    if (parent < FSK_NO_JOINT || parent >= (int32_t)joint) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "joint %u \"%s\" has parent %d; a parent must come before its children",
                        joint, name_in(desc, joint), parent);
    }
    if (!desc->rest) {
        return FSK_OK;
    }
    fsk_transform rest = desc->rest[joint];
    if (!fsk_all_finite(rest.translation, 3) || !fsk_all_finite(rest.scale, 3) ||
        !fsk_normalize_rotation(rest.rotation)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "joint %u \"%s\" needs a finite rest transform whose rotation is not all 0",
                        joint, name_in(desc, joint));
    }
    return FSK_OK;
}

static fsk_result check_desc(const fsk_skeleton_desc *desc, fsk_error *error) {
    FSK_TRY(fsk_check_count(desc->joint_count, FSK_MAX_JOINTS, "joints", error));
    FSK_TRY(fsk_check_count(desc->weight_count, FSK_MAX_MORPH_WEIGHTS, "morph weights", error));
    if (desc->joint_count && !desc->parents) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "fsk_skeleton_desc.parents is NULL");
    }
    for (uint32_t joint = 0; joint < desc->joint_count; joint++) {
        FSK_TRY(check_joint(desc, joint, error));
    }
    if (desc->rest_weights && !fsk_all_finite(desc->rest_weights, desc->weight_count)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "rest weight %zu is not a finite number",
                        fsk_count_finite(desc->rest_weights, desc->weight_count));
    }
    return FSK_OK;
}

static void fill_rest(const fsk_skeleton_desc *desc, fsk_pose *rest) {
    for (uint32_t joint = 0; joint < fsk_block_count(desc->joint_count) * FSK_BLOCK; joint++) {
        float *first = rest->values + fsk_block_offset(joint, FSK_JOINT_ROWS);
        // The rotation's w and the scale, which follows it.
        for (uint32_t row = FSK_ROW_SCALE - 1; row < FSK_JOINT_ROWS; row++) {
            first[row * FSK_BLOCK] = 1;
        }
        if (desc->rest && joint < desc->joint_count) {
            fsk_transform transform = desc->rest[joint];
            fsk_normalize_rotation(transform.rotation);
            fsk_pose_set_joint(rest, (int32_t)joint, &transform);
        }
    }
    if (desc->rest_weights) {
        memcpy(fsk_pose_weights(rest), desc->rest_weights, desc->weight_count * sizeof(float));
    }
}

static bool fill(owned_skeleton *owned, const fsk_skeleton_desc *desc) {
    fsk_arena *arena = &owned->arena;
    fsk_skeleton *skeleton = &owned->skeleton;
    const uint32_t count = desc->joint_count;
    const uint32_t weights_offset = fsk_block_count(count) * FSK_BLOCK * FSK_JOINT_ROWS;
    *skeleton = (fsk_skeleton){
        .kernels = fsk_kernels_best(),
        .joint_count = count,
        .weight_count = desc->weight_count,
        .weights_offset = weights_offset,
        .value_count = weights_offset + fsk_block_count(desc->weight_count) * FSK_BLOCK,
        .rest = &owned->rest,
    };
    skeleton->parents = FSK_ARENA_NEW(arena, int32_t, count);
    skeleton->subtree_ends = FSK_ARENA_NEW(arena, uint32_t, count);
    skeleton->names = FSK_ARENA_NEW(arena, const char *, count);
    owned->rest.skeleton = skeleton;
    owned->rest.values = FSK_ARENA_NEW(arena, float, skeleton->value_count);
    if (!skeleton->parents || !skeleton->subtree_ends || !skeleton->names || !owned->rest.values) {
        return false;
    }
    fill_rest(desc, &owned->rest);
    uint32_t *ends = skeleton->subtree_ends;
    for (uint32_t joint = count; joint-- > 0;) {
        const int32_t parent = skeleton->parents[joint] = desc->parents[joint];
        ends[joint] = ends[joint] ? ends[joint] : joint + 1;
        if (parent != FSK_NO_JOINT && ends[parent] < ends[joint]) {
            ends[parent] = ends[joint];
        }
        skeleton->names[joint] = fsk_arena_text(arena, name_in(desc, joint));
        if (!skeleton->names[joint]) {
            return false;
        }
    }
    return true;
}

fsk_result fsk_skeleton_create(const fsk_skeleton_desc *desc, const fsk_allocator *allocator,
                               fsk_skeleton **skeleton, fsk_error *error) {
    FSK_REQUIRE(error, desc);
    FSK_REQUIRE(error, skeleton);
    fsk_skeleton_desc given;
    FSK_TRY(FSK_SIZED_READ(fsk_skeleton_desc, &given, desc, error));
    FSK_TRY(check_desc(&given, error));

    fsk_arena arena = {.allocator = allocator ? *allocator : (fsk_allocator){0}};
    owned_skeleton *owned = FSK_ARENA_NEW(&arena, owned_skeleton, 1);
    if (!owned) {
        return FSK_FAIL_MEMORY(error);
    }
    owned->arena = arena;
    if (!fill(owned, &given)) {
        fsk_skeleton_destroy(&owned->skeleton);
        return FSK_FAIL_MEMORY(error);
    }
    *skeleton = &owned->skeleton;
    return FSK_OK;
}

void fsk_skeleton_destroy(fsk_skeleton *skeleton) {
    if (skeleton) {
        fsk_arena_release(&((owned_skeleton *)skeleton)->arena);
    }
}

uint32_t fsk_skeleton_joint_count(const fsk_skeleton *skeleton) {
    return skeleton->joint_count;
}

uint32_t fsk_skeleton_weight_count(const fsk_skeleton *skeleton) {
    return skeleton->weight_count;
}

int32_t fsk_skeleton_parent(const fsk_skeleton *skeleton, int32_t joint) {
    return (uint32_t)joint < skeleton->joint_count ? skeleton->parents[joint] : FSK_NO_JOINT;
}

const char *fsk_skeleton_joint_name(const fsk_skeleton *skeleton, int32_t joint) {
    return (uint32_t)joint < skeleton->joint_count ? skeleton->names[joint] : NULL;
}

int32_t fsk_skeleton_find_joint(const fsk_skeleton *skeleton, const char *name) {
    for (uint32_t joint = 0; name && *name && joint < skeleton->joint_count; joint++) {
        if (strcmp(skeleton->names[joint], name) == 0) {
            return (int32_t)joint;
        }
    }
    return FSK_NO_JOINT;
}

void fsk_skeleton_mask_subtree(const fsk_skeleton *skeleton, int32_t joint, float *mask) {
    for (int32_t i = 0; i < (int32_t)skeleton->joint_count; i++) {
        const int32_t parent = skeleton->parents[i];
        mask[i] = i == joint || (parent != FSK_NO_JOINT && mask[parent] > 0) ? 1.0f : 0.0f;
    }
}
