// Normals for primitives and morph targets that come without.
#ifndef FSK_GLTF_NORMALS_H
#define FSK_GLTF_NORMALS_H

#include "gltf/draft.h"

/// Gives the draft the flat normals that glTF asks for, adding a vertex wherever faces of
/// different slopes share one. Only for a draft without joints or targets.
void fsk_gltf_make_flat_normals(fsk_gltf_draft *draft);

/// Averages the normals of the faces round each vertex, across the seams where UVs split it.
typedef struct fsk_gltf_smoother {
    fsk_gltf_draft *draft;
    uint32_t *twins; ///< The first vertex with the same position, and normal if the draft has them.
    vec3 *twin_sums;
} fsk_gltf_smoother;

fsk_gltf_smoother fsk_gltf_smoother_for(fsk_gltf_draft *draft);

/// Fills `normals` with unit vectors, unless the document has failed.
void fsk_gltf_smooth_normals(const fsk_gltf_smoother *smoother, vec3 *positions, vec3 *normals);

#endif
