/// Plays clips and cross-fades between them. An animator belongs to one thread at a time.
#ifndef FSK_ANIM_ANIMATOR_H
#define FSK_ANIM_ANIMATOR_H

#include <facesticker/anim/root_motion.h>

typedef struct fsk_play_options {
    uint32_t struct_size;
    float speed;   ///< The default is 1. Below 0 the clip plays backwards, from its end.
    float fade_s;  ///< The new clip's weight rises from 0 to 1 over this time. 0 is instant.
    float start_s; ///< Skips this much of the clip.
    bool loop;     ///< From fsk_clip_loop_start_s on. Otherwise the clip holds its last pose.
    /// The clip's, or NULL. It is taken out of the poses, and given by fsk_animator_last_motion.
    const fsk_root_motion *root_motion;
} fsk_play_options;

typedef struct fsk_animator fsk_animator;

/// Starts at rest. The skeleton must outlive the animator.
FSK_API fsk_result fsk_animator_create(const fsk_skeleton *skeleton, const fsk_allocator *allocator,
                                       fsk_animator **animator, fsk_error *error);
FSK_API void fsk_animator_destroy(fsk_animator *animator);

/// Fades from whatever shows now, a fade included, to `clip`, or to the rest pose if that is NULL.
/// The clip must last until it has faded out. `options` may be NULL.
FSK_API fsk_result fsk_animator_play(fsk_animator *animator, const fsk_clip *clip,
                                     const fsk_play_options *options, fsk_error *error);

/// Changes the speed of the clip last played. Here 0 pauses it.
FSK_API void fsk_animator_set_speed(fsk_animator *animator, float speed);

/// Advances the clips and the fade. A step that is negative or not finite counts as 0.
FSK_API void fsk_animator_advance(fsk_animator *animator, double step_s);

/// Jumps to a time in the clip last played. What lies between is not passed, and gives no motion.
FSK_API void fsk_animator_seek(fsk_animator *animator, float time_s);

/// What the last advance did to the clip that was then the last played. A clip that fades out has
/// no steps, so two clips' footsteps never sound together. Make `step` with FSK_INIT.
FSK_API void fsk_animator_get_last_step(const fsk_animator *animator, fsk_clip_step *step);

/// The root motion of the last advance, blended as the poses are.
FSK_API fsk_motion fsk_animator_last_motion(const fsk_animator *animator);

/// Overwrites the whole pose, morph weights included. Fails only for a pose of another skeleton.
FSK_API fsk_result fsk_animator_sample(fsk_animator *animator, fsk_pose *pose, fsk_error *error);

/// The current time within the clip last played.
FSK_API float fsk_animator_time_s(const fsk_animator *animator);

/// Whether that clip has run to its end. Never true of a loop, and always true at rest.
FSK_API bool fsk_animator_ended(const fsk_animator *animator);

#endif
