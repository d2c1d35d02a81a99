/// What a clip's clock passed between two frames, for markers, user tracks and root motion.
#ifndef FSK_ANIM_STEP_H
#define FSK_ANIM_STEP_H

#include <facesticker/anim/clip.h>

/// An animator gives these. With a clock of your own, start each step where the last one ended.
typedef struct fsk_clip_step {
    uint32_t struct_size;
    uint32_t loop_count;  ///< How often the clock went from one end of the loop to the other.
    const fsk_clip *clip; ///< For the caller; NULL at rest.
    float from_s, to_s;
    float loop_start_s, loop_end_s; ///< Both zero for a clip that plays once.
    bool backwards;
    /// A step has `to_s` and lacks `from_s`, unless it is the first after a start or a seek.
    bool includes_start;
} fsk_clip_step;

/// How often the step passed a time in its clip, such as that of a footstep. A time outside a loop
/// counts as the nearer end of it.
FSK_API uint32_t fsk_clip_step_passes(const fsk_clip_step *step, float time_s);

#endif
