// The built-in templates' traits, and a pack's overrides.
#include "support/heap.h"
#include "support/test.h"

#include <facesticker/expression.h>

#include <math.h>
#include <string.h>

static fsk_templates *built_in;

static fsk_expression face_of(const fsk_templates *templates, const char *personality_name,
                              const char *emotion_name) {
    fsk_personality personality = FSK_PERSONALITY_HELPER;
    fsk_emotion emotion = FSK_EMOTION_NEUTRAL;
    assert_ok(fsk_personality_find(personality_name, &personality, &error));
    assert_ok(fsk_emotion_find(emotion_name, &emotion, &error));
    fsk_expression face;
    fsk_expression_get(templates, personality, emotion, 1, &face);
    return face;
}

// The mean weight of the shapes whose names start so: of both sides of "mouthSmile", say.
static float weight(const char *personality, const char *emotion, const char *start) {
    const fsk_expression face = face_of(built_in, personality, emotion);
    float sum = 0;
    int count = 0;
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        if (strncmp(fsk_shape_name((fsk_blend_shape)shape), start, strlen(start)) == 0) {
            sum += face.weights[shape];
            count++;
        }
    }
    assert_true(count > 0);
    return sum / (float)count;
}

static float distance(const fsk_expression *a, const fsk_expression *b) {
    float sum = 0;
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        sum += fabsf(a->weights[shape] - b->weights[shape]);
    }
    return sum;
}

static fsk_expression basic(int index) {
    fsk_expression face;
    fsk_expression_get(built_in, (fsk_personality)(index / 6), (fsk_emotion)(1 + index % 6), 1,
                       &face);
    return face;
}

TEST(no_two_of_the_54_are_alike) {
    for (int i = 0; i < 54; i++) {
        const fsk_expression a = basic(i);
        assert_true(a.onset_us > 0 && a.hold_us > 0 && a.release_us > 0);
        assert_true(distance(&a, &(fsk_expression){0}) > 0.5f);
        for (int j = 0; j < i; j++) {
            const fsk_expression b = basic(j);
            if (distance(&a, &b) < (i % 6 == j % 6 ? 0.3f : 1.5f)) {
                FAIL("templates %d and %d differ by only %g", i, j, distance(&a, &b));
            }
        }
    }
}

TEST(helper_and_enthusiast_laugh_with_eyes_and_nose) {
    static const char *const laughing[] = {"helper", "enthusiast"};
    for (int i = 0; i < 2; i++) {
        assert_true(weight(laughing[i], "happiness", "mouthSmile") >= 0.85f);
        assert_true(weight(laughing[i], "happiness", "jawOpen") >= 0.2f);
        assert_true(weight(laughing[i], "happiness", "eyeSquint") >= 0.4f);
        assert_true(weight(laughing[i], "happiness", "noseSneer") >= 0.15f);
    }
}

TEST(reformer_and_challenger_smile_with_restraint) {
    static const char *const restrained[] = {"reformer", "challenger"};
    for (int i = 0; i < 2; i++) {
        const float smile = weight(restrained[i], "happiness", "mouthSmile");
        assert_true(smile > 0 && smile <= 0.5f);
        assert_true(weight(restrained[i], "happiness", "jawOpen") == 0);
    }
}

TEST(challenger_and_investigator_barely_smile_and_relax_their_brows) {
    static const char *const sparing[] = {"challenger", "investigator"};
    for (int i = 0; i < 2; i++) {
        const float smile = weight(sparing[i], "happiness", "mouthSmile");
        assert_true(smile > 0 && smile < weight("reformer", "happiness", "mouthSmile"));
        assert_true(weight(sparing[i], "happiness", "brow") == 0);
    }
}

TEST(achiever_and_challenger_drop_the_jaw_when_sad) {
    static const char *const long_faced[] = {"achiever", "challenger"};
    for (int i = 0; i < 2; i++) {
        // The jaw drops behind closed lips.
        assert_true(weight(long_faced[i], "sadness", "jawOpen") >= 0.15f);
        assert_true(weight(long_faced[i], "sadness", "mouthClose") >= 0.15f);
        const float frown = weight(long_faced[i], "sadness", "mouthFrown");
        assert_true(frown > 0.1f && frown < 0.4f);
    }
}

