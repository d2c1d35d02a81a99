#include "face/posed_face.h"
#include "support/test.h"

static fsk_face_tracker face_tracker;
static fsk_tracked_faces faces;

/// A corner of a square sticker as wide as the face, turned about the nose.
static void sticker_corner(const fsk_head *head, float corner[2]) {
    float rows[3][3];
    fsk_head_rotation(head, rows);
    const float half = 0.5f * points_apart(head->points[1], head->points[31]);
    corner[0] = head->points[46][0] + half * (rows[0][0] + rows[0][1]);
    corner[1] = head->points[46][1] + half * (rows[1][0] + rows[1][1]);
}

/// The corner's root mean square distance from its true place. `shared_px` shakes the whole face.
static float jitter_px(bool smoothing, float width_px, int rate_hz, float shared_px) {
    face_tracker = (fsk_face_tracker){.no_smoothing = !smoothing};
    const posed_face still = pose_face((posing){.x = 600, .y = 400, .width_px = width_px});
    const fsk_head true_head = observe_posed(&still).head;
    float truth[2];
    sticker_corner(&true_head, truth);
    rng random = {5};
    float sum = 0;
    for (int i = -rate_hz; i < 10 * rate_hz; i++) {
        posed_face posed = pose_face((posing){.x = 600 + shared_px * random_gaussian(&random),
                                              .y = 400 + shared_px * random_gaussian(&random),
                                              .width_px = width_px});
        add_face_noise(&posed, &random, shared_px > 0 ? 0 : width_px / 200);
        float corner[2];
        sticker_corner(&track_posed_face(&face_tracker, &posed, i * 1000000LL / rate_hz)->head,
                       corner);
        sum += i >= 0 ? powf(points_apart(corner, truth), 2) : 0;
    }
    return sqrtf(sum / (float)(10 * rate_hz));
}

static float jitter_left(float width_px, int rate_hz, float shared_px) {
    const float share = jitter_px(true, width_px, rate_hz, shared_px) /
                        jitter_px(false, width_px, rate_hz, shared_px);
    print_message("jitter left at %g px, %d Hz, %s noise: %.2f\n", width_px, rate_hz,
                  shared_px > 0 ? "shared" : "independent", share);
    return share;
}

TEST(a_still_face_keeps_at_most_a_third_of_its_jitter_at_any_size) {
    const float share = jitter_left(200, 30, 0);
    assert_near(share, 0, 1 / 3.0);
    assert_near(jitter_left(50, 30, 0), share, 0.005);
    assert_near(jitter_left(800, 30, 0), share, 0.005);
    assert_near(jitter_left(200, 60, 0), 0, 1 / 3.0);
    assert_near(jitter_left(200, 30, 1), 0, 1 / 3.0);
}

typedef struct lag_result {
    float nose_px, roll_degrees;
} lag_result;

/// The mean error from 1 s to 2 s of steady motion with 1 px of noise, drawn at 60 Hz.
static lag_result measure_lag(float speed_px, float spin, int rate_hz, int64_t delay_us) {
    face_tracker = (fsk_face_tracker){0};
    rng random = {6};
    lag_result mean = {0};
    int64_t sample = 0;
    for (int frame = 0; frame < 120; frame++) {
        const int64_t now_us = frame * 1000000LL / 60;
        for (; sample * 1000000 / rate_hz + delay_us <= now_us; sample++) {
            const float time_s = (float)sample / (float)rate_hz;
            posed_face posed =
                pose_face((posing){.x = speed_px * time_s, .y = 400, .roll = 1.6f + spin * time_s});
            add_face_noise(&posed, &random, 1);
            track_posed_face(&face_tracker, &posed, sample * 1000000 / rate_hz);
        }
        if (frame >= 60) {
            const float now_s = (float)frame / 60;
            const posing pose = {.x = speed_px * now_s, .y = 400, .roll = 1.6f + spin * now_s};
            fsk_face_tracker_read(&face_tracker, now_us, &faces);
            const fsk_head *head = &faces.faces[0].head;
            const posed_face truth = pose_face(pose);
            mean.nose_px += points_apart(head->points[46], truth.points[46]) / 60;
            mean.roll_degrees += fabsf(fsk_angle_wrap(head->roll - pose.roll)) / DEGREES(1) / 60;
        }
    }
    print_message("%g px/s, %.0f degrees/s at %d Hz, %d ms late: off by %.2f px, %.2f degrees\n",
                  speed_px, spin / DEGREES(1), rate_hz, (int)(delay_us / 1000), mean.nose_px,
                  mean.roll_degrees);
    return mean;
}

