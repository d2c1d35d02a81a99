#include "face/pairing.h"

#include <math.h>

// Limits, in eye distances: on the movement between two samples of a face without an id; on that of
// a face with an id, beyond which it counts as another person; and on the distance at which a new
// face replaces a missing one.
#define MAX_MOVE 4.0f
#define MAX_MOVE_WITH_ID 2.0f
#define SAME_PLACE 1.0f

int fsk_pairing_find_id(const fsk_face_tracker *face_tracker, int64_t id) {
    for (uint32_t i = 0; i < face_tracker->count; i++) {
        if (face_tracker->entries[i].id == id) {
            return (int)i;
        }
    }
    return FSK_UNPAIRED;
}

/// The distance from an entry's predicted position to `center`, in the entry's eye distances.
static float distance_to(const fsk_face_track *entry, int64_t time_us, const float center[2]) {
    const fsk_face_sample *last = fsk_history_newest(&entry->history);
    const float elapsed_s = fsk_seconds_between(last->time_us, time_us);
    const float lead_s = fabsf(elapsed_s) < FSK_LONGEST_STEP_S ? elapsed_s : 0.0f;
    const fsk_smoother *smoother = &last->smoother;
    const float x = smoother->center[0] + smoother->motion.shift[0] * lead_s - center[0];
    const float y = smoother->center[1] + smoother->motion.shift[1] * lead_s - center[1];
    return sqrtf(x * x + y * y) / fsk_head_eye_distance(&last->observation.head);
}

bool fsk_pairing_is_at(const fsk_face_track *entry, int64_t time_us, const float center[2]) {
    return distance_to(entry, time_us, center) < SAME_PLACE;
}

static void pair_by_id(const fsk_face_tracker *face_tracker, const fsk_observations *seen,
                       fsk_pairing *pairs) {
    for (uint32_t i = 0; i < seen->count; i++) {
        pairs->named[i] = seen->faces[i].has_id;
        for (uint32_t k = 0; k < i; k++) {
            pairs->named[i] &= !(pairs->named[k] && seen->faces[k].id == seen->faces[i].id);
        }
        const int entry =
            pairs->named[i] ? fsk_pairing_find_id(face_tracker, seen->faces[i].id) : FSK_UNPAIRED;
        pairs->entries[i] = FSK_UNPAIRED;
        if (entry != FSK_UNPAIRED && face_tracker->entries[entry].has_id) {
            pairs->entries[i] = entry;
            pairs->taken[entry] = true;
        }
    }
}

/// Greedy matching: the closest pair first.
static void pair_by_distance(const fsk_face_tracker *face_tracker, const fsk_observations *seen,
                             fsk_pairing *pairs) {
    for (;;) {
        float closest = MAX_MOVE;
        int face = FSK_UNPAIRED;
        int entry = FSK_UNPAIRED;
        for (uint32_t i = 0; i < seen->count; i++) {
            const bool unmatched = !pairs->named[i] && pairs->entries[i] == FSK_UNPAIRED;
            for (uint32_t k = 0; unmatched && k < face_tracker->count; k++) {
                const float distance =
                    distance_to(&face_tracker->entries[k], seen->time_us, pairs->centers[i]);
                if (!pairs->taken[k] && distance < closest) {
                    closest = distance;
                    face = (int)i;
                    entry = (int)k;
                }
            }
        }
        if (face == FSK_UNPAIRED) {
            return;
        }
        pairs->entries[face] = entry;
        pairs->taken[entry] = true;
    }
}

fsk_pairing fsk_pair_faces(const fsk_face_tracker *face_tracker, const fsk_observations *seen) {
    fsk_pairing pairs = {0};
    for (uint32_t i = 0; i < seen->count; i++) {
        fsk_head_center(&seen->faces[i].head, pairs.centers[i]);
    }
    pair_by_id(face_tracker, seen, &pairs);
    pair_by_distance(face_tracker, seen, &pairs);
    for (uint32_t i = 0; i < seen->count; i++) {
        const int entry = pairs.entries[i];
        pairs.is_new_person[i] =
            entry == FSK_UNPAIRED ||
            (pairs.named[i] && distance_to(&face_tracker->entries[entry], seen->time_us,
                                           pairs.centers[i]) > MAX_MOVE_WITH_ID);
    }
    return pairs;
}
