#include "face/posed_face.h"
#include "support/test.h"

#include <string.h>

static fsk_observations seen;
static const posing turned = {.x = 500, .y = 300, .yaw = 0.4f, .pitch = -0.2f, .roll = 0.3f};

static void assert_head_is(const fsk_head *head, posing pose, float tolerance_px) {
    const posed_face expected = pose_face(pose);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        assert_near(points_apart(head->points[i], expected.points[i]), 0, tolerance_px);
    }
    assert_near(head->yaw, pose.yaw, 0.003);
    assert_near(head->pitch, pose.pitch, 0.003);
    assert_near(fsk_angle_wrap(head->roll - pose.roll), 0, 0.003);
}

TEST(pose_and_size_are_solved_at_any_angle_with_or_without_depth) {
    const float scale = 200 / (fsk_mean_face[32][0] - fsk_mean_face[0][0]);
    rng random = {1};
    for (int i = 0; i < 400; i++) {
        const posing pose = {.x = 600,
                             .y = 400,
                             .yaw = random_between(&random, -1.2f, 1.2f),
                             .pitch = random_between(&random, -0.8f, 0.8f),
                             .roll = DEGREES(i * 15)};
        const posed_face posed = pose_face(pose);
        const fsk_face face = posed_as_face(&posed);
        fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
        tracking.has_z = i % 2;
        const fsk_head head = observe_only_face(&tracking).head;
        assert_head_is(&head, pose, 0);
        assert_near(head.pixels_per_metre / scale, 1, 0.002);
    }
}

TEST(a_depth_of_zero_everywhere_is_ignored) {
    posed_face posed = pose_face(turned);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        posed.points[i][2] = 0;
    }
    const fsk_face face = posed_as_face(&posed);
    fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
    tracking.has_z = true;
    const fsk_head head = observe_only_face(&tracking).head;
    assert_head_is(&head, turned, 0);
}

TEST(smiling_does_not_change_the_pose) {
    posed_face posed = pose_face(turned);
    rng random = {2};
    for (int i = 6; i <= 103; i = i == 26 ? 84 : i + 1) {
        posed.points[i][0] += random_between(&random, -20, 20);
        posed.points[i][1] += random_between(&random, 0, 30);
    }
    const fsk_head head = observe_posed(&posed).head;
    assert_head_is(&head, turned, 40);
}

TEST(given_angles_and_points_pass_exactly_even_if_most_points_are_zero) {
    const posed_face posed = {.points = {[3] = {460.14f, 503.97f}, [16] = {493.06f, 626.43f}}};
    fsk_face face = posed_as_face(&posed);
    face.has_angles = true;
    face.yaw = 0.4f;
    face.pitch = -0.7f;
    face.roll = 4.0f;
    const fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
    const fsk_head head = observe_only_face(&tracking).head;
    assert_true(head.yaw == 0.4f && head.pitch == -0.7f && head.roll == 4.0f);
    assert_true(head.pixels_per_metre > 0 && isfinite(head.pixels_per_metre));
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        assert_near(points_apart(head.points[i], posed.points[i]), 0, 0);
    }
}

/// The pose that a sensor sees, if its picture must be turned clockwise and then mirrored.
static posing as_sensed(posing pose, int quarter_turns, bool mirrored, int32_t size[2]) {
    if (mirrored) {
        pose.x = (float)size[0] - pose.x;
        pose.yaw = -pose.yaw;
        pose.roll = -pose.roll;
    }
    for (int i = 0; i < quarter_turns; i++) {
        const float x = pose.x;
        const int32_t width = size[0];
        pose.x = pose.y;
        pose.y = (float)width - x;
        pose.roll -= DEGREES(90);
        size[0] = size[1];
        size[1] = width;
    }
    return pose;
}

TEST(every_sensor_rotation_and_mirror_gives_the_same_face) {
    for (int i = 0; i < 16; i++) {
        int32_t size[2] = {POSED_WIDTH_PX, POSED_HEIGHT_PX};
        const posing sensed = as_sensed(turned, i % 4, i & 4, size);
        const posed_face posed = pose_face(sensed);
        fsk_face face = posed_as_face(&posed);
        face.has_angles = i & 8;
        face.yaw = sensed.yaw;
        face.pitch = sensed.pitch;
        face.roll = sensed.roll;
        fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
        tracking.width_px = size[0];
        tracking.height_px = size[1];
        tracking.rotation_degrees = i % 4 * 90 - (i & 8 ? 360 : 0);
        tracking.mirrored = i & 4;
        tracking.has_z = true;
        assert_ok(fsk_observe(&tracking, NULL, &seen, &error));
        assert_int_equal(seen.width_px, POSED_WIDTH_PX);
        assert_int_equal(seen.height_px, POSED_HEIGHT_PX);
        assert_head_is(&seen.faces[0].head, turned, 0.001f);
    }
}

