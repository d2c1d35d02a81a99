// The settings of the kinds "3dModel" and "3dAnim". Names within the model are checked on loading.
#pragma once

#include "nodes/anchor.h"
#include "nodes/model/asset.h"

enum {
    FSK_MAX_REACTIONS = 16,
    FSK_MAX_SPRINGS = 16,
};

/// An entry of `reactions`: while its trigger has it on, the model plays another clip, shows
/// another emotion, or both. Of several that are on, the one that began last wins.
typedef struct fsk_reaction {
    fsk_trigger_rule rule;
    const char *clip, *emotion; ///< Either may be NULL.
    int64_t fade_us;
} fsk_reaction;

/// An entry of `springs`: this joint and all below it swing.
typedef struct fsk_spring_config {
    const char *joint;
    float stiffness, damping;
} fsk_spring_config;

typedef struct fsk_material_settings {
    float tint[3];
    int picture;
} fsk_material_settings;

typedef struct fsk_model_node {
    fsk_node node;
    const char *file; ///< `model`, within `dirname`.
    fsk_anchor anchor;
    float ratio;
    float offset[3];           ///< In metres.
    float rotation_degrees[3]; ///< About the model's x, y and z.
    const char *attach_joint;  ///< In the parent's model.
    const char *head_joint;    ///< The one joint that turns with the head; or NULL for all.
    bool is_occluder;          ///< It is invisible, and hides the models behind it.

    bool plays_clip;
    const char *clip; ///< NULL for the model's first.
    float speed;
    const fsk_reaction *reactions;
    int reaction_count;

    const char *aim_joint; ///< Turns to the camera; or NULL.
    float aim_axis[3];     ///< The joint's own forward direction, a unit vector.
    float aim_weight;
    const fsk_spring_config *springs;
    int spring_count;

    const char *personality, *emotion; ///< Known to be valid; or NULL.
    float intensity;
    bool mirror_face;
    const char **shape_targets; ///< `shapes`: a morph target or NULL for each fsk_blend_shape.

    // Set by loading:
    struct fsk_model_set *set;
    const struct fsk_model_binding *binding;
    fsk_material_settings materials[FSK_MAX_NAMED_MATERIALS]; ///< By the asset's named materials.
} fsk_model_node;

static inline const fsk_model_node *fsk_model_of(const fsk_node_state *state) {
    return (const fsk_model_node *)state->node;
}
