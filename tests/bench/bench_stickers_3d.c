// Five faces, each with a skinned sticker in a cross-fade, beside copying the vertices that they
// come to.
#include "player/harness.h"
#include "support/random.h"
#include "support/timing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FACES = 5,
    JOINTS = 64,
    VERTICES = 10000,
    JOINT_SETS = 200,
    KEYS = 25,
    ROUNDS = 1000,
};

typedef struct model_data {
    float positions[VERTICES][3], normals[VERTICES][3], weights[VERTICES][4];
    uint8_t joints[VERTICES][4];
    float times[KEYS], rotations[2 * JOINTS][KEYS][4];
} model_data;

static void invent_data(model_data *data) {
    rng random = {1};
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        const int set = vertex * JOINT_SETS / VERTICES;
        const int stride = 1 + set / JOINTS;
        for (int i = 0; i < 4; i++) {
            data->joints[vertex][i] = (uint8_t)((set + i * stride) % JOINTS);
            data->weights[vertex][i] = random_between(&random, 0.1f, 0.4f);
        }
        for (int axis = 0; axis < 3; axis++) {
            data->positions[vertex][axis] = random_between(&random, -0.05f, 0.05f);
        }
        data->normals[vertex][vertex % 3] = 1;
    }
    for (int key = 0; key < KEYS; key++) {
        data->times[key] = (float)key / 24;
        for (int track = 0; track < 2 * JOINTS; track++) {
            const float half_angle = 0.2f * sinf(0.26f * (float)key + (float)track);
            data->rotations[track][key][track % 3] = sinf(half_angle);
            data->rotations[track][key][3] = cosf(half_angle);
        }
    }
}

static void write_accessor(FILE *json, const char *type, int component, int count, size_t offset) {
    fprintf(json, "%s{'bufferView':0,'type':'%s','componentType':%d,'count':%d,'byteOffset':%zu}",
            offset ? "," : "", type, component, count, offset);
}

static void write_clip(FILE *json, int clip) {
    fprintf(json, "%s{'name':'clip%d','samplers':[", clip ? "," : "", clip);
    for (int joint = 0; joint < JOINTS; joint++) {
        fprintf(json, "%s{'input':4,'output':%d}", joint ? "," : "", 5 + clip * JOINTS + joint);
    }
    fputs("],'channels':[", json);
    for (int joint = 0; joint < JOINTS; joint++) {
        fprintf(json, "%s{'sampler':%d,'target':{'node':%d,'path':'rotation'}}", joint ? "," : "",
                joint, joint);
    }
    fputs("]}", json);
}

// The joints are eight chains of eight.
static void write_gltf(FILE *json) {
    fputs("{'asset':{'version':'2.0'},'nodes':[", json);
    for (int joint = 0; joint < JOINTS; joint++) {
        fprintf(json, joint % 8 < 7 ? "{'translation':[0,0.01,0],'children':[%d]}," : "{},",
                joint + 1);
    }
    fputs("{'mesh':0,'skin':0}],'skins':[{'joints':[0", json);
    for (int joint = 1; joint < JOINTS; joint++) {
        fprintf(json, ",%d", joint);
    }
    fprintf(json,
            "]}],'meshes':[{'primitives':[{'mode':5,'attributes':{'POSITION':0,'NORMAL':1,"
            "'WEIGHTS_0':2,'JOINTS_0':3}}]}],'buffers':[{'uri':'rig.bin','byteLength':%zu}],"
            "'bufferViews':[{'buffer':0,'byteLength':%zu}],'accessors':[",
            sizeof(model_data), sizeof(model_data));
    write_accessor(json, "VEC3", 5126, VERTICES, offsetof(model_data, positions));
    write_accessor(json, "VEC3", 5126, VERTICES, offsetof(model_data, normals));
    write_accessor(json, "VEC4", 5126, VERTICES, offsetof(model_data, weights));
    write_accessor(json, "VEC4", 5121, VERTICES, offsetof(model_data, joints));
    write_accessor(json, "SCALAR", 5126, KEYS, offsetof(model_data, times));
    for (size_t track = 0; track < 2 * (size_t)JOINTS; track++) {
        write_accessor(json, "VEC4", 5126, KEYS,
                       offsetof(model_data, rotations) + track * sizeof(float[KEYS][4]));
    }
    fputs("],'animations':[", json);
    write_clip(json, 0);
    write_clip(json, 1);
    fputs("]}", json);
}

static fsk_pack *make_pack(void) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, "{'nodes':[{'type':'3dAnim','dirname':'m','model':'rig.gltf',"
                                    "'facePos':43,'maxcount':5,'reactions':[{'trigger':'mouthOpen',"
                                    "'clip':'clip1','fade':5000}]}]}");
    model_data *data = calloc(1, sizeof *data);
    invent_data(data);
    write_file(make_path("%s/m/rig.bin", folder.text).text, data, sizeof *data);
    free(data);

    char *text = NULL;
    size_t size = 0;
    FILE *json = open_memstream(&text, &size);
    write_gltf(json);
    fclose(json);
    harness_write_json(make_path("%s/m/rig.gltf", folder.text).text, text);
    free(text);

    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    return pack;
}

typedef struct timings {
    double update_ns[ROUNDS], update_again_ns[ROUNDS], build_ns[ROUNDS], copy_ns[ROUNDS];
} timings;

// The steps are short, so that all of them lie within the one fade.
static double time_update(const harness *app, int step) {
    const double start = thread_time_ns();
    fsk_player_update(app->player, 200000 + step * 2000, NULL);
    return thread_time_ns() - start;
}

// The first update finds the caches full of other work, as in an app; the second does not.
static void time_round(const harness *app, int round, timings *times) {
    static fsk_shape_vertex copies[2][FACES * VERTICES];
    times->update_ns[round] = time_update(app, 2 * round);
    times->update_again_ns[round] = time_update(app, 2 * round + 1);
    const double start = thread_time_ns();
    fsk_player_build(app->player, &app->view, app->list, NULL);
    const double built = thread_time_ns();
    memcpy(copies[round % 2], copies[1 - round % 2], sizeof copies[0]);
    __asm__ volatile("" : : "r"(copies) : "memory");
    times->copy_ns[round] = thread_time_ns() - built;
    times->build_ns[round] = built - start;
}

static void report(const char *step, double *times_ns, double copy_ns) {
    const double time_ns = median(times_ns, ROUNDS);
    printf("  %-26s %6.1f us, %.1f copies\n", step, time_ns / 1e3, time_ns / copy_ns);
}

int main(void) {
    harness *app = harness_play(make_pack());
    harness_face faces[FACES];
    for (int face = 0; face < FACES; face++) {
        faces[face] =
            (harness_face){face, .x_px = 360, .y_px = 200.0f * (float)face, .jaw_open = 1};
    }
    harness_step(app, 0, faces, FACES);
    harness_step(app, 200, faces, FACES);
    const size_t calls = app->heap.calls;

    static timings times;
    for (int round = 0; round < ROUNDS; round++) {
        time_round(app, round, &times);
    }
    printf("%u stickers of %d vertices, %d joints and %d joint sets; %zu allocations\n",
           app->list->placements.count, VERTICES, JOINTS, JOINT_SETS, app->heap.calls - calls);
    const double copy_ns = median(times.copy_ns, ROUNDS);
    report("copying the vertices", times.copy_ns, copy_ns);
    report("update, after other work", times.update_ns, copy_ns);
    report("update, after an update", times.update_again_ns, copy_ns);
    report("build", times.build_ns, copy_ns);
    harness_destroy(app);
    return 0;
}
