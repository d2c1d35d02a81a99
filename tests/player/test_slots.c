#include "player/harness.h"

#define PLAIN "{'name':'p','nodes':[{" ON_NOSE "}]}"

static const harness_face pair[] = {{.id = 7, .x_px = 200, .y_px = 400},
                                    {.id = 8, .x_px = 500, .y_px = 400}};

static int frame_in_slot(const harness *app, int slot, int64_t face_id) {
    const fsk_placement *placed = harness_find_in_slot(app, slot, 0, face_id);
    return placed ? placed->frame : -1;
}

TEST(slots_are_drawn_in_order_whatever_order_they_were_set_in) {
    harness *app = harness_play(NULL);
    harness_set_slot(app, 7, harness_open_pack(PLAIN));
    harness_set_slot(app, 2, harness_open_pack(PLAIN));
    harness_step(app, 0, pair, 1);
    assert_int_equal(app->list->placements.count, 2);
    assert_int_equal(FSK_ITEM(fsk_placement, app->list->placements, 0)->slot, 2);
    assert_int_equal(FSK_ITEM(fsk_placement, app->list->placements, 1)->slot, 7);
    assert_int_equal(fsk_player_node_status_in_slot(app->player, 7, 0), FSK_NODE_DRAWN);
    assert_int_equal(fsk_player_node_status_in_slot(app->player, 3, 0), FSK_NODE_NO_SUCH_NODE);
    assert_int_equal(fsk_player_node_status_in_slot(app->player, 8, 0), FSK_NODE_NO_SUCH_NODE);
    harness_destroy(app);
}

TEST(changing_one_slot_leaves_the_others_clocks_running) {
    harness *app = harness_create(PLAIN);
    harness_step(app, 0, pair, 1);
    harness_set_slot(app, 1, harness_open_pack(PLAIN));
    harness_step(app, 150, pair, 1);
    harness_step(app, 260, pair, 1);
    assert_int_equal(frame_in_slot(app, 0, 7), 2);
    assert_int_equal(frame_in_slot(app, 1, 7), 1);
    harness_set_slot(app, 0, NULL);
    harness_step(app, 360, pair, 1);
    assert_int_equal(frame_in_slot(app, 0, 7), -1);
    assert_int_equal(frame_in_slot(app, 1, 7), 2);
    harness_destroy(app);
}

TEST(each_person_can_have_another_pack) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'maxcount':1}]}");
    harness_set_slot(app, 1, harness_open_pack(PLAIN));
    assert_ok(fsk_player_set_slot_face(app->player, 0, &pair[1].id, &error));
    assert_ok(fsk_player_set_slot_face(app->player, 1, &pair[0].id, &error));
    harness_step(app, 0, pair, 2);
    assert_int_equal(app->list->placements.count, 2);
    assert_int_equal(frame_in_slot(app, 0, 8), 0);
    assert_int_equal(frame_in_slot(app, 1, 7), 0);

    harness_step(app, 500, pair, 1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_NO_FACE);
    assert_ok(fsk_player_set_slot_face(app->player, 0, NULL, &error));
    harness_step(app, 510, pair, 1);
    assert_non_null(harness_find(app, 0, 7));
    harness_destroy(app);
}

TEST(a_packs_thresholds_do_not_affect_another) {
    static const char config[] = "{%s'nodes':[{" ON_NOSE ",'trigger':'mouthOpen'}]}";
    for (int strict = 0; strict < 2; strict++) {
        harness *app = harness_play(NULL);
        harness_set_slot(
            app, strict,
            harness_open_pack(make_path(config, "'thresholds':{'mouthOpen':0.8},").text));
        harness_set_slot(app, 1 - strict, harness_open_pack(make_path(config, "").text));
        harness_step(app, 0, &(harness_face){.x_px = 300, .y_px = 400, .jaw_open = 0.5f}, 1);
        assert_int_equal(frame_in_slot(app, strict, 0), -1);
        assert_int_equal(frame_in_slot(app, 1 - strict, 0), 0);
        harness_step(app, 50, &(harness_face){.x_px = 300, .y_px = 400, .jaw_open = 0.9f}, 1);
        assert_int_equal(frame_in_slot(app, strict, 0), 0);
        harness_destroy(app);
    }
}

