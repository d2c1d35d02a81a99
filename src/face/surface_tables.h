// The tables that assets/generator/surface writes. They hold small integers, to keep them compact.
#pragma once

#include <facesticker/surface.h>

#define FSK_METRES_PER_SHAPE_UNIT 1e-5f
#define FSK_WEIGHT_UNIT (1.0f / 4096.0f)

enum {
    /// The left side and the midline come first. Tables of that length serve the twins too.
    FSK_SURFACE_HALF_COUNT = 248,
    FSK_SURFACE_TRIANGLE_COUNT = 898,
    FSK_SKIN_TRIANGLE_COUNT = 852,
    FSK_FIT_TERM_COUNT = 8,

    FSK_MASK_VERTEX_COUNT = 649,
    FSK_MASK_TRIANGLE_COUNT = 1162,

    FSK_SKULL_VERTEX_COUNT = 203,
    FSK_NECK_VERTEX_COUNT = 36, ///< They are the skull's last.
    FSK_SKULL_TRIANGLE_COUNT = 408,
};

extern const float fsk_surface_uvs[FSK_SURFACE_VERTEX_COUNT][2];
extern const uint16_t fsk_surface_triangles[FSK_SURFACE_TRIANGLE_COUNT][3];

/// The vertex on the other side of the face; one on the midline is its own twin.
extern const uint16_t fsk_surface_twins[FSK_SURFACE_VERTEX_COUNT];

/// The surface whose landmarks are fsk_mean_face.
extern const int16_t fsk_mean_surface[FSK_SURFACE_HALF_COUNT][3];

/// A vertex leaves its place on the mean surface by this weighted sum of the landmarks' shifts.
typedef struct fsk_fit_row {
    uint8_t landmarks[FSK_FIT_TERM_COUNT];
    int16_t weights[FSK_FIT_TERM_COUNT];
} fsk_fit_row;
extern const fsk_fit_row fsk_surface_fit_rows[FSK_SURFACE_HALF_COUNT];

/// A mask has the surface's vertices and then these, each a blend of earlier ones.
typedef struct fsk_vertex_blend {
    uint16_t vertices[4];
    int16_t weights[4];
} fsk_vertex_blend;
extern const fsk_vertex_blend
    fsk_mask_added_vertices[FSK_MASK_VERTEX_COUNT - FSK_SURFACE_VERTEX_COUNT];
extern const uint16_t fsk_mask_triangles[FSK_MASK_TRIANGLE_COUNT][3];

/// All of these run from 0 to their type's largest value.
typedef struct fsk_mask_point {
    uint16_t uv[2];
    uint8_t opacity;
    uint8_t edge_fade; ///< How much it fades as it turns from the viewer.
} fsk_mask_point;
extern const fsk_mask_point fsk_mask_template_points[FSK_MASK_VERTEX_COUNT];
extern const fsk_mask_point fsk_mask_mediapipe_points[FSK_MASK_VERTEX_COUNT];

typedef struct fsk_skull_vertex {
    int16_t position[3];
    uint16_t leader; ///< The vertex of the surface that it moves with.
    uint8_t share;   ///< How much of that movement it makes, up to 255.
} fsk_skull_vertex;
extern const fsk_skull_vertex fsk_skull_vertices[FSK_SKULL_VERTEX_COUNT];
/// They count the surface's vertices first, and then the skull's.
extern const uint16_t fsk_skull_triangles[FSK_SKULL_TRIANGLE_COUNT][3];
