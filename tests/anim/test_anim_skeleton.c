#include "anim/anim_rigs.h"
#include "support/heap.h"
#include "support/test.h"

#include <math.h>

static const int32_t parents[] = {FSK_NO_JOINT, 0, 0, 1, FSK_NO_JOINT};
static const char *const names[] = {"hip", "left", "right", "left foot", NULL};

static fsk_skeleton_desc legs(void) {
    return FSK_INIT(fsk_skeleton_desc, .joint_count = 5, .parents = parents, .names = names);
}

TEST(joints_are_found_by_name) {
    const fsk_skeleton_desc desc = legs();
    test_rig *rig = rig_create_from(&desc);
    assert_int_equal(fsk_skeleton_joint_count(rig->skeleton), 5);
    assert_int_equal(fsk_skeleton_weight_count(rig->skeleton), 0);
    assert_int_equal(fsk_skeleton_find_joint(rig->skeleton, "left foot"), 3);
    assert_int_equal(fsk_skeleton_find_joint(rig->skeleton, "tail"), FSK_NO_JOINT);
    assert_int_equal(fsk_skeleton_find_joint(rig->skeleton, ""), FSK_NO_JOINT);
    assert_int_equal(fsk_skeleton_parent(rig->skeleton, 3), 1);
    assert_int_equal(fsk_skeleton_parent(rig->skeleton, 5), FSK_NO_JOINT);
    assert_string_equal(fsk_skeleton_joint_name(rig->skeleton, 4), "");
    assert_null(fsk_skeleton_joint_name(rig->skeleton, FSK_NO_JOINT));
    rig_destroy(rig);
}

TEST(a_subtree_mask_skips_joints_numbered_in_between) {
    const fsk_skeleton_desc desc = legs();
    test_rig *rig = rig_create_from(&desc);
    float mask[5];
    fsk_skeleton_mask_subtree(rig->skeleton, 1, mask);
    assert_all_near(mask, (float[]){0, 1, 0, 1, 0}, 5, 0);
    rig_destroy(rig);
}

TEST(rest_rotations_are_normalised_and_tiny_components_zeroed) {
    const fsk_transform rest = {.rotation = {1e-17f, 0, 0, 2}, .scale = {1, 1, 1}};
    test_rig *rig = rig_create_from(
        &FSK_INIT(fsk_skeleton_desc, .joint_count = 1, .parents = parents, .rest = &rest));
    assert_all_near(fsk_pose_joint(rig_rest_pose(rig), 0).rotation, (float[]){0, 0, 0, 1}, 4, 0);
    rig_destroy(rig);
}

TEST(bad_skeletons_are_refused_by_name) {
    fsk_skeleton *skeleton = NULL;
    fsk_skeleton_desc desc = legs();
    desc.parents = (int32_t[]){FSK_NO_JOINT, 3, 0, 1, 0};
    assert_fails(fsk_skeleton_create(&desc, NULL, &skeleton, &error), FSK_ERROR_ARGUMENT,
                 "joint 1 \"left\" has parent 3");
    desc = legs();
    desc.rest = (fsk_transform[5]){0};
    assert_fails(fsk_skeleton_create(&desc, NULL, &skeleton, &error), FSK_ERROR_ARGUMENT,
                 "joint 0 \"hip\" needs a finite rest transform");
    desc = FSK_INIT(fsk_skeleton_desc, .weight_count = 2, .rest_weights = (float[]){0, NAN});
    assert_fails(fsk_skeleton_create(&desc, NULL, &skeleton, &error), FSK_ERROR_ARGUMENT,
                 "rest weight 1");
    desc.joint_count = FSK_MAX_JOINTS + 1;
    assert_fails(fsk_skeleton_create(&desc, NULL, &skeleton, &error), FSK_ERROR_LIMIT,
                 "8193 joints, but the limit is 8192");
    assert_null(skeleton);
}

