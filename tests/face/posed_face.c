#include "face/posed_face.h"

#include "support/test.h"

#include <string.h>

static void turn(float *from, float *to, float angle) {
    const float old = *from;
    *from = old * cosf(angle) - *to * sinf(angle);
    *to = old * sinf(angle) + *to * cosf(angle);
}

void pose_point(posing pose, const float model[3], float point[3]) {
    const float scale =
        (pose.width_px > 0 ? pose.width_px : 200) / (fsk_mean_face[32][0] - fsk_mean_face[0][0]);
    float x = model[0] * scale;
    float y = model[1] * scale;
    float z = model[2] * scale;
    turn(&y, &z, pose.pitch);
    turn(&z, &x, pose.yaw);
    turn(&x, &y, pose.roll);
    point[0] = pose.x + x;
    point[1] = pose.y + y;
    point[2] = z;
}

static bool within(int landmark, int first, int last) {
    return landmark >= first && landmark <= last;
}

posed_face pose_face(posing pose) {
    posed_face face;
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        float model[3];
        memcpy(model, fsk_mean_face[i], sizeof model);
        if (within(i, 91, 95) || within(i, 101, 103) || within(i, 9, 23)) {
            model[1] += pose.jaw_drop * FSK_EYE_DISTANCE_M;
        }
        if (within(i, 91, 95) || within(i, 101, 103)) {
            model[1] += pose.lips_apart * FSK_EYE_DISTANCE_M;
        }
        if (within(i, 84, 103)) {
            const float outwards = model[0] / fsk_mean_face[90][0];
            model[0] += 0.5f * pose.smile * outwards * FSK_EYE_DISTANCE_M;
            model[1] -= 0.3f * pose.smile * outwards * outwards * FSK_EYE_DISTANCE_M;
        }
        if (within(i, 33, 42) || within(i, 64, 71)) {
            model[1] -= pose.brow_raise * FSK_EYE_DISTANCE_M;
        }
        if (i == 53 || i == 72 || i == 54) {
            model[1] += pose.left_eye_closed * (fsk_mean_face[57][1] - model[1]);
        }
        if (within(i, 0, 32)) {
            model[0] += pose.outline_shift * FSK_EYE_DISTANCE_M;
        }
        pose_point(pose, model, face.points[i]);
    }
    return face;
}

void add_face_noise(posed_face *face, rng *random, float deviation_px) {
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        face->points[i][0] += deviation_px * random_gaussian(random);
        face->points[i][1] += deviation_px * random_gaussian(random);
    }
}

fsk_face posed_as_face(const posed_face *face) {
    return (fsk_face){.points = face->points, .point_count = FSK_LANDMARK_COUNT};
}

fsk_tracking posed_as_tracking(const fsk_face *faces, uint32_t count, int64_t time_us) {
    return FSK_INIT(fsk_tracking, .time_us = time_us, .width_px = POSED_WIDTH_PX,
                    .height_px = POSED_HEIGHT_PX, .point_stride_bytes = 3 * sizeof(float),
                    .faces = faces, .face_count = count);
}

fsk_observation observe_only_face(const fsk_tracking *tracking) {
    static fsk_observations observations;
    assert_ok(fsk_observe(tracking, NULL, &observations, &error));
    assert_int_equal(observations.count, 1);
    return observations.faces[0];
}

fsk_observation observe_posed(const posed_face *face) {
    const fsk_face given = posed_as_face(face);
    const fsk_tracking tracking = posed_as_tracking(&given, 1, 0);
    return observe_only_face(&tracking);
}

const fsk_tracked_faces *track_faces(fsk_face_tracker *face_tracker, const fsk_tracking *tracking) {
    static fsk_observations observations;
    static fsk_tracked_faces faces;
    fsk_followed followed;
    fsk_face_tracker_followed(face_tracker, &followed);
    assert_ok(fsk_observe(tracking, &followed, &observations, &error));
    fsk_face_tracker_submit(face_tracker, &observations);
    fsk_face_tracker_read(face_tracker, tracking->time_us, &faces);
    return &faces;
}

const fsk_tracked_face *track_posed_face(fsk_face_tracker *face_tracker, const posed_face *face,
                                         int64_t time_us) {
    const fsk_face given = posed_as_face(face);
    const fsk_tracking tracking = posed_as_tracking(&given, 1, time_us);
    const fsk_tracked_faces *faces = track_faces(face_tracker, &tracking);
    assert_int_equal(faces->count, 1);
    return &faces->faces[0];
}
