#include "face/flat_mesh.h"

#include <string.h>

float fsk_polygon_doubled_area(const fsk_polygon *polygon) {
    const fsk_flat_vertex *corners = polygon->corners;
    float area = 0.0f;
    for (int i = 2; i < polygon->count; i++) {
        area += fsk_half_plane_at(fsk_half_plane_left_of(corners, &corners[i - 1]), &corners[i]);
    }
    return area;
}

static fsk_flat_vertex between(const fsk_flat_vertex *a, const fsk_flat_vertex *b, float t) {
    return (fsk_flat_vertex){a->x + t * (b->x - a->x), a->y + t * (b->y - a->y),
                             a->z + t * (b->z - a->z), a->u + t * (b->u - a->u),
                             a->v + t * (b->v - a->v), a->opacity + t * (b->opacity - a->opacity)};
}

static void add_corner(fsk_polygon *polygon, const fsk_flat_vertex *corner) {
    if (polygon && polygon->count < FSK_POLYGON_MAX_CORNERS) {
        polygon->corners[polygon->count++] = *corner;
    }
}

void fsk_polygon_cut(fsk_polygon *polygon, fsk_half_plane half, fsk_polygon *outside) {
    const int count = polygon->count;
    float sides[FSK_POLYGON_MAX_CORNERS];
    bool is_cut = false;
    for (int i = 0; i < count; i++) {
        sides[i] = fsk_half_plane_at(half, &polygon->corners[i]);
        is_cut |= sides[i] < 0.0f;
    }
    if (outside) {
        outside->count = 0;
    }
    if (!is_cut) {
        return;
    }
    const fsk_polygon whole = *polygon;
    polygon->count = 0;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        if (sides[before] * sides[i] < 0.0f) {
            const fsk_flat_vertex crossing = between(&whole.corners[before], &whole.corners[i],
                                                     sides[before] / (sides[before] - sides[i]));
            add_corner(polygon, &crossing);
            add_corner(outside, &crossing);
        }
        if (sides[i] >= 0.0f) {
            add_corner(polygon, &whole.corners[i]);
        }
        if (sides[i] <= 0.0f) {
            add_corner(outside, &whole.corners[i]);
        }
    }
}

void fsk_flat_mesh_add_triangle(fsk_flat_mesh *mesh, const uint16_t corners[3]) {
    if (mesh->index_count + 3 <= FSK_FLAT_MESH_MAX_INDICES) {
        memcpy(&mesh->indices[mesh->index_count], corners, 3 * sizeof *corners);
        mesh->index_count += 3;
    }
}

void fsk_flat_mesh_add_polygon(fsk_flat_mesh *mesh, const fsk_polygon *polygon) {
    const int first = mesh->vertex_count;
    if (polygon->count < 3 || first + polygon->count > FSK_FLAT_MESH_MAX_VERTICES) {
        return;
    }
    memcpy(&mesh->vertices[first], polygon->corners, polygon->count * sizeof *polygon->corners);
    mesh->vertex_count += polygon->count;
    for (int last = first + 2; last < mesh->vertex_count; last++) {
        fsk_flat_mesh_add_triangle(
            mesh, (uint16_t[]){(uint16_t)first, (uint16_t)(last - 1), (uint16_t)last});
    }
}
