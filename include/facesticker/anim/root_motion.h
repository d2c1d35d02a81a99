/// Root motion: a clip's travel, taken out of its poses and handed to the host, so that a walk goes
/// on from where its last pass ended. Up is +y. A root motion never changes, so any number of
/// threads may share it.
#ifndef FSK_ANIM_ROOT_MOTION_H
#define FSK_ANIM_ROOT_MOTION_H

#include <facesticker/anim/step.h>

/// Turns about +y, and then translates. All zero is no motion.
typedef struct fsk_motion {
    float translation[3]; ///< In the model's units.
    float yaw;            ///< In radians, from +z towards +x.
} fsk_motion;

/// `first` and then `next`, which is in the space that `first` leads to. So a character moves with
/// `place = fsk_motion_append(place, motion)`.
FSK_API fsk_motion fsk_motion_append(fsk_motion first, fsk_motion next);

/// As fsk_pose_blend: weights that add up to less than 1 leave the rest to standing still.
FSK_API fsk_motion fsk_motion_blend(const fsk_motion *motions, const float *weights,
                                    uint32_t count);

/// Travel along x and z is always taken.
typedef struct fsk_root_motion_desc {
    uint32_t struct_size;
    int32_t joint; ///< The one that carries the character, often the hips.
    bool takes_height;
    bool takes_yaw;
} fsk_root_motion_desc;

typedef struct fsk_root_motion fsk_root_motion;

FSK_API fsk_result fsk_root_motion_create(const fsk_clip *clip, const fsk_root_motion_desc *desc,
                                          const fsk_allocator *allocator, fsk_root_motion **motion,
                                          fsk_error *error);
FSK_API void fsk_root_motion_destroy(fsk_root_motion *motion);

/// Puts the joint back where the clip starts, in a pose just sampled from it at `time_s`.
FSK_API void fsk_root_motion_remove(const fsk_root_motion *motion, float time_s, fsk_pose *pose);

/// The travel during a step, in the character's space at its start.
FSK_API fsk_motion fsk_root_motion_during(const fsk_root_motion *motion, const fsk_clip_step *step);

#endif
