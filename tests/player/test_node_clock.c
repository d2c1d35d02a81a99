#include "player/harness.h"
#include "support/random.h"

#include <math.h>

static const harness_face calm = {.id = 7, .x_px = 360, .y_px = 500};
static const harness_face gaping = {.id = 7, .x_px = 360, .y_px = 500, .jaw_open = 1};

#define PACK(keys) "{'nodes':[{" ON_NOSE "," keys "}]}"

static int frame_at(harness *app, int64_t time_ms, const harness_face *face) {
    harness_step(app, time_ms, face, 1);
    return harness_frame(app, 0, face->id);
}

TEST(the_same_time_gives_the_same_frame_at_any_camera_rate) {
    rng random = {1};
    for (int round = 0; round < 12; round++) {
        const int duration_ms = 1 + (int)random_below(&random, 200);
        harness *app = harness_create(make_path(PACK("'duration':%d"), duration_ms).text);
        const int64_t start_ms = (int64_t)random_below(&random, 2000000) - 1000000;
        for (int64_t time_ms = 0; time_ms < 3000;) {
            assert_int_equal(frame_at(app, start_ms + time_ms, &calm),
                             time_ms / duration_ms % HARNESS_FRAME_COUNT);
            time_ms += round < 3 ? 1000 / (15 << round) : (int)random_below(&random, 300);
        }
        harness_destroy(app);
    }
}

TEST(looping_sequence_is_exact_to_the_microsecond_after_thirty_days) {
    harness *app = harness_create(PACK("'duration':33"));
    harness_step(app, 0, &calm, 1);
    const int64_t loops = 30LL * 24 * 3600 * 1000 / (33 * HARNESS_FRAME_COUNT);
    const int64_t boundary_us = loops * 33000 * HARNESS_FRAME_COUNT;
    for (int64_t time_us = 0; time_us < boundary_us; time_us += 3599999999) {
        assert_ok(fsk_player_update(app->player, time_us, &error));
    }
    for (int late_us = -1; late_us <= 0; late_us++) {
        assert_ok(fsk_player_update(app->player, boundary_us + late_us, &error));
        assert_ok(fsk_player_build(app->player, &app->view, app->list, &error));
        assert_int_equal(harness_frame(app, 0, 7), late_us < 0 ? HARNESS_FRAME_COUNT - 1 : 0);
    }
    harness_destroy(app);
}

TEST(a_clock_starts_at_the_first_face_and_is_shared_by_later_ones) {
    harness *app = harness_create(PACK("'duration':100"));
    harness_update(app, 0);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_NO_FACE);
    assert_int_equal(frame_at(app, 250, &calm), 0);
    harness_step(app, 460, (harness_face[]){calm, {.id = 8, .x_px = 100, .y_px = 200}}, 2);
    assert_int_equal(harness_frame(app, 0, 7), 2);
    assert_int_equal(harness_frame(app, 0, 8), 2);
    harness_destroy(app);
}

TEST(time_running_backwards_carries_on_from_the_same_frame) {
    harness *app = harness_create(PACK("'duration':100"));
    frame_at(app, 5000, &calm);
    assert_int_equal(frame_at(app, 5250, &calm), 2);
    assert_int_equal(frame_at(app, 10, &calm), 2);
    assert_int_equal(frame_at(app, 60, &calm), 3);
    harness_destroy(app);
}

TEST(a_sequence_that_does_not_loop_ends_or_holds_its_last_frame) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'isloop':0},"
                                  "{" ON_NOSE ",'isloop':0,'holdLastFrame':true}]}");
    frame_at(app, 0, &calm);
    assert_int_equal(frame_at(app, 399, &calm), 3);
    assert_int_equal(frame_at(app, 400, &calm), -1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_ENDED);
    frame_at(app, 9000, &calm);
    assert_int_equal(harness_frame(app, 1, 7), 3);
    harness_destroy(app);
}

TEST(hold_shows_while_the_trigger_holds_and_restarts_each_time) {
    harness *app = harness_create(PACK("'trigger':'mouthOpen'"));
    assert_int_equal(frame_at(app, 0, &calm), -1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_NOT_TRIGGERED);
    assert_int_equal(frame_at(app, 200, &gaping), 0);
    assert_int_equal(frame_at(app, 700, &gaping), 1);
    assert_int_equal(frame_at(app, 900, &calm), -1);
    assert_int_equal(frame_at(app, 1100, &gaping), 0);
    harness_destroy(app);
}

