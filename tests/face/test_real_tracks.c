// The face module on recordings of real trackers.
#include "core/json.h"
#include "face/mask_cover.h"
#include "face/vendor_lists.h"
#include "support/files.h"
#include "support/test.h"
#include "toolkit/track.h"

#include <string.h>

enum {
    TRACKER_COUNT = 6,
    RECORDED_COUNT = 4, ///< The lists of the others are made from the mediapipe478 recording.
    MOST_FRAMES = 68,
};

static const char *const trackers[TRACKER_COUNT] = {"facepp106", "mediapipe468", "mediapipe478",
                                                    "ibug68",    "mlkit133",     "vision76"};

/// What the face tracker gave after each frame of the track played last.
static fsk_tracked_faces frames[MOST_FRAMES];
/// Whether the tracker saw a face there; the face tracker also keeps those in their grace period.
static bool has_faces[MOST_FRAMES];

/// Replaces a frame's faces with the vendor's lists for them, which last until the next call.
static void convert(fsk_layout layout, fsk_tracking *tracking) {
    static fsk_observations seen;
    static vendor_list lists[FSK_MAX_FACES];
    static fsk_face faces[FSK_MAX_FACES];
    assert_ok(fsk_observe(tracking, NULL, &seen, &error));
    for (uint32_t i = 0; i < seen.count; i++) {
        const posed_face landmarks = landmarks_of(&seen.faces[i].head);
        lists[i] = make_vendor_list(layout, &landmarks);
        faces[i] = (fsk_face){.points = lists[i].points,
                              .point_count = lists[i].count,
                              .id = seen.faces[i].id,
                              .has_id = true};
    }
    tracking->layout = layout;
    tracking->faces = faces;
    tracking->has_z = false;
}

static int play(const char *clip, const char *tracker, bool use_depth) {
    static fsk_face_tracker face_tracker;
    face_tracker = (fsk_face_tracker){.no_smoothing = true};
    track loaded;
    const bool ml_kit = strcmp(tracker, "mlkit133") == 0;
    const bool converted = ml_kit || strcmp(tracker, "vision76") == 0;
    const path file =
        shared_path(make_path("faces/%s.%s.json", clip, converted ? "mediapipe478" : tracker).text);
    assert_ok(track_read(file.text, &loaded, &error));
    const int count = (int)loaded.frame_count;
    assert_in_range(count, 1, MOST_FRAMES);
    for (int i = 0; i < count; i++) {
        fsk_tracking tracking = loaded.frames[i];
        if (tracking.has_z && !use_depth) {
            tracking.has_z = false;
            if (tracking.point_stride_bytes == 0) {
                tracking.point_stride_bytes = 3 * (tracking.doubles ? 8 : 4);
            }
        }
        if (converted) {
            convert(ml_kit ? FSK_LAYOUT_MLKIT133 : FSK_LAYOUT_VISION76, &tracking);
        }
        frames[i] = *track_faces(&face_tracker, &tracking);
        assert_true(frames[i].count >= tracking.face_count);
        has_faces[i] = tracking.face_count > 0;
    }
    track_destroy(&loaded);
    return count;
}

/// The centres of the two quads of the pack `baixiaomaohuxu`.
static void quad_center(const fsk_tracked_faces *faces, int face, int node, float center[2]) {
    static const struct {
        int anchor, start, end;
        float offset_x, offset_y, aspect;
    } nodes[2] = {{46, 1, 31, 0, 0, 0.5f}, {45, 52, 43, -1.2f, -0.3f, 0.75f}};
    const fsk_head *head = &faces->faces[face].head;
    const float half =
        0.5f * points_apart(head->points[nodes[node].start], head->points[nodes[node].end]);
    const float x = half * nodes[node].offset_x;
    const float y = half * nodes[node].offset_y * nodes[node].aspect;
    float rows[3][3];
    fsk_head_rotation(head, rows);
    const float middle[2] = {0.5f * (float)faces->width_px, 0.5f * (float)faces->height_px};
    const float distance = 3 * middle[1];
    for (int axis = 0; axis < 2; axis++) {
        const float flat =
            head->points[nodes[node].anchor][axis] + rows[axis][0] * x + rows[axis][1] * y;
        center[axis] = middle[axis] + (flat - middle[axis]) * distance /
                                          (distance + rows[2][0] * x + rows[2][1] * y);
    }
}

static float seen_eye_distance(const fsk_head *head) {
    const float(*p)[2] = head->points;
    return 0.5f * hypotf(p[58][0] + p[61][0] - p[52][0] - p[55][0],
                         p[58][1] + p[61][1] - p[52][1] - p[55][1]);
}

