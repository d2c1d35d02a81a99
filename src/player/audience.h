// The faces of one update, and what their triggers did since the update before.
#ifndef FSK_PLAYER_AUDIENCE_H
#define FSK_PLAYER_AUDIENCE_H

#include "face/face_tracker.h"
#include "pack/config.h"
#include "player/events.h"

/// Sets of triggers, as bits by fsk_cue's `trigger`.
typedef struct fsk_cues {
    uint32_t began, holding;
} fsk_cues;

/// A face keeps its seat for as long as it is followed, so state can be kept in arrays by seat.
typedef struct fsk_seat {
    uint64_t serial; ///< Of its face; zero while empty.
    int64_t id;
    int rank; ///< The face's index in `tracked`.
    fsk_cues cues;
    uint32_t begin_counts[FSK_FACE_TRIGGER_COUNT];
} fsk_seat;

/// All zero is an empty audience.
typedef struct fsk_audience {
    fsk_tracked_faces tracked;
    int seat_of_rank[FSK_MAX_FACES];
    fsk_seat seats[FSK_MAX_FACES];
    fsk_cues cues; ///< Of all faces together, and what the app fired with no face in view.
} fsk_audience;

/// Seats the faces that were just put in `tracked`, and tells of their triggers.
void fsk_audience_update(fsk_audience *audience, int64_t time_us, fsk_events *events);

/// Adds an app trigger to this update, for the face with this id or, if it is NULL, for all.
void fsk_audience_fire(fsk_audience *audience, int trigger, const int64_t *face_id);

/// Makes `faceFound` begin again, for a new pack, to which the faces are new.
void fsk_audience_introduce(fsk_audience *audience);

/// The seat of the live face that a photo's face shows, or FSK_NONE.
int fsk_audience_match(const fsk_audience *audience, const fsk_observations *photo, size_t face);

#endif
