#include "face/vendor_lists.h"
#include "support/test.h"

#include <string.h>

static const fsk_layout layouts[2] = {FSK_LAYOUT_MLKIT133, FSK_LAYOUT_VISION76};

static fsk_observation observe_list(fsk_layout layout, const vendor_list *list) {
    const fsk_face face = {.points = list->points, .point_count = list->count};
    fsk_tracking tracking = posed_as_tracking(&face, 1, 0);
    tracking.layout = layout;
    return observe_only_face(&tracking);
}

static posing random_pose(rng *random, int step) {
    return (posing){.x = 600,
                    .y = 400,
                    .yaw = random_between(random, -0.5f, 0.5f),
                    .pitch = random_between(random, -0.2f, 0.2f),
                    .roll = DEGREES(step * 15),
                    .jaw_drop = step % 2 ? 0.2f : 0};
}

static void assert_recovers(fsk_layout layout, const vendor_list *list, posing pose) {
    const posed_face posed = pose_face(pose);
    const fsk_observation seen = observe_list(layout, list);
    float total = 0;
    for (int k = 0; k < FSK_LANDMARK_COUNT; k++) {
        const float miss =
            points_apart(seen.head.points[k], posed.points[k]) / fsk_head_eye_distance(&seen.head);
        assert_near(miss, 0, k <= 32 ? 0.3 : 0.18);
        total += k <= 32 ? 0 : miss;
    }
    assert_near(total / (float)(FSK_LANDMARK_COUNT - 33), 0, 0.04);
    assert_near(seen.head.yaw, pose.yaw, DEGREES(3));
    assert_near(seen.head.pitch, pose.pitch, DEGREES(3));
    assert_near(fsk_angle_wrap(seen.head.roll - pose.roll), 0, DEGREES(3));
    assert_near(seen.measures[FSK_MEASURE_LIP_GAP], 0.027 + pose.jaw_drop, 0.03);
    assert_int_equal(seen.available_signals, (1 << FSK_SIGNAL_COUNT) - 1);
}

TEST(ml_kits_list_gives_the_face_with_its_lips_in_either_published_order) {
    rng random = {1};
    for (int i = 0; i < 200; i++) {
        const posing pose = random_pose(&random, i);
        const posed_face posed = pose_face(pose);
        const vendor_list by_type = make_vendor_list(FSK_LAYOUT_MLKIT133, &posed);
        assert_recovers(FSK_LAYOUT_MLKIT133, &by_type, pose);

        vendor_list by_table = by_type;
        memcpy(by_table.points[88], by_type.points[99], 18 * sizeof by_type.points[0]);
        memcpy(by_table.points[106], by_type.points[88], 11 * sizeof by_type.points[0]);
        assert_recovers(FSK_LAYOUT_MLKIT133, &by_table, pose);
    }
}

TEST(visions_list_gives_the_face_with_either_region_of_the_nose_first) {
    rng random = {2};
    for (int i = 0; i < 200; i++) {
        const posing pose = random_pose(&random, i);
        const posed_face posed = pose_face(pose);
        const vendor_list crest_first = make_vendor_list(FSK_LAYOUT_VISION76, &posed);
        assert_recovers(FSK_LAYOUT_VISION76, &crest_first, pose);

        vendor_list nose_first = crest_first;
        memcpy(nose_first.points[47], crest_first.points[52], 7 * sizeof crest_first.points[0]);
        memcpy(nose_first.points[54], crest_first.points[47], 5 * sizeof crest_first.points[0]);
        assert_recovers(FSK_LAYOUT_VISION76, &nose_first, pose);
    }
}

TEST(each_expression_fires_its_own_trigger) {
    static const posing expressions[] = {
        [FSK_FACE_TRIGGER_MOUTH_OPEN] = {.yaw = 0.3f, .jaw_drop = 0.2f},
        [FSK_FACE_TRIGGER_SMILE] = {.yaw = 0.3f, .smile = 0.3f},
        [FSK_FACE_TRIGGER_BLINK] = {.yaw = 0.3f, .left_eye_closed = 1},
        [FSK_FACE_TRIGGER_BROW_RAISE] = {.yaw = 0.3f, .brow_raise = 0.11f},
    };
    static fsk_face_tracker face_tracker;
    for (int i = 0; i < 8; i++) {
        face_tracker = (fsk_face_tracker){0};
        const fsk_tracked_faces *faces = NULL;
        for (int frame = 0; frame < 20; frame++) {
            const posed_face posed =
                pose_face(frame < 10 ? (posing){.yaw = 0.3f} : expressions[i / 2]);
            const vendor_list list = make_vendor_list(layouts[i % 2], &posed);
            const fsk_face face = {.points = list.points, .point_count = list.count};
            fsk_tracking tracking = posed_as_tracking(&face, 1, frame * 33333LL);
            tracking.layout = layouts[i % 2];
            faces = track_faces(&face_tracker, &tracking);
        }
        for (int trigger = 0; trigger < FSK_FACE_TRIGGER_FACE_FOUND; trigger++) {
            assert_int_equal(faces->faces[0].triggers[0][trigger].begin_count, trigger == i / 2);
        }
    }
}

TEST(an_empty_or_degenerate_face_is_skipped_and_another_count_refused) {
    static fsk_observations seen;
    const posed_face posed = pose_face((posing){0});
    for (int i = 0; i < 2; i++) {
        const vendor_list good = make_vendor_list(layouts[i], &posed);
        const vendor_list equal = {0};
        vendor_list broken = good;
        broken.points[60][0] = NAN;
        fsk_face faces[4] = {{0},
                             {.points = equal.points, .point_count = good.count},
                             {.points = broken.points, .point_count = good.count},
                             {.points = good.points, .point_count = good.count}};
        fsk_tracking tracking = posed_as_tracking(faces, 4, 0);
        tracking.layout = layouts[i];
        assert_near(observe_only_face(&tracking).head.yaw, 0, 0.01);
        faces[3].point_count = 65;
        assert_fails(fsk_observe(&tracking, NULL, &seen, &error), FSK_ERROR_ARGUMENT,
                     i == 0 ? "is 65, but layout mlkit133 needs 133" : "layout vision76 needs 76");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ml_kits_list_gives_the_face_with_its_lips_in_either_published_order),
        cmocka_unit_test(visions_list_gives_the_face_with_either_region_of_the_nose_first),
        cmocka_unit_test(each_expression_fires_its_own_trigger),
        cmocka_unit_test(an_empty_or_degenerate_face_is_skipped_and_another_count_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
