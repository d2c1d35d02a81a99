/// A tree of named joints. A skeleton never changes, so any number of threads may share it.
#ifndef FSK_ANIM_SKELETON_H
#define FSK_ANIM_SKELETON_H

#include <facesticker/core.h>

enum {
    FSK_NO_JOINT = -1,
    FSK_MAX_JOINTS = 8192,
    FSK_MAX_MORPH_WEIGHTS = 16384, ///< In one skeleton, over all of its meshes.
};

/// Applied in the order scale, rotation, translation.
typedef struct fsk_transform {
    float translation[3];
    float rotation[4]; ///< A unit quaternion: x, y, z, w.
    float scale[3];
} fsk_transform;

/// An affine matrix in columns, as in OpenGL and glTF: `m[12]` to `m[14]` are the translation.
typedef struct fsk_matrix {
    float m[16];
} fsk_matrix;

typedef struct fsk_skeleton_desc {
    uint32_t struct_size;
    uint32_t joint_count; ///< May be 0, for morph weights alone.
    /// Each joint's parent, which must come before it, or FSK_NO_JOINT. There may be many roots.
    /// Depth-first order gives the smallest clips.
    const int32_t *parents;
    const fsk_transform *rest; ///< Relative to the parent. NULL means identities.
    const char *const *names;  ///< The array, or any name in it, may be NULL.
    /// Poses carry this many morph weights beside the joints. Give each mesh a range of them.
    uint32_t weight_count;
    const float *rest_weights; ///< NULL means zeros.
} fsk_skeleton_desc;

typedef struct fsk_skeleton fsk_skeleton;

FSK_API fsk_result fsk_skeleton_create(const fsk_skeleton_desc *desc,
                                       const fsk_allocator *allocator, fsk_skeleton **skeleton,
                                       fsk_error *error);
FSK_API void fsk_skeleton_destroy(fsk_skeleton *skeleton);

FSK_API uint32_t fsk_skeleton_joint_count(const fsk_skeleton *skeleton);
FSK_API uint32_t fsk_skeleton_weight_count(const fsk_skeleton *skeleton);

/// FSK_NO_JOINT for a root, and for a joint that does not exist.
FSK_API int32_t fsk_skeleton_parent(const fsk_skeleton *skeleton, int32_t joint);

/// "" for a joint without a name, and NULL for one that does not exist.
FSK_API const char *fsk_skeleton_joint_name(const fsk_skeleton *skeleton, int32_t joint);

/// The first joint of this name, or FSK_NO_JOINT.
FSK_API int32_t fsk_skeleton_find_joint(const fsk_skeleton *skeleton, const char *name);

/// Fills `mask`, one number per joint, with 1 for `joint` and all below it, and 0 for the others.
FSK_API void fsk_skeleton_mask_subtree(const fsk_skeleton *skeleton, int32_t joint, float *mask);

#endif
