#include "player/harness.h"

#include <facesticker/photo.h>

#include <math.h>

#define ON_SCREEN(keys, emitter)                                                                   \
    "{'nodes':[{'type':'particles','dirname':'a'" keys ",'emitter':{" emitter "}}]}"
#define ON_FACE(keys, emitter) ON_SCREEN(",'facePos':43" keys, emitter)

static harness *play(const char *config) {
    harness *app = harness_create(config);
    fsk_player_set_seed(app->player, 1);
    app->view.top_down = true;
    return app;
}

static int count_of(const harness *app) {
    return (int)app->list->vertex_count / 4;
}

// In pixels. Corners 0 and 3 lie opposite each other.
static float corner_of(const harness *app, int particle, int corner, int axis) {
    const float *clip = app->list->vertices[4 * particle + corner].position;
    return (clip[axis] / clip[3] + 1) / 2 * (float)(axis ? HARNESS_HEIGHT_PX : HARNESS_WIDTH_PX);
}

static float middle_of(const harness *app, int particle, int axis) {
    return (corner_of(app, particle, 0, axis) + corner_of(app, particle, 3, axis)) / 2;
}

TEST(a_particle_flies_as_physics_says) {
    const double drags[] = {0, 0.5, 4};
    for (int i = 0; i < 3; i++) {
        harness *app = play(
            make_path(
                ON_SCREEN(
                    "", "'burst':1,'life':2000,'speed':0.5,'direction':90,'gravity':0.4,'drag':%g"),
                drags[i])
                .text);
        harness_update(app, 0);
        harness_update(app, 1000);
        const double k = drags[i] + 1e-5;
        assert_near(middle_of(app, 0, 0), 360 + 720 * 0.5 * -expm1(-k) / k, 2);
        assert_near(middle_of(app, 0, 1), 640 + 720 * 0.4 * (k + expm1(-k)) / (k * k), 1);
        harness_destroy(app);
    }
}

TEST(size_spin_colour_and_opacity_change_over_life) {
    harness *app = play(ON_SCREEN(
        "", "'burst':1,'speed':0,'size':0.1,'spin':360,'sizeOverLife':[1,5],'colors':['#ff8000'],"
            "'colorOverLife':['#ffffff','#000000'],'opacityOverLife':[0,1,0]"));
    harness_update(app, 0);
    harness_update(app, 250);
    // A quarter turn clockwise: its top edge, twice 72 px long, now runs down.
    assert_near(corner_of(app, 0, 1, 1) - corner_of(app, 0, 0, 1), 144, 1);
    assert_near(corner_of(app, 0, 1, 0) - corner_of(app, 0, 0, 0), 0, 1);
    assert_near(app->list->vertices[0].opacity, 0.5, 1e-4);
    assert_memory_equal(app->list->vertex_tints, ((uint8_t[]){191, 96, 0}), 3);
    harness_destroy(app);
}

TEST(two_thousand_are_one_draw_allocate_nothing_and_do_not_depend_on_the_frame_rate) {
    harness *apps[3];
    for (int run = 0; run < 3; run++) {
        harness *app = apps[run] = play(ON_SCREEN(
            "", "'rate':1000,'life':2000,'speed':[0.1,0.4],'x':[-0.3,0.3],'spin':[-90,90]"));
        fsk_player_set_seed(app->player, run == 2);
        harness_update(app, 0);
        const size_t calls = app->heap.calls;
        for (int time_ms = 0; time_ms <= 3000; time_ms += run ? 1500 : 20) {
            harness_update(app, time_ms);
        }
        assert_int_equal(app->heap.calls, calls);
        assert_int_equal(app->list->commands.count, 1);
        assert_int_equal(count_of(app), 2000);
    }
    const size_t size = 8000 * sizeof(fsk_sprite_vertex);
    assert_memory_equal(apps[0]->list->vertices, apps[1]->list->vertices, size);
    assert_memory_not_equal(apps[0]->list->vertices, apps[2]->list->vertices, size);
    int quarters[4] = {0};
    for (int i = 0; i < 2000; i++) {
        quarters[(middle_of(apps[0], i, 0) > 360) + 2 * (middle_of(apps[0], i, 1) > 640)]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_in_range(quarters[i], 430, 570);
    }
    for (int run = 0; run < 3; run++) {
        harness_destroy(apps[run]);
    }
}

