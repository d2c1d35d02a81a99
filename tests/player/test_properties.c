#include "player/harness.h"

#include <math.h>
#include <string.h>

#define TWO                                                                                        \
    "{'nodes':[{" ON_NOSE                                                                          \
    ",'name':'nose','opacity':0.8},{'type':'screen','dirname':'a','pin':'center','ratio':0.5}]}"

static const harness_face pair[] = {{.id = 7, .x_px = 200, .y_px = 400},
                                    {.id = 8, .x_px = 500, .y_px = 400}};

static float opacity_on(const harness *app, int64_t face_id) {
    return harness_placement(app, 0, face_id)->opacity;
}

static void assert_corner(const harness *app, int corner, float x_px, float y_px) {
    assert_near(harness_placement(app, 1, 0)->corners_px[corner][0], x_px, 0.01);
    assert_near(harness_placement(app, 1, 0)->corners_px[corner][1], y_px, 0.01);
}

// The layer is 360 by 180 px, in the middle of 720 by 1280.
TEST(size_offsets_rotation_and_flips_move_the_corners) {
    harness *app = harness_create(TWO);
    HARNESS_SET(app, (.node = 1, .key = "ratio"), 0.25f);
    harness_update(app, 0);
    assert_corner(app, 0, 270, 595);
    HARNESS_SET(app, (.node = 1, .key = "offsetX"), 1);
    HARNESS_SET(app, (.node = 1, .key = "offsetY"), 1);
    harness_update(app, 1);
    assert_corner(app, 0, 360, 640);
    assert_corner(app, 3, 540, 730);
    HARNESS_SET(app, (.node = 1, .key = "rotation"), 90);
    harness_update(app, 2);
    assert_corner(app, 0, 360, 640);
    assert_corner(app, 1, 360, 820);
    HARNESS_SET(app, (.node = 1, .key = "flipX"), 1);
    harness_update(app, 3);
    assert_corner(app, 0, 360, 820);
    HARNESS_SET(app, (.node = 1, .key = "flipY"), 1);
    harness_update(app, 4);
    assert_corner(app, 0, 270, 820);

    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.node = 1), &error));
    harness_update(app, 5);
    assert_corner(app, 0, 180, 550);
    harness_destroy(app);
}

TEST(a_config_has_the_same_keys_and_a_sticker_turns_about_its_anchor) {
    harness *app = harness_create(
        "{'nodes':[{" ON_NOSE ",'rotation':90,'offsetX':1,'flipY':true,'tint':'#ff8000'},{" ON_NOSE
        ",'visible':false}]}");
    harness_step(app, 0, pair, 1);
    const fsk_placement *placed = harness_placement(app, 0, 7);
    const float *nose = app->points[0][46];
    const float width = app->points[0][61][0] - app->points[0][52][0];
    assert_near(placed->corners_px[0][0], nose[0] - width / 4, 0.01);
    assert_near(placed->corners_px[0][1], nose[1], 0.01);
    assert_near(placed->corners_px[1][1], nose[1] + width, 0.01);
    assert_memory_equal(app->list->vertex_tints, ((uint8_t[]){255, 128, 0}), 3);
    assert_int_equal(fsk_player_node_status(app->player, 1), FSK_NODE_HIDDEN);
    HARNESS_SET(app, (.node = 1, .key = "visible"), 1);
    harness_step(app, 250, pair, 1);
    assert_int_equal(harness_frame(app, 1, 7), 2);
    assert_memory_equal(app->list->vertex_tints + 16, ((uint8_t[]){255, 255, 255}), 3);
    harness_destroy(app);
}

TEST(a_value_for_one_face_wins_over_one_for_all) {
    harness *app = harness_create(TWO);
    HARNESS_SET(app, (.node_name = "nose", .key = "opacity", .face_id = &pair[1].id), 0.25f);
    HARNESS_SET(app, (.node_name = "nose", .key = "opacity"), 0.5f);
    harness_step(app, 0, pair, 2);
    assert_near(opacity_on(app, 7), 0.5, 0);
    assert_near(opacity_on(app, 8), 0.25, 0);
    assert_ok(fsk_player_clear_property(
        app->player, PROPERTY(.key = "opacity", .face_id = &pair[1].id), &error));
    HARNESS_SET(app, (.key = "visible", .face_id = &pair[0].id), 0);
    harness_step(app, 1, pair, 2);
    assert_null(harness_find(app, 0, 7));
    assert_near(opacity_on(app, 8), 0.5, 0);
    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.node = 0), &error));
    harness_step(app, 2, pair, 2);
    assert_near(opacity_on(app, 7), 0.8, 1e-6);
    harness_destroy(app);
}

