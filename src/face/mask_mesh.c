#include "face/mask_mesh.h"

#include "face/lanes.h"
#include "face/visibility.h"

#include <cglm/util.h>

// The cosine of the angle to the viewer below which the face's edge fades out.
#define EDGE_FADE_COSINE 0.3f

static void add_vertices(fsk_flat_vertex *vertices, float *facing) {
    for (int vertex = FSK_SURFACE_VERTEX_COUNT; vertex < FSK_MASK_VERTEX_COUNT; vertex++) {
        const fsk_vertex_blend *blend = &fsk_mask_added_vertices[vertex - FSK_SURFACE_VERTEX_COUNT];
        // As steps from the first, so that rounded weights need not add up to exactly 1.
        const fsk_flat_vertex *first = &vertices[blend->vertices[0]];
        fsk_lanes step = {0};
        for (int i = 1; i < 4; i++) {
            const fsk_flat_vertex *other = &vertices[blend->vertices[i]];
            step += (fsk_lanes){other->x - first->x, other->y - first->y, other->z - first->z} *
                    ((float)blend->weights[i] * FSK_WEIGHT_UNIT);
        }
        vertices[vertex] = (fsk_flat_vertex){
            .x = first->x + step[0], .y = first->y + step[1], .z = first->z + step[2]};
        facing[vertex] = facing[blend->vertices[0]];
    }
}

void fsk_mask_mesh_make(fsk_surface_source source, fsk_uv_layout layout, fsk_flat_mesh *mesh) {
    fsk_face_surface surface;
    fsk_surface_make(source, &surface);
    fsk_surface_seal_lips(source.head, surface.positions_px);
    float facing[FSK_MASK_VERTEX_COUNT];
    for (int vertex = 0; vertex < FSK_SURFACE_VERTEX_COUNT; vertex++) {
        const float *position = surface.positions_px[vertex];
        mesh->vertices[vertex] =
            (fsk_flat_vertex){.x = position[0], .y = position[1], .z = position[2]};
        facing[vertex] = -surface.normals[vertex][2];
    }
    add_vertices(mesh->vertices, facing);

    const fsk_mask_point *points =
        layout == FSK_UV_MEDIAPIPE ? fsk_mask_mediapipe_points : fsk_mask_template_points;
    for (int vertex = 0; vertex < FSK_MASK_VERTEX_COUNT; vertex++) {
        const fsk_mask_point point = points[vertex];
        const float turned_away = 1.0f - glm_clamp_zo(facing[vertex] * (1.0f / EDGE_FADE_COSINE));
        fsk_flat_vertex *painted = &mesh->vertices[vertex];
        painted->u = (float)point.uv[0] * (1.0f / UINT16_MAX);
        painted->v = (float)point.uv[1] * (1.0f / UINT16_MAX);
        painted->opacity = (float)point.opacity * (1.0f / UINT8_MAX) *
                           (1.0f - turned_away * (float)point.edge_fade * (1.0f / UINT8_MAX));
    }
    mesh->vertex_count = FSK_MASK_VERTEX_COUNT;
    mesh->index_count = 0;
    fsk_add_visible_triangles(mesh);
}
