// Opens any bytes as a model, and uses whatever opens as a renderer would.
#include "fuzz/fuzz.h"

#include <facesticker/model.h>

#include <stdlib.h>

typedef struct input {
    const uint8_t *bytes;
    size_t size;
} input;

// Every external file is the input itself.
static const void *find_file(void *user, const char *path, size_t *size_bytes) {
    const input *file = user;
    require(path[0] != '/' && !(path[0] == '.' && path[1] == '.' && path[2] == '/'));
    *size_bytes = file->size;
    return file->bytes;
}

static void draw(const fsk_model *model, fsk_instance *instance) {
    const fsk_primitive *primitive = NULL;
    for (uint32_t index = 0; (primitive = fsk_model_get_primitive(model, index)); index++) {
        float *vertices = calloc(primitive->vertex_count, 10 * sizeof(float));
        const fsk_vertex_output output =
            FSK_INIT(fsk_vertex_output, .positions = vertices, .normals = vertices + 3,
                     .tangents = vertices + 6, .stride_bytes = 10 * sizeof(float));
        bool sound = fsk_instance_deform(instance, index, &output, NULL) == FSK_OK &&
                     primitive->material->base_texture.image <
                         (int32_t)fsk_model_get_info(model)->image_count;
        for (size_t i = 0; i < (size_t)primitive->triangle_count * 3; i++) {
            sound = sound && primitive->indices[i] < primitive->vertex_count &&
                    primitive->file_vertices[primitive->indices[i]] < primitive->file_vertex_count;
        }
        free(vertices);
        require(sound);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input file = {data, size};
    const fsk_model_options options =
        FSK_INIT(fsk_model_options, .max_bytes = 16 << 20, .exact_clips = size % 2,
                 .find_file = find_file, .user = &file);
    fsk_model *model = NULL;
    fsk_instance *instance = NULL;
    fsk_error error;
    if (fsk_model_open_memory(data, size, &options, &model, &error) == FSK_OK &&
        fsk_instance_create(model, NULL, &instance, &error) == FSK_OK) {
        const fsk_clip *clip = NULL;
        for (uint32_t i = 0; (clip = fsk_model_get_clip(model, i)); i++) {
            fsk_clip_sample(clip, 0.4f * fsk_clip_duration_s(clip), fsk_instance_pose(instance),
                            &error);
        }
        fsk_instance_update(instance);
        draw(model, instance);
    }
    fsk_instance_destroy(instance);
    fsk_model_destroy(model);
    return 0;
}
