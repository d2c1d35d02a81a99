#include "anim/anim_rigs.h"
#include "support/test.h"

#include <math.h>

/// One joint and one morph weight, which every clip here moves alike.
typedef struct fixture {
    test_rig *rig;
    fsk_animator *animator;
    fsk_pose *pose;
} fixture;

static fixture start(void) {
    static const int32_t parent = FSK_NO_JOINT;
    fixture s = {.rig = rig_create_from(&FSK_INIT(fsk_skeleton_desc, .joint_count = 1,
                                                  .parents = &parent, .weight_count = 1))};
    s.pose = rig_rest_pose(s.rig);
    assert_ok(fsk_animator_create(s.rig->skeleton, &s.rig->allocator, &s.animator, &error));
    return s;
}

/// Runs from one value to the other in 2 s.
static fsk_clip *ramp(fixture s, float from, float to) {
    const float times_s[] = {0, 2};
    const fsk_channel channels[] = {
        FSK_INIT(fsk_channel, .path = FSK_PATH_TRANSLATION, .key_count = 2, .times_s = times_s,
                 .values = (float[]){from, 0, 0, to, 0, 0}),
        FSK_INIT(fsk_channel, .path = FSK_PATH_WEIGHTS, .weight_count = 1, .key_count = 2,
                 .times_s = times_s, .values = (float[]){from, to}),
    };
    return rig_clip(s.rig, &FSK_INIT(fsk_clip_desc, .channel_count = 2, .channels = channels));
}

#define PLAY(s, clip, ...)                                                                         \
    assert_ok(                                                                                     \
        fsk_animator_play((s).animator, clip, &FSK_INIT(fsk_play_options, __VA_ARGS__), &error))

static float value_after(fixture s, double step_s) {
    fsk_animator_advance(s.animator, step_s);
    assert_ok(fsk_animator_sample(s.animator, s.pose, &error));
    assert_near(fsk_pose_joint(s.pose, 0).translation[0], *fsk_pose_weights(s.pose), 1e-5);
    return *fsk_pose_weights(s.pose);
}

TEST(a_clip_plays_once_then_holds_and_reports_its_end) {
    const fixture s = start();
    assert_true(fsk_animator_ended(s.animator));
    assert_ok(fsk_animator_play(s.animator, ramp(s, 0, 2), NULL, &error));
    assert_near(value_after(s, 1.5), 1.5, 1e-3);
    assert_false(fsk_animator_ended(s.animator));
    assert_near(value_after(s, 1.5), 2, 1e-3);
    assert_true(fsk_animator_ended(s.animator));
    rig_destroy(s.rig);
}

TEST(a_loop_does_not_drift_in_an_hour) {
    const fixture s = start();
    PLAY(s, ramp(s, 0, 2), .loop = true, .start_s = 0.5f);
    for (int frame = 0; frame < 3600 * 30; frame++) {
        fsk_animator_advance(s.animator, 1.0 / 30);
    }
    assert_near(fsk_animator_time_s(s.animator), 0.5, 1e-6);
    assert_false(fsk_animator_ended(s.animator));
    rig_destroy(s.rig);
}

TEST(speed_scales_pauses_and_reverses) {
    const fixture s = start();
    PLAY(s, ramp(s, 0, 2), .speed = -2);
    assert_near(value_after(s, 0.25), 1.5, 1e-3);
    fsk_animator_set_speed(s.animator, 0);
    assert_near(value_after(s, 9), 1.5, 1e-3);
    fsk_animator_set_speed(s.animator, -1);
    assert_near(value_after(s, 9), 0, 1e-3);
    assert_true(fsk_animator_ended(s.animator));
    PLAY(s, ramp(s, 0, 2), .speed = -1, .loop = true);
    assert_near(value_after(s, 4.5), 1.5, 1e-3);
    assert_near(value_after(s, -1), 1.5, 1e-3);
    assert_near(value_after(s, NAN), 1.5, 1e-3);
    rig_destroy(s.rig);
}

TEST(a_cross_fade_is_linear_and_both_clips_keep_moving) {
    const fixture s = start();
    PLAY(s, ramp(s, 0, 2), .start_s = 1);
    PLAY(s, ramp(s, 10, 14), .fade_s = 0.5f);
    for (int step = 1; step <= 7; step++) {
        const double t = step * 0.1;
        const double share = fmin(t / 0.5, 1);
        assert_near(value_after(s, 0.1), (1 - share) * (1 + t) + share * (10 + 2 * t), 1e-3);
    }
    PLAY(s, NULL, .fade_s = 1);
    assert_near(value_after(s, 0.5), 12.4 / 2, 1e-3);
    assert_near(value_after(s, 0.5), 0, 0);
    rig_destroy(s.rig);
}