TEST(a_crop_gives_the_face_and_size_of_the_whole_picture_with_any_rotation_and_mirror) {
    // x, y, width and height in pixels: a part of the picture, and more than the picture.
    static const int32_t crops[2][4] = {{160, 90, 720, 540}, {0, -120, 1280, 960}};
    for (int i = 0; i < 16; i++) {
        const int32_t *crop = crops[i / 8];
        posing in_crop = turned;
        in_crop.x -= (float)crop[0];
        in_crop.y -= (float)crop[1];
        int32_t size[2] = {crop[2], crop[3]};
        const posed_face posed = pose_face(as_sensed(in_crop, i % 4, i & 4, size));
        const fsk_face face = posed_as_face(&posed);
        fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
        tracking.width_px = size[0];
        tracking.height_px = size[1];
        tracking.rotation_degrees = i % 4 * 90;
        tracking.mirrored = i & 4;
        tracking.crop =
            (fsk_rect){(float)crop[0] / POSED_WIDTH_PX, (float)crop[1] / POSED_HEIGHT_PX,
                       (float)crop[2] / POSED_WIDTH_PX, (float)crop[3] / POSED_HEIGHT_PX};
        assert_ok(fsk_observe(&tracking, NULL, &seen, &error));
        assert_int_equal(seen.width_px, POSED_WIDTH_PX);
        assert_int_equal(seen.height_px, POSED_HEIGHT_PX);
        assert_head_is(&seen.faces[0].head, turned, 0.001f);

        tracking.struct_size = offsetof(fsk_tracking, crop);
        assert_ok(fsk_observe(&tracking, NULL, &seen, &error));
        assert_head_is(&seen.faces[0].head, in_crop, 0.001f);
    }
}

TEST(doubles_normalized_to_a_box_with_y_up_and_an_odd_stride_are_read) {
    enum {
        STRIDE = 27
    };
    const posed_face posed = pose_face(turned);
    char bytes[FSK_LANDMARK_COUNT][STRIDE];
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        const double point[3] = {(posed.points[i][0] / 1280.0 - 0.25) / 0.5,
                                 (1 - posed.points[i][1] / 720.0 - 0.3) / 0.4,
                                 posed.points[i][2] / 1280.0 / 0.5};
        memcpy(bytes[i], point, sizeof point);
    }
    const fsk_face face = {.points = bytes,
                           .point_count = FSK_LANDMARK_COUNT,
                           .has_box = true,
                           .box_x = 0.25f,
                           .box_y = 0.3f,
                           .box_width = 0.5f,
                           .box_height = 0.4f};
    fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
    tracking.doubles = tracking.normalized = tracking.y_up = tracking.has_z = true;
    tracking.point_stride_bytes = STRIDE;
    const fsk_head head = observe_only_face(&tracking).head;
    assert_head_is(&head, turned, 0.001f);
}

TEST(built_in_layouts_blend_their_points_and_cover_every_landmark) {
    // With point i at (i, 1000), x shows which points went in, and y that the weights add up to 1.
    static const struct {
        fsk_layout layout;
        uint32_t count;
        float chin, nose_tip, right_pupil;
    } cases[] = {{FSK_LAYOUT_MEDIAPIPE468, 468, 152, 4, 380},
                 {FSK_LAYOUT_MEDIAPIPE478, 478, 152, 4, 473},
                 {FSK_LAYOUT_IBUG68, 68, 8, 30, 44.4f}};
    float points[478][3];
    for (int i = 0; i < 478; i++) {
        points[i][0] = (float)i;
        points[i][1] = 1000;
    }
    for (int i = 0; i < 3; i++) {
        const fsk_face face = {.points = points, .point_count = cases[i].count};
        fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
        tracking.layout = cases[i].layout;
        const fsk_head head = observe_only_face(&tracking).head;
        assert_near(head.points[16][0], cases[i].chin, 1e-3);
        assert_near(head.points[46][0], cases[i].nose_tip, 1e-3);
        assert_near(head.points[105][0], cases[i].right_pupil, 1e-3);
        for (int k = 0; k < FSK_LANDMARK_COUNT; k++) {
            assert_near(head.points[k][1], 1000, 1e-3);
        }
    }
}

