// What a tracker's measured surface adds to the one fitted to its landmarks.
//
// The landmarks are smoothed, carried forward in time, scaled and mirrored. The detail is kept in
// the head's own axes, where it changes slowly, so adding it back gives the measured surface all of
// that too, without a history of its own.
#pragma once

#include "face/face_tracker.h"

#include <facesticker/surface.h>

typedef struct fsk_surface_detail {
    uint64_t serial; ///< Of its face, or zero.
    int64_t time_us;
    int16_t offsets[FSK_SURFACE_VERTEX_COUNT][3]; ///< In the units of fsk_mean_surface.
} fsk_surface_detail;

/// The details of the faces that a face tracker follows. All zero is empty. About 45 KB.
typedef struct fsk_surface_details {
    fsk_surface_detail faces[FSK_MAX_FACES];
} fsk_surface_details;

/// The detail of one face that fsk_observe found in `tracking`, whose head may have been scaled by
/// `scale` since. Returns false if the tracker does not measure the surface, or gives no likely
/// one.
bool fsk_surface_detail_measure(const fsk_tracking *tracking, const fsk_observation *observation,
                                const float scale[2], fsk_surface_detail *detail);

/// Takes a result after fsk_face_tracker_submit has.
void fsk_surface_details_submit(fsk_surface_details *details, const fsk_face_tracker *face_tracker,
                                const fsk_tracking *tracking, const fsk_observations *seen);

/// Returns NULL if that face has none.
const fsk_surface_detail *fsk_surface_details_find(const fsk_surface_details *details,
                                                   uint64_t serial);

/// Copies those that are in use.
void fsk_surface_details_copy(const fsk_surface_details *from, fsk_surface_details *to);

/// Empties them.
void fsk_surface_details_clear(fsk_surface_details *details);
