#include "nodes/model/model_set.h"

#include "gltf/limits.h"
#include "gltf/model_source.h"
#include "nodes/model/environment.h"
#include "nodes/model/fit.h"
#include "nodes/model/layout.h"
#include "nodes/model/lighting.h"
#include "nodes/model/materials.h"
#include "nodes/model/occluder.h"
#include "nodes/model/shading.h"
#include "nodes/model/solidity.h"
#include "nodes/model/textures.h"

#include <string.h>

typedef struct set_loader {
    fsk_loader *loader;
    fsk_resources *resources;
    fsk_model_set *set;
    fsk_model_node *models[FSK_MAX_NODES];
    int model_count;
    size_t image_count;
    fsk_error error;
} set_loader;

static void describe_missing_model(set_loader *load, const fsk_model_node *model) {
    fsk_error_set(&load->error, FSK_ERROR_FILE,
                  "%s.model is \"%s\", but there is no such file in %s; the pack's models are: ",
                  model->node.label, model->file, model->node.dirname);
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(load->loader->source, &count);
    int listed = 0;
    for (size_t index = 0; index < count; index++) {
        const char *path = files[index].path;
        if (fsk_path_ends_with(path, ".glb") || fsk_path_ends_with(path, ".gltf")) {
            fsk_error_append_name(&load->error, path, &listed);
        }
    }
    fsk_error_append(&load->error, "%s", listed ? "" : "none");
}

// Each use of a primitive is laid out, and its buffers are compared with all that are there.
static uint64_t laying_out_work(const fsk_model *model, size_t buffer_count) {
    const uint32_t count = fsk_model_get_info(model)->primitive_count;
    uint64_t work = (uint64_t)count * (count + buffer_count) * 2;
    for (uint32_t index = 0; index < count; index++) {
        const fsk_primitive *primitive = fsk_model_get_primitive(model, index);
        work += ((uint64_t)primitive->vertex_count * (8 + primitive->weight_count / 8) +
                 primitive->triangle_count * 2ULL) *
                FSK_GLTF_WORK_PER_NUMBER;
    }
    return work;
}

// A name counts whichever of the pack's models it was given for.
static bool plays_clip(const void *user, uint32_t index, const char *name) {
    const set_loader *load = user;
    bool plays = false;
    for (int i = 0; i < load->model_count; i++) {
        const fsk_model_node *model = load->models[i];
        plays |= model->clip ? strcmp(model->clip, name) == 0 : model->plays_clip && index == 0;
        for (int k = 0; k < model->reaction_count; k++) {
            plays |= model->reactions[k].clip && strcmp(model->reactions[k].clip, name) == 0;
        }
    }
    return plays;
}

static fsk_result open_asset(set_loader *load, const char *path, bool moves,
                             const fsk_asset **opened) {
    fsk_model_set *set = load->set;
    fsk_resources *resources = load->resources;
    fsk_asset *asset = set->assets;
    for (; asset != set->assets + set->asset_count; asset++) {
        if (asset->moves == moves && strcmp(asset->path, path) == 0) {
            *opened = asset;
            return FSK_OK;
        }
    }
    *asset = (fsk_asset){.path = fsk_arena_text(&resources->arena, path), .moves = moves};
    if (!asset->path) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    // Zero would mean the default.
    const fsk_model_options options =
        FSK_INIT(fsk_model_options, .allocator = set->allocator,
                 .max_bytes = fsk_resources_spare_bytes(resources) + 1);
    FSK_TRY(fsk_model_open_source(load->loader->source, path, &options,
                                  &(fsk_clip_choice){plays_clip, load}, &asset->model,
                                  &load->error));
    set->asset_count++;
    load->image_count += fsk_model_get_info(asset->model)->image_count;
    resources->other_cpu_bytes += fsk_model_get_info(asset->model)->size_bytes;
    FSK_TRY(fsk_loader_spend(load->loader, laying_out_work(asset->model, resources->buffer_count)));
    if (fsk_asset_lay_out(asset, resources) != FSK_OK) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    fsk_materials_find(asset);
    *opened = asset;
    return FSK_OK;
}

