#include "face/posed_face.h"
#include "support/test.h"

static fsk_face_tracker face_tracker;
static fsk_tracked_faces later;

typedef struct person {
    float x;
    int id; ///< 0 means that the tracker gives none.
    float width_px;
    float jaw_drop;
} person;

static const fsk_tracked_faces *show(int time_ms, const person *people, uint32_t count) {
    static posed_face posed[24];
    static fsk_face faces[24];
    for (uint32_t i = 0; i < count; i++) {
        posed[i] = pose_face((posing){.x = people[i].x,
                                      .y = 300,
                                      .width_px = people[i].width_px,
                                      .jaw_drop = people[i].jaw_drop});
        faces[i] = posed_as_face(&posed[i]);
        faces[i].id = people[i].id;
        faces[i].has_id = people[i].id != 0;
    }
    const fsk_tracking tracking = posed_as_tracking(faces, count, time_ms * 1000LL);
    return track_faces(&face_tracker, &tracking);
}

#define SHOW(time_ms, ...)                                                                         \
    show(time_ms, (person[]){__VA_ARGS__}, sizeof((person[]){__VA_ARGS__}) / sizeof(person))

static float nose_x(const fsk_tracked_faces *faces, int index) {
    return faces->faces[index].head.points[46][0];
}

TEST(state_follows_the_id_when_order_and_places_change) {
    face_tracker = (fsk_face_tracker){.no_smoothing = true};
    SHOW(0, {.x = 200, .id = 7, .jaw_drop = 0.3f}, {.x = 900, .id = 3});
    const fsk_tracked_faces *faces =
        SHOW(33, {.x = 200, .id = 3}, {.x = 900, .id = 7, .jaw_drop = 0.3f});
    assert_int_equal(faces->count, 2);
    assert_int_equal(faces->faces[0].state.id, 7);
    assert_near(nose_x(faces, 0), 900, 0);
    assert_int_equal(faces->faces[0].triggers[0][FSK_FACE_TRIGGER_MOUTH_OPEN].begin_count, 1);
    assert_int_equal(faces->faces[1].triggers[0][FSK_FACE_TRIGGER_MOUTH_OPEN].begin_count, 0);
}

TEST(without_ids_people_keep_theirs_even_when_they_pass_each_other) {
    face_tracker = (fsk_face_tracker){.no_smoothing = true};
    for (int i = 0; i < 30; i++) {
        const person people[3] = {{.x = 210 + 20.0f * (float)i},
                                  {.x = 800 - 20.0f * (float)i},
                                  {.x = 210 + 20.0f * (float)i}};
        const fsk_tracked_faces *faces = show(i * 33, &people[i % 2], 2);
        assert_int_equal(faces->count, 2);
        for (int k = 0; k < 2; k++) {
            assert_int_equal(faces->faces[k].state.id, k);
            assert_near(nose_x(faces, k), people[k].x, 0);
        }
    }
}

TEST(a_dropped_frame_is_bridged_and_a_longer_absence_is_a_new_appearance) {
    face_tracker = (fsk_face_tracker){0};
    const uint64_t serial = SHOW(0, {.x = 300, .id = 5})->faces[0].serial;
    assert_int_equal(show(33, NULL, 0)->count, 1);
    assert_int_equal(SHOW(66, {.x = 300, .id = 5})->faces[0].serial, serial);

    show(100, NULL, 0);
    fsk_face_tracker_read(&face_tracker, 499999, &later);
    assert_int_equal(later.count, 1);
    fsk_face_tracker_read(&face_tracker, 500000, &later);
    assert_int_equal(later.count, 0);
    const fsk_tracked_face *back = &SHOW(600, {.x = 300, .id = 5})->faces[0];
    assert_true(back->serial > serial);
    assert_int_equal(back->triggers[0][FSK_FACE_TRIGGER_FACE_FOUND].began_us, 600000);
}

TEST(a_face_is_lost_when_results_have_not_listed_it_for_a_quarter_of_a_second) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 300});
    for (int time_ms = 25; time_ms <= 250; time_ms += 25) {
        assert_int_equal(show(time_ms, NULL, 0)->count, time_ms < 250);
    }
}

TEST(ids_that_are_list_positions_leave_no_duplicate_face) {
    face_tracker = (fsk_face_tracker){0};
    for (int time_ms = 0; time_ms < 200; time_ms += 33) {
        SHOW(time_ms, {.x = 200, .id = 1}, {.x = 450, .id = 2}, {.x = 700, .id = 3});
    }
    const fsk_tracked_faces *faces = SHOW(231, {.x = 450, .id = 1}, {.x = 700, .id = 2});
    assert_int_equal(faces->count, 2);
    for (int i = 0; i < 2; i++) {
        assert_near(nose_x(faces, i), 450 + 250 * i, 0.01);
        assert_int_equal(faces->faces[i].triggers[0][FSK_FACE_TRIGGER_FACE_FOUND].begin_count, 1);
    }
}

TEST(without_a_submission_faces_stay) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 300});
    fsk_face_tracker_read(&face_tracker, INT64_MAX, &later);
    assert_int_equal(later.count, 1);
    assert_near(nose_x(&later, 0), 300, 0);
}

TEST(a_face_with_a_new_id_leaves_no_duplicate) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 300, .id = 1});
    const fsk_tracked_faces *faces = SHOW(33, {.x = 305, .id = 2});
    assert_int_equal(faces->count, 1);
    assert_int_equal(faces->faces[0].state.id, 2);
}

