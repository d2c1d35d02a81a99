#include "anim/anim_rigs.h"
#include "anim/clip.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum {
    JOINTS = 21,
    WEIGHTS = 6,
};

static const float tolerance = 1e-3f;
static const float reach = 0.3f;

static fsk_clip_info info_of(const fsk_clip *clip) {
    fsk_clip_info info = FSK_INIT(fsk_clip_info);
    fsk_clip_get_info(clip, &info);
    return info;
}

static fsk_channel channel_of(fsk_channel_path path, fsk_interpolation interpolation,
                              uint32_t key_count, const float *times_s, const float *values) {
    return FSK_INIT(fsk_channel, .path = path, .interpolation = interpolation, .weight_count = 1,
                    .key_count = key_count, .times_s = times_s, .values = values);
}

static fsk_clip *clip_of(test_rig *rig, fsk_channel channel, bool exact) {
    return rig_clip(rig, &FSK_INIT(fsk_clip_desc, .channel_count = 1, .channels = &channel,
                                   .tolerance = tolerance, .reach = 1, .exact = exact));
}

static fsk_pose *sampled(test_rig *rig, const fsk_clip *clip, float time_s) {
    fsk_transform garbage[JOINTS];
    fsk_pose *pose = rig_random_pose(rig, garbage);
    assert_ok(fsk_clip_sample(clip, time_s, pose, &error));
    return pose;
}

/// Checks a weight channel, exact and baked, against pairs of a time and a value.
static void check_curve(fsk_channel channel, const float (*expected)[2], size_t count) {
    test_rig *rig = rig_create(0, 1, 1);
    for (int exact = 0; exact < 2; exact++) {
        const fsk_clip *clip = clip_of(rig, channel, exact);
        assert_int_equal(info_of(clip).form == FSK_CLIP_EXACT, exact);
        for (size_t i = 0; i < count; i++) {
            assert_near(*fsk_pose_weights(sampled(rig, clip, expected[i][0])), expected[i][1],
                        exact ? 1e-6 : tolerance);
        }
    }
    rig_destroy(rig);
}

TEST(a_channel_holds_its_ends_outside_its_keys) {
    const float expected[][2] = {{-1, 2},       {0.5f, 2},      {1.5f, 2.5f}, {9, 4},
                                 {INFINITY, 4}, {-INFINITY, 2}, {NAN, 2}};
    check_curve(
        channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_LINEAR, 2, (float[]){1, 3}, (float[]){2, 4}),
        expected, FSK_COUNT_OF(expected));
}

TEST(a_step_changes_exactly_at_its_key) {
    const float expected[][2] = {{0, 1}, {nextafterf(0.7f, 0), 1}, {0.7f, 5}, {1.99f, 5}, {2, 3}};
    check_curve(channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_STEP, 3, (float[]){0, 0.7f, 2},
                           (float[]){1, 5, 3}),
                expected, FSK_COUNT_OF(expected));
}

TEST(two_keys_at_one_time_make_a_jump) {
    const float expected[][2] = {{0.5f, 0.5f}, {nextafterf(1, 0), 1}, {1, 4}, {1.5f, 3}};
    check_curve(channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_LINEAR, 4, (float[]){0, 1, 1, 2},
                           (float[]){0, 1, 4, 2}),
                expected, FSK_COUNT_OF(expected));
}

TEST(cubic_tangents_are_slopes_per_second) {
    // t³ / 8, whose slope at 2 s is 1.5. The outer tangents must not matter.
    const float expected[][2] = {{0.5f, 0.015625f}, {1, 0.125f}, {1.5f, 0.421875f}, {3, 1}};
    check_curve(channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_CUBIC, 2, (float[]){0, 2},
                           (float[]){99, 0, 0, 1.5f, 1, 99}),
                expected, FSK_COUNT_OF(expected));
}

TEST(a_single_key_holds_for_ever) {
    const float expected[][2] = {{0, 7}, {2, 7}, {5, 7}};
    check_curve(
        channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_CUBIC, 1, (float[]){2}, (float[]){1, 7, 1}),
        expected, FSK_COUNT_OF(expected));
}

