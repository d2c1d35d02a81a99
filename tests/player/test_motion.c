// Keyframes, following the face, swinging, and frames with their own durations.
#include "player/harness.h"

#include <math.h>

static const harness_face still = {.x_px = 360, .y_px = 640};

#define NODE(keys) "{'nodes':[{" ON_NOSE "," keys "}]}"
#define KEYS(property, from, to, ease)                                                             \
    "'animate':{'" property "':{'keys':[{'at':0,'value':" from "},{'at':1000,'value':" to ease     \
    "}]}}"

static float opacity_at(harness *app, int64_t time_ms, harness_face face) {
    harness_step(app, time_ms, &face, 1);
    return harness_placement(app, 0, face.id)->opacity;
}

// The curves' values are those of a browser's CSS animations.
TEST(easings_are_those_of_css) {
    const struct {
        const char *ease;
        float at_a_quarter, at_half;
    } cases[] = {{"'linear'", 0.25f, 0.5f},
                 {"'ease'", 0.4085f, 0.8024f},
                 {"'ease-in'", 0.0935f, 0.3154f},
                 {"'ease-out'", 0.3781f, 0.6846f},
                 {"'Ease-In-Out'", 0.1292f, 0.5f},
                 {"'cubic-bezier(.25, .1, 0.25,1)'", 0.4085f, 0.8024f},
                 {"[0.42,0,1,1]", 0.0935f, 0.3154f},
                 {"'steps(3)'", 0, 1 / 3.0f},
                 {"'step-start'", 1, 1},
                 {"'bounce'", 0.4727f, 0.7656f}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        harness *app = harness_create(
            make_path(NODE(KEYS("opacity", "0", "1", ",'ease':%s")), cases[i].ease).text);
        opacity_at(app, 0, still);
        assert_near(opacity_at(app, 250, still), cases[i].at_a_quarter, 2e-4);
        assert_near(opacity_at(app, 500, still), cases[i].at_half, 2e-4);
        assert_near(opacity_at(app, 5000, still), 1, 0);
        harness_destroy(app);
    }
}

TEST(a_spring_overshoots_and_each_new_face_pops_in) {
    harness *app = harness_create(NODE(KEYS("ratio", "0", "1", ",'ease':'spring'")));
    const harness_face faces[2] = {still, {.id = 1, .x_px = 200, .y_px = 200}};
    float widest = 0;
    for (int time_ms = 0; time_ms <= 1000; time_ms += 20) {
        harness_step(app, time_ms, faces, 1);
        widest = fmaxf(widest, harness_width(harness_placement(app, 0, 0)));
    }
    harness_step(app, 1020, faces, 2);
    assert_near(widest / harness_width(harness_placement(app, 0, 0)), 1.25, 0.05);
    assert_near(harness_width(harness_placement(app, 0, 1)), 0, 0.1);
    harness_destroy(app);
}

TEST(keys_loop_and_the_apps_value_wins) {
    harness *app = harness_create(NODE("'animate':{'opacity':{'loop':true,'keys':[{'at':100,'value'"
                                       ":0.2},{'at':300,'value':1},{'at':400,'value':0.2}]}}"));
    assert_near(opacity_at(app, 0, still), 0.2, 1e-6);
    assert_near(opacity_at(app, 4200, still), 0.6, 1e-6);
    HARNESS_SET(app, (.key = "opacity"), 0.9f);
    assert_near(opacity_at(app, 4250, still), 0.9, 1e-6);
    harness_destroy(app);
}

TEST(a_node_that_plays_once_lasts_for_its_keys_and_starts_them_again) {
    harness *app = harness_create(NODE("'trigger':'tap'," KEYS("opacity", "1", "0", "")));
    harness_step(app, 0, &still, 1);
    for (int start_ms = 100; start_ms < 4000; start_ms += 2000) {
        assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
        assert_near(opacity_at(app, start_ms, still), 1, 0);
        assert_near(opacity_at(app, start_ms + 900, still), 0.1, 1e-6);
        harness_step(app, start_ms + 1000, &still, 1);
        assert_null(harness_find(app, 0, 0));
    }
    harness_destroy(app);
}

TEST(a_colour_is_animated) {
    harness *app = harness_create(NODE(KEYS("tint", "'#ff0000'", "'#0000ff'", "")));
    opacity_at(app, 0, still);
    opacity_at(app, 200, still);
    assert_memory_equal(app->list->vertex_tints, ((uint8_t[]){204, 0, 51}), 3);
    harness_destroy(app);
}

