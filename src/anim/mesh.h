#pragma once

#include "anim/simd/kernels.h"
#include "core/memory.h"

struct fsk_mesh {
    const fsk_kernels *kernels;
    uint32_t vertex_count;
    uint32_t row_count;
    float *vertices; ///< In blocks, in skinning order.
    uint32_t *order;

    bool has_influences;
    uint32_t palette_count; ///< One past the highest joint in use.
    uint32_t run_count;     ///< A block that is not full is the last run, on its own.
    fsk_skin_run *runs;
    uint32_t *joints; ///< As offsets into the palette, in bytes.
    float *weights;

    uint32_t morph_count;
    fsk_morph *morphs;
    fsk_arena arena;
};

struct fsk_morphed {
    const fsk_mesh *mesh;
    float *vertices;
    float *weights; ///< The weights that are applied to `vertices`.
    fsk_arena arena;
};

static inline size_t fsk_mesh_value_count(const fsk_mesh *mesh) {
    return (size_t)fsk_block_count(mesh->vertex_count) * FSK_BLOCK * mesh->row_count;
}

/// Checks the influences, and fills in the order and the runs.
fsk_result fsk_mesh_plan_runs(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_error *error);

/// Checks the targets, and fills in the morphs. The order must be known.
fsk_result fsk_mesh_add_morphs(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_error *error);
