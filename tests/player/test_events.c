#include "player/harness.h"

#include <string.h>

static const harness_face calm = {.id = 7, .x_px = 360, .y_px = 500};
static const harness_face gaping = {.id = 7, .x_px = 360, .y_px = 500, .jaw_open = 1};

TEST(triggers_sounds_and_ends_are_reported_in_order) {
    harness *app = harness_create("{'name':'Pop','nodes':[{" ON_NOSE
                                  ",'trigger':'mouthOpen','sound':'pop.wav','soundLoop':true}]}");
    harness_step(app, 0, &calm, 1);
    assert_string_equal(harness_events(app), "+faceFound@7 pack:Pop");
    harness_step(app, 200, &gaping, 1);
    assert_string_equal(harness_events(app), "+mouthOpen@7 play:pop.wav@7");
    harness_step(app, 400, &calm, 1);
    assert_string_equal(harness_events(app), "-mouthOpen@7 end:a@7 stop:pop.wav@7");
    harness_step(app, 600, &gaping, 1);
    harness_events(app);
    harness_step(app, 2000, NULL, 0);
    assert_string_equal(harness_events(app), "-mouthOpen@7 -faceFound@7 stop:pop.wav@7");
    harness_destroy(app);
}

TEST(a_short_sound_plays_on_but_a_new_pack_stops_one_that_plays) {
    harness *app =
        harness_create("{'nodes':[{'type':'screen','dirname':'a','isloop':0,'name':'chime',"
                       "'sound':'pop.wav'},{'type':'screen','dirname':'a','sound':'pop.wav'}]}");
    harness_update(app, 0);
    assert_string_equal(harness_events(app), "pack: play:pop.wav play:pop.wav");
    harness_update(app, 400);
    assert_string_equal(harness_events(app), "end:chime");
    fsk_player_set_pack(app->player, NULL);
    harness_update(app, 500);
    assert_string_equal(harness_events(app), "stop:pop.wav");
    harness_destroy(app);
}

TEST(a_trigger_that_comes_and_goes_between_updates_keeps_its_capture_times) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','triggerMode':'once'}]}");
    harness_step(app, 0, &calm, 1);
    harness_events(app);
    const fsk_tracking open = harness_tracking(app, 200, &gaping, 1);
    assert_ok(fsk_player_submit_faces(app->player, &open, &error));
    harness_step(app, 400, &calm, 1);
    assert_int_equal(harness_frame(app, 0, 7), 0);

    fsk_event event = FSK_INIT(fsk_event);
    assert_true(fsk_player_poll_event(app->player, &event));
    assert_int_equal(event.type, FSK_EVENT_TRIGGER_BEGAN);
    assert_int_equal(event.time_us, 200000);
    assert_true(fsk_player_poll_event(app->player, &event));
    assert_int_equal(event.type, FSK_EVENT_TRIGGER_ENDED);
    assert_int_equal(event.time_us, 400000);
    harness_destroy(app);
}

TEST(the_app_fires_its_own_triggers_for_one_face_or_all) {
    harness *app =
        harness_create("{'appTriggers':['swipe'],'nodes':[{" ON_NOSE ",'trigger':'swipe'}]}");
    const harness_face faces[] = {calm, {.id = 3, .x_px = 100, .y_px = 200}};
    assert_fails(fsk_player_fire(app->player, "pinch", NULL, &error), FSK_ERROR_ARGUMENT,
                 "tap, swipe");
    assert_ok(fsk_player_fire(app->player, "swipe", &faces[1].id, &error));
    harness_step(app, 0, faces, 2);
    assert_contains(harness_events(app), "+swipe@3");
    assert_int_equal(harness_frame(app, 0, 3), 0);
    assert_int_equal(harness_frame(app, 0, 7), -1);
    assert_ok(fsk_player_fire(app->player, "swipe", NULL, &error));
    harness_step(app, 100, faces, 2);
    assert_int_equal(harness_frame(app, 0, 3), 1);
    assert_int_equal(harness_frame(app, 0, 7), 0);

    for (int i = 0; i < 32; i++) {
        assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
    }
    assert_fails(fsk_player_fire(app->player, "tap", NULL, &error), FSK_ERROR_LIMIT, "32");
    harness_destroy(app);
}

