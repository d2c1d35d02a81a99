// What an fsk_model holds.
#pragma once

#include "core/memory.h"
#include "core/meter.h"

#include <facesticker/model.h>

typedef struct fsk_model_skin {
    uint32_t joint_count;
    int32_t *joints;
    const fsk_matrix *inverse_binds; ///< NULL means identities.
    uint32_t used_count;             ///< Of its joints, from the first, by any primitive.
    int32_t lowest_joint, highest_joint;
} fsk_model_skin;

/// One primitive of the file, whichever nodes use it.
typedef struct fsk_model_mesh {
    fsk_mesh *mesh;
    uint32_t palette_count; ///< Its highest joint index plus 1; 1 without a skin.
    uint32_t user_count;    ///< Of the nodes that show it.
    bool morphed;
} fsk_model_mesh;

typedef struct fsk_model_part {
    fsk_primitive primitive;
    uint32_t mesh; ///< Index in the model's `meshes`.
    /// A primitive without a skin uses its node as its only joint, so all are deformed the same
    /// way.
    const int32_t *palette_joints;
    const fsk_model_skin *skin; ///< Or NULL.
    const fsk_matrix *inverse_binds;
} fsk_model_part;

struct fsk_model {
    /// Everything below is allocated through it. A few bytes of glTF can describe gigabytes of
    /// vertices, and no single count limit bounds their product.
    fsk_meter meter;
    fsk_arena arena;
    fsk_model_info info;
    fsk_skeleton *skeleton;
    int32_t *node_joints;
    fsk_clip **clips;
    fsk_model_part *parts;
    fsk_model_image *images;
    const char **weight_names;
    fsk_model_mesh *meshes;
    uint32_t mesh_count;
};
