#include "face/signals.h"

#include <math.h>
#include <string.h>

// Lengths are in eye distances. Closed lips measure up to 0.08, speech 0.2 and a laugh 0.4.
#define WIDEST_LIP_GAP 0.4f
#define RESTING_SMILE 0.83f
#define BROADEST_SMILE 1.14f
#define NARROWEST_OPEN_LID_GAP 0.08f
#define HIGHEST_BROW_RAISE 0.12f

// A trigger ends once its signal has stayed below this share of the threshold for this long.
#define RELEASE_SHARE 0.55f
#define RELEASE_DELAY_S 0.045f

static const struct {
    fsk_signal signal;
    float threshold;
} trigger_rules[FSK_FACE_TRIGGER_COUNT] = {
    [FSK_FACE_TRIGGER_MOUTH_OPEN] = {FSK_SIGNAL_MOUTH_OPEN, 0.3f},
    [FSK_FACE_TRIGGER_SMILE] = {FSK_SIGNAL_SMILE, 0.5f},
    [FSK_FACE_TRIGGER_BLINK] = {FSK_SIGNAL_LEFT_EYE_CLOSED, 0.6f},
    [FSK_FACE_TRIGGER_BROW_RAISE] = {FSK_SIGNAL_BROWS_RAISED, 0.5f},
    [FSK_FACE_TRIGGER_NOD] = {FSK_SIGNAL_NOD, 0.5f},
    [FSK_FACE_TRIGGER_SHAKE] = {FSK_SIGNAL_SHAKE, 0.5f},
    [FSK_FACE_TRIGGER_FACE_FOUND] = {FSK_SIGNAL_COUNT, 0.5f},
};

/// A gesture is so many swings to and fro within a time. The signal is the size of the smallest.
static const struct gesture {
    int swing_count;
    float window_s;
    float full_swing;
} gestures[2] = {
    {2, 1.1f, 0.28f}, // A nod, in pitch: down and up.
    {3, 1.4f, 0.35f}, // A shake, in yaw. Two swings would be a glance aside.
};

#define GESTURE_SPACING_S 0.045f
#define GESTURE_SMOOTHING_S 0.03f

static float clamp_signal(float value) {
    return fminf(fmaxf(value, 0.0f), 1.0f);
}

static void approach(float *value, float target, float time_constant_s, float elapsed_s) {
    *value += (target - *value) * elapsed_s / (time_constant_s + elapsed_s);
}

static float eye_closed(float *open_gap, float gap, bool first, float elapsed_s) {
    *open_gap = fmaxf(first ? gap : *open_gap, NARROWEST_OPEN_LID_GAP);
    // Trackers seldom bring the lids fully together.
    const float closed = clamp_signal((0.85f - gap / *open_gap) / 0.55f);
    const float falling_s = closed > 0.3f ? 20.0f : 2.0f;
    approach(open_gap, gap, gap > *open_gap ? 0.7f : falling_s, elapsed_s);
    return closed;
}

static float brows_raised(fsk_signals *signals, float height, bool first, float elapsed_s) {
    if (first) {
        signals->resting_brow_height = height;
    }
    const float raised = clamp_signal((height - signals->resting_brow_height) / HIGHEST_BROW_RAISE);
    // A new face is learned quickly, and a raise is not taken for the new rest.
    const float time_constant_s =
        raised > 0.35f ? 20.0f : fminf(4.0f * signals->age_s + 0.2f, 2.0f);
    approach(&signals->resting_brow_height, height, time_constant_s, elapsed_s);
    return raised;
}

static void read_measures(fsk_signals *signals, const float *measures, float elapsed_s) {
    const bool first = signals->open_lid_gaps[0] == 0.0f;
    float *values = signals->values;
    values[FSK_SIGNAL_MOUTH_OPEN] = clamp_signal(measures[FSK_MEASURE_LIP_GAP] / WIDEST_LIP_GAP);
    values[FSK_SIGNAL_SMILE] = clamp_signal((measures[FSK_MEASURE_SMILE] - RESTING_SMILE) /
                                            (BROADEST_SMILE - RESTING_SMILE));
    for (int side = 0; side < 2; side++) {
        values[FSK_SIGNAL_LEFT_EYE_CLOSED + side] =
            eye_closed(&signals->open_lid_gaps[side], measures[FSK_MEASURE_LEFT_LID_GAP + side],
                       first, elapsed_s);
    }
    values[FSK_SIGNAL_BROWS_RAISED] =
        brows_raised(signals, measures[FSK_MEASURE_BROW_HEIGHT], first, elapsed_s);
    signals->age_s += elapsed_s;
}

