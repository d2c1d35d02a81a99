#include "player/audience.h"

#include <math.h>

_Static_assert(FSK_FACE_TRIGGER_COUNT + FSK_MAX_APP_TRIGGERS <= 32, "fsk_cues has a bit for each");

static void tell(fsk_events *events, fsk_event_type type, const fsk_seat *seat, int trigger,
                 int64_t time_us) {
    fsk_events_push(events, (fsk_event){.type = type,
                                        .time_us = time_us,
                                        .name = fsk_face_trigger_names[trigger],
                                        .node = FSK_NONE,
                                        .on_face = true,
                                        .face_id = seat->id});
}

static bool is_tracked(const fsk_tracked_faces *tracked, uint64_t serial) {
    for (uint32_t rank = 0; rank < tracked->count; rank++) {
        if (tracked->faces[rank].serial == serial) {
            return true;
        }
    }
    return false;
}

static void vacate(fsk_seat *seat, int64_t time_us, fsk_events *events) {
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        if (seat->cues.holding >> trigger & 1U) {
            tell(events, FSK_EVENT_TRIGGER_ENDED, seat, trigger, time_us);
        }
    }
    *seat = (fsk_seat){0};
}

// The face's own seat or else an empty one, of which there is always one.
static int find_seat(const fsk_audience *audience, uint64_t serial) {
    int empty = 0;
    for (int seat = FSK_MAX_FACES - 1; seat >= 0; seat--) {
        if (audience->seats[seat].serial == serial) {
            return seat;
        }
        empty = audience->seats[seat].serial == 0 ? seat : empty;
    }
    return empty;
}

// The tracker may answer more often than the app updates, so a blink can come and go unseen.
// The count of beginnings gives it away.
static void follow_triggers(fsk_seat *seat, const fsk_tracked_face *face, fsk_events *events) {
    fsk_cues cues = {0};
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        const fsk_trigger_state *state = &face->triggers[trigger];
        const bool held = seat->cues.holding >> trigger & 1U;
        const bool began = state->begin_count != seat->begin_counts[trigger];
        if (held && began) {
            tell(events, FSK_EVENT_TRIGGER_ENDED, seat, trigger, state->began_us);
        }
        if (began) {
            tell(events, FSK_EVENT_TRIGGER_BEGAN, seat, trigger, state->began_us);
        }
        if ((held || began) && !state->holds) {
            tell(events, FSK_EVENT_TRIGGER_ENDED, seat, trigger, state->changed_us);
        }
        seat->begin_counts[trigger] = state->begin_count;
        cues.began |= (uint32_t)began << trigger;
        cues.holding |= (uint32_t)state->holds << trigger;
    }
    seat->cues = cues;
}

void fsk_audience_update(fsk_audience *audience, int64_t time_us, fsk_events *events) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        fsk_seat *seat = &audience->seats[index];
        if (seat->serial && !is_tracked(&audience->tracked, seat->serial)) {
            vacate(seat, time_us, events);
        }
    }
    audience->cues = (fsk_cues){0};
    for (int rank = 0; rank < (int)audience->tracked.count; rank++) {
        const fsk_tracked_face *face = &audience->tracked.faces[rank];
        audience->seat_of_rank[rank] = find_seat(audience, face->serial);
        fsk_seat *seat = &audience->seats[audience->seat_of_rank[rank]];
        seat->serial = face->serial;
        seat->id = face->state.id;
        seat->rank = rank;
        follow_triggers(seat, face, events);
        audience->cues.began |= seat->cues.began;
        audience->cues.holding |= seat->cues.holding;
    }
}

void fsk_audience_fire(fsk_audience *audience, int trigger, const int64_t *face_id) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        fsk_seat *seat = &audience->seats[index];
        if (seat->serial && (!face_id || seat->id == *face_id)) {
            seat->cues.began |= 1U << trigger;
        }
    }
    audience->cues.began |= 1U << trigger;
}

void fsk_audience_introduce(fsk_audience *audience) {
    if (audience->tracked.count > 0) {
        fsk_audience_fire(audience, FSK_FACE_TRIGGER_FACE_FOUND, NULL);
    }
}

int fsk_audience_match(const fsk_audience *audience, const fsk_observations *photo, size_t face) {
    const fsk_tracked_faces *live = &audience->tracked;
    const fsk_observation *sought = &photo->faces[face];
    float at[2];
    fsk_place_on_head(FSK_PLACE_EYES, &sought->head, at);

    int nearest = FSK_NONE;
    float least = INFINITY;
    for (uint32_t rank = 0; rank < live->count; rank++) {
        if (sought->has_id && sought->id == live->faces[rank].state.id) {
            return audience->seat_of_rank[rank];
        }
        float live_at[2];
        fsk_place_on_head(FSK_PLACE_EYES, &live->faces[rank].head, live_at);
        const float distance =
            hypotf(at[0] / (float)photo->width_px - live_at[0] / (float)live->width_px,
                   at[1] / (float)photo->height_px - live_at[1] / (float)live->height_px);
        if (distance < least) {
            least = distance;
            nearest = audience->seat_of_rank[rank];
        }
    }
    return nearest;
}