TEST(a_late_slot_sees_the_triggers_that_hold_and_not_those_that_are_over) {
    harness *app = harness_play(NULL);
    harness_set_slot(app, 1, NULL);
    harness_step(app, 0, &(harness_face){.id = 7, .x_px = 300, .y_px = 400, .left_blink = 1}, 1);
    harness_step(app, 100, &(harness_face){.id = 7, .x_px = 300, .y_px = 400, .smile = 1}, 1);
    harness_events(app);
    for (int slot = 1; slot < 3; slot++) {
        harness_set_slot(app, slot,
                         harness_open_pack("{'name':'p','nodes':[{" ON_NOSE
                                           ",'trigger':'smile'},{" ON_NOSE
                                           ",'trigger':'blink'}]}"));
        harness_update(app, 110);
        assert_non_null(harness_find_in_slot(app, slot, 0, 7));
        assert_null(harness_find_in_slot(app, slot, 1, 7));
    }
    assert_string_equal(harness_events(app),
                        "1/+smile@7 1/+faceFound@7 1/pack:p 2/+smile@7 2/+faceFound@7 2/pack:p");
    harness_destroy(app);
}

TEST(events_and_sounds_name_their_slot) {
    harness *app = harness_create(PLAIN);
    harness_set_slot(app, 3,
                     harness_open_pack("{'name':'q','appTriggers':['win'],'nodes':[{" ON_NOSE
                                       ",'trigger':'win','sound':'pop.wav','soundLoop':true}]}"));
    harness_step(app, 0, pair, 1);
    assert_string_equal(harness_events(app), "+faceFound@7 pack:p 3/+faceFound@7 3/pack:q");
    assert_ok(fsk_player_fire(app->player, "win", NULL, &error));
    harness_step(app, 10, pair, 1);
    assert_string_equal(harness_events(app), "3/+win 3/play:pop.wav@7");
    harness_set_slot(app, 3, NULL);
    harness_step(app, 20, pair, 1);
    assert_string_equal(harness_events(app), "3/stop:pop.wav@7 3/-faceFound@7");
    harness_destroy(app);
}

TEST(a_tap_can_go_to_one_slot_or_to_all) {
    static const char config[] = "{'nodes':[{" ON_NOSE ",'trigger':'tap','triggerMode':'toggle'}]}";
    harness *app = harness_create(config);
    harness_set_slot(app, 1, harness_open_pack(config));
    assert_ok(fsk_player_fire_in_slot(app->player, 1, "tap", NULL, &error));
    harness_step(app, 0, pair, 1);
    assert_true(frame_in_slot(app, 0, 7) < 0 && frame_in_slot(app, 1, 7) == 0);
    assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
    harness_step(app, 10, pair, 1);
    assert_true(frame_in_slot(app, 0, 7) == 0 && frame_in_slot(app, 1, 7) < 0);
    harness_destroy(app);
}

static size_t due_bytes(const fsk_draw_list *list) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const fsk_draw_texture *texture = FSK_ITEM(fsk_draw_texture, list->textures, i);
        bytes += (size_t)texture->rows_due * (size_t)texture->width_px * 4;
    }
    return bytes;
}

TEST(all_slots_share_one_upload_allowance) {
    if (!FSK_WITH_THREADS) {
        skip();
    }
    enum {
        ALLOWANCE_BYTES = 4096
    };
    fsk_player *player = NULL;
    fsk_draw_list *list = NULL;
    assert_ok(
        fsk_player_create(&FSK_INIT(fsk_player_options, .upload_bytes_per_update = ALLOWANCE_BYTES),
                          &player, &error));
    assert_ok(fsk_draw_list_create(NULL, &list, &error));
    fsk_pack *pack = harness_open_pack("{'nodes':[{'type':'screen','dirname':'a'}]}");
    for (int slot = 0; slot < 3; slot++) {
        assert_ok(fsk_player_set_slot(player, slot, pack, &error));
    }
    size_t before = 0;
    for (int update = 0; update < 100 && list->placements.count < 3; update++) {
        assert_ok(fsk_player_update(player, update, &error));
        assert_ok(fsk_player_build(player, &FSK_INIT(fsk_view, .width_px = 8, .height_px = 8), list,
                                   &error));
        // A row is always whole.
        const size_t row_bytes =
            (size_t)FSK_ITEM(fsk_draw_texture, list->textures, 0)->width_px * 4;
        assert_in_range(due_bytes(list) - before, 1, ALLOWANCE_BYTES + row_bytes);
        before = due_bytes(list);
    }
    assert_int_equal(list->placements.count, 3);
    assert_true(before > (size_t)3 * HARNESS_FRAME_COUNT * 40 * 20 * 4);
    fsk_pack_release(pack);
    fsk_draw_list_destroy(list);
    fsk_player_destroy(player);
}

