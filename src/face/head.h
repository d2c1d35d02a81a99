// A face as 106 landmarks and a pose, independent of the tracker; and the mean face.
#pragma once

#include <facesticker/tracking.h>

typedef struct fsk_head {
    float points[FSK_LANDMARK_COUNT][2]; ///< Pixels of the upright picture.
    float yaw, pitch, roll;
    /// The face's scale, independent of its rotation. It assumes the size of the mean face, whose
    /// eyes are FSK_EYE_DISTANCE_M apart. Always above zero.
    float pixels_per_metre;
} fsk_head;

#define FSK_EYE_DISTANCE_M 0.063f

/// In metres, facing the camera, with the origin inside the head.
extern const float fsk_mean_face[FSK_LANDMARK_COUNT][3];

/// For each landmark, the matching one on the other side of the face; itself on the midline.
extern const uint8_t fsk_landmark_twins[FSK_LANDMARK_COUNT];

/// Mirrors the head within a picture of this width, and renumbers its landmarks to match.
void fsk_head_mirror(fsk_head *head, float width_px);

/// Rz(roll) Ry(yaw) Rx(pitch), as `rows[row][column]`.
void fsk_head_rotation(const fsk_head *head, float rows[3][3]);

/// The distance in pixels that two landmarks would have if the head faced the camera.
float fsk_head_frontal_span(const fsk_head *head, uint32_t start, uint32_t end);

/// The mean of the landmarks.
void fsk_head_center(const fsk_head *head, float center[2]);

/// In pixels, as if the head faced the camera. Tolerances in this unit suit faces of any size.
static inline float fsk_head_eye_distance(const fsk_head *head) {
    return head->pixels_per_metre * FSK_EYE_DISTANCE_M;
}

/// The same angle, from -pi to pi.
float fsk_angle_wrap(float angle);
