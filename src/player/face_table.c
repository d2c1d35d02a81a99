#include "player/face_table.h"

_Static_assert((int)FSK_SLOT_COUNT <= (int)FSK_MAX_TRIGGER_SETS, "each slot has a set of triggers");

static void push_event(const fsk_face_table_input *input, fsk_event_type type,
                       const fsk_live_face *face, int trigger, int64_t time_us) {
    fsk_events_push(input->events, (fsk_event){.type = type,
                                               .time_us = time_us,
                                               .name = fsk_face_trigger_names[trigger],
                                               .node = FSK_NONE,
                                               .on_face = true,
                                               .face_id = face->id,
                                               .slot = input->slot});
}

static bool stays(const fsk_face_table *table, const fsk_tracked_faces *tracked, uint64_t serial) {
    for (uint32_t rank = 0; rank < tracked->count; rank++) {
        if (tracked->faces[rank].serial == serial) {
            return fsk_face_is_chosen(table->choice, tracked->faces[rank].state.id);
        }
    }
    return false;
}

static void remove_face(fsk_live_face *face, const fsk_face_table_input *input) {
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        if (face->triggers.holding >> trigger & 1U) {
            push_event(input, FSK_EVENT_TRIGGER_ENDED, face, trigger, input->time_us);
        }
    }
    *face = (fsk_live_face){0};
}

int fsk_face_table_find(const fsk_face_table *table, uint64_t serial) {
    int index = 0;
    while (index < FSK_NO_FACE && table->faces[index].serial != serial) {
        index++;
    }
    return index;
}

// Of a face that was tracked before the slot got it, only the triggers that still hold will begin.
static int add_face(fsk_face_table *table, const fsk_tracked_face *tracked,
                    const fsk_face_table_input *input) {
    const int index = fsk_face_table_find(table, 0);
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        const fsk_trigger_state *state = &tracked->triggers[input->slot][trigger];
        table->begin_counts[index][trigger] =
            tracked->serial <= input->last_known_serial ? state->begin_count - state->holds : 0;
    }
    return index;
}

// The tracker may answer more often than the app updates, so a blink can begin and end between two
// updates. The count of beginnings shows that it happened.
static void follow_triggers(fsk_live_face *face, uint32_t *begin_counts,
                            const fsk_face_table_input *input) {
    fsk_trigger_bits triggers = {0};
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        const fsk_trigger_state *state = &face->tracked->triggers[input->slot][trigger];
        const bool held = face->triggers.holding >> trigger & 1U;
        const bool began = state->begin_count != begin_counts[trigger];
        if (held && began) {
            push_event(input, FSK_EVENT_TRIGGER_ENDED, face, trigger, state->began_us);
        }
        if (began) {
            push_event(input, FSK_EVENT_TRIGGER_BEGAN, face, trigger, state->began_us);
        }
        if ((held || began) && !state->holds) {
            push_event(input, FSK_EVENT_TRIGGER_ENDED, face, trigger, state->changed_us);
        }
        begin_counts[trigger] = state->begin_count;
        triggers.began |= (uint32_t)began << trigger;
        triggers.holding |= (uint32_t)state->holds << trigger;
    }
    face->triggers = triggers;
}

void fsk_face_table_update(fsk_face_table *table, const fsk_face_table_input *input) {
    for (fsk_live_face *face = table->faces; face < table->faces + FSK_MAX_FACES; face++) {
        if (face->serial && !stays(table, input->tracked, face->serial)) {
            remove_face(face, input);
        }
    }
    table->triggers = (fsk_trigger_bits){0};
    table->count = 0;
    for (uint32_t i = 0; i < input->tracked->count; i++) {
        const fsk_tracked_face *tracked = &input->tracked->faces[i];
        if (!fsk_face_is_chosen(table->choice, tracked->state.id)) {
            continue;
        }
        const int known = fsk_face_table_find(table, tracked->serial);
        const int index = known == FSK_NO_FACE ? add_face(table, tracked, input) : known;
        fsk_live_face *face = &table->faces[index];
        *face = (fsk_live_face){tracked->serial, tracked->state.id, table->count, tracked,
                                face->triggers};
        table->index_of_rank[table->count++] = index;
        follow_triggers(face, table->begin_counts[index], input);
        table->triggers.began |= face->triggers.began;
        table->triggers.holding |= face->triggers.holding;
    }
}

void fsk_face_table_clear(fsk_face_table *table, const fsk_face_table_input *input) {
    while (table->count > 0) {
        remove_face(&table->faces[table->index_of_rank[--table->count]], input);
    }
}

void fsk_face_table_fire(fsk_face_table *table, int trigger, const int64_t *face_id) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        fsk_live_face *face = &table->faces[index];
        if (face->serial && (!face_id || face->id == *face_id)) {
            face->triggers.began |= 1U << trigger;
        }
    }
    table->triggers.began |= 1U << trigger;
}
