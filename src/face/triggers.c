#include "face/triggers.h"

// A trigger ends once its signal has stayed below this fraction of the threshold for this long.
#define RELEASE_FRACTION 0.55f
#define RELEASE_DELAY_S 0.045f

/// A trigger watches the larger of two signals.
static const struct {
    fsk_signal signals[2];
    float threshold;
} rules[FSK_FACE_TRIGGER_COUNT] = {
    [FSK_FACE_TRIGGER_MOUTH_OPEN] = {{FSK_SIGNAL_MOUTH_OPEN, FSK_SIGNAL_MOUTH_OPEN}, 0.3f},
    [FSK_FACE_TRIGGER_SMILE] = {{FSK_SIGNAL_SMILE, FSK_SIGNAL_SMILE}, 0.5f},
    [FSK_FACE_TRIGGER_BLINK] = {{FSK_SIGNAL_LEFT_EYE_CLOSED, FSK_SIGNAL_RIGHT_EYE_CLOSED}, 0.6f},
    [FSK_FACE_TRIGGER_BROW_RAISE] = {{FSK_SIGNAL_BROWS_RAISED, FSK_SIGNAL_BROWS_RAISED}, 0.5f},
    [FSK_FACE_TRIGGER_NOD] = {{FSK_SIGNAL_NOD, FSK_SIGNAL_NOD}, 0.5f},
    [FSK_FACE_TRIGGER_SHAKE] = {{FSK_SIGNAL_SHAKE, FSK_SIGNAL_SHAKE}, 0.5f},
    [FSK_FACE_TRIGGER_FACE_FOUND] = {.threshold = 0.5f},
};

uint32_t fsk_trigger_signals(fsk_face_trigger trigger) {
    const fsk_signal *watched = rules[trigger].signals;
    return trigger == FSK_FACE_TRIGGER_FACE_FOUND ? 0 : 1U << watched[0] | 1U << watched[1];
}

static float signal_of(fsk_face_trigger trigger, const float *signals) {
    const float first = signals[rules[trigger].signals[0]];
    const float second = signals[rules[trigger].signals[1]];
    const float larger = first > second ? first : second;
    return trigger == FSK_FACE_TRIGGER_FACE_FOUND ? 1.0f : larger;
}

static float threshold_of(fsk_face_trigger trigger, float level) {
    return level > 0.0f ? level : rules[trigger].threshold;
}

void fsk_trigger_step(fsk_trigger_state *state, fsk_face_trigger trigger, const float *signals,
                      float level, int64_t time_us) {
    const float signal = signal_of(trigger, signals);
    level = threshold_of(trigger, level);
    if (!state->holds && signal >= level) {
        *state = (fsk_trigger_state){true, state->begin_count + 1, time_us, time_us, time_us};
    } else if (state->holds && signal >= level * RELEASE_FRACTION) {
        state->last_high_us = time_us;
    } else if (state->holds) {
        const float low_s = fsk_seconds_between(state->last_high_us, time_us);
        if (low_s >= RELEASE_DELAY_S || low_s <= 0.0f) {
            state->holds = false;
            state->changed_us = time_us;
        }
    }
}

void fsk_trigger_set_step(fsk_trigger_set set, const float *signals, const float *levels,
                          int64_t time_us) {
    for (fsk_face_trigger trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        fsk_trigger_step(&set[trigger], trigger, signals, levels[trigger], time_us);
    }
}

void fsk_trigger_set_restart(fsk_trigger_set set, const float *signals, const float *levels,
                             int64_t time_us) {
    for (fsk_face_trigger trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        if (set[trigger].holds &&
            signal_of(trigger, signals) < threshold_of(trigger, levels[trigger])) {
            set[trigger].holds = false;
            set[trigger].changed_us = time_us;
        }
    }
    fsk_trigger_set_step(set, signals, levels, time_us);
}
