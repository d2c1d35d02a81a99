#include "sheet_model.h"

#include "import/model_files.h"
#include "toolkit/failure.h"
#include "toolkit/file.h"

#include <facesticker/model.h>

#include <cJSON.h>
#include <cglm/cglm.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_FILES = 256,
    MAX_FILE_MIB = 512,
};

// A hard light from above shows the shape of a face that has no texture.
static const char config_start[] =
    "{\"occluder\": false, \"lighting\": {\"direction\": [-0.25, 0.9, 0.45], "
    "\"color\": [1, 1, 1], \"ambient\": [0.05, 0.05, 0.05]}, \"nodes\": [{\"type\": \"3dModel\", "
    "\"dirname\": \"model\", \"facePos\": 43, \"maxcount\": 1, \"emotion\": \"neutral\"}]}";

typedef struct pack_file {
    char path[512]; ///< In the pack.
    char *bytes;
    size_t size;
} pack_file;

typedef struct character {
    const character_request *request;
    const char *model_name; ///< The end of its path.
    pack_file files[MAX_FILES];
    size_t file_count;
    pack_file *templates; ///< Or NULL.

    fsk_model *model;
    fsk_instance *instance;
    const char **target_names;
    fsk_shape_set *links;
    uint32_t target_count;
    vec3 *at_rest, *morphed;
} character;

static const char *file_name(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static pack_file *find_file_in_pack(character *made, const char *path) {
    for (size_t i = 0; i < made->file_count; i++) {
        if (strcmp(made->files[i].path, path) == 0) {
            return &made->files[i];
        }
    }
    return NULL;
}

static fsk_result add_file(character *made, const char *from, const char *folder, const char *name,
                           pack_file **added, fsk_error *error) {
    pack_file file = {0};
    snprintf(file.path, sizeof file.path, "%s%s", folder, name);
    *added = find_file_in_pack(made, file.path);
    if (*added) {
        return FSK_OK;
    }
    // The last entry is kept for config.json.
    if (made->file_count == MAX_FILES - 1) {
        return FAILURE(error, FSK_ERROR_LIMIT, "%s: the limit is %d files", from, MAX_FILES - 1);
    }
    TRY(file_load(from, MAX_FILE_MIB, &file.bytes, &file.size, error));
    *added = &made->files[made->file_count++];
    **added = file;
    return FSK_OK;
}

// The pack gets exactly the files that the model asks for.
static const void *add_model_file(void *user, const char *name, size_t *size_bytes) {
    character *made = user;
    char path[PATH_MAX];
    pack_file *added = NULL;
    fsk_error error = {0};
    if (!model_files_find(made->request->model_path, name, path) ||
        add_file(made, path, "model/", name, &added, &error) != FSK_OK) {
        return NULL;
    }
    *size_bytes = added->size;
    return added->bytes;
}

static fsk_result open_model(character *made, fsk_error *error) {
    const char *path = made->request->model_path;
    made->model_name = file_name(path);
    pack_file *file = NULL;
    TRY(add_file(made, path, "model/", made->model_name, &file, error));
    TRY(model_files_check_output(made->request->output_path, path, file->bytes, file->size, error));
    const fsk_model_options options = FSK_INIT(fsk_model_options, .name = path, .exact_clips = true,
                                               .find_file = add_model_file, .user = made);
    TRY(fsk_model_open_memory(file->bytes, file->size, &options, &made->model, error));
    TRY(fsk_instance_create(made->model, NULL, &made->instance, error));

    const fsk_model_info *info = fsk_model_get_info(made->model);
    made->target_count = fsk_skeleton_weight_count(info->skeleton);
    made->target_names = calloc(made->target_count + 1, sizeof *made->target_names);
    made->links = calloc(made->target_count + 1, sizeof *made->links);
    made->at_rest = calloc(info->max_vertex_count + 1, sizeof(vec3));
    made->morphed = calloc(info->max_vertex_count + 1, sizeof(vec3));
    const bool allocated = made->target_names && made->links && made->at_rest && made->morphed;
    return allocated ? FSK_OK : OUT_OF_MEMORY(error);
}

static fsk_result link_shapes(character *made, fsk_shape_set *lacking, fsk_error *error) {
    for (uint32_t i = 0; i < made->target_count; i++) {
        made->target_names[i] = fsk_model_weight_name(made->model, i);
    }
    TRY(fsk_shape_links_find(made->target_names, made->target_count, made->request->aliases,
                             made->links, lacking, error));
    if (__builtin_popcountll(*lacking) < FSK_SHAPE_COUNT) {
        return FSK_OK;
    }
    failure_set(error, FSK_ERROR_FORMAT,
                "%s: no morph target has an ARKit name; map them with --shape. Its targets are:%s",
                made->request->model_path, made->target_count > 0 ? "" : " none");
    for (uint32_t i = 0; i < made->target_count; i++) {
        failure_set(error, FSK_ERROR_FORMAT, "%s \"%s\"", error->message, made->target_names[i]);
    }
    return FSK_ERROR_FORMAT;
}

static void deform(const character *made, uint32_t primitive, vec3 *positions) {
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = *positions, .stride_bytes = sizeof(vec3));
    fsk_instance_deform(made->instance, primitive, &output, NULL);
}

