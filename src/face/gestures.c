#include "face/gestures.h"

#include <math.h>
#include <string.h>

/// A gesture is `swing_count` alternating swings within `window_s`. The signal is the size of the
/// smallest swing, relative to `full_swing`.
static const struct gesture_rule {
    int swing_count;
    float window_s;
    float full_swing;
} rules[2] = {
    {2, 1.1f, 0.28f}, // A nod, in pitch: down and up.
    {3, 1.4f, 0.35f}, // A shake, in yaw. Two swings would be a glance aside.
};

#define GESTURE_SPACING_S 0.045f
#define GESTURE_SMOOTHING_S 0.03f

// Limits on a real head's movement between two results. Angles are in radians, lengths in eye
// distances. Outline landmarks slide a little as the head turns, hence the limit per radian.
#define SMALLEST_JUMP 0.12f
#define OUTLINE_NOISE 0.1f
#define OUTLINE_SLIDE_PER_RADIAN 0.2f
#define ROLL_NOISE 0.07f
#define FASTEST_ROLL_PER_S 2.1f
#define LARGEST_SIZE_STEP 0.1f

/// Detects a tracker that jumps between two fits of a face, which also changes the solved angles.
/// In such a jump the outline does not turn with the nose, or the roll or size changes too fast.
static bool is_jump(const struct fsk_gesture_pose *from, const struct fsk_gesture_pose *to,
                    float elapsed_s) {
    const float turn = hypotf(fsk_angle_wrap(to->pitch - from->pitch), to->yaw - from->yaw);
    const float slide =
        hypotf(to->outline[0] - from->outline[0], to->outline[1] - from->outline[1]);
    const float roll = fabsf(fsk_angle_wrap(to->roll - from->roll));
    const float growth = fabsf(to->pixels_per_metre - from->pixels_per_metre);
    return turn > SMALLEST_JUMP && (slide > OUTLINE_NOISE + OUTLINE_SLIDE_PER_RADIAN * turn ||
                                    roll > ROLL_NOISE + FASTEST_ROLL_PER_S * elapsed_s ||
                                    growth > LARGEST_SIZE_STEP * from->pixels_per_metre);
}

void fsk_gestures_step(fsk_gestures *gestures, const fsk_observation *observation,
                       float elapsed_s) {
    const fsk_head *head = &observation->head;
    const struct fsk_gesture_pose pose = {head->pitch,
                                          head->yaw,
                                          head->roll,
                                          head->pixels_per_metre,
                                          {observation->measures[FSK_MEASURE_OUTLINE_X],
                                           observation->measures[FSK_MEASURE_OUTLINE_Y]}};
    const bool jumped = !observation->has_angles && is_jump(&gestures->previous, &pose, elapsed_s);
    gestures->previous = pose;

    const float angles[2] = {head->pitch, head->yaw};
    if (elapsed_s == 0.0f || jumped) {
        gestures->sample_count = 0;
        memcpy(gestures->angles, angles, sizeof angles);
    }
    for (int axis = 0; axis < 2; axis++) {
        const float nearest =
            gestures->angles[axis] + fsk_angle_wrap(angles[axis] - gestures->angles[axis]);
        fsk_approach(&gestures->angles[axis], nearest, GESTURE_SMOOTHING_S, elapsed_s);
    }
    for (uint32_t i = 0; i < gestures->sample_count; i++) {
        gestures->samples[i].age_s += elapsed_s;
    }
    if (gestures->sample_count == 0 || gestures->samples[0].age_s >= GESTURE_SPACING_S) {
        gestures->sample_count += gestures->sample_count < FSK_GESTURE_SAMPLES;
        memmove(&gestures->samples[1], &gestures->samples[0],
                (gestures->sample_count - 1) * sizeof gestures->samples[0]);
        gestures->samples[0] =
            (struct fsk_gesture_sample){0.0f, {gestures->angles[0], gestures->angles[1]}};
    }
}

/// How many times the angle goes at least `size` one way and then the other.
static int count_swings(const struct fsk_gesture_sample *samples, uint32_t count, int axis,
                        float size) {
    float low = samples[0].angles[axis];
    float high = low;
    int direction = 0;
    int swings = 0;
    for (uint32_t i = 1; i < count; i++) {
        const float angle = samples[i].angles[axis];
        low = angle < low ? angle : low;
        high = angle > high ? angle : high;
        const bool rose = direction <= 0 && angle - low >= size;
        if (rose || (direction >= 0 && high - angle >= size)) {
            direction = rose ? 1 : -1;
            low = high = angle;
            swings++;
        }
    }
    return swings;
}

float fsk_gesture_signal(const fsk_gestures *gestures, fsk_gesture gesture) {
    const int axis = (int)gesture;
    const struct gesture_rule *rule = &rules[gesture];
    uint32_t count = gestures->sample_count;
    while (gestures->samples[count - 1].age_s > rule->window_s) {
        count--;
    }
    // Bisection, in sixteenths. The smallest is tried first, since mostly there is no gesture.
    int reached = 0;
    int missed = 17;
    for (int tried = 2; missed - reached > 1; tried = (reached + missed) / 2) {
        const float size = rule->full_swing * (float)tried / 16.0f;
        if (count_swings(gestures->samples, count, axis, size) >= rule->swing_count) {
            reached = tried;
        } else if (reached == 0) {
            return 0.0f;
        } else {
            missed = tried;
        }
    }
    // Ignore a gesture that comes with a much larger swing on the other axis: turning the head far
    // also tilts it a little.
    const float signal = (float)reached / 16.0f;
    const float other_axis_limit = 3.0f * signal * rule->full_swing;
    return count_swings(gestures->samples, count, 1 - axis, other_axis_limit) > 0 ? 0.0f : signal;
}
