// A 3D node's config with its names looked up in the model.
#ifndef FSK_PACK_3D_ROLE_H
#define FSK_PACK_3D_ROLE_H

#include "pack/3d/asset.h"

#include <facesticker/expression.h>

typedef struct fsk_role_reaction {
    const fsk_reaction *config;
    const fsk_clip *clip; ///< Or NULL.
    fsk_emotion emotion;  ///< If the config names one.
} fsk_role_reaction;

/// One joint of a springy chain.
typedef struct fsk_spring_joint {
    int32_t joint;
    float tip[3]; ///< The far end of its bone, in its own space.
    const fsk_spring_config *config;
} fsk_spring_joint;

typedef struct fsk_role {
    const fsk_asset *asset; ///< NULL for a 2D node.
    int max_faces;          ///< `maxcount`, or fewer if the budget has no room for them all.

    const fsk_clip *clip; ///< Or NULL.
    fsk_role_reaction reactions[FSK_MAX_REACTIONS];
    int32_t attach_joint; ///< In the carrier's skeleton.
    int32_t aim_joint;
    fsk_spring_joint *springs; ///< Parents first.
    size_t spring_count;

    fsk_personality personality;
    fsk_emotion emotion;
    const fsk_shape_set *links; ///< For each of the skeleton's weights; NULL if none is a shape.
} fsk_role;

/// Whether a node needs a pose of its own for each face.
bool fsk_role_moves(const fsk_node_config *node);

/// Fills in a role that has its `asset`. `carrier` is that of the node that it is attached to, if
/// any. A name that the model lacks is reported with those that it has.
fsk_result fsk_role_resolve(fsk_role *role, const fsk_node_config *node, const fsk_asset *carrier,
                            fsk_arena *arena, fsk_problems *problems);

#endif
