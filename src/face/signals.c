#include "face/signals.h"

#include <math.h>
#include <string.h>

// Lengths are in eye distances. Closed lips measure up to 0.08, speech 0.2 and a laugh 0.4.
#define WIDEST_LIP_GAP 0.4f
#define SPEECH_LIP_GAP 0.15f
#define TEETH_HEIGHT 0.19f // Of both rows, as far as a smile shows them.
#define CHIN_SLIDE_PER_RADIAN 0.3f
#define RESTING_SMILE 0.83f
#define BROADEST_REST 0.9f // The smile's measure on wide mouths at rest, and in speech.
#define TEETH_SMILE 1.12f  // Where it shows all of TEETH_HEIGHT.
#define BROADEST_SMILE 1.14f
#define NARROWEST_OPEN_LID_GAP 0.08f
#define HIGHEST_BROW_RAISE 0.12f

static float clamp_signal(float value) {
    return fminf(fmaxf(value, 0.0f), 1.0f);
}

/// How far the chin is below its usual place. That is known only for the head's recent pose, since
/// a turn slides the chin's landmark along the jaw.
static float jaw_drop(fsk_signals *signals, const fsk_observation *observation, bool first,
                      float elapsed_s) {
    const float now[3] = {observation->measures[FSK_MEASURE_CHIN_DISTANCE], observation->head.pitch,
                          observation->head.yaw};
    float *rest = signals->resting_jaw;
    if (first) {
        memcpy(rest, now, sizeof now);
    }
    const float turn = hypotf(now[1] - rest[1], now[2] - rest[2]);
    const float drop = fmaxf(now[0] - rest[0] - CHIN_SLIDE_PER_RADIAN * turn, 0.0f);
    // Adapt slowly while the mouth is open, so that it does not become the resting position.
    const bool open = signals->mouth_open.holds && drop > 0.0f;
    for (int i = 0; i < 3; i++) {
        fsk_approach(&rest[i], now[i], open ? 20.0f : 1.0f, elapsed_s);
    }
    return drop;
}

/// The lip gap alone is unreliable: a broad smile opens the lips over closed teeth, and some
/// trackers barely open them in speech. So subtract the part that a smile explains and add the
/// jaw's drop. The result is at most the larger of the real gap and SPEECH_LIP_GAP.
static float mouth_open(const float *measures, float jaw) {
    const float gap = measures[FSK_MEASURE_LIP_GAP];
    const float teeth = TEETH_HEIGHT * clamp_signal((measures[FSK_MEASURE_SMILE] - BROADEST_REST) /
                                                    (TEETH_SMILE - BROADEST_REST));
    const float opening = fmaxf(gap - teeth, 0.0f) + fminf(jaw, gap);
    return clamp_signal(fminf(opening, fmaxf(gap, SPEECH_LIP_GAP)) / WIDEST_LIP_GAP);
}

static float eye_closed(float *open_gap, float gap, bool first, float elapsed_s) {
    *open_gap = fmaxf(first ? gap : *open_gap, NARROWEST_OPEN_LID_GAP);
    // Trackers seldom bring the lids fully together.
    const float closed = clamp_signal((0.85f - gap / *open_gap) / 0.55f);
    const float falling_s = closed > 0.3f ? 20.0f : 2.0f;
    fsk_approach(open_gap, gap, gap > *open_gap ? 0.7f : falling_s, elapsed_s);
    return closed;
}

static float brows_raised(fsk_signals *signals, float height, bool first, float elapsed_s) {
    if (first) {
        signals->resting_brow_height = height;
    }
    const float raised = clamp_signal((height - signals->resting_brow_height) / HIGHEST_BROW_RAISE);
    // Adapt quickly to a new face, and slowly while the brows are raised.
    const float time_constant_s =
        raised > 0.35f ? 20.0f : fminf(4.0f * signals->age_s + 0.2f, 2.0f);
    fsk_approach(&signals->resting_brow_height, height, time_constant_s, elapsed_s);
    return raised;
}

static void read_measures(fsk_signals *signals, const fsk_observation *observation,
                          float elapsed_s) {
    const float *measures = observation->measures;
    const bool first = signals->open_lid_gaps[0] == 0.0f;
    float *values = signals->values;
    values[FSK_SIGNAL_MOUTH_OPEN] =
        mouth_open(measures, jaw_drop(signals, observation, first, elapsed_s));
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

void fsk_signals_step(fsk_signals *signals, const fsk_observation *observation, int64_t time_us,
                      float elapsed_s) {
    if (observation->has_shapes) {
        read_shapes(signals->values, observation->shapes);
    } else {
        read_measures(signals, observation, elapsed_s);
    }
    fsk_gestures_step(&signals->gestures, observation, elapsed_s);
    signals->values[FSK_SIGNAL_NOD] = fsk_gesture_signal(&signals->gestures, FSK_GESTURE_NOD);
    signals->values[FSK_SIGNAL_SHAKE] = fsk_gesture_signal(&signals->gestures, FSK_GESTURE_SHAKE);

    for (int signal = 0; signal < FSK_SIGNAL_COUNT; signal++) {
        if (!(observation->available_signals & 1u << signal)) {
            signals->values[signal] = 0.0f;
        }
    }
    fsk_trigger_step(&signals->mouth_open, FSK_FACE_TRIGGER_MOUTH_OPEN, signals->values, 0.0f,
                     time_us);
}