TEST(ids_stay_distinct_when_the_tracker_repeats_one_or_takes_ours) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 100}, {.x = 400});
    const fsk_tracked_faces *faces =
        SHOW(33, {.x = 100}, {.x = 400}, {.x = 800, .id = 1}, {.x = 1200, .id = 1});
    const int expected[] = {0, 2, 1, 3};
    assert_int_equal(faces->count, 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(faces->faces[i].state.id, expected[i]);
    }
}

TEST(with_too_many_faces_those_followed_are_kept_and_then_the_largest) {
    for (int with_ids = 0; with_ids < 2; with_ids++) {
        face_tracker = (fsk_face_tracker){0};
        person crowd[20];
        for (int i = 0; i < 20; i++) {
            crowd[i] = (person){60.0f * (float)i, with_ids * (i + 1), 30.0f + (float)i, 0};
        }
        show(0, &crowd[1], 1);
        const fsk_tracked_faces *faces = show(33, crowd, 20);
        assert_int_equal(faces->count, FSK_MAX_FACES);
        for (int i = 0; i < FSK_MAX_FACES; i++) {
            assert_near(nose_x(faces, i), crowd[i == 0 ? 1 : i + 4].x, 0.01);
        }
    }
}

TEST(missing_faces_are_replaced_when_the_list_is_full) {
    face_tracker = (fsk_face_tracker){0};
    for (int round = 0; round < 2; round++) {
        person crowd[FSK_MAX_FACES];
        for (int i = 0; i < FSK_MAX_FACES; i++) {
            crowd[i] = (person){(float)(round * 5000 + i * 200), round * 100 + i + 1, 0, 0};
        }
        const fsk_tracked_faces *faces = show(round * 33, crowd, FSK_MAX_FACES);
        assert_int_equal(faces->count, FSK_MAX_FACES);
        assert_int_equal(faces->faces[0].state.id, crowd[0].id);
    }
}

TEST(a_photos_new_points_and_time_going_far_back_show_at_once) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(5000, {.x = 300}, {.x = 900});
    assert_near(nose_x(SHOW(5000, {.x = 302}, {.x = 900}), 0), 302, 0);
    const fsk_tracked_faces *faces = SHOW(10, {.x = 304});
    assert_int_equal(faces->count, 1);
    assert_int_equal(faces->faces[0].serial, 1);
    assert_near(nose_x(faces, 0), 304, 0);
}

TEST(a_change_of_size_keeps_the_filters_and_a_change_of_shape_keeps_the_id) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 1000});
    const posed_face posed = pose_face((posing){.x = 251, .y = 75, .width_px = 50});
    const fsk_face face = posed_as_face(&posed);
    fsk_tracking tracking = posed_as_tracking(&face, 1, 33000);
    tracking.width_px /= 4;
    tracking.height_px /= 4;
    const fsk_tracked_faces *faces = track_faces(&face_tracker, &tracking);
    const float smoothed_x = nose_x(faces, 0) * 320 / (float)faces->width_px;
    assert_true(smoothed_x > 250.01f && smoothed_x < 250.9f);

    tracking.time_us = 66000;
    tracking.height_px = 240;
    faces = track_faces(&face_tracker, &tracking);
    assert_int_equal(faces->count, 1);
    assert_int_equal(faces->width_px, 320);
    assert_int_equal(faces->faces[0].serial, 1);
    assert_near(nose_x(faces, 0), 251, 0);
}

TEST(a_degenerate_frame_does_not_corrupt_the_filter) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 300});
    SHOW(33, {.x = NAN});
    assert_near(nose_x(SHOW(66, {.x = 300}), 0), 300, 0);
}

TEST(a_reset_forgets_at_once_and_serials_go_on) {
    face_tracker = (fsk_face_tracker){0};
    SHOW(0, {.x = 300, .id = 1});
    fsk_face_tracker_reset(&face_tracker);
    fsk_face_tracker_read(&face_tracker, 0, &later);
    assert_int_equal(later.count, 0);
    assert_int_equal(SHOW(33, {.x = 300, .id = 1})->faces[0].serial, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_follows_the_id_when_order_and_places_change),
        cmocka_unit_test(without_ids_people_keep_theirs_even_when_they_pass_each_other),
        cmocka_unit_test(a_dropped_frame_is_bridged_and_a_longer_absence_is_a_new_appearance),
        cmocka_unit_test(a_face_is_lost_when_results_have_not_listed_it_for_a_quarter_of_a_second),
        cmocka_unit_test(ids_that_are_list_positions_leave_no_duplicate_face),
        cmocka_unit_test(without_a_submission_faces_stay),
        cmocka_unit_test(a_face_with_a_new_id_leaves_no_duplicate),
        cmocka_unit_test(ids_stay_distinct_when_the_tracker_repeats_one_or_takes_ours),
        cmocka_unit_test(with_too_many_faces_those_followed_are_kept_and_then_the_largest),
        cmocka_unit_test(missing_faces_are_replaced_when_the_list_is_full),
        cmocka_unit_test(a_photos_new_points_and_time_going_far_back_show_at_once),
        cmocka_unit_test(a_change_of_size_keeps_the_filters_and_a_change_of_shape_keeps_the_id),
        cmocka_unit_test(a_degenerate_frame_does_not_corrupt_the_filter),
        cmocka_unit_test(a_reset_forgets_at_once_and_serials_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
