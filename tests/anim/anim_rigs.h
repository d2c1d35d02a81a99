// Seeded skeletons, clips and meshes for the animation tests and benchmarks.
#pragma once

#include "anim/anim_reference.h"
#include "anim/simd/kernels.h"
#include "core/memory.h"
#include "support/random.h"

/// A skeleton, and the owner of everything made for it.
typedef struct test_rig {
    rng random;
    fsk_arena arena;
    fsk_skeleton_desc desc;
    fsk_skeleton *skeleton;
    fsk_allocator allocator; ///< Objects made with this are released with the rig.
} test_rig;

/// Limbs of about five joints, each about 0.1 long.
test_rig *rig_create(uint32_t joint_count, uint32_t weight_count, uint64_t seed);
test_rig *rig_create_from(const fsk_skeleton_desc *desc);
void rig_destroy(test_rig *rig);

#define RIG_NEW(rig, type, count) ((type *)rig_alloc(rig, count, sizeof(type)))
void *rig_alloc(test_rig *rig, size_t count, size_t item_size);

/// The kernel sets that this processor runs, and then NULL.
const fsk_kernels *rig_kernel_set(size_t index);

/// Any rotation, a short translation, and scales within `scale_spread` of 1.
fsk_transform rig_random_transform(test_rig *rig, float scale_spread);

fsk_pose *rig_rest_pose(test_rig *rig);
/// `joints` receives a copy of the transforms.
fsk_pose *rig_random_pose(test_rig *rig, fsk_transform *joints);

typedef enum rig_timing {
    RIG_ON_GRID,   ///< 24 keys per second.
    RIG_OFF_GRID,  ///< Uneven times that all channels share.
    RIG_OWN_TIMES, ///< Uneven times of each channel's own.
} rig_timing;

/// Swings every joint, moves the root and waves the weights. With `everything`, all joints move
/// and scale too.
fsk_clip_desc rig_clip_desc(test_rig *rig, uint32_t key_count, rig_timing timing,
                            fsk_interpolation interpolation, bool everything);
fsk_clip *rig_clip(test_rig *rig, const fsk_clip_desc *desc);

/// Positions and normals. Each vertex has one of `set_count` sets of 1 to `influence_count` joints.
fsk_mesh_desc rig_mesh_desc(test_rig *rig, uint32_t vertex_count, uint32_t influence_count,
                            uint32_t set_count);
void rig_add_tangents(test_rig *rig, fsk_mesh_desc *mesh);
/// Each target moves a range of `moved_count` vertices. Every other target is dense.
void rig_add_targets(test_rig *rig, fsk_mesh_desc *mesh, uint32_t target_count,
                     uint32_t moved_count);
fsk_mesh *rig_mesh(test_rig *rig, const fsk_mesh_desc *desc, const fsk_kernels *kernels);

void assert_all_near(const float *actual, const float *expected, size_t count, float tolerance);
/// q and -q count as equal.
void assert_transform_near(fsk_transform actual, fsk_transform expected, float tolerance);
