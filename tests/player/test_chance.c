// Pickers, and random choices among nodes.
#include "player/harness.h"

#include <string.h>

static const harness_face pair[2] = {{.id = 1, .x_px = 200, .y_px = 300},
                                     {.id = 2, .x_px = 500, .y_px = 900}};

// Returns how many picks there were, and gives the last for each face.
static int poll_picks(harness *app, int results[3], char name[16]) {
    int count = 0;
    for (fsk_event event = FSK_INIT(fsk_event); fsk_player_poll_event(app->player, &event);) {
        if (event.type == FSK_EVENT_PICKED) {
            results[event.face_id] = event.result;
            memcpy(name, event.name, strlen(event.name) + 1);
            count++;
        }
    }
    return count;
}

static int pick_with(fsk_pack *pack, const uint64_t *seed, int step_ms, int results[3]) {
    harness *app = harness_play(fsk_pack_retain(pack));
    if (seed) {
        fsk_player_set_seed(app->player, *seed);
    }
    int changes = 0;
    for (int time_ms = 0, last = -1; time_ms <= 1500; time_ms += step_ms) {
        harness_step(app, time_ms, pair, 2);
        changes += last != harness_frame(app, 0, 1);
        last = harness_frame(app, 0, 1);
    }
    char name[16];
    assert_int_equal(poll_picks(app, results, name), 2);
    assert_int_equal(results[1], harness_frame(app, 0, 1));
    assert_int_equal(results[2], harness_frame(app, 0, 2));
    harness_destroy(app);
    return changes;
}

TEST(a_picker_spins_and_stops_on_any_frame_for_each_face_as_the_seed_says) {
    fsk_pack *pack = harness_open_pack("{'nodes':[{" ON_NOSE ",'pick':1000,'duration':50}]}");
    int counts[2][HARNESS_FRAME_COUNT] = {0};
    int same_count = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        int results[3][3] = {0};
        assert_int_equal(pick_with(pack, &seed, 25, results[0]), 11);
        pick_with(pack, &seed, 500, results[1]);
        pick_with(pack, NULL, 500, results[2]);
        assert_memory_equal(results[0], results[1], sizeof results[0]);
        counts[0][results[0][1]]++;
        counts[1][results[2][1]]++;
        same_count += results[0][1] == results[0][2];
    }
    for (int frame = 0; frame < HARNESS_FRAME_COUNT; frame++) {
        assert_in_range(counts[0][frame], 12, 40);
        assert_in_range(counts[1][frame], 1, 99);
    }
    assert_in_range(same_count, 12, 40);
    fsk_pack_release(pack);
}

#define OPTION(keys, more) "{" ON_NOSE ",'choice':{'group':'g'," keys "}" more "}"

TEST(one_option_plays_on_each_face_by_its_weight_and_stays) {
    fsk_pack *pack =
        harness_open_pack("{'nodes':[" OPTION("'option':'cat','weight':3", "") "," OPTION(
            "'option':'dog'", "") "," OPTION("'option':'cat'", "") "]}");
    int cat_count = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        harness *app = harness_play(fsk_pack_retain(pack));
        fsk_player_set_seed(app->player, seed);
        harness_step(app, 0, pair, 2);
        harness_step(app, 5000, pair, 2);
        int results[3] = {0};
        char name[16] = "";
        assert_int_equal(poll_picks(app, results, name), 2);
        assert_string_equal(name, results[2] ? "dog" : "cat");
        for (int id = 1; id <= 2; id++) {
            for (int node = 0; node < 3; node++) {
                assert_int_equal(harness_find(app, node, id) != NULL, results[id] == node % 2);
            }
            cat_count += results[id] == 0;
        }
        harness_destroy(app);
    }
    assert_in_range(cat_count, 130, 170);
    fsk_pack_release(pack);
}

TEST(each_trigger_chooses_anew_and_only_the_chosen_node_is_followed_and_heard) {
#define TAPPED(option, more)                                                                       \
    "{'type':'screen','dirname':'a','trigger':'tap','holdLastFrame':true,'name':'" option          \
    "','choice':{'group':'g'}" more "}"
    harness *app = harness_create("{'nodes':[" TAPPED("a", "") "," TAPPED(
        "b", ",'sound':'pop.wav'") ",{'type':'screen','dirname':'a','name':'c','after':'b','isloop'"
                                   ":0}]}");
    fsk_player_set_seed(app->player, 7);
    int b_count = 0;
    for (int round = 0; round < 40; round++) {
        assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
        harness_update(app, round * 1000LL);
        const bool is_b = harness_find(app, 1, 0);
        assert_int_equal(app->list->placements.count, 1);
        assert_int_equal(strstr(harness_events(app), "play:pop.wav") != NULL, is_b);
        harness_update(app, round * 1000LL + 500);
        assert_int_equal(harness_find(app, 2, 0) != NULL, is_b);
        harness_update(app, round * 1000LL + 950);
        harness_events(app);
        b_count += is_b;
    }
    assert_in_range(b_count, 10, 30);
    harness_destroy(app);
}

TEST(the_end_of_a_node_starts_one_option_and_no_other_after_that) {
#define PRIZE(option)                                                                              \
    "{'type':'screen','dirname':'a','after':'card','isloop':0,'name':'" option                     \
    "','choice':{'group':'g'}}"
    for (uint64_t seed = 0; seed < 8; seed++) {
        harness *app = harness_create(
            "{'nodes':[{'type':'screen','dirname':'a','name':'card','isloop':0}," PRIZE(
                "a") "," PRIZE("b") "]}");
        fsk_player_set_seed(app->player, seed);
        int pick_count = 0;
        for (int64_t time_ms = 0; time_ms < 4000; time_ms += 50) {
            harness_update(app, time_ms);
            pick_count += strstr(harness_events(app), "pick:") != NULL;
        }
        assert_int_equal(pick_count, 1);
        harness_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picker_spins_and_stops_on_any_frame_for_each_face_as_the_seed_says),
        cmocka_unit_test(one_option_plays_on_each_face_by_its_weight_and_stays),
        cmocka_unit_test(each_trigger_chooses_anew_and_only_the_chosen_node_is_followed_and_heard),
        cmocka_unit_test(the_end_of_a_node_starts_one_option_and_no_other_after_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