static const fsk_model_node *parent_of(const set_loader *load, const fsk_model_node *model) {
    const int parent = model->node.parent.index;
    return parent == FSK_NONE ? NULL : (const fsk_model_node *)load->loader->config->nodes[parent];
}

static bool shares_layer_with_visible_model(const fsk_config *config, const fsk_node *node) {
    for (int step = -1; step <= 1; step += 2) {
        for (int i = node->index; i >= 0 && i < config->node_count; i += step) {
            const fsk_node *other = config->nodes[i];
            if (!(other->kind->traits & FSK_IN_LAYER) || other->blend != node->blend) {
                break;
            }
            if (other->kind->load != node->kind->load ||
                !((const fsk_model_node *)other)->is_occluder) {
                return true;
            }
        }
    }
    return false;
}

static fsk_result load_node(set_loader *load, fsk_model_node *model, fsk_model_binding *binding) {
    fsk_node *node = &model->node;
    fsk_problems *problems = &load->loader->problems;
    const fsk_source_file *file = NULL;
    if (fsk_loader_find_file(load->loader, node->dirname, model->file, &file, &load->error) !=
        FSK_OK) {
        fsk_error_prefix(&load->error, "%s.model: ", node->label);
        return fsk_problems_add(problems, &load->error);
    }
    if (!file) {
        describe_missing_model(load, model);
        return fsk_problems_add(problems, &load->error);
    }
    load->loader->current_file = file->path;
    if (open_asset(load, file->path, fsk_model_node_moves(model), &binding->asset) != FSK_OK) {
        fsk_error_prefix(&load->error, "%s: ", node->label);
        return fsk_problems_add(problems, &load->error);
    }
    if (binding->asset->part_count == 0) {
        fsk_problems_warn(problems, "%s: %s has no triangles, so nothing is drawn", node->label,
                          file->path);
    }
    if (model->is_occluder && !shares_layer_with_visible_model(load->loader->config, node)) {
        fsk_problems_warn(problems,
                          "%s: is an occluder, but hides nothing; put it next to a model with the "
                          "same blend",
                          node->label);
    }
    const fsk_model_info *info = fsk_model_get_info(binding->asset->model);
    node->ignored = info->ignored;
    if (info->requires_ignored) {
        fsk_problems_warn(problems,
                          "%s: %s requires what is ignored, and so may look different: %s",
                          node->label, file->path, info->ignored);
    }
    model->binding = binding;
    if (fsk_materials_add_properties(model, &load->resources->arena) != FSK_OK) {
        return fsk_loader_out_of_memory(load->loader);
    }
    const fsk_model_node *parent = parent_of(load, model);
    FSK_TRY(fsk_model_bind(binding, model,
                           parent && parent->binding ? parent->binding->asset : NULL,
                           &load->resources->arena, problems));
    node->length_us = binding->clip ? fsk_clip_length_us(binding->clip, model) : node->length_us;
    return FSK_OK;
}

// For a model that moves, each face has poses, a morphed copy of the vertices, and deformed copies
// in one draw list and on the GPU.
static size_t bytes_per_face(const fsk_asset *asset) {
    if (!asset->moves) {
        return 0;
    }
    const fsk_skeleton *skeleton = fsk_model_get_info(asset->model)->skeleton;
    const size_t weights = fsk_skeleton_weight_count(skeleton);
    const size_t vertices =
        asset->deformed_count * (weights > 0) + asset->scratch_count + asset->copied_count * 2;
    return vertices * sizeof(fsk_shape_vertex) + (size_t)fsk_skeleton_joint_count(skeleton) * 512 +
           weights * 32 + asset->part_count * sizeof(fsk_draw_command) + 4096;
}

