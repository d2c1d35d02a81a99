#include "player/booth.h"

#include <string.h>

static const booth_face calm = {.id = 7, .x_px = 360, .y_px = 500};
static const booth_face gaping = {.id = 7, .x_px = 360, .y_px = 500, .jaw_open = 1};

TEST(triggers_sounds_and_ends_are_told_in_order) {
    booth *stand = booth_create("{'name':'Pop','nodes':[{" ON_NOSE
                                ",'trigger':'mouthOpen','sound':'pop.wav','soundLoop':true}]}");
    booth_step(stand, 0, &calm, 1);
    assert_string_equal(booth_events(stand), "+faceFound@7 pack:Pop");
    booth_step(stand, 200, &gaping, 1);
    assert_string_equal(booth_events(stand), "+mouthOpen@7 play:pop.wav@7");
    booth_step(stand, 400, &calm, 1);
    assert_string_equal(booth_events(stand), "-mouthOpen@7 end:a@7 stop:pop.wav@7");
    booth_step(stand, 600, &gaping, 1);
    booth_events(stand);
    booth_step(stand, 2000, NULL, 0);
    assert_string_equal(booth_events(stand), "-mouthOpen@7 -faceFound@7 stop:pop.wav@7");
    booth_destroy(stand);
}

TEST(a_short_sound_rings_on_but_a_new_pack_stops_one_that_plays) {
    booth *stand =
        booth_create("{'nodes':[{'type':'screen','dirname':'a','isloop':0,'name':'chime',"
                     "'sound':'pop.wav'},{'type':'screen','dirname':'a','sound':'pop.wav'}]}");
    booth_update(stand, 0);
    assert_string_equal(booth_events(stand), "pack: play:pop.wav play:pop.wav");
    booth_update(stand, 400);
    assert_string_equal(booth_events(stand), "end:chime");
    fsk_player_set_pack(stand->player, NULL);
    booth_update(stand, 500);
    assert_string_equal(booth_events(stand), "stop:pop.wav");
    booth_destroy(stand);
}

TEST(a_trigger_that_comes_and_goes_between_updates_keeps_its_capture_times) {
    booth *stand =
        booth_create("{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','triggerMode':'once'}]}");
    booth_step(stand, 0, &calm, 1);
    booth_events(stand);
    const fsk_tracking open = booth_tracking(stand, 200, &gaping, 1);
    assert_ok(fsk_player_submit_faces(stand->player, &open, &error));
    booth_step(stand, 400, &calm, 1);
    assert_int_equal(booth_frame(stand, 0, 7), 0);

    fsk_event event = FSK_INIT(fsk_event);
    assert_true(fsk_player_poll_event(stand->player, &event));
    assert_int_equal(event.type, FSK_EVENT_TRIGGER_BEGAN);
    assert_int_equal(event.time_us, 200000);
    assert_true(fsk_player_poll_event(stand->player, &event));
    assert_int_equal(event.type, FSK_EVENT_TRIGGER_ENDED);
    assert_int_equal(event.time_us, 400000);
    booth_destroy(stand);
}

TEST(the_app_fires_its_own_triggers_for_one_face_or_all) {
    booth *stand =
        booth_create("{'appTriggers':['swipe'],'nodes':[{" ON_NOSE ",'trigger':'swipe'}]}");
    const booth_face faces[] = {calm, {.id = 3, .x_px = 100, .y_px = 200}};
    assert_fails(fsk_player_fire(stand->player, "pinch", NULL, &error), FSK_ERROR_ARGUMENT,
                 "tap, swipe");
    assert_ok(fsk_player_fire(stand->player, "swipe", &faces[1].id, &error));
    booth_step(stand, 0, faces, 2);
    assert_contains(booth_events(stand), "+swipe@3");
    assert_int_equal(booth_frame(stand, 0, 3), 0);
    assert_int_equal(booth_frame(stand, 0, 7), -1);
    assert_ok(fsk_player_fire(stand->player, "swipe", NULL, &error));
    booth_step(stand, 100, faces, 2);
    assert_int_equal(booth_frame(stand, 0, 3), 1);
    assert_int_equal(booth_frame(stand, 0, 7), 0);

    for (int i = 0; i < 32; i++) {
        assert_ok(fsk_player_fire(stand->player, "tap", NULL, &error));
    }
    assert_fails(fsk_player_fire(stand->player, "tap", NULL, &error), FSK_ERROR_LIMIT, "32");
    booth_destroy(stand);
}

