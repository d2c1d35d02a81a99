// facesticker pose: a model's vertices at one moment of a clip.
#include "command.h"

#include <facesticker/model.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef float point[3];

static fsk_result find_clip(const fsk_model *model, const char *path, const char *wanted,
                            const fsk_clip **clip, fsk_error *error) {
    const uint32_t count = fsk_model_get_info(model)->clip_count;
    double index = 0;
    const bool is_index = parse_number(wanted, 0, count - 1.0, &index) && index == floor(index);
    *clip =
        is_index ? fsk_model_get_clip(model, (uint32_t)index) : fsk_model_find_clip(model, wanted);
    if (*clip) {
        return FSK_OK;
    }
    char names[sizeof error->message] = "none";
    size_t used = 0;
    for (uint32_t i = 0; i < count && used < sizeof names; i++) {
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%u \"%s\"", i ? ", " : "", i,
                                 fsk_clip_name(fsk_model_get_clip(model, i)));
    }
    return FAILURE(error, FSK_ERROR_ARGUMENT, "%s: there is no clip '%s'; the model has %s", path,
                   wanted, names);
}

// Puts one primitive's vertices into `points`, in the file's order.
static fsk_result deform(fsk_instance *instance, uint32_t index, const fsk_primitive *primitive,
                         point *scratch, point *points, fsk_error *error) {
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = scratch[0], .stride_bytes = sizeof(point));
    const fsk_result result = fsk_instance_deform(instance, index, &output, error);
    for (uint32_t i = 0; result == FSK_OK && i < primitive->vertex_count; i++) {
        if (!isfinite(scratch[i][0] + scratch[i][1] + scratch[i][2])) {
            return FAILURE(error, FSK_ERROR_LIMIT,
                           "the clip makes the coordinates of nodes[%u] overflow; check its keys",
                           primitive->node);
        }
        memcpy(points[primitive->file_vertices[i]], scratch[i], sizeof(point));
    }
    return result;
}

static void print_primitives(const fsk_model *model, point *points) {
    fputs("{\"primitives\":[", stdout);
    const fsk_primitive *primitive = NULL;
    for (uint32_t index = 0; (primitive = fsk_model_get_primitive(model, index)); index++) {
        printf("%s{\"node\":%u,\"primitive\":%u,\"positions\":[", index ? "," : "", primitive->node,
               primitive->index_in_mesh);
        for (uint32_t i = 0; i < primitive->file_vertex_count; i++, points++) {
            printf("%s[%.9g,%.9g,%.9g]", i ? "," : "", (*points)[0], (*points)[1], (*points)[2]);
        }
        fputs("]}", stdout);
    }
    puts("]}");
}

// Everything is deformed before anything is printed, so a failure prints no partial JSON.
static fsk_result print_pose(const fsk_model *model, fsk_instance *instance, fsk_error *error) {
    const fsk_model_info *info = fsk_model_get_info(model);
    size_t total = 0;
    for (uint32_t i = 0; i < info->primitive_count; i++) {
        total += fsk_model_get_primitive(model, i)->file_vertex_count;
    }
    point *points = calloc(total + info->max_vertex_count + 1, sizeof *points);
    if (!points) {
        return OUT_OF_MEMORY(error);
    }
    fsk_result result = FSK_OK;
    point *next = points;
    for (uint32_t i = 0; result == FSK_OK && i < info->primitive_count; i++) {
        const fsk_primitive *primitive = fsk_model_get_primitive(model, i);
        result = deform(instance, i, primitive, points + total, next, error);
        next += primitive->file_vertex_count;
    }
    if (result == FSK_OK) {
        print_primitives(model, points);
    }
    free(points);
    return result;
}

static int run(const arguments *given) {
    const char *path = argument_operand(given);
    const char *clip_name = argument_text(given, "clip");
    if (!clip_name && argument_number(given, "time", 0) != 0) {
        return usage_error(given, "--time needs --clip");
    }
    const fsk_model_options options = FSK_INIT(fsk_model_options, .skip_images = true,
                                               .exact_clips = argument_given(given, "exact"));
    fsk_error error;
    fsk_model *model = NULL;
    fsk_instance *instance = NULL;
    const fsk_clip *clip = NULL;
    fsk_result result = fsk_model_open(path, &options, &model, &error);
    if (result == FSK_OK && clip_name) {
        result = find_clip(model, path, clip_name, &clip, &error);
    }
    if (result == FSK_OK) {
        result = fsk_instance_create(model, NULL, &instance, &error);
    }
    if (result == FSK_OK && clip) {
        result = fsk_clip_sample(clip, (float)argument_number(given, "time", 0),
                                 fsk_instance_pose(instance), &error);
    }
    if (result == FSK_OK) {
        fsk_instance_update(instance);
        result = print_pose(model, instance, &error);
    }
    fsk_instance_destroy(instance);
    fsk_model_destroy(model);
    return exit_code(result, &error);
}

const command pose_command = {
    .name = "pose",
    .operand = "MODEL",
    .summary = "Print a glTF model's vertices as JSON, at rest or in a clip",
    .details = "Positions are in the model's space, in the file's own order.\n\n"
               "  facesticker pose fox.glb --clip Run --time 0.5\n",
    .options =
        {
            {"clip", "CLIP", "its index, or its name"},
            {"time", "SECONDS", "the time, clamped to the clip (default 0)", .type = OPTION_NUMBER,
             .min = -1e30, .max = 1e30},
            {"exact", NULL, "sample the authored keys, not the baked clip"},
        },
    .run = run,
};