TEST(a_large_rotation_takes_the_short_arc_at_a_steady_rate) {
    test_rig *rig = rig_create(JOINTS, WEIGHTS, 1);
    // 3 radians about z, with the last key negated and twice as long as it should be.
    const float keys[] = {0, 0, 0, 1, 0, 0, -2 * sinf(1.5f), -2 * cosf(1.5f)};
    const fsk_channel turn =
        channel_of(FSK_PATH_ROTATION, FSK_INTERPOLATION_LINEAR, 2, (float[]){0, 3}, keys);
    for (int exact = 0; exact < 2; exact++) {
        const fsk_clip *clip = clip_of(rig, turn, exact);
        assert_int_equal(info_of(clip).form, exact ? FSK_CLIP_EXACT : FSK_CLIP_UNIFORM);
        assert_near(fsk_clip_duration_s(clip), 3, 0);
        fsk_pose *pose = sampled(rig, clip, 0.6f);
        assert_all_near(fsk_pose_joint(pose, 0).rotation, (float[]){0, 0, sinf(0.3f), cosf(0.3f)},
                        4, exact ? 1e-6f : tolerance);
        for (int32_t joint = 1; joint < JOINTS; joint++) {
            assert_transform_near(fsk_pose_joint(pose, joint), rig->desc.rest[joint], 5e-5f);
        }
        assert_all_near(fsk_pose_weights(pose), rig->desc.rest_weights, WEIGHTS, 0);
    }
    rig_destroy(rig);
}

TEST(a_tiny_component_decides_the_direction_of_a_half_turn) {
    test_rig *rig = rig_create(1, 0, 1);
    const float keys[] = {0, 0, 0, 1, 1, 0, 0, -4e-11f};
    const fsk_channel turn =
        channel_of(FSK_PATH_ROTATION, FSK_INTERPOLATION_LINEAR, 2, (float[]){0, 2}, keys);
    for (int exact = 0; exact < 2; exact++) {
        assert_all_near(fsk_pose_joint(sampled(rig, clip_of(rig, turn, exact), 1), 0).rotation,
                        (float[]){-sqrtf(0.5f), 0, 0, sqrtf(0.5f)}, 4, tolerance);
    }
    rig_destroy(rig);
}

/// The farthest that a weight, or a point at `reach` from a joint, is from the reference's.
static float error_at(test_rig *rig, const fsk_clip_desc *desc, fsk_pose *pose, float time_s) {
    fsk_transform joints[JOINTS];
    float weights[WEIGHTS];
    fsk_matrix expected[JOINTS];
    fsk_matrix actual[JOINTS];
    memcpy(joints, rig->desc.rest, sizeof joints);
    reference_sample(desc, time_s, joints, weights);
    reference_to_model(&rig->desc, joints, expected);
    fsk_pose_to_model(pose, actual);
    float worst = 0;
    for (int i = 0; i < 3 * JOINTS; i++) {
        const float *axis = expected[i / 3].m + i % 3 * 4;
        float point[3] = {0};
        float a[3];
        float b[3];
        point[i % 3] = reach / fmaxf(hypotf(hypotf(axis[0], axis[1]), axis[2]), 1);
        reference_apply(&expected[i / 3], point, 1, a);
        reference_apply(&actual[i / 3], point, 1, b);
        const float distance = hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
        assert_true(isfinite(distance));
        worst = fmaxf(worst, distance);
    }
    for (int i = 0; i < WEIGHTS; i++) {
        assert_true(isfinite(fsk_pose_weights(pose)[i]));
        worst = fmaxf(worst, reach * fabsf(fsk_pose_weights(pose)[i] - weights[i]));
    }
    return worst;
}

/// Samples at times in no order, with every kernel set.
static void check_clip(test_rig *rig, fsk_clip_desc desc, fsk_clip_form form) {
    desc.tolerance = desc.tolerance > 0 ? desc.tolerance : tolerance;
    desc.reach = reach;
    const fsk_clip *clip = rig_clip(rig, &desc);
    assert_int_equal(info_of(clip).form, form);
    assert_true(info_of(clip).max_error <= desc.tolerance);
    for (size_t set = 0; rig_kernel_set(set); set++) {
        rig->skeleton->kernels = rig_kernel_set(set);
        for (int i = 0; i < 100; i++) {
            const float time_s = random_between(&rig->random, -0.02f, clip->duration_s + 0.02f);
            assert_near(error_at(rig, &desc, sampled(rig, clip, time_s), time_s), 0,
                        form == FSK_CLIP_EXACT ? 2e-5 : desc.tolerance);
        }
    }
}

TEST(every_kind_of_clip_stays_within_its_tolerance_through_the_hierarchy) {
    for (rig_timing timing = RIG_ON_GRID; timing <= RIG_OWN_TIMES; timing++) {
        for (fsk_interpolation kind = 0; kind <= FSK_INTERPOLATION_CUBIC; kind++) {
            test_rig *rig = rig_create(JOINTS, WEIGHTS, 3 * timing + kind);
            fsk_clip_desc desc = rig_clip_desc(rig, 10, timing, kind, true);
            const bool uniform = timing == RIG_ON_GRID && kind != FSK_INTERPOLATION_STEP;
            check_clip(rig, desc, uniform ? FSK_CLIP_UNIFORM : FSK_CLIP_KEYED);
            desc.exact = true;
            check_clip(rig, desc, FSK_CLIP_EXACT);
            rig_destroy(rig);
        }
    }
}

