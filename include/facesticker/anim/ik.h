/// Inverse kinematics. Each solver reads `models`, which must be up to date with the pose, turns
/// joints in the pose, and refreshes the matrices below them. So it writes to both, and they
/// belong to the calling thread meanwhile. Points and directions are in the model's space unless
/// said otherwise.
#ifndef FSK_ANIM_IK_H
#define FSK_ANIM_IK_H

#include <facesticker/anim/pose.h>

/// Bends a limb so that its end reaches a target. Other joints may lie between the three.
typedef struct fsk_two_bone_ik {
    uint32_t struct_size;
    int32_t start;  ///< The shoulder or hip.
    int32_t middle; ///< The elbow or knee, somewhere below `start`.
    int32_t end;    ///< The wrist or ankle, somewhere below `middle`.
    float target[3];
    float pole[3]; ///< The direction in which the middle joint points. Zero keeps its side.
    /// From 0 to 1: in this last fraction of its reach, the limb straightens gradually instead of
    /// snapping, and its end stays a little short of the target.
    float softness;
} fsk_two_bone_ik;

/// `weight` runs from 0, no change, to 1. `reached` may be NULL; it says whether the end is now
/// on the target.
FSK_API fsk_result fsk_ik_two_bone(const fsk_two_bone_ik *ik, float weight, fsk_pose *pose,
                                   fsk_matrix *models, bool *reached, fsk_error *error);

/// Turns one joint to face a target.
typedef struct fsk_aim_ik {
    uint32_t struct_size;
    int32_t joint;
    float target[3];
    float forward[3]; ///< The axis that aims, in the joint's space. The default is +z.
    float offset[3];  ///< Where the line of sight starts, in the joint's space: an eye, say.
    float up[3];      ///< The axis that leans towards `pole`, in the joint's space; +y by default.
    float pole[3];    ///< Zero takes the shortest turn instead, and ignores `up`.
    float max_angle;  ///< The largest turn. 0 means any.
} fsk_aim_ik;

/// `weight` and `reached` are as above.
FSK_API fsk_result fsk_ik_aim(const fsk_aim_ik *ik, float weight, fsk_pose *pose,
                              fsk_matrix *models, bool *reached, fsk_error *error);

#endif
