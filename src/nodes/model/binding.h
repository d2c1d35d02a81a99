// A model node's settings with its names looked up in the model.
#pragma once

#include "nodes/model/asset.h"
#include "nodes/model/settings.h"

typedef struct fsk_bound_reaction {
    const fsk_reaction *config;
    const fsk_clip *clip; ///< Or NULL.
    fsk_emotion emotion;  ///< If the config names one.
} fsk_bound_reaction;

/// One joint of a chain of springs.
typedef struct fsk_spring_joint {
    int32_t joint;
    float tip[3]; ///< The far end of its bone, in its own space.
    const fsk_spring_config *config;
} fsk_spring_joint;

typedef struct fsk_model_binding {
    const fsk_asset *asset;
    const fsk_clip *clip; ///< Or NULL.
    fsk_bound_reaction reactions[FSK_MAX_REACTIONS];
    struct fsk_bound_marker {
        const fsk_clip *clip;
        float time_s;
    } markers[FSK_MAX_MARKERS];
    int32_t attach_joint; ///< In the parent's skeleton.
    int32_t aim_joint, head_joint;
    fsk_spring_joint *springs; ///< Parents first.
    size_t spring_count;

    fsk_personality personality;
    fsk_emotion emotion;
    const fsk_shape_set *links; ///< For each of the skeleton's weights; NULL if none is a shape.
} fsk_model_binding;

/// Whether a node needs a pose of its own for each face.
bool fsk_model_node_moves(const fsk_model_node *model);

/// Fills in a binding that has its `asset`. `parent` is the asset of the node that it is attached
/// to, or NULL. A name that the model lacks is reported with those that it has.
fsk_result fsk_model_bind(fsk_model_binding *binding, const fsk_model_node *model,
                          const fsk_asset *parent, fsk_arena *arena, fsk_problems *problems);

/// How long a clip that plays once lasts at the node's speed.
static inline uint64_t fsk_clip_length_us(const fsk_clip *clip, const fsk_model_node *model) {
    return (uint64_t)llround(fmin(1e6 * fsk_clip_duration_s(clip) / model->speed, 1e15));
}
