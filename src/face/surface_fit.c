#include "face/surface_fit.h"

#include "face/surface_tables.h"

#include <math.h>

enum {
    CHIN_LANDMARK = 16,
    LAST_OUTLINE_LANDMARK = 32,
};

// A level cut through the face is taken for half an ellipse, from the outline to this depth.
#define FACE_FRONT_M (-0.045f)
// Trackers agree on where the outline runs, but not on where along it a point is.
#define TRUST_ALONG_OUTLINE 0.3f
// They also agree less as the head turns.
#define DOUBT_WHEN_TURNED 4.0f

fsk_head_frame fsk_head_frame_of(const fsk_head *head) {
    float rows[3][3];
    fsk_head_rotation(head, rows);
    fsk_head_frame frame = {0};
    for (int axis = 0; axis < 3; axis++) {
        frame.axes[axis] =
            (fsk_lanes){rows[0][axis], rows[1][axis], rows[2][axis]} * head->pixels_per_metre;
    }
    // The eyes' corners and the nose, which no expression moves.
    static const uint8_t steady[] = {43, 46, 49, 52, 55, 58, 61};
    for (size_t i = 0; i < sizeof steady; i++) {
        const float *seen = head->points[steady[i]];
        frame.origin += (fsk_lanes){seen[0], seen[1]} -
                        fsk_head_frame_turn(&frame, fsk_lanes_load3(fsk_mean_face[steady[i]]));
    }
    frame.origin /= (float)sizeof steady;
    frame.origin[2] =
        -fsk_head_frame_turn(&frame, fsk_lanes_load3(fsk_mean_face[FSK_BRIDGE_LANDMARK]))[2];
    return frame;
}

static int left_twin(int vertex) {
    return vertex < FSK_SURFACE_HALF_COUNT ? vertex : fsk_surface_twins[vertex];
}

fsk_lanes fsk_mean_surface_vertex(int vertex) {
    const int16_t *left = fsk_mean_surface[left_twin(vertex)];
    const float side = vertex < FSK_SURFACE_HALF_COUNT ? 1.0f : -1.0f;
    return (fsk_lanes){side * (float)left[0], left[1], left[2]} * FSK_METRES_PER_SHAPE_UNIT;
}

static float dot_in_picture(fsk_lanes a, fsk_lanes b) {
    return a[0] * b[0] + a[1] * b[1];
}

/// The part of an outline landmark's shift that says something about the face's shape.
static fsk_lanes trusted_shift(const fsk_head *head, const fsk_head_frame *frame, fsk_lanes right,
                               int landmark, fsk_lanes shift) {
    // On the far side, some trackers follow the outline round to where it is hidden, and others
    // stay on the visible edge of the cheek. Any place between the two fits the mean face.
    const float *mean = fsk_mean_face[landmark];
    const fsk_lanes outward = landmark < CHIN_LANDMARK ? -right : right;
    const float side_px = dot_in_picture(outward, frame->axes[0]) * mean[0];
    const float front_px = dot_in_picture(outward, frame->axes[2]) * (FACE_FRONT_M - mean[2]);
    if (front_px > 0.0f) {
        const float bulge_px = sqrtf(side_px * side_px + front_px * front_px) - side_px;
        const float out_px = dot_in_picture(outward, shift);
        shift -= outward * (out_px < 0.0f ? 0.0f : out_px < bulge_px ? out_px : bulge_px);
    }
    const float *before = head->points[landmark - (landmark > 0)];
    const float *after = head->points[landmark + (landmark < LAST_OUTLINE_LANDMARK)];
    const fsk_lanes along = {after[0] - before[0], after[1] - before[1]};
    return shift - along * ((1.0f - TRUST_ALONG_OUTLINE) * dot_in_picture(along, shift) /
                            (dot_in_picture(along, along) + 1e-12f));
}

/// How far each landmark is from its place on the mean face: its x and y, and then its twin's.
static void measure_shifts(const fsk_head *head, const fsk_head_frame *frame,
                           fsk_lanes shifts[FSK_LANDMARK_COUNT]) {
    const fsk_lanes right = {cosf(head->roll), sinf(head->roll)};
    const float turn = sinf(head->yaw);
    const float outline_trust = 1.0f / (1.0f + DOUBT_WHEN_TURNED * turn * turn);
    fsk_lanes own[FSK_LANDMARK_COUNT];
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        own[i] = (fsk_lanes){head->points[i][0], head->points[i][1]} - frame->origin -
                 fsk_head_frame_turn(frame, fsk_lanes_load3(fsk_mean_face[i]));
    }
    for (int i = 0; i <= LAST_OUTLINE_LANDMARK; i++) {
        // The chin is well seen from every side, and must follow an opening mouth.
        const float from_chin = fminf(fabsf((float)(i - CHIN_LANDMARK)) / 8.0f, 1.0f);
        own[i] = trusted_shift(head, frame, right, i, own[i]) *
                 (1.0f + from_chin * (outline_trust - 1.0f));
    }
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        const fsk_lanes twin = own[fsk_landmark_twins[i]];
        shifts[i] = (fsk_lanes){own[i][0], own[i][1], twin[0], twin[1]} * FSK_WEIGHT_UNIT;
    }
}

/// A vertex of the left half, and its twin.
static inline void fit_pair(const fsk_head_frame *frame, const fsk_lanes *shifts, int vertex,
                            fsk_lanes pair[2]) {
    const fsk_fit_row *row = &fsk_surface_fit_rows[vertex];
    fsk_lanes shift = {0};
    for (int term = 0; term < FSK_FIT_TERM_COUNT; term++) {
        shift += shifts[row->landmarks[term]] * (float)row->weights[term];
    }
    const fsk_lanes mean = fsk_mean_surface_vertex(vertex);
    const fsk_lanes middle = frame->origin + frame->axes[1] * mean[1] + frame->axes[2] * mean[2];
    pair[0] = middle + frame->axes[0] * mean[0] + (fsk_lanes){shift[0], shift[1]};
    pair[1] = middle - frame->axes[0] * mean[0] + (fsk_lanes){shift[2], shift[3]};
    if (fsk_surface_twins[vertex] == vertex) {
        pair[0] = pair[1] = (pair[0] + pair[1]) * 0.5f;
    }
}

void fsk_surface_fit(const fsk_head *head, float positions[FSK_SURFACE_VERTEX_COUNT][3]) {
    const fsk_head_frame frame = fsk_head_frame_of(head);
    fsk_lanes shifts[FSK_LANDMARK_COUNT];
    measure_shifts(head, &frame, shifts);
    for (int vertex = 0; vertex < FSK_SURFACE_HALF_COUNT; vertex++) {
        fsk_lanes pair[2];
        fit_pair(&frame, shifts, vertex, pair);
        fsk_lanes_store3(positions[vertex], pair[0]);
        fsk_lanes_store3(positions[fsk_surface_twins[vertex]], pair[1]);
    }
}

fsk_lanes fsk_surface_fit_vertex(const fsk_head *head, int vertex) {
    const fsk_head_frame frame = fsk_head_frame_of(head);
    fsk_lanes shifts[FSK_LANDMARK_COUNT];
    measure_shifts(head, &frame, shifts);
    fsk_lanes pair[2];
    fit_pair(&frame, shifts, left_twin(vertex), pair);
    return pair[vertex >= FSK_SURFACE_HALF_COUNT];
}
