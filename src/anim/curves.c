#include "anim/curves.h"

#include "anim/checks.h"

#include <string.h>

static const struct {
    uint32_t first_row;
    uint32_t width;
} joint_paths[] = {
    [FSK_PATH_TRANSLATION] = {FSK_ROW_TRANSLATION, 3},
    [FSK_PATH_ROTATION] = {FSK_ROW_ROTATION, 4},
    [FSK_PATH_SCALE] = {FSK_ROW_SCALE, 3},
};

uint32_t fsk_channel_width(const fsk_channel *channel) {
    return channel->path == FSK_PATH_WEIGHTS ? channel->weight_count
                                             : joint_paths[channel->path].width;
}

static uint32_t numbers_per_key(const fsk_channel *channel) {
    return fsk_channel_width(channel) * (channel->interpolation == FSK_INTERPOLATION_CUBIC ? 3 : 1);
}

uint64_t fsk_channel_value_count(const fsk_channel *channel) {
    return (uint64_t)channel->key_count * numbers_per_key(channel);
}

const float *fsk_channel_key(const fsk_channel *channel, uint32_t key) {
    const size_t index = channel->interpolation == FSK_INTERPOLATION_CUBIC ? 3 * key + 1 : key;
    return channel->values + index * fsk_channel_width(channel);
}

static fsk_result check_target(const fsk_channel *channel, const fsk_skeleton *skeleton,
                               fsk_error *error) {
    if ((uint32_t)channel->path > FSK_PATH_WEIGHTS ||
        (uint32_t)channel->interpolation > FSK_INTERPOLATION_CUBIC) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "path %d or interpolation %d is not known",
                        (int)channel->path, (int)channel->interpolation);
    }
    if (channel->path != FSK_PATH_WEIGHTS && channel->target >= skeleton->joint_count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "it moves joint %u, but there are %u joints",
                        channel->target, skeleton->joint_count);
    }
    if (channel->path == FSK_PATH_WEIGHTS &&
        (!channel->weight_count ||
         (uint64_t)channel->target + channel->weight_count > skeleton->weight_count)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "it moves %u morph weights from number %u, but there are %u",
                        channel->weight_count, channel->target, skeleton->weight_count);
    }
    return FSK_OK;
}

static fsk_result check_key(const fsk_channel *channel, uint32_t key, fsk_error *error) {
    const float time_s = channel->times_s[key];
    const float earliest_s = key ? channel->times_s[key - 1] : 0;
    if (!isfinite(time_s) || time_s < earliest_s) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "key %u is at %g s, after %g s; times must be finite and rise from 0", key,
                        time_s, earliest_s);
    }
    const size_t count = numbers_per_key(channel);
    if (!fsk_all_finite(channel->values + key * count, count)) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT, "key %u has a value that is not a finite number",
                        key);
    }
    if (channel->path == FSK_PATH_ROTATION) {
        float rotation[4];
        memcpy(rotation, fsk_channel_key(channel, key), sizeof rotation);
        if (!fsk_normalize_rotation(rotation)) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT,
                            "key %u is not a rotation; its length should be 1", key);
        }
    }
    return FSK_OK;
}

fsk_result fsk_channel_check(const fsk_channel *channel, const fsk_skeleton *skeleton,
                             fsk_error *error) {
    FSK_TRY(check_target(channel, skeleton, error));
    return fsk_channel_check_keys(channel, error);
}

fsk_result fsk_channel_check_keys(const fsk_channel *channel, fsk_error *error) {
    if (!channel->key_count || !channel->times_s || !channel->values) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "it has no keys");
    }
    FSK_TRY(fsk_check_count(fsk_channel_value_count(channel), FSK_MAX_CLIP_VALUES,
                            "numbers in its keys", error));
    for (uint32_t key = 0; key < channel->key_count; key++) {
        FSK_TRY(check_key(channel, key, error));
    }
    return FSK_OK;
}

/// Two keys, and the position of a time between them. Where the value is held, both are one key.
typedef struct segment {
    const float *from;
    const float *to;
    float fraction;
    float span_s;
} segment;

