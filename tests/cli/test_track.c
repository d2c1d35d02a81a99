#include "support/files.h"
#include "support/test.h"
#include "toolkit/points.h"
#include "toolkit/timeline.h"

#include <math.h>
#include <string.h>

#define HEAD "{'layout': 'ibug68', 'width': 640, 'height': 480, "
#define WITH_FACE(face) HEAD "'frames': [{'time_ms': 0, 'faces': [" face "]}]}"

// Single quotes stand for double ones.
static path track_file(const char *json) {
    path text = make_path("%s", json);
    double_quotes(text.text);
    const path file = make_path("%s/track.json", scratch_folder().text);
    write_text(file.text, text.text);
    return file;
}

static track read_text(const char *json) {
    track loaded;
    assert_ok(track_read(track_file(json).text, &loaded, &error));
    return loaded;
}

TEST(a_face_keeps_its_id_angles_shapes_and_depth) {
    track loaded = read_text(HEAD "'frames': [{'time_ms': 16.5, 'faces': [{'id': 5000000000, "
                                  "'roll': 0.5, 'shapes': {'jawOpen': 0.25, '_neutral': 0}, "
                                  "'points': [[1, 2, 3], [4, null, 6]]}, {'points': []}]}]}");
    const fsk_tracking *frame = &loaded.frames[0];
    assert_int_equal(frame->layout, FSK_LAYOUT_IBUG68);
    assert_int_equal(frame->time_us, 16500);
    assert_int_equal(frame->face_count, 2);
    assert_true(frame->has_z);

    const fsk_face *face = &frame->faces[0];
    assert_true(face->has_id && face->id == 5000000000 && face->has_angles);
    assert_near(face->roll, 0.5, 0);
    assert_near(face->shapes[FSK_SHAPE_JAW_OPEN], 0.25, 0);
    assert_int_equal(face->point_count, 2);
    const float *second = (const float *)face->points + frame->point_stride_bytes / sizeof(float);
    assert_true(second[0] == 4 && isnan(second[1]) && second[2] == 6);
    assert_false(frame->faces[1].has_id || frame->faces[1].has_angles);
    track_destroy(&loaded);
}

TEST(a_byte_order_mark_comments_and_trailing_commas_are_accepted) {
    track loaded =
        read_text("\xEF\xBB\xBF// recorded by hand\r\n" WITH_FACE("{'points': [[1, 2],],},"));
    assert_int_equal(loaded.frames[0].face_count, 1);
    assert_int_equal(loaded.frames[0].faces[0].point_count, 1);
    track_destroy(&loaded);
}

TEST(numbers_may_be_as_python_and_javascript_write_them) {
    track loaded = read_text(
        WITH_FACE("{'note': 'a \\' NaN', 'id': '3', 'points': [['1.50', NaN, -Infinity]]}"));
    const fsk_face *face = &loaded.frames[0].faces[0];
    const float *point = face->points;
    assert_int_equal(face->id, 3);
    assert_true(point[0] == 1.5f && isnan(point[1]) && isnan(point[2]));
    track_destroy(&loaded);
}

TEST(a_table_layout_brings_its_table) {
    track loaded =
        read_text("{'layout': 'table', 'width': 4, 'height': 4, 'table': [{'landmark': 46, "
                  "'point': 2, 'weight': 1}], 'frames': [{'time_ms': 0, 'faces': []}]}");
    assert_int_equal(loaded.frames[0].table_count, 1);
    assert_int_equal(loaded.frames[0].table[0].landmark, 46);
    assert_int_equal(loaded.frames[0].table[0].point, 2);
    track_destroy(&loaded);
}

TEST(the_vendors_lists_have_layout_names) {
    track loaded = read_text(
        "{'layout': 'mlkit133', 'width': 4, 'height': 4, 'frames': [{'time_ms': 0, 'faces': []}]}");
    assert_int_equal(loaded.frames[0].layout, FSK_LAYOUT_MLKIT133);
    track_destroy(&loaded);
    loaded = read_text(
        "{'layout': 'vision76', 'width': 4, 'height': 4, 'frames': [{'time_ms': 0, 'faces': []}]}");
    assert_int_equal(loaded.frames[0].layout, FSK_LAYOUT_VISION76);
    track_destroy(&loaded);
}

static void keep_point(void *user, float x_px, float y_px) {
    memcpy(user, (float[]){x_px, y_px}, 2 * sizeof(float));
}

TEST(contour_points_follow_the_box_the_axes_and_the_turn) {
    track loaded = read_text(
        "{'layout': 'contours', 'width': 200, 'height': 100, 'rotation': 90, 'normalized': true, "
        "'y_up': true, 'frames': [{'time_ms': 0, 'faces': [{'box': [0, 0.5, 0.5, 0.4], "
        "'contours': [{'feature': 'pupil', 'points': [[0.5, 1]]}]}]}]}");
    assert_int_equal(loaded.width_px, 100);
    assert_int_equal(loaded.frames[0].faces[0].contours[0].feature, FSK_FEATURE_PUPIL);

    // A quarter along and a tenth down goes, turned clockwise, near the right edge.
    const fsk_draw_list list = {
        .width_px = 100, .height_px = 200, .clip_from_picture = {{2, 0, -1}, {0, 2, -1}}};
    float point[2] = {0};
    points_visit(&loaded.frames[0], &list, keep_point, point);
    assert_near(point[0], 90, 1e-3);
    assert_near(point[1], 50, 1e-3);
    track_destroy(&loaded);
}