TEST(bursts_overlap_and_live_on_after_their_trigger) {
    harness *app = play(ON_SCREEN(",'trigger':'tap'", "'burst':30,'life':1000"));
    const int counts_at_ms[][3] = {{0, 0, 0},     {100, 1, 30},  {400, 1, 60},
                                   {1099, 0, 60}, {1101, 0, 30}, {1500, 0, 0}};
    for (int i = 0; i < 6; i++) {
        if (counts_at_ms[i][1]) {
            assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
        }
        harness_update(app, counts_at_ms[i][0]);
        assert_int_equal(count_of(app), counts_at_ms[i][2]);
    }
    harness_destroy(app);
}

TEST(a_held_trigger_emits_until_it_is_released) {
    harness *app = play(ON_FACE(",'trigger':'mouthOpen'", "'rate':100,'life':2000"));
    int at_release = 0;
    for (int time_ms = 0; time_ms <= 1500; time_ms += 20) {
        harness_step(app, time_ms,
                     &(harness_face){.x_px = 360, .y_px = 640, .jaw_open = (float)(time_ms < 500)},
                     1);
        at_release = time_ms == 900 ? count_of(app) : at_release;
    }
    assert_in_range(at_release, 35, 70);
    assert_int_equal(count_of(app), at_release);
    harness_destroy(app);
}

TEST(particles_go_with_the_head_or_stay_where_they_were_born_in_any_view) {
    for (int run = 0; run < 6; run++) {
        const bool stays = run > 0;
        harness *app =
            play(make_path(ON_FACE("", "'rate':10,'life':1000,'speed':0,'stay':%d"), stays).text);
        app->view.mirrored = run == 3;
        for (int time_ms = 0; time_ms <= 1950; time_ms += run == 2 ? 150 : 10) {
            harness_step(app, time_ms,
                         &(harness_face){.x_px = 100 + (float)time_ms / 5, .y_px = 640}, 1);
        }
        fsk_snapshot *snapshot = NULL;
        if (run == 4) {
            const fsk_tracking photo =
                harness_tracking(app, 1950, &(harness_face){.x_px = 490, .y_px = 640}, 1);
            assert_ok(fsk_player_take_snapshot(app->player, &snapshot, &error));
            assert_ok(fsk_snapshot_build(snapshot, &app->view, &photo, app->list, &error));
        }
        app->view.width_px /= 1 + (run == 5);
        app->view.height_px /= 1 + (run == 5);
        if (run == 5) {
            harness_update(app, 1950);
        }
        assert_int_equal(count_of(app), 10);
        for (int i = 0; i < 10; i++) {
            const float x_px = stays ? 300.0f + 20.0f * (float)i : 490;
            assert_near(middle_of(app, i, 0), run == 3 ? 720 - x_px : x_px, 0.5);
        }
        fsk_snapshot_destroy(snapshot);
        harness_destroy(app);
    }
}

TEST(too_many_particles_or_none_are_refused) {
    const char *const cases[][2] = {
        {ON_SCREEN("", "'rate':2001,'life':[1,2000]"),
         "4002 particles at once, but the limit is 4000"},
        {ON_SCREEN("", "'burst':500,'period':100"), "5000 particles"},
        {ON_SCREEN("", "'life':5"), "emits nothing"},
        {ON_SCREEN("", "'rate':1,'size':[1,2,3]"), "the least and the most"}};
    for (int i = 0; i < 4; i++) {
        const path folder = scratch_folder();
        harness_write_pack(folder.text, cases[i][0]);
        fsk_pack *pack = NULL;
        assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error),
                     i < 2 ? FSK_ERROR_LIMIT : FSK_ERROR_FORMAT, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_flies_as_physics_says),
        cmocka_unit_test(size_spin_colour_and_opacity_change_over_life),
        cmocka_unit_test(
            two_thousand_are_one_draw_allocate_nothing_and_do_not_depend_on_the_frame_rate),
        cmocka_unit_test(bursts_overlap_and_live_on_after_their_trigger),
        cmocka_unit_test(a_held_trigger_emits_until_it_is_released),
        cmocka_unit_test(particles_go_with_the_head_or_stay_where_they_were_born_in_any_view),
        cmocka_unit_test(too_many_particles_or_none_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
