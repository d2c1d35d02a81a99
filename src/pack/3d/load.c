#include "pack/3d/load.h"

#include "gltf/limits.h"
#include "gltf/model_source.h"
#include "pack/3d/occluder.h"
#include "pack/3d/solidity.h"
#include "pack/3d/textures.h"

#include <stdio.h>
#include <string.h>

typedef struct loader {
    fsk_loader *of_pack;
    const fsk_config *config;
    size_t budget_bytes;
    fsk_pack_models *models;
    size_t model_bytes; // What the opened models hold outside the arena.
    fsk_error error;
} loader;

// With the shelf's GPU copy.
static size_t used_bytes(const loader *load) {
    return load->model_bytes + load->models->arena.size_bytes + load->models->shelf.size_bytes;
}

static size_t spare_bytes(const loader *load) {
    const size_t budget = load->budget_bytes;
    return budget > used_bytes(load) ? budget - used_bytes(load) : 0;
}

// Gives NULL for a file that is absent, and fails for a name that could mean two.
static fsk_result find_file(loader *load, const char *folder, const char *name,
                            const fsk_source_file **file) {
    char path[FSK_MAX_PATH_BYTES + 2]; // A path that is cut is still too long to match a file.
    snprintf(path, sizeof path, "%s%s%s%s", load->of_pack->folder, folder, folder[0] ? "/" : "",
             name);
    return fsk_source_look_up(load->of_pack->source, path, file, &load->error);
}

static fsk_result fail_missing_model(loader *load, const fsk_node_config *node) {
    fsk_error_set(&load->error, FSK_ERROR_FILE,
                  "%s.model is \"%s\", but there is no such file in %s; the pack's models are",
                  node->label, node->model.file, node->dirname);
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(load->of_pack->source, &count);
    const char *separator = ":";
    for (size_t index = 0; index < count; index++) {
        const char *path = files[index].path;
        if (fsk_path_ends_with(path, ".glb") || fsk_path_ends_with(path, ".gltf")) {
            fsk_error_append(&load->error, "%s %s", separator, path);
            separator = ",";
        }
    }
    fsk_error_append(&load->error, "%s", separator[0] == ':' ? " none" : "");
    return FSK_ERROR_FILE;
}

// Each use of a primitive is laid out, and its buffers are compared with all that are there.
static uint64_t laying_out_work(const fsk_model *model, const fsk_buffer_shelf *shelf) {
    const uint32_t count = fsk_model_get_info(model)->primitive_count;
    uint64_t work = (uint64_t)count * (count + shelf->count) * 2;
    for (uint32_t index = 0; index < count; index++) {
        const fsk_primitive *primitive = fsk_model_get_primitive(model, index);
        work += ((uint64_t)primitive->vertex_count * (8 + primitive->weight_count / 8) +
                 primitive->triangle_count * 2ULL) *
                FSK_GLTF_WORK_PER_NUMBER;
    }
    return work;
}

static fsk_result open_asset(loader *load, const char *path, bool moves, const fsk_asset **opened) {
    fsk_pack_models *models = load->models;
    fsk_asset *asset = models->assets;
    for (; asset != models->assets + models->asset_count; asset++) {
        if (asset->moves == moves && strcmp(asset->path, path) == 0) {
            *opened = asset;
            return FSK_OK;
        }
    }
    *asset = (fsk_asset){.path = fsk_arena_text(&models->arena, path),
                         .moves = moves,
                         .first_texture = (int)models->texture_count};
    if (!asset->path) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    // Zero would mean the default.
    const fsk_model_options options =
        FSK_INIT(fsk_model_options, .allocator = models->arena.allocator,
                 .max_bytes = spare_bytes(load) + 1);
    FSK_TRY(
        fsk_model_open_source(load->of_pack->source, path, &options, &asset->model, &load->error));
    models->asset_count++;
    models->texture_count += fsk_model_get_info(asset->model)->image_count;
    load->model_bytes += fsk_model_get_info(asset->model)->size_bytes;
    FSK_TRY(fsk_loader_spend(load->of_pack, laying_out_work(asset->model, &models->shelf)));
    if (fsk_asset_lay_out(asset, &models->shelf) != FSK_OK) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    *opened = asset;
    return FSK_OK;
}

