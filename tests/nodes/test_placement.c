#include "core/json.h"
#include "player/harness.h"

#include <math.h>
#include <stdio.h>

static const harness_face frontal = {.id = 1, .x_px = 300, .y_px = 500};

static void assert_box(const fsk_placement *placement, float left, float top, float right,
                       float bottom) {
    for (int corner = 0; corner < 4; corner++) {
        assert_near(placement->corners_px[corner][0], corner % 2 ? right : left, 0.01);
        assert_near(placement->corners_px[corner][1], corner / 2 ? bottom : top, 0.01);
    }
}

static float width_of(const fsk_placement *placement) {
    return placement->corners_px[1][0] - placement->corners_px[0][0];
}

static double number_at(const cJSON *array, int index) {
    return cJSON_GetArrayItem(array, index)->valuedouble;
}

static void check_worked_case(const cJSON *worked) {
    cJSON *node = cJSON_GetObjectItem(worked, "node");
    cJSON_AddStringToObject(node, "dirname", "a");
    char *keys = cJSON_PrintUnformatted(node);
    harness *app = harness_create(make_path("{'nodes':[%s]}", keys).text);
    cJSON_free(keys);

    const harness_face face = {.yaw = (float)cJSON_GetObjectItem(worked, "yaw")->valuedouble,
                               .pitch = (float)cJSON_GetObjectItem(worked, "pitch")->valuedouble,
                               .roll = (float)cJSON_GetObjectItem(worked, "roll")->valuedouble};
    fsk_tracking tracking = harness_tracking(app, 0, &face, 1);
    const cJSON *size = cJSON_GetObjectItem(worked, "picture");
    tracking.width_px = app->view.width_px = (int)number_at(size, 0);
    tracking.height_px = app->view.height_px = (int)number_at(size, 1);
    const cJSON *point = NULL;
    cJSON_ArrayForEach(point, cJSON_GetObjectItem(worked, "points")) {
        float *landmark = app->points[0][strtol(point->string, NULL, 10)];
        landmark[0] = (float)number_at(point, 0);
        landmark[1] = (float)number_at(point, 1);
    }
    assert_ok(fsk_player_submit_faces(app->player, &tracking, &error));
    harness_update(app, 0);
    for (int corner = 0; corner < 4; corner++) {
        const cJSON *expected = cJSON_GetArrayItem(cJSON_GetObjectItem(worked, "corners"), corner);
        assert_near(harness_placement(app, 0, 0)->corners_px[corner][0], number_at(expected, 0),
                    0.01);
        assert_near(harness_placement(app, 0, 0)->corners_px[corner][1], number_at(expected, 1),
                    0.01);
    }
    harness_destroy(app);
}

TEST(all_worked_cases_match_within_a_hundredth_of_a_pixel) {
    char *text = read_file(shared_path("corners.json").text, NULL);
    cJSON *cases = cJSON_Parse(text);
    assert_int_equal(cJSON_GetArraySize(cases), 24);
    const cJSON *worked = NULL;
    cJSON_ArrayForEach(worked, cases) {
        check_worked_case(worked);
    }
    cJSON_Delete(cases);
    free(text);
}

// The formula of docs/pack-format.md, multiplied out by hand.
TEST(a_turned_sticker_follows_the_formula) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'ratio':1.5,'offsetX':0.4,'offsetY':-1.2,'width':3,"
                       "'height':2,'keepSize':false}]}");
    const harness_face face = {.x_px = 200, .y_px = 900, .yaw = 0.6f, .pitch = -0.4f, .roll = 2.0f};
    harness_step(app, 0, &face, 1);
    float(*points)[2] = app->points[0];
    const float width = 1.5f * hypotf(points[52][0] - points[61][0], points[52][1] - points[61][1]);
    for (int corner = 0; corner < 4; corner++) {
        const float u = width / 2 * (0.4f + (corner % 2 ? 1.0f : -1.0f));
        const float v = width / 3 * (-1.2f + (corner / 2 ? 1.0f : -1.0f));
        const float x = u * cosf(face.yaw) + v * sinf(face.pitch) * sinf(face.yaw);
        const float y = v * cosf(face.pitch);
        const float z = -u * sinf(face.yaw) + v * sinf(face.pitch) * cosf(face.yaw);
        const float shrink = 1920 / (1920 + z);
        const float *actual = harness_placement(app, 0, 0)->corners_px[corner];
        assert_near(actual[0], points[46][0] + (x * cosf(2) - y * sinf(2)) * shrink, 0.01);
        assert_near(actual[1], points[46][1] + (x * sinf(2) + y * cosf(2)) * shrink, 0.01);
        assert_near(app->list->vertices[corner].position[3], 1 / shrink, 1e-5);
        assert_near(app->list->vertices[corner].position[2], 0, 0);
    }
    harness_destroy(app);
}

TEST(an_anchor_may_be_a_mean_or_a_place) {
    harness *app = harness_create("{'nodes':[{'dirname':'a','facePos':[52,16],'startIndex':52,"
                                  "'endIndex':61},{'dirname':'a','facePos':'chin','startIndex':52,"
                                  "'endIndex':61}]}");
    harness_step(app, 0, &frontal, 1);
    float(*points)[2] = app->points[0];
    const float half = (points[61][0] - points[52][0]) / 2;
    const float x = (points[52][0] + points[16][0]) / 2;
    const float y = (points[52][1] + points[16][1]) / 2;
    assert_box(harness_placement(app, 0, 1), x - half, y - half / 2, x + half, y + half / 2);
    assert_near(harness_placement(app, 1, 1)->corners_px[0][1], points[16][1] - half / 2, 0.01);
    harness_destroy(app);
}

