#include "face/posed_face.h"
#include "support/test.h"

enum {
    RATE_COUNT = 4
};

static const float rates_hz[RATE_COUNT] = {7.5f, 15, 30, 60};
static fsk_face_tracker face_tracker;

typedef posing (*performance)(float time_s);

/// Plays four seconds with 1 px of noise, and expects that trigger alone to begin, so many times.
static const fsk_tracked_face *expect(performance perform, float rate_hz, fsk_face_trigger expected,
                                      uint32_t count) {
    fsk_face_tracker_reset(&face_tracker);
    rng random = {7};
    const fsk_tracked_face *face = NULL;
    int frame = 0;
    do {
        posed_face posed = pose_face(perform((float)frame / rate_hz));
        add_face_noise(&posed, &random, 1);
        face = track_posed_face(&face_tracker, &posed, llround(frame * 1e6 / rate_hz));
    } while ((float)++frame < 4 * rate_hz);
    for (fsk_face_trigger trigger = 0; trigger < FSK_FACE_TRIGGER_FACE_FOUND; trigger++) {
        if (face->triggers[0][trigger].begin_count != (trigger == expected ? count : 0)) {
            FAIL("%s began %u times at %g Hz", fsk_face_trigger_names[trigger],
                 (unsigned)face->triggers[0][trigger].begin_count, rate_hz);
        }
    }
    return face;
}

static float between(float time_s, float start_s, float end_s) {
    return time_s >= start_s && time_s < end_s ? 1.0f : 0.0f;
}

static posing open_twice(float time_s) {
    return (posing){.yaw = 0.5f,
                    .pitch = 0.3f,
                    .roll = 2,
                    .jaw_drop = 0.25f * (between(time_s, 1, 1.5f) + between(time_s, 2, 3))};
}

static posing hover_at_the_threshold(float time_s) {
    return (posing){.jaw_drop = 0.095f + 0.01f * sinf(9 * time_s)};
}

static posing smile(float time_s) {
    return (posing){.yaw = -0.5f, .smile = 0.3f * between(time_s, 1, 3)};
}

static posing wink(float time_s) {
    return (posing){.roll = 0.5f, .left_eye_closed = between(time_s, 1, 4)};
}

static posing raise_brows(float time_s) {
    return (posing){.pitch = 0.3f, .brow_raise = 0.11f * between(time_s, 1, 4)};
}

static posing nod(float time_s) {
    return (posing){.pitch = DEGREES(15) * between(time_s, 1, 1.6f) *
                             sinf((time_s - 1) / 0.6f * DEGREES(180))};
}

static posing shake(float time_s) {
    return (posing){.yaw = DEGREES(15) * between(time_s, 1, 2) * sinf(time_s * DEGREES(720))};
}

static posing look_around(float time_s) {
    return (posing){.yaw = 0.6f * sinf(1.5f * time_s), .pitch = 0.4f * between(time_s, 1, 3)};
}

static posing show_teeth(float time_s) {
    return (posing){.smile = 0.3f * between(time_s, 1, 3),
                    .lips_apart = 0.17f * between(time_s, 1, 3)};
}

/// The lips part by 0.09 eye distances, less than the threshold.
static posing speak_with_little_lip_movement(float time_s) {
    const float open = between(time_s, 1, 3);
    return (posing){.jaw_drop = 0.1f * open, .lips_apart = -0.04f * open};
}

static posing chew(float time_s) {
    const float open = between(time_s, 1, 3);
    return (posing){.jaw_drop = 0.15f * open, .lips_apart = -0.17f * open};
}

/// 1 while a tracker has the wrong one of two fits.
static float misfit(float time_s) {
    return between(time_s, 1, 1.25f) + between(time_s, 1.5f, 1.75f);
}

static posing jump_off_the_outline(float time_s) {
    return (posing){.yaw = 0.3f * misfit(time_s), .outline_shift = 0.25f * misfit(time_s)};
}

static posing jump_in_roll(float time_s) {
    return (posing){.pitch = -0.3f * misfit(time_s), .roll = 0.5f * misfit(time_s)};
}

static posing jump_in_size(float time_s) {
    return (posing){.pitch = 0.3f * misfit(time_s), .width_px = 200 + 30 * misfit(time_s)};
}