/// Makes one of every object, and runs every stage. Returns the first failure.
static fsk_result use_the_module(const test_rig *rig, const fsk_clip_desc *clip_desc,
                                 const fsk_mesh_desc *mesh_desc, test_heap *heap) {
    const fsk_allocator allocator = test_heap_allocator(heap);
    fsk_skeleton *skeleton = NULL;
    fsk_clip *clip = NULL;
    fsk_pose *pose = NULL;
    fsk_animator *animator = NULL;
    fsk_mesh *mesh = NULL;
    fsk_morphed *morphed = NULL;
    fsk_error failure = {0};
    if (fsk_skeleton_create(&rig->desc, &allocator, &skeleton, &failure) == FSK_OK &&
        fsk_clip_create(skeleton, clip_desc, &allocator, &clip, &failure) == FSK_OK &&
        fsk_pose_create(skeleton, &allocator, &pose, &failure) == FSK_OK &&
        fsk_animator_create(skeleton, &allocator, &animator, &failure) == FSK_OK &&
        fsk_mesh_create(mesh_desc, &allocator, &mesh, &failure) == FSK_OK &&
        fsk_morphed_create(mesh, &allocator, &morphed, &failure) == FSK_OK) {
        const size_t calls = heap->calls;
        fsk_matrix models[9];
        fsk_skin_matrix palette[9];
        float positions[50][3];
        assert_ok(
            fsk_animator_play(animator, clip, &FSK_INIT(fsk_play_options, .fade_s = 1), &error));
        fsk_animator_advance(animator, 0.1);
        assert_ok(fsk_animator_sample(animator, pose, &error));
        fsk_pose_to_model(pose, models);
        fsk_palette_build(models, NULL, NULL, 9, palette);
        fsk_morphed_update(morphed, fsk_pose_weights(pose));
        const fsk_skin_job job =
            FSK_INIT(fsk_skin_job, .palette_count = 9, .palette = palette, .morphed = morphed,
                     .positions = positions[0], .stride_bytes = sizeof positions[0]);
        assert_ok(fsk_mesh_skin(mesh, &job, &error));
        assert_int_equal(heap->calls, calls);
    }
    fsk_morphed_destroy(morphed);
    fsk_mesh_destroy(mesh);
    fsk_animator_destroy(animator);
    fsk_pose_destroy(pose);
    fsk_clip_destroy(clip);
    fsk_skeleton_destroy(skeleton);
    return failure.code;
}

TEST(any_allocation_may_fail_without_a_leak_and_no_stage_allocates) {
    test_rig *rig = rig_create(9, 2, 1);
    fsk_mesh_desc mesh = rig_mesh_desc(rig, 50, 4, 3);
    rig_add_targets(rig, &mesh, 2, 10);
    fsk_clip_desc clips[] = {rig_clip_desc(rig, 4, RIG_ON_GRID, FSK_INTERPOLATION_CUBIC, true),
                             rig_clip_desc(rig, 8, RIG_OWN_TIMES, FSK_INTERPOLATION_LINEAR, true),
                             rig_clip_desc(rig, 4, RIG_ON_GRID, FSK_INTERPOLATION_LINEAR, true)};
    clips[2].exact = true;
    for (size_t i = 0; i < FSK_COUNT_OF(clips); i++) {
        bool failed = true;
        for (size_t call = 1; failed; call++) {
            test_heap heap = {.failing_call = call};
            const fsk_result result = use_the_module(rig, &clips[i], &mesh, &heap);
            failed = heap.calls >= call;
            assert_int_equal(result, failed ? FSK_ERROR_MEMORY : FSK_OK);
            assert_int_equal(heap.live_bytes, 0);
        }
    }
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_are_found_by_name),
        cmocka_unit_test(a_subtree_mask_skips_joints_numbered_in_between),
        cmocka_unit_test(rest_rotations_are_normalised_and_tiny_components_zeroed),
        cmocka_unit_test(bad_skeletons_are_refused_by_name),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak_and_no_stage_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
