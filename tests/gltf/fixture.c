#include "gltf/fixture.h"

#include "support/files.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

const char RIGGED_FIXTURE[] =
    "'scene':0,'scenes':[{'nodes':[0,1]}],"
    "'nodes':[{'name':'body','mesh':0,'skin':0,'extras':{'note':'kept'}},"
    "  {'name':'root','children':[2]},{'name':'tip','translation':[0,1,0]}],"
    "'skins':[{'joints':[1,2],'inverseBindMatrices':"
    "  <MAT4 f32 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  1 0 0 0 0 1 0 0 0 0 1 0 0 -1 0 1>}],"
    "'meshes':[{'extras':{'targetNames':['smile']},'primitives':[{'material':0,"
    "  'indices':<SCALAR u8 0 1 2>,'targets':[{'POSITION':<VEC3 f32 0 0 0 0 0 1 0 0 0>}],"
    "  'attributes':{'POSITION':<VEC3 f32 0 0 0 1 0 0 0 2 0>,'TEXCOORD_0':<VEC2 u8n 0 0 255 0 0 "
    "255>,"
    "    'COLOR_0':<VEC3 f32 1 0 0 0 1 0 0 0 1>,'JOINTS_0':<VEC4 u8 0 0 0 0 0 0 0 0 1 0 0 0>,"
    "    'WEIGHTS_0':<VEC4 f32 1 0 0 0 1 0 0 0 1 0 0 0>}}]}],"
    "'materials':[{'name':'fur','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
    "'textures':[{'source':0}],'images':[{'bufferView':<view u8 137 80 78 71 13>}],"
    "'animations':["
    "  {'name':'bend','channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}],"
    "   'samplers':[{'input':<SCALAR f32 0 0.5 1>,'output':"
    "     <VEC4 f32 0 0 0 1  0 0 0.38268343 0.92387953  0 0 0.70710678 0.70710678>}]},"
    "  {'name':'smile','channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}],"
    "   'samplers':[{'input':<SCALAR f32 0 1>,'output':<SCALAR f32 0 1>}]}]";

static const struct {
    const char *name;
    int code;
    size_t size;
} COMPONENTS[] = {{"i8", 5120, 1},  {"u8", 5121, 1},  {"i16", 5122, 2},
                  {"u16", 5123, 2}, {"u32", 5125, 4}, {"f32", 5126, 4}};

enum {
    JSON,
    ACCESSORS,
    VIEWS,
    DATA,
    STREAM_COUNT
};

typedef struct builder {
    FILE *streams[STREAM_COUNT];
    int view_count, accessor_count;
} builder;

// Returns what follows the numbers.
static const char *add_numbers(FILE *data, const char *text, size_t component, size_t *count) {
    for (;; ++*count) {
        char *end = NULL;
        const double number = strtod(text, &end);
        if (end == text) {
            return text;
        }
        const float real = (float)number;
        const bool is_float = COMPONENTS[component].name[0] == 'f';
        const int64_t whole = is_float ? 0 : (int64_t)number;
        fwrite(is_float ? (const void *)&real : &whole, COMPONENTS[component].size, 1, data);
        text = end;
    }
}

// `text` follows a '<'. Returns what follows the '>'.
static const char *add_data(builder *to, const char *text) {
    char type[8];
    char name[8];
    int used = 0;
    assert_int_equal(sscanf(text, "%7s %7s%n", type, name, &used), 2);
    size_t component = 0;
    while (strncmp(name, COMPONENTS[component].name, strlen(COMPONENTS[component].name)) != 0) {
        component++;
    }
    const long offset = ftell(to->streams[DATA]);
    size_t count = 0;
    text = add_numbers(to->streams[DATA], text + used, component, &count);
    const size_t size = count * COMPONENTS[component].size;
    fwrite("\0\0\0", 1, -size % 4, to->streams[DATA]);
    const int extra = *text == '|' ? (int)strcspn(text + 1, ">") : 0;
    fprintf(to->streams[VIEWS], "%s{'buffer':0,'byteOffset':%ld,'byteLength':%zu%s%.*s}",
            to->view_count ? "," : "", offset, size, extra ? "," : "", extra, text + 1);
    if (strcmp(type, "view") == 0) {
        fprintf(to->streams[JSON], "%d", to->view_count);
    } else {
        const size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
        fprintf(to->streams[ACCESSORS],
                "%s{'bufferView':%d,'componentType':%d,'type':'%s','count':%zu,'normalized':%s}",
                to->accessor_count ? "," : "", to->view_count, COMPONENTS[component].code, type,
                count / (type[0] == 'M' ? side * side : side),
                strchr(name, 'n') ? "true" : "false");
        fprintf(to->streams[JSON], "%d", to->accessor_count++);
    }
    to->view_count++;
    return strchr(text, '>') + 1;
}