TEST(steady_motion_has_no_lag_at_any_frame_rate) {
    for (int rate_hz = 15; rate_hz <= 120; rate_hz *= 2) {
        // Half a frame at 30 Hz is 10 px.
        assert_near(measure_lag(600, 0, rate_hz, 0).nose_px, 0, 3);
        assert_near(measure_lag(0, DEGREES(60), rate_hz, 0).roll_degrees, 0, 2);
    }
    assert_near(measure_lag(20, 0, 30, 0).nose_px, 0, 3);
}

TEST(a_slow_and_late_tracker_is_compensated) {
    // Drawn as submitted, this face would be 55 px and 5.5 degrees behind.
    const lag_result miss = measure_lag(600, DEGREES(60), 15, 66000);
    assert_near(miss.nose_px, 0, 3);
    assert_near(miss.roll_degrees, 0, 2);
}

TEST(a_stop_or_a_jump_is_not_overshot) {
    for (int moving_frames = 1; moving_frames <= 10; moving_frames += 9) {
        face_tracker = (fsk_face_tracker){0};
        for (int i = -5; i < 20; i++) {
            const float progress = fminf(fmaxf((float)i / (float)moving_frames, 0), 1);
            const posed_face posed = pose_face((posing){.x = 300 + 200 * progress, .y = 400});
            const float x =
                track_posed_face(&face_tracker, &posed, i * 33333LL)->head.points[46][0];
            assert_true(x <= 500.5f);
            if (i > moving_frames) {
                fsk_face_tracker_read(&face_tracker, i * 33333LL + 100000, &faces);
                assert_near(faces.faces[0].head.points[46][0], 500, 2);
            }
        }
    }
}

TEST(when_submissions_stop_the_face_settles_on_the_last_one) {
    face_tracker = (fsk_face_tracker){0};
    for (int i = 0; i <= 10; i++) {
        const posed_face posed = pose_face((posing){.x = 20.0f * (float)i, .y = 400});
        track_posed_face(&face_tracker, &posed, (i - 10) * 33333LL);
    }
    for (int64_t time_us = 0; time_us < 2000000; time_us += 10000) {
        fsk_face_tracker_read(&face_tracker, time_us, &faces);
        assert_near(faces.faces[0].head.points[46][0], 200, time_us < 300000 ? 91 : 0);
    }
}

TEST(given_angles_do_not_spin_at_half_a_turn) {
    face_tracker = (fsk_face_tracker){0};
    const posed_face posed = pose_face((posing){.x = 600, .y = 400, .roll = DEGREES(180)});
    for (int i = 0; i < 30; i++) {
        fsk_face face = posed_as_face(&posed);
        face.has_angles = true;
        face.roll = DEGREES(i % 2 ? 179 : -179);
        const fsk_tracking tracking = posed_as_tracking(&face, 1, i * 33333LL);
        assert_near(fabsf(track_faces(&face_tracker, &tracking)->faces[0].state.roll), M_PI,
                    DEGREES(1.1));
    }
}

TEST(an_opening_mouth_is_followed_within_two_frames) {
    face_tracker = (fsk_face_tracker){0};
    for (int i = 0; i < 12; i++) {
        const posed_face posed = pose_face((posing){.x = 600, .jaw_drop = i < 10 ? 0 : 0.3f});
        const fsk_head *head = &track_posed_face(&face_tracker, &posed, i * 33333LL)->head;
        assert_near(points_apart(head->points[93], posed.points[93]), 0, i == 10 ? 8 : 2);
    }
}

TEST(without_smoothing_faces_are_read_as_submitted) {
    face_tracker = (fsk_face_tracker){.no_smoothing = true};
    for (int i = 0; i < 10; i++) {
        const posed_face posed = pose_face((posing){.x = 20.0f * (float)i, .y = 400});
        track_posed_face(&face_tracker, &posed, i * 33333LL);
        fsk_face_tracker_read(&face_tracker, i * 33333LL + 50000, &faces);
        assert_near(points_apart(faces.faces[0].head.points[7], posed.points[7]), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_face_keeps_at_most_a_third_of_its_jitter_at_any_size),
        cmocka_unit_test(steady_motion_has_no_lag_at_any_frame_rate),
        cmocka_unit_test(a_slow_and_late_tracker_is_compensated),
        cmocka_unit_test(a_stop_or_a_jump_is_not_overshot),
        cmocka_unit_test(when_submissions_stop_the_face_settles_on_the_last_one),
        cmocka_unit_test(given_angles_do_not_spin_at_half_a_turn),
        cmocka_unit_test(an_opening_mouth_is_followed_within_two_frames),
        cmocka_unit_test(without_smoothing_faces_are_read_as_submitted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
