// One glTF file, made ready for a draw list: split for 16-bit indices, with its buffers laid out.
#pragma once

#include "config/config.h"
#include "draw/resources.h"

#include <facesticker/model.h>

enum {
    FSK_MAX_NAMED_MATERIALS = 32
};

/// A primitive, or as much of it as 16-bit indices can reach.
typedef struct fsk_part {
    const fsk_primitive *primitive;
    fsk_draw_mesh mesh; ///< Its buffers and material. A buffer that deforms is FSK_NONE.
    int material;       ///< Among the asset's named ones, or FSK_NONE.
    bool follows_joint; ///< Otherwise its vertices are in the model's space.
    bool partly_solid;  ///< It is blended, but has full alpha in places.
    uint32_t vertex_count;
    float bounds[2][3]; ///< Unless it deforms.

    uint32_t primitive_index;
    /// Neighbouring parts share their vertex buffers, so that drawing them changes less state.
    uint32_t first_vertex;
    uint32_t shared_vertex_count; ///< Of those buffers; zero but for the first part in them.
    const uint32_t *vertices;     ///< If it deforms: which of the primitive's it has; NULL for all.
} fsk_part;

typedef struct fsk_asset {
    const char *path;
    bool moves; ///< Otherwise all of it is laid out once, at rest.
    fsk_model *model;
    fsk_instance *at_rest;
    fsk_part *parts;
    size_t part_count, part_capacity;
    size_t deformed_count; ///< Vertices that one instance deforms.
    size_t copied_count;   ///< Those that one draw puts into a list; splitting repeats a few.
    size_t scratch_count;  ///< Those of the largest primitive that deforms and is split.
    const fsk_model_material *materials[FSK_MAX_NAMED_MATERIALS]; ///< The first of each name.
    int material_count;
} fsk_asset;

bool fsk_asset_deforms(const fsk_asset *asset, const fsk_primitive *primitive);

/// Releases its model too.
void fsk_asset_release(fsk_asset *asset, const fsk_allocator *allocator);

/// Where a part's vertices go. `details` is NULL unless they are to be written too.
typedef struct fsk_part_vertices {
    fsk_shape_vertex *shape;
    fsk_detail_vertex *details;
} fsk_part_vertices;

bool fsk_primitive_is_rigid(const fsk_primitive *primitive);
bool fsk_primitive_needs_tangents(const fsk_primitive *primitive);

/// Writes all of a primitive's vertices: as `posed` has them or, if it is rigid, in its own space.
void fsk_write_primitive(const fsk_asset *asset, fsk_instance *posed, uint32_t index,
                         fsk_part_vertices to);

/// Copies the `count` vertices that `chosen` names.
void fsk_gather_vertices(fsk_part_vertices from, const uint32_t *chosen, size_t count,
                         fsk_part_vertices to);

void fsk_measure_shape(const fsk_shape_vertex *vertices, size_t count, float bounds[2][3]);
