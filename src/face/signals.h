// One face's signals and triggers over time.
#pragma once

#include "face/gestures.h"
#include "face/names.h"
#include "face/observation.h"

typedef struct fsk_trigger_state {
    bool holds;
    uint32_t begin_count; ///< Since the face was found, so that a reader misses none.
    int64_t began_us;     ///< Capture time of the latest beginning.
    int64_t changed_us;   ///< Capture time of the latest beginning or end.
    int64_t last_high_us; ///< When the signal was last above the release level.
} fsk_trigger_state;

typedef struct fsk_signals {
    float values[FSK_SIGNAL_COUNT];
    fsk_trigger_state triggers[FSK_FACE_TRIGGER_COUNT];

    // What this face looks like at rest, since people and trackers differ.
    float open_lid_gaps[2];
    float resting_brow_height;
    float resting_jaw[3]; ///< The chin's distance, and the pitch and yaw that it was seen at.
    float age_s;

    fsk_gestures gestures;
} fsk_signals;

/// `signals` starts as all zeros. `elapsed_s` is 0 for the first sample, and after a break in time.
/// `thresholds` is by fsk_face_trigger.
void fsk_signals_step(fsk_signals *signals, const fsk_observation *observation,
                      const float *thresholds, int64_t time_us, float elapsed_s);

/// From one capture time to another, whatever their values.
static inline float fsk_seconds_between(int64_t from_us, int64_t to_us) {
    return (float)(((double)to_us - (double)from_us) * 1e-6);
}