static void read_shapes(float *values, const float *shapes) {
    values[FSK_SIGNAL_MOUTH_OPEN] = shapes[FSK_SHAPE_JAW_OPEN];
    values[FSK_SIGNAL_SMILE] =
        0.5f * (shapes[FSK_SHAPE_MOUTH_SMILE_LEFT] + shapes[FSK_SHAPE_MOUTH_SMILE_RIGHT]);
    // Shapes are named for the person's own sides.
    values[FSK_SIGNAL_LEFT_EYE_CLOSED] = shapes[FSK_SHAPE_EYE_BLINK_RIGHT];
    values[FSK_SIGNAL_RIGHT_EYE_CLOSED] = shapes[FSK_SHAPE_EYE_BLINK_LEFT];
    values[FSK_SIGNAL_BROWS_RAISED] =
        fmaxf(shapes[FSK_SHAPE_BROW_INNER_UP], 0.5f * (shapes[FSK_SHAPE_BROW_OUTER_UP_LEFT] +
                                                       shapes[FSK_SHAPE_BROW_OUTER_UP_RIGHT]));
}

static void remember_angles(fsk_signals *signals, const fsk_head *head, float elapsed_s) {
    const float angles[2] = {head->pitch, head->yaw};
    if (elapsed_s == 0.0f) {
        signals->sample_count = 0;
        memcpy(signals->angles, angles, sizeof angles);
    }
    for (int axis = 0; axis < 2; axis++) {
        const float nearest =
            signals->angles[axis] + fsk_angle_wrap(angles[axis] - signals->angles[axis]);
        approach(&signals->angles[axis], nearest, GESTURE_SMOOTHING_S, elapsed_s);
    }
    for (uint32_t i = 0; i < signals->sample_count; i++) {
        signals->samples[i].age_s += elapsed_s;
    }
    if (signals->sample_count == 0 || signals->samples[0].age_s >= GESTURE_SPACING_S) {
        signals->sample_count += signals->sample_count < FSK_GESTURE_SAMPLES;
        memmove(&signals->samples[1], &signals->samples[0],
                (signals->sample_count - 1) * sizeof signals->samples[0]);
        signals->samples[0] =
            (struct fsk_gesture_sample){0.0f, {signals->angles[0], signals->angles[1]}};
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

static float gesture_signal(const fsk_signals *signals, int axis) {
    const struct gesture *gesture = &gestures[axis];
    uint32_t count = signals->sample_count;
    while (signals->samples[count - 1].age_s > gesture->window_s) {
        count--;
    }
    // Bisection, in sixteenths. The smallest is tried first, since mostly there is no gesture.
    int reached = 0;
    int missed = 17;
    for (int tried = 2; missed - reached > 1; tried = (reached + missed) / 2) {
        const float size = gesture->full_swing * (float)tried / 16.0f;
        if (count_swings(signals->samples, count, axis, size) >= gesture->swing_count) {
            reached = tried;
        } else if (reached == 0) {
            return 0.0f;
        } else {
            missed = tried;
        }
    }
    // A wide turn of the head tips it a little as well, and that is no nod.
    const float signal = (float)reached / 16.0f;
    const float drowning_swing = 3.0f * signal * gesture->full_swing;
    return count_swings(signals->samples, count, 1 - axis, drowning_swing) > 0 ? 0.0f : signal;
}

static float watched_signal(fsk_face_trigger trigger, const float signals[FSK_SIGNAL_COUNT]) {
    if (trigger == FSK_FACE_TRIGGER_FACE_FOUND) {
        return 1.0f;
    }
    const float signal = signals[trigger_rules[trigger].signal];
    return trigger == FSK_FACE_TRIGGER_BLINK ? fmaxf(signal, signals[FSK_SIGNAL_RIGHT_EYE_CLOSED])
                                             : signal;
}

// With hysteresis. A `threshold` of 0 means the trigger's default.
static void step_trigger(fsk_trigger_state *state, fsk_face_trigger trigger, float signal,
                         float threshold, int64_t time_us) {
    const float level = threshold > 0.0f ? threshold : trigger_rules[trigger].threshold;
    if (!state->holds && signal >= level) {
        *state = (fsk_trigger_state){true, state->begin_count + 1, time_us, time_us, time_us};
    } else if (state->holds && signal >= level * RELEASE_SHARE) {
        state->upheld_us = time_us;
    } else if (state->holds) {
        const float low_s = fsk_seconds_between(state->upheld_us, time_us);
        if (low_s >= RELEASE_DELAY_S || low_s <= 0.0f) {
            state->holds = false;
            state->changed_us = time_us;
        }
    }
}

void fsk_signals_step(fsk_signals *signals, const fsk_observation *observation,
                      const float *thresholds, int64_t time_us, float elapsed_s) {
    if (observation->has_shapes) {
        read_shapes(signals->values, observation->shapes);
    } else {
        read_measures(signals, observation->measures, elapsed_s);
    }
    remember_angles(signals, &observation->head, elapsed_s);
    signals->values[FSK_SIGNAL_NOD] = gesture_signal(signals, 0);
    signals->values[FSK_SIGNAL_SHAKE] = gesture_signal(signals, 1);

    for (int signal = 0; signal < FSK_SIGNAL_COUNT; signal++) {
        if (!(observation->available_signals & 1u << signal)) {
            signals->values[signal] = 0.0f;
        }
    }
    for (fsk_face_trigger trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        step_trigger(&signals->triggers[trigger], trigger, watched_signal(trigger, signals->values),
                     thresholds[trigger], time_us);
    }
}
