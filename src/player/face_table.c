#include "player/face_table.h"

#include <math.h>

static void push_event(fsk_events *events, fsk_event_type type, const fsk_live_face *face,
                       int trigger, int64_t time_us) {
    fsk_events_push(events, (fsk_event){.type = type,
                                        .time_us = time_us,
                                        .name = fsk_face_trigger_names[trigger],
                                        .node = FSK_NONE,
                                        .on_face = true,
                                        .face_id = face->id});
}

static bool is_tracked(const fsk_tracked_faces *tracked, uint64_t serial) {
    for (uint32_t rank = 0; rank < tracked->count; rank++) {
        if (tracked->faces[rank].serial == serial) {
            return true;
        }
    }
    return false;
}

static void remove_face(fsk_face_table *table, int index, int64_t time_us, fsk_events *events) {
    fsk_live_face *face = &table->faces[index];
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        if (face->triggers.holding >> trigger & 1U) {
            push_event(events, FSK_EVENT_TRIGGER_ENDED, face, trigger, time_us);
        }
        table->begin_counts[index][trigger] = 0;
    }
    *face = (fsk_live_face){0};
}

// The face's own index or else a free one, of which there is always one.
static int find_index(const fsk_face_table *table, uint64_t serial) {
    int free_index = 0;
    for (int index = FSK_MAX_FACES - 1; index >= 0; index--) {
        if (table->faces[index].serial == serial) {
            return index;
        }
        free_index = table->faces[index].serial == 0 ? index : free_index;
    }
    return free_index;
}

// The tracker may answer more often than the app updates, so a blink can begin and end between two
// updates. The count of beginnings shows that it happened.
static void follow_triggers(fsk_live_face *face, uint32_t *begin_counts, fsk_events *events) {
    fsk_trigger_bits triggers = {0};
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        const fsk_trigger_state *state = &face->tracked->triggers[trigger];
        const bool held = face->triggers.holding >> trigger & 1U;
        const bool began = state->begin_count != begin_counts[trigger];
        if (held && began) {
            push_event(events, FSK_EVENT_TRIGGER_ENDED, face, trigger, state->began_us);
        }
        if (began) {
            push_event(events, FSK_EVENT_TRIGGER_BEGAN, face, trigger, state->began_us);
        }
        if ((held || began) && !state->holds) {
            push_event(events, FSK_EVENT_TRIGGER_ENDED, face, trigger, state->changed_us);
        }
        begin_counts[trigger] = state->begin_count;
        triggers.began |= (uint32_t)began << trigger;
        triggers.holding |= (uint32_t)state->holds << trigger;
    }
    face->triggers = triggers;
}

void fsk_face_table_update(fsk_face_table *table, int64_t time_us, fsk_events *events) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        if (table->faces[index].serial &&
            !is_tracked(&table->tracked, table->faces[index].serial)) {
            remove_face(table, index, time_us, events);
        }
    }
    table->triggers = (fsk_trigger_bits){0};
    for (int rank = 0; rank < (int)table->tracked.count; rank++) {
        const fsk_tracked_face *tracked = &table->tracked.faces[rank];
        const int index = table->index_of_rank[rank] = find_index(table, tracked->serial);
        fsk_live_face *face = &table->faces[index];
        *face = (fsk_live_face){tracked->serial, tracked->state.id, rank, tracked, face->triggers};
        follow_triggers(face, table->begin_counts[index], events);
        table->triggers.began |= face->triggers.began;
        table->triggers.holding |= face->triggers.holding;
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

int fsk_face_table_match(const fsk_face_table *table, const fsk_observations *photo, size_t face) {
    const fsk_tracked_faces *live = &table->tracked;
    const fsk_observation *sought = &photo->faces[face];
    float at[2];
    fsk_place_on_head(FSK_PLACE_EYES, &sought->head, at);

    int nearest = FSK_NO_FACE;
    float least = INFINITY;
    for (uint32_t rank = 0; rank < live->count; rank++) {
        if (sought->has_id && sought->id == live->faces[rank].state.id) {
            return table->index_of_rank[rank];
        }
        float live_at[2];
        fsk_place_on_head(FSK_PLACE_EYES, &live->faces[rank].head, live_at);
        const float distance =
            hypotf(at[0] / (float)photo->width_px - live_at[0] / (float)live->width_px,
                   at[1] / (float)photo->height_px - live_at[1] / (float)live->height_px);
        if (distance < least) {
            least = distance;
            nearest = table->index_of_rank[rank];
        }
    }
    return nearest;
}
