#include "face/surface_detail.h"

#include "face/layouts.h"
#include "face/submission.h"
#include "face/surface_fit.h"
#include "face/surface_tables.h"

#include <math.h>

// As in smoother.c, an offset closes on its samples the faster the farther it is from them.
#define RESTING_RATE 4.0f
#define CHASING_RATE 30.0f
#define TOLERANCE (0.002f / FSK_METRES_PER_SHAPE_UNIT)

/// Rounds to the nearest. Each is within the range of the result.
static void store_offset(int16_t stored[3], fsk_lanes offset) {
    const fsk_lanes positive = offset + ((float)INT16_MAX + 0.5f);
    for (int axis = 0; axis < 3; axis++) {
        stored[axis] = (int16_t)((int32_t)positive[axis] - INT16_MAX);
    }
}

bool fsk_surface_detail_measure(const fsk_tracking *tracking, const fsk_observation *observation,
                                const float scale[2], fsk_surface_detail *detail) {
    fsk_tracking checked;
    if ((tracking->layout != FSK_LAYOUT_MEDIAPIPE468 &&
         tracking->layout != FSK_LAYOUT_MEDIAPIPE478) ||
        fsk_submission_read(tracking, &checked, NULL) != FSK_OK) {
        return false;
    }
    const fsk_face face = fsk_submission_face(&checked, observation->submitted_index);
    const fsk_point_reader reader = fsk_point_reader_make(&checked, &face);
    const fsk_head *head = &observation->head;
    const fsk_head_frame frame = fsk_head_frame_of(head);
    float fitted[FSK_SURFACE_VERTEX_COUNT][3];
    fsk_surface_fit(head, fitted);

    // The tracker's depth has an origin of its own. This vertex is on the bridge of the nose.
    const int bridge = 168;
    const fsk_lanes to_head = {scale[0], scale[1], scale[0]};
    const fsk_lanes origin = {
        0, 0, fsk_point_read(&reader, face.points, bridge)[2] * to_head[2] - fitted[bridge][2]};
    const float to_units =
        1.0f / (FSK_METRES_PER_SHAPE_UNIT * head->pixels_per_metre * head->pixels_per_metre);
    fsk_head_frame inverse;
    for (int axis = 0; axis < 3; axis++) {
        const fsk_lanes row = {frame.axes[0][axis], frame.axes[1][axis], frame.axes[2][axis]};
        inverse.axes[axis] = row * (axis < 2 || checked.has_z ? to_units : 0.0f);
    }
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        const int point = observation->swaps_twins ? fsk_surface_twins[vertex] : vertex;
        const fsk_lanes seen = fsk_point_read(&reader, face.points, point) * to_head - origin;
        const fsk_lanes offset =
            fsk_head_frame_turn(&inverse, seen - fsk_lanes_load3(fitted[vertex]));
        if (!(fsk_lanes_sum(offset * offset) < (float)INT16_MAX * (float)INT16_MAX)) {
            return false;
        }
        store_offset(detail->offsets[vertex], offset);
    }
    detail->time_us = checked.time_us;
    return true;
}

static void smooth(fsk_surface_detail *detail, const fsk_surface_detail *sample) {
    // A result that comes late says as much about the face's shape as one on time. A repeated one
    // counts as a short step: it may be the same result, or a correction.
    const float elapsed_s =
        fmaxf(fabsf(fsk_seconds_between(detail->time_us, sample->time_us)), 0.01f);
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        const fsk_lanes offset = fsk_lanes_load_integers(detail->offsets[vertex]);
        const fsk_lanes miss = fsk_lanes_load_integers(sample->offsets[vertex]) - offset;
        const float excess = fsk_lanes_sum(miss * miss) / (TOLERANCE * TOLERANCE);
        const float step = (RESTING_RATE + CHASING_RATE * excess) * elapsed_s;
        store_offset(detail->offsets[vertex], offset + miss * (step / (1.0f + step)));
    }
    detail->time_us = sample->time_us;
}

static int index_of(const fsk_surface_details *details, uint64_t serial) {
    int index = 0;
    while (index < FSK_MAX_FACES && details->faces[index].serial != serial) {
        index++;
    }
    return index;
}

static void forget_lost(fsk_surface_details *details, const fsk_face_tracker *face_tracker) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        bool followed = false;
        for (uint32_t i = 0; i < face_tracker->count; i++) {
            followed |= face_tracker->entries[i].serial == details->faces[index].serial;
        }
        details->faces[index].serial *= followed;
    }
}

void fsk_surface_details_submit(fsk_surface_details *details, const fsk_face_tracker *face_tracker,
                                const fsk_tracking *tracking, const fsk_observations *seen) {
    forget_lost(details, face_tracker);
    for (uint32_t i = 0; i < seen->count; i++) {
        const fsk_observation *face = &seen->faces[i];
        const int known = index_of(details, face->serial);
        const int index = known < FSK_MAX_FACES ? known : index_of(details, 0);
        if (face->serial == 0 || index == FSK_MAX_FACES) {
            continue;
        }
        const float scale[2] = {(float)face_tracker->width_px / (float)seen->width_px,
                                (float)face_tracker->height_px / (float)seen->height_px};
        fsk_surface_detail *detail = &details->faces[index];
        fsk_surface_detail sample;
        sample.serial = face->serial;
        if (!fsk_surface_detail_measure(tracking, face, scale, &sample)) {
            detail->serial = 0;
        } else if (index != known || face_tracker->no_smoothing) {
            *detail = sample;
        } else {
            smooth(detail, &sample);
        }
    }
}

const fsk_surface_detail *fsk_surface_details_find(const fsk_surface_details *details,
                                                   uint64_t serial) {
    const int index = index_of(details, serial);
    return index < FSK_MAX_FACES ? &details->faces[index] : NULL;
}

void fsk_surface_details_copy(const fsk_surface_details *from, fsk_surface_details *to) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        to->faces[index].serial = 0;
        if (from->faces[index].serial) {
            to->faces[index] = from->faces[index];
        }
    }
}

void fsk_surface_details_clear(fsk_surface_details *details) {
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        details->faces[index].serial = 0;
    }
}
