#include "nodes/model/occluder.h"

#include "face/head_mesh.h"

#include <string.h>

fsk_result fsk_occluder_lay_out(fsk_part *part, fsk_resources *resources) {
    uint16_t triangles[FSK_HEAD_TRIANGLE_COUNT][3];
    for (int triangle = 0; triangle < FSK_HEAD_TRIANGLE_COUNT; triangle++) {
        memcpy(triangles[triangle], fsk_head_triangle(triangle), sizeof triangles[0]);
    }
    *part = (fsk_part){
        .vertex_count = FSK_HEAD_VERTEX_COUNT,
        .mesh = {.surface_buffer = FSK_NONE,
                 .index_buffer =
                     fsk_resources_add_buffer(resources, triangles, sizeof triangles, true),
                 .index_count = 3 * FSK_HEAD_TRIANGLE_COUNT,
                 .material = {.surface = FSK_SURFACE_OCCLUDER,
                              .base_texture = FSK_NONE,
                              .emission_texture = FSK_NONE}},
    };
    return part->mesh.index_buffer == FSK_NONE ? FSK_ERROR_MEMORY : FSK_OK;
}

void fsk_occluder_capacity(size_t *capacity) {
    capacity[FSK_LIST_BUFFERS]++;
    capacity[FSK_LIST_SHAPES] += FSK_HEAD_VERTEX_COUNT;
}

void fsk_occluder_fit(fsk_part *part, const fsk_draw_context *context) {
    float positions[FSK_HEAD_VERTEX_COUNT][3];
    fsk_head_mesh_make(fsk_surface_source_of(context), context->projection.distance_px, positions);
    fsk_list_builder *list = context->list;
    fsk_shape_vertex *vertices = fsk_list_add(list, FSK_LIST_SHAPES, FSK_HEAD_VERTEX_COUNT);
    for (int i = 0; i < FSK_HEAD_VERTEX_COUNT; i++) {
        vertices[i] = (fsk_shape_vertex){{positions[i][0], positions[i][1], positions[i][2]},
                                         {0.0f, 0.0f, -1.0f}};
    }
    fsk_measure_shape(vertices, FSK_HEAD_VERTEX_COUNT, part->bounds);
    part->mesh.shape_buffer = (int)list->arrays[FSK_LIST_BUFFERS].count - context->first_buffer;
    *(fsk_draw_buffer *)fsk_list_add(list, FSK_LIST_BUFFERS, 1) = (fsk_draw_buffer){
        .bytes = vertices, .size_bytes = FSK_HEAD_VERTEX_COUNT * sizeof *vertices};
}