TEST(helper_and_loyalist_lower_and_slant_their_brows_when_sad) {
    static const char *const worried[] = {"helper", "loyalist"};
    for (int i = 0; i < 2; i++) {
        assert_true(weight(worried[i], "sadness", "browInnerUp") >= 0.8f);
        assert_true(weight(worried[i], "sadness", "browDown") >= 0.4f);
    }
}

TEST(enthusiast_weeps_and_is_the_most_expressive_in_everything) {
    assert_true(weight("enthusiast", "sadness", "eyeBlink") == 1);
    for (int i = 0; i < 54; i++) {
        const char *personality = fsk_personality_name((fsk_personality)(i / 6));
        const char *emotion = fsk_emotion_name((fsk_emotion)(1 + i % 6));
        assert_true(i / 6 == FSK_PERSONALITY_ENTHUSIAST ||
                    weight(personality, emotion, "") < weight("enthusiast", emotion, ""));
    }
}

TEST(achiever_is_the_quickest_and_individualist_the_slowest) {
    for (int i = 0; i < 54; i++) {
        assert_in_range(basic(i).onset_us, basic(FSK_PERSONALITY_ACHIEVER * 6 + i % 6).onset_us,
                        basic(FSK_PERSONALITY_INDIVIDUALIST * 6 + i % 6).onset_us);
    }
}

static fsk_result create(const char *json, test_heap *heap, fsk_templates **made,
                         fsk_error *error) {
    const fsk_templates_options options =
        FSK_INIT(fsk_templates_options, .allocator = test_heap_allocator(heap), .overrides = json,
                 .overrides_size_bytes = strlen(json), .overrides_file_name = "faces.json");
    return fsk_templates_create(&options, made, error);
}

TEST(overrides_replace_only_the_regions_and_times_that_they_give) {
    test_heap heap = {0};
    fsk_templates *own = NULL;
    assert_ok(create("\xEF\xBB\xBF{\"templates\": {\"Helper\": {\"happiness\": { // sly\r\n"
                     "\"mouth\": {\"mouthSmile_L\": 0.5, \"mouthDimple\": 0.25,}, \"hold\": 40}}},"
                     "\"compounds\": {\"tension\": {\"happiness\": 0.5}}}",
                     &heap, &own, &error));
    const fsk_expression before = face_of(built_in, "helper", "happiness");
    const fsk_expression after = face_of(own, "helper", "happiness");
    assert_true(after.weights[FSK_SHAPE_MOUTH_SMILE_LEFT] == 0.5f);
    assert_true(after.weights[FSK_SHAPE_MOUTH_SMILE_RIGHT] == 0);
    assert_true(after.weights[FSK_SHAPE_MOUTH_DIMPLE_RIGHT] == 0.25f);
    assert_true(after.weights[FSK_SHAPE_EYE_SQUINT_LEFT] ==
                before.weights[FSK_SHAPE_EYE_SQUINT_LEFT]);
    assert_true(after.hold_us == 40000 && after.onset_us == before.onset_us);

    const fsk_expression tension = face_of(own, "helper", "tension");
    assert_true(tension.weights[FSK_SHAPE_MOUTH_SMILE_LEFT] == 0.25f);
    assert_true(tension.weights[FSK_SHAPE_EYE_WIDE_LEFT] == 0);
    const fsk_expression others[] = {face_of(own, "loyalist", "happiness"),
                                     face_of(built_in, "loyalist", "happiness")};
    assert_true(distance(&others[0], &others[1]) == 0);
    fsk_templates_destroy(own);
    assert_int_equal(heap.live_bytes, 0);
}

#define FEAR(parts) "{\"templates\": {\"helper\": {\"fear\": {" parts "}}}}"

