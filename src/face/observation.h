// Converts a tracker's result to heads and measurements. No state, no allocation, no lock.
#pragma once

#include "face/head.h"

/// Lengths on the face with the pose taken out, in eye distances.
typedef enum fsk_measure {
    FSK_MEASURE_LIP_GAP,
    FSK_MEASURE_SMILE, ///< The mouth's width and the lift of its corners.
    FSK_MEASURE_LEFT_LID_GAP,
    FSK_MEASURE_RIGHT_LID_GAP,
    FSK_MEASURE_BROW_HEIGHT,
    FSK_MEASURE_CHIN_DISTANCE, ///< Below the eyes.
    FSK_MEASURE_OUTLINE_X,     ///< From the nose and eyes to the middle of the outline.
    FSK_MEASURE_OUTLINE_Y,
    FSK_MEASURE_COUNT,
} fsk_measure;

typedef struct fsk_observation {
    fsk_head head;
    int64_t id;
    bool has_id;
    bool has_angles; ///< The tracker gave them; otherwise they are solved.
    bool has_shapes;
    bool swaps_twins;           ///< The tracker numbered its points as in a mirror.
    uint32_t submitted_index;   ///< Among the faces of the submission.
    uint64_t serial;            ///< Of the followed face that it shows; the face tracker sets it.
    uint32_t available_signals; ///< Bits by fsk_signal.
    float measures[FSK_MEASURE_COUNT]; ///< Meaningful where their signal is available.
    float shapes[FSK_SHAPE_COUNT];     ///< Set only with `has_shapes`.
} fsk_observation;

/// About 18 KB.
typedef struct fsk_observations {
    int64_t time_us;
    uint32_t width_px, height_px; ///< Of the whole upright picture, which the heads are in.
    uint32_t count;
    fsk_observation faces[FSK_MAX_FACES];
} fsk_observations;

/// The faces to keep first when a tracker reports more than FSK_MAX_FACES.
typedef struct fsk_followed {
    uint32_t count;
    struct fsk_followed_face {
        int64_t id;
        float center[2];
        float eye_distance_px;
    } faces[FSK_MAX_FACES];
} fsk_followed;

/// Checks the host's struct and reads its faces, in their order, skipping degenerate ones.
/// `followed` comes from fsk_face_tracker_followed; with NULL the largest faces are kept.
/// A submission without faces needs no picture size, which is then zero.
fsk_result fsk_observe(const fsk_tracking *tracking, const fsk_followed *followed,
                       fsk_observations *observations, fsk_error *error);