static fsk_result load_node(loader *load, int index) {
    const fsk_node_config *node = &load->config->nodes[index];
    fsk_problems *problems = &load->of_pack->problems;
    fsk_role *roles = load->models->roles;
    const fsk_source_file *file = NULL;
    if (find_file(load, node->dirname, node->model.file, &file) != FSK_OK) {
        fsk_error_prefix(&load->error, "%s.model: ", node->label);
        return fsk_problems_add(problems, &load->error);
    }
    if (!file) {
        fail_missing_model(load, node);
        return fsk_problems_add(problems, &load->error);
    }
    load->of_pack->file_in_hand = file->path;
    if (open_asset(load, file->path, fsk_role_moves(node), &roles[index].asset) != FSK_OK) {
        fsk_error_prefix(&load->error, "%s: ", node->label);
        return fsk_problems_add(problems, &load->error);
    }
    if (roles[index].asset->part_count == 0) {
        fsk_problems_warn(problems, "%s: %s has no triangles, so nothing is drawn", node->label,
                          file->path);
    }
    const int carrier = node->model.attach_node;
    return fsk_role_resolve(&roles[index], node, carrier == FSK_NONE ? NULL : roles[carrier].asset,
                            &load->models->arena, problems);
}

// For a model that moves, each face has poses, a morphed and a deformed copy of the vertices, and
// further copies in one draw list and on the GPU.
static size_t bytes_a_face(const fsk_asset *asset) {
    if (!asset || !asset->moves) {
        return 0;
    }
    const fsk_skeleton *skeleton = fsk_model_get_info(asset->model)->skeleton;
    const size_t weights = fsk_skeleton_weight_count(skeleton);
    const size_t vertices = asset->deformed_count * (weights > 0 ? 2 : 1) + asset->copied_count * 2;
    return vertices * sizeof(fsk_shape_vertex) + (size_t)fsk_skeleton_joint_count(skeleton) * 512 +
           weights * 32 + asset->part_count * sizeof(fsk_draw_command) + 4096;
}

static uint64_t bytes_for_faces(const loader *load, int most_faces) {
    uint64_t total = 0;
    for (int node = 0; node < load->config->node_count; node++) {
        const fsk_role *role = &load->models->roles[node];
        total += (uint64_t)bytes_a_face(role->asset) *
                 (uint64_t)(role->max_faces < most_faces ? role->max_faces : most_faces);
    }
    return total;
}

// Further faces may take what is left, or half of it where there are textures to make room for.
static fsk_result share_among_faces(loader *load, size_t *face_bytes) {
    const fsk_config *config = load->config;
    const size_t share = spare_bytes(load) / (load->models->texture_count > 0 ? 2 : 1);
    int most_faces = FSK_MAX_FACES;
    while (most_faces > 1 && bytes_for_faces(load, most_faces) > share) {
        most_faces--;
    }
    const uint64_t needed = used_bytes(load) + bytes_for_faces(load, most_faces);
    if (needed > load->budget_bytes) {
        return FSK_FAIL(&load->error, FSK_ERROR_LIMIT,
                        "the pack's meshes need %.1f MiB, but the memory budget leaves them %.1f "
                        "MiB; use fewer vertices or morph targets",
                        (double)needed / 1048576.0, (double)load->budget_bytes / 1048576.0);
    }
    for (int node = 0; node < config->node_count; node++) {
        fsk_role *role = &load->models->roles[node];
        if (bytes_a_face(role->asset) > 0 && role->max_faces > most_faces) {
            role->max_faces = most_faces;
            fsk_problems_warn(&load->of_pack->problems,
                              "%s: the memory budget has room for this model on %d faces; set "
                              "maxcount to that, or use fewer vertices",
                              config->nodes[node].label, most_faces);
        }
    }
    *face_bytes = (size_t)bytes_for_faces(load, most_faces);
    return FSK_OK;
}

static fsk_result load_templates(loader *load) {
    const char *name = load->config->expressions;
    fsk_templates_options options =
        FSK_INIT(fsk_templates_options, .allocator = load->models->arena.allocator,
                 .overrides_file_name = name);
    const fsk_source_file *file = NULL;
    FSK_TRY(name ? find_file(load, "", name, &file) : FSK_OK);
    if (name && !file) {
        return FSK_FAIL(&load->error, FSK_ERROR_FILE,
                        "expressions is \"%s\", but the pack has no such file", name);
    }
    if (file && file->size_bytes > FSK_MAX_CONFIG_BYTES) {
        return FSK_FAIL(&load->error, FSK_ERROR_LIMIT, "%s is over the limit of 1 MiB", name);
    }
    if (!file) {
        return fsk_templates_create(&options, &load->models->templates, &load->error);
    }
    options.overrides_size_bytes = (size_t)file->size_bytes;
    char *text = fsk_alloc(&options.allocator, options.overrides_size_bytes);
    if (!text) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    options.overrides = text;
    fsk_result result = fsk_source_read(load->of_pack->source, file, text,
                                        options.overrides_size_bytes, &load->error);
    if (result == FSK_OK) {
        result = fsk_templates_create(&options, &load->models->templates, &load->error);
    }
    fsk_free(&options.allocator, text);
    return result;
}

