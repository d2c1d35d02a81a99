// Follows faces over time. It matches each result of the app's landmark tracker to the known faces,
// smooths them, and computes their signals and triggers. It allocates nothing and takes no lock.
// Initialise it with zeros.
#pragma once

#include "face/clock_sync.h"
#include "face/history.h"

enum {
    /// A face is lost when it is absent from a result captured this long after it was last seen.
    FSK_GRACE_US = 250000,
    /// A missing face is also lost if no result arrives for this long. This allows for a tracker
    /// that reports 7 times a second with a delay of 200 ms.
    FSK_RESULT_TIMEOUT_US = 400000,
};

/// One face at one moment.
typedef struct fsk_tracked_face {
    uint64_t serial; ///< From 1, never reused: a face that is lost and found gets a new one.
    fsk_head head;
    fsk_face_state state; ///< Its angles are the head's.
    bool has_shapes;
    float shapes[FSK_SHAPE_COUNT];                  ///< Set only with `has_shapes`.
    fsk_trigger_set triggers[FSK_MAX_TRIGGER_SETS]; ///< Times are on the updates' clock.
} fsk_tracked_face;

typedef struct fsk_tracked_faces {
    uint32_t width_px, height_px; ///< Of the upright picture; zero until a submission gives them.
    uint32_t count;
    fsk_tracked_face faces[FSK_MAX_FACES]; ///< Those followed longest come first.
} fsk_tracked_faces;

typedef struct fsk_face_track {
    uint64_t serial;
    int64_t id;
    bool has_id;  ///< The id is the tracker's, not one of ours.
    bool missing; ///< The newest result did not list it.
    fsk_history history;
} fsk_face_track;

typedef struct fsk_face_tracker {
    // Settings, which the owner may change at any time.
    bool no_smoothing;  ///< Faces are read exactly as submitted.
    int64_t timeout_us; ///< All faces are lost when the newest result is this old; 0 for never.

    // The rest is private.
    fsk_thresholds thresholds;
    uint32_t width_px, height_px;
    int64_t time_us; ///< Of the newest result.
    fsk_clock_sync clock;
    /// The result that arrived last, if it arrived out of order.
    struct {
        bool exists, was_used;
        fsk_observations result;
    } late;
    uint64_t last_serial;
    int64_t next_id;
    uint32_t count;
    fsk_face_track entries[FSK_MAX_FACES];
} fsk_face_tracker;

/// `levels` is by fsk_face_trigger, with 0 for a default; NULL gives all their defaults.
void fsk_face_tracker_set_thresholds(fsk_face_tracker *face_tracker, int set, const float *levels);

/// Adds a tracker result, which may repeat the last one or be older than it. May scale `seen`,
/// and gives its faces their serials.
void fsk_face_tracker_submit(fsk_face_tracker *face_tracker, fsk_observations *seen);

/// The faces as they should be drawn at `time_us`, which is on the updates' clock. Forgets those
/// whose grace period is over.
void fsk_face_tracker_read(fsk_face_tracker *face_tracker, int64_t time_us,
                           fsk_tracked_faces *faces);

/// Forgets every face at once, as when the camera flips. Keeps the settings and the serial counter.
void fsk_face_tracker_reset(fsk_face_tracker *face_tracker);

/// Lists the current faces for fsk_observe, which prefers them when there are too many faces.
void fsk_face_tracker_followed(const fsk_face_tracker *face_tracker, fsk_followed *followed);
