// Nods and shakes, read from one head's recent angles.
#pragma once

#include "face/observation.h"

enum {
    FSK_GESTURE_SAMPLES = 32
};

typedef enum fsk_gesture {
    FSK_GESTURE_NOD,   ///< In pitch.
    FSK_GESTURE_SHAKE, ///< In yaw.
} fsk_gesture;

typedef struct fsk_gestures {
    /// The previous observation, to tell a movement of the head from a jump of the tracker.
    struct fsk_gesture_pose {
        float pitch, yaw, roll;
        float pixels_per_metre;
        float outline[2];
    } previous;

    // The recent angles, lightly smoothed, newest first. Pairs are by fsk_gesture.
    float angles[2];
    uint32_t sample_count;
    struct fsk_gesture_sample {
        float age_s;
        float angles[2];
    } samples[FSK_GESTURE_SAMPLES];
} fsk_gestures;

/// `gestures` starts as all zeros. An `elapsed_s` of 0 forgets the earlier angles.
void fsk_gestures_step(fsk_gestures *gestures, const fsk_observation *observation, float elapsed_s);

/// From 0 to 1, after at least one step.
float fsk_gesture_signal(const fsk_gestures *gestures, fsk_gesture gesture);

/// One step of a first-order low-pass filter.
static inline void fsk_approach(float *value, float target, float time_constant_s,
                                float elapsed_s) {
    *value += (target - *value) * elapsed_s / (time_constant_s + elapsed_s);
}