TEST(once_plays_to_its_end_and_ignores_triggers_meanwhile) {
    harness *app =
        harness_create(PACK("'trigger':'mouthOpen','triggerMode':'once','duration':200"));
    assert_int_equal(frame_at(app, 0, &gaping), 0);
    assert_int_equal(frame_at(app, 200, &calm), 1);
    assert_int_equal(frame_at(app, 400, &gaping), 2);
    assert_int_equal(frame_at(app, 800, &gaping), -1);
    assert_int_equal(frame_at(app, 1000, &calm), -1);
    assert_int_equal(frame_at(app, 1200, &gaping), 0);
    harness_destroy(app);
}

TEST(toggle_flips_at_each_beginning) {
    harness *app = harness_create(PACK("'trigger':'mouthOpen','triggerMode':'toggle'"));
    assert_int_equal(frame_at(app, 0, &gaping), 0);
    assert_int_equal(frame_at(app, 200, &calm), 2);
    assert_int_equal(frame_at(app, 400, &gaping), -1);
    assert_int_equal(frame_at(app, 600, &calm), -1);
    assert_int_equal(frame_at(app, 800, &gaping), 0);
    harness_destroy(app);
}

TEST(an_interrupted_fade_goes_on_from_where_it_was) {
    harness *app =
        harness_create(PACK("'trigger':'mouthOpen','fadeIn':400,'fadeOut':800,'opacity':0.5"));
    const struct {
        int64_t time_ms;
        const harness_face *face;
        float level;
    } steps[] = {{0, &gaping, 0},       {200, &gaping, 0.5f},  {300, &calm, 0.75f},
                 {700, &gaping, 0.25f}, {900, &gaping, 0.75f}, {1400, &calm, 1}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        harness_step(app, steps[i].time_ms, steps[i].face, 1);
        assert_near(harness_placement(app, 0, 7)->opacity, 0.5 * steps[i].level, 1e-6);
        assert_near(app->list->vertices[0].opacity, 0.5 * steps[i].level, 1e-6);
    }
    assert_int_equal(frame_at(app, 2200, &calm), -1);
    harness_destroy(app);
}

TEST(a_chain_of_nodes_keeps_time_across_a_long_gap) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'after':1},"
                                  "{" ON_NOSE ",'isloop':0,'after':2},{" ON_NOSE ",'isloop':0}]}");
    assert_int_equal(frame_at(app, 0, &calm), -1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_WAITING);
    assert_int_equal(frame_at(app, 1050, &calm), 2);
    assert_int_equal(app->list->placements.count, 1);
    harness_destroy(app);
}

TEST(a_trigger_counts_only_once_the_node_before_has_ended) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'after':1,'trigger':'tap'},"
                                  "{" ON_NOSE ",'isloop':0}]}");
    for (int time_ms = 0; time_ms <= 500; time_ms += 250) {
        assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
        assert_int_equal(frame_at(app, time_ms, &calm), time_ms < 400 ? -1 : 0);
    }
    harness_destroy(app);
}

TEST(triggered_state_follows_the_id_when_the_order_changes) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','triggerMode':'once'},"
                       "{" ON_NOSE ",'after':0},{'type':'screen','dirname':'a','after':0}]}");
    const harness_face other = {.id = 3, .x_px = 100, .y_px = 200};
    harness_step(app, 0, (harness_face[]){other, gaping}, 2);
    harness_step(app, 200, (harness_face[]){calm, other}, 2);
    assert_int_equal(harness_frame(app, 0, 7), 2);
    assert_int_equal(app->list->placements.count, 1);
    harness_step(app, 500, (harness_face[]){other, calm}, 2);
    assert_int_equal(harness_frame(app, 1, 7), 1);
    assert_int_equal(harness_frame(app, 1, 3), -1);
    assert_int_equal(harness_frame(app, 2, 0), 1);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_time_gives_the_same_frame_at_any_camera_rate),
        cmocka_unit_test(looping_sequence_is_exact_to_the_microsecond_after_thirty_days),
        cmocka_unit_test(a_clock_starts_at_the_first_face_and_is_shared_by_later_ones),
        cmocka_unit_test(time_running_backwards_carries_on_from_the_same_frame),
        cmocka_unit_test(a_sequence_that_does_not_loop_ends_or_holds_its_last_frame),
        cmocka_unit_test(hold_shows_while_the_trigger_holds_and_restarts_each_time),
        cmocka_unit_test(once_plays_to_its_end_and_ignores_triggers_meanwhile),
        cmocka_unit_test(toggle_flips_at_each_beginning),
        cmocka_unit_test(an_interrupted_fade_goes_on_from_where_it_was),
        cmocka_unit_test(a_chain_of_nodes_keeps_time_across_a_long_gap),
        cmocka_unit_test(a_trigger_counts_only_once_the_node_before_has_ended),
        cmocka_unit_test(triggered_state_follows_the_id_when_the_order_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
