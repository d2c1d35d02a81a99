// An app that mirrors the points itself and keeps their numbering gets the face's mirror image.
#include "face/layouts.h"
#include "face/vendor_lists.h"
#include "support/test.h"

#include <string.h>

static const fsk_layout_term five_points[] = {
    {74, 74, 1}, {77, 77, 1}, {46, 46, 1}, {84, 84, 1}, {90, 90, 1}};

typedef struct result {
    float points[478][3];
    fsk_contour contours[5];
    fsk_face face;
    fsk_tracking tracking;
} result;

/// Puts each of the tracker's points on the landmark that weighs it most.
static uint32_t spread_landmarks(const fsk_point_layout *layout, const posed_face *posed,
                                 float points[][3]) {
    float weights[478] = {0};
    for (int part = 0; part < 2; part++) {
        for (size_t i = 0; i < layout->parts[part].count; i++) {
            const fsk_layout_term term = layout->parts[part].terms[i];
            if (term.weight > weights[term.point]) {
                weights[term.point] = term.weight;
                memcpy(points[term.point], posed->points[term.landmark], sizeof points[0]);
            }
        }
    }
    return layout->point_count;
}

static void make_result(fsk_layout layout, posing pose, result *made) {
    static const fsk_feature features[5] = {FSK_FEATURE_EYE, FSK_FEATURE_EYE,
                                            FSK_FEATURE_NOSE_RIDGE, FSK_FEATURE_MOUTH_CORNER,
                                            FSK_FEATURE_MOUTH_CORNER};
    const posed_face posed = pose_face(pose);
    made->face = (fsk_face){.points = made->points,
                            .point_count = FSK_LANDMARK_COUNT,
                            .contours = made->contours,
                            .contour_count = 5};
    memcpy(made->points, posed.points, sizeof posed.points);
    for (int i = 0; i < 5; i++) {
        made->contours[i] = (fsk_contour){features[i], 1, made->points[five_points[i].point]};
    }
    if (fsk_layout_has_regions(layout)) {
        const vendor_list list = make_vendor_list(layout, &posed);
        memcpy(made->points, list.points, sizeof list.points);
        made->face.point_count = list.count;
    } else if (fsk_point_layouts[layout].parts[0].count > 0) {
        made->face.point_count = spread_landmarks(&fsk_point_layouts[layout], &posed, made->points);
    }
    made->tracking = posed_as_tracking(&made->face, 1, 0);
    made->tracking.layout = layout;
    made->tracking.table = five_points;
    made->tracking.table_count = 5;
}

static void flip(result *made) {
    for (int i = 0; i < 478; i++) {
        made->points[i][0] = (float)POSED_WIDTH_PX - made->points[i][0];
    }
}

static void assert_same_head(const fsk_head *head, const fsk_head *expected) {
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        assert_near(points_apart(head->points[i], expected->points[i]), 0, 0.5);
    }
    assert_near(head->yaw, expected->yaw, 0.005);
    assert_near(head->pitch, expected->pitch, 0.005);
    assert_near(fsk_angle_wrap(head->roll - expected->roll), 0, 0.005);
}

TEST(every_layout_gives_the_mirror_image_with_or_without_angles) {
    static result given;
    rng random = {5};
    for (fsk_layout layout = 0; layout <= FSK_LAYOUT_VISION76; layout++) {
        for (int i = 0; i < 48; i++) {
            const posing pose = {.x = 400,
                                 .y = 300,
                                 .yaw = random_between(&random, 0.2f, 0.8f),
                                 .pitch = random_between(&random, -0.3f, 0.3f),
                                 .roll = DEGREES(i * 25)};
            make_result(layout, pose, &given);
            given.tracking.has_z = i % 2;
            given.face.has_angles = i % 3 > 0;
            given.face.yaw = pose.yaw;
            given.face.pitch = pose.pitch;
            given.face.roll = pose.roll;
            // A flip before a quarter turn is a flip after three quarters.
            given.tracking.rotation_degrees = i / 24 * 270;
            given.tracking.mirrored = true;
            const fsk_head expected = observe_only_face(&given.tracking).head;

            flip(&given);
            given.tracking.rotation_degrees = i / 24 * 90;
            given.tracking.mirrored = false;
            if (i % 3 == 2) {
                given.face.yaw = -pose.yaw;
                given.face.roll = -pose.roll;
            }
            const fsk_head head = observe_only_face(&given.tracking).head;
            assert_same_head(&head, &expected);
        }
    }
}

TEST(a_wink_changes_sides_in_the_lids_and_the_shapes_and_a_stated_mirror_undoes_the_flip) {
    static const fsk_layout numbered[] = {FSK_LAYOUT_FACEPP106, FSK_LAYOUT_MEDIAPIPE478,
                                          FSK_LAYOUT_IBUG68, FSK_LAYOUT_MLKIT133,
                                          FSK_LAYOUT_VISION76};
    // The eye on the picture's left is the person's right.
    const float shapes[FSK_SHAPE_COUNT] = {[FSK_SHAPE_EYE_BLINK_RIGHT] = 1};
    static result given;
    for (int i = 0; i < 10; i++) {
        const bool undone = i % 2;
        make_result(numbered[i / 2], (posing){.x = 400, .y = 300, .left_eye_closed = 1}, &given);
        flip(&given);
        given.face.shapes = shapes;
        given.tracking.mirrored = undone;
        const fsk_observation seen = observe_only_face(&given.tracking);
        assert_near(seen.head.points[46][0], undone ? 400 : POSED_WIDTH_PX - 400, 3);
        assert_near(seen.head.roll, 0, 0.02);
        assert_near(seen.measures[FSK_MEASURE_LEFT_LID_GAP], undone ? 0 : 0.12, 0.03);
        assert_near(seen.measures[FSK_MEASURE_RIGHT_LID_GAP], undone ? 0.12 : 0, 0.03);
        assert_near(seen.shapes[FSK_SHAPE_EYE_BLINK_RIGHT], undone, 0);
        assert_near(seen.shapes[FSK_SHAPE_EYE_BLINK_LEFT], !undone, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_gives_the_mirror_image_with_or_without_angles),
        cmocka_unit_test(
            a_wink_changes_sides_in_the_lids_and_the_shapes_and_a_stated_mirror_undoes_the_flip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
