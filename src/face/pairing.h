// Matches the faces of a tracker result to the known faces: by id, or else by position.
#pragma once

#include "face/face_tracker.h"

enum {
    FSK_UNPAIRED = -1
};

/// The arrays are indexed by the result's faces, except for `taken`.
typedef struct fsk_pairing {
    int entries[FSK_MAX_FACES]; ///< The entry that it continues, or FSK_UNPAIRED.
    float centers[FSK_MAX_FACES][2];
    bool named[FSK_MAX_FACES]; ///< It has an id that no earlier face of the result has.
    /// It has no entry, or its id belonged to another person until now. That happens when a
    /// tracker's ids are indices in its list.
    bool is_new_person[FSK_MAX_FACES];
    bool taken[FSK_MAX_FACES]; ///< By entry.
} fsk_pairing;

fsk_pairing fsk_pair_faces(const fsk_face_tracker *face_tracker, const fsk_observations *seen);

/// The index of the entry with this id, or FSK_UNPAIRED.
int fsk_pairing_find_id(const fsk_face_tracker *face_tracker, int64_t id);

/// Whether an entry's face should be in this place at that time.
bool fsk_pairing_is_at(const fsk_face_track *entry, int64_t time_us, const float center[2]);
