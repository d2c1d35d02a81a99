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

    // If it deforms:
    size_t first_deformed;    ///< Where its primitive starts among an instance's vertices.
    const uint32_t *vertices; ///< Which of the primitive's it has; NULL for all.
} fsk_part;

typedef struct fsk_asset {
    const char *path;
    bool moves; ///< Otherwise all of it is laid out once, at rest.
    fsk_model *model;
    fsk_instance *at_rest;
    fsk_part *parts;
    size_t part_count, part_capacity;
    size_t deformed_count; ///< Vertices that one instance deforms.
    size_t copied_count;   ///< Those that one draw copies; splitting repeats a few.
    const fsk_model_material *materials[FSK_MAX_NAMED_MATERIALS]; ///< The first of each name.
    int material_count;
} fsk_asset;

bool fsk_asset_deforms(const fsk_asset *asset, const fsk_primitive *primitive);

/// Fills in the rest of an asset that has its `model` and `moves`. Until their textures are loaded,
/// the parts' materials name the model's images.
/// Fails only for lack of memory.
fsk_result fsk_asset_lay_out(fsk_asset *asset, fsk_resources *resources);

/// Releases its model too.
void fsk_asset_release(fsk_asset *asset, const fsk_allocator *allocator);

/// A primitive that needs tangents has them after its vertices, each in the room of one.
size_t fsk_deformed_count(const fsk_primitive *primitive);
void fsk_deform_primitive(const fsk_asset *asset, fsk_instance *instance, uint32_t primitive,
                          fsk_shape_vertex *vertices);

/// As fsk_gather_shape, from all that fsk_deform_primitive wrote.
void fsk_gather_details(const fsk_primitive *primitive, const fsk_shape_vertex *deformed,
                        const uint32_t *chosen, size_t count, fsk_detail_vertex *to);

/// Copies `count` vertices, those named by `chosen` or the first if that is NULL, and measures
/// them.
void fsk_gather_shape(const fsk_shape_vertex *from, const uint32_t *chosen, size_t count,
                      fsk_shape_vertex *to, float bounds[2][3]);
