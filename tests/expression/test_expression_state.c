#include "support/test.h"

#include <facesticker/expression.h>

#include <math.h>

// Only the first weight is tested.
static fsk_expression with_timing(float weight, int onset_ms, int hold_ms, int release_ms) {
    return (fsk_expression){{weight}, onset_ms * 1000LL, hold_ms * 1000LL, release_ms * 1000LL};
}

static float weight_at(const fsk_expression_state *face, int64_t time_ms) {
    float weights[FSK_SHAPE_COUNT];
    fsk_expression_sample(face, time_ms * 1000, weights);
    return weights[0];
}

static void move(fsk_expression_state *face, fsk_expression to, int64_t time_ms) {
    fsk_expression_move(face, &to, time_ms * 1000);
}

TEST(a_move_takes_the_onset_and_stays) {
    fsk_expression_state face = {0};
    assert_near(weight_at(&face, 5), 0, 0);
    move(&face, with_timing(0.8f, 400, 100, 100), 1000);
    assert_near(weight_at(&face, 0), 0, 0);
    assert_near(weight_at(&face, 1200), 0.4, 1e-6);
    assert_near(weight_at(&face, 1400), 0.8f, 0);
    assert_near(weight_at(&face, 9000000), 0.8f, 0);
}

TEST(going_neutral_takes_the_release_of_what_was_showing) {
    fsk_expression_state face = {0};
    move(&face, with_timing(1, 100, 0, 800), 0);
    move(&face, with_timing(0, 50, 0, 50), 5000);
    assert_near(weight_at(&face, 5400), 0.5, 1e-6);
    assert_near(weight_at(&face, 5800), 0, 0);
}

TEST(no_onset_means_at_once) {
    fsk_expression_state face = {0};
    move(&face, with_timing(1, 0, 0, 800), 7);
    assert_near(weight_at(&face, 7), 1, 0);
    move(&face, (fsk_expression){0}, 8);
    assert_near(weight_at(&face, 8), 0, 0);
}

TEST(show_once_rises_holds_and_returns_to_the_resting_face) {
    fsk_expression_state face = {0};
    move(&face, with_timing(0.2f, 100, 0, 2000), 0);
    const fsk_expression shown = with_timing(1, 200, 500, 400);
    assert_int_equal(fsk_expression_show_once(&face, &shown, 1000000), 1100000);
    assert_near(weight_at(&face, 1100), 0.6, 1e-6);
    assert_near(weight_at(&face, 1200), 1, 0);
    assert_near(weight_at(&face, 1700), 1, 0);
    assert_near(weight_at(&face, 1900), 0.6, 1e-6);
    assert_near(weight_at(&face, 2100), 0.2f, 0);
    // The resting face has kept its own release.
    move(&face, with_timing(0, 50, 0, 50), 3000);
    assert_near(weight_at(&face, 4000), 0.1, 1e-6);
}

TEST(an_interruption_at_any_moment_keeps_weight_and_speed_continuous) {
    for (int64_t at_ms = 10; at_ms < 1000; at_ms += 10) {
        fsk_expression_state face = {0};
        const fsk_expression shown = with_timing(0.8f, 300, 200, 400);
        fsk_expression_show_once(&face, &shown, 0);
        const float before = weight_at(&face, at_ms - 1);
        const float now = weight_at(&face, at_ms);
        move(&face, with_timing(0.3f, 500, 0, 500), at_ms);
        assert_near(weight_at(&face, at_ms), now, 0);
        // At its fastest, the face moves by 0.004 in a millisecond.
        assert_near(weight_at(&face, at_ms + 1) - now, now - before, 0.0002);
    }
}

TEST(a_fast_movement_does_not_make_a_slow_one_overshoot) {
    fsk_expression_state face = {0};
    move(&face, with_timing(1, 120, 0, 100), 0);
    move(&face, with_timing(0.5f, 2000, 0, 100), 60);
    for (int64_t time_ms = 60; time_ms < 2100; time_ms += 5) {
        assert_near(weight_at(&face, time_ms), 0.5, 0.15);
    }
}

TEST(absurd_times_and_weights_stay_in_range) {
    fsk_expression_state face = {0};
    const fsk_expression absurd = {{NAN, 7, -1}, INT64_MAX, INT64_MAX, INT64_MIN};
    assert_true(fsk_expression_show_once(&face, &absurd, INT64_MIN) > 0);
    fsk_expression_move(&face, &absurd, 0);
    float weights[FSK_SHAPE_COUNT];
    fsk_expression_sample(&face, INT64_MAX, weights);
    assert_true(weights[0] == 0 && weights[1] == 1 && weights[2] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_takes_the_onset_and_stays),
        cmocka_unit_test(going_neutral_takes_the_release_of_what_was_showing),
        cmocka_unit_test(no_onset_means_at_once),
        cmocka_unit_test(show_once_rises_holds_and_returns_to_the_resting_face),
        cmocka_unit_test(an_interruption_at_any_moment_keeps_weight_and_speed_continuous),
        cmocka_unit_test(a_fast_movement_does_not_make_a_slow_one_overshoot),
        cmocka_unit_test(absurd_times_and_weights_stay_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
