#include "face/face_tracker.h"

#include "face/pairing.h"

#include <math.h>
#include <string.h>

// A result that is older than the newest by more than this means that the tracker's clock has been
// set back. The first limit is for a series of late results, the second for a single one.
#define MAX_SERIES_LATENESS_S 0.5f
#define MAX_LATENESS_S 3.0f

// Two sizes have the same shape if their aspect ratios differ by less than this fraction.
#define ASPECT_TOLERANCE 0.01f

static const fsk_face_sample *newest(const fsk_face_track *entry) {
    return fsk_history_newest(&entry->history);
}

static void remove_entry(fsk_face_tracker *face_tracker, uint32_t index) {
    face_tracker->count--;
    memmove(&face_tracker->entries[index], &face_tracker->entries[index + 1],
            (face_tracker->count - index) * sizeof face_tracker->entries[0]);
}

/// Forgets the missing faces that were last seen at least `grace_us` before the newest result.
static void forget_missing(fsk_face_tracker *face_tracker, int64_t grace_us) {
    for (uint32_t i = face_tracker->count; i-- > 0;) {
        const fsk_face_track *entry = &face_tracker->entries[i];
        const double unseen_us = (double)face_tracker->time_us - (double)newest(entry)->time_us;
        if (entry->missing && unseen_us >= (double)grace_us) {
            remove_entry(face_tracker, i);
        }
    }
}

// Some trackers report once that a face has gone, and then send no more results.
static void forget_after_timeout(fsk_face_tracker *face_tracker, int64_t time_us) {
    if ((double)time_us - (double)face_tracker->time_us >= (double)FSK_RESULT_TIMEOUT_US) {
        forget_missing(face_tracker, 0);
    }
}

static int64_t unused_id(fsk_face_tracker *face_tracker) {
    while (fsk_pairing_find_id(face_tracker, face_tracker->next_id) != FSK_UNPAIRED) {
        face_tracker->next_id++;
    }
    return face_tracker->next_id++;
}

/// Removes the missing faces at this position: the tracker has given that face a new id.
static void forget_missing_at(fsk_face_tracker *face_tracker, const float center[2]) {
    for (uint32_t i = face_tracker->count; i-- > 0;) {
        const fsk_face_track *entry = &face_tracker->entries[i];
        if (entry->missing && fsk_pairing_is_at(entry, face_tracker->time_us, center)) {
            remove_entry(face_tracker, i);
        }
    }
}

static void add(fsk_face_tracker *face_tracker, fsk_observation *face, bool named) {
    for (uint32_t i = face_tracker->count; face_tracker->count == FSK_MAX_FACES && i-- > 0;) {
        if (face_tracker->entries[i].missing) {
            remove_entry(face_tracker, i);
        }
    }
    // The host relies on the tracker's ids. If one equals an id that we generated, change stored.
    const int same_id = named ? fsk_pairing_find_id(face_tracker, face->id) : FSK_UNPAIRED;
    if (same_id != FSK_UNPAIRED) {
        face_tracker->entries[same_id].id = unused_id(face_tracker);
    }
    const int64_t id = named ? face->id : unused_id(face_tracker);
    fsk_face_track *entry = &face_tracker->entries[face_tracker->count++];
    memset(entry, 0, sizeof *entry);
    entry->serial = face->serial = ++face_tracker->last_serial;
    entry->id = id;
    entry->has_id = named;
    fsk_history_add(&entry->history, face_tracker->time_us, FSK_NEW_PERSON, face,
                    &face_tracker->thresholds);
}

static bool has_same_shape(const fsk_face_tracker *face_tracker, const fsk_observations *seen) {
    const float stored = (float)face_tracker->width_px * (float)seen->height_px;
    const float given = (float)seen->width_px * (float)face_tracker->height_px;
    return fabsf(stored - given) < ASPECT_TOLERANCE * stored;
}

/// Keeps the filters running when the picture changes only its size, as it does with every result
/// of a tracker whose crop follows the face.
static void scale_to_stored_size(const fsk_face_tracker *face_tracker, fsk_observations *seen) {
    const float scale_x = (float)face_tracker->width_px / (float)seen->width_px;
    const float scale_y = (float)face_tracker->height_px / (float)seen->height_px;
    for (uint32_t i = 0; i < seen->count; i++) {
        fsk_head *head = &seen->faces[i].head;
        for (int point = 0; point < FSK_LANDMARK_COUNT; point++) {
            head->points[point][0] *= scale_x;
            head->points[point][1] *= scale_y;
        }
        head->pixels_per_metre *= scale_x;
    }
}