static fsk_result report_progress(loader *load, float share) {
    return fsk_loader_progress_between(load->of_pack, FSK_PROGRESS_MEASURED,
                                       load->of_pack->progress_after_models, share);
}

static fsk_result load_shared_parts(loader *load, fsk_models_summary *summary) {
    fsk_pack_models *models = load->models;
    if (fsk_occluder_lay_out(&models->occluder, &models->shelf) != FSK_OK) {
        return FSK_FAIL_MEMORY(&load->error);
    }
    size_t face_bytes = 0;
    FSK_TRY(share_among_faces(load, &face_bytes));
    summary->gpu_bytes = models->shelf.size_bytes;
    FSK_TRY(report_progress(load, 0.5f));
    FSK_TRY(fsk_model_textures_load(models, load->of_pack, spare_bytes(load) - face_bytes,
                                    &summary->gpu_bytes, &load->error));
    FSK_TRY(fsk_find_solid_parts(models, &load->error));
    summary->textures = models->textures;
    summary->texture_count = models->texture_count;
    summary->cpu_bytes = load->model_bytes + models->arena.size_bytes + face_bytes;
    return FSK_OK;
}

static fsk_result load_all(loader *load, fsk_models_summary *summary) {
    const fsk_config *config = load->config;
    // Before the models take their memory, since a large expression file takes much to parse.
    fsk_result first = load_templates(load);
    if (first != FSK_OK) {
        fsk_problems_add(&load->of_pack->problems, &load->error);
    }
    for (int index = 0; index < config->node_count && first != FSK_ERROR_MEMORY; index++) {
        const fsk_node_config *node = &config->nodes[index];
        // A node that the config reader has refused lacks these.
        if (fsk_node_is_3d(node) && node->dirname && node->model.file) {
            FSK_TRY(report_progress(load, 0.5f * (float)index / (float)config->node_count));
            const fsk_result result = load_node(load, index);
            first = first == FSK_OK ? result : first;
            FSK_TRY(fsk_loader_progress(load->of_pack, 0));
            load->of_pack->file_in_hand = NULL;
        }
    }
    FSK_TRY(first);
    const fsk_result result = load_shared_parts(load, summary);
    return result == FSK_OK || result == FSK_ERROR_CANCELLED
               ? result
               : fsk_problems_add(&load->of_pack->problems, &load->error);
}

fsk_result fsk_pack_models_load(fsk_loader *pack_loader, size_t budget_bytes,
                                fsk_models_summary *summary) {
    fsk_pack *pack = pack_loader->pack;
    const int node_count = pack->config.node_count;
    fsk_arena arena = {.allocator = pack->arena.allocator};
    fsk_pack_models *made = FSK_ARENA_NEW(&arena, fsk_pack_models, 1);
    fsk_asset *assets = FSK_ARENA_NEW(&arena, fsk_asset, node_count);
    fsk_role *roles = FSK_ARENA_NEW(&arena, fsk_role, node_count);
    if (!made || !assets || !roles) {
        fsk_arena_release(&arena);
        return fsk_loader_out_of_memory(pack_loader);
    }
    *made = (fsk_pack_models){
        .arena = arena, .assets = assets, .roles = roles, .shelf = {.arena = &made->arena}};
    loader load = {.of_pack = pack_loader,
                   .config = &pack->config,
                   .budget_bytes = budget_bytes,
                   .models = made};
    const fsk_result result = load_all(&load, summary);
    if (result != FSK_OK) {
        fsk_pack_models_free(made);
        return result;
    }
    pack->models = made;
    return FSK_OK;
}

void fsk_pack_models_free(fsk_pack_models *models) {
    if (!models) {
        return;
    }
    for (size_t index = 0; index < models->asset_count; index++) {
        fsk_asset_release(&models->assets[index], &models->arena.allocator);
    }
    fsk_templates_destroy(models->templates);
    fsk_free(&models->arena.allocator, models->shelf.buffers);
    fsk_arena_release(&models->arena);
}
