// Fits the mean face to a tracker's landmarks, to find the pose and the missing landmarks.
#pragma once

#include "face/layouts.h"

/// A point m of the mean face is seen at `origin` + `pixels_per_metre` * `rows` * m.
typedef struct fsk_face_fit {
    float rows[3][3];
    float origin[2];
    float pixels_per_metre; ///< Zero if the fitted landmarks coincide.
    bool has_yaw_and_pitch; ///< False without nose landmarks; then only the roll is solved.
} fsk_face_fit;

fsk_face_fit fsk_fit_mean_face(const fsk_landmarks *landmarks);

/// Where the fit puts a landmark of the mean face.
void fsk_fit_project(const fsk_face_fit *fit, int landmark, float position[2]);

/// Copies the known landmarks and estimates the others.
void fsk_fit_complete(const fsk_face_fit *fit, const fsk_landmarks *landmarks,
                      float points[FSK_LANDMARK_COUNT][2]);

/// The step from one landmark to another as it would be seen from the front, in eye distances.
void fsk_fit_frontal_step(const fsk_face_fit *fit, const fsk_head *head, int from, int to,
                          float step[2]);
