// Delays, pausing, seeking and the timeout for faces.
#include "player/harness.h"

#include <string.h>

#define PLAIN "{'nodes':[{" ON_NOSE "}]}"

static const harness_face face = {.id = 7, .x_px = 300, .y_px = 400};

TEST(a_delay_puts_off_a_start_by_time_trigger_or_another_node) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'delay':250,'isloop':0},{" ON_NOSE
                       ",'after':0,'delay':30},{" ON_NOSE ",'trigger':'tap','delay':100}]}");
    harness_step(app, 1000, &face, 1);
    harness_step(app, 1249, &face, 1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_WAITING);
    assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
    harness_step(app, 1360, &face, 1);
    assert_int_equal(harness_frame(app, 0, 7), 1);
    assert_int_equal(harness_frame(app, 2, 7), -1);
    harness_step(app, 1779, &face, 1);
    assert_int_equal(harness_frame(app, 1, 7), 0);
    assert_int_equal(harness_frame(app, 2, 7), 3);
    harness_step(app, 1780, &face, 1);
    assert_int_equal(harness_frame(app, 1, 7), 1);
    harness_destroy(app);
}

TEST(a_trigger_that_is_released_within_the_delay_shows_nothing) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'trigger':'smile','delay':300}]}");
    harness_step(app, 0, &(harness_face){.id = 7, .x_px = 300, .y_px = 400, .smile = 1}, 1);
    harness_step(app, 100, &face, 1);
    harness_step(app, 400, &face, 1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_NOT_TRIGGERED);
    harness_destroy(app);
}

TEST(a_paused_slot_follows_the_face_and_resumes_without_a_jump) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'sound':'pop.wav','soundLoop':true}]}");
    harness_set_slot(app, 1, harness_open_pack(PLAIN));
    harness_step(app, 0, &face, 1);
    harness_step(app, 150, &face, 1);
    harness_events(app);
    assert_ok(fsk_player_set_paused(app->player, 0, true, &error));
    harness_step(app, 350, &(harness_face){.id = 7, .x_px = 400, .y_px = 400}, 1);
    assert_int_equal(harness_frame(app, 0, 7), 1);
    assert_near(harness_centre(harness_placement(app, 0, 7), 0), 400, 0.01);
    assert_int_equal(fsk_player_position_us(app->player, 1), 350000);

    assert_ok(fsk_player_set_paused(app->player, 0, false, &error));
    harness_step(app, 5000, &face, 1);
    assert_int_equal(fsk_player_position_us(app->player, 0), 150000);
    harness_step(app, 5050, &face, 1);
    assert_int_equal(harness_frame(app, 0, 7), 2);
    assert_string_equal(harness_events(app), "stop:pop.wav play:pop.wav");
    harness_destroy(app);
}

TEST(a_pause_without_any_update_makes_no_jump_either) {
    harness *app = harness_create(PLAIN);
    harness_step(app, 0, &face, 1);
    harness_step(app, 150, &face, 1);
    assert_ok(fsk_player_set_paused(app->player, FSK_ALL_SLOTS, true, &error));
    assert_ok(fsk_player_set_paused(app->player, FSK_ALL_SLOTS, false, &error));
    harness_step(app, 60000, &face, 1);
    assert_int_equal(fsk_player_position_us(app->player, 0), 150000);
    harness_destroy(app);
}

TEST(seeking_gives_what_playing_there_gives) {
    static const char config[] =
        "{'nodes':[{" ON_NOSE ",'isloop':0,'duration':70,'fadeIn':90,'fadeOut':200,'delay':40},"
        "{" ON_NOSE ",'after':0,'isloop':0,'delay':55,'holdLastFrame':true},"
        "{'type':'screen','dirname':'a','after':1,'duration':33.3,'fadeIn':300},"
        "{" ON_NOSE ",'trigger':'faceFound','duration':45},{" ON_NOSE ",'after':3},"
        "{'type':'screen','dirname':'a','trigger':'faceFound','triggerMode':'hold'},"
        "{" ON_NOSE ",'trigger':'smile'}]}";
    harness *played = harness_create(config);
    harness *sought = harness_create(config);
    size_t drawn = 0;
    for (int time_ms = 0; time_ms < 1500; time_ms += 7) {
        harness_step(played, time_ms, &face, 1);
        // From somewhere else, in both directions.
        assert_ok(fsk_player_seek(sought->player, 0, time_ms * 7919LL % 3000 * 1000, &error));
        harness_step(sought, 2 * time_ms, &face, 1);
        assert_ok(fsk_player_seek(sought->player, FSK_ALL_SLOTS, time_ms * 1000LL, &error));
        harness_step(sought, 2 * time_ms + 1, &face, 1);
        assert_int_equal(sought->list->placements.count, played->list->placements.count);
        for (uint32_t i = 0; i < played->list->placements.count; i++, drawn++) {
            const fsk_placement *expected = FSK_ITEM(fsk_placement, played->list->placements, i);
            assert_int_equal(harness_frame(sought, expected->node, 7), expected->frame);
            assert_near(harness_placement(sought, expected->node, 7)->opacity, expected->opacity,
                        1e-6);
        }
    }
    assert_true(drawn > 600);
    assert_null(strstr(harness_events(sought), "end:"));
    assert_fails(fsk_player_seek(sought->player, 0, -1, &error), FSK_ERROR_ARGUMENT, "0 or more");
    harness_destroy(played);
    harness_destroy(sought);
}