/// Rescales the stored positions when the picture changes shape, so that faces still match.
static void adopt_size(fsk_face_tracker *face_tracker, const fsk_observations *seen) {
    for (uint32_t i = 0; i < face_tracker->count; i++) {
        fsk_history *history = &face_tracker->entries[i].history;
        fsk_face_sample *last = &history->ring[history->newest];
        const float scale_x = (float)seen->width_px / (float)face_tracker->width_px;
        last->smoother.center[0] *= scale_x;
        last->smoother.center[1] *= (float)seen->height_px / (float)face_tracker->height_px;
        last->observation.head.pixels_per_metre *= scale_x;
    }
    face_tracker->width_px = seen->width_px;
    face_tracker->height_px = seen->height_px;
}

static void apply_newest(fsk_face_tracker *face_tracker, fsk_observations *seen,
                         bool discontinuous) {
    face_tracker->late.exists = false;
    forget_after_timeout(face_tracker, seen->time_us);
    face_tracker->time_us = seen->time_us;
    fsk_clock_sync_result(&face_tracker->clock, seen->time_us);
    const fsk_pairing pairs = fsk_pair_faces(face_tracker, seen);
    for (uint32_t i = 0; i < seen->count; i++) {
        const int entry = pairs.entries[i];
        if (entry != FSK_UNPAIRED) {
            seen->faces[i].serial = face_tracker->entries[entry].serial;
            const fsk_continuity same_person = discontinuous ? FSK_DISCONTINUOUS : FSK_CONTINUOUS;
            fsk_history_add(&face_tracker->entries[entry].history, seen->time_us,
                            pairs.is_new_person[i] ? FSK_NEW_PERSON : same_person, &seen->faces[i],
                            &face_tracker->thresholds);
        }
    }
    for (uint32_t i = 0; i < face_tracker->count; i++) {
        face_tracker->entries[i].missing = !pairs.taken[i];
    }
    forget_missing(face_tracker, discontinuous ? INT64_MIN : FSK_GRACE_US);
    for (uint32_t i = 0; i < seen->count; i++) {
        if (pairs.is_new_person[i]) {
            forget_missing_at(face_tracker, pairs.centers[i]);
        }
        if (pairs.entries[i] == FSK_UNPAIRED) {
            add(face_tracker, &seen->faces[i], pairs.named[i]);
        }
    }
}

// A late result adds samples to known faces. It neither adds nor removes a face.
static void apply_late(fsk_face_tracker *face_tracker, fsk_observations *seen) {
    const fsk_pairing pairs = fsk_pair_faces(face_tracker, seen);
    bool was_used = seen->count == face_tracker->count;
    for (uint32_t i = 0; i < seen->count; i++) {
        if (!pairs.is_new_person[i]) {
            seen->faces[i].serial = face_tracker->entries[pairs.entries[i]].serial;
        }
        was_used &= !pairs.is_new_person[i] &&
                    fsk_history_add(&face_tracker->entries[pairs.entries[i]].history, seen->time_us,
                                    FSK_CONTINUOUS, &seen->faces[i], &face_tracker->thresholds);
    }
    face_tracker->late.exists = true;
    face_tracker->late.was_used = was_used;
    face_tracker->late.result = *seen;
}

static void apply_levels(fsk_face_tracker *face_tracker, int set) {
    for (uint32_t i = 0; i < face_tracker->count; i++) {
        fsk_history_set_levels(&face_tracker->entries[i].history, set,
                               face_tracker->thresholds.levels[set]);
    }
}

void fsk_face_tracker_set_thresholds(fsk_face_tracker *face_tracker, int set, const float *levels) {
    fsk_thresholds *thresholds = &face_tracker->thresholds;
    bool changes = false;
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        const float level = levels ? levels[trigger] : 0.0f;
        changes |= level != thresholds->levels[set][trigger];
        thresholds->levels[set][trigger] = level;
    }
    if (changes) {
        apply_levels(face_tracker, set);
    }
    while (thresholds->last_set < set) {
        apply_levels(face_tracker, ++thresholds->last_set);
    }
}