TEST(each_expression_fires_its_own_trigger_under_any_pose_and_frame_rate) {
    face_tracker = (fsk_face_tracker){0};
    for (int i = 1; i < RATE_COUNT; i++) {
        const float rate_hz = rates_hz[i];
        const fsk_trigger_state *mouth =
            expect(open_twice, rate_hz, FSK_FACE_TRIGGER_MOUTH_OPEN, 2)->triggers[0] +
            FSK_FACE_TRIGGER_MOUTH_OPEN;
        assert_false(mouth->holds);
        assert_int_equal(mouth->began_us, 2000000);
        assert_in_range(mouth->changed_us, 3000000, 3050000);
        expect(smile, rate_hz, FSK_FACE_TRIGGER_SMILE, 1);
        const float *signals = expect(wink, rate_hz, FSK_FACE_TRIGGER_BLINK, 1)->state.signals;
        assert_true(signals[FSK_SIGNAL_LEFT_EYE_CLOSED] > 0.8f);
        assert_true(signals[FSK_SIGNAL_RIGHT_EYE_CLOSED] < 0.3f);
        assert_true(expect(raise_brows, rate_hz, FSK_FACE_TRIGGER_BROW_RAISE, 1)
                        ->triggers[0][FSK_FACE_TRIGGER_BROW_RAISE]
                        .holds);
    }
}

TEST(a_nod_and_a_shake_fire_once_and_end_and_looking_around_is_neither) {
    face_tracker = (fsk_face_tracker){0};
    for (int i = 0; i < RATE_COUNT; i++) {
        const float rate_hz = rates_hz[i];
        assert_false(
            expect(nod, rate_hz, FSK_FACE_TRIGGER_NOD, 1)->triggers[0][FSK_FACE_TRIGGER_NOD].holds);
        expect(shake, rate_hz, FSK_FACE_TRIGGER_SHAKE, 1);
        expect(look_around, rate_hz, FSK_FACE_TRIGGER_NOD, 0);
    }
}

TEST(a_tracker_that_jumps_between_fits_neither_nods_nor_shakes) {
    face_tracker = (fsk_face_tracker){0};
    for (int i = 0; i < RATE_COUNT; i++) {
        expect(jump_off_the_outline, rates_hz[i], FSK_FACE_TRIGGER_SHAKE, 0);
        expect(jump_in_roll, rates_hz[i], FSK_FACE_TRIGGER_NOD, 0);
        expect(jump_in_size, rates_hz[i], FSK_FACE_TRIGGER_NOD, 0);
    }
}

TEST(an_open_mouth_is_the_jaw_and_the_lips_together) {
    face_tracker = (fsk_face_tracker){0};
    for (int i = 0; i < RATE_COUNT; i++) {
        expect(show_teeth, rates_hz[i], FSK_FACE_TRIGGER_SMILE, 1);
        expect(speak_with_little_lip_movement, rates_hz[i], FSK_FACE_TRIGGER_MOUTH_OPEN, 1);
        expect(chew, rates_hz[i], FSK_FACE_TRIGGER_MOUTH_OPEN, 0);
    }
}

TEST(noise_about_the_threshold_fires_once) {
    face_tracker = (fsk_face_tracker){0};
    expect(hover_at_the_threshold, 30, FSK_FACE_TRIGGER_MOUTH_OPEN, 1);
}

TEST(a_higher_threshold_lets_a_small_opening_pass) {
    face_tracker = (fsk_face_tracker){.thresholds.levels[0][FSK_FACE_TRIGGER_MOUTH_OPEN] = 0.5f};
    expect(hover_at_the_threshold, 30, FSK_FACE_TRIGGER_MOUTH_OPEN, 0);
    expect(open_twice, 30, FSK_FACE_TRIGGER_MOUTH_OPEN, 2);
}

TEST(blend_shapes_replace_the_landmarks_signals) {
    face_tracker = (fsk_face_tracker){0};
    const posed_face posed = pose_face((posing){.jaw_drop = 0.4f});
    const float shapes[FSK_SHAPE_COUNT] = {[FSK_SHAPE_EYE_BLINK_LEFT] = 0.9f};
    fsk_face given = posed_as_face(&posed);
    given.shapes = shapes;
    const fsk_tracking tracking = posed_as_tracking(&given, 1, 0);
    fsk_tracked_face face = track_faces(&face_tracker, &tracking)->faces[0];
    assert_false(face.triggers[0][FSK_FACE_TRIGGER_MOUTH_OPEN].holds);
    assert_true(face.triggers[0][FSK_FACE_TRIGGER_BLINK].holds);
    assert_near(face.state.signals[FSK_SIGNAL_RIGHT_EYE_CLOSED], 0.9, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_expression_fires_its_own_trigger_under_any_pose_and_frame_rate),
        cmocka_unit_test(a_nod_and_a_shake_fire_once_and_end_and_looking_around_is_neither),
        cmocka_unit_test(a_tracker_that_jumps_between_fits_neither_nods_nor_shakes),
        cmocka_unit_test(an_open_mouth_is_the_jaw_and_the_lips_together),
        cmocka_unit_test(noise_about_the_threshold_fires_once),
        cmocka_unit_test(a_higher_threshold_lets_a_small_opening_pass),
        cmocka_unit_test(blend_shapes_replace_the_landmarks_signals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
