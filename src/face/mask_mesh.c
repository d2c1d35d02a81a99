#include "face/mask_mesh.h"

#include <string.h>

// When a head turns, the nose covers the far cheek, and the far brow and cheek cross the outline.
// Triangles there would flip and overlap others. So their vertices are moved until no triangle is
// flipped, which squeezes the hidden part of the mask into a thin strip.

enum {
    MAX_ITERATIONS = 64
};

/// How freely a vertex may move. Facial features move least. The outline moves most, because some
/// trackers put it on the hidden side of the head, and it must reach the visible edge.
static float mobility(int vertex) {
    const bool jaw = vertex <= 32;
    const bool hairline = (vertex >= 106 && vertex <= 115) || vertex == 124;
    if (jaw || hairline) {
        return 100.0f;
    }
    return vertex < FSK_LANDMARK_COUNT ? 1.0f : 8.0f;
}

/// Corrects a flipped triangle, and returns whether it was flipped. `margin` is twice the least
/// area that it should have afterwards.
static bool unfold(const uint16_t corners[3], float (*positions)[2], float margin) {
    const float *a = positions[corners[0]];
    const float *b = positions[corners[1]];
    const float *c = positions[corners[2]];
    const float area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if (area >= 0.0f) {
        return false;
    }
    // The area grows fastest when each corner moves perpendicular to the opposite side.
    const float gradients[3][2] = {
        {b[1] - c[1], c[0] - b[0]}, {c[1] - a[1], a[0] - c[0]}, {a[1] - b[1], b[0] - a[0]}};
    float response = margin; // Limits the movement of a tiny triangle.
    for (int i = 0; i < 3; i++) {
        response += mobility(corners[i]) *
                    (gradients[i][0] * gradients[i][0] + gradients[i][1] * gradients[i][1]);
    }
    // Over-relaxation: adjacent flipped triangles then converge in far fewer iterations.
    const float push = (margin - 1.5f * area) / response;
    for (int i = 0; i < 3; i++) {
        positions[corners[i]][0] += push * mobility(corners[i]) * gradients[i][0];
        positions[corners[i]][1] += push * mobility(corners[i]) * gradients[i][1];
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
    for (int iteration = 0; folded && iteration < MAX_ITERATIONS; iteration++) {
        folded = false;
        for (int i = 0; i < FSK_MASK_TRIANGLE_COUNT; i++) {
            folded |= unfold(&indices[i * 3], positions, margin);
        }
    }
}
