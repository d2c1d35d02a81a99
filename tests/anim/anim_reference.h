// The animation stages in plain scalar code, straight from their definitions and over the public
// descriptions. Tests compare every kernel set with it, and the benchmark times against it.
#pragma once

#include <facesticker/anim.h>

/// Writes only what the clip moves.
void reference_sample(const fsk_clip_desc *clip, float time_s, fsk_transform *joints,
                      float *weights);

/// One joint of one layer.
typedef struct reference_layer {
    const fsk_transform *joint;
    const fsk_transform *additive_base; ///< NULL for a plain layer.
    float weight;
} reference_layer;

fsk_transform reference_blend(const reference_layer *layers, uint32_t count,
                              const fsk_transform *rest);

fsk_matrix reference_matrix(const fsk_transform *transform);
fsk_matrix reference_product(const fsk_matrix *a, const fsk_matrix *b);
/// `w` is 1 for a point and 0 for a direction.
void reference_apply(const fsk_matrix *matrix, const float vector[3], float w, float result[3]);
void reference_to_model(const fsk_skeleton_desc *skeleton, const fsk_transform *joints,
                        fsk_matrix *models);

/// The inverse transpose, scaled by the size of `matrix` over that of a unit volume under it.
/// `m[15]` is -1 for a mirror, and 1 otherwise.
fsk_matrix reference_normal_matrix(const fsk_matrix *matrix);

typedef struct reference_vertex {
    float position[3];
    float normal[3];
    float tangent[4];
} reference_vertex;

/// `weights` may be NULL, for the base mesh.
void reference_morph(const fsk_mesh_desc *mesh, const float *weights, reference_vertex *vertices);

/// Keeps the description's order of vertices.
void reference_skin(const fsk_mesh_desc *mesh, const reference_vertex *vertices,
                    const fsk_matrix *palette, const fsk_matrix *normal_palette,
                    reference_vertex *result);
