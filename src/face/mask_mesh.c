#include "face/mask_mesh.h"

#include <string.h>

// When a head turns, the nose covers the far cheek, and the far brow and cheek pass the outline.
// Triangles there would turn over and be drawn twice. They are pushed open instead, which squeezes
// the hidden part of the mask into a sliver.

enum {
    MOST_ROUNDS = 64
};

/// How readily a vertex gives way. The features hold their place, and the outline, which some
/// trackers follow round to the hidden side of the head, is pushed out to the visible edge.
static float looseness(int vertex) {
    const bool jaw = vertex <= 32;
    const bool hairline = (vertex >= 106 && vertex <= 115) || vertex == 124;
    if (jaw || hairline) {
        return 100.0f;
    }
    return vertex < FSK_LANDMARK_COUNT ? 1.0f : 8.0f;
}

/// Returns whether the triangle had turned over. `margin` is the doubled area to leave it with.
static bool unfold(const uint16_t corners[3], float (*positions)[2], float margin) {
    const float *a = positions[corners[0]];
    const float *b = positions[corners[1]];
    const float *c = positions[corners[2]];
    const float area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if (area >= 0.0f) {
        return false;
    }
    // The area grows fastest when each corner moves square to the side opposite it.
    const float slopes[3][2] = {
        {b[1] - c[1], c[0] - b[0]}, {c[1] - a[1], a[0] - c[0]}, {a[1] - b[1], b[0] - a[0]}};
    float response = margin; // Keeps a tiny triangle from being flung apart.
    for (int i = 0; i < 3; i++) {
        response +=
            looseness(corners[i]) * (slopes[i][0] * slopes[i][0] + slopes[i][1] * slopes[i][1]);
    }
    // Pushing too far lets a row of folds, each holding up the next, open in far fewer rounds.
    const float push = (margin - 1.5f * area) / response;
    for (int i = 0; i < 3; i++) {
        positions[corners[i]][0] += push * looseness(corners[i]) * slopes[i][0];
        positions[corners[i]][1] += push * looseness(corners[i]) * slopes[i][1];
    }
    return true;
}

void fsk_mask_mesh_fit(const fsk_head *head, float positions[FSK_MASK_VERTEX_COUNT][2]) {
    memcpy(positions, head->points, sizeof head->points);
    fsk_head_locate(head, fsk_mask_extra_vertices, FSK_MASK_VERTEX_COUNT - FSK_LANDMARK_COUNT,
                    &positions[FSK_LANDMARK_COUNT]);

    const uint16_t *indices = fsk_get_mask_template().indices;
    const float margin = 0.002f * fsk_head_eye_distance(head) * fsk_head_eye_distance(head);
    bool folded = true;
    for (int round = 0; folded && round < MOST_ROUNDS; round++) {
        folded = false;
        for (int i = 0; i < FSK_MASK_TRIANGLE_COUNT; i++) {
            folded |= unfold(&indices[i * 3], positions, margin);
        }
    }
}