TEST(a_crop_puts_the_points_in_the_whole_picture) {
    track loaded = read_text(HEAD "'tracker_crop': [0.25, 0, 0.5, 0.75], 'frames': [{'time_ms': 0, "
                                  "'faces': [{'points': [[100, 200]]}]}]}");
    assert_int_equal(loaded.width_px, 1280);
    assert_int_equal(loaded.height_px, 640);
    const fsk_draw_list list = {
        .width_px = 1280, .height_px = 640, .clip_from_picture = {{2, 0, -1}, {0, 2, -1}}};
    float point[2] = {0};
    points_visit(&loaded.frames[0], &list, keep_point, point);
    assert_near(point[0], 420, 1e-3);
    assert_near(point[1], 200, 1e-3);
    track_destroy(&loaded);
}

TEST(an_error_gives_the_path_the_value_and_what_is_expected) {
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"{\n'layout' 1}", "line 2: broken JSON"},
        {"[1]", "the file is [1], but must be an object"},
        {"{'layout': 'dlib'}", "layout is \"dlib\", but must be one of facepp106, mediapipe468"},
        {"{'layout': 'ibug68', 'width': 0}", "width is 0, but must be a whole number from 1"},
        {"{'layout': 'ibug68', 'width': 1}", "height is missing"},
        {HEAD "'rotation': 45}", "rotation is 45, but must be 0, 90, 180 or 270"},
        {HEAD "'mirrored': 'no'}", "mirrored is \"no\", but must be true or false"},
        {HEAD "'tracker_crop': [0, 0, 0, 1]}", "must be [x, y, width, height], in fractions"},
        {HEAD "'frames': []}", "frames is [], but must be a list of at least one frame"},
        {HEAD "'frames': [{'faces': []}]}", "frames[0].time_ms is missing"},
        {HEAD "'frames': [{'time_ms': 1e300}]}", "frames[0].time_ms is 1e+300"},
        {HEAD "'frames': [{'time_ms': 0}]}", "frames[0].faces is missing"},
        {"{'layout': 'table', 'width': 1, 'height': 1, 'table': [{'landmark': 0, 'point': 0}]}",
         "track.json: table[0].weight is missing, but must be a number"},
        {WITH_FACE("{'id': 0.5}"), "frames[0].faces[0].id is 0.5"},
        {WITH_FACE("{'points': [1, 2]}"), "faces[0].points[0] is 1, but must be [x, y] or"},
        {WITH_FACE("{'points': [[1, 2], [1, 2, 3]]}"), "points[1] is [1,2,3], but must be [x, y],"},
        {WITH_FACE("{'points': [[1, 'a']]}"), "points[0][1] is \"a\", but must be a number"},
        {WITH_FACE("{'shapes': {'jaw': 1}}"), "faces[0].shapes.jaw is 1, but must be under one"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        track loaded;
        assert_fails(track_read(track_file(cases[i][0]).text, &loaded, &error), FSK_ERROR_FORMAT,
                     cases[i][1]);
    }
    track loaded;
    assert_fails(track_read("absent.json", &loaded, &error), FSK_ERROR_FILE,
                 "absent.json: cannot read");
}

TEST(an_animation_takes_the_tracks_rate_and_length) {
    static const struct {
        double times_ms[5];
        size_t count;
        double fps;
        size_t frame_count;
    } cases[] = {
        {{0, 83, 167, 250, 333}, 5, 12, 5},    // Rounded to milliseconds.
        {{500, 540, 580, 700, 740}, 5, 25, 7}, // A late start, and two frames dropped.
        {{0, 31, 68, 99, 133}, 5, 30, 5},      // Jitter.
        {{0, 2000}, 2, 30, 61},                // Two poses.
        {{0}, 1, 30, 90},                      // A still.
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        fsk_tracking frames[5];
        for (size_t k = 0; k < 5; k++) {
            frames[k] = (fsk_tracking){.time_us = (int64_t)cases[i].times_ms[k] * 1000};
        }
        const track recording = {.frames = frames, .frame_count = cases[i].count};
        timeline plan;
        assert_ok(timeline_plan(&recording, 0, 240, 0, &plan, &error));
        assert_near(plan.fps, cases[i].fps, 1e-9);
        assert_int_equal(plan.frame_count, cases[i].frame_count);
        if (cases[i].count == 5) {
            assert_int_equal(timeline_time_us(&plan, 2, &recording, 0), frames[2].time_us);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_keeps_its_id_angles_shapes_and_depth),
        cmocka_unit_test(a_byte_order_mark_comments_and_trailing_commas_are_accepted),
        cmocka_unit_test(numbers_may_be_as_python_and_javascript_write_them),
        cmocka_unit_test(a_table_layout_brings_its_table),
        cmocka_unit_test(contour_points_follow_the_box_the_axes_and_the_turn),
        cmocka_unit_test(a_crop_puts_the_points_in_the_whole_picture),
        cmocka_unit_test(the_vendors_lists_have_layout_names),
        cmocka_unit_test(an_error_gives_the_path_the_value_and_what_is_expected),
        cmocka_unit_test(an_animation_takes_the_tracks_rate_and_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
