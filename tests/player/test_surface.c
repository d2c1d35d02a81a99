#include "face/posed_face.h"
#include "player/harness.h"
#include "toolkit/track.h"

#include <facesticker/surface.h>

#include <string.h>

static const harness_face turned = {.id = 7, .x_px = 300, .y_px = 400, .yaw = 0.4f, .roll = 0.2f};
static fsk_face_surface surface = {.struct_size = sizeof surface};
static float points[FSK_SURFACE_VERTEX_COUNT][3];

enum {
    NOSE_VERTEX = 4,
    CHEEK_VERTEX = 205, ///< No landmark is made from it.
};

static harness *keeping_surfaces(void) {
    harness *app = harness_play(NULL);
    assert_ok(fsk_player_set_face_surfaces(app->player, true, &error));
    return app;
}

static void read_surface(harness *app, const fsk_tracking *tracking) {
    assert_ok(fsk_player_submit_faces(app->player, tracking, &error));
    assert_ok(fsk_player_update(app->player, tracking->time_us, &error));
    assert_ok(fsk_player_get_face_surface(app->player, 0, &surface, &error));
}

// Submits `points` as MediaPipe's.
static void measure(harness *app, int64_t time_ms) {
    const fsk_face face = {
        .points = points, .point_count = FSK_SURFACE_VERTEX_COUNT, .id = 7, .has_id = true};
    fsk_tracking tracking = posed_as_tracking(&face, 1, time_ms * 1000);
    tracking.layout = FSK_LAYOUT_MEDIAPIPE468;
    tracking.has_z = true;
    read_surface(app, &tracking);
}

static void make_points_with_a_swollen_cheek(void) {
    harness *app = keeping_surfaces();
    const fsk_tracking tracking = harness_tracking(app, 0, &turned, 1);
    read_surface(app, &tracking);
    memcpy(points, surface.positions_px, sizeof points);
    points[CHEEK_VERTEX][0] -= 9;
    harness_destroy(app);
}

TEST(a_fitted_surface_lies_on_the_landmarks_and_faces_the_way_of_the_head) {
    harness *app = keeping_surfaces();
    const fsk_tracking tracking = harness_tracking(app, 0, &turned, 1);
    read_surface(app, &tracking);
    assert_false(surface.measured);
    static const int pairs[][2] = {{NOSE_VERTEX, 46}, {33, 52}, {263, 61}, {61, 84}, {152, 16}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        assert_near(points_apart(surface.positions_px[pairs[i][0]], app->points[0][pairs[i][1]]), 0,
                    3);
    }
    const int forehead = 151;
    assert_near(surface.normals[forehead][2], -cosf(turned.yaw), 0.1);
    assert_true(surface.positions_px[NOSE_VERTEX][2] < -20);
    harness_destroy(app);
}

TEST(measured_points_are_used_as_they_are_and_smoothed_on_request) {
    make_points_with_a_swollen_cheek();
    harness *app = keeping_surfaces();
    measure(app, 0);
    assert_true(surface.measured);
    for (int i = 0; i < FSK_SURFACE_VERTEX_COUNT; i++) {
        assert_near(points_apart(surface.positions_px[i], points[i]), 0, 0.1);
    }
    fsk_player_set_smoothing(app->player, true);
    const float steady_px = points[CHEEK_VERTEX][1];
    for (int frame = 1; frame < 20; frame++) {
        points[CHEEK_VERTEX][1] = steady_px + (frame % 2 ? 1.0f : -1.0f);
        measure(app, frame * 33LL);
        assert_near(surface.positions_px[CHEEK_VERTEX][1], steady_px, 0.33);
    }
    harness_destroy(app);
}

TEST(a_surface_is_refused_unless_it_is_kept_and_there_is_a_face) {
    harness *app = harness_play(NULL);
    assert_fails(fsk_player_get_face_surface(app->player, 0, &surface, &error), FSK_ERROR_ARGUMENT,
                 "fsk_player_set_face_surfaces");
    assert_ok(fsk_player_set_face_surfaces(app->player, true, &error));
    assert_fails(fsk_player_get_face_surface(app->player, 0, &surface, &error), FSK_ERROR_ARGUMENT,
                 "no face 0");
    harness_destroy(app);
}

static bool shows_at(const harness *app, float x_px, float y_px) {
    return fsk_draw_list_hit_test(app->list, x_px, y_px) != NULL;
}

