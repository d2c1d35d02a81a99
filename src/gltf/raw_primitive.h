// A primitive's decoded arrays, before they become an fsk_mesh. Vertices are in the file's order.
#pragma once

#include "gltf/accessor.h"

#include <facesticker/anim.h>

#include <cglm/types.h>

typedef struct fsk_gltf_raw_primitive {
    fsk_gltf *gltf;
    fsk_arena arena; ///< Holds the arrays below.
    const cJSON *json;
    const cJSON *attributes;

    uint32_t file_vertex_count;
    uint32_t vertex_count;
    uint32_t *file_vertices; ///< NULL while the vertices are the file's.
    vec3 *positions;
    vec3 *normals;
    const float *tangents;

    uint32_t triangle_count;
    uint32_t *indices;

    uint32_t influence_count;
    uint32_t palette_count;
    uint16_t *joints;
    float *weights;

    uint32_t target_count;
    fsk_morph_target *targets;
} fsk_gltf_raw_primitive;

/// The accessor of one of `owner`'s attributes, checked to have an element for each vertex.
const fsk_gltf_accessor *fsk_gltf_attribute(fsk_gltf_raw_primitive *raw, const cJSON *owner,
                                            const char *name, uint32_t width);

/// The same for the primitive's `name`_`set`, such as JOINTS_1.
const fsk_gltf_accessor *fsk_gltf_attribute_set(fsk_gltf_raw_primitive *raw, const char *name,
                                                uint32_t set, uint32_t width);

void fsk_gltf_read_triangles(fsk_gltf_raw_primitive *raw);
void fsk_gltf_read_influences(fsk_gltf_raw_primitive *raw);

/// Needs the triangles and normals.
void fsk_gltf_read_targets(fsk_gltf_raw_primitive *raw);
