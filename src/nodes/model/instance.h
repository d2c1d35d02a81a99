// One moving model node on one face: its clips, reactions and expression, and the poses they give.
#pragma once

#include "nodes/model/springs.h"

/// What an instance is doing; all zero when it starts.
typedef struct fsk_instance_state {
    int64_t age_us;
    struct fsk_reaction_state {
        bool on;
        int64_t began_us, length_us;
    } reactions[FSK_MAX_REACTIONS];
    const fsk_bound_reaction *clip_reaction; ///< Whose clip plays, or NULL for the node's own.
    int64_t clip_began_us;
    fsk_emotion_override emotion; ///< What `expression` was last moved to.
    fsk_expression_state expression;
} fsk_instance_state;

/// The model as it is posed for the real face, or for the face in a mirrored view.
typedef struct fsk_model_pose {
    fsk_matrix *joints;
    float *weights;
    fsk_spring_mass *masses;
    vec2 anchor_px;
} fsk_model_pose;

typedef struct fsk_model_instance {
    const fsk_model_node *model;
    const fsk_model_binding *binding;
    fsk_instance *posed;
    fsk_animator *animator;
    /// A mirrored view does not flip the model, so one that swings, aims or copies the face has a
    /// second pose for it. Other models have one pose for all views.
    fsk_model_pose poses[2];
    int pose_count;
    fsk_shape_vertex *scratch; ///< For a primitive that is split into parts.

    uint64_t serial; ///< Of the face that it is on, or zero while it is free.
    int face_index;
    fsk_instance_state state;
    uint32_t passed_markers; ///< In the last update, by their indices.
} fsk_model_instance;

/// Fills in an instance that has its `model` and `binding`, at rest. Destroy it also if this fails.
fsk_result fsk_model_instance_create(fsk_model_instance *instance, fsk_arena *arena);
void fsk_model_instance_destroy(fsk_model_instance *instance);

/// What an update tells an instance.
typedef struct fsk_instance_input {
    bool restarts;
    int64_t step_us;
    const fsk_tracked_face *face;
    fsk_trigger_bits triggers;
    const fsk_emotion_override *emotion;
} fsk_instance_input;

/// Advances clips, reactions and the expression. Follow it with fsk_model_instance_set_pose for
/// each pose.
void fsk_model_instance_update(fsk_model_instance *instance, const fsk_instance_input *input);

/// Where the model is on the real or on the mirrored head. springs.h defines world space.
typedef struct fsk_head_placement {
    bool mirrored;
    vec2 anchor_px;
    float eye_distance_m; ///< How far the camera is.
    mat4 world_from_head, head_from_model;
} fsk_head_placement;

void fsk_model_instance_set_pose(fsk_model_instance *instance, const fsk_instance_input *input,
                                 fsk_head_placement *place);

/// Both are of one node, and `to` is new.
void fsk_model_instance_copy_poses(const fsk_model_instance *from, fsk_model_instance *to);

const fsk_matrix *fsk_model_instance_joints(const fsk_model_instance *instance, bool mirrored);

/// Ready to deform, and valid until the next call. Vertices are skinned only for a view that shows
/// them, straight into its draw list.
fsk_instance *fsk_model_instance_posed(fsk_model_instance *instance, bool mirrored);
