#include "face/observation.h"

#include "core/error.h"
#include "face/fit.h"
#include "face/names.h"
#include "face/submission.h"

#include <math.h>
#include <string.h>

/// The root of the summed squares of the landmarks' distances from the first, in pixels: zero if
/// they are all equal, and also if one is not finite or absurdly far away.
static float measure_spread(const fsk_landmarks *landmarks) {
    int first = 0;
    while (first + 1 < FSK_LANDMARK_COUNT && !fsk_landmark_known(landmarks, first)) {
        first++;
    }
    const fsk_lanes origin = landmarks->points[first] / landmarks->points[first][3];
    fsk_lanes squares = {0};
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        const fsk_lanes offset = landmarks->points[i] - origin * landmarks->points[i][3];
        squares += offset * offset;
    }
    const float farthest_px = 1e7f; // Beyond this, a float no longer tells pixels apart.
    const bool usable = fsk_lanes_sum(squares + origin * origin) < farthest_px * farthest_px;
    return usable ? sqrtf(squares[0] + squares[1]) : 0.0f;
}

static void set_angles(const fsk_tracking *tracking, const fsk_face *face, const fsk_face_fit *fit,
                       bool may_be_flipped, fsk_head *head) {
    const float solved_yaw = -asinf(fmaxf(-1.0f, fminf(fit->rows[2][0], 1.0f)));
    const float solved_roll = atan2f(fit->rows[1][0], fit->rows[0][0]);
    if (!face->has_angles) {
        head->yaw = solved_yaw;
        head->pitch = atan2f(fit->rows[2][1], fit->rows[2][2]);
        head->roll = solved_roll;
        return;
    }
    const float turn = (float)tracking->rotation_degrees * (float)(M_PI / 180.0);
    const float side = tracking->mirrored ? -1.0f : 1.0f;
    // An app that flips the points may or may not have negated the angles. Compare them with the
    // solved angles to find out.
    const float sines[2] = {sinf(face->yaw), sinf(face->roll)};
    const float agreement =
        sines[0] * sinf(side * solved_yaw) + sines[1] * sinf(side * solved_roll - turn);
    const bool negated =
        may_be_flipped && agreement < -0.5f * (sines[0] * sines[0] + sines[1] * sines[1]);
    const float sign = negated ? -1.0f : 1.0f;

    head->yaw = side * sign * face->yaw;
    head->pitch = face->pitch;
    head->roll = sign * face->roll;
    if (tracking->rotation_degrees != 0) {
        head->roll = fsk_angle_wrap(head->roll + turn);
    }
    head->roll *= side;
}

/// A measure is a weighted sum of steps between landmarks, across (0) or down (1) the face.
static const struct measure_term {
    uint8_t measure, from, to, axis;
    float weight;
} measure_terms[] = {
    {FSK_MEASURE_LIP_GAP, 98, 102, 1, 1.0f},       {FSK_MEASURE_SMILE, 84, 90, 0, 1.0f},
    {FSK_MEASURE_SMILE, 84, 87, 1, 0.25f},         {FSK_MEASURE_SMILE, 90, 93, 1, 0.25f},
    {FSK_MEASURE_LEFT_LID_GAP, 72, 73, 1, 0.44f},  {FSK_MEASURE_LEFT_LID_GAP, 53, 57, 1, 0.35f},
    {FSK_MEASURE_LEFT_LID_GAP, 54, 56, 1, 0.35f},  {FSK_MEASURE_RIGHT_LID_GAP, 75, 76, 1, 0.44f},
    {FSK_MEASURE_RIGHT_LID_GAP, 60, 62, 1, 0.35f}, {FSK_MEASURE_RIGHT_LID_GAP, 59, 63, 1, 0.35f},
    {FSK_MEASURE_BROW_HEIGHT, 34, 52, 1, 0.25f},   {FSK_MEASURE_BROW_HEIGHT, 36, 55, 1, 0.25f},
    {FSK_MEASURE_BROW_HEIGHT, 39, 58, 1, 0.25f},   {FSK_MEASURE_BROW_HEIGHT, 41, 61, 1, 0.25f},
    {FSK_MEASURE_CHIN_DISTANCE, 55, 16, 1, 0.5f},  {FSK_MEASURE_CHIN_DISTANCE, 58, 16, 1, 0.5f},
    {FSK_MEASURE_OUTLINE_X, 55, 4, 0, 0.25f},      {FSK_MEASURE_OUTLINE_X, 47, 12, 0, 0.25f},
    {FSK_MEASURE_OUTLINE_X, 51, 20, 0, 0.25f},     {FSK_MEASURE_OUTLINE_X, 58, 28, 0, 0.25f},
    {FSK_MEASURE_OUTLINE_Y, 55, 4, 1, 0.25f},      {FSK_MEASURE_OUTLINE_Y, 47, 12, 1, 0.25f},
    {FSK_MEASURE_OUTLINE_Y, 51, 20, 1, 0.25f},     {FSK_MEASURE_OUTLINE_Y, 58, 28, 1, 0.25f},
};