// A jaw target also moves the neck slightly, so count only vertices that move at least half as far
// as the farthest.
static void include_moved(const character *made, uint32_t vertex_count, vec3 box[2]) {
    float farthest = 0;
    for (uint32_t i = 0; i < vertex_count; i++) {
        farthest = fmaxf(farthest, glm_vec3_distance(made->at_rest[i], made->morphed[i]));
    }
    for (uint32_t i = 0; i < vertex_count; i++) {
        if (glm_vec3_distance(made->at_rest[i], made->morphed[i]) > 0.5f * farthest) {
            glm_vec3_minv(box[0], made->at_rest[i], box[0]);
            glm_vec3_maxv(box[1], made->at_rest[i], box[1]);
        }
    }
}

// A model may be a whole body, in any unit; its face is what its shapes move.
static void find_face(const character *made, vec3 box[2]) {
    const fsk_model_info *info = fsk_model_get_info(made->model);
    float *weights = fsk_pose_weights(fsk_instance_pose(made->instance));
    glm_aabb_invalidate(box);
    for (uint32_t index = 0; index < info->primitive_count; index++) {
        const fsk_primitive *primitive = fsk_model_get_primitive(made->model, index);
        deform(made, index, made->at_rest);
        for (uint32_t i = 0; i < primitive->weight_count; i++) {
            const uint32_t target = primitive->first_weight + i;
            if (made->links[target]) {
                weights[target] += 1;
                deform(made, index, made->morphed);
                weights[target] -= 1;
                include_moved(made, primitive->vertex_count, box);
            }
        }
    }
    if (box[1][0] <= box[0][0]) {
        memcpy(box[0], info->bounds_min, sizeof(vec3));
        memcpy(box[1], info->bounds_max, sizeof(vec3));
    }
}

static fsk_result write_config(character *made, fsk_error *error) {
    const character_request *request = made->request;
    vec3 face[2];
    vec3 centre;
    find_face(made, face);
    glm_aabb_center(face, centre);
    // Width is more reliable than height: targets may also move the scalp or the throat.
    const float width = fmaxf(face[1][0] - face[0][0], 0.6f * (face[1][1] - face[0][1]));
    const float ratio = request->face_width_m / width;

    cJSON *config = cJSON_Parse(config_start);
    cJSON_AddStringToObject(config, "expressions", made->templates ? made->templates->path : "");
    cJSON *node = cJSON_GetArrayItem(cJSON_GetObjectItem(config, "nodes"), 0);
    cJSON_AddStringToObject(node, "model", made->model_name);
    cJSON_AddNumberToObject(node, "ratio", ratio);
    cJSON_AddNumberToObject(node, "offsetX", -ratio * centre[0]);
    cJSON_AddNumberToObject(node, "offsetY", -ratio * centre[1]);
    cJSON_AddNumberToObject(node, "offsetZ", -ratio * face[1][2]);
    cJSON *shapes = cJSON_AddObjectToObject(node, "shapes");
    for (int shape = 0; shape < FSK_SHAPE_COUNT; shape++) {
        if (request->aliases[shape]) {
            cJSON_AddStringToObject(shapes, fsk_shape_name(shape), request->aliases[shape]);
        }
    }
    char *text = cJSON_Print(config);
    cJSON_Delete(config);
    if (!text) {
        return OUT_OF_MEMORY(error);
    }
    made->files[made->file_count++] = (pack_file){"config.json", text, strlen(text)};
    return FSK_OK;
}

static bool list_files(void *user, fsk_file_visitor visit, void *context) {
    const character *made = user;
    for (size_t i = 0; i < made->file_count; i++) {
        if (!visit(context, made->files[i].path, made->files[i].size)) {
            break;
        }
    }
    return true;
}

static bool read_file(void *user, const char *path, void *buffer, size_t size_bytes) {
    const pack_file *file = find_file_in_pack(user, path);
    if (file) {
        memcpy(buffer, file->bytes, size_bytes);
    }
    return file != NULL;
}

static fsk_result make_pack(character *made, fsk_pack **pack, fsk_shape_set *lacking,
                            fsk_error *error) {
    TRY(open_model(made, error));
    TRY(link_shapes(made, lacking, error));
    const char *templates = made->request->templates_path;
    if (templates) {
        TRY(output_check_input(made->request->output_path, templates, error));
        TRY(add_file(made, templates, "templates/", file_name(templates), &made->templates, error));
    }
    TRY(write_config(made, error));
    // Models are never streamed, so the pack is done with the files once it is open.
    const fsk_file_source source =
        FSK_INIT(fsk_file_source, .list = list_files, .read = read_file, .user = made);
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .memory_budget_bytes = 1 << 30);
    return fsk_pack_open_source(&source, &options, pack, error);
}

fsk_result character_open(const character_request *request, fsk_pack **pack, fsk_shape_set *lacking,
                          fsk_error *error) {
    character made = {.request = request};
    const fsk_result result = make_pack(&made, pack, lacking, error);
    for (size_t i = 0; i < made.file_count; i++) {
        free(made.files[i].bytes);
    }
    free(made.at_rest);
    free(made.morphed);
    free(made.links);
    free(made.target_names);
    fsk_instance_destroy(made.instance);
    fsk_model_destroy(made.model);
    return result;
}