void fsk_face_tracker_submit(fsk_face_tracker *face_tracker, fsk_observations *seen) {
    const bool resized =
        seen->width_px > 0 && seen->height_px > 0 &&
        (seen->width_px != face_tracker->width_px || seen->height_px != face_tracker->height_px);
    if (resized && (face_tracker->count == 0 || !has_same_shape(face_tracker, seen))) {
        adopt_size(face_tracker, seen);
        apply_newest(face_tracker, seen, true);
        return;
    }
    if (resized) {
        scale_to_stored_size(face_tracker, seen);
    }
    const float behind_s = fsk_seconds_between(seen->time_us, face_tracker->time_us);
    const bool continues_late =
        face_tracker->late.exists && seen->time_us > face_tracker->late.result.time_us;
    if (behind_s > 0.0f && behind_s <= (continues_late ? MAX_SERIES_LATENESS_S : MAX_LATENESS_S)) {
        apply_late(face_tracker, seen);
    } else {
        apply_newest(face_tracker, seen, behind_s > 0.0f);
    }
}

static void read_face(const fsk_face_tracker *face_tracker, const fsk_face_track *entry,
                      const fsk_face_sample *sample, int64_t time_us, fsk_tracked_face *face) {
    const fsk_observation *observation = &sample->observation;
    face->serial = entry->serial;
    if (face_tracker->no_smoothing) {
        face->head = observation->head;
    } else {
        fsk_smoother_read(&sample->smoother, &observation->head,
                          fsk_seconds_between(sample->time_us, time_us), &face->head);
    }
    face->state = (fsk_face_state){.id = entry->id,
                                   .yaw = face->head.yaw,
                                   .pitch = face->head.pitch,
                                   .roll = face->head.roll,
                                   .available_signals = observation->available_signals};
    memcpy(face->state.signals, sample->signals.values, sizeof sample->signals.values);
    for (int set = 0; set <= face_tracker->thresholds.last_set; set++) {
        for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
            fsk_trigger_state *state = &face->triggers[set][trigger];
            *state = newest(entry)->triggers[set][trigger];
            state->began_us = fsk_time_plus(state->began_us, face_tracker->clock.offset_us);
            state->changed_us = fsk_time_plus(state->changed_us, face_tracker->clock.offset_us);
        }
    }
    face->has_shapes = observation->has_shapes;
    if (face->has_shapes) {
        memcpy(face->shapes, observation->shapes, sizeof face->shapes);
    }
}

/// Whether the update's time is closer to the late result than to the newest, as when a video
/// editor steps back a frame.
static bool draws_late_result(const fsk_face_tracker *face_tracker, int64_t time_us) {
    return face_tracker->late.exists &&
           fsk_seconds_between(face_tracker->late.result.time_us, time_us) <
               fsk_seconds_between(time_us, face_tracker->time_us);
}

void fsk_face_tracker_read(fsk_face_tracker *face_tracker, int64_t time_us,
                           fsk_tracked_faces *faces) {
    fsk_clock_sync_update(&face_tracker->clock, time_us);
    const int64_t trackers_us = fsk_time_minus(time_us, face_tracker->clock.offset_us);
    if (draws_late_result(face_tracker, trackers_us) && !face_tracker->late.was_used) {
        apply_newest(face_tracker, &face_tracker->late.result, true);
    }
    forget_after_timeout(face_tracker, trackers_us);
    if (face_tracker->timeout_us > 0 &&
        (double)trackers_us - (double)face_tracker->time_us >= (double)face_tracker->timeout_us) {
        fsk_face_tracker_reset(face_tracker);
    }
    const int64_t shown_us = draws_late_result(face_tracker, trackers_us)
                                 ? face_tracker->late.result.time_us
                                 : face_tracker->time_us;

    faces->width_px = face_tracker->width_px;
    faces->height_px = face_tracker->height_px;
    faces->count = face_tracker->count;
    for (uint32_t i = 0; i < face_tracker->count; i++) {
        const fsk_face_track *entry = &face_tracker->entries[i];
        read_face(face_tracker, entry, fsk_history_find(&entry->history, shown_us), trackers_us,
                  &faces->faces[i]);
    }
}

void fsk_face_tracker_reset(fsk_face_tracker *face_tracker) {
    face_tracker->count = 0;
    face_tracker->late.exists = false;
}

void fsk_face_tracker_followed(const fsk_face_tracker *face_tracker, fsk_followed *followed) {
    followed->count = face_tracker->count;
    for (uint32_t i = 0; i < face_tracker->count; i++) {
        const fsk_face_sample *last = newest(&face_tracker->entries[i]);
        followed->faces[i] = (struct fsk_followed_face){
            .id = face_tracker->entries[i].id,
            .center = {last->smoother.center[0], last->smoother.center[1]},
            .eye_distance_px = fsk_head_eye_distance(&last->observation.head)};
    }
}
