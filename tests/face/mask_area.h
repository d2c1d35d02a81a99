// Areas of the mask's triangles.
#pragma once

#include "face/mask_mesh.h"

/// Positive for a triangle that is clockwise as seen.
static inline float clockwise_area(const float *a, const float *b, const float *c) {
    return 0.5f * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
}

/// The fraction of the mask's area on this head that is flipped.
static inline float folded_share(const fsk_head *head) {
    float positions[FSK_MASK_VERTEX_COUNT][2];
    fsk_mask_mesh_fit(head, positions);
    const uint16_t *corner = fsk_get_mask_template().indices;
    float areas[2] = {0};
    for (int i = 0; i < FSK_MASK_TRIANGLE_COUNT; i++, corner += 3) {
        const float area =
            clockwise_area(positions[corner[0]], positions[corner[1]], positions[corner[2]]);
        areas[area < 0] += area;
    }
    return -areas[1] / areas[0];
}