TEST(a_pack_sets_its_own_threshold) {
    booth *stand =
        booth_create("{'thresholds':{'smile':0.95},'nodes':[{" ON_NOSE ",'trigger':'smile'}]}");
    booth_step(stand, 0, &(booth_face){.smile = 0.8f}, 1);
    assert_int_equal(booth_frame(stand, 0, 0), -1);
    booth_step(stand, 200, &(booth_face){.smile = 1.0f}, 1);
    assert_int_equal(booth_frame(stand, 0, 0), 0);
    booth_destroy(stand);
}

TEST(a_face_already_in_view_is_found_by_a_new_pack) {
    booth *stand = booth_play(NULL);
    booth_step(stand, 0, &calm, 1);
    fsk_pack *pack = booth_open_pack("{'nodes':[{" ON_NOSE ",'trigger':'faceFound'}]}");
    fsk_player_set_pack(stand->player, pack);
    fsk_pack_release(pack);
    booth_step(stand, 1000, &calm, 1);
    assert_int_equal(booth_frame(stand, 0, 7), 0);
    booth_destroy(stand);
}

TEST(a_full_queue_keeps_the_oldest_events_and_says_so_once) {
    booth *stand = booth_play(NULL);
    for (int time_ms = 0; time_ms < 1000; time_ms++) {
        assert_ok(fsk_player_fire(stand->player, "tap", NULL, &error));
        booth_update(stand, time_ms);
    }
    fsk_event event = FSK_INIT(fsk_event);
    for (int time_ms = 0; time_ms < 255; time_ms++) {
        assert_true(fsk_player_poll_event(stand->player, &event));
        assert_int_equal(event.time_us, time_ms * 1000);
    }
    assert_ok(fsk_player_fire(stand->player, "tap", NULL, &error));
    booth_update(stand, 1000);
    assert_string_equal(booth_events(stand), "full +tap");
    booth_destroy(stand);
}

TEST(a_held_last_frame_does_not_chime_again_when_the_face_comes_back) {
    booth *stand =
        booth_create("{'nodes':[{" ON_NOSE ",'isloop':0,'holdLastFrame':true,'sound':'pop.wav'}]}");
    booth_step(stand, 0, &calm, 1);
    booth_step(stand, 1000, &calm, 1);
    booth_step(stand, 2000, NULL, 0);
    assert_contains(booth_events(stand), "play:pop.wav end:a");
    booth_step(stand, 3000, &calm, 1);
    assert_string_equal(booth_events(stand), "+faceFound@7");
    assert_int_equal(booth_frame(stand, 0, 7), BOOTH_FRAME_COUNT - 1);
    booth_destroy(stand);
}

TEST(a_held_screen_layer_goes_off_with_the_face_that_armed_it) {
    booth *stand =
        booth_create("{'nodes':[{" ON_NOSE ",'trigger':'faceFound'},"
                     "{'type':'screen','dirname':'a','trigger':'mouthOpen','after':0}]}");
    booth_step(stand, 0, &calm, 1);
    booth_step(stand, 1000, &gaping, 1);
    assert_int_equal(fsk_player_node_status(stand->player, 1), FSK_NODE_DRAWN);
    booth_step(stand, 2000, NULL, 0);
    assert_int_equal(stand->list->placements.count, 0);
    booth_destroy(stand);
}

TEST(a_face_that_moves_up_within_maxcount_is_found_by_the_node) {
    booth *stand = booth_create("{'nodes':[{" ON_NOSE ",'trigger':'faceFound','maxcount':1}]}");
    const booth_face faces[] = {calm, {.id = 3, .x_px = 100, .y_px = 200}};
    booth_step(stand, 0, faces, 2);
    assert_int_equal(booth_frame(stand, 0, 3), -1);
    booth_step(stand, 1000, &faces[1], 1);
    assert_int_equal(booth_frame(stand, 0, 3), 0);
    booth_destroy(stand);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triggers_sounds_and_ends_are_told_in_order),
        cmocka_unit_test(a_short_sound_rings_on_but_a_new_pack_stops_one_that_plays),
        cmocka_unit_test(a_trigger_that_comes_and_goes_between_updates_keeps_its_capture_times),
        cmocka_unit_test(the_app_fires_its_own_triggers_for_one_face_or_all),
        cmocka_unit_test(a_pack_sets_its_own_threshold),
        cmocka_unit_test(a_face_already_in_view_is_found_by_a_new_pack),
        cmocka_unit_test(a_full_queue_keeps_the_oldest_events_and_says_so_once),
        cmocka_unit_test(a_held_last_frame_does_not_chime_again_when_the_face_comes_back),
        cmocka_unit_test(a_held_screen_layer_goes_off_with_the_face_that_armed_it),
        cmocka_unit_test(a_face_that_moves_up_within_maxcount_is_found_by_the_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
