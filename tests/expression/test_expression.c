#include "support/test.h"

#include <facesticker/expression.h>

#include <math.h>

TEST(names_are_found_however_they_are_spaced) {
    fsk_emotion emotion = FSK_EMOTION_NEUTRAL;
    assert_ok(fsk_emotion_find("Delighted surprise", &emotion, &error));
    assert_int_equal(emotion, FSK_EMOTION_DELIGHTED_SURPRISE);
    assert_string_equal(fsk_emotion_name(emotion), "delightedSurprise");
    assert_null(fsk_emotion_name(FSK_EMOTION_COUNT));
    assert_fails(fsk_emotion_find("fearful", &emotion, &error), FSK_ERROR_ARGUMENT,
                 "there is no emotion \"fearful\"; use neutral, happiness, sadness, fear");
    fsk_personality personality = FSK_PERSONALITY_HELPER;
    assert_fails(fsk_personality_find("", &personality, &error), FSK_ERROR_ARGUMENT,
                 "challenger or peacemaker");
    assert_fails(fsk_personality_find(NULL, &personality, &error), FSK_ERROR_ARGUMENT, "NULL");
}

static fsk_expression uniform(float weight) {
    fsk_expression face = {0};
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        face.weights[shape] = weight;
    }
    return face;
}

TEST(regions_are_weighted_and_copied_independently) {
    fsk_expression face = uniform(0.5f);
    const fsk_expression other = uniform(0.75f);
    fsk_expression_set_region(&face, FSK_REGION_BROWS, &face, 0.5f);
    fsk_expression_set_region(&face, FSK_REGION_EYES, &other, 1);
    int counts[4] = {0};
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        counts[(int)(face.weights[shape] * 4)]++;
    }
    // ARKit has 5 shapes for brows, 14 for eyes and 2 for the nose.
    assert_true(counts[1] == 5 && counts[3] == 16 && counts[2] == 31);
    assert_true(face.weights[FSK_SHAPE_BROW_INNER_UP] == 0.25f);
    assert_true(face.weights[FSK_SHAPE_NOSE_SNEER_LEFT] == 0.75f);
    assert_true(face.weights[FSK_SHAPE_CHEEK_PUFF] == 0.5f);
}

TEST(a_mix_sums_weights_and_averages_timing) {
    fsk_expression parts[] = {uniform(0.5f), uniform(0.25f), uniform(1)};
    parts[0].hold_us = 1000;
    parts[1].hold_us = 4000;
    fsk_expression_mix(parts, (float[]){1, 0.5f, NAN}, 3, &parts[0]);
    assert_true(parts[0].weights[FSK_SHAPE_JAW_OPEN] == 0.625f);
    assert_int_equal(parts[0].hold_us, 2000);
}

TEST(a_mirroring_character_closes_the_eye_on_the_same_side_of_the_picture) {
    const float signals[FSK_SIGNAL_CAPACITY] = {[FSK_SIGNAL_LEFT_EYE_CLOSED] = 1,
                                                [FSK_SIGNAL_RIGHT_EYE_CLOSED] = 0.05f,
                                                [FSK_SIGNAL_SMILE] = 0.5f,
                                                [FSK_SIGNAL_MOUTH_OPEN] = 1,
                                                [FSK_SIGNAL_BROWS_RAISED] = NAN};
    fsk_expression face = uniform(0.9f);
    fsk_shapes_from_signals(signals, face.weights);
    assert_true(face.weights[FSK_SHAPE_EYE_BLINK_RIGHT] == 1);
    assert_true(face.weights[FSK_SHAPE_EYE_BLINK_LEFT] == 0);
    assert_near(face.weights[FSK_SHAPE_MOUTH_SMILE_LEFT], 0.5, 0.1);
    assert_true(face.weights[FSK_SHAPE_JAW_OPEN] > 0.5f);
    assert_true(face.weights[FSK_SHAPE_BROW_INNER_UP] == 0);
    assert_true(face.weights[FSK_SHAPE_TONGUE_OUT] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_found_however_they_are_spaced),
        cmocka_unit_test(regions_are_weighted_and_copied_independently),
        cmocka_unit_test(a_mix_sums_weights_and_averages_timing),
        cmocka_unit_test(a_mirroring_character_closes_the_eye_on_the_same_side_of_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
