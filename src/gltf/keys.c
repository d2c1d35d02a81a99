#include "gltf/keys.h"

#include "gltf/accessor.h"
#include "gltf/fields.h"

#include <string.h>

static const char *const PATHS[] = {[FSK_PATH_TRANSLATION] = "translation",
                                    [FSK_PATH_ROTATION] = "rotation",
                                    [FSK_PATH_SCALE] = "scale",
                                    [FSK_PATH_WEIGHTS] = "weights"};

static const char *const INTERPOLATIONS[] = {[FSK_INTERPOLATION_LINEAR] = "LINEAR",
                                             [FSK_INTERPOLATION_STEP] = "STEP",
                                             [FSK_INTERPOLATION_CUBIC] = "CUBICSPLINE",
                                             NULL};

bool fsk_gltf_read_path(fsk_gltf *gltf, const cJSON *target, fsk_channel_path *path) {
    fsk_gltf_required(gltf, target, "path");
    const char *name = fsk_gltf_text(gltf, target, "path", "");
    for (size_t i = 0; i < FSK_COUNT_OF(PATHS); i++) {
        if (strcmp(name, PATHS[i]) == 0) {
            *path = (fsk_channel_path)i;
            return true;
        }
    }
    return false;
}

static void check_times(fsk_gltf *gltf, const cJSON *input, const float *times_s, uint32_t count) {
    if (count == 0) {
        FSK_GLTF_REFUSE(gltf, input, "has no keys");
    } else if (times_s[0] < 0) {
        FSK_GLTF_REFUSE(gltf, input,
                        "starts at %g s, but key times cannot be negative; move the animation to "
                        "start at 0",
                        times_s[0]);
    }
    for (uint32_t i = 1; i < count; i++) {
        if (times_s[i] < times_s[i - 1]) {
            FSK_GLTF_REFUSE(gltf, input,
                            "has unsorted keys: key %u at %g s follows one at %g s, but times must "
                            "increase",
                            i, times_s[i], times_s[i - 1]);
            return;
        }
    }
}

void fsk_gltf_read_keys(fsk_gltf *gltf, fsk_arena *arena, const cJSON *sampler,
                        fsk_channel *channel) {
    const cJSON *input = fsk_gltf_required(gltf, sampler, "input");
    const cJSON *output = fsk_gltf_required(gltf, sampler, "output");
    channel->interpolation = fsk_gltf_choice(gltf, sampler, "interpolation", INTERPOLATIONS);
    const fsk_gltf_accessor *times = fsk_gltf_accessor_at(gltf, input, 1, 0);
    if (!times) {
        return;
    }
    channel->key_count = times->count;
    const uint64_t number_count = fsk_channel_value_count(channel);
    fsk_gltf_within(gltf, sampler, number_count, FSK_MAX_CLIP_VALUES, "numbers in its keys");
    channel->times_s = fsk_gltf_floats(gltf, arena, times);
    if (channel->times_s) {
        check_times(gltf, input, channel->times_s, times->count);
    }
    const uint32_t width = channel->path == FSK_PATH_WEIGHTS ? 1 : fsk_channel_width(channel);
    channel->values = fsk_gltf_floats(
        gltf, arena, fsk_gltf_accessor_at(gltf, output, width, number_count / width));
}