TEST(a_tolerance_finer_than_16_bits_keeps_the_authored_keys) {
    test_rig *rig = rig_create(JOINTS, WEIGHTS, 1);
    fsk_clip_desc desc = rig_clip_desc(rig, 4, RIG_ON_GRID, FSK_INTERPOLATION_LINEAR, false);
    desc.tolerance = 1e-6f;
    check_clip(rig, desc, FSK_CLIP_EXACT);
    rig_destroy(rig);
}

TEST(sparse_keys_on_a_grid_are_baked_on_that_grid) {
    test_rig *rig = rig_create(0, 1, 1);
    const float times_s[] = {1 / 24.0f, 3 / 24.0f, 6 / 24.0f, 30 / 24.0f};
    const fsk_clip *clip = clip_of(
        rig,
        channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_LINEAR, 4, times_s, (float[]){0, 1, 0, 1}),
        false);
    assert_int_equal(info_of(clip).form, FSK_CLIP_UNIFORM);
    // The first two spans of four intervals have corners, and the last reaches past the end.
    assert_int_equal(clip->baked.strips->frame_count, 1 + 2 + 4 + 5 + 1);
    rig_destroy(rig);
}

TEST(constant_channels_take_no_memory) {
    test_rig *rig = rig_create(1, 0, 1);
    const fsk_channel still = channel_of(FSK_PATH_SCALE, FSK_INTERPOLATION_STEP, 2, (float[]){0, 9},
                                         (float[]){2, 2, 2, 2, 2.0000002f, 2});
    const fsk_clip *clip = clip_of(rig, still, false);
    assert_int_equal(info_of(clip).form, FSK_CLIP_UNIFORM);
    assert_int_equal(clip->baked.strips->keys_per_frame, 0);
    assert_near(fsk_clip_duration_s(clip), 9, 0);
    assert_near(fsk_pose_joint(sampled(rig, clip, 1), 0).scale[1], 2, 1e-6);
    rig_destroy(rig);
}

TEST(a_long_clip_with_two_close_keys_stays_small) {
    test_rig *rig = rig_create(0, 1, 1);
    const fsk_clip *clip = clip_of(rig,
                                   channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_LINEAR, 3,
                                              (float[]){0, 0.001f, 1e6f}, (float[]){0, 1, 0}),
                                   false);
    assert_in_range(info_of(clip).size_bytes, 1, 500);
    assert_near(*fsk_pose_weights(sampled(rig, clip, 7.5e5f)), 0.25, tolerance);
    rig_destroy(rig);
}

TEST(a_clip_too_long_for_its_skeleton_is_not_baked) {
    test_rig *rig = rig_create(4096, 1, 1);
    float *ramp = RIG_NEW(rig, float, 1000);
    for (int i = 0; i < 1000; i++) {
        ramp[i] = (float)i;
    }
    const fsk_clip *clip = clip_of(
        rig, channel_of(FSK_PATH_WEIGHTS, FSK_INTERPOLATION_LINEAR, 1000, ramp, ramp), false);
    assert_int_equal(info_of(clip).form, FSK_CLIP_EXACT);
    rig_destroy(rig);
}

TEST(an_empty_clip_is_the_rest_pose) {
    for (uint32_t count = 0; count < 2; count++) {
        test_rig *rig = rig_create(count, 0, 1);
        const fsk_clip *clip = rig_clip(rig, &FSK_INIT(fsk_clip_desc));
        assert_string_equal(fsk_clip_name(clip), "");
        assert_near(fsk_clip_duration_s(clip), 0, 0);
        assert_transform_near(fsk_pose_joint(sampled(rig, clip, 1), 0),
                              fsk_pose_joint(rig_rest_pose(rig), 0), 1e-6f);
        rig_destroy(rig);
    }
}

TEST(sampling_again_undoes_every_kind_of_write_to_the_pose) {
    test_rig *rig = rig_create(JOINTS, WEIGHTS, 1);
    const fsk_channel channel =
        channel_of(FSK_PATH_SCALE, FSK_INTERPOLATION_LINEAR, 1, (float[]){0}, (float[]){2, 2, 2});
    const fsk_clip_desc waves = rig_clip_desc(rig, 4, RIG_ON_GRID, FSK_INTERPOLATION_LINEAR, true);
    const fsk_clip *others[] = {rig_clip(rig, &waves), rig_clip(rig, &FSK_INIT(fsk_clip_desc)),
                                rig_clip(rig, &FSK_INIT(fsk_clip_desc, .exact = true))};
    const fsk_clip *clip = clip_of(rig, channel, false);
    const fsk_pose *expected = sampled(rig, clip, 0);
    fsk_pose *pose = sampled(rig, clip, 0);
    const fsk_transform garbage = rig_random_transform(rig, 0.5f);
    for (int write = 0; write < 7; write++) {
        if (write < 3) {
            assert_ok(fsk_clip_sample(others[write], 0, pose, &error));
        } else if (write == 3) {
            fsk_pose_set_joint(pose, 5, &garbage);
        } else if (write == 4) {
            fsk_pose_reset(pose);
        } else if (write == 5) {
            assert_ok(fsk_pose_blend(NULL, 0, pose, &error));
        } else {
            fsk_pose_weights(pose)[1] = 9;
        }
        assert_ok(fsk_clip_sample(clip, 0, pose, &error));
        assert_all_near(pose->values, expected->values, rig->skeleton->value_count, 0);
    }
    rig_destroy(rig);
}

