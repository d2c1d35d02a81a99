#include "face/surface.h"

#include "core/memory.h"
#include "face/surface_fit.h"

#include <cglm/util.h>

#include <math.h>

// Lips count as closed up to the first gap between them, and as open from the second.
#define CLOSED_LIPS_M 0.0032f
#define OPEN_LIPS_M 0.0046f

// clang-format off
static const uint16_t left_eye[] = {
    33, 246, 161, 160, 159, 158, 157, 173, 133, 155, 154, 153, 145, 144, 163, 7};
static const uint16_t right_eye[] = {
    263, 466, 388, 387, 386, 385, 384, 398, 362, 382, 381, 380, 374, 373, 390, 249};
static const uint16_t left_brow[] = {70, 63, 105, 66, 107, 55, 65, 52, 53, 46};
static const uint16_t right_brow[] = {300, 293, 334, 296, 336, 285, 295, 282, 283, 276};
static const uint16_t outer_lips[] = {
    61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291, 375, 321, 405, 314, 17, 84, 181, 91, 146};
static const uint16_t inner_lips[] = {
    78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308, 324, 318, 402, 317, 14, 87, 178, 88, 95};
static const uint16_t border[] = {
    10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377,
    152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109};
#define RING(vertices) {vertices, FSK_COUNT_OF(vertices)}
// clang-format on

const fsk_ring fsk_surface_rings[FSK_RING_COUNT] = {
    RING(left_eye),   RING(right_eye),  RING(left_brow), RING(right_brow),
    RING(outer_lips), RING(inner_lips), RING(border),
};

fsk_surface_topology fsk_get_surface_topology(void) {
    if (!FSK_WITH_SURFACE) {
        return (fsk_surface_topology){0};
    }
    return (fsk_surface_topology){(const float *)fsk_surface_uvs,
                                  (const uint16_t *)fsk_surface_triangles,
                                  FSK_SURFACE_TRIANGLE_COUNT, FSK_SKIN_TRIANGLE_COUNT};
}

static void add_detail(fsk_surface_source source, float positions[FSK_SURFACE_VERTEX_COUNT][3]) {
    fsk_head_frame frame = fsk_head_frame_of(source.head);
    for (int axis = 0; axis < 3; axis++) {
        frame.axes[axis] *= FSK_METRES_PER_SHAPE_UNIT;
    }
    frame.axes[0] *= source.mirrored ? -1.0f : 1.0f;
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        const int16_t *offset =
            source.detail->offsets[source.mirrored ? fsk_surface_twins[vertex] : vertex];
        fsk_lanes_store3(positions[vertex],
                         fsk_lanes_load3(positions[vertex]) +
                             fsk_head_frame_turn(&frame, fsk_lanes_load_integers(offset)));
    }
}

void fsk_surface_positions(fsk_surface_source source,
                           float positions[FSK_SURFACE_VERTEX_COUNT][3]) {
    fsk_surface_fit(source.head, positions);
    if (source.detail) {
        add_detail(source, positions);
    }
    fsk_warp_points(source.warp, (float *)positions, 3, FSK_SURFACE_VERTEX_COUNT);
}

void fsk_surface_bridge(fsk_surface_source source, float position[2]) {
    memcpy(position, source.head->points[FSK_BRIDGE_LANDMARK], sizeof(float[2]));
    fsk_warp_points(source.warp, position, 2, 1);
}

static fsk_lanes rotated(fsk_lanes xyz) {
    return (fsk_lanes){xyz[1], xyz[2], xyz[0], xyz[3]};
}

/// Each triangle counts by its area.
static void find_normals(fsk_face_surface *surface) {
    fsk_lanes points[FSK_SURFACE_VERTEX_COUNT];
    fsk_lanes sums[FSK_SURFACE_VERTEX_COUNT];
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        points[vertex] = fsk_lanes_load3(surface->positions_px[vertex]);
        sums[vertex] = (fsk_lanes){0, 0, -1e-12f}; // For a vertex whose triangles have no area.
    }
    for (int triangle = 0; triangle < FSK_SURFACE_TRIANGLE_COUNT; triangle++) {
        const uint16_t *corners = fsk_surface_triangles[triangle];
        const fsk_lanes u = points[corners[1]] - points[corners[0]];
        const fsk_lanes v = points[corners[2]] - points[corners[0]];
        const fsk_lanes normal = rotated(u * rotated(v) - rotated(u) * v);
        for (int corner = 0; corner < 3; corner++) {
            sums[corners[corner]] += normal;
        }
    }
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        const fsk_lanes sum = sums[vertex];
        fsk_lanes_store3(surface->normals[vertex], sum / sqrtf(fsk_lanes_sum(sum * sum) + 1e-32f));
    }
}

void fsk_surface_make(fsk_surface_source source, fsk_face_surface *surface) {
    surface->measured = source.detail != NULL;
    fsk_surface_positions(source, surface->positions_px);
    find_normals(surface);
    memcpy(surface->iris_centers_px, source.head->points[FSK_LEFT_PUPIL_LANDMARK],
           sizeof surface->iris_centers_px[0]);
    memcpy(surface->iris_centers_px[1], source.head->points[FSK_LEFT_PUPIL_LANDMARK + 1],
           sizeof surface->iris_centers_px[1]);
}

void fsk_surface_seal_lips(const fsk_head *head, float positions[FSK_SURFACE_VERTEX_COUNT][3]) {
    const int count = FSK_COUNT_OF(inner_lips);
    const float down[2] = {-sinf(head->roll), cosf(head->roll)};
    float gaps_m[FSK_COUNT_OF(inner_lips) / 2];
    float widest_m = 0.0f;
    for (int i = 1; i < count / 2; i++) {
        const float *upper = positions[inner_lips[i]];
        const float *lower = positions[inner_lips[count - i]];
        gaps_m[i] = ((lower[0] - upper[0]) * down[0] + (lower[1] - upper[1]) * down[1]) /
                    head->pixels_per_metre;
        widest_m = fmaxf(widest_m, gaps_m[i]);
    }
    const float open = glm_smoothstep(CLOSED_LIPS_M, OPEN_LIPS_M, widest_m);
    for (int i = 1; i < count / 2; i++) {
        float *upper = positions[inner_lips[i]];
        float *lower = positions[inner_lips[count - i]];
        const fsk_lanes middle = (fsk_lanes_load3(upper) + fsk_lanes_load3(lower)) * 0.5f;
        // Lips that have crossed are closed there, however open the rest is.
        const fsk_lanes half = (fsk_lanes_load3(lower) - middle) * (gaps_m[i] > 0.0f ? open : 0.0f);
        fsk_lanes_store3(upper, middle - half);
        fsk_lanes_store3(lower, middle + half);
    }
}
