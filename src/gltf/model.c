#include "core/sized.h"
#include "gltf/files.h"
#include "gltf/limits.h"
#include "gltf/loader.h"
#include "gltf/model_source.h"
#include "gltf/open.h"

#include <string.h>

// Reads the options, and makes the empty model that `finish` fills or destroys.
static fsk_result start(fsk_gltf_loader *loader, const fsk_model_options *options,
                        fsk_error *error) {
    *loader = (fsk_gltf_loader){.gltf.error = error};
    FSK_TRY(FSK_SIZED_READ(fsk_model_options, &loader->options, options, error));
    options = &loader->options;
    if (!(options->clip_tolerance >= 0 && options->clip_tolerance <= 1)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "clip_tolerance is %g, but must be a fraction from 0 to 1",
                        options->clip_tolerance);
    }
    fsk_model *model = fsk_alloc_zeroed(&options->allocator, 1, sizeof *model);
    if (!model) {
        return FSK_FAIL_MEMORY(error);
    }
    model->meter = (fsk_meter){.host = options->allocator,
                               .limit_bytes = options->max_bytes ? options->max_bytes
                                                                 : FSK_GLTF_DEFAULT_MAX_BYTES,
                               .used_bytes = sizeof *model};
    model->arena.allocator = fsk_meter_allocator(&model->meter);
    loader->gltf.scratch.allocator = model->arena.allocator;
    loader->model = model;
    return FSK_OK;
}

// A step that a limit stops reports "out of memory". Replace that with the real cause.
static void explain_stop(fsk_gltf *gltf, const fsk_meter *meter) {
    if (meter->stop == FSK_METER_MEMORY_LIMIT) {
        gltf->result = FSK_FAIL(gltf->error, FSK_ERROR_LIMIT,
                                "%s: the model needs more than the limit of %.4g MiB to load; use "
                                "fewer vertices, morph targets or keys, or smaller images",
                                gltf->file_name, (double)meter->limit_bytes / (1 << 20));
    } else if (meter->stop == FSK_METER_WORK_LIMIT && gltf->result == FSK_ERROR_MEMORY) {
        gltf->result = FSK_FAIL(gltf->error, FSK_ERROR_LIMIT,
                                "%s: the model is past the limit on a load's work; use fewer "
                                "vertices, morph targets or keys",
                                gltf->file_name);
    }
}

static fsk_result finish(fsk_gltf_loader *loader, fsk_gltf_bytes file, fsk_model **opened) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model *model = loader->model;
    if (!fsk_gltf_failed(gltf)) {
        fsk_gltf_open(gltf, file);
        fsk_gltf_load(loader);
    }
    explain_stop(gltf, &model->meter);
    // The memory limit bounds one model's files. Counting work bounds those of all models in a
    // pack.
    fsk_meter_spend(fsk_meter_of(&model->meter.host),
                    (uint64_t)gltf->scratch.size_bytes * FSK_GLTF_WORK_PER_BYTE);
    fsk_gltf_close(gltf);
    if (fsk_gltf_failed(gltf)) {
        fsk_model_destroy(model);
        return gltf->result;
    }
    model->info.size_bytes = model->meter.used_bytes;
    model->meter.finished = true;
    *opened = model;
    return FSK_OK;
}

fsk_result fsk_model_open(const char *path, const fsk_model_options *options, fsk_model **model,
                          fsk_error *error) {
    FSK_REQUIRE(error, model);
    *model = NULL;
    FSK_REQUIRE(error, path);
    fsk_gltf_loader loader;
    FSK_TRY(start(&loader, options, error));
    loader.gltf.file_name = path;
    loader.gltf.files = (fsk_gltf_files){fsk_gltf_fetch_beside, path};
    fsk_gltf_bytes file = {0};
    loader.gltf.result = fsk_gltf_read_file(path, &loader.gltf.scratch, &file, error);
    return finish(&loader, file, model);
}

fsk_result fsk_model_open_memory(const void *bytes, size_t size_bytes,
                                 const fsk_model_options *options, fsk_model **model,
                                 fsk_error *error) {
    FSK_REQUIRE(error, model);
    *model = NULL;
    FSK_REQUIRE(error, bytes);
    fsk_gltf_loader loader;
    FSK_TRY(start(&loader, options, error));
    loader.gltf.file_name = loader.options.name ? loader.options.name : "glTF";
    loader.gltf.files = (fsk_gltf_files){fsk_gltf_fetch_from_host, &loader.options};
    return finish(&loader, (fsk_gltf_bytes){bytes, size_bytes}, model);
}

fsk_result fsk_model_open_source(fsk_source *source, const char *path,
                                 const fsk_model_options *options, const fsk_clip_choice *clips,
                                 fsk_model **model, fsk_error *error) {
    *model = NULL;
    fsk_gltf_loader loader;
    FSK_TRY(start(&loader, options, error));
    loader.clip_choice = clips;
    const fsk_gltf_source_place root = {source, ""};
    const fsk_gltf_source_place place = {source, path};
    loader.gltf.file_name = path;
    loader.gltf.files = (fsk_gltf_files){fsk_gltf_fetch_from_source, &place};
    fsk_gltf_bytes file = {0};
    loader.gltf.result =
        fsk_gltf_fetch_from_source(&root, path, &loader.gltf.scratch, &file, error);
    return finish(&loader, file, model);
}

void fsk_model_destroy(fsk_model *model) {
    if (!model) {
        return;
    }
    for (uint32_t i = 0; i < model->info.clip_count; i++) {
        fsk_clip_destroy(model->clips[i]);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        fsk_mesh_destroy(model->meshes[i].mesh);
    }
    fsk_skeleton_destroy(model->skeleton);
    fsk_arena_release(&model->arena);
    fsk_free(&model->meter.host, model);
}

const fsk_model_info *fsk_model_get_info(const fsk_model *model) {
    return &model->info;
}

const fsk_primitive *fsk_model_get_primitive(const fsk_model *model, uint32_t index) {
    return index < model->info.primitive_count ? &model->parts[index].primitive : NULL;
}

bool fsk_model_repeats_mesh(const fsk_model *model, uint32_t primitive) {
    return model->meshes[model->parts[primitive].mesh].user_count > 1;
}

const fsk_model_image *fsk_model_get_image(const fsk_model *model, uint32_t index) {
    return index < model->info.image_count ? &model->images[index] : NULL;
}

const fsk_clip *fsk_model_get_clip(const fsk_model *model, uint32_t index) {
    return index < model->info.clip_count ? model->clips[index] : NULL;
}

const fsk_clip *fsk_model_find_clip(const fsk_model *model, const char *name) {
    for (uint32_t i = 0; name && i < model->info.clip_count; i++) {
        if (strcmp(fsk_clip_name(model->clips[i]), name) == 0) {
            return model->clips[i];
        }
    }
    return NULL;
}

int32_t fsk_model_node_joint(const fsk_model *model, uint32_t node) {
    return node < fsk_skeleton_joint_count(model->skeleton) ? model->node_joints[node]
                                                            : FSK_NO_JOINT;
}

const char *fsk_model_weight_name(const fsk_model *model, uint32_t weight) {
    return weight < fsk_skeleton_weight_count(model->skeleton) ? model->weight_names[weight] : NULL;
}
