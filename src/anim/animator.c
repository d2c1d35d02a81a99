#include "anim/checks.h"
#include "anim/clip.h"
#include "core/memory.h"
#include "core/sized.h"

typedef struct playback {
    const fsk_clip *clip; ///< NULL is the rest pose.
    const fsk_root_motion *root_motion;
    double time_s;
    float speed;
    bool backwards; ///< The direction of play, kept while the speed is 0.
    bool loop;
    bool has_advanced; ///< Since it started or sought.
} playback;

struct fsk_animator {
    playback incoming;
    playback outgoing;
    /// A fade was interrupted, and `outgoing_pose` holds the pose at that moment. So any number of
    /// interruptions costs the same as one fade.
    bool frozen;
    fsk_motion rate, frozen_rate; ///< The motion in a second: lately, and at that moment.
    fsk_clip_step last_step;
    fsk_motion last_motion;
    double fade_s;
    double faded_s;
    fsk_pose *incoming_pose;
    fsk_pose *outgoing_pose;
    fsk_allocator allocator;
};

fsk_result fsk_animator_create(const fsk_skeleton *skeleton, const fsk_allocator *allocator,
                               fsk_animator **animator, fsk_error *error) {
    FSK_REQUIRE(error, skeleton);
    FSK_REQUIRE(error, animator);
    fsk_animator *made = fsk_alloc_zeroed(allocator, 1, sizeof *made);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    made->allocator = allocator ? *allocator : (fsk_allocator){0};
    if (fsk_pose_create(skeleton, allocator, &made->incoming_pose, error) != FSK_OK ||
        fsk_pose_create(skeleton, allocator, &made->outgoing_pose, error) != FSK_OK) {
        fsk_animator_destroy(made);
        return FSK_ERROR_MEMORY;
    }
    *animator = made;
    return FSK_OK;
}

void fsk_animator_destroy(fsk_animator *animator) {
    if (animator) {
        fsk_pose_destroy(animator->incoming_pose);
        fsk_pose_destroy(animator->outgoing_pose);
        fsk_free(&animator->allocator, animator);
    }
}

static void move(playback *playing, double distance_s) {
    const double start_s = playing->clip ? playing->clip->loop_start_s : 0;
    const double duration_s = playing->clip ? playing->clip->duration_s : 0;
    const double time_s = playing->time_s + distance_s;
    if (playing->loop && duration_s > 0 && isfinite(time_s)) {
        const double into_pass_s = fmod(time_s - start_s, duration_s - start_s);
        playing->time_s = into_pass_s + (time_s < start_s ? duration_s : start_s);
    } else {
        playing->time_s = fmin(fmax(time_s, 0), duration_s);
    }
}

static fsk_result sample(const playback *playing, fsk_pose *pose, fsk_error *error) {
    if (!playing->clip) {
        fsk_pose_reset(pose);
        return FSK_OK;
    }
    FSK_TRY(fsk_clip_sample(playing->clip, (float)playing->time_s, pose, error));
    if (playing->root_motion) {
        fsk_root_motion_remove(playing->root_motion, (float)playing->time_s, pose);
    }
    return FSK_OK;
}

static fsk_motion scaled(fsk_motion motion, double factor) {
    for (int axis = 0; axis < 3; axis++) {
        motion.translation[axis] = (float)(motion.translation[axis] * factor);
    }
    motion.yaw = (float)(motion.yaw * factor);
    return motion;
}

static bool is_fading(const fsk_animator *animator) {
    return animator->faded_s < animator->fade_s;
}

fsk_result fsk_animator_sample(fsk_animator *animator, fsk_pose *pose, fsk_error *error) {
    FSK_REQUIRE(error, animator);
    FSK_REQUIRE(error, pose);
    if (pose->skeleton != animator->incoming_pose->skeleton) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the animator was made for another skeleton than the pose");
    }
    if (!is_fading(animator)) {
        return sample(&animator->incoming, pose, error);
    }
    if (!animator->frozen) {
        FSK_TRY(sample(&animator->outgoing, animator->outgoing_pose, error));
    }
    FSK_TRY(sample(&animator->incoming, animator->incoming_pose, error));
    const float weight = (float)(animator->faded_s / animator->fade_s);
    const fsk_blend_layer layers[] = {
        FSK_INIT(fsk_blend_layer, .weight = 1 - weight, .pose = animator->outgoing_pose),
        FSK_INIT(fsk_blend_layer, .weight = weight, .pose = animator->incoming_pose),
    };
    return fsk_pose_blend(layers, FSK_COUNT_OF(layers), pose, error);
}

