// Textured triangles in the picture, and the cutting of convex polygons that makes them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FSK_FLAT_MESH_MAX_VERTICES = 1024,
    FSK_FLAT_MESH_MAX_INDICES = 3 * 1280,
    FSK_POLYGON_MAX_CORNERS = 10,
};

typedef struct fsk_flat_vertex {
    float x, y, z; ///< Pixels.
    float u, v;
    float opacity;
} fsk_flat_vertex;

/// About 32 KB.
typedef struct fsk_flat_mesh {
    int vertex_count, index_count;
    fsk_flat_vertex vertices[FSK_FLAT_MESH_MAX_VERTICES];
    uint16_t indices[FSK_FLAT_MESH_MAX_INDICES];
} fsk_flat_mesh;

typedef struct fsk_polygon {
    int count;
    fsk_flat_vertex corners[FSK_POLYGON_MAX_CORNERS];
} fsk_polygon;

/// A point is inside where dx * (x - x0) + dy * (y - y0) is above zero.
typedef struct fsk_half_plane {
    float x0, y0, dx, dy;
} fsk_half_plane;

/// What lies to the left for someone who walks from one point to the other in the picture.
static inline fsk_half_plane fsk_half_plane_left_of(const fsk_flat_vertex *from,
                                                    const fsk_flat_vertex *to) {
    return (fsk_half_plane){from->x, from->y, to->y - from->y, from->x - to->x};
}

/// The distance inside, times the length of (dx, dy).
static inline float fsk_half_plane_at(fsk_half_plane half, const fsk_flat_vertex *point) {
    return half.dx * (point->x - half.x0) + half.dy * (point->y - half.y0);
}

/// Twice the area, above zero if the corners run anticlockwise as seen.
float fsk_polygon_doubled_area(const fsk_polygon *polygon);

/// Leaves the part inside in `polygon`, and puts the rest in `outside`, which may be NULL.
void fsk_polygon_cut(fsk_polygon *polygon, fsk_half_plane half, fsk_polygon *outside);

/// These add nothing to a full mesh.
void fsk_flat_mesh_add_triangle(fsk_flat_mesh *mesh, const uint16_t corners[3]);
void fsk_flat_mesh_add_polygon(fsk_flat_mesh *mesh, const fsk_polygon *polygon);