TEST(a_pack_sits_in_the_same_place_with_every_tracker) {
    static const char *const pictures[] = {"astronaut", "hopper", "laugh", "group"};
    static fsk_tracked_faces reference;
    for (int tracker = 1; tracker < TRACKER_COUNT; tracker++) {
        float total = 0;
        int count = 0;
        for (int picture = 0; picture < 4; picture++) {
            play(pictures[picture], trackers[0], true);
            reference = frames[0];
            play(pictures[picture], trackers[tracker], true);
            assert_int_equal(frames[0].count, reference.count);
            for (int quad = 0; quad < 2 * (int)reference.count; quad++, count++) {
                float centers[2][2];
                quad_center(&reference, quad / 2, quad % 2, centers[0]);
                quad_center(&frames[0], quad / 2, quad % 2, centers[1]);
                total += points_apart(centers[0], centers[1]) /
                         seen_eye_distance(&reference.faces[quad / 2].head);
            }
        }
        print_message("%s: quads %.1f%% of the eye distance away\n", trackers[tracker],
                      100 * total / (float)count);
        assert_near(total / (float)count, 0, 0.08);
    }
}

static double mean_yaw_error_degrees(const char *tracker, bool use_depth) {
    const int frame_count = play("turn", tracker, use_depth);
    size_t size = 0;
    char *text = read_file(shared_path("faces/turn.pose.json").text, &size);
    cJSON *poses = NULL;
    assert_ok(fsk_json_parse(text, size, "turn.pose.json", &poses, &error));
    double total = 0;
    int count = 0;
    for (int i = 0; i < frame_count; i++) {
        const cJSON *frame = cJSON_GetArrayItem(cJSON_GetObjectItem(poses, "frames"), i);
        const cJSON *face = cJSON_GetArrayItem(cJSON_GetObjectItem(frame, "faces"), 0);
        if (has_faces[i]) {
            total += fabs(frames[i].faces[0].state.yaw -
                          cJSON_GetNumberValue(cJSON_GetObjectItem(face, "yaw")));
            count++;
        }
    }
    cJSON_Delete(poses);
    free(text);
    const double miss = total / count / DEGREES(1);
    print_message("%s%s: yaw off by %.1f degrees\n", tracker, use_depth ? " with z" : "", miss);
    return miss;
}

TEST(solved_yaw_follows_the_reference_through_a_turn) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        assert_near(mean_yaw_error_degrees(trackers[tracker], false), 0,
                    tracker < RECORDED_COUNT ? 7 : 8);
    }
    assert_near(mean_yaw_error_degrees("mediapipe468", true), 0, 5);
    assert_near(mean_yaw_error_degrees("mediapipe478", true), 0, 5);
}

static fsk_trigger_state trigger_at(int frame, fsk_face_trigger trigger) {
    return frames[frame].faces[0].triggers[0][trigger];
}

TEST(a_laugh_is_an_open_mouth_and_a_smile_and_a_plain_face_is_neither) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        play("laugh", trackers[tracker], true);
        assert_true(trigger_at(0, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        assert_true(trigger_at(0, FSK_FACE_TRIGGER_SMILE).holds);
        play("hopper", trackers[tracker], true);
        assert_false(trigger_at(0, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        assert_false(trigger_at(0, FSK_FACE_TRIGGER_SMILE).holds);
    }
}

TEST(a_smile_with_closed_teeth_is_no_open_mouth) {
    static const struct {
        const char *picture;
        int face;
    } smiles[] = {{"astronaut", 0},
                  {"astronaut-roll-p25", 0},
                  {"astronaut-roll-m25", 0},
                  {"group", 0},
                  {"group", 3}};
    for (int i = 0; i < 5 * TRACKER_COUNT; i++) {
        play(smiles[i % 5].picture, trackers[i / 5], true);
        const fsk_trigger_state *triggers = frames[0].faces[smiles[i % 5].face].triggers[0];
        assert_true(triggers[FSK_FACE_TRIGGER_SMILE].holds);
        assert_false(triggers[FSK_FACE_TRIGGER_MOUTH_OPEN].holds);
    }
}

static void assert_never_fires(const char *clip, const char *tracker, fsk_face_trigger first,
                               fsk_face_trigger last) {
    const int count = play(clip, tracker, true);
    for (int i = 0; i < count; i++) {
        for (uint32_t face = 0; face < frames[i].count; face++) {
            for (fsk_face_trigger trigger = first; trigger <= last; trigger++) {
                if (frames[i].faces[face].triggers[0][trigger].holds) {
                    FAIL("%s.%s: %s at frame %d", clip, tracker, fsk_face_trigger_names[trigger],
                         i);
                }
            }
        }
    }
}

TEST(turning_tilting_and_a_tracker_that_jumps_between_fits_fire_nothing) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        assert_never_fires("turn", trackers[tracker], 0, FSK_FACE_TRIGGER_SHAKE);
        assert_never_fires("pair", trackers[tracker], FSK_FACE_TRIGGER_NOD, FSK_FACE_TRIGGER_SHAKE);
        // On the tilted heads dlib fits a mouth that is not there.
        if (strcmp(trackers[tracker], "ibug68") != 0) {
            assert_never_fires("pair", trackers[tracker], 0, FSK_FACE_TRIGGER_SMILE);
        }
    }
    assert_never_fires("pair", "mediapipe468", 0, FSK_FACE_TRIGGER_SHAKE);
}

