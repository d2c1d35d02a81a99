// Markers, user tracks and root motion, which all follow the steps of a clip's clock.
#include "anim/anim_rigs.h"
#include "support/test.h"

#include <math.h>

#define QUARTER_TURN 1.5707963f

/// The hips hang below a root that is turned and scaled, as exporters leave it: their y is the
/// model's z, their z is its -y, and their unit is a centimetre.
typedef struct fixture {
    test_rig *rig;
    fsk_animator *animator;
    fsk_pose *pose;
} fixture;

static fixture start(void) {
    const fsk_transform rest[] = {
        {{0, 0, 0}, {sqrtf(0.5f), 0, 0, sqrtf(0.5f)}, {0.01f, 0.01f, 0.01f}},
        {{0, 0, -100}, {0, 0, 0, 1}, {1, 1, 1}}};
    fixture s = {.rig = rig_create_from(&FSK_INIT(fsk_skeleton_desc, .joint_count = 2, .rest = rest,
                                                  .parents = (int32_t[]){FSK_NO_JOINT, 0}))};
    s.pose = rig_rest_pose(s.rig);
    assert_ok(fsk_animator_create(s.rig->skeleton, &s.rig->allocator, &s.animator, &error));
    return s;
}

/// In a second, it goes along z, rises by 10 cm, and turns towards x.
static fsk_clip *walk(fixture s, float distance_m, float yaw) {
    const float times_s[] = {0, 1};
    const fsk_channel channels[] = {
        FSK_INIT(fsk_channel, .path = FSK_PATH_TRANSLATION, .target = 1, .key_count = 2,
                 .times_s = times_s, .values = (float[]){0, 0, -100, 0, 100 * distance_m, -110}),
        FSK_INIT(fsk_channel, .path = FSK_PATH_ROTATION, .target = 1, .key_count = 2,
                 .times_s = times_s,
                 .values = (float[]){0, 0, 0, 1, 0, 0, -sinf(yaw / 2), cosf(yaw / 2)}),
    };
    return rig_clip(
        s.rig, &FSK_INIT(fsk_clip_desc, .channel_count = 2, .channels = channels, .exact = true));
}

#define PLAY(s, clip, ...)                                                                         \
    assert_ok(                                                                                     \
        fsk_animator_play((s).animator, clip, &FSK_INIT(fsk_play_options, __VA_ARGS__), &error))

static fsk_clip_step advance(fixture s, double step_s) {
    fsk_clip_step step = FSK_INIT(fsk_clip_step);
    fsk_animator_advance(s.animator, step_s);
    fsk_animator_get_last_step(s.animator, &step);
    return step;
}

static uint32_t passes(fixture s, double step_s, float time_s) {
    const fsk_clip_step step = advance(s, step_s);
    return fsk_clip_step_passes(&step, time_s);
}

TEST(a_marker_is_passed_once_a_loop_at_any_frame_rate_and_in_both_directions) {
    const fixture s = start();
    const fsk_clip *clip = walk(s, 1, 0);
    static const int step_counts[] = {1, 3, 41, 82, 615};
    for (int i = 0; i < 2 * 5; i++) {
        const bool backwards = i % 2;
        PLAY(s, clip, .loop = true, .speed = backwards ? -1 : 1);
        uint32_t counts[3] = {0};
        const int step_count = step_counts[i / 2];
        for (int left = step_count; left > 0; left--) {
            const fsk_clip_step step = advance(s, 10.25 / step_count);
            counts[0] += fsk_clip_step_passes(&step, 0.125f);
            counts[1] += fsk_clip_step_passes(&step, 0.5f);
            counts[2] += fsk_clip_step_passes(&step, 0.875f);
        }
        assert_int_equal(counts[0], 10 + !backwards);
        assert_int_equal(counts[1], 10);
        assert_int_equal(counts[2], 10 + backwards);
    }
    rig_destroy(s.rig);
}

TEST(markers_at_the_ends_are_passed_once_and_a_pause_or_a_seek_passes_none) {
    const fixture s = start();
    PLAY(s, walk(s, 1, 0), .loop = false);
    assert_int_equal(passes(s, 0, 0), 1);
    assert_int_equal(passes(s, 0, 0), 0);
    assert_int_equal(passes(s, 0.25, 0), 0);
    fsk_animator_seek(s.animator, 0.75f);
    assert_int_equal(passes(s, 0.125, 0.5f), 0);
    assert_int_equal(passes(s, 5, 1), 1);
    assert_int_equal(passes(s, 5, 1), 0);
    fsk_animator_seek(s.animator, 0.5f);
    assert_int_equal(passes(s, 0.125, 0.5f), 1);
    rig_destroy(s.rig);
}