TEST(a_property_follows_a_signal_a_shape_or_an_angle) {
    const struct {
        const char *config;
        harness_face face;
        float opacity;
    } cases[] = {
#define FOLLOW(keys) "'follow':{'opacity':{'from':0.2,'to':1," keys "}}"
        {NODE(FOLLOW("'signal':'mouthOpen'")), {.jaw_open = 0}, 0.2f},
        {NODE(FOLLOW("'signal':'mouthOpen','max':0.3")), {.jaw_open = 1}, 1},
        {NODE(FOLLOW("'signal':'jawOpen'")), {.jaw_open = 0.5f}, 0.6f},
        {NODE(FOLLOW("'signal':'roll'")), {.roll = 0.3927f}, 0.8f},
        {"{'nodes':[{'type':'screen','dirname':'a'," FOLLOW(
             "'signal':'yaw','min':0,'max':40") "}]}",
         {.yaw = 0.349f},
         0.6f},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        harness *app = harness_create(cases[i].config);
        assert_near(opacity_at(app, 0, cases[i].face), cases[i].opacity, 0.02);
        harness_destroy(app);
    }
}

TEST(mistakes_are_named) {
    const char *const cases[][2] = {
        {NODE(KEYS("ration", "0", "1", "")),
         "animate has \"ration\", but the properties of this node are visible, opacity"},
        {NODE(KEYS("opacity", "0", "2", "")), "animate.opacity: its values must be from 0 to 1"},
        {NODE(KEYS("tint", "0", "1", "")), "its values must be colours"},
        {NODE(KEYS("ratio", "0", "1", ",'ease':'wobble'")),
         "animate.ratio.keys[1].ease is \"wobble\""},
        {NODE(KEYS("ratio", "0", "1", ",'ease':[2,0,1,1]")), "first and third numbers"},
        {NODE("'animate':{'ratio':{'keys':[{'at':5,'value':1},{'at':4,'value':1}]}}"), "sort them"},
        {NODE(KEYS("opacity", "0", "1", "") "," FOLLOW("'signal':'smile'")), "is already animated"},
        {NODE(FOLLOW("'signal':'grin'")), "or a signal: mouthOpen"},
        {NODE(FOLLOW("'signal':'smile','min':1")), "needs a min that is below its max"},
        {NODE("'duration':[10,20,30]"), "duration lists 3 times, but there are 4 frames"},
        {NODE("'trimmed':[0,0,10,10]"), "within the node's width and height"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const path folder = scratch_folder();
        harness_write_pack(folder.text, cases[i][0]);
        fsk_pack *pack = NULL;
        assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_FORMAT,
                     cases[i][1]);
    }
}

TEST(each_frame_may_have_its_own_duration) {
    harness *app = harness_create(NODE("'duration':[10,200,40,50]"));
    const int frames_at_ms[][2] = {{0, 0},   {9, 0},   {10, 1},  {209, 1},
                                   {210, 2}, {250, 3}, {300, 0}, {3000 + 249, 2}};
    for (size_t i = 0; i < sizeof frames_at_ms / sizeof *frames_at_ms; i++) {
        harness_step(app, frames_at_ms[i][0], &still, 1);
        assert_int_equal(harness_frame(app, 0, 0), frames_at_ms[i][1]);
    }
    harness_destroy(app);
}

// How far the sticker's middle is to the right of the face's.
static float lean_px(harness *app, int time_ms) {
    const float x_px = 300 + fminf((float)time_ms, 300) / 5;
    harness_step(app, time_ms, &(harness_face){.x_px = x_px, .y_px = 640}, 1);
    return harness_centre(harness_placement(app, 0, 0), 0) -
           (app->view.mirrored ? 720 - x_px : x_px);
}

TEST(a_swinging_sticker_trails_the_head_overshoots_and_rests_at_any_frame_rate) {
    float leans_px[4] = {0};
    for (int run = 0; run < 4; run++) {
        harness *app = harness_create(run < 3 ? NODE("'offsetY':-3,'swing':true")
                                              : NODE("'offsetY':3,'flipY':true,'swing':true"));
        app->view.mirrored = run == 2;
        const float side = run == 2 ? -1 : 1;
        float ahead_px = 0;
        for (int time_ms = 0; time_ms <= 4000; time_ms += run == 1 ? 10 : 50) {
            const float lean = side * lean_px(app, time_ms);
            leans_px[run] = time_ms == 100 ? lean : leans_px[run];
            ahead_px = fmaxf(ahead_px, lean);
        }
        assert_true(leans_px[run] < -4 && ahead_px > 4);
        assert_near(leans_px[run], leans_px[0], 0.5);
        assert_near(lean_px(app, 4050), 0, 0.1);
        harness_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(easings_are_those_of_css),
        cmocka_unit_test(a_spring_overshoots_and_each_new_face_pops_in),
        cmocka_unit_test(keys_loop_and_the_apps_value_wins),
        cmocka_unit_test(a_node_that_plays_once_lasts_for_its_keys_and_starts_them_again),
        cmocka_unit_test(a_colour_is_animated),
        cmocka_unit_test(a_property_follows_a_signal_a_shape_or_an_angle),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(each_frame_may_have_its_own_duration),
        cmocka_unit_test(a_swinging_sticker_trails_the_head_overshoots_and_rests_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
