#include "face/history.h"

#include <string.h>

/// Age 0 is the newest.
static int slot_of(const fsk_history *history, int age) {
    return (history->newest + age) % FSK_HISTORY_LENGTH;
}

static fsk_face_sample *at(fsk_history *history, int age) {
    return &history->ring[slot_of(history, age)];
}

static void run_filters(const fsk_face_sample *before, fsk_face_sample *now,
                        const float *thresholds) {
    const float elapsed_s = now->continuity == FSK_CONTINUOUS
                                ? fsk_seconds_between(before->time_us, now->time_us)
                                : 0.0f;
    if (elapsed_s <= 0.0f || elapsed_s > FSK_LONGEST_STEP_S) {
        fsk_smoother_start(&now->smoother, &now->observation.head);
    } else {
        now->smoother = before->smoother;
        fsk_smoother_step(&now->smoother, &before->observation.head, &now->observation.head,
                          elapsed_s);
    }
    if (now->continuity == FSK_NEW_PERSON) {
        now->signals = (fsk_signals){0};
        memcpy(now->signals.triggers, before->signals.triggers, sizeof now->signals.triggers);
    } else {
        now->signals = before->signals;
    }
    fsk_signals_step(&now->signals, &now->observation, thresholds, now->time_us, elapsed_s);
}

// The app may already have received a trigger's start or end, so running the filters again must not
// undo either.
static void keep_reported(fsk_history *history, int trigger, const fsk_trigger_state *reported) {
    fsk_trigger_state *state = &at(history, 0)->signals.triggers[trigger];
    if (state->begin_count > reported->begin_count) {
        return;
    }
    const uint32_t undone = reported->begin_count - state->begin_count;
    for (int age = 0; undone > 0 && age < FSK_HISTORY_LENGTH; age++) {
        at(history, age)->signals.triggers[trigger].begin_count += undone;
    }
    if (!reported->holds) {
        *state = *reported;
    }
}

/// Drops the oldest sample, and leaves a free one at `age`.
static void make_gap(fsk_history *history, int age) {
    history->newest = slot_of(history, FSK_HISTORY_LENGTH - 1);
    for (int newer = 0; newer < age; newer++) {
        *at(history, newer) = *at(history, newer + 1);
    }
}

bool fsk_history_add(fsk_history *history, int64_t time_us, fsk_continuity continuity,
                     const fsk_observation *observation, const float *thresholds) {
    int age = 0;
    for (; continuity == FSK_CONTINUOUS && at(history, age)->time_us > time_us; age++) {
        if (at(history, age)->continuity != FSK_CONTINUOUS || age == FSK_HISTORY_LENGTH - 2) {
            return false;
        }
    }
    fsk_trigger_state reported[FSK_FACE_TRIGGER_COUNT];
    memcpy(reported, at(history, 0)->signals.triggers, sizeof reported);

    const bool repeats = continuity == FSK_CONTINUOUS && at(history, age)->time_us == time_us;
    if (!repeats) {
        make_gap(history, age);
        at(history, age)->time_us = time_us;
        at(history, age)->continuity = continuity;
    }
    at(history, age)->observation = *observation;
    for (int next = age; next >= 0; next--) {
        run_filters(at(history, next + 1), at(history, next), thresholds);
    }
    for (int trigger = 0; (repeats || age > 0) && trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        keep_reported(history, trigger, &reported[trigger]);
    }
    return true;
}

const fsk_face_sample *fsk_history_find(const fsk_history *history, int64_t time_us) {
    for (int age = 0; age < FSK_HISTORY_LENGTH; age++) {
        const fsk_face_sample *sample = &history->ring[slot_of(history, age)];
        if (sample->time_us == time_us) {
            return sample;
        }
        if (sample->continuity != FSK_CONTINUOUS) {
            break;
        }
    }
    return fsk_history_newest(history);
}
