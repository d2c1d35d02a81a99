#include "player/harness.h"

#include <math.h>

// A small sticker on the picture-left eye, so that its centre is that landmark.
#define ON_EYE "{'nodes':[{'dirname':'a','facePos':52,'startIndex':52,'endIndex':55}]}"

static const harness_face face = {.id = 1, .x_px = 300, .y_px = 500};

static void assert_centre(harness *app, float x_px, float y_px) {
    assert_ok(fsk_player_build(app->player, &app->view, app->list, &error));
    const fsk_placement *placed = harness_placement(app, 0, 1);
    assert_near((placed->corners_px[0][0] + placed->corners_px[3][0]) / 2, x_px, 0.02);
    assert_near((placed->corners_px[0][1] + placed->corners_px[3][1]) / 2, y_px, 0.02);
}

TEST(fill_fit_stretch_and_crop_keep_the_sticker_on_its_landmark) {
    harness *app = harness_create(ON_EYE);
    harness_step(app, 0, &face, 1);
    const float x = app->points[0][52][0];
    const float y = app->points[0][52][1];
    app->view = FSK_INIT(fsk_view, .width_px = 360, .height_px = 320);
    assert_centre(app, x / 2, y / 2 - 160);

    app->view.fit = FSK_FIT_INSIDE;
    assert_centre(app, 90 + x / 4, y / 4);
    assert_memory_equal(&app->list->area, &((fsk_area){90, 0, 180, 320}), sizeof(fsk_area));

    app->view.fit = FSK_FIT_STRETCH;
    assert_centre(app, x / 2, y / 4);

    app->view.fit = FSK_FIT_FILL;
    app->view.crop = (fsk_rect){0.25f, 0.25f, 0.5f, 0.25f};
    assert_centre(app, x - 180, y - 320);
    harness_destroy(app);
}

TEST(each_rotation_and_mirror_lands_where_the_picture_does) {
    harness *app = harness_create(ON_EYE);
    harness_step(app, 0, &face, 1);
    for (int setting = 0; setting < 16; setting++) {
        const bool mirrored = setting & 1;
        const int turns = setting >> 2;
        // The mirrored picture's left eye is the real one's right.
        float x = mirrored ? 720 - app->points[0][61][0] : app->points[0][52][0];
        float y = app->points[0][52][1];
        int size[2] = {720, 1280};
        for (int turn = 0; turn < turns; turn++) {
            const float turned_x = (float)size[1 - turn % 2] - y;
            y = x;
            x = turned_x;
        }
        app->view = FSK_INIT(fsk_view, .width_px = size[turns % 2],
                             .height_px = size[1 - turns % 2], .mirrored = mirrored,
                             .top_down = setting & 2, .rotation_degrees = 90 * turns - 360);
        assert_centre(app, x, y);
    }
    harness_destroy(app);
}

TEST(text_reads_the_right_way_in_a_mirror_unless_asked_otherwise) {
    harness *app = harness_create(ON_EYE);
    app->view.mirrored = true;
    harness_step(app, 0, &(harness_face){.id = 1, .x_px = 300, .y_px = 500, .roll = 0.3f}, 1);
    const fsk_placement readable = *harness_placement(app, 0, 1);
    assert_near(atan2f(readable.corners_px[1][1] - readable.corners_px[0][1],
                       readable.corners_px[1][0] - readable.corners_px[0][0]),
                -0.3, 1e-4);

    app->view.mirror_stickers = true;
    assert_centre(app, 720 - app->points[0][52][0], app->points[0][52][1]);
    const fsk_placement *flipped = harness_placement(app, 0, 1);
    assert_true(flipped->corners_px[1][0] < flipped->corners_px[0][0]);
    harness_destroy(app);
}

TEST(a_smaller_tracker_picture_and_a_new_size_keep_the_shape) {
    harness *app = harness_create(ON_EYE);
    harness_step(app, 0, &face, 1);
    app->view = FSK_INIT(fsk_view, .width_px = 1440, .height_px = 700, .picture_width_px = 2160,
                         .picture_height_px = 3840);
    assert_centre(app, 2 * app->points[0][52][0], 2 * app->points[0][52][1] - 930);
    const fsk_placement *placed = harness_placement(app, 0, 1);
    assert_near((placed->corners_px[1][0] - placed->corners_px[0][0]) /
                    (placed->corners_px[2][1] - placed->corners_px[0][1]),
                2, 1e-3);
    harness_destroy(app);
}

TEST(a_bad_view_is_named_and_leaves_the_list_as_it_was) {
    harness *app = harness_create(ON_EYE);
    harness_step(app, 0, &face, 1);
    const struct {
        fsk_view view;
        const char *words;
    } bad[] = {
        {{.width_px = 9, .height_px = 9}, "FSK_INIT(fsk_view)"},
        {FSK_INIT(fsk_view, .width_px = 9), "9 x 0"},
        {FSK_INIT(fsk_view, .width_px = 9, .height_px = 9, .picture_width_px = 4), "both sides"},
        {FSK_INIT(fsk_view, .width_px = 9, .height_px = 9, .rotation_degrees = 45), "is 45"},
        {FSK_INIT(fsk_view, .width_px = 9, .height_px = 9, .fit = (fsk_fit)3), "fit is 3"},
        {FSK_INIT(fsk_view, .width_px = 9, .height_px = 9, .crop = {0, 0, 100, 100}), "fractions"},
        {FSK_INIT(fsk_view, .width_px = 9, .height_px = 9, .crop = {NAN, 0, 1, 1}), "fractions"},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_fails(fsk_player_build(app->player, &bad[i].view, app->list, &error),
                     FSK_ERROR_ARGUMENT, bad[i].words);
        assert_int_equal(app->list->width_px, HARNESS_WIDTH_PX);
        assert_int_equal(app->list->placements.count, 1);
    }
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fill_fit_stretch_and_crop_keep_the_sticker_on_its_landmark),
        cmocka_unit_test(each_rotation_and_mirror_lands_where_the_picture_does),
        cmocka_unit_test(text_reads_the_right_way_in_a_mirror_unless_asked_otherwise),
        cmocka_unit_test(a_smaller_tracker_picture_and_a_new_size_keep_the_shape),
        cmocka_unit_test(a_bad_view_is_named_and_leaves_the_list_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
