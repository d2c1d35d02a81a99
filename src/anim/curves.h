// Authored channels, sampled exactly: the slow form of a clip, and what baking is measured against.
#pragma once

#include "anim/simd/layout.h"

typedef struct fsk_curves {
    fsk_channel *channels;
    uint32_t count;
} fsk_curves;

/// The numbers in one value.
uint32_t fsk_channel_width(const fsk_channel *channel);

/// The numbers in `values`, tangents included.
uint64_t fsk_channel_value_count(const fsk_channel *channel);

/// A key's value. A cubic key's tangents lie just before and after it.
const float *fsk_channel_key(const fsk_channel *channel, uint32_t key);

/// The message does not name the channel.
fsk_result fsk_channel_check(const fsk_channel *channel, const fsk_skeleton *skeleton,
                             fsk_error *error);

/// The part of that which needs no skeleton.
fsk_result fsk_channel_check_keys(const fsk_channel *channel, fsk_error *error);

/// Writes the value's numbers `stride` floats apart.
void fsk_channel_sample(const fsk_channel *channel, float time_s, float *first, size_t stride);

/// Writes only what the curves move.
void fsk_curves_apply(const fsk_curves *curves, float time_s, fsk_pose *pose);

/// Roughly what that takes, in the steps of FSK_MAX_WORK.
uint64_t fsk_curves_work(const fsk_curves *curves);

/// As fsk_curves_apply, and sets every other value to the rest pose.
void fsk_curves_sample(const fsk_curves *curves, float time_s, fsk_pose *pose);