static char *wrap_as_glb(char *json, size_t json_size, const char *data, size_t data_size,
                         size_t *size) {
    double_quotes(json);
    const uint32_t start[] = {0x46546C67, 2, (uint32_t)(28 + json_size + data_size),
                              (uint32_t)json_size, 0x4E4F534A};
    const uint32_t chunk[] = {(uint32_t)data_size, 0x004E4942};
    char *glb = NULL;
    FILE *file = open_memstream(&glb, size);
    fwrite(start, sizeof start, 1, file);
    fwrite(json, 1, json_size, file);
    fwrite(chunk, sizeof chunk, 1, file);
    fwrite(data, 1, data_size, file);
    fclose(file);
    return glb;
}

char *fixture_glb(const char *text, size_t *size) {
    builder made = {0};
    char *parts[STREAM_COUNT];
    size_t sizes[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++) {
        made.streams[i] = open_memstream(&parts[i], &sizes[i]);
    }
    FILE *json = made.streams[JSON];
    fputc('{', json);
    while (*text) {
        text = *text == '<' ? add_data(&made, text + 1) : (fputc(*text, json), text + 1);
    }
    for (int i = ACCESSORS; i < STREAM_COUNT; i++) {
        fclose(made.streams[i]);
    }
    // Of two equal keys cJSON finds the first, so the text can override any of these.
    fprintf(json,
            ",'asset':{'version':'2.0'},'accessors':[%s],'bufferViews':[%s],"
            "'buffers':[{'byteLength':%zu}]}",
            parts[ACCESSORS], parts[VIEWS], sizes[DATA]);
    fprintf(json, "%*s", (int)(-(size_t)ftell(json) % 4), "");
    fclose(json);
    char *glb = wrap_as_glb(parts[JSON], sizes[JSON], parts[DATA], sizes[DATA], size);
    for (int i = 0; i < STREAM_COUNT; i++) {
        free(parts[i]);
    }
    return glb;
}

void fixture_write(const char *file, const char *text) {
    size_t size = 0;
    char *glb = fixture_glb(text, &size);
    write_file(file, glb, size);
    free(glb);
}

fsk_result fixture_try(const char *text, const fsk_model_options *options, fsk_model **model,
                       fsk_error *error) {
    size_t size = 0;
    char *glb = fixture_glb(text, &size);
    const fsk_result result = fsk_model_open_memory(glb, size, options, model, error);
    free(glb);
    return result;
}

fsk_model *fixture_model(const char *text) {
    fsk_model *model = NULL;
    assert_ok(fixture_try(text, &FSK_INIT(fsk_model_options, .exact_clips = true), &model, &error));
    return model;
}

posed_vertex *deform_in_file_order(const fsk_model *model, fsk_instance *instance,
                                   uint32_t primitive) {
    const fsk_primitive *about = fsk_model_get_primitive(model, primitive);
    if (!about) {
        FAIL("there is no primitive %u", primitive);
    }
    posed_vertex *ordered = calloc(2 * (size_t)about->vertex_count, sizeof *ordered);
    posed_vertex *written = ordered + about->vertex_count;
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = written->position, .normals = written->normal,
                 .tangents = written->tangent, .stride_bytes = sizeof *written);
    assert_ok(fsk_instance_deform(instance, primitive, &output, &error));
    for (uint32_t i = 0; i < about->vertex_count; i++) {
        ordered[about->file_vertices[i]] = written[i];
    }
    return ordered;
}

posed_vertex vertex_at(const fsk_model *model, const fsk_clip *clip, float time_s,
                       uint32_t primitive, uint32_t vertex) {
    fsk_instance *instance = NULL;
    assert_ok(fsk_instance_create(model, NULL, &instance, &error));
    if (clip) {
        assert_ok(fsk_clip_sample(clip, time_s, fsk_instance_pose(instance), &error));
        fsk_instance_update(instance);
    }
    posed_vertex *vertices = deform_in_file_order(model, instance, primitive);
    const posed_vertex found = vertices[vertex];
    free(vertices);
    fsk_instance_destroy(instance);
    return found;
}