static fsk_user_track *track_of(fixture s, fsk_user_track_desc desc) {
    fsk_user_track *track = NULL;
    desc.struct_size = sizeof desc;
    assert_ok(fsk_user_track_create(&desc, &s.rig->allocator, &track, &error));
    return track;
}

TEST(user_tracks_interpolate_numbers_vectors_and_rotations) {
    const fixture s = start();
    fsk_user_track_desc desc = {.key_count = 2, .times_s = (float[]){1, 3}};
    float value[4] = {0};
    desc.values = (float[]){2, 4, 6, 10, 20, 30};
    fsk_user_track_sample(track_of(s, desc), 1.5f, value);
    assert_all_near(value, (float[]){2.5f, 0}, 2, 1e-6f);
    desc.width = 3;
    fsk_user_track_sample(track_of(s, desc), 2, value);
    assert_all_near(value, (float[]){6, 12, 18}, 3, 1e-6f);
    desc.interpolation = FSK_INTERPOLATION_STEP;
    fsk_user_track_sample(track_of(s, desc), 2.9f, value);
    assert_all_near(value, (float[]){2, 4, 6}, 3, 0);
    desc = (fsk_user_track_desc){.holds_rotations = true,
                                 .key_count = 2,
                                 .times_s = desc.times_s,
                                 .values = (float[]){0, 0, 0, 1, 0, -sinf(1), 0, -cosf(1)}};
    fsk_user_track_sample(track_of(s, desc), 1.5f, value);
    assert_all_near(value, (float[]){0, sinf(0.25f), 0, cosf(0.25f)}, 4, 1e-5f);

    fsk_user_track *track = NULL;
    desc = FSK_INIT(fsk_user_track_desc, .key_count = 2, .times_s = (float[]){3, 1},
                    .values = desc.values);
    assert_fails(fsk_user_track_create(&desc, NULL, &track, &error), FSK_ERROR_FORMAT,
                 "key 1 is at 1 s, after 3 s");
    rig_destroy(s.rig);
}

// A falling edge is given as a negative time, less 1.
static void expect_edges(const fsk_user_track *track, fsk_clip_step step, fsk_edge_trigger *trigger,
                         const float *expected, uint32_t count) {
    fsk_edge edges[4];
    assert_int_equal(fsk_user_track_find_edges(track, &step, trigger, edges, 4), count);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(edges[i].rising ? edges[i].time_s : -1 - edges[i].time_s, expected[i], 1e-6);
    }
}

TEST(edges_rise_and_fall_in_turn_across_loops_seeks_and_fades) {
    const fixture s = start();
    const fsk_user_track *ramp =
        track_of(s, (fsk_user_track_desc){
                        .key_count = 2, .times_s = (float[]){0, 1}, .values = (float[]){0, 4}});
    const fsk_user_track *pulse =
        track_of(s, (fsk_user_track_desc){.interpolation = FSK_INTERPOLATION_STEP,
                                          .key_count = 3,
                                          .times_s = (float[]){0, 0.5f, 0.51f},
                                          .values = (float[]){0, 2, 0}});
    fsk_edge_trigger trigger = {.threshold = 1};
    PLAY(s, walk(s, 1, 0), .loop = true);
    expect_edges(ramp, advance(s, 0.25), &trigger, NULL, 0);
    expect_edges(ramp, advance(s, 0.25), &trigger, (float[]){0.25f}, 1);
    expect_edges(ramp, advance(s, 1), &trigger, (float[]){-1, 0.25f}, 2);
    fsk_animator_seek(s.animator, 0.75f);
    expect_edges(ramp, advance(s, 0), &trigger, NULL, 0);
    fsk_animator_seek(s.animator, 0.125f);
    expect_edges(ramp, advance(s, 0), &trigger, (float[]){-1.125f}, 1);
    expect_edges(ramp, advance(s, 1e9 + 0.5), &trigger, (float[]){0.25f, -1, 0.25f, -1}, 4);
    assert_true(trigger.on);

    // The pulse is shorter than a frame.
    PLAY(s, walk(s, 1, 0), .fade_s = 2);
    expect_edges(pulse, advance(s, 0.75), &trigger, (float[]){-1, 0.5f, -1.51f}, 3);
    fsk_animator_set_speed(s.animator, -1);
    expect_edges(pulse, advance(s, 0.5), &trigger, (float[]){0.51f, -1.5f}, 2);
    rig_destroy(s.rig);
}

