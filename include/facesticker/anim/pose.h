/// Poses: every joint's transform relative to its parent, and the morph weights.
/// A pose may be read by many threads, or written by one.
#ifndef FSK_ANIM_POSE_H
#define FSK_ANIM_POSE_H

#include <facesticker/anim/skeleton.h>

typedef struct fsk_pose fsk_pose;

/// Starts at rest. The skeleton must outlive the pose.
FSK_API fsk_result fsk_pose_create(const fsk_skeleton *skeleton, const fsk_allocator *allocator,
                                   fsk_pose **pose, fsk_error *error);
FSK_API void fsk_pose_destroy(fsk_pose *pose);

/// Returns joints and weights to rest.
FSK_API void fsk_pose_reset(fsk_pose *pose);

/// A joint that does not exist reads as the identity, and is not written.
FSK_API fsk_transform fsk_pose_joint(const fsk_pose *pose, int32_t joint);
FSK_API void fsk_pose_set_joint(fsk_pose *pose, int32_t joint, const fsk_transform *transform);

/// The skeleton's morph weights, to read or write. The address lasts as long as the pose.
FSK_API float *fsk_pose_weights(fsk_pose *pose);

/// One input of a blend. The arrays of masks are not copied.
typedef struct fsk_blend_layer {
    uint32_t struct_size;
    float weight; ///< At 0 or below, the layer is left out.
    const fsk_pose *pose;
    /// Makes the layer additive: the difference from this pose to `pose` is added to the blend.
    const fsk_pose *reference;
    const float *joint_mask;  ///< A factor on `weight` for each joint. NULL means ones.
    const float *weight_mask; ///< The same for each morph weight.
} fsk_blend_layer;

/// Averages the plain layers by weight. Where their weights add up to less than 1, the rest pose
/// makes up the difference. Additive layers then apply in order. All poses must be of one
/// skeleton, and `result` may be one of them. The first `struct_size` is the array's stride.
FSK_API fsk_result fsk_pose_blend(const fsk_blend_layer *layers, uint32_t layer_count,
                                  fsk_pose *result, fsk_error *error);

/// Fills `models`, one matrix per joint, with each joint's place in the model's space.
/// To attach an object, draw it with `models[fsk_skeleton_find_joint(skeleton, "hand")]`.
FSK_API void fsk_pose_to_model(const fsk_pose *pose, fsk_matrix *models);

/// Brings `models` up to date after a change to `joint`, or to joints below it.
/// Unless joints are in depth-first order, others numbered among those are recomputed too.
FSK_API void fsk_pose_refresh_subtree(const fsk_pose *pose, int32_t joint, fsk_matrix *models);

#endif
