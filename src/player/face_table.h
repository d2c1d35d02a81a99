// The faces of one update, by face index, and what their triggers did since the update before.
#pragma once

#include "nodes/node.h"
#include "player/events.h"

/// All zero is an empty table.
typedef struct fsk_face_table {
    fsk_tracked_faces tracked; ///< By rank.
    int index_of_rank[FSK_MAX_FACES];
    fsk_live_face faces[FSK_MAX_FACES];
    uint32_t begin_counts[FSK_MAX_FACES][FSK_FACE_TRIGGER_COUNT];
    /// Of all faces together, and what the app fired with no face in view.
    fsk_trigger_bits triggers;
} fsk_face_table;

/// Gives an index to the faces that were just put in `tracked`, and queues their triggers' events.
void fsk_face_table_update(fsk_face_table *table, int64_t time_us, fsk_events *events);

/// Makes a trigger begin in this update, for the face with this id or, if it is NULL, for all.
void fsk_face_table_fire(fsk_face_table *table, int trigger, const int64_t *face_id);

/// The index of the live face that a photo's face shows, or FSK_NO_FACE.
int fsk_face_table_match(const fsk_face_table *table, const fsk_observations *photo, size_t face);