/// The two landmarks that the tracker itself must give for a signal to mean anything.
static const uint8_t required_landmarks[][2] = {
    [FSK_SIGNAL_MOUTH_OPEN] = {98, 102},     [FSK_SIGNAL_SMILE] = {84, 90},
    [FSK_SIGNAL_LEFT_EYE_CLOSED] = {72, 73}, [FSK_SIGNAL_RIGHT_EYE_CLOSED] = {75, 76},
    [FSK_SIGNAL_BROWS_RAISED] = {35, 40},
};

static void measure(const fsk_face_fit *fit, fsk_observation *observation) {
    memset(observation->measures, 0, sizeof observation->measures);
    for (size_t i = 0; i < sizeof measure_terms / sizeof measure_terms[0]; i++) {
        const struct measure_term *term = &measure_terms[i];
        float step[2];
        fsk_fit_frontal_step(fit, &observation->head, term->from, term->to, step);
        observation->measures[term->measure] += term->weight * step[term->axis];
    }
}

static uint32_t available_signals(fsk_layout layout, const fsk_face *face, const fsk_face_fit *fit,
                                  const fsk_landmarks *landmarks) {
    uint32_t signals = fit->has_yaw_and_pitch || face->has_angles
                           ? 1u << FSK_SIGNAL_NOD | 1u << FSK_SIGNAL_SHAKE
                           : 0u;
    for (int signal = 0; signal <= FSK_SIGNAL_BROWS_RAISED; signal++) {
        if (face->shapes || (fsk_landmark_known(landmarks, required_landmarks[signal][0]) &&
                             fsk_landmark_known(landmarks, required_landmarks[signal][1]))) {
            signals |= 1u << signal;
        }
    }
    // Without eye refinement, a blink moves MediaPipe's eyelids no more than noise does.
    if (layout == FSK_LAYOUT_MEDIAPIPE468 && !face->shapes) {
        signals &= ~(1u << FSK_SIGNAL_LEFT_EYE_CLOSED | 1u << FSK_SIGNAL_RIGHT_EYE_CLOSED);
    }
    return signals;
}

static void read_shapes(const fsk_tracking *tracking, const float *given, bool flipped,
                        float *shapes) {
    // MediaPipe's order is ARKit's moved up by one, and `tongueOut` is the last of those.
    const int skipped = tracking->shape_order == FSK_SHAPE_ORDER_MEDIAPIPE ? 1 : 0;
    for (int i = 0; i < FSK_SHAPE_COUNT; i++) {
        const float weight = i + skipped < FSK_SHAPE_COUNT ? given[i + skipped] : 0.0f;
        shapes[i] = fminf(fmaxf(weight, 0.0f), 1.0f); // NaN becomes 0.
    }
    if (tracking->mirrored != flipped) {
        fsk_shapes_mirror(shapes);
    }
}