TEST(mediapipe_without_irises_detects_a_blink_only_through_blend_shapes) {
    float points[478][3];
    rng random = {3};
    for (int i = 0; i < 3 * 478; i++) {
        points[i / 3][i % 3] = random_between(&random, 0, 500);
    }
    const float shapes[FSK_SHAPE_COUNT] = {0};
    const uint32_t eyes = 1 << FSK_SIGNAL_LEFT_EYE_CLOSED | 1 << FSK_SIGNAL_RIGHT_EYE_CLOSED;
    for (int i = 0; i < 3; i++) {
        const fsk_face face = {
            .points = points, .point_count = i == 2 ? 478 : 468, .shapes = i == 1 ? shapes : NULL};
        fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
        tracking.layout = i == 2 ? FSK_LAYOUT_MEDIAPIPE478 : FSK_LAYOUT_MEDIAPIPE468;
        assert_int_equal(observe_only_face(&tracking).available_signals & eyes, i == 0 ? 0 : eyes);
    }
}

TEST(a_table_of_five_points_gives_a_whole_face_but_not_every_signal) {
    static const fsk_layout_term table[] = {{74, 74, 1}, {77, 77, 1}, {46, 46, 0.5f},
                                            {84, 84, 1}, {90, 90, 1}, {46, 46, 0.5f}};
    const posed_face posed = pose_face(turned);
    const fsk_face face = posed_as_face(&posed);
    fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
    tracking.layout = FSK_LAYOUT_TABLE;
    tracking.table = table;
    tracking.table_count = 6;
    const fsk_observation observation = observe_only_face(&tracking);
    assert_head_is(&observation.head, turned, 0.5f);
    assert_int_equal(observation.available_signals,
                     1 << FSK_SIGNAL_SMILE | 1 << FSK_SIGNAL_NOD | 1 << FSK_SIGNAL_SHAKE);
}

TEST(degenerate_faces_are_skipped_and_the_others_kept) {
    posed_face posed[6] = {pose_face(turned), {{{0}}},           pose_face(turned),
                           pose_face(turned), pose_face(turned), pose_face(turned)};
    posed[0].points[70][1] = NAN;
    posed[2].points[5][0] = INFINITY;
    posed[3].points[5][0] = 1e30f;
    struct {
        fsk_face face;
        char hosts_own[24];
    } faces[6];
    for (int i = 0; i < 6; i++) {
        faces[i].face = posed_as_face(&posed[i]);
    }
    faces[4].face.has_angles = true;
    faces[4].face.pitch = NAN;
    fsk_tracking tracking = posed_as_tracking(&faces[0].face, 6, 0);
    tracking.face_stride_bytes = sizeof faces[0];
    const fsk_head head = observe_only_face(&tracking).head;
    assert_head_is(&head, turned, 0);
}

TEST(blend_shapes_come_in_either_order_and_are_mirrored) {
    const posed_face posed = pose_face(turned);
    // MediaPipe lists eyeBlinkLeft ninth after `_neutral`, and jawOpen 25th.
    const float weights[FSK_SHAPE_COUNT] = {[0] = 1, [9] = 0.75f, [25] = 3, [26] = NAN};
    fsk_face face = posed_as_face(&posed);
    face.shapes = weights;
    fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
    tracking.shape_order = FSK_SHAPE_ORDER_MEDIAPIPE;
    tracking.mirrored = true;
    const float expected[FSK_SHAPE_COUNT] = {
        [FSK_SHAPE_EYE_BLINK_RIGHT] = 0.75f, [FSK_SHAPE_JAW_OPEN] = 1};
    const fsk_observation observation = observe_only_face(&tracking);
    assert_memory_equal(observation.shapes, expected, sizeof expected);
    assert_int_equal(fsk_shape_find("jawOpen"), FSK_SHAPE_JAW_OPEN);
    assert_int_equal(fsk_shape_find("JawOpen"), FSK_SHAPE_COUNT);
    assert_string_equal(fsk_shape_name(FSK_SHAPE_TONGUE_OUT), "tongueOut");
    assert_null(fsk_shape_name(FSK_SHAPE_COUNT));
}

