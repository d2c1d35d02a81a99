#include "support/test.h"

#include <facesticker/expression.h>

#define BIT(name) ((fsk_shape_set)1 << FSK_SHAPE_##name)

static fsk_shape_set link_of(const char *name) {
    fsk_shape_set link = 0;
    assert_ok(fsk_shape_links_find(&name, 1, NULL, &link, NULL, &error));
    return link;
}

TEST(each_arkit_name_links_to_its_own_shape_alone) {
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        assert_true(link_of(fsk_shape_name((fsk_blend_shape)shape)) == (fsk_shape_set)1 << shape);
    }
}

TEST(common_spellings_are_understood) {
    static const char *const smiles[] = {"mouthSmile_L",        "MouthSmileLeft",
                                         "mouth_smile_left",    "Mouth Smile.L",
                                         "mouthSmileL",         "blendShape1.mouthSmile_L",
                                         "Head:mouthSmileLeft", "head.shapes.mouthSmile.L",
                                         "A38_Mouth_Smile_Left"};
    for (size_t i = 0; i < sizeof smiles / sizeof smiles[0]; i++) {
        if (link_of(smiles[i]) != BIT(MOUTH_SMILE_LEFT)) {
            FAIL("%s is not understood", smiles[i]);
        }
    }
    assert_true(link_of("browInnerUp_R") == BIT(BROW_INNER_UP));
    assert_true(link_of("eyeBlink") == (BIT(EYE_BLINK_LEFT) | BIT(EYE_BLINK_RIGHT)));
}

TEST(names_that_only_resemble_a_shape_are_left_alone) {
    static const char *const others[] = {"",   "jaw", "Mouth", "mouthClose_jawOpen", "jawOpenWide",
                                         "笑", "L",   NULL};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        assert_true(link_of(others[i]) == 0);
    }
}

TEST(a_target_for_both_sides_is_unused_if_each_side_has_one) {
    const char *names[] = {"mouthSmile", "mouthSmileLeft", "mouthSmileRight", "mouthSmileLeft"};
    fsk_shape_set links[4];
    fsk_shape_set lacking = 0;
    assert_ok(fsk_shape_links_find(names, 4, NULL, links, &lacking, &error));
    assert_true(links[0] == 0 && links[1] == BIT(MOUTH_SMILE_LEFT) && links[3] == links[1]);
    assert_int_equal(__builtin_popcountll(lacking), 50);
    assert_true((lacking & BIT(JAW_OPEN)) && !(lacking & BIT(MOUTH_SMILE_RIGHT)));
}

TEST(an_alias_takes_a_shape_to_another_target) {
    const char *names[] = {"jawOpen", "Aah", "Angry"};
    const char *aliases[FSK_SHAPE_COUNT] = {[FSK_SHAPE_JAW_OPEN] = "Aah",
                                            [FSK_SHAPE_BROW_DOWN_LEFT] = "Angry",
                                            [FSK_SHAPE_BROW_DOWN_RIGHT] = "Angry"};
    fsk_shape_set links[3];
    assert_ok(fsk_shape_links_find(names, 3, aliases, links, NULL, &error));
    const float weights[FSK_SHAPE_COUNT] = {[FSK_SHAPE_JAW_OPEN] = 0.5f,
                                            [FSK_SHAPE_BROW_DOWN_LEFT] = 0.75f,
                                            [FSK_SHAPE_BROW_DOWN_RIGHT] = 0.25f};
    float targets[] = {0, 0, 0};
    fsk_shape_links_apply(links, 3, weights, targets);
    assert_memory_equal(targets, ((float[]){0, 0.5f, 0.75f}), sizeof targets);

    aliases[FSK_SHAPE_CHEEK_PUFF] = "Puff";
    assert_fails(fsk_shape_links_find(names, 3, aliases, links, NULL, &error), FSK_ERROR_FORMAT,
                 "\"Puff\", but the model has no such morph target; it has jawOpen, Aah, Angry");
    assert_fails(fsk_shape_links_find(NULL, 0, aliases, NULL, NULL, &error), FSK_ERROR_FORMAT,
                 "it has none");
}

TEST(a_clips_blink_shows_through_an_expression) {
    const fsk_shape_set links[] = {BIT(EYE_BLINK_LEFT), BIT(JAW_OPEN), 0};
    const float weights[FSK_SHAPE_COUNT] = {[FSK_SHAPE_EYE_BLINK_LEFT] = 0.25f};
    float targets[] = {1, -0.5f, 0.5f};
    fsk_shape_links_apply(links, 3, weights, targets);
    assert_memory_equal(targets, ((float[]){1, -0.5f, 0.5f}), sizeof targets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_arkit_name_links_to_its_own_shape_alone),
        cmocka_unit_test(common_spellings_are_understood),
        cmocka_unit_test(names_that_only_resemble_a_shape_are_left_alone),
        cmocka_unit_test(a_target_for_both_sides_is_unused_if_each_side_has_one),
        cmocka_unit_test(an_alias_takes_a_shape_to_another_target),
        cmocka_unit_test(a_clips_blink_shows_through_an_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