TEST(bad_channels_are_refused_by_name) {
    const float rising[] = {0, 1};
    const float ones[] = {1, 1, 1, 1, 1, 1, 1, 1};
    struct {
        fsk_channel channel;
        fsk_result code;
        const char *words;
    } cases[] = {
        {channel_of(FSK_PATH_SCALE, 0, 2, (float[]){1, 0.5f}, ones), FSK_ERROR_FORMAT,
         "clip \"walk\": channel 0: key 1 is at 0.5 s, after 1 s"},
        {channel_of(FSK_PATH_SCALE, 0, 2, (float[]){0, NAN}, ones), FSK_ERROR_FORMAT, "key 1"},
        {channel_of(FSK_PATH_WEIGHTS, 0, 2, rising, (float[]){0, INFINITY}), FSK_ERROR_FORMAT,
         "key 1 has a value that is not a finite number"},
        {channel_of(FSK_PATH_ROTATION, 0, 1, rising, (float[4]){0}), FSK_ERROR_FORMAT,
         "key 0 is not a rotation"},
        {channel_of(FSK_PATH_SCALE, 0, 0, rising, ones), FSK_ERROR_ARGUMENT, "no keys"},
        {channel_of(FSK_PATH_SCALE, 7, 2, rising, ones), FSK_ERROR_ARGUMENT, "interpolation 7"},
        {channel_of(FSK_PATH_SCALE, 0, 1U << 30, rising, ones), FSK_ERROR_LIMIT, "16777216"},
        {FSK_INIT(fsk_channel, .target = 2), FSK_ERROR_ARGUMENT, "joint 2, but there are 2"},
        {FSK_INIT(fsk_channel, .path = FSK_PATH_WEIGHTS, .weight_count = 2), FSK_ERROR_ARGUMENT,
         "2 morph weights from number 0, but there are 1"},
    };
    test_rig *rig = rig_create(2, 1, 1);
    fsk_clip *clip = NULL;
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        const fsk_clip_desc desc = FSK_INIT(fsk_clip_desc, .name = "walk", .channel_count = 1,
                                            .channels = &cases[i].channel);
        assert_fails(fsk_clip_create(rig->skeleton, &desc, NULL, &clip, &error), cases[i].code,
                     cases[i].words);
    }
    assert_null(clip);
    rig_destroy(rig);
}

TEST(a_pose_of_another_skeleton_is_refused) {
    test_rig *rig = rig_create(9, 0, 1);
    test_rig *other = rig_create(2, 0, 1);
    const fsk_clip *clip = rig_clip(rig, &FSK_INIT(fsk_clip_desc, .name = "walk"));
    assert_fails(fsk_clip_sample(clip, 0, rig_rest_pose(other), &error), FSK_ERROR_ARGUMENT,
                 "\"walk\" was made for another skeleton");
    rig_destroy(other);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_channel_holds_its_ends_outside_its_keys),
        cmocka_unit_test(a_step_changes_exactly_at_its_key),
        cmocka_unit_test(two_keys_at_one_time_make_a_jump),
        cmocka_unit_test(cubic_tangents_are_slopes_per_second),
        cmocka_unit_test(a_single_key_holds_for_ever),
        cmocka_unit_test(a_large_rotation_takes_the_short_arc_at_a_steady_rate),
        cmocka_unit_test(a_tiny_component_decides_the_direction_of_a_half_turn),
        cmocka_unit_test(every_kind_of_clip_stays_within_its_tolerance_through_the_hierarchy),
        cmocka_unit_test(a_tolerance_finer_than_16_bits_keeps_the_authored_keys),
        cmocka_unit_test(sparse_keys_on_a_grid_are_baked_on_that_grid),
        cmocka_unit_test(constant_channels_take_no_memory),
        cmocka_unit_test(a_long_clip_with_two_close_keys_stays_small),
        cmocka_unit_test(a_clip_too_long_for_its_skeleton_is_not_baked),
        cmocka_unit_test(an_empty_clip_is_the_rest_pose),
        cmocka_unit_test(sampling_again_undoes_every_kind_of_write_to_the_pose),
        cmocka_unit_test(bad_channels_are_refused_by_name),
        cmocka_unit_test(a_pose_of_another_skeleton_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
