// The face module on recordings of real trackers.
#include "core/json.h"
#include "face/mask_area.h"
#include "face/posed_face.h"
#include "support/files.h"
#include "support/test.h"
#include "toolkit/track.h"

#include <string.h>

enum {
    TRACKER_COUNT = 4,
    MOST_FRAMES = 68,
};

static const char *const trackers[TRACKER_COUNT] = {"facepp106", "mediapipe468", "mediapipe478",
                                                    "ibug68"};

/// What the roster gave after each frame of the track played last.
static fsk_tracked_faces frames[MOST_FRAMES];
/// Whether the tracker saw a face there; the roster also keeps those in their grace period.
static bool has_faces[MOST_FRAMES];

static int play(const char *clip, const char *tracker, bool use_depth) {
    static fsk_roster roster;
    roster = (fsk_roster){.no_smoothing = true};
    track loaded;
    const path file = shared_path(make_path("faces/%s.%s.json", clip, tracker).text);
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
        frames[i] = *roster_after(&roster, &tracking);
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

static double mean_yaw_miss_degrees(const char *tracker, bool use_depth) {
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
        assert_near(mean_yaw_miss_degrees(trackers[tracker], false), 0, 7);
    }
    assert_near(mean_yaw_miss_degrees("mediapipe468", true), 0, 5);
    assert_near(mean_yaw_miss_degrees("mediapipe478", true), 0, 5);
}

static fsk_trigger_state trigger_at(int frame, fsk_face_trigger trigger) {
    return frames[frame].faces[0].triggers[trigger];
}

TEST(a_laugh_is_an_open_mouth_and_a_smile_and_a_plain_face_is_neither) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        play("laugh", trackers[tracker], true);
        assert_true(trigger_at(0, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        assert_true(trigger_at(0, FSK_FACE_TRIGGER_SMILE).holds);
        play("astronaut", trackers[tracker], true);
        assert_true(trigger_at(0, FSK_FACE_TRIGGER_SMILE).holds);
        play("hopper", trackers[tracker], true);
        assert_false(trigger_at(0, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        assert_false(trigger_at(0, FSK_FACE_TRIGGER_SMILE).holds);
    }
}

static void assert_nothing_fires(const char *clip, const char *tracker, fsk_face_trigger last) {
    const int count = play(clip, tracker, true);
    for (int i = 0; i < count; i++) {
        for (uint32_t face = 0; face < frames[i].count; face++) {
            for (fsk_face_trigger trigger = 0; trigger <= last; trigger++) {
                if (frames[i].faces[face].triggers[trigger].holds) {
                    FAIL("%s.%s: %s at frame %d", clip, tracker, fsk_face_trigger_names[trigger],
                         i);
                }
            }
        }
    }
}

TEST(turning_and_tilting_fire_nothing) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        // dlib loses the head in frames 1 to 4 and then finds it again, which looks like a shake.
        const bool jumps = strcmp(trackers[tracker], "ibug68") == 0;
        assert_nothing_fires("turn", trackers[tracker],
                             jumps ? FSK_FACE_TRIGGER_NOD : FSK_FACE_TRIGGER_SHAKE);
    }
    assert_nothing_fires("pair", "mediapipe468", FSK_FACE_TRIGGER_SHAKE);
}

TEST(talking_opens_the_mouth_once) {
    for (int tracker = 0; tracker < TRACKER_COUNT; tracker++) {
        const int last = play("talk", trackers[tracker], true) - 1;
        // Without its refinement, MediaPipe hardly parts the lips in this clip.
        const bool sees_it = strcmp(trackers[tracker], "mediapipe468") != 0;
        assert_int_equal(trigger_at(last, FSK_FACE_TRIGGER_MOUTH_OPEN).begin_count, sees_it);
        assert_int_equal(trigger_at(23, FSK_FACE_TRIGGER_MOUTH_OPEN).holds, sees_it);
        assert_false(trigger_at(52, FSK_FACE_TRIGGER_MOUTH_OPEN).holds);
        for (fsk_face_trigger other = FSK_FACE_TRIGGER_SMILE; other < FSK_FACE_TRIGGER_FACE_FOUND;
             other++) {
            assert_int_equal(trigger_at(last, other).begin_count, 0);
        }
    }
}

TEST(a_mask_does_not_fold_on_real_heads) {
    for (int i = 0; i < 2 * TRACKER_COUNT; i++) {
        const int count = play(i % 2 ? "pair" : "turn", trackers[i / 2], true);
        for (int frame = 0; frame < count; frame++) {
            for (uint32_t face = 0; face < frames[frame].count; face++) {
                assert_near(folded_share(&frames[frame].faces[face].head), 0, 1e-4);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pack_sits_in_the_same_place_with_every_tracker),
        cmocka_unit_test(solved_yaw_follows_the_reference_through_a_turn),
        cmocka_unit_test(a_laugh_is_an_open_mouth_and_a_smile_and_a_plain_face_is_neither),
        cmocka_unit_test(turning_and_tilting_fire_nothing),
        cmocka_unit_test(talking_opens_the_mouth_once),
        cmocka_unit_test(a_mask_does_not_fold_on_real_heads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
