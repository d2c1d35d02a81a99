#include "anim/clip.h"

#include "anim/checks.h"
#include "anim/simd/kernels.h"
#include "anim/strip.h"
#include "core/sized.h"

#include <string.h>

enum {
    MAX_CHANNELS = 3 * FSK_MAX_JOINTS + FSK_MAX_MORPH_WEIGHTS
};

static fsk_result check_desc(const fsk_clip_desc *desc, fsk_error *error) {
    if (desc->channel_count && !desc->channels) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "fsk_clip_desc.channels is NULL");
    }
    if (!isfinite(desc->tolerance + desc->reach) || desc->tolerance < 0 || desc->reach < 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "tolerance is %g and reach is %g, but both must be finite and 0 or more",
                        desc->tolerance, desc->reach);
    }
    return fsk_check_count(desc->channel_count, MAX_CHANNELS, "channels", error);
}

/// The channels still point at the caller's keys afterwards.
static fsk_result read_channels(fsk_clip *clip, const fsk_clip_desc *desc, fsk_error *error) {
    fsk_channel *channels =
        fsk_alloc_zeroed(&clip->allocator, desc->channel_count, sizeof *channels);
    if (!channels) {
        return FSK_FAIL_MEMORY(error);
    }
    clip->curves = (fsk_curves){channels, desc->channel_count};
    uint64_t value_count = 0;
    float first_key_s = INFINITY;
    for (uint32_t i = 0; i < desc->channel_count; i++) {
        fsk_channel *channel = &channels[i];
        FSK_TRY(FSK_SIZED_READ(fsk_channel, channel, fsk_sized_item(desc->channels, i), error));
        const fsk_result result = fsk_channel_check(channel, clip->skeleton, error);
        if (result != FSK_OK) {
            fsk_error_prefix(error, "channel %u: ", i);
            return result;
        }
        value_count += fsk_channel_value_count(channel);
        FSK_TRY(fsk_check_count(value_count, FSK_MAX_CLIP_VALUES, "numbers in its keys", error));
        clip->duration_s = fmaxf(clip->duration_s, channel->times_s[channel->key_count - 1]);
        if (channel->key_count > 1) {
            first_key_s = fminf(first_key_s, channel->times_s[0]);
        }
    }
    clip->loop_start_s = first_key_s < clip->duration_s ? first_key_s : 0;
    return FSK_OK;
}

static const float *append(float **end, const float *values, size_t count) {
    const float *copy = memcpy(*end, values, count * sizeof *values);
    *end += count;
    return copy;
}

static bool keep_keys(fsk_clip *clip) {
    fsk_channel *channels = clip->curves.channels;
    size_t count = 0;
    for (uint32_t i = 0; i < clip->curves.count; i++) {
        count += channels[i].key_count + (size_t)fsk_channel_value_count(&channels[i]);
    }
    float *end = clip->keys = fsk_alloc(&clip->allocator, count * sizeof *end);
    for (uint32_t i = 0; end && i < clip->curves.count; i++) {
        channels[i].times_s = append(&end, channels[i].times_s, channels[i].key_count);
        channels[i].values =
            append(&end, channels[i].values, (size_t)fsk_channel_value_count(&channels[i]));
    }
    clip->size_bytes += count * sizeof *end + clip->curves.count * sizeof *channels;
    return clip->keys;
}

static fsk_result fill(fsk_clip *clip, const fsk_clip_desc *desc, fsk_error *error) {
    FSK_TRY(check_desc(desc, error));
    FSK_TRY(read_channels(clip, desc, error));
    if (!desc->exact && !fsk_bake(clip->skeleton, &clip->curves, desc->tolerance, desc->reach,
                                  &clip->allocator, &clip->baked)) {
        return FSK_FAIL_MEMORY(error);
    }
    if (!clip->baked.strips) {
        return keep_keys(clip) ? FSK_OK : FSK_FAIL_MEMORY(error);
    }
    clip->scales_at_rest = fsk_strips_keep_scales(clip->baked.strips, clip->skeleton);
    fsk_free(&clip->allocator, clip->curves.channels);
    clip->curves = (fsk_curves){0};
    clip->constants_id = fsk_strips_layout_id(clip->baked.strips);
    clip->size_bytes += fsk_strips_size_bytes(clip->baked.strips);
    return FSK_OK;
}

