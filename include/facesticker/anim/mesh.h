/// Morphing and skinning. A mesh never changes, so any number of threads may skin it at once.
/// A morphed mesh may be read by many threads, or written by one.
#ifndef FSK_ANIM_MESH_H
#define FSK_ANIM_MESH_H

#include <facesticker/anim/skeleton.h>

enum {
    FSK_MAX_VERTICES = 1 << 21,
    FSK_MAX_INFLUENCES = 8,
    FSK_MAX_MORPH_TARGETS = 256,
    /// Over all of a mesh's targets. Offsets are kept for 8 neighbouring vertices at a time, and
    /// those of positions, normals and tangents each count.
    FSK_MAX_MORPH_OFFSETS = 1 << 24,
};

/// Offsets from the base mesh, 3 numbers each. Any of the three may be NULL. Zeros are dropped,
/// so a dense target that moves few vertices is as fast as a sparse one.
typedef struct fsk_morph_target {
    uint32_t struct_size;
    uint32_t index_count;
    const uint32_t *indices; ///< The vertex of each offset. NULL means one for every vertex.
    const float *positions;
    const float *normals;
    const float *tangents;
} fsk_morph_target;

/// The vertex data that moves. Arrays are tightly packed.
typedef struct fsk_mesh_desc {
    uint32_t struct_size;
    uint32_t vertex_count;
    const float *positions; ///< 3 numbers per vertex.
    const float *normals;   ///< 3 numbers per vertex, or NULL.
    const float *tangents;  ///< 4 numbers per vertex, or NULL. Ignored without normals.
    /// Joints and weights per vertex. At 0, every vertex follows the palette's first matrix.
    uint32_t influence_count;
    const uint16_t *joints; ///< Indices into the palette. Ignored where the weight is 0.
    /// Divided by their sum. A vertex with only zeros follows its first joint.
    const float *weights;
    uint32_t target_count;
    const fsk_morph_target *targets; ///< The first `struct_size` is the stride.
} fsk_mesh_desc;

typedef struct fsk_mesh fsk_mesh;

FSK_API fsk_result fsk_mesh_create(const fsk_mesh_desc *desc, const fsk_allocator *allocator,
                                   fsk_mesh **mesh, fsk_error *error);
FSK_API void fsk_mesh_destroy(fsk_mesh *mesh);

/// Skinning writes vertices in an order of its own, the same on every machine: its vertex `i` is
/// the description's `order[i]`. Rearrange indices and other attributes to match, once.
/// A mesh without influences keeps its order.
FSK_API const uint32_t *fsk_mesh_vertex_order(const fsk_mesh *mesh);

FSK_API size_t fsk_mesh_size_bytes(const fsk_mesh *mesh);

/// One morphed copy of a mesh's vertices.
typedef struct fsk_morphed fsk_morphed;

/// Starts as the base mesh, which must outlive it.
FSK_API fsk_result fsk_morphed_create(const fsk_mesh *mesh, const fsk_allocator *allocator,
                                      fsk_morphed **morphed, fsk_error *error);
FSK_API void fsk_morphed_destroy(fsk_morphed *morphed);

/// Makes the morphed mesh base + Σ weight · offset, from one weight per target; they are not
/// clamped. The cost depends on the vertices moved by targets whose weight is not 0, now or in the
/// last call.
FSK_API void fsk_morphed_update(fsk_morphed *morphed, const float *weights);

/// One joint's matrix as skinning reads it. Make these with fsk_palette_build.
typedef struct fsk_skin_matrix {
    float rows[3][4]; ///< The top three rows.
    /// Their inverse transpose, scaled like them. The last column holds the handedness, then 1 if
    /// the matrix mirrors or scales unevenly, so that normals need these rows.
    float normal_rows[3][4];
} fsk_skin_matrix;

/// Sets `palette[i]` to `models[joints[i]]` × `inverse_binds[i]`, for `count` entries.
/// NULL `joints` means 0, 1, 2 and so on, and NULL `inverse_binds` means identities.
FSK_API void fsk_palette_build(const fsk_matrix *models, const int32_t *joints,
                               const fsk_matrix *inverse_binds, uint32_t count,
                               fsk_skin_matrix *palette);

/// The outputs may be interleaved in one buffer, whose other bytes are left alone. Skinning is
/// fastest where each normal follows its position directly.
typedef struct fsk_skin_job {
    uint32_t struct_size;
    uint32_t palette_count;
    const fsk_skin_matrix *palette; ///< NULL leaves a mesh without influences where it is.
    const fsk_morphed *morphed;     ///< NULL skins the base mesh.
    float *positions;               ///< The first vertex's 3 numbers.
    /// 3 numbers, correct under non-uniform scale too, but not of unit length.
    /// Not written if NULL or if the mesh has none.
    float *normals;
    /// 4 numbers, not of unit length; a mirroring matrix flips the last. Only written with normals.
    float *tangents;
    size_t stride_bytes; ///< From one vertex to the next in all three: a multiple of 4.
} fsk_skin_job;

FSK_API fsk_result fsk_mesh_skin(const fsk_mesh *mesh, const fsk_skin_job *job, fsk_error *error);

#endif
