// Hit tests on sprites, and the geometry of faces in a view.
#include "face/head.h"
#include "player/harness.h"
#include "support/packs.h"

#include <string.h>

static const harness_face face = {.id = 7, .x_px = 300, .y_px = 400};

// Of 16 by 16 pixels, only a square at the top-left and one at the bottom-right are not clear.
static fsk_pack *open_two_squares(const char *config, uint8_t grey) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, config);
    uint8_t rgba[16][16][4] = {0};
    for (int y = 0; y < 16; y++) {
        for (int x = y / 8 * 8; x < y / 8 * 8 + 8; x++) {
            memcpy(rgba[y][x], (uint8_t[]){grey, grey, grey, 255}, 4);
        }
    }
    write_png(make_path("%s/b/b_000.png", folder.text).text, 16, 16, &rgba[0][0][0]);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    return pack;
}

// At fractions of a placement's image.
static const fsk_placement *hit_at(const harness *app, const fsk_placement *placed, float u,
                                   float v) {
    const float(*corners)[2] = placed->corners_px;
    return fsk_draw_list_hit_test(
        app->list,
        corners[0][0] + u * (corners[1][0] - corners[0][0]) + v * (corners[2][0] - corners[0][0]),
        corners[0][1] + u * (corners[1][1] - corners[0][1]) + v * (corners[2][1] - corners[0][1]));
}

TEST(a_tap_hits_the_topmost_visible_pixel_in_any_view) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'ratio':4}]}");
    harness_set_slot(
        app, 1,
        open_two_squares(
            "{'nodes':[{'dirname':'b','facePos':46,'startIndex':52,'endIndex':61,'rotation':20}]}",
            200));
    for (int turn = 0; turn < 16; turn++) {
        app->view =
            FSK_INIT(fsk_view, .width_px = 900, .height_px = 1000, .fit = FSK_FIT_INSIDE,
                     .rotation_degrees = turn % 4 * 90, .mirrored = turn & 4, .top_down = turn & 8);
        harness_step(app, turn, &(harness_face){.id = 7, .x_px = 300, .y_px = 400, .yaw = 0.3f}, 1);
        const fsk_placement *below = harness_placement(app, 0, 7);
        const fsk_placement *above = harness_find_in_slot(app, 1, 0, 7);
        assert_ptr_equal(hit_at(app, above, 0.25f, 0.25f), above);
        assert_ptr_equal(hit_at(app, above, 0.75f, 0.75f), above);
        assert_ptr_equal(hit_at(app, above, 0.75f, 0.25f), below);
        assert_null(hit_at(app, below, 0.5f, 1.2f));
    }
    harness_destroy(app);
}

TEST(what_changes_no_pixel_is_not_hit) {
    static const struct {
        const char *keys;
        uint8_t grey;
        bool hits;
    } cases[] = {{"'blend':'add'", 0, false},        {"'blend':'add'", 99, true},
                 {"'blend':'multiply'", 255, false}, {"'blend':'multiply'", 0, true},
                 {"'opacity':0.05", 0, false},       {"'opacity':0.5", 0, true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        harness *app = harness_play(open_two_squares(
            make_path("{'nodes':[{'type':'screen','dirname':'b','fit':'stretch',%s}]}",
                      cases[i].keys)
                .text,
            cases[i].grey));
        assert_null(fsk_draw_list_hit_test(app->list, 100, 100));
        harness_update(app, 0);
        assert_int_equal(fsk_draw_list_hit_test(app->list, 100, 100) != NULL, cases[i].hits);
        assert_null(fsk_draw_list_hit_test(app->list, -1, 100));
        harness_destroy(app);
    }
}

TEST(a_mask_is_hit_on_the_cheek_and_not_in_the_eye) {
    harness *app = harness_create("{'nodes':[{'type':'mask','dirname':'a'}]}");
    harness_step(app, 0, &face, 1);
    assert_non_null(
        fsk_draw_list_hit_test(app->list, app->points[0][74][0], app->points[0][46][1]));
    assert_null(fsk_draw_list_hit_test(app->list, app->points[0][74][0], app->points[0][74][1]));
    harness_destroy(app);
}

static void project(const float matrix[16], float x, float y, float z, float projected[3]) {
    const float w = matrix[3] * x + matrix[7] * y + matrix[11] * z + matrix[15];
    for (int row = 0; row < 3; row++) {
        projected[row] =
            (matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row]) / w;
    }
}

TEST(a_faces_landmarks_box_and_matrix_are_in_the_views_pixels) {
    harness *app = harness_play(NULL);
    app->view = FSK_INIT(fsk_view, .width_px = 360, .height_px = 640, .mirrored = true);
    harness_step(app, 0,
                 &(harness_face){.id = 7, .x_px = 300, .y_px = 400, .roll = 0.2f, .yaw = 0.3f}, 1);
    fsk_face_geometry found = FSK_INIT(fsk_face_geometry);
    assert_ok(fsk_player_get_face_geometry(app->player, &app->view, 0, &found, &error));
    assert_int_equal(found.id, 7);
    assert_near(found.landmarks_px[52][0], (720 - app->points[0][61][0]) / 2, 0.01);
    assert_near(found.landmarks_px[52][1], app->points[0][61][1] / 2, 0.01);
    float bottom = 0;
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        bottom = bottom > app->points[0][i][1] ? bottom : app->points[0][i][1];
    }
    assert_near(found.box_px.y + found.box_px.height, bottom / 2, 0.01);

    // The harness draws its face without perspective, which is worth a pixel at the nose.
    float nose[3];
    const float *tip = fsk_mean_face[46];
    const float *eyes = fsk_mean_face[43];
    project(found.view_from_head, 0, eyes[1] - tip[1], eyes[2] - tip[2], nose);
    assert_near(nose[0], found.landmarks_px[46][0], 1);
    assert_near(nose[1], found.landmarks_px[46][1], 1);
    assert_true(nose[2] < 0);
    assert_fails(fsk_player_get_face_geometry(app->player, &app->view, 1, &found, &error),
                 FSK_ERROR_ARGUMENT, "the last update had 1");
    harness_destroy(app);
}

TEST(a_tint_decides_whether_a_blended_sprite_shows) {
    harness *app =
        harness_create("{'nodes':[{" ON_NOSE ",'blend':'multiply','tint':'#ff0000'},{" ON_NOSE
                       ",'blend':'add','tint':'#000000'}]}");
    harness_step(app, 0, &face, 1);
    const fsk_placement *placed = harness_placement(app, 0, 7);
    assert_ptr_equal(
        fsk_draw_list_hit_test(app->list, harness_centre(placed, 0), harness_centre(placed, 1)),
        placed);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_hits_the_topmost_visible_pixel_in_any_view),
        cmocka_unit_test(what_changes_no_pixel_is_not_hit),
        cmocka_unit_test(a_mask_is_hit_on_the_cheek_and_not_in_the_eye),
        cmocka_unit_test(a_faces_landmarks_box_and_matrix_are_in_the_views_pixels),
        cmocka_unit_test(a_tint_decides_whether_a_blended_sprite_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