fsk_result fsk_animator_play(fsk_animator *animator, const fsk_clip *clip,
                             const fsk_play_options *options, fsk_error *error) {
    FSK_REQUIRE(error, animator);
    fsk_play_options given;
    FSK_TRY(FSK_SIZED_READ(fsk_play_options, &given, options, error));
    if (!isfinite(given.speed + given.fade_s + given.start_s) || given.fade_s < 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "speed is %g, fade_s %g and start_s %g; all must be finite, and fade_s 0 "
                        "or more",
                        given.speed, given.fade_s, given.start_s);
    }
    if (clip && clip->skeleton != animator->incoming_pose->skeleton) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "clip \"%s\" was made for another skeleton than the animator", clip->name);
    }
    const bool interrupts = is_fading(animator);
    // A fade that has not begun shows only the outgoing clip, which keeps playing.
    if (interrupts && animator->faded_s > 0) {
        FSK_TRY(fsk_animator_sample(animator, animator->outgoing_pose, error));
        animator->frozen = true;
        animator->frozen_rate = animator->rate;
    } else if (!interrupts) {
        animator->outgoing = animator->incoming;
        animator->frozen = false;
    }
    animator->fade_s = given.fade_s;
    animator->faded_s = 0;

    const bool backwards = given.speed < 0;
    animator->incoming = (playback){.clip = clip,
                                    .root_motion = clip ? given.root_motion : NULL,
                                    .time_s = backwards && clip ? clip->duration_s : 0,
                                    .speed = given.speed != 0 ? given.speed : 1,
                                    .backwards = backwards,
                                    .loop = given.loop};
    if (clip && given.loop && !backwards) {
        given.start_s = given.start_s < 0 ? clip->loop_start_s + given.start_s
                                          : fmaxf(clip->loop_start_s, given.start_s);
    }
    move(&animator->incoming, backwards ? -given.start_s : given.start_s);
    return FSK_OK;
}

void fsk_animator_set_speed(fsk_animator *animator, float speed) {
    animator->incoming.speed = isfinite(speed) ? speed : 0;
    if (animator->incoming.speed != 0) {
        animator->incoming.backwards = speed < 0;
    }
}

static fsk_motion advance(playback *playing, double step_s, fsk_clip_step *step) {
    const double from_s = playing->time_s;
    const double distance_s = step_s * playing->speed;
    if (distance_s != 0) {
        move(playing, distance_s);
    }
    *step = (fsk_clip_step){.clip = playing->clip,
                            .from_s = (float)from_s,
                            .to_s = (float)playing->time_s,
                            .backwards = playing->backwards,
                            .includes_start = !playing->has_advanced};
    playing->has_advanced = true;
    if (playing->loop && playing->clip && playing->clip->duration_s > 0) {
        step->loop_start_s = playing->clip->loop_start_s;
        step->loop_end_s = playing->clip->duration_s;
        const double skipped_s = fabs(from_s + distance_s - playing->time_s);
        step->loop_count = (uint32_t)fmin(
            round(skipped_s / ((double)step->loop_end_s - step->loop_start_s)), INT32_MAX);
    }
    return playing->root_motion ? fsk_root_motion_during(playing->root_motion, step)
                                : (fsk_motion){0};
}

// The mean of the outgoing weight over a step, so that the travel does not depend on the frame
// rate.
static double outgoing_share(const fsk_animator *animator, double step_s) {
    const double left_s = animator->fade_s - animator->faded_s;
    const double fading_s = fmin(step_s, left_s);
    return fading_s > 0 ? (left_s - fading_s / 2) / animator->fade_s * fading_s / step_s : 0;
}

void fsk_animator_advance(fsk_animator *animator, double step_s) {
    step_s = isfinite(step_s) && step_s > 0 ? step_s : 0;
    fsk_motion motions[2] = {advance(&animator->incoming, step_s, &animator->last_step)};
    if (is_fading(animator)) {
        motions[1] = animator->frozen ? scaled(animator->frozen_rate, step_s)
                                      : advance(&animator->outgoing, step_s, &(fsk_clip_step){0});
    }
    const float share = (float)outgoing_share(animator, step_s);
    animator->last_motion = fsk_motion_blend(motions, (const float[]){1 - share, share}, 2);
    animator->rate = step_s > 0 ? scaled(animator->last_motion, 1 / step_s) : animator->rate;
    animator->faded_s += step_s;
}

void fsk_animator_seek(fsk_animator *animator, float time_s) {
    playback *playing = &animator->incoming;
    const bool loops = playing->loop && playing->clip;
    playing->time_s = 0;
    playing->has_advanced = false;
    move(playing, fmaxf(time_s, loops ? playing->clip->loop_start_s : 0));
}

void fsk_animator_get_last_step(const fsk_animator *animator, fsk_clip_step *step) {
    fsk_sized_write(step, &animator->last_step, sizeof *step);
}

fsk_motion fsk_animator_last_motion(const fsk_animator *animator) {
    return animator->last_motion;
}

float fsk_animator_time_s(const fsk_animator *animator) {
    return (float)animator->incoming.time_s;
}

bool fsk_animator_ended(const fsk_animator *animator) {
    const playback *playing = &animator->incoming;
    if (!playing->clip) {
        return true;
    }
    return !playing->loop && (playing->backwards ? playing->time_s <= 0
                                                 : playing->time_s >= playing->clip->duration_s);
}
