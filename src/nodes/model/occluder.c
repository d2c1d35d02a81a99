#include "nodes/model/occluder.h"

#include <math.h>

// Horizontal sections of a head and neck, in centimetres. They lie a little inside the mean face,
// so that what rests on the skin stays visible on narrower faces.
static const struct {
    float y, half_width, front_z, back_z;
} rings[] = {
    {-12.2f, 0.0f, 3.5f, 3.5f},  {-11.5f, 2.8f, 0.4f, 7.0f},  {-9.8f, 5.2f, -2.2f, 9.8f},
    {-7.0f, 6.7f, -3.9f, 11.5f}, {-3.0f, 7.1f, -4.2f, 11.8f}, {1.0f, 7.0f, -4.7f, 10.5f},
    {5.0f, 6.0f, -4.7f, 8.6f},   {8.6f, 4.6f, -3.6f, 8.2f},   {9.4f, 4.4f, 0.0f, 8.2f},
    {15.0f, 4.6f, 0.4f, 9.0f},
};

enum {
    RING_COUNT = FSK_COUNT_OF(rings),
    SIDES = 24,
    VERTEX_COUNT = RING_COUNT * SIDES,
    INDEX_COUNT = (RING_COUNT - 1) * SIDES * 6,
};

fsk_result fsk_occluder_lay_out(fsk_part *part, fsk_resources *resources) {
    fsk_shape_vertex vertices[VERTEX_COUNT];
    uint16_t indices[INDEX_COUNT];
    size_t count = 0;
    for (int ring = 0; ring < RING_COUNT; ring++) {
        for (int side = 0; side < SIDES; side++) {
            const float angle = 2.0f * (float)M_PI * (float)side / (float)SIDES;
            const float depth = rings[ring].back_z - rings[ring].front_z;
            const int here = ring * SIDES + side;
            const int beside = ring * SIDES + (side + 1) % SIDES;
            vertices[here] = (fsk_shape_vertex){
                .position = {0.01f * rings[ring].half_width * sinf(angle), 0.01f * rings[ring].y,
                             0.01f * (rings[ring].front_z + depth * (1.0f - cosf(angle)) / 2.0f)},
                .normal = {0.0f, 0.0f, -1.0f},
            };
            const int quad[6] = {here - SIDES, here, beside, here - SIDES, beside, beside - SIDES};
            for (int corner = 0; corner < 6 && ring > 0; corner++) {
                indices[count++] = (uint16_t)quad[corner];
            }
        }
    }
    *part = (fsk_part){
        .vertex_count = VERTEX_COUNT,
        .mesh = {.shape_buffer =
                     fsk_resources_add_buffer(resources, vertices, sizeof vertices, false),
                 .surface_buffer = FSK_NONE,
                 .index_buffer = fsk_resources_add_buffer(resources, indices, sizeof indices, true),
                 .index_count = INDEX_COUNT,
                 .material = {.surface = FSK_SURFACE_OCCLUDER,
                              .base_texture = FSK_NONE,
                              .emission_texture = FSK_NONE}},
    };
    fsk_gather_shape(vertices, NULL, VERTEX_COUNT, vertices, part->bounds);
    return part->mesh.shape_buffer == FSK_NONE || part->mesh.index_buffer == FSK_NONE
               ? FSK_ERROR_MEMORY
               : FSK_OK;
}