TEST(a_pack_sets_its_own_threshold) {
    harness *app =
        harness_create("{'thresholds':{'smile':0.95},'nodes':[{" ON_NOSE ",'trigger':'smile'}]}");
    harness_step(app, 0, &(harness_face){.smile = 0.8f}, 1);
    assert_int_equal(harness_frame(app, 0, 0), -1);
    harness_step(app, 200, &(harness_face){.smile = 1.0f}, 1);
    assert_int_equal(harness_frame(app, 0, 0), 0);
    harness_destroy(app);
}

TEST(a_face_already_in_view_is_found_by_a_new_pack) {
    harness *app = harness_play(NULL);
    harness_step(app, 0, &calm, 1);
    fsk_pack *pack = harness_open_pack("{'nodes':[{" ON_NOSE ",'trigger':'faceFound'}]}");
    fsk_player_set_pack(app->player, pack);
    fsk_pack_release(pack);
    harness_step(app, 1000, &calm, 1);
    assert_int_equal(harness_frame(app, 0, 7), 0);
    harness_destroy(app);
}

TEST(a_full_queue_keeps_the_oldest_events_and_says_so_once) {
    harness *app = harness_play(NULL);
    for (int time_ms = 0; time_ms < 1000; time_ms++) {
        assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
        harness_update(app, time_ms);
    }
    fsk_event event = FSK_INIT(fsk_event);
    for (int time_ms = 0; time_ms < 255; time_ms++) {
        assert_true(fsk_player_poll_event(app->player, &event));
        assert_int_equal(event.time_us, time_ms * 1000);
    }
    assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
    harness_update(app, 1000);
    assert_string_equal(harness_events(app), "full +tap");
    harness_destroy(app);
}

TEST(a_held_last_frame_does_not_sound_again_when_the_face_comes_back) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE
                                  ",'isloop':0,'holdLastFrame':true,'sound':'pop.wav'}]}");
    harness_step(app, 0, &calm, 1);
    harness_step(app, 1000, &calm, 1);
    harness_step(app, 2000, NULL, 0);
    assert_contains(harness_events(app), "play:pop.wav end:a");
    harness_step(app, 3000, &calm, 1);
    assert_string_equal(harness_events(app), "+faceFound@7");
    assert_int_equal(harness_frame(app, 0, 7), HARNESS_FRAME_COUNT - 1);
    harness_destroy(app);
}

TEST(a_held_screen_layer_goes_off_with_the_face_that_enabled_it) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'trigger':'faceFound'},"
                       "{'type':'screen','dirname':'a','trigger':'mouthOpen','after':0}]}");
    harness_step(app, 0, &calm, 1);
    harness_step(app, 1000, &gaping, 1);
    assert_int_equal(fsk_player_node_status(app->player, 1), FSK_NODE_DRAWN);
    harness_step(app, 2000, NULL, 0);
    assert_int_equal(app->list->placements.count, 0);
    harness_destroy(app);
}

TEST(a_face_that_moves_up_within_maxcount_is_found_by_the_node) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'trigger':'faceFound','maxcount':1}]}");
    const harness_face faces[] = {calm, {.id = 3, .x_px = 100, .y_px = 200}};
    harness_step(app, 0, faces, 2);
    assert_int_equal(harness_frame(app, 0, 3), -1);
    harness_step(app, 1000, &faces[1], 1);
    assert_int_equal(harness_frame(app, 0, 3), 0);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triggers_sounds_and_ends_are_reported_in_order),
        cmocka_unit_test(a_short_sound_plays_on_but_a_new_pack_stops_one_that_plays),
        cmocka_unit_test(a_trigger_that_comes_and_goes_between_updates_keeps_its_capture_times),
        cmocka_unit_test(the_app_fires_its_own_triggers_for_one_face_or_all),
        cmocka_unit_test(a_pack_sets_its_own_threshold),
        cmocka_unit_test(a_face_already_in_view_is_found_by_a_new_pack),
        cmocka_unit_test(a_full_queue_keeps_the_oldest_events_and_says_so_once),
        cmocka_unit_test(a_held_last_frame_does_not_sound_again_when_the_face_comes_back),
        cmocka_unit_test(a_held_screen_layer_goes_off_with_the_face_that_enabled_it),
        cmocka_unit_test(a_face_that_moves_up_within_maxcount_is_found_by_the_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
