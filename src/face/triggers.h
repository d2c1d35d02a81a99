// Turns signals into triggers. Each of a player's slots has thresholds of its own, and so its own
// set of trigger states.
#pragma once

#include "face/names.h"

enum {
    FSK_MAX_TRIGGER_SETS = 8
};

typedef struct fsk_trigger_state {
    bool holds;
    uint32_t begin_count; ///< Since the face was found, so that a reader misses none.
    int64_t began_us;     ///< Capture time of the latest beginning.
    int64_t changed_us;   ///< Capture time of the latest beginning or end.
    int64_t last_high_us; ///< When the signal was last above the release level.
} fsk_trigger_state;

/// By fsk_face_trigger.
typedef fsk_trigger_state fsk_trigger_set[FSK_FACE_TRIGGER_COUNT];

/// All zero is one set with the default thresholds.
typedef struct fsk_thresholds {
    int last_set; ///< Later sets are not computed.
    /// The signal value, up to 1, that starts each trigger. 0 means the default.
    float levels[FSK_MAX_TRIGGER_SETS][FSK_FACE_TRIGGER_COUNT];
} fsk_thresholds;

/// `signals` is by fsk_signal, and a `level` of 0 means the trigger's default.
void fsk_trigger_step(fsk_trigger_state *state, fsk_face_trigger trigger, const float *signals,
                      float level, int64_t time_us);
void fsk_trigger_set_step(fsk_trigger_set set, const float *signals, const float *levels,
                          int64_t time_us);

/// A step with new thresholds. A trigger that holds ends at once unless it would begin.
void fsk_trigger_set_restart(fsk_trigger_set set, const float *signals, const float *levels,
                             int64_t time_us);

/// Bits by fsk_signal: those that a trigger watches.
uint32_t fsk_trigger_signals(fsk_face_trigger trigger);

/// From one capture time to another, whatever their values.
static inline float fsk_seconds_between(int64_t from_us, int64_t to_us) {
    return (float)(((double)to_us - (double)from_us) * 1e-6);
}