// After a fraction t of its time, (1 - t)² of a change is left.
TEST(a_change_is_eased_from_where_the_value_is_also_when_it_is_cleared) {
    harness *app = harness_create(TWO);
    harness_step(app, 0, pair, 1);
    HARNESS_SET(app, (.key = "opacity", .ease_us = 400000), 0);
    harness_step(app, 1000, pair, 1);
    assert_near(opacity_on(app, 7), 0.8, 1e-6);
    harness_step(app, 1200, pair, 1);
    assert_near(opacity_on(app, 7), 0.2, 1e-6);
    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.key = "opacity", .ease_us = 100000),
                                        &error));
    harness_step(app, 1200, pair, 1);
    harness_step(app, 1250, pair, 1);
    assert_near(opacity_on(app, 7), 0.65, 1e-6);
    harness_step(app, 9000, pair, 1);
    assert_near(opacity_on(app, 7), 0.8, 1e-6);

    HARNESS_SET(app, (.key = "opacity"), 0);
    HARNESS_SET(app, (.key = "opacity", .ease_us = 100000), 1);
    harness_step(app, 9000, pair, 1);
    harness_step(app, 9050, pair, 1);
    assert_near(opacity_on(app, 7), 0.75, 1e-6);
    harness_destroy(app);
}

TEST(a_slider_that_sets_an_eased_value_in_every_frame_moves_it) {
    harness *app = harness_create(TWO);
    for (int frame = 0; frame < 30; frame++) {
        HARNESS_SET(app, (.key = "opacity", .ease_us = 200000), 0.1f + 0.001f * (float)frame);
        harness_step(app, frame * 33, pair, 1);
    }
    assert_near(opacity_on(app, 7), 0.129, 0.01);
    harness_destroy(app);
}

TEST(a_hidden_node_is_silent) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE
                                  ",'visible':false,'sound':'pop.wav','soundLoop':true}]}");
    harness_step(app, 0, pair, 1);
    assert_null(strstr(harness_events(app), "play"));
    HARNESS_SET(app, (.key = "visible"), 1);
    harness_step(app, 10, pair, 1);
    HARNESS_SET(app, (.key = "visible"), 0);
    harness_step(app, 20, pair, 1);
    assert_string_equal(harness_events(app), "play:pop.wav stop:pop.wav");
    harness_destroy(app);
}

TEST(properties_belong_to_the_pack_set_last_and_end_with_it) {
    harness *app = harness_create(TWO);
    HARNESS_SET(app, (.key = "opacity"), 0.1f);
    harness_step(app, 0, pair, 1);
    harness_set_slot(app, 0, harness_open_pack(TWO));
    HARNESS_SET(app, (.node = 1, .key = "opacity"), 0.2f);
    harness_step(app, 1, pair, 1);
    assert_near(opacity_on(app, 7), 0.8, 1e-6);
    assert_near(harness_placement(app, 1, 0)->opacity, 0.2, 1e-6);
    harness_destroy(app);
}

TEST(setting_and_clearing_allocates_nothing_even_for_a_thousand_passing_faces) {
    harness *app = harness_create(TWO);
    harness_step(app, 0, pair, 1);
    const size_t calls = app->heap.calls;
    HARNESS_SET(app, (.key = "opacity", .face_id = &pair[0].id), 0.5f);
    for (int64_t id = 100; id < 1100; id++) {
        HARNESS_SET(app, (.key = "tint", .face_id = &id, .ease_us = 1000), 1, 0, 0);
        harness_step(app, id, pair, 1);
    }
    assert_near(opacity_on(app, 7), 0.5, 0);
    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.node = 0), &error));
    harness_step(app, 2000, pair, 1);
    assert_int_equal(app->heap.calls, calls);
    harness_destroy(app);
}

TEST(a_full_table_is_refused_and_takes_values_again_once_some_are_cleared) {
    char config[8192] = "{'nodes':[{" ON_NOSE "}";
    for (int node = 1; node <= 64; node++) {
        const char *more = node < 64 ? ",{" ON_NOSE "}" : "]}";
        memcpy(config + strlen(config), more, strlen(more) + 1);
    }
    harness *app = harness_create(config);
    static const char *const keys[] = {"ratio", "opacity", "offsetX", "offsetY"};
    for (int i = 0; i < 256; i++) {
        HARNESS_SET(app, (.node = i / 4, .key = keys[i % 4]), 0.5f);
    }
    assert_fails(HARNESS_TRY(app, (.key = "rotation"), 1), FSK_ERROR_LIMIT, "256 values");
    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.node = 63), &error));
    HARNESS_SET(app, (.key = "rotation"), 1);
    harness_destroy(app);
}