static const fsk_root_motion *motion_of(fixture s, const fsk_clip *clip, bool takes_all) {
    fsk_root_motion *motion = NULL;
    assert_ok(fsk_root_motion_create(clip,
                                     &FSK_INIT(fsk_root_motion_desc, .joint = 1,
                                               .takes_height = takes_all, .takes_yaw = takes_all),
                                     &s.rig->allocator, &motion, &error));
    return motion;
}

static fsk_motion travel(fixture s, double length_s, int step_count) {
    fsk_motion place = {0};
    for (int i = 0; i < step_count; i++) {
        fsk_animator_advance(s.animator, length_s / step_count);
        place = fsk_motion_append(place, fsk_animator_last_motion(s.animator));
    }
    return place;
}

static fsk_matrix hips(fixture s) {
    fsk_matrix models[2];
    assert_ok(fsk_animator_sample(s.animator, s.pose, &error));
    fsk_pose_to_model(s.pose, models);
    return models[1];
}

TEST(a_walk_that_turns_goes_round_a_square_while_its_pose_stays_in_place) {
    const fixture s = start();
    const fsk_clip *clip = walk(s, 2, QUARTER_TURN);
    const fsk_matrix at_rest = hips(s);
    for (int step_count = 1; step_count < 200; step_count *= 7) {
        PLAY(s, clip, .loop = true, .root_motion = motion_of(s, clip, true));
        // Along z, x and -z, then half of the side along -x.
        const fsk_motion place = travel(s, 3.5, step_count);
        assert_all_near(place.translation, (float[]){1, 0.35f, 0}, 3, 1e-3f);
        assert_near(place.yaw, 3.5f * QUARTER_TURN, 1e-3);
        assert_all_near(hips(s).m, at_rest.m, 16, 1e-4f);
    }
    rig_destroy(s.rig);
}

TEST(height_and_yaw_stay_in_the_pose_unless_they_are_taken_and_a_seek_does_not_travel) {
    const fixture s = start();
    const fsk_clip *clip = walk(s, 2, QUARTER_TURN);
    PLAY(s, clip, .root_motion = motion_of(s, clip, false));
    fsk_animator_seek(s.animator, 0.5f);
    const fsk_motion place = travel(s, 9, 3);
    assert_all_near(place.translation, (float[]){0, 0, 1}, 3, 1e-4f);
    assert_near(place.yaw, 0, 0);
    assert_all_near(hips(s).m + 12, (float[]){0, 1.1f, 0}, 3, 1e-4f);
    assert_all_near(hips(s).m, (float[]){0, 0, -0.01f}, 3, 1e-6f);
    rig_destroy(s.rig);
}

TEST(a_fade_from_a_walk_to_a_run_blends_their_speeds) {
    const fixture s = start();
    const fsk_clip *slow = walk(s, 1, 0);
    const fsk_clip *fast = walk(s, 3, 0);
    for (int step_count = 1; step_count < 200; step_count *= 7) {
        PLAY(s, slow, .loop = true, .root_motion = motion_of(s, slow, false));
        travel(s, 0.25, 1);
        PLAY(s, fast, .loop = true, .fade_s = 1, .root_motion = motion_of(s, fast, false));
        // A second at a mean of 2 m/s, and one at 3.
        assert_near(travel(s, 2, step_count).translation[2], 5, 1e-3);
    }
    // Interrupted halfway to a stop, it slows down from the 1.5 m/s that it has then.
    PLAY(s, NULL, .fade_s = 1);
    travel(s, 0.5, 500);
    PLAY(s, NULL, .fade_s = 1);
    assert_near(travel(s, 2, 10).translation[2], 0.75, 0.01);
    rig_destroy(s.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_marker_is_passed_once_a_loop_at_any_frame_rate_and_in_both_directions),
        cmocka_unit_test(markers_at_the_ends_are_passed_once_and_a_pause_or_a_seek_passes_none),
        cmocka_unit_test(user_tracks_interpolate_numbers_vectors_and_rotations),
        cmocka_unit_test(edges_rise_and_fall_in_turn_across_loops_seeks_and_fades),
        cmocka_unit_test(a_walk_that_turns_goes_round_a_square_while_its_pose_stays_in_place),
        cmocka_unit_test(
            height_and_yaw_stay_in_the_pose_unless_they_are_taken_and_a_seek_does_not_travel),
        cmocka_unit_test(a_fade_from_a_walk_to_a_run_blends_their_speeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