TEST(a_turn_shortens_the_span_only_without_keep_size) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'followYaw':false,'keepSize':false},{" ON_NOSE
                       ",'followYaw':false}]}");
    harness_step(app, 0, &frontal, 1);
    const float full = width_of(harness_placement(app, 0, 1));
    harness_step(app, 100, &(harness_face){.id = 1, .x_px = 300, .y_px = 500, .yaw = 0.7f}, 1);
    assert_near(width_of(harness_placement(app, 0, 1)), full * cosf(0.7f), 0.05);
    assert_near(width_of(harness_placement(app, 1, 1)), full, 0.01 * full);
    harness_destroy(app);
}

TEST(maxcount_keeps_the_faces_tracked_longest) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'maxcount':2},{" ON_NOSE "}]}");
    harness_face faces[FSK_MAX_FACES];
    for (int i = 0; i < FSK_MAX_FACES; i++) {
        faces[i] = (harness_face){.id = i, .x_px = 40.0f * (float)i, .y_px = 80.0f * (float)i};
    }
    harness_step(app, 0, &faces[9], 1);
    harness_step(app, 30, &faces[8], 2);
    harness_step(app, 60, faces, FSK_MAX_FACES);
    assert_int_equal(app->list->placements.count, 2 + FSK_MAX_FACES);
    assert_non_null(harness_find(app, 0, 9));
    assert_non_null(harness_find(app, 0, 8));
    assert_int_equal(app->list->commands.count, 1);
    harness_destroy(app);
}

TEST(screen_layers_fill_fit_stretch_and_pin_without_a_face) {
    harness *app = harness_create("{'nodes':[{'type':'screen','dirname':'a'},"
                                  "{'type':'screen','dirname':'a','fit':'fit'},"
                                  "{'type':'screen','dirname':'a','fit':'stretch'},"
                                  "{'type':'screen','dirname':'a','pin':'bottomRight','ratio':0.5,"
                                  "'offsetY':-1}]}");
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        app->view.mirrored = mirrored;
        app->view.picture_width_px = app->view.picture_height_px = 500 * mirrored;
        harness_update(app, 0);
        assert_box(harness_placement(app, 0, 0), -920, 0, 1640, 1280);
        assert_box(harness_placement(app, 1, 0), 0, 460, 720, 820);
        assert_box(harness_placement(app, 2, 0), 0, 0, 720, 1280);
        assert_box(harness_placement(app, 3, 0), 360, 1010, 720, 1190);
    }
    harness_destroy(app);
}

TEST(a_mask_reaches_from_ear_to_ear_and_down_to_the_chin) {
    harness *app = harness_create("{'nodes':[{'type':'mask','dirname':'a'}]}");
    harness_step(app, 0, &frontal, 1);
    const fsk_placement *placed = harness_placement(app, 0, frontal.id);
    assert_near(placed->corners_px[0][0], app->points[0][0][0], 3);
    assert_near(placed->corners_px[3][0], app->points[0][32][0], 3);
    assert_near(placed->corners_px[3][1], app->points[0][16][1], 1);
    harness_destroy(app);
}

TEST(only_a_change_of_blend_mode_starts_a_new_command) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE "},{'type':'mask','dirname':'a','opacity':0.5},"
                       "{'type':'screen','dirname':'a'},{" ON_NOSE ",'blend':'add'}]}");
    harness_step(app, 0, (harness_face[]){frontal, {.id = 2}}, 2);
    assert_int_equal(app->list->commands.count, 2);
    const fsk_draw_sprites *added = &FSK_ITEM(fsk_draw_command, app->list->commands, 1)->sprites;
    assert_int_equal(added->blend, FSK_BLEND_ADD);
    assert_int_equal(added->index_count, 12);
    harness_destroy(app);
}

TEST(a_turned_face_gets_the_same_sticker_wherever_it_stands) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'ratio':2,'offsetY':-2}]}");
    harness_face faces[9];
    for (int i = 0; i < 9; i++) {
        const int row = i / 3;
        faces[i] = (harness_face){.id = i,
                                  .x_px = (float)(i % 3 * 360),
                                  .y_px = (float)(row * 640),
                                  .yaw = 0.8f,
                                  .pitch = 0.3f};
    }
    harness_step(app, 0, faces, 9);
    for (int i = 1; i < 9; i++) {
        for (int corner = 0; corner < 4; corner++) {
            const float *first = harness_placement(app, 0, 0)->corners_px[corner];
            const float *moved = harness_placement(app, 0, i)->corners_px[corner];
            assert_near(moved[0], first[0] + faces[i].x_px, 0.01);
            assert_near(moved[1], first[1] + faces[i].y_px, 0.01);
        }
    }
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_worked_cases_match_within_a_hundredth_of_a_pixel),
        cmocka_unit_test(a_turned_sticker_follows_the_formula),
        cmocka_unit_test(an_anchor_may_be_a_mean_or_a_place),
        cmocka_unit_test(a_turn_shortens_the_span_only_without_keep_size),
        cmocka_unit_test(maxcount_keeps_the_faces_tracked_longest),
        cmocka_unit_test(screen_layers_fill_fit_stretch_and_pin_without_a_face),
        cmocka_unit_test(a_mask_reaches_from_ear_to_ear_and_down_to_the_chin),
        cmocka_unit_test(only_a_change_of_blend_mode_starts_a_new_command),
        cmocka_unit_test(a_turned_face_gets_the_same_sticker_wherever_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
