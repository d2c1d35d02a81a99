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
                        const fsk_thresholds *thresholds) {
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
    now->signals = now->continuity == FSK_NEW_PERSON ? (fsk_signals){0} : before->signals;
    fsk_signals_step(&now->signals, &now->observation, now->time_us, elapsed_s);
    for (int set = 0; set <= thresholds->last_set; set++) {
        memcpy(now->triggers[set], before->triggers[set], sizeof now->triggers[set]);
        fsk_trigger_set_step(now->triggers[set], now->signals.values, thresholds->levels[set],
                             now->time_us);
    }
}

void fsk_history_set_levels(fsk_history *history, int set, const float *levels) {
    for (fsk_face_sample *sample = history->ring; sample < history->ring + FSK_HISTORY_LENGTH;
         sample++) {
        fsk_trigger_set_restart(sample->triggers[set], sample->signals.values, levels,
                                sample->time_us);
    }
}

// The app may already have received a trigger's start or end, so running the filters again must not
// undo either.
static void keep_reported(fsk_history *history, int set, int trigger,
                          const fsk_trigger_state *reported) {
    fsk_trigger_state *state = &at(history, 0)->triggers[set][trigger];
    if (state->begin_count > reported->begin_count) {
        return;
    }
    const uint32_t undone = reported->begin_count - state->begin_count;
    for (int age = 0; undone > 0 && age < FSK_HISTORY_LENGTH; age++) {
        at(history, age)->triggers[set][trigger].begin_count += undone;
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
                     const fsk_observation *observation, const fsk_thresholds *thresholds) {
    int age = 0;
    for (; continuity == FSK_CONTINUOUS && at(history, age)->time_us > time_us; age++) {
        if (at(history, age)->continuity != FSK_CONTINUOUS || age == FSK_HISTORY_LENGTH - 2) {
            return false;
        }
    }
    const bool repeats = continuity == FSK_CONTINUOUS && at(history, age)->time_us == time_us;
    const int rerun_set_count = repeats || age > 0 ? thresholds->last_set + 1 : 0;
    fsk_trigger_set reported[FSK_MAX_TRIGGER_SETS];
    memcpy(reported, at(history, 0)->triggers, (size_t)rerun_set_count * sizeof *reported);
    if (!repeats) {
        make_gap(history, age);
        at(history, age)->time_us = time_us;
        at(history, age)->continuity = continuity;
    }
    at(history, age)->observation = *observation;
    for (int next = age; next >= 0; next--) {
        run_filters(at(history, next + 1), at(history, next), thresholds);
    }
    for (int set = 0; set < rerun_set_count; set++) {
        for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
            keep_reported(history, set, trigger, &reported[set][trigger]);
        }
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
