// The whole head, which hides what is behind it: the face's surface, a skull, ears and a neck.
#pragma once

#include "face/surface.h"

enum {
    /// Its triangles are fsk_surface_triangles and fsk_skull_triangles.
    FSK_HEAD_VERTEX_COUNT = FSK_SURFACE_VERTEX_COUNT + FSK_SKULL_VERTEX_COUNT,
    FSK_HEAD_TRIANGLE_COUNT = FSK_SURFACE_TRIANGLE_COUNT + FSK_SKULL_TRIANGLE_COUNT,
};

static inline const uint16_t *fsk_head_triangle(int index) {
    return index < FSK_SURFACE_TRIANGLE_COUNT
               ? fsk_surface_triangles[index]
               : fsk_skull_triangles[index - FSK_SURFACE_TRIANGLE_COUNT];
}

/// Vertices are in pixels from the bridge of the nose, along the picture's axes. Seen from
/// `distance_px` before the bridge, as models are, the face covers its surface in the picture.
void fsk_head_mesh_make(fsk_surface_source source, float distance_px,
                        float vertices[FSK_HEAD_VERTEX_COUNT][3]);
