#include "face/roster.h"

#include <math.h>
#include <string.h>

// In eye distances: how far a face without an id may move between two sightings, and how close a
// new face must be to a missing one to have taken its place.
#define FARTHEST_MOVE 4.0f
#define SAME_PLACE 1.0f

// After a longer silence, what the filters remember is of no use.
#define LONGEST_STEP_S 0.5f

enum {
    UNMATCHED = -1
};

static void remove_entry(fsk_roster *roster, uint32_t index) {
    roster->count--;
    memmove(&roster->entries[index], &roster->entries[index + 1],
            (roster->count - index) * sizeof roster->entries[0]);
}

static void forget_lost(fsk_roster *roster, int64_t time_us) {
    for (uint32_t i = roster->count; i-- > 0;) {
        const fsk_roster_entry *entry = &roster->entries[i];
        if (entry->missing && (double)time_us - (double)entry->seen_us >= FSK_GRACE_US) {
            remove_entry(roster, i);
        }
    }
}

static int find_id(const fsk_roster *roster, int64_t id) {
    for (uint32_t i = 0; i < roster->count; i++) {
        if (roster->entries[i].latest.id == id) {
            return (int)i;
        }
    }
    return UNMATCHED;
}

static int64_t unused_id(fsk_roster *roster) {
    while (find_id(roster, roster->next_id) != UNMATCHED) {
        roster->next_id++;
    }
    return roster->next_id++;
}

/// From where an entry should be by now to a point, in its eye distances.
static float distance_to(const fsk_roster_entry *entry, int64_t time_us, const float point[2]) {
    const float elapsed_s = fsk_seconds_between(entry->seen_us, time_us);
    const float lead_s = elapsed_s > 0.0f && elapsed_s < LONGEST_STEP_S ? elapsed_s : 0.0f;
    const fsk_smoother *smoother = &entry->smoother;
    const float x = smoother->center[0] + smoother->motion.shift[0] * lead_s - point[0];
    const float y = smoother->center[1] + smoother->motion.shift[1] * lead_s - point[1];
    return sqrtf(x * x + y * y) / fsk_head_eye_distance(&entry->latest.head);
}

/// Which entry each observed face continues.
typedef struct pairing {
    int entries[FSK_MAX_FACES];
    bool named[FSK_MAX_FACES]; ///< It has an id that no earlier face of the submission has.
    bool taken[FSK_MAX_FACES]; ///< By entry.
} pairing;

static void pair_by_id(const fsk_roster *roster, const fsk_observations *seen, pairing *pairs) {
    for (uint32_t i = 0; i < seen->count; i++) {
        pairs->named[i] = seen->faces[i].has_id;
        for (uint32_t k = 0; k < i; k++) {
            pairs->named[i] &= !(pairs->named[k] && seen->faces[k].id == seen->faces[i].id);
        }
        const int entry = pairs->named[i] ? find_id(roster, seen->faces[i].id) : UNMATCHED;
        pairs->entries[i] = UNMATCHED;
        if (entry != UNMATCHED && roster->entries[entry].latest.has_id) {
            pairs->entries[i] = entry;
            pairs->taken[entry] = true;
        }
    }
}

/// Takes the closest pair, again and again.
static void pair_by_distance(const fsk_roster *roster, const fsk_observations *seen,
                             pairing *pairs) {
    float centers[FSK_MAX_FACES][2];
    for (uint32_t i = 0; i < seen->count; i++) {
        if (!pairs->named[i]) {
            fsk_head_center(&seen->faces[i].head, centers[i]);
        }
    }
    for (;;) {
        float closest = FARTHEST_MOVE;
        int face = UNMATCHED;
        int entry = UNMATCHED;
        for (uint32_t i = 0; i < seen->count; i++) {
            const bool looking = !pairs->named[i] && pairs->entries[i] == UNMATCHED;
            for (uint32_t k = 0; looking && k < roster->count; k++) {
                const float distance = distance_to(&roster->entries[k], seen->time_us, centers[i]);
                if (!pairs->taken[k] && distance < closest) {
                    closest = distance;
                    face = (int)i;
                    entry = (int)k;
                }
            }
        }
        if (face == UNMATCHED) {
            return;
        }
        pairs->entries[face] = entry;
        pairs->taken[entry] = true;
    }
}

static void follow(const fsk_roster *roster, fsk_roster_entry *entry, const fsk_observation *face,
                   bool restart) {
    float elapsed_s = fsk_seconds_between(entry->seen_us, roster->time_us);
    if (restart || elapsed_s <= 0.0f) {
        elapsed_s = 0.0f;
    }
    if (elapsed_s == 0.0f || elapsed_s > LONGEST_STEP_S) {
        fsk_smoother_start(&entry->smoother, &face->head);
    } else {
        fsk_smoother_step(&entry->smoother, &entry->latest.head, &face->head, elapsed_s);
    }
    fsk_signals_step(&entry->signals, face, roster->thresholds, roster->time_us, elapsed_s);

    const int64_t id = entry->latest.id;
    const bool has_id = entry->latest.has_id;
    entry->latest = *face;
    entry->latest.id = id;
    entry->latest.has_id = has_id;
    entry->seen_us = roster->time_us;
    entry->missing = false;
}