fsk_result fsk_clip_create(const fsk_skeleton *skeleton, const fsk_clip_desc *desc,
                           const fsk_allocator *allocator, fsk_clip **clip, fsk_error *error) {
    FSK_REQUIRE(error, skeleton);
    FSK_REQUIRE(error, desc);
    FSK_REQUIRE(error, clip);
    fsk_clip_desc given;
    FSK_TRY(FSK_SIZED_READ(fsk_clip_desc, &given, desc, error));
    const char *name = given.name ? given.name : "";
    const size_t name_size = strlen(name) + 1;
    fsk_clip *made = fsk_alloc(allocator, sizeof *made + name_size);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    *made = (fsk_clip){.skeleton = skeleton,
                       .baked = {.form = FSK_CLIP_EXACT},
                       .size_bytes = sizeof *made + name_size,
                       .allocator = allocator ? *allocator : (fsk_allocator){0}};
    memcpy(made->name, name, name_size);
    const fsk_result result = fill(made, &given, error);
    if (result != FSK_OK) {
        fsk_error_prefix(error, "clip \"%s\": ", name);
        fsk_clip_destroy(made);
        return result;
    }
    *clip = made;
    return FSK_OK;
}

void fsk_clip_destroy(fsk_clip *clip) {
    if (clip) {
        fsk_strips_destroy(clip->baked.strips, &clip->allocator);
        fsk_free(&clip->allocator, clip->curves.channels);
        fsk_free(&clip->allocator, clip->keys);
        fsk_free(&clip->allocator, clip);
    }
}

const char *fsk_clip_name(const fsk_clip *clip) {
    return clip->name;
}

float fsk_clip_duration_s(const fsk_clip *clip) {
    return clip->duration_s;
}

float fsk_clip_loop_start_s(const fsk_clip *clip) {
    return clip->loop_start_s;
}

void fsk_clip_get_info(const fsk_clip *clip, fsk_clip_info *info) {
    const fsk_clip_info given = {.form = clip->baked.form,
                                 .max_error = clip->baked.max_error,
                                 .size_bytes = clip->size_bytes};
    fsk_sized_write(info, &given, sizeof given);
}

/// The slow path, for a first sample, morph weights or an exact clip. Kept out of line.
__attribute__((noinline)) static fsk_result sample_fully(const fsk_clip *clip, float time_s,
                                                         fsk_pose *pose, fsk_error *error) {
    const fsk_skeleton *skeleton = clip->skeleton;
    const fsk_strip *strips = clip->baked.strips;
    if (pose->skeleton != skeleton) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "clip \"%s\" was made for another skeleton than the pose", clip->name);
    }
    if (!strips) {
        fsk_curves_sample(&clip->curves, time_s, pose);
        return FSK_OK;
    }
    // Callers can write to the weights directly, so constant weights are always rewritten.
    const bool in_place = pose->constants_id == clip->constants_id;
    fsk_strips_write_constants(strips, in_place ? skeleton->weights_offset : 0, pose);
    skeleton->kernels->sample(strips, time_s, pose->values);
    pose->constants_id = clip->constants_id;
    pose->scales_at_rest = clip->scales_at_rest;
    return FSK_OK;
}

fsk_result fsk_clip_sample(const fsk_clip *clip, float time_s, fsk_pose *pose, fsk_error *error) {
    const fsk_skeleton *skeleton = clip->skeleton;
    if (pose->skeleton != skeleton || pose->constants_id != clip->constants_id ||
        !clip->baked.strips || skeleton->weight_count) {
        return sample_fully(clip, time_s, pose, error);
    }
    pose->scales_at_rest = clip->scales_at_rest;
    skeleton->kernels->sample(clip->baked.strips, time_s, pose->values);
    return FSK_OK;
}