TEST(the_head_hides_a_sticker_behind_it_but_not_one_before_it) {
    static const struct {
        const char *keys;
        bool shows_on_face;
    } cases[] = {
        {"'depth':0.2", false}, {"'depth':-0.02", true}, {"'depth':0.2,'occluded':false", true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        harness *app =
            harness_create(make_path("{'nodes':[{" ON_NOSE ",'ratio':5,%s}]}", cases[i].keys).text);
        harness_step(app, 0, &(harness_face){.x_px = 360, .y_px = 640}, 1);
        assert_int_equal(shows_at(app, 360, 660), cases[i].shows_on_face);
        assert_int_equal(shows_at(app, 360 - 110, 640), cases[i].shows_on_face);
        assert_true(shows_at(app, 360 - 200, 640));
        harness_destroy(app);
    }
}

TEST(a_sticker_on_the_far_earlobe_is_hidden_at_45_degrees) {
    harness *app = harness_create(
        "{'nodes':[{'dirname':'a','facePos':'leftEarlobe','startIndex':52,'endIndex':61,'ratio':0."
        "2},{'dirname':'a','facePos':'rightEarlobe','startIndex':52,'endIndex':61,'ratio':0.2}]}");
    for (int near = 0; near < 2; near++) {
        harness_step(app, near,
                     &(harness_face){.x_px = 360, .y_px = 640, .yaw = DEGREES(near ? 45 : -45)}, 1);
        for (int node = 0; node < 2; node++) {
            const fsk_placement *placed = harness_placement(app, node, 0);
            assert_int_equal(shows_at(app, harness_centre(placed, 0), harness_centre(placed, 1)),
                             node == near);
        }
    }
    harness_destroy(app);
}

// Adds the mean distance over the vertices that face the viewer, in eye distances, for each frame.
static void add_errors(const char *clip, const char *tracker, double *total, int *count) {
    static fsk_face_surface reference;
    track tracks[2];
    harness *apps[2] = {keeping_surfaces(), keeping_surfaces()};
    assert_ok(track_read(shared_path(make_path("faces/%s.mediapipe478.json", clip).text).text,
                         &tracks[0], &error));
    assert_ok(track_read(shared_path(make_path("faces/%s.%s.json", clip, tracker).text).text,
                         &tracks[1], &error));
    for (size_t frame = 0; frame < tracks[0].frame_count; frame++) {
        const uint32_t face_count = tracks[0].frames[frame].face_count;
        for (uint32_t face = 0;
             face < face_count && tracks[1].frames[frame].face_count == face_count; face++) {
            for (int which = 0; which < 2; which++) {
                fsk_tracking one = tracks[which].frames[frame];
                one.faces += face;
                one.face_count = 1;
                reference = surface;
                fsk_player_reset_tracking(apps[which]->player);
                read_surface(apps[which], &one);
            }
            double sum = 0;
            int visible = 0;
            for (int i = 0; i < FSK_SURFACE_VERTEX_COUNT; i++) {
                visible += reference.normals[i][2] < 0;
                sum += reference.normals[i][2] < 0
                           ? points_apart(reference.positions_px[i], surface.positions_px[i])
                           : 0;
            }
            *total += sum / visible /
                      points_apart(reference.iris_centers_px[0], reference.iris_centers_px[1]);
            ++*count;
        }
    }
    for (int which = 0; which < 2; which++) {
        track_destroy(&tracks[which]);
        harness_destroy(apps[which]);
    }
}

static double mean_error(const char *tracker) {
    static const char *const clips[] = {"astronaut", "hopper", "laugh", "group",
                                        "turn",      "talk",   "pair"};
    shared_path("faces");
    double total = 0;
    int count = 0;
    for (size_t i = 0; i < sizeof clips / sizeof *clips; i++) {
        if (strcmp(clips[i], "pair") == 0 && strcmp(tracker, "facepp106") == 0) {
            continue; // That track is derived from the reference.
        }
        const double total_before = total;
        const int count_before = count;
        add_errors(clips[i], tracker, &total, &count);
        print_message("%s %s: %.1f%%\n", tracker, clips[i],
                      100 * (total - total_before) / (count - count_before));
    }
    print_message("%s, all %d faces: %.1f%% of the eye distance\n", tracker, count,
                  100 * total / count);
    return total / count;
}

TEST(a_fitted_surface_is_near_the_one_that_mediapipe_measures) {
    assert_near(mean_error("facepp106"), 0, 0.05);
    assert_near(mean_error("ibug68"), 0, 0.07);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fitted_surface_lies_on_the_landmarks_and_faces_the_way_of_the_head),
        cmocka_unit_test(measured_points_are_used_as_they_are_and_smoothed_on_request),
        cmocka_unit_test(a_surface_is_refused_unless_it_is_kept_and_there_is_a_face),
        cmocka_unit_test(the_head_hides_a_sticker_behind_it_but_not_one_before_it),
        cmocka_unit_test(a_sticker_on_the_far_earlobe_is_hidden_at_45_degrees),
        cmocka_unit_test(a_fitted_surface_is_near_the_one_that_mediapipe_measures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
