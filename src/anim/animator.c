#include "anim/checks.h"
#include "anim/clip.h"
#include "core/memory.h"
#include "core/sized.h"

typedef struct playback {
    const fsk_clip *clip; ///< NULL is the rest pose.
    double time_s;
    float speed;
    bool backwards; ///< The direction of play, kept while the speed is 0.
    bool loop;
} playback;

struct fsk_animator {
    playback incoming;
    playback outgoing;
    /// A fade was interrupted, and `outgoing_pose` holds the pose at that moment. So any number of
    /// interruptions costs the same as one fade.
    bool frozen;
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
    return fsk_clip_sample(playing->clip, (float)playing->time_s, pose, error);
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
    } else if (!interrupts) {
        animator->outgoing = animator->incoming;
        animator->frozen = false;
    }
    animator->fade_s = given.fade_s;
    animator->faded_s = 0;

    const bool backwards = given.speed < 0;
    animator->incoming = (playback){.clip = clip,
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

void fsk_animator_advance(fsk_animator *animator, double step_s) {
    if (!isfinite(step_s) || step_s <= 0) {
        return;
    }
    if (is_fading(animator) && !animator->frozen) {
        move(&animator->outgoing, step_s * animator->outgoing.speed);
    }
    move(&animator->incoming, step_s * animator->incoming.speed);
    animator->faded_s += step_s;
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