TEST(a_real_turn_played_back_and_forth_is_a_shake_even_at_a_low_rate) {
    static const int swing[4] = {7, 9, 11, 9}; // From 24 degrees of yaw to -24, and back.
    static fsk_face_tracker face_tracker;
    for (int tracker = 0; tracker < RECORDED_COUNT; tracker++) {
        track loaded;
        const path file = shared_path(make_path("faces/turn.%s.json", trackers[tracker]).text);
        assert_ok(track_read(file.text, &loaded, &error));
        face_tracker = (fsk_face_tracker){0};
        uint32_t count = 0;
        for (int i = 0; i < 10; i++) {
            fsk_tracking tracking = loaded.frames[swing[i % 4]];
            tracking.time_us = i * 133333LL;
            count = track_faces(&face_tracker, &tracking)
                        ->faces[0]
                        .triggers[0][FSK_FACE_TRIGGER_SHAKE]
                        .begin_count;
        }
        track_destroy(&loaded);
        assert_int_equal(count, 1);
    }
}

TEST(blinks_are_caught_with_refined_eyes_and_unavailable_without) {
    static const char *const refined[] = {"mediapipe478", "mlkit133", "vision76"};
    for (int i = 0; i < 3; i++) {
        play("pair", refined[i], true);
        assert_false(trigger_at(7, FSK_FACE_TRIGGER_BLINK).holds);
        assert_true(trigger_at(8, FSK_FACE_TRIGGER_BLINK).holds);
        assert_false(frames[41].faces[1].triggers[0][FSK_FACE_TRIGGER_BLINK].holds);
        assert_true(frames[43].faces[1].triggers[0][FSK_FACE_TRIGGER_BLINK].holds);
    }
    play("pair", "mediapipe468", true);
    const uint32_t eyes = 1 << FSK_SIGNAL_LEFT_EYE_CLOSED | 1 << FSK_SIGNAL_RIGHT_EYE_CLOSED;
    assert_int_equal(frames[8].faces[0].state.available_signals & eyes, 0);
}

TEST(talking_opens_the_mouth_once) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        const int last = play("talk", trackers[tracker], true) - 1;
        assert_int_equal(trigger_at(last, FSK_FACE_TRIGGER_MOUTH_OPEN).begin_count, 1);
        assert_true(trigger_at(23, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        assert_false(trigger_at(52, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        for (fsk_face_trigger other = FSK_FACE_TRIGGER_SMILE; other < FSK_FACE_TRIGGER_FACE_FOUND;
             other++) {
            assert_int_equal(trigger_at(last, other).begin_count, 0);
        }
    }
}

TEST(visions_nose_crest_and_flipped_points_give_the_right_pose) {
    static const struct {
        const char *name;
        float yaw_degrees, pitch_degrees;
    } cases[] = {{"vision-nose", 1, 5}, {"flipped-points", 0, 0}};
    for (int i = 0; i < 2; i++) {
        track loaded;
        const path file = shared_path(make_path("cases/%s/track.json", cases[i].name).text);
        assert_ok(track_read(file.text, &loaded, &error));
        const fsk_head head = observe_only_face(&loaded.frames[0]).head;
        track_destroy(&loaded);
        assert_near(head.yaw, DEGREES(cases[i].yaw_degrees), DEGREES(6));
        assert_near(head.pitch, DEGREES(cases[i].pitch_degrees), DEGREES(6));
        assert_near(head.roll, 0, DEGREES(6));
    }
}

TEST(a_mask_does_not_fold_on_real_heads) {
    for (int i = 0; i < 2 * RECORDED_COUNT; i++) {
        const int count = play(i % 2 ? "pair" : "turn", trackers[i / 2], true);
        for (int frame = 0; frame < count; frame += 11) {
            for (uint32_t face = 0; face < frames[frame].count; face++) {
                assert_near(overlapping_share(&frames[frame].faces[face].head), 0, 0.005);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_sits_in_the_same_place_with_every_tracker),
        cmocka_unit_test(solved_yaw_follows_the_reference_through_a_turn),
        cmocka_unit_test(a_laugh_is_an_open_mouth_and_a_smile_and_a_plain_face_is_neither),
        cmocka_unit_test(a_smile_with_closed_teeth_is_no_open_mouth),
        cmocka_unit_test(turning_tilting_and_a_tracker_that_jumps_between_fits_fire_nothing),
        cmocka_unit_test(a_real_turn_played_back_and_forth_is_a_shake_even_at_a_low_rate),
        cmocka_unit_test(blinks_are_caught_with_refined_eyes_and_unavailable_without),
        cmocka_unit_test(visions_nose_crest_and_flipped_points_give_the_right_pose),
        cmocka_unit_test(talking_opens_the_mouth_once),
        cmocka_unit_test(a_mask_does_not_fold_on_real_heads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
