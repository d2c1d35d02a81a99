// A 3D sticker from a model, fitted to its place.
#include "import/import.h"
#include "new/seat.h"

#include <facesticker/model.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct resting_model {
    fsk_model *model;
    fsk_instance *instance;
    vec3 *positions;
    triangle *triangles;
    size_t count;
} resting_model;

static fsk_result read_triangles(const char *path, resting_model *read, fsk_error *error) {
    const fsk_model_options options =
        FSK_INIT(fsk_model_options, .exact_clips = true, .skip_images = true);
    TRY(fsk_model_open(path, &options, &read->model, error));
    TRY(fsk_instance_create(read->model, NULL, &read->instance, error));
    const fsk_model_info *info = fsk_model_get_info(read->model);
    size_t count = 0;
    for (uint32_t i = 0; i < info->primitive_count; i++) {
        count += fsk_model_get_primitive(read->model, i)->triangle_count;
    }
    read->positions = calloc(info->max_vertex_count + 1, sizeof(vec3));
    read->triangles = calloc(count + 1, sizeof(triangle));
    if (!read->positions || !read->triangles) {
        return OUT_OF_MEMORY(error);
    }
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = *read->positions, .stride_bytes = sizeof(vec3));
    for (uint32_t i = 0; i < info->primitive_count; i++) {
        const fsk_primitive *primitive = fsk_model_get_primitive(read->model, i);
        TRY(fsk_instance_deform(read->instance, i, &output, error));
        for (size_t corner = 0; corner < 3 * (size_t)primitive->triangle_count; corner++) {
            memcpy(read->triangles[read->count + corner / 3].corners[corner % 3],
                   read->positions[primitive->indices[corner]], sizeof(vec3));
        }
        read->count += primitive->triangle_count;
    }
    return FSK_OK;
}

// An artist will edit these, so they get no more digits than count.
static double rounded(double number, double unit) {
    return round(number / unit) / round(1 / unit) + 0.0;
}

static void describe(new_pack *pack, seating seated, bool has_clips) {
    static const char *const offset_keys[] = {"offsetX", "offsetY", "offsetZ"};
    cJSON *node = pack->node;
    cJSON_AddTrueToObject(cJSON_AddObjectToObject(pack->config, "lighting"), "matchCamera");
    cJSON_AddStringToObject(node, "type", has_clips ? "3dAnim" : "3dModel");
    cJSON_AddStringToObject(node, "model", "model.glb");
    if (pack->place->seat == SEAT_AS_GLASSES) {
        cJSON_AddNumberToObject(node, "facePos", 43);
    } else {
        cJSON_AddStringToObject(node, "facePos", pack->place->name);
    }
    cJSON_AddNumberToObject(
        node, "ratio",
        rounded(seated.ratio, fmin(pow(10, floor(log10((double)seated.ratio)) - 4), 1)));
    for (int axis = 0; axis < 3; axis++) {
        cJSON_AddNumberToObject(node, offset_keys[axis], rounded(seated.offset[axis], 1e-4));
    }
    if (seated.yaw_degrees != 0) {
        cJSON_AddItemToObject(node, "rotation",
                              cJSON_CreateFloatArray((float[]){0, seated.yaw_degrees, 0}, 3));
    }
    snprintf(pack->contents, sizeof pack->contents, "a model");
}

fsk_result new_from_model(new_pack *pack, fsk_error *error) {
    if (pack->place->seat == SEAT_ON_SCREEN) {
        return FAILURE(error, FSK_ERROR_ARGUMENT, "a model needs a place on the face");
    }
    const pack_path path = new_pack_path(pack, "model.glb");
    TRY(import_model(pack->source, path.text, IMPORT_DEFAULT_TOLERANCE, false, error));
    resting_model read = {0};
    fsk_result result = read_triangles(path.text, &read, error);
    const seating seated = seat_model(read.triangles, read.count, pack->place, (float)pack->ratio);
    if (result == FSK_OK && !(read.count > 0 && isnormal(seated.ratio))) {
        result = FAILURE(error, FSK_ERROR_FORMAT, "%s: has no triangles to fit", pack->source);
    }
    if (result == FSK_OK) {
        describe(pack, seated, fsk_model_get_info(read.model)->clip_count > 0);
    }
    free(read.triangles);
    free(read.positions);
    fsk_instance_destroy(read.instance);
    fsk_model_destroy(read.model);
    return result;
}