TEST(a_wrong_call_names_what_is_allowed_and_changes_nothing) {
    harness *app = harness_create(TWO);
    harness_set_slot(app, 2, harness_open_pack("{'nodes':[{" ON_NOSE "},{" ON_NOSE "}]}"));
    const fsk_result bad = FSK_ERROR_ARGUMENT;
    assert_fails(HARNESS_TRY(app, (.slot = 8, .key = "opacity"), 0), bad, "slots run from 0 to 7");
    assert_fails(HARNESS_TRY(app, (.slot = 1, .key = "opacity"), 0), bad, "slot 1 has no pack");
    assert_fails(HARNESS_TRY(app, (.node = 2, .key = "opacity"), 0), bad,
                 "slot 0 has no node 2; it has 0 \"nose\", 1 \"a\"");
    assert_fails(HARNESS_TRY(app, (.node_name = "hat", .key = "opacity"), 0), bad,
                 "no node \"hat\"; it has 0 \"nose\"");
    assert_fails(HARNESS_TRY(app, (.slot = 2, .node_name = "a", .key = "opacity"), 0), bad,
                 "nodes 0 and 1 of slot 2 are both called \"a\"");
    assert_fails(HARNESS_TRY(app, (.key = "size"), 0), bad,
                 "has no property \"size\"; it has visible, opacity, tint, ratio, offsetX, "
                 "offsetY, rotation, flipX, flipY");
    assert_fails(HARNESS_TRY(app, (.key = "opacity"), 1.5f), bad,
                 "opacity is 1.5, but must be from 0 to 1");
    assert_fails(HARNESS_TRY(app, (.key = "opacity"), NAN), bad, "must be from 0 to 1");
    assert_fails(HARNESS_TRY(app, (.key = "visible"), 0.5f), bad, "must be 0 or 1");
    assert_fails(HARNESS_TRY(app, (.key = "tint"), 0), bad, "tint takes 3 values, not 1");
    assert_fails(HARNESS_TRY(app, (.key = "tint"), 0, 0, 255), bad, "tint is 255");
    assert_fails(HARNESS_TRY(app, (.key = "picture"), 0), bad, "takes a picture");
    assert_fails(HARNESS_TRY(app, (.key = "opacity", .ease_us = -1), 0), bad, "ease_us is -1");
    assert_fails(HARNESS_TRY(app, (.node = 1, .key = "opacity", .face_id = &pair[0].id), 0), bad,
                 "is on no face");
    assert_fails(fsk_player_clear_property(app->player, PROPERTY(.key = "size"), &error), bad,
                 "no property");
    harness_step(app, 0, pair, 1);
    assert_near(opacity_on(app, 7), 0.8, 1e-6);
    assert_null(app->list->vertex_tints);
    harness_destroy(app);
}

static const char *needs(const fsk_pack *pack, fsk_need kind) {
    static path text;
    text = make_path("%s", "");
    for (size_t i = 0; fsk_pack_need_name(pack, kind, i); i++) {
        text = make_path("%s%s ", text.text, fsk_pack_need_name(pack, kind, i));
    }
    return text.text;
}

TEST(a_preview_of_a_pack_lists_its_nodes_properties_and_needs) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text,
                       "{'appTriggers':['win','unused'],'nodes':[{" ON_NOSE
                       ",'name':'nose','ratio':2,'trigger':'blink'},{'type':'screen','dirname':'a',"
                       "'trigger':'win'},{'type':'mask','dirname':'a'}]}");
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, &FSK_INIT(fsk_pack_options, .preview_only = true), &pack,
                            &error));
    assert_string_equal(needs(pack, FSK_NEED_TRIGGER), "blink win ");
    assert_string_equal(needs(pack, FSK_NEED_SIGNAL), "leftEyeClosed rightEyeClosed ");
    assert_string_equal(needs(pack, FSK_NEED_MASK), "");

    fsk_node_info node = FSK_INIT(fsk_node_info);
    assert_true(fsk_pack_get_node(pack, 1, &node));
    assert_string_equal(
        make_path("%s %s %s %d", node.name, node.kind, node.trigger, node.on_face).text,
        "a screen win 0");
    assert_true(fsk_pack_get_node(pack, 2, &node) && !node.trigger && node.on_face);
    assert_false(fsk_pack_get_node(pack, 3, &node));

    fsk_property_info property = FSK_INIT(fsk_property_info);
    assert_true(fsk_pack_get_property(pack, 0, 3, &property));
    assert_string_equal(property.key, "ratio");
    assert_true(property.type == FSK_PROPERTY_NUMBER && property.value_count == 1 &&
                property.values[0] == 2 && property.max == 10000);
    assert_true(fsk_pack_get_property(pack, 2, node.property_count - 1, &property));
    assert_int_equal(property.type, FSK_PROPERTY_PICTURE);
    assert_false(fsk_pack_get_property(pack, 2, node.property_count, &property));
    fsk_pack_release(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_offsets_rotation_and_flips_move_the_corners),
        cmocka_unit_test(a_config_has_the_same_keys_and_a_sticker_turns_about_its_anchor),
        cmocka_unit_test(a_value_for_one_face_wins_over_one_for_all),
        cmocka_unit_test(a_change_is_eased_from_where_the_value_is_also_when_it_is_cleared),
        cmocka_unit_test(a_slider_that_sets_an_eased_value_in_every_frame_moves_it),
        cmocka_unit_test(a_hidden_node_is_silent),
        cmocka_unit_test(properties_belong_to_the_pack_set_last_and_end_with_it),
        cmocka_unit_test(setting_and_clearing_allocates_nothing_even_for_a_thousand_passing_faces),
        cmocka_unit_test(a_full_table_is_refused_and_takes_values_again_once_some_are_cleared),
        cmocka_unit_test(a_wrong_call_names_what_is_allowed_and_changes_nothing),
        cmocka_unit_test(a_preview_of_a_pack_lists_its_nodes_properties_and_needs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
