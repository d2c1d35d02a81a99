// One face's latest samples in capture order, each with the filters' state after it. A late or
// repeated sample is inserted at its time, and the filters run again from there.
#pragma once

#include "face/signals.h"
#include "face/smoother.h"

enum {
    /// A late sample is still used if at most FSK_HISTORY_LENGTH - 2 newer ones arrived before it.
    FSK_HISTORY_LENGTH = 6
};

/// How a sample relates to the one before it.
typedef enum fsk_continuity {
    FSK_CONTINUOUS,
    FSK_DISCONTINUOUS, ///< Time went back, or the picture changed its shape.
    FSK_NEW_PERSON,    ///< The resting measurements are reset as well.
} fsk_continuity;

typedef struct fsk_face_sample {
    int64_t time_us;
    fsk_continuity continuity;
    fsk_observation observation;
    fsk_smoother smoother;
    fsk_signals signals;
    fsk_trigger_set triggers[FSK_MAX_TRIGGER_SETS];
} fsk_face_sample;

/// All zero is empty. The first sample must be FSK_NEW_PERSON.
typedef struct fsk_history {
    int newest;
    fsk_face_sample ring[FSK_HISTORY_LENGTH];
} fsk_history;

/// Returns false, and changes nothing, if the sample is too old to be used.
bool fsk_history_add(fsk_history *history, int64_t time_us, fsk_continuity continuity,
                     const fsk_observation *observation, const fsk_thresholds *thresholds);

/// For a set of triggers that is new or has new thresholds: sets it from the samples' signals.
void fsk_history_set_levels(fsk_history *history, int set, const float *levels);

static inline const fsk_face_sample *fsk_history_newest(const fsk_history *history) {
    return &history->ring[history->newest];
}

/// The sample captured at this time, or else the newest.
const fsk_face_sample *fsk_history_find(const fsk_history *history, int64_t time_us);
