// One slot's faces in one update, by face index, and what their triggers did since the one before.
#pragma once

#include "nodes/node.h"
#include "player/events.h"

/// Which faces a slot has. All zero is every face.
typedef struct fsk_face_choice {
    bool only_one;
    int64_t id;
} fsk_face_choice;

/// All zero is an empty table.
typedef struct fsk_face_table {
    fsk_face_choice choice;
    int count;
    int index_of_rank[FSK_MAX_FACES];
    fsk_live_face faces[FSK_MAX_FACES];
    uint32_t begin_counts[FSK_MAX_FACES][FSK_FACE_TRIGGER_COUNT];
    /// Of all faces together, and what the app fired with no face in view.
    fsk_trigger_bits triggers;
} fsk_face_table;

typedef struct fsk_face_table_input {
    int slot;
    const fsk_tracked_faces *tracked;
    uint64_t last_known_serial; ///< Faces up to this one were there at the update before.
    int64_t time_us;
    fsk_events *events;
} fsk_face_table_input;

/// Gives an index to each chosen face, and queues the events of their triggers.
void fsk_face_table_update(fsk_face_table *table, const fsk_face_table_input *input);

/// Removes all faces.
void fsk_face_table_clear(fsk_face_table *table, const fsk_face_table_input *input);

/// Makes a trigger begin in this update, for the face with this id or, if it is NULL, for all.
void fsk_face_table_fire(fsk_face_table *table, int trigger, const int64_t *face_id);

/// The index of the face with this serial, or FSK_NO_FACE.
int fsk_face_table_find(const fsk_face_table *table, uint64_t serial);

static inline bool fsk_face_is_chosen(fsk_face_choice choice, int64_t id) {
    return !choice.only_one || choice.id == id;
}