static uint64_t bytes_for_faces(const set_loader *load, int most_faces) {
    uint64_t total = 0;
    for (int i = 0; i < load->model_count; i++) {
        const int faces = load->models[i]->node.max_faces;
        total += (uint64_t)bytes_per_face(load->models[i]->binding->asset) *
                 (uint64_t)(faces < most_faces ? faces : most_faces);
    }
    return total;
}

// More faces may take the rest of the budget, or half of it if the models have textures.
static fsk_result limit_faces(set_loader *load) {
    fsk_resources *resources = load->resources;
    const size_t share = fsk_resources_spare_bytes(resources) / (load->image_count > 0 ? 2 : 1);
    int most_faces = FSK_MAX_FACES;
    while (most_faces > 1 && bytes_for_faces(load, most_faces) > share) {
        most_faces--;
    }
    const uint64_t needed = fsk_resources_used_bytes(resources) + bytes_for_faces(load, most_faces);
    if (needed > resources->budget_bytes) {
        return FSK_FAIL(&load->error, FSK_ERROR_LIMIT,
                        "the pack's meshes need %.1f MiB, but the memory budget leaves them %.1f "
                        "MiB; use fewer vertices or morph targets",
                        (double)needed / 1048576.0, (double)resources->budget_bytes / 1048576.0);
    }
    for (int i = 0; i < load->model_count; i++) {
        fsk_node *node = &load->models[i]->node;
        if (load->models[i]->binding->asset->moves && node->max_faces > most_faces) {
            node->max_faces = most_faces;
            fsk_problems_warn(&load->loader->problems,
                              "%s: the memory budget has room for this model on %d faces; set "
                              "maxcount to that, or use fewer vertices",
                              node->label, most_faces);
        }
        const fsk_model_node *parent = parent_of(load, load->models[i]);
        if (parent && parent->node.max_faces < node->max_faces) {
            node->max_faces = parent->node.max_faces;
        }
    }
    resources->other_cpu_bytes += (size_t)bytes_for_faces(load, most_faces);
    return FSK_OK;
}

static fsk_result load_templates(set_loader *load) {
    const char *name = load->loader->config->expressions;
    fsk_templates_options options = FSK_INIT(
        fsk_templates_options, .allocator = load->set->allocator, .overrides_file_name = name);
    const fsk_source_file *file = NULL;
    FSK_TRY(name ? fsk_loader_find_file(load->loader, NULL, name, &file, &load->error) : FSK_OK);
    if (name && !file) {
        return FSK_FAIL(&load->error, FSK_ERROR_FILE,
                        "expressions is \"%s\", but the pack has no such file", name);
    }
    if (file && file->size_bytes > FSK_MAX_CONFIG_BYTES) {
        return FSK_FAIL(&load->error, FSK_ERROR_LIMIT, "%s is over the limit of 1 MiB", name);
    }
    if (!file) {
        return fsk_templates_create(&options, &load->set->templates, &load->error);
    }
    options.overrides_size_bytes = (size_t)file->size_bytes;
    char *text = fsk_alloc(&options.allocator, options.overrides_size_bytes);
    if (!text) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    options.overrides = text;
    fsk_result result = fsk_source_read(load->loader->source, file, text,
                                        options.overrides_size_bytes, &load->error);
    if (result == FSK_OK) {
        result = fsk_templates_create(&options, &load->set->templates, &load->error);
    }
    fsk_free(&options.allocator, text);
    return result;
}

