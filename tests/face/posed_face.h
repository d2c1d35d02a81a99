// The mean face at a chosen place and pose, as a tracker would report it.
#pragma once

#include "face/face_tracker.h"
#include "support/random.h"

#include <math.h>

#define DEGREES(angle) ((float)(angle) * (float)(M_PI / 180.0))

enum {
    POSED_WIDTH_PX = 1280,
    POSED_HEIGHT_PX = 720,
};

typedef struct posing {
    float x, y;     ///< Of the middle of the head.
    float width_px; ///< From ear to ear; 0 means 200.
    float yaw, pitch, roll;
    float jaw_drop, smile, brow_raise; ///< In eye distances.
    float lips_apart;                  ///< In eye distances, without the jaw.
    float outline_shift;               ///< In eye distances, to the right, as in a bad fit.
    float left_eye_closed;             ///< 0 to 1.
} posing;

typedef struct posed_face {
    float points[FSK_LANDMARK_COUNT][3];
} posed_face;

posed_face pose_face(posing pose);

/// Turns a point of the mean face, in metres, into pixels.
void pose_point(posing pose, const float model[3], float point[3]);

void add_face_noise(posed_face *face, rng *random, float deviation_px);

/// An fsk_face, and a submission of such faces, for the points of posed faces.
fsk_face posed_as_face(const posed_face *face);
fsk_tracking posed_as_tracking(const fsk_face *faces, uint32_t count, int64_t time_us);

/// The only face of a submission that must be good.
fsk_observation observe_only_face(const fsk_tracking *tracking);
fsk_observation observe_posed(const posed_face *face);

/// Submits, and reads the face tracker at the capture time. The result lasts until the next call.
const fsk_tracked_faces *track_faces(fsk_face_tracker *face_tracker, const fsk_tracking *tracking);
const fsk_tracked_face *track_posed_face(fsk_face_tracker *face_tracker, const posed_face *face,
                                         int64_t time_us);

static inline float points_apart(const float *a, const float *b) {
    return hypotf(a[0] - b[0], a[1] - b[1]);
}