/// Returns false for a degenerate face.
static bool observe_face(const fsk_tracking *tracking, uint32_t index,
                         fsk_observation *observation) {
    const fsk_face submitted = fsk_submission_face(tracking, index);
    const fsk_face *face = &submitted;
    fsk_landmarks landmarks;
    landmarks.swaps_twins = false;
    if (tracking->layout == FSK_LAYOUT_CONTOURS) {
        const fsk_point_reader reader = fsk_point_reader_make(tracking, face);
        fsk_landmarks_from_contours(&reader, face->contours, face->contour_count, &landmarks);
    } else if (fsk_layout_has_regions(tracking->layout)) {
        fsk_landmarks_from_regions(tracking, face, &landmarks);
    } else {
        fsk_landmarks_from_points(tracking, face, &landmarks);
    }
    // Not zero, since blending equal points leaves them a rounding error apart.
    const float smallest_spread_px = 0.1f;
    const float spread_px = measure_spread(&landmarks);
    const bool valid_angles = fabsf(face->yaw) + fabsf(face->pitch) + fabsf(face->roll) < 1e6f;
    if (spread_px < smallest_spread_px || (face->has_angles && !valid_angles)) {
        return false;
    }

    fsk_face_fit fit = fsk_fit_mean_face(&landmarks);
    // A lower bound, far below any real face's size, in case the eyes and nose coincide.
    fit.pixels_per_metre = fmaxf(fit.pixels_per_metre, 0.1f * spread_px);
    observation->head.pixels_per_metre = fit.pixels_per_metre;
    fsk_fit_complete(&fit, &landmarks, observation->head.points);
    // Contours have no numbering that would show a flip.
    const bool may_be_flipped = landmarks.flipped || tracking->layout == FSK_LAYOUT_CONTOURS;
    set_angles(tracking, face, &fit, may_be_flipped, &observation->head);

    observation->id = face->has_id ? face->id : 0;
    observation->swaps_twins = landmarks.swaps_twins;
    observation->submitted_index = index;
    observation->serial = 0;
    observation->has_id = face->has_id;
    observation->has_angles = face->has_angles;
    observation->has_shapes = face->shapes != NULL;
    if (face->shapes) {
        read_shapes(tracking, face->shapes, landmarks.flipped, observation->shapes);
    }
    measure(&fit, observation);
    observation->available_signals = available_signals(tracking->layout, face, &fit, &landmarks);
    return true;
}

static bool is_followed(const fsk_observation *observation, const fsk_followed *followed) {
    float center[2];
    fsk_head_center(&observation->head, center);
    for (uint32_t i = 0; followed && i < followed->count; i++) {
        const struct fsk_followed_face *face = &followed->faces[i];
        if (observation->has_id ? observation->id == face->id
                                : hypotf(center[0] - face->center[0], center[1] - face->center[1]) <
                                      face->eye_distance_px) {
            return true;
        }
    }
    return false;
}

/// Replaces the lowest-ranked face of a full list, if the candidate ranks higher. Faces that are
/// already followed rank first, then larger ones.
static void replace_lowest_ranked(const fsk_observation *candidate, const fsk_followed *followed,
                                  fsk_observations *observations) {
    uint32_t lowest = FSK_MAX_FACES;
    bool lowest_followed = is_followed(candidate, followed);
    float lowest_size = candidate->head.pixels_per_metre;
    for (uint32_t i = 0; i < FSK_MAX_FACES; i++) {
        const bool is_known = is_followed(&observations->faces[i], followed);
        const float size = observations->faces[i].head.pixels_per_metre;
        if (is_known == lowest_followed ? size < lowest_size : lowest_followed) {
            lowest = i;
            lowest_followed = is_known;
            lowest_size = size;
        }
    }
    if (lowest < FSK_MAX_FACES) {
        memmove(&observations->faces[lowest], &observations->faces[lowest + 1],
                (FSK_MAX_FACES - 1 - lowest) * sizeof *candidate);
        observations->faces[FSK_MAX_FACES - 1] = *candidate;
    }
}

fsk_result fsk_observe(const fsk_tracking *tracking, const fsk_followed *followed,
                       fsk_observations *observations, fsk_error *error) {
    fsk_tracking checked;
    FSK_TRY(fsk_submission_read(tracking, &checked, error));
    float size_px[2];
    fsk_submission_picture_size(&checked, size_px);
    observations->time_us = checked.time_us;
    observations->width_px = (uint32_t)size_px[0];
    observations->height_px = (uint32_t)size_px[1];
    observations->count = 0;
    for (uint32_t i = 0; i < checked.face_count; i++) {
        fsk_observation candidate;
        if (observations->count < FSK_MAX_FACES) {
            observations->count +=
                observe_face(&checked, i, &observations->faces[observations->count]);
        } else if (observe_face(&checked, i, &candidate)) {
            replace_lowest_ranked(&candidate, followed, observations);
        }
    }
    return FSK_OK;
}
