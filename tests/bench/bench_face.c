// The cost of a frame's faces: mapping, pose, identity, smoothing and signals, for five moving
// faces of 478 points. Beside it, in the same rounds, the mask's mesh for five turned heads.
#include "face/layouts.h"
#include "face/mask_mesh.h"
#include "face/posed_face.h"
#include "support/timing.h"

#include <stdio.h>
#include <string.h>

enum {
    FACES = 5,
    POINTS = 478,
    FRAMES = 60,
    ROUNDS = 201,
};

static float points[FRAMES][FACES][POINTS][3];
static fsk_face faces[FRAMES][FACES];
static fsk_face_tracker face_tracker;
static fsk_observations observations;
static fsk_tracked_faces tracked;

/// Puts each of MediaPipe's points on the landmark that it weighs most in.
static void spread_onto_mesh(const posed_face *posed, float mesh[POINTS][3]) {
    float weights[POINTS] = {0};
    for (int part = 0; part < 2; part++) {
        const struct fsk_layout_terms rows = fsk_point_layouts[FSK_LAYOUT_MEDIAPIPE478].parts[part];
        for (size_t i = 0; i < rows.count; i++) {
            const fsk_layout_term term = rows.terms[i];
            if (term.weight > weights[term.point]) {
                weights[term.point] = term.weight;
                memcpy(mesh[term.point], posed->points[term.landmark], sizeof mesh[0]);
            }
        }
    }
}

static void record(void) {
    rng random = {1};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < FACES; i++) {
            const float swing = sinf(DEGREES(360) * (float)frame / FRAMES + (float)i);
            posed_face posed = pose_face((posing){.x = 140 + 250 * (float)i + 40 * swing,
                                                  .y = 360,
                                                  .yaw = 0.7f * swing,
                                                  .roll = 0.3f * swing});
            add_face_noise(&posed, &random, 0.5f);
            spread_onto_mesh(&posed, points[frame][i]);
            faces[frame][i] = (fsk_face){.points = points[frame][i], .point_count = POINTS};
        }
    }
}

/// Returns false unless every face was tracked.
static bool time_round(int round, double *faces_us, double *masks_us) {
    const double start_ns = thread_time_ns();
    for (int frame = 0; frame < FRAMES; frame++) {
        fsk_tracking tracking =
            posed_as_tracking(faces[frame], FACES, (round * FRAMES + frame) * 33333LL);
        tracking.layout = FSK_LAYOUT_MEDIAPIPE478;
        tracking.has_z = true;
        if (fsk_observe(&tracking, NULL, &observations, NULL) != FSK_OK) {
            return false;
        }
        fsk_face_tracker_submit(&face_tracker, &observations);
        fsk_face_tracker_read(&face_tracker, tracking.time_us + 33333, &tracked);
    }
    const double middle_ns = thread_time_ns();
    for (int i = 0; i < FRAMES * FACES; i++) {
        float positions[FSK_MASK_VERTEX_COUNT][2];
        fsk_mask_mesh_fit(&tracked.faces[i % FACES].head, positions);
    }
    *masks_us = (thread_time_ns() - middle_ns) / FRAMES / 1000;
    *faces_us = (middle_ns - start_ns) / FRAMES / 1000;
    return tracked.count == FACES && face_tracker.last_serial == FACES;
}

int main(void) {
    record();
    double faces_us[ROUNDS];
    double masks_us[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        if (!time_round(round, &faces_us[round], &masks_us[round])) {
            (void)fputs("a face was refused or lost\n", stderr);
            return 1;
        }
    }
    printf("Five 478-point faces, median of %d rounds, microseconds a frame\n", ROUNDS);
    printf("  mapping, pose, identity, smoothing and signals  %6.1f\n", median(faces_us, ROUNDS));
    printf("  mask meshes, heads turned up to 40 degrees      %6.1f\n", median(masks_us, ROUNDS));
    return 0;
}
