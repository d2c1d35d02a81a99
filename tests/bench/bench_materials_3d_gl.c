// What each kind of material costs on a card of 600x600 px, as multiples of an unlit one. The time
// is the process's, so it includes a software renderer's threads.
#include "gl/fixture.h"
#include "gltf/fixture.h"
#include "nodes/tile_3d.h"
#include "support/packs.h"
#include "support/timing.h"

#include <GLES2/gl2.h>

#include <stdio.h>
#include <time.h>

enum {
    ROUNDS = 21,
    MAP_SIDE_PX = 512,
};

#define MAP(name, index) "'" name "Texture':{'index':" #index "}"
#define FULL                                                                                       \
    "'pbrMetallicRoughness':{" MAP("baseColor", 0) "," MAP("metallicRoughness", 1) "}," MAP(       \
        "occlusion", 1) "," MAP("normal", 2) "," MAP("emissive", 3) ",'emissiveFactor':[0.1,0,0]"

static const struct {
    const char *name, *lighting, *material;
} cases[] = {
    {"unlit", "", "'extensions':{'KHR_materials_unlit':{}}"},
    {"matte", "", "'pbrMetallicRoughness':{'metallicFactor':0}"},
    {"polished metal", "", "'pbrMetallicRoughness':{'roughnessFactor':0.3}"},
    {"all five maps", "", FULL},
    {"and matchCamera", "'matchCamera':true", FULL},
};
#define CASE_COUNT (int)(sizeof cases / sizeof *cases)

static harness *play(int index) {
    const path folder = tile_write_pack(
        make_path("{'lighting':{%s},'nodes':[{'type':'3dModel'," MODEL "}]}", cases[index].lighting)
            .text,
        (tile_model){0});
    const path model = make_path(
        ONE_NODE
        "'meshes':[{'primitives':[%s]}],'materials':[{%s}],'textures':[{'source':0},{'source':1},"
        "{'source':2},{'source':3}],'images':[{'uri':'0.png'},{'uri':'1.png'},{'uri':'2.png'},{'"
        "uri':'3.png'}]",
        CARD(-0.14, 0.14, -0.14, 0.14, 0.05,
             ",'TEXCOORD_0':<VEC2 f32 0 1 1 1 0 0 1 0>},'material':0"),
        cases[index].material);
    fixture_write(make_path("%s/m/model.glb", folder.text).text, model.text);
    static uint8_t pixels[4 * MAP_SIDE_PX * MAP_SIDE_PX];
    for (int map = 0; map < 4; map++) {
        for (size_t i = 0; i < sizeof pixels; i++) {
            pixels[i] = (uint8_t)(i % 4 > 1 ? 255 : 100 + map + i / 64 % 50);
        }
        write_png(make_path("%s/m/%d.png", folder.text, map).text, MAP_SIDE_PX, MAP_SIDE_PX,
                  pixels);
    }
    harness *app = tile_play(folder);
    fsk_player_set_blocking(app->player, true);
    harness_step(app, 0, &(harness_face){.x_px = 360, .y_px = 640}, 1);
    return app;
}

int main(void) {
    gl_fixture gl;
    fixture_open(&gl, HARNESS_WIDTH_PX, HARNESS_HEIGHT_PX, NULL);
    harness *apps[CASE_COUNT];
    for (int i = 0; i < CASE_COUNT; i++) {
        apps[i] = play(i);
    }
    double times_ms[CASE_COUNT][ROUNDS];
    for (int i = 0; i < ROUNDS * CASE_COUNT; i++) {
        const clock_t start = clock();
        assert_ok(fsk_renderer_draw(gl.renderer, apps[i % CASE_COUNT]->list, &error));
        glFinish();
        times_ms[i % CASE_COUNT][i / CASE_COUNT] =
            1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
    }
    printf("On %s; medians of %d rounds\n", (const char *)glGetString(GL_RENDERER), ROUNDS);
    for (int i = 0; i < CASE_COUNT; i++) {
        const double time_ms = median(times_ms[i], ROUNDS);
        printf("  %-16s %6.1f ms %5.1f times\n", cases[i].name, time_ms,
               time_ms / median(times_ms[0], ROUNDS));
        harness_destroy(apps[i]);
    }
    fixture_close(&gl);
    return 0;
}