static fsk_result load_shared_parts(set_loader *load, const fsk_load_context *context) {
    fsk_model_set *set = load->set;
    if (fsk_occluder_lay_out(&set->occluder, load->resources) != FSK_OK ||
        (set->lighting->shadow > 0 && fsk_shadow_lay_out(set, load->resources) != FSK_OK)) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    for (int i = 0; i < load->model_count; i++) {
        fsk_fit_check(load->models[i], load->loader->config, &load->loader->problems);
    }
    FSK_TRY(
        fsk_environment_load(set->assets, set->asset_count, context, &set->light, &load->error));
    FSK_TRY(limit_faces(load));
    FSK_TRY(fsk_loader_progress(load->loader, 0.5f));
    FSK_TRY(fsk_model_textures_load(set->assets, set->asset_count, context, &load->error));
    FSK_TRY(fsk_find_solid_parts(set->assets, set->asset_count, load->resources, &load->error));
    return fsk_shading_finish(set->assets, set->asset_count, set->lighting->matches_camera,
                              load->resources) == FSK_OK
               ? FSK_OK
               : FSK_FAIL_MEMORY(&load->error);
}

static fsk_result load_all(set_loader *load, fsk_model_binding *bindings,
                           const fsk_load_context *context) {
    fsk_loader *loader = load->loader;
    // Before the models take their memory, since parsing a large expression file takes much.
    fsk_result first = load_templates(load);
    if (first != FSK_OK) {
        fsk_problems_add(&loader->problems, &load->error);
    }
    for (int i = 0; i < load->model_count && first != FSK_ERROR_MEMORY; i++) {
        FSK_TRY(fsk_loader_progress(loader, 0.5f * (float)i / (float)load->model_count));
        const fsk_result result = load_node(load, load->models[i], &bindings[i]);
        first = first == FSK_OK ? result : first;
        FSK_TRY(fsk_loader_progress(loader, 0));
        loader->current_file = NULL;
    }
    FSK_TRY(first);
    const fsk_result result = load_shared_parts(load, context);
    return result == FSK_OK || result == FSK_ERROR_CANCELLED || load->error.code == FSK_OK
               ? result
               : fsk_problems_add(&loader->problems, &load->error);
}

// Not if its keys, or those of a model that it hangs from, have an error, which refuses the pack.
static bool can_load(const fsk_config *config, int index) {
    while (index != FSK_NONE && config->nodes[index]->is_loadable) {
        index = config->nodes[index]->parent.index;
    }
    return index == FSK_NONE;
}

fsk_result fsk_model_set_load(fsk_node *node, const fsk_load_context *context) {
    const fsk_config *config = context->loader->config;
    if (((fsk_model_node *)node)->set || !can_load(config, node->index)) {
        return FSK_OK;
    }
    fsk_arena *arena = &context->resources->arena;
    fsk_model_set *set = FSK_ARENA_NEW(arena, fsk_model_set, 1);
    fsk_asset *assets = FSK_ARENA_NEW(arena, fsk_asset, config->node_count);
    fsk_model_binding *bindings = FSK_ARENA_NEW(arena, fsk_model_binding, config->node_count);
    if (!set || !assets || !bindings) {
        return fsk_loader_out_of_memory(context->loader);
    }
    *set = (fsk_model_set){
        .allocator = arena->allocator, .assets = assets, .lighting = &config->lighting};
    set_loader load = {.loader = context->loader, .resources = context->resources, .set = set};
    for (int i = node->index; i < config->node_count; i++) {
        if (config->nodes[i]->kind->load == node->kind->load && can_load(config, i)) {
            load.models[load.model_count] = (fsk_model_node *)config->nodes[i];
            load.models[load.model_count++]->set = set;
            config->nodes[i]->is_hidden_by_head = config->occluder;
        }
    }
    return load_all(&load, bindings, context);
}

void fsk_model_set_unload(fsk_node *node) {
    fsk_model_set *set = ((fsk_model_node *)node)->set;
    if (!set) {
        return;
    }
    for (size_t index = 0; index < set->asset_count; index++) {
        fsk_asset_release(&set->assets[index], &set->allocator);
    }
    fsk_templates_destroy(set->templates);
    // The set's other nodes then have nothing left to release.
    *set = (fsk_model_set){0};
}