static segment find_segment(const fsk_channel *channel, float time_s) {
    const uint32_t key = fsk_find_time(channel->times_s, channel->key_count, time_s);
    const float *from = fsk_channel_key(channel, key);
    const float elapsed_s = time_s - channel->times_s[key];
    if (channel->interpolation == FSK_INTERPOLATION_STEP || key + 1 == channel->key_count ||
        elapsed_s <= 0) {
        return (segment){from, from, 0, 0};
    }
    const float span_s = channel->times_s[key + 1] - channel->times_s[key];
    return (segment){from, fsk_channel_key(channel, key + 1), elapsed_s / span_s, span_s};
}

static void interpolate(const fsk_channel *channel, segment at, float *result, size_t stride) {
    const uint32_t width = fsk_channel_width(channel);
    const float t = at.fraction;
    if (channel->interpolation != FSK_INTERPOLATION_CUBIC) {
        for (uint32_t i = 0; i < width; i++) {
            result[i * stride] = at.from[i] * (1 - t) + at.to[i] * t;
        }
        return;
    }
    const float *out_tangent = at.from + width;
    const float *in_tangent = at.to - width;
    const float eased = t * t * (3 - 2 * t);
    for (uint32_t i = 0; i < width; i++) {
        result[i * stride] =
            at.from[i] * (1 - eased) + at.to[i] * eased +
            at.span_s * t * (1 - t) * ((1 - t) * out_tangent[i] - t * in_tangent[i]);
    }
}

static float dot4(const float a[4], const float b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/// cglm's slerp takes the longer arc between nearly equal keys of opposite sign.
static void slerp(segment at, float result[4]) {
    float from[4];
    float to[4];
    memcpy(from, at.from, sizeof from);
    memcpy(to, at.to, sizeof to);
    fsk_normalize_rotation(from);
    fsk_normalize_rotation(to);
    // Take the sign from the original keys: a tiny component can decide a half turn's direction.
    const float cosine = copysignf(dot4(from, to), dot4(at.from, at.to));
    float from_weight = 1 - at.fraction;
    float to_weight = at.fraction;
    // Below this angle, linear interpolation is within about a millionth of a radian.
    if (fabsf(cosine) < 0.9995f) {
        const float angle = acosf(fabsf(cosine));
        from_weight = sinf(from_weight * angle);
        to_weight = sinf(to_weight * angle);
    }
    for (int i = 0; i < 4; i++) {
        result[i] = from[i] * from_weight + to[i] * copysignf(to_weight, cosine);
    }
}

void fsk_channel_sample(const fsk_channel *channel, float time_s, float *first, size_t stride) {
    const segment at = find_segment(channel, time_s > 0 ? time_s : 0);
    if (channel->path != FSK_PATH_ROTATION) {
        interpolate(channel, at, first, stride);
        return;
    }
    float rotation[4] = {0};
    if (channel->interpolation == FSK_INTERPOLATION_LINEAR && at.from != at.to) {
        slerp(at, rotation);
    } else {
        interpolate(channel, at, rotation, 1);
    }
    fsk_normalize_rotation(rotation);
    for (int i = 0; i < 4; i++) {
        first[i * stride] = rotation[i];
    }
}

void fsk_curves_apply(const fsk_curves *curves, float time_s, fsk_pose *pose) {
    for (uint32_t i = 0; i < curves->count; i++) {
        const fsk_channel *channel = &curves->channels[i];
        if (channel->path == FSK_PATH_WEIGHTS) {
            fsk_channel_sample(channel, time_s, fsk_pose_weights(pose) + channel->target, 1);
        } else {
            float *joint = pose->values + fsk_block_offset(channel->target, FSK_JOINT_ROWS);
            fsk_channel_sample(channel, time_s,
                               joint + joint_paths[channel->path].first_row * FSK_BLOCK, FSK_BLOCK);
        }
    }
}

uint64_t fsk_curves_work(const fsk_curves *curves) {
    uint64_t work = 0;
    for (uint32_t i = 0; i < curves->count; i++) {
        const fsk_channel *channel = &curves->channels[i];
        work += (channel->path == FSK_PATH_ROTATION ? 160 : 48) + 4 * fsk_channel_width(channel);
    }
    return work;
}

void fsk_curves_sample(const fsk_curves *curves, float time_s, fsk_pose *pose) {
    fsk_pose_reset(pose);
    pose->scales_at_rest = false;
    fsk_curves_apply(curves, time_s, pose);
}
