// Normals for primitives and morph targets that have none.
#pragma once

#include "gltf/raw_primitive.h"

/// Gives the primitive the flat normals that glTF asks for, adding a vertex wherever faces of
/// different slopes share one. Only for a primitive without joints or targets.
void fsk_gltf_make_flat_normals(fsk_gltf_raw_primitive *raw);

/// Averages the normals of the faces around each vertex, across the seams where UVs split it.
typedef struct fsk_gltf_smoother {
    fsk_gltf_raw_primitive *raw;
    uint32_t *first_equal; ///< The first vertex with the same position, and normal if the primitive
                           ///< has them.
    vec3 *equal_sums;
} fsk_gltf_smoother;

fsk_gltf_smoother fsk_gltf_smoother_for(fsk_gltf_raw_primitive *raw);

/// Fills `normals` with unit vectors, unless the document has failed.
void fsk_gltf_smooth_normals(const fsk_gltf_smoother *smoother, vec3 *positions, vec3 *normals);

/// Gives a primitive that has its normals the tangents of these UVs. Does nothing if they are NULL.
void fsk_gltf_make_tangents(fsk_gltf_raw_primitive *raw, vec2 *uvs);