TEST(a_scrubber_seeks_while_paused_and_play_goes_on_from_there) {
    harness *app = harness_create(PLAIN);
    assert_ok(fsk_player_set_paused(app->player, 0, true, &error));
    assert_ok(fsk_player_seek(app->player, 0, 250000, &error));
    harness_update(app, 0);
    harness_step(app, 900, &face, 1);
    assert_int_equal(harness_frame(app, 0, 7), 2);
    assert_ok(fsk_player_set_paused(app->player, 0, false, &error));
    harness_step(app, 1000, &face, 1);
    harness_step(app, 1050, &face, 1);
    assert_int_equal(harness_frame(app, 0, 7), 3);
    harness_destroy(app);
}

TEST(with_a_timeout_a_stalled_trackers_faces_are_dropped) {
    for (int timeout_ms = 0; timeout_ms <= 500; timeout_ms += 500) {
        harness *app = harness_create(PLAIN);
        assert_ok(fsk_player_set_face_timeout(app->player, timeout_ms * 1000LL, &error));
        harness_step(app, 1000, &face, 1);
        harness_update(app, 1499);
        assert_non_null(harness_find(app, 0, 7));
        harness_events(app);
        harness_update(app, 1500);
        assert_string_equal(harness_events(app), timeout_ms ? "-faceFound@7" : "");
        harness_step(app, 1600, &face, 1);
        assert_non_null(harness_find(app, 0, 7));
        harness_destroy(app);
    }
}

TEST(a_seek_holds_for_a_face_that_comes_with_it_or_during_a_pause) {
    for (int comes_later = 0; comes_later < 2; comes_later++) {
        harness *app = harness_create(
            "{'nodes':[{" ON_NOSE ",'trigger':'faceFound','isloop':0},{" ON_NOSE
            ",'after':0},{" ON_NOSE ",'trigger':'faceFound','triggerMode':'toggle'}]}");
        assert_ok(fsk_player_set_paused(app->player, 0, true, &error));
        assert_ok(fsk_player_seek(app->player, 0, 1050000, &error));
        harness_step(app, 0, &face, comes_later ? 0 : 1);
        harness_step(app, 30, &face, 1);
        assert_int_equal(harness_frame(app, 0, 7), -1);
        assert_int_equal(harness_frame(app, 1, 7), 2);
        assert_int_equal(harness_frame(app, 2, 7), 2);
        harness_destroy(app);
    }
}

TEST(a_sound_that_plays_once_is_not_repeated_after_a_pause_or_a_seek) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'sound':'pop.wav'},{" ON_NOSE
                                  ",'sound':'pop.wav','isloop':0,'holdLastFrame':true}]}");
    harness_step(app, 0, &face, 1);
    harness_step(app, 500, &face, 1);
    harness_events(app);
    assert_ok(fsk_player_set_paused(app->player, 0, true, &error));
    harness_step(app, 600, &face, 1);
    assert_ok(fsk_player_set_paused(app->player, 0, false, &error));
    harness_step(app, 700, &face, 1);
    assert_ok(fsk_player_seek(app->player, 0, 200000, &error));
    harness_step(app, 800, &face, 1);
    assert_string_equal(harness_events(app), "stop:pop.wav stop:pop.wav");
    assert_ok(fsk_player_seek(app->player, 0, 0, &error));
    harness_step(app, 900, &face, 1);
    assert_string_equal(harness_events(app), "play:pop.wav play:pop.wav");
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_delay_puts_off_a_start_by_time_trigger_or_another_node),
        cmocka_unit_test(a_trigger_that_is_released_within_the_delay_shows_nothing),
        cmocka_unit_test(a_paused_slot_follows_the_face_and_resumes_without_a_jump),
        cmocka_unit_test(a_pause_without_any_update_makes_no_jump_either),
        cmocka_unit_test(seeking_gives_what_playing_there_gives),
        cmocka_unit_test(a_scrubber_seeks_while_paused_and_play_goes_on_from_there),
        cmocka_unit_test(with_a_timeout_a_stalled_trackers_faces_are_dropped),
        cmocka_unit_test(a_seek_holds_for_a_face_that_comes_with_it_or_during_a_pause),
        cmocka_unit_test(a_sound_that_plays_once_is_not_repeated_after_a_pause_or_a_seek),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
