// One face's signals over time.
#pragma once

#include "face/gestures.h"
#include "face/observation.h"
#include "face/triggers.h"

typedef struct fsk_signals {
    float values[FSK_SIGNAL_COUNT];
    fsk_trigger_state mouth_open; ///< At the default threshold, so that no pack changes a signal.

    // What this face looks like at rest, since people and trackers differ.
    float open_lid_gaps[2];
    float resting_brow_height;
    float resting_jaw[3]; ///< The chin's distance, and the pitch and yaw that it was seen at.
    float age_s;

    fsk_gestures gestures;
} fsk_signals;

/// `signals` starts as all zeros. `elapsed_s` is 0 for the first sample, and after a break in time.
void fsk_signals_step(fsk_signals *signals, const fsk_observation *observation, int64_t time_us,
                      float elapsed_s);