TEST(a_wrong_override_is_located_and_explained) {
    static const char *const mistakes[][2] = {
        {"{\n\"templates\" {}}", "faces.json: line 2"},
        {"[]", "faces.json: must be an object"},
        {"{\"helper\": {}}", "no key \"helper\"; use templates or compounds"},
        {"{\"templates\": {\"clown\": {}}}", "no personality \"clown\"; use helper, reformer"},
        {"{\"templates\": {\"helper\": {\"tension\": {}}}}", "surprise, anger or jealousy"},
        {"{\"compounds\": {\"tension\": {\"fear\": 2}}}", "tension: fear: is 2, but must be from"},
        {FEAR("\"eyes\": {\"eyeWide\": 80}"),
         "faces.json: templates: helper: fear: eyes: eyeWide: is 80, but must be from 0 to 1"},
        {FEAR("\"brows\": {\"jawOpen\": 1}"), "of this region, which has browDownLeft, browDownR"},
        {FEAR("\"eyes\": {\"eyeWide\": 1, \"eyeWide_R\": 0}"), "eyeWideRight is given twice"},
        {FEAR("\"hold\": 1, \"hold\": 2"), "hold is given twice"},
        {FEAR("\"onset\": \"100\""), "onset: must be a number from 0 to 60000, without quotes"},
    };
    for (size_t i = 0; i < sizeof mistakes / sizeof mistakes[0]; i++) {
        test_heap heap = {0};
        fsk_templates *own = NULL;
        assert_fails(create(mistakes[i][0], &heap, &own, &error), FSK_ERROR_FORMAT, mistakes[i][1]);
        assert_int_equal(create(mistakes[i][0], &heap, &own, NULL), FSK_ERROR_FORMAT);
        assert_true(!own && heap.live_bytes == 0);
    }
}

TEST(failing_each_allocation_leaks_nothing) {
    for (size_t failing = 1; failing <= 2; failing++) {
        test_heap heap = {.failing_call = failing};
        fsk_templates *own = NULL;
        assert_fails(create("{}", &heap, &own, &error), FSK_ERROR_MEMORY, "out of memory");
        assert_int_equal(heap.live_bytes, 0);
    }
}

TEST(intensity_scales_the_weights_up_to_one) {
    const fsk_expression whole = face_of(built_in, "helper", "anger");
    static const float intensities[] = {0.5f, 2, -1, NAN};
    for (int i = 0; i < 4; i++) {
        fsk_expression scaled;
        fsk_expression_get(built_in, FSK_PERSONALITY_HELPER, FSK_EMOTION_ANGER, intensities[i],
                           &scaled);
        for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
            assert_near(scaled.weights[shape],
                        i < 2 ? fminf(whole.weights[shape] * intensities[i], 1) : 0, 0);
        }
    }
}

TEST(a_compound_is_the_sum_of_its_shares) {
    const fsk_expression fear = face_of(built_in, "peacemaker", "fear");
    const fsk_expression sadness = face_of(built_in, "peacemaker", "sadness");
    const fsk_expression anxiety = face_of(built_in, "peacemaker", "anxiety");
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        assert_near(anxiety.weights[shape],
                    0.55 * fear.weights[shape] + 0.4 * sadness.weights[shape], 1e-6);
    }
    assert_near(anxiety.onset_us, (0.55 * fear.onset_us + 0.4 * sadness.onset_us) / 0.95, 1);
}

TEST(neutral_and_unknown_emotions_show_nothing) {
    fsk_expression face = face_of(built_in, "enthusiast", "neutral");
    assert_true(distance(&face, &(fsk_expression){0}) == 0 && face.onset_us > 0);
    face = basic(0);
    fsk_expression_get(built_in, FSK_PERSONALITY_HELPER, FSK_EMOTION_COUNT, 1, &face);
    assert_true(distance(&face, &(fsk_expression){0}) == 0);
}

static int set_up(void **state) {
    (void)state;
    return fsk_templates_create(NULL, &built_in, NULL);
}

static int tear_down(void **state) {
    (void)state;
    fsk_templates_destroy(built_in);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_of_the_54_are_alike),
        cmocka_unit_test(helper_and_enthusiast_laugh_with_eyes_and_nose),
        cmocka_unit_test(reformer_and_challenger_smile_with_restraint),
        cmocka_unit_test(challenger_and_investigator_barely_smile_and_relax_their_brows),
        cmocka_unit_test(achiever_and_challenger_drop_the_jaw_when_sad),
        cmocka_unit_test(helper_and_loyalist_lower_and_slant_their_brows_when_sad),
        cmocka_unit_test(enthusiast_weeps_and_is_the_most_expressive_in_everything),
        cmocka_unit_test(achiever_is_the_quickest_and_individualist_the_slowest),
        cmocka_unit_test(overrides_replace_only_the_regions_and_times_that_they_give),
        cmocka_unit_test(a_wrong_override_is_located_and_explained),
        cmocka_unit_test(failing_each_allocation_leaks_nothing),
        cmocka_unit_test(intensity_scales_the_weights_up_to_one),
        cmocka_unit_test(a_compound_is_the_sum_of_its_shares),
        cmocka_unit_test(neutral_and_unknown_emotions_show_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
