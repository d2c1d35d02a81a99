// How often a mask's triangles cover a point.
#pragma once

#include "face/mask_mesh.h"

#include <math.h>

/// Positive for a triangle that is clockwise as seen.
static inline float clockwise_area(const float *a, const float *b, const float *c) {
    return 0.5f * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
}

typedef struct mask_cover {
    int count;
    float u, v, opacity; ///< Of the last triangle.
} mask_cover;

static inline mask_cover cover_at(const fsk_flat_mesh *mesh, const float point[2]) {
    mask_cover found = {0};
    for (int i = 0; i < mesh->index_count; i += 3) {
        const fsk_flat_vertex *corners[3];
        float at[3][2];
        for (int k = 0; k < 3; k++) {
            corners[k] = &mesh->vertices[mesh->indices[i + k]];
            at[k][0] = corners[k]->x;
            at[k][1] = corners[k]->y;
        }
        if ((at[0][1] > point[1]) == (at[1][1] > point[1]) &&
            (at[0][1] > point[1]) == (at[2][1] > point[1])) {
            continue;
        }
        mask_cover inside = {found.count + 1, 0, 0, 0};
        float least = INFINITY;
        for (int k = 0; k < 3; k++) {
            const float weight = clockwise_area(at[(k + 1) % 3], at[(k + 2) % 3], point) /
                                 clockwise_area(at[0], at[1], at[2]);
            least = weight < least || !isfinite(weight) ? weight : least;
            inside.u += weight * corners[k]->u;
            inside.v += weight * corners[k]->v;
            inside.opacity += weight * corners[k]->opacity;
        }
        found = least > 0 && isfinite(least) ? inside : found;
    }
    return found;
}

/// The share of the covered points of a grid that are covered twice.
static inline float overlapping_share(const fsk_head *head) {
    static fsk_flat_mesh mesh;
    fsk_mask_mesh_make((fsk_surface_source){.head = head}, FSK_UV_TEMPLATE, &mesh);
    const float step_px = 0.0061f * head->pixels_per_metre;
    int counts[2] = {0};
    for (int y = -12; y <= 12; y++) {
        for (int x = -12; x <= 12; x++) {
            const float point[2] = {head->points[45][0] + step_px * ((float)x + 0.13f),
                                    head->points[45][1] + step_px * ((float)y + 0.13f)};
            const int count = cover_at(&mesh, point).count;
            counts[0] += count > 0;
            counts[1] += count > 1;
        }
    }
    return (float)counts[1] / (float)counts[0];
}