TEST(interrupting_a_fade_never_makes_the_pose_jump) {
    const fixture s = start();
    const fsk_clip *clips[] = {ramp(s, 0, 1), ramp(s, 5, 4), ramp(s, 10, 9), NULL};
    float last = 0;
    for (int frame = 0; frame < 2000; frame++) {
        while (random_below(&s.rig->random, 5) == 0) {
            PLAY(s, clips[random_below(&s.rig->random, 4)], .fade_s = 0.5f);
            assert_near(value_after(s, 0), last, 1e-5);
        }
        // The fastest change is the whole range in one fade, and a clip's own slope.
        const float value = value_after(s, 0.01);
        assert_near(value, last, 0.01 * (10 / 0.5 + 0.5) + 1e-3);
        last = value;
    }
    PLAY(s, clips[1], .fade_s = 0.5f);
    assert_near(value_after(s, 1), 4.5, 1e-3);
    rig_destroy(s.rig);
}

TEST(a_refused_clip_leaves_the_last_one_playing) {
    const fixture s = start();
    const fixture other = start();
    PLAY(s, ramp(s, 0, 2), .loop = true);
    assert_fails(fsk_animator_play(s.animator, ramp(other, 5, 6), NULL, &error), FSK_ERROR_ARGUMENT,
                 "another skeleton");
    assert_fails(
        fsk_animator_play(s.animator, NULL, &FSK_INIT(fsk_play_options, .fade_s = -1), &error),
        FSK_ERROR_ARGUMENT, "fade_s -1");
    assert_fails(fsk_animator_sample(s.animator, other.pose, &error), FSK_ERROR_ARGUMENT,
                 "another skeleton");
    assert_near(value_after(s, 1), 1, 1e-3);
    rig_destroy(other.rig);
    rig_destroy(s.rig);
}

TEST(a_loop_runs_from_its_first_key_and_a_single_pass_from_zero) {
    const fixture s = start();
    const float times_s[] = {0.5f, 2.5f};
    const fsk_channel channels[] = {
        FSK_INIT(fsk_channel, .path = FSK_PATH_TRANSLATION, .key_count = 2, .times_s = times_s,
                 .values = (float[]){0, 0, 0, 2, 0, 0}),
        FSK_INIT(fsk_channel, .path = FSK_PATH_WEIGHTS, .weight_count = 1, .key_count = 2,
                 .times_s = times_s, .values = (float[]){0, 2}),
        FSK_INIT(fsk_channel, .path = FSK_PATH_SCALE, .key_count = 1, .times_s = (float[]){0},
                 .values = (float[]){2, 2, 2}),
    };
    const fsk_clip *late =
        rig_clip(s.rig, &FSK_INIT(fsk_clip_desc, .channel_count = 3, .channels = channels));
    for (int speed = -1; speed <= 1; speed += 2) {
        PLAY(s, late, .loop = true, .speed = (float)speed);
        for (int step = 1; step < 20; step++) {
            const double into_pass_s = fmod(0.33 * step, 2);
            assert_near(value_after(s, 0.33), speed > 0 ? into_pass_s : 2 - into_pass_s, 1e-3);
        }
    }
    PLAY(s, late, .loop = true, .start_s = 1.5f);
    assert_near(value_after(s, 0), 1, 1e-3);
    PLAY(s, late, .loop = false);
    assert_near(value_after(s, 0.25), 0, 1e-3);
    assert_near(value_after(s, 0.75), 0.5, 1e-3);
    rig_destroy(s.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_plays_once_then_holds_and_reports_its_end),
        cmocka_unit_test(a_loop_does_not_drift_in_an_hour),
        cmocka_unit_test(speed_scales_pauses_and_reverses),
        cmocka_unit_test(a_cross_fade_is_linear_and_both_clips_keep_moving),
        cmocka_unit_test(interrupting_a_fade_never_makes_the_pose_jump),
        cmocka_unit_test(a_refused_clip_leaves_the_last_one_playing),
        cmocka_unit_test(a_loop_runs_from_its_first_key_and_a_single_pass_from_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