#define assert_refused(change, words)                                                              \
    do {                                                                                           \
        fsk_face face = posed_as_face(&posed);                                                     \
        fsk_tracking tracking = posed_as_tracking(&face, 1, 0);                                    \
        change;                                                                                    \
        assert_fails(fsk_observe(&tracking, NULL, &seen, &error), FSK_ERROR_ARGUMENT, words);      \
    } while (0)

TEST(a_wrong_submission_is_refused_by_field_and_value) {
    const posed_face posed = pose_face(turned);
    assert_refused(face.point_count = 68,
                   "faces[0].point_count is 68, but layout facepp106 needs 106");
    assert_refused(face.point_count = 468, "point_count is 468");
    assert_refused(tracking.layout = FSK_LAYOUT_IBUG68, "layout ibug68 needs 68");
    assert_refused(tracking.layout = (fsk_layout)9, "layout is 9");
    assert_refused(tracking.layout = FSK_LAYOUT_CONTOURS, "contours is NULL");
    assert_refused(tracking.layout = FSK_LAYOUT_TABLE, "table gives 0 landmarks");
    assert_refused(face.points = NULL, "faces[0].points is NULL");
    assert_refused(tracking.faces = NULL, "faces is NULL");
    assert_refused(tracking.doubles = true, "is 12, but a point of 2 doubles takes 16 bytes");
    assert_refused(tracking.face_stride_bytes = 8, "face_stride_bytes is 8");
    assert_refused(tracking.width_px = 0, "are 0 and 720");
    assert_refused(tracking.rotation_degrees = 45, "rotation_degrees is 45");
    assert_refused((tracking.crop = (fsk_rect){0, 0, 640, 480}), "crop is 640 x 480 at (0, 0)");
    assert_refused((tracking.crop = (fsk_rect){1, 0, 1, 1}), "must overlap the camera picture");
    assert_refused((tracking.crop = (fsk_rect){0, NAN, 1, 1}), "must overlap the camera picture");
    assert_refused(tracking.crop.width = 0.5f, "crop is 0.5 x 0 at");
    assert_refused((tracking.crop = (fsk_rect){0, 0, 0.01f, 1}), "whole picture 128000 x 720");
    assert_refused(tracking.struct_size = 0, "FSK_INIT(fsk_tracking)");
    assert_fails(fsk_observe(NULL, NULL, &seen, &error), FSK_ERROR_ARGUMENT, "tracking is NULL");
}

TEST(a_wrong_table_is_refused_by_row) {
    static const struct {
        fsk_layout_term terms[2];
        const char *words;
    } cases[] = {
        {{{74, 0, 1}, {106, 1, 1}}, "table[1].landmark is 106"},
        {{{74, 0, 1}, {77, 1, 0.5f}}, "landmark 77 add up to 0.5"},
        {{{74, 0, 1}, {77, 200, 1}}, "point_count is 106, but layout table needs 201"},
    };
    const posed_face posed = pose_face(turned);
    for (int i = 0; i < 3; i++) {
        assert_refused((tracking.layout = FSK_LAYOUT_TABLE, tracking.table = cases[i].terms,
                        tracking.table_count = 2),
                       cases[i].words);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pose_and_size_are_solved_at_any_angle_with_or_without_depth),
        cmocka_unit_test(a_depth_of_zero_everywhere_is_ignored),
        cmocka_unit_test(smiling_does_not_change_the_pose),
        cmocka_unit_test(given_angles_and_points_pass_exactly_even_if_most_points_are_zero),
        cmocka_unit_test(every_sensor_rotation_and_mirror_gives_the_same_face),
        cmocka_unit_test(
            a_crop_gives_the_face_and_size_of_the_whole_picture_with_any_rotation_and_mirror),
        cmocka_unit_test(doubles_normalized_to_a_box_with_y_up_and_an_odd_stride_are_read),
        cmocka_unit_test(built_in_layouts_blend_their_points_and_cover_every_landmark),
        cmocka_unit_test(mediapipe_without_irises_detects_a_blink_only_through_blend_shapes),
        cmocka_unit_test(a_table_of_five_points_gives_a_whole_face_but_not_every_signal),
        cmocka_unit_test(degenerate_faces_are_skipped_and_the_others_kept),
        cmocka_unit_test(blend_shapes_come_in_either_order_and_are_mirrored),
        cmocka_unit_test(a_wrong_submission_is_refused_by_field_and_value),
        cmocka_unit_test(a_wrong_table_is_refused_by_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