/// Ends the grace period of a face that a newcomer stands on, as when a tracker renames somebody,
/// and of one more if the roster is full.
static void make_room(fsk_roster *roster, const fsk_observation *newcomer) {
    float center[2];
    fsk_head_center(&newcomer->head, center);
    for (uint32_t i = roster->count; i-- > 0;) {
        const fsk_roster_entry *entry = &roster->entries[i];
        if (entry->missing && distance_to(entry, roster->time_us, center) < SAME_PLACE) {
            remove_entry(roster, i);
        }
    }
    for (uint32_t i = roster->count; roster->count == FSK_MAX_FACES && i-- > 0;) {
        if (roster->entries[i].missing) {
            remove_entry(roster, i);
        }
    }
}

static void add(fsk_roster *roster, const fsk_observation *face, bool named) {
    make_room(roster, face);
    // The tracker's ids are the host's to rely on, so one that we gave out makes way.
    const int namesake = named ? find_id(roster, face->id) : UNMATCHED;
    if (namesake != UNMATCHED) {
        roster->entries[namesake].latest.id = unused_id(roster);
    }
    const int64_t id = named ? face->id : unused_id(roster);
    fsk_roster_entry *entry = &roster->entries[roster->count++];
    *entry =
        (fsk_roster_entry){.serial = ++roster->last_serial, .latest = {.id = id, .has_id = named}};
    follow(roster, entry, face, true);
}

/// Keeps the faces recognisable by their place when the tracker's picture changes size.
static void resize(fsk_roster *roster, uint32_t width_px, uint32_t height_px) {
    for (uint32_t i = 0; i < roster->count; i++) {
        fsk_roster_entry *entry = &roster->entries[i];
        const float across = (float)width_px / (float)roster->width_px;
        entry->smoother.center[0] *= across;
        entry->smoother.center[1] *= (float)height_px / (float)roster->height_px;
        entry->latest.head.pixels_per_metre *= across;
    }
    roster->width_px = width_px;
    roster->height_px = height_px;
}

void fsk_roster_submit(fsk_roster *roster, const fsk_observations *observations) {
    const bool resized = observations->width_px > 0 && observations->height_px > 0 &&
                         (observations->width_px != roster->width_px ||
                          observations->height_px != roster->height_px);
    const bool restart = resized || observations->time_us < roster->time_us;
    if (resized) {
        resize(roster, observations->width_px, observations->height_px);
    }
    roster->time_us = observations->time_us;
    forget_lost(roster, roster->time_us);

    pairing pairs = {0};
    pair_by_id(roster, observations, &pairs);
    pair_by_distance(roster, observations, &pairs);
    for (uint32_t i = 0; i < observations->count; i++) {
        if (pairs.entries[i] != UNMATCHED) {
            follow(roster, &roster->entries[pairs.entries[i]], &observations->faces[i], restart);
        }
    }
    for (uint32_t i = roster->count; i-- > 0;) {
        roster->entries[i].missing = !pairs.taken[i];
        if (restart && !pairs.taken[i]) {
            remove_entry(roster, i);
        }
    }
    forget_lost(roster, roster->time_us);
    for (uint32_t i = 0; i < observations->count; i++) {
        if (pairs.entries[i] == UNMATCHED) {
            add(roster, &observations->faces[i], pairs.named[i]);
        }
    }
}

/// Fills in all but the serial and the head, which is set already.
static void describe(const fsk_observation *observation, const fsk_signals *signals,
                     fsk_tracked_face *face) {
    face->state = (fsk_face_state){.id = observation->id,
                                   .yaw = face->head.yaw,
                                   .pitch = face->head.pitch,
                                   .roll = face->head.roll,
                                   .available_signals = observation->available_signals};
    memcpy(face->state.signals, signals->values, sizeof signals->values);
    memcpy(face->triggers, signals->triggers, sizeof face->triggers);
    face->has_shapes = observation->has_shapes;
    if (face->has_shapes) {
        memcpy(face->shapes, observation->shapes, sizeof face->shapes);
    }
}

void fsk_roster_read(fsk_roster *roster, int64_t time_us, fsk_tracked_faces *faces) {
    forget_lost(roster, time_us);
    faces->width_px = roster->width_px;
    faces->height_px = roster->height_px;
    faces->count = roster->count;
    for (uint32_t i = 0; i < roster->count; i++) {
        const fsk_roster_entry *entry = &roster->entries[i];
        fsk_tracked_face *face = &faces->faces[i];
        face->serial = entry->serial;
        if (roster->no_smoothing) {
            face->head = entry->latest.head;
        } else {
            fsk_smoother_read(&entry->smoother, &entry->latest.head,
                              fsk_seconds_between(entry->seen_us, time_us), &face->head);
        }
        describe(&entry->latest, &entry->signals, face);
    }
}

void fsk_roster_reset(fsk_roster *roster) {
    roster->count = 0;
}

void fsk_roster_followed(const fsk_roster *roster, fsk_followed *followed) {
    followed->count = roster->count;
    for (uint32_t i = 0; i < roster->count; i++) {
        const fsk_roster_entry *entry = &roster->entries[i];
        followed->faces[i] = (struct fsk_followed_face){
            .id = entry->latest.id,
            .center = {entry->smoother.center[0], entry->smoother.center[1]},
            .eye_distance_px = fsk_head_eye_distance(&entry->latest.head)};
    }
}