TEST(an_unknown_slot_is_refused_with_those_there_are) {
    harness *app = harness_create(PLAIN);
    assert_fails(fsk_player_set_slot(app->player, 8, NULL, &error), FSK_ERROR_ARGUMENT,
                 "there is no slot 8; slots run from 0 to 7");
    assert_fails(fsk_player_set_slot(app->player, FSK_ALL_SLOTS, NULL, &error), FSK_ERROR_ARGUMENT,
                 "no slot -1");
    assert_fails(fsk_player_set_slot_face(app->player, -2, NULL, &error), FSK_ERROR_ARGUMENT,
                 "no slot -2");
    assert_fails(fsk_player_fire_in_slot(app->player, 9, "tap", NULL, &error), FSK_ERROR_ARGUMENT,
                 "no slot 9");
    assert_fails(fsk_player_seek(app->player, 8, 0, &error), FSK_ERROR_ARGUMENT, "no slot 8");
    assert_fails(fsk_player_set_paused(app->player, 8, true, &error), FSK_ERROR_ARGUMENT,
                 "no slot 8");
    harness_step(app, 0, pair, 1);
    assert_non_null(harness_find(app, 0, 7));
    harness_destroy(app);
}

TEST(a_new_pack_does_not_inherit_a_trigger_that_began_at_a_lower_threshold) {
    const harness_face open = {.id = 7, .x_px = 200, .y_px = 400, .jaw_open = 0.6f};
    for (int earlier_slot = 1; earlier_slot <= 2; earlier_slot++) {
        harness *app = harness_play(NULL);
        harness_set_slot(app, earlier_slot, harness_open_pack(PLAIN));
        harness_step(app, 0, &open, 1);
        harness_set_slot(app, 1,
                         harness_open_pack("{'thresholds':{'mouthOpen':0.9},'nodes':[{" ON_NOSE
                                           ",'trigger':'mouthOpen'}]}"));
        harness_step(app, 30, &open, 1);
        assert_int_equal(fsk_player_node_status_in_slot(app->player, 1, 0), FSK_NODE_NOT_TRIGGERED);
        harness_destroy(app);
    }
}

TEST(a_pack_in_two_slots_is_counted_once) {
    fsk_pack *pack = harness_open_pack(PLAIN);
    fsk_pack_retain(pack);
    harness *app = harness_play(pack);
    fsk_player_usage usage[2] = {FSK_INIT(fsk_player_usage), FSK_INIT(fsk_player_usage)};
    harness_update(app, 0);
    fsk_player_get_usage(app->player, &usage[0]);
    harness_set_slot(app, 1, pack);
    harness_update(app, 30);
    fsk_player_get_usage(app->player, &usage[1]);
    assert_true(usage[0].gpu_bytes >= (size_t)40 * 20 * 4 * HARNESS_FRAME_COUNT);
    assert_int_equal(usage[1].gpu_bytes, usage[0].gpu_bytes);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_drawn_in_order_whatever_order_they_were_set_in),
        cmocka_unit_test(changing_one_slot_leaves_the_others_clocks_running),
        cmocka_unit_test(each_person_can_have_another_pack),
        cmocka_unit_test(a_packs_thresholds_do_not_affect_another),
        cmocka_unit_test(a_late_slot_sees_the_triggers_that_hold_and_not_those_that_are_over),
        cmocka_unit_test(events_and_sounds_name_their_slot),
        cmocka_unit_test(a_tap_can_go_to_one_slot_or_to_all),
        cmocka_unit_test(all_slots_share_one_upload_allowance),
        cmocka_unit_test(an_unknown_slot_is_refused_with_those_there_are),
        cmocka_unit_test(a_new_pack_does_not_inherit_a_trigger_that_began_at_a_lower_threshold),
        cmocka_unit_test(a_pack_in_two_slots_is_counted_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
