// The steps that turn a document into a model, and their shared state.
// Meshes, skins, materials and images are read once, when the default scene first needs them.
#pragma once

#include "gltf/document.h"
#include "gltf/model_data.h"
#include "gltf/model_source.h"

#include <cglm/types.h>

/// One primitive of the file, made either with or without its joints.
typedef struct fsk_gltf_geometry {
    const cJSON *json;
    fsk_primitive primitive; ///< Lacks what depends on the node. No mesh if it has no vertices.
    uint32_t mesh;           ///< Index in the model's `meshes`.
    vec3 (*boxes)[2];        ///< For each palette entry, the bounds of its vertices.
} fsk_gltf_geometry;

typedef struct fsk_gltf_mesh {
    fsk_gltf_items primitives;
    uint32_t target_count;
    float *weights;
    const char **target_names;
    fsk_gltf_geometry *geometries[2]; ///< For nodes without a skin, and with one.
} fsk_gltf_mesh;

typedef struct fsk_gltf_node {
    int32_t parent; ///< A node.
    int32_t joint;
    bool in_scene;
    fsk_gltf_mesh *mesh; ///< NULL outside the scene.
    uint32_t first_weight;
} fsk_gltf_node;

typedef struct fsk_gltf_uv_mapping {
    uint32_t set;
    float transform[2][3]; ///< A row for u and a row for v, each over (u, v, 1).
} fsk_gltf_uv_mapping;

typedef struct fsk_gltf_material {
    fsk_model_material material;
    fsk_gltf_uv_mapping mappings[2]; ///< For a primitive's `uvs` and `second_uvs`.
    int mapping_count;
} fsk_gltf_material;

typedef struct fsk_gltf_loader {
    fsk_gltf gltf;
    fsk_model_options options;
    const fsk_clip_choice *clip_choice; ///< Or NULL.
    fsk_model *model;

    // By their indices in the file.
    fsk_gltf_node *nodes;
    fsk_gltf_mesh *meshes;
    fsk_model_skin *skins;
    const fsk_gltf_material **materials;
    uint32_t *image_numbers; ///< The index in the model plus 1, or 0 if not read yet.

    fsk_model_skin *last_skin;
    bool has_third_mapping; ///< A material's textures have more UV mappings than are read.

    uint32_t *joint_nodes;
    const fsk_gltf_geometry **part_geometries;
    float reach; ///< The farthest that a vertex lies from a joint that moves it.
} fsk_gltf_loader;

/// Fills the model from the open document. On failure the model can only be destroyed.
void fsk_gltf_load(fsk_gltf_loader *loader);

// Its steps, in order. Each needs those before it to have succeeded.
void fsk_gltf_read_tree(fsk_gltf_loader *loader);
void fsk_gltf_read_skeleton(fsk_gltf_loader *loader);
void fsk_gltf_read_scene(fsk_gltf_loader *loader);
void fsk_gltf_measure_scene(fsk_gltf_loader *loader);
void fsk_gltf_read_clips(fsk_gltf_loader *loader);
void fsk_gltf_list_ignored(fsk_gltf_loader *loader);

/// The `material` of a primitive, or the default one. NULL on failure.
const fsk_gltf_material *fsk_gltf_material_of(fsk_gltf_loader *loader, const cJSON *primitive);

/// Adds to the model's `meshes`, which must have capacity for it.
void fsk_gltf_read_geometry(fsk_gltf_loader *loader, const cJSON *primitive, bool has_skin,
                            fsk_gltf_geometry *geometry);
