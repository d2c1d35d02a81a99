#include "import/import.h"

#include "import/compare.h"
#include "import/convert.h"
#include "import/model_files.h"
#include "import/rewrite.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MAX_INPUT_MIB = 512,
    MAX_TIGHTENINGS = 12,
};

/// Float rounding alone moves vertices by this fraction of the model's size.
static const double ROUNDING = 2e-6;

typedef struct importer {
    double tolerance;
    char *bytes; ///< The input as glTF.
    fsk_model *model;
    double extent;
    double *node_extents;
    double error_distance;
    size_t compressed_external_size; ///< Of the other files of a model that was decompressed.
    rewrite_job job;
} importer;

static fsk_model_options model_options(const char *name) {
    return FSK_INIT(fsk_model_options, .exact_clips = true, .skip_images = true, .name = name);
}

// Assimp does not say which other files it read, such as an OBJ's .mtl, but none of them is a .glb.
static fsk_result check_output(const importer *state, const char *output_path, fsk_error *error) {
    TRY(model_files_check_output(output_path, state->job.path, state->bytes, state->job.size,
                                 error));
    char target[PATH_MAX];
    if (realpath(output_path, target) && !file_has_extension(target, ".glb")) {
        return FAILURE(error, FSK_ERROR_FILE,
                       "the output may also be an input; name another file (%s is a link to %s)",
                       output_path, target);
    }
    return FSK_OK;
}

// The library reads no Draco, so such a file is first rewritten with all its keys.
static fsk_result read_gltf(importer *state, const char *output_path, fsk_error *error) {
    const char *path = state->job.path;
    const fsk_model_options options = model_options(path);
    const fsk_result result = fsk_model_open(path, &options, &state->model, error);
    TRY(result == FSK_ERROR_UNSUPPORTED ? FSK_OK : result);
    TRY(file_load(path, MAX_INPUT_MIB, &state->bytes, &state->job.size, error));
    if (state->model) {
        return FSK_OK;
    }
    rewrite_job plain = {.path = path, .bytes = state->bytes, .size = state->job.size};
    TRY(rewrite(&plain, error));
    const fsk_result checked = check_output(state, output_path, error);
    free(state->bytes);
    state->bytes = plain.glb;
    state->job.size = plain.glb_size;
    state->compressed_external_size = plain.external_size;
    TRY(checked);
    return fsk_model_open_memory(state->bytes, state->job.size, &options, &state->model, error);
}

static fsk_result read_input(importer *state, const char *output_path, fsk_error *error) {
    const char *path = state->job.path;
    if (file_has_extension(path, ".glb") || file_has_extension(path, ".gltf") ||
        file_has_extension(path, ".vrm")) {
        return read_gltf(state, output_path, error);
    }
    const fsk_model_options options = model_options(path);
    TRY(convert_to_glb(path, &state->bytes, &state->job.size, error));
    return fsk_model_open_memory(state->bytes, state->job.size, &options, &state->model, error);
}

static fsk_result make_plans(importer *state, fsk_error *error) {
    const fsk_model_info *info = fsk_model_get_info(state->model);
    state->node_extents = calloc(fsk_skeleton_joint_count(info->skeleton) + 1, sizeof(double));
    state->job.clips = calloc(info->clip_count + 1, sizeof(clip_plan));
    if (!state->node_extents || !state->job.clips) {
        return OUT_OF_MEMORY(error);
    }
    for (uint32_t i = 0; i < info->clip_count; i++) {
        state->job.clips[i].tolerance = state->tolerance;
    }
    state->job.bytes = state->bytes;
    state->job.node_extents = state->node_extents;
    return measure_extents(state->model, &state->extent, state->node_extents, error);
}

// Errors add up along a chain of joints, so a clip can miss the tolerance although each channel
// meets it. Compares the result with the input, and tightens the tolerance of each such clip.
static fsk_result check_result(importer *state, bool last_try, bool *passed, fsk_error *error) {
    const fsk_model_options options = model_options(state->job.path);
    fsk_model *rewritten = NULL;
    fsk_result result =
        fsk_model_open_memory(state->job.glb, state->job.glb_size, &options, &rewritten, error);
    *passed = true;
    state->error_distance = 0;
    for (uint32_t i = 0; result == FSK_OK && fsk_model_get_clip(state->model, i); i++) {
        clip_plan *plan = &state->job.clips[i];
        double distance = 0;
        result = measure_clip_error(state->model, rewritten, i, plan->times_s, plan->time_count,
                                    &distance, error);
        state->error_distance = fmax(state->error_distance, distance);
        const bool too_far = !(distance <= fmax(state->tolerance, ROUNDING) * state->extent);
        if (result == FSK_OK && too_far && plan->tolerance < 0) {
            // It has all its keys, so there is no stricter plan to try.
            result = FAILURE(error, FSK_ERROR_LIMIT,
                             "%s: animations[%u] cannot be measured, since its coordinates "
                             "overflow; check the scales of its nodes and keys",
                             state->job.path, i);
        } else if (too_far) {
            plan->tolerance = last_try || plan->tolerance == 0 ? -1 : plan->tolerance / 2;
            *passed = false;
        }
    }
    fsk_model_destroy(rewritten);
    return result;
}

static void report(const importer *state, const char *output_path) {
    struct stat input = {0};
    stat(state->job.path, &input);
    size_t keys_before = 0;
    size_t keys_after = 0;
    const uint32_t clip_count = fsk_model_get_info(state->model)->clip_count;
    for (uint32_t i = 0; i < clip_count; i++) {
        keys_before += state->job.clips[i].keys_before;
        keys_after += state->job.clips[i].keys_after;
    }
    printf("Wrote %s\n", output_path);
    printf("size:  %lld bytes -> %zu bytes\n",
           (long long)input.st_size +
               (long long)(state->job.external_size + state->compressed_external_size),
           state->job.glb_size);
    printf("keys:  %zu -> %zu in %u clip%s\n", keys_before, keys_after, clip_count,
           clip_count == 1 ? "" : "s");
    printf("error: %.3g of the model's size (%.3g of %.4g units); the tolerance is %g\n",
           state->extent > 0 ? state->error_distance / state->extent : 0, state->error_distance,
           state->extent, state->tolerance);
}

static fsk_result import_to(importer *state, const char *output_path, fsk_error *error) {
    TRY(read_input(state, output_path, error));
    TRY(check_output(state, output_path, error));
    TRY(make_plans(state, error));
    bool passed = false;
    for (int tries = 0; !passed; tries++) {
        TRY(rewrite(&state->job, error));
        TRY(check_result(state, tries >= MAX_TIGHTENINGS, &passed, error));
    }
    return file_save(output_path, state->job.glb, state->job.glb_size, error);
}

fsk_result import_model(const char *path, const char *output_path, double tolerance, bool reports,
                        fsk_error *error) {
    importer state = {.tolerance = tolerance, .job.path = path};
    const fsk_result result = import_to(&state, output_path, error);
    if (result == FSK_OK && reports) {
        report(&state, output_path);
    }
    for (uint32_t i = 0; state.job.clips && fsk_model_get_clip(state.model, i); i++) {
        free(state.job.clips[i].times_s);
    }
    free(state.job.clips);
    free(state.job.glb);
    free(state.node_extents);
    free(state.bytes);
    fsk_model_destroy(state.model);
    return result;
}
