// Removes the jitter from one face, and extrapolates the face to the time of drawing.
//
// A plain low-pass filter lags behind a moving face. This one first moves its last result by the
// motion of the whole face, which all landmarks together measure with little noise, and filters
// only the remainder. As in the One Euro filter (Casiez, Roussel and Vogel, 2012), the cutoff rises
// with speed. Lengths are in eye distances and rates per second, so the result depends on neither
// the face's size nor the frame rate.
#pragma once

#include "face/head.h"

/// After a longer gap between samples, the filter restarts.
#define FSK_LONGEST_STEP_S 0.5f

/// How the face as a whole moves in a second.
typedef struct fsk_face_motion {
    float shift[2]; ///< Pixels.
    float spin;     ///< Clockwise.
    float growth;   ///< The logarithm of the change in size.
} fsk_face_motion;

typedef struct fsk_smoother {
    fsk_head head;          ///< The result, at the time of the latest sample.
    fsk_head lag;           ///< How far each value has lately been behind the samples.
    float center[2];        ///< Of the latest sample.
    fsk_face_motion step;   ///< Between the last two samples.
    fsk_face_motion motion; ///< That step without its noise.
    float drift[2];         ///< The shift, low-pass filtered.
} fsk_smoother;

/// The first sample passes unchanged.
void fsk_smoother_start(fsk_smoother *smoother, const fsk_head *sample);

/// `elapsed_s`, the time since the `previous` sample, is above zero.
void fsk_smoother_step(fsk_smoother *smoother, const fsk_head *previous, const fsk_head *sample,
                       float elapsed_s);

/// The face `age_s` after the `latest` sample. It is extrapolated for as long as a slow tracker may
/// take, and then blends back to that sample.
void fsk_smoother_read(const fsk_smoother *smoother, const fsk_head *latest, float age_s,
                       fsk_head *head);
