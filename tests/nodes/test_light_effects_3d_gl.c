// Metal, glass, environments, the camera's light and shadows, from a glTF file to pixels. Expected
// levels are worked out from glTF's formulas, PBR Neutral and sRGB.
#include "gltf/fixture.h"
#include "nodes/effects_gl.h"
#include "nodes/tile_3d.h"
#include "support/packs.h"

#include <GLES2/gl2.h>

#include <string.h>

// clang-format off
#define FOUR(numbers) numbers " " numbers " " numbers " " numbers
#define FACING(normal) ",'NORMAL':<VEC3 f32 " FOUR(normal) ">"
#define UVS ",'TEXCOORD_0':<VEC2 f32 0 1 1 1 0 0 1 0>,'TEXCOORD_1':<VEC2 f32 " FOUR("0.25 0.5") ">"
#define IMAGE "'textures':[{'source':0,'sampler':0}],'samplers':[{'magFilter':9728}],'images':[{'uri':'map.png'}],"
// A card of 6 by 4 cm in front of the eyes.
#define CARD_OF(attributes, material) \
    ONE_NODE IMAGE "'materials':[{" material "}],'meshes':[{'primitives':[" \
    CARD(-0.03, 0.03, -0.02, 0.02, 0.03, attributes "},'material':0") "]}]"
// Two cards that are turned to the left and to the right.
#define ROOF(material) \
    ONE_NODE "'materials':[{" material "}],'meshes':[{'primitives':[" \
    CARD(-0.03, 0, -0.02, 0.02, 0.03, FACING("-1 0 1") "},'material':0") "," \
    CARD(0, 0.03, -0.02, 0.02, 0.03, FACING("1 0 1") "},'material':0") "]}]"
#define PBR(keys) "'pbrMetallicRoughness':{" keys "}"
#define MATTE PBR("'metallicFactor':0,'baseColorFactor':[0.5,0.5,0.5,1]")
#define CHROME PBR("'roughnessFactor':0")
#define GLASS(color, keys) PBR("'metallicFactor':0,'roughnessFactor':0,'baseColorFactor':[" color ",1]") \
    ",'extensions':{'KHR_materials_transmission':{'transmissionFactor':1" keys "}}"
// clang-format on

typedef struct scene {
    const char *lighting, *model, *node_keys;
    pattern *camera;
    uint8_t map[2][4]; ///< The left and the right texel of map.png.
} scene;

// even.png is sRGB 188 all over, which is 0.5. halves.png is red above the horizon and blue below.
// sides.png is green where x is above 0, which is the middle half of an equirectangular picture.
static studio *play(scene wanted) {
    const path config = make_path("{'lighting':{%s},'nodes':[{'type':'3dModel'," MODEL "%s}]}",
                                  wanted.lighting, wanted.node_keys ? wanted.node_keys : "");
    const path folder = tile_write_pack(config.text, (tile_model){0});
    fixture_write(make_path("%s/m/model.glb", folder.text).text, wanted.model);
    write_png(make_path("%s/m/map.png", folder.text).text, 2, 1, wanted.map[0]);
    static const char *const names[] = {"even", "halves", "sides", "bright"};
    for (int kind = 0; kind < 4; kind++) {
        uint8_t pixels[16][32][4];
        for (int i = 0; i < 16 * 32; i++) {
            const uint8_t colors[4][4] = {{188, 188, 188, 255},
                                          {i < 256 ? 188 : 0, 0, i < 256 ? 0 : 188, 255},
                                          {0, (i + 24) % 32 < 16 ? 188 : 0, 0, 255},
                                          {99, 99, 99, 255 - 16}};
            memcpy(pixels[i / 32][i % 32], colors[kind], 4);
        }
        write_png(make_path("%s/%s.png", folder.text, names[kind]).text, 32, 16, pixels[0][0]);
    }
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    studio *test = studio_play(pack, wanted.camera ? wanted.camera : plain_skin);
    studio_show(test);
    return test;
}

// 15 px are 1.5 cm.
static const uint8_t *on_left(const studio *test) {
    return studio_pixel_at(test, 43, -15, 0);
}

static const uint8_t *on_right(const studio *test) {
    return studio_pixel_at(test, 43, 15, 0);
}

static void expect(const uint8_t *pixel, uint32_t color, int tolerance) {
    for (int channel = 0; channel < 3; channel++) {
        assert_near(pixel[channel], color >> (16 - 8 * channel) & 255, tolerance);
    }
}

static void expect_halves(scene wanted, uint32_t left, uint32_t right, int tolerance) {
    studio *test = play(wanted);
    expect(on_left(test), left, tolerance);
    expect(on_right(test), right, tolerance);
    studio_close(test);
}

#define EVEN "'environment':'even.png'"

// A white surface returns all of even light, 0.5, less the tone mapping's 0.04.
TEST(white_surfaces_neither_gain_nor_lose_light) {
    const char *const models[] = {ROOF(CHROME), ROOF(PBR("'roughnessFactor':0.5")), ROOF(""),
                                  ROOF(PBR("'metallicFactor':0")),
                                  ROOF(PBR("'metallicFactor':0,'roughnessFactor':0.3"))};
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        expect_halves((scene){.lighting = EVEN, .model = models[i]}, 0xB5B5B5, 0xB5B5B5, 3);
    }
    // sRGB 99 is 0.125, and 16 levels of alpha are two stops.
    expect_halves((scene){.lighting = "'environment':'bright.png'", .model = ROOF(CHROME)},
                  0xB5B5B5, 0xB5B5B5, 3);
}

TEST(chrome_mirrors_the_environment_the_right_way_round) {
    const char *const halves = "'environment':'halves.png'";
    expect_halves((scene){.lighting = halves, .model = CARD_OF(FACING("0 1 2"), CHROME)}, 0xBC0000,
                  0xBC0000, 4);
    expect_halves((scene){.lighting = halves, .model = CARD_OF(FACING("0 -1 2"), CHROME)}, 0x0000BC,
                  0x0000BC, 4);
    expect_halves((scene){.lighting = "'environment':'sides.png'", .model = ROOF(CHROME)}, 0,
                  0x00BC00, 4);
}

// Half of the sphere gives a surface at 45° the share (1 ± cos 45°) / 2 of its light.
TEST(a_rough_surface_gathers_light_from_its_whole_side) {
    expect_halves((scene){.lighting = "'environment':'sides.png'", .model = ROOF("")}, 0x004C00,
                  0x00AF00, 4);
}

TEST(the_lighting_keys_give_direction_and_colour_to_matte_and_to_metal) {
    const char *const lighting = "'direction':[1,0,0],'color':[0,0.6,0],'ambient':[0,0,0]";
    const char *const models[] = {ROOF(MATTE), ROOF(CHROME)};
    for (int i = 0; i < 2; i++) {
        studio *test = play((scene){.lighting = lighting, .model = models[i]});
        assert_true(on_right(test)[1] > on_left(test)[1] + 60);
        assert_true(on_right(test)[1] > on_right(test)[0] + 70);
        studio_close(test);
    }
}

#define MAP "{'index':0}"
TEST(maps_change_metalness_occlusion_and_emission_and_may_use_the_second_uvs) {
    const struct {
        const char *model;
        uint32_t left, right;
    } cases[] = {
        // Red metal reflects only red. Red paint also reflects 4% of white, which is 0.02 here.
        {CARD_OF(UVS, PBR("'baseColorFactor':[1,0,0,1],'roughnessFactor':0,'"
                          "metallicRoughnessTexture':" MAP)),
         0xB80808, 0xBC0000},
        {CARD_OF(UVS, CHROME ",'occlusionTexture':{'index':0,'strength':0.5}"), 0x7F7F7F, 0xB5B5B5},
        {CARD_OF(UVS, PBR("'metallicRoughnessTexture':" MAP) ",'occlusionTexture':" MAP), 0,
         0xB5B5B5},
        {CARD_OF(UVS,
                 CHROME ",'emissiveTexture':" MAP ",'occlusionTexture':{'index':0,'texCoord':1},"
                        "'emissiveFactor':[0.1,0,0],'extensions':{'KHR_materials_emissive_strength'"
                        ":{'emissiveStrength':5}}"),
         0, 0xBC0000},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_halves((scene){.lighting = EVEN,
                              .model = cases[i].model,
                              .map = {{0, 0, 0, 255}, {255, 255, 255, 255}}},
                      cases[i].left, cases[i].right, 4);
    }
}

// The left texel leans up by 27°, and the right one down.
TEST(a_normal_map_turns_the_reflection_with_given_or_computed_tangents) {
    const struct {
        const char *model, *node_keys;
        uint32_t left, right;
    } cases[] = {
#define BUMPY CHROME ",'normalTexture':" MAP
        {CARD_OF(UVS, BUMPY), "", 0xBC0000, 0x0000BC},
        {CARD_OF(FACING("0 0 1") UVS ",'TANGENT':<VEC4 f32 " FOUR("1 0 0 -1") ">", BUMPY), "",
         0x0000BC, 0xBC0000},
        // This one deforms, and is upside down.
        {"'nodes':[{'mesh':0,'name':'a'}]," IMAGE "'materials':[{" BUMPY
         "}],'meshes':[{'extras':{'targetNames':['jawOpen']},'primitives':[" CARD(
             -0.03, 0.03, -0.02, 0.02, 0.03,
             UVS "},'material':0,'targets':[{'POSITION':<VEC3 f32 " FOUR("0 0 0.01") ">}]") "]}]",
         ",'mirrorFace':true,'rotation':[0,0,180]", 0xBC0000, 0x0000BC},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        expect_halves((scene){.lighting = "'environment':'halves.png'",
                              .model = cases[i].model,
                              .node_keys = cases[i].node_keys,
                              .map = {{128, 185, 242, 255}, {128, 70, 242, 255}}},
                      cases[i].left, cases[i].right, 4);
    }
}

static uint32_t grey(int x, int y) {
    (void)x, (void)y;
    return 0x808080;
}

static uint32_t black(int x, int y) {
    (void)x, (void)y;
    return 0;
}

TEST(glass_tints_what_is_behind_it_and_adds_no_light_of_its_own) {
    const char *const dark = "'color':[0,0,0],'ambient':[0,0,0]";
    // Clear glass lets 96% through; a quarter of 0xC8 in linear light is 0x6A.
    expect_halves((scene){.lighting = dark, .model = CARD_OF("", GLASS("1,1,1", ""))}, 0xC49376,
                  0xC49376, 3);
    expect_halves((scene){.lighting = dark, .model = CARD_OF("", GLASS("0.25,1,0", ""))}, 0x689300,
                  0x689300, 5);
    expect_halves(
        (scene){.lighting = dark, .model = CARD_OF("", GLASS("0.25,1,0", "")), .camera = black}, 0,
        0, 5);
    expect_halves((scene){.lighting = dark,
                          .model = CARD_OF(UVS, GLASS("1,1,1", ",'transmissionTexture':" MAP)),
                          .map = {{0, 0, 0, 255}, {255, 0, 0, 255}}},
                  0, 0xC49376, 3);
    // 4% of a light of 4 is added to 96% of 0.216, less 4% of the tone mapping's offset.
    expect_halves((scene){.lighting = EVEN ",'ambient':[3.5,3.5,3.5]",
                          .model = CARD_OF("", GLASS("1,1,1", "")),
                          .camera = grey},
                  0xA3A3A3, 0xA3A3A3, 3);
}

static uint32_t well_lit(int x, int y) {
    return abs(x - 180) < 70 && abs(y - 290) < 90 ? 0xB08C7C : 0xB4B4B4;
}

static void multiply(studio *test, int from_x, const float factors[3]) {
    for (int i = 0; i < 4 * STUDIO_WIDTH_PX * STUDIO_HEIGHT_PX; i++) {
        const bool changes = i % 4 < 3 && i / 4 % STUDIO_WIDTH_PX >= from_x;
        test->camera.pixels[i] =
            (uint8_t)((float)test->camera.pixels[i] * (changes ? factors[i % 4] : 1));
    }
}

static void show_after(studio *test, int64_t step_ms) {
    test->time_ms += step_ms - 1;
    studio_show(test);
}

#define MATCHING                                                                                   \
    .lighting = "'matchCamera':true,'shadow':0", .model = ROOF(MATTE), .camera = well_lit

// Halving sRGB levels leaves 22% of the light.
TEST(a_model_darkens_with_the_picture_smoothly_and_at_any_frame_rate) {
    int after_a_while[2];
    for (int rate = 0; rate < 2; rate++) {
        studio *test = play((scene){MATCHING});
        const int before = on_left(test)[1];
        multiply(test, 0, (float[]){0.5f, 0.5f, 0.5f});
        show_after(test, 20);
        assert_in_range(on_left(test)[1], before - 12, before - 1);
        for (int frame = 0; frame < (rate ? 15 : 3); frame++) {
            show_after(test, rate ? 20 : 100);
        }
        after_a_while[rate] = on_left(test)[1];
        for (int frame = 0; frame < 30; frame++) {
            show_after(test, 60);
        }
        assert_in_range(on_left(test)[1], before * 3 / 10, before / 2);
        studio_close(test);
    }
    assert_near(after_a_while[0], after_a_while[1], 3);
}

TEST(a_model_takes_the_pictures_cast_but_not_the_colour_of_the_skin) {
    studio *test = play((scene){MATCHING});
    assert_near(on_left(test)[0], on_left(test)[2], 8);
    multiply(test, 0, (float[]){0.6f, 0.8f, 1});
    show_after(test, 2000);
    assert_true(on_left(test)[2] > on_left(test)[1] + 20 &&
                on_left(test)[1] > on_left(test)[0] + 20);
    studio_close(test);
}

static uint32_t with_dark_skin(int x, int y) {
    return well_lit(x, y) == 0xB4B4B4 ? 0xB4B4B4 : 0x5A4034;
}

TEST(dark_skin_in_good_light_is_not_taken_for_a_dark_room) {
    studio *light = play((scene){MATCHING});
    const int expected = on_left(light)[1];
    studio_close(light);
    scene wanted = {MATCHING};
    wanted.camera = with_dark_skin;
    studio *dark = play(wanted);
    assert_near(on_left(dark)[1], expected, 8);
    studio_close(dark);
}

TEST(a_model_is_lit_from_the_side_that_the_face_is_also_in_a_mirror) {
    studio *test = play((scene){MATCHING});
    assert_near(on_left(test)[1], on_right(test)[1], 3);
    multiply(test, 180, (float[]){0.6f, 0.6f, 0.6f});
    show_after(test, 2000);
    assert_true(on_left(test)[1] > on_right(test)[1] + 50);
    test->app->view.mirrored = true;
    studio_show(test);
    assert_true(on_right(test)[1] > on_left(test)[1] + 50);
    studio_close(test);
}

TEST(without_the_key_or_without_a_camera_picture_the_light_stays_the_packs) {
    studio *test = play((scene){.lighting = EVEN, .model = ROOF(""), .camera = black});
    expect(on_left(test), 0xB5B5B5, 3);
    studio_close(test);
    test =
        play((scene){.lighting = EVEN ",'matchCamera':true", .model = ROOF(""), .camera = black});
    assert_true(on_left(test)[1] < 20);
    fsk_renderer_forget_context(test->gl.renderer);
    assert_ok(fsk_renderer_draw(test->gl.renderer, test->app->list, &error));
    fixture_read_pixels(&test->gl);
    expect(on_left(test), 0xB5B5B5, 3);
    studio_close(test);
}

TEST(a_soft_shadow_falls_on_the_face_below_a_model_and_nowhere_else) {
    for (int view = 0; view < 3; view++) {
        studio *test = play(
            (scene){.lighting = view < 2 ? "'matchCamera':true" : "", .model = CARD_OF("", MATTE)});
        test->app->view.mirrored = view;
        studio_show(test);
        // Where the shadow is full, 60% of the light is gone: 0x96 becomes 0x5F.
        assert_near(studio_pixel_at(test, 43, 20, 25)[1], view < 2 ? 0x5F : 0x96, 4);
        int soft_count = 0;
        for (int down_px = 25; down_px < 70; down_px++) {
            soft_count += abs(studio_pixel_at(test, 43, 22, down_px)[1] - 0x7B) < 22;
        }
        assert_true(view == 2 || soft_count >= 3);
        assert_int_equal(studio_change_at(test, 43, 0, -35, 8), 0);
        assert_int_equal(studio_change_at(test, 16, 0, 0, 20), 0);
        studio_close(test);
    }
}

TEST(shaders_are_compiled_one_a_frame_before_the_pack_plays) {
    studio *test = studio_play(NULL, well_lit);
    fsk_player_set_blocking(test->app->player, false);
    studio_show(test);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(asset_path("packs/sunglasses").text, NULL, &pack, &error));
    harness_set_slot(test->app, 0, pack);
    int programs = 0;
    for (bool is_first = true; test->app->list->placements.count == 0; is_first = false) {
        studio_show(test);
        const int before = programs;
        programs = 0;
        for (GLuint name = 1; name < 200; name++) {
            programs += glIsProgram(name);
        }
        assert_true(is_first || programs - before <= (test->app->list->placements.count == 0));
        assert_true(test->time_ms < 20);
    }
    studio_close(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_surfaces_neither_gain_nor_lose_light),
        cmocka_unit_test(chrome_mirrors_the_environment_the_right_way_round),
        cmocka_unit_test(a_rough_surface_gathers_light_from_its_whole_side),
        cmocka_unit_test(the_lighting_keys_give_direction_and_colour_to_matte_and_to_metal),
        cmocka_unit_test(maps_change_metalness_occlusion_and_emission_and_may_use_the_second_uvs),
        cmocka_unit_test(a_normal_map_turns_the_reflection_with_given_or_computed_tangents),
        cmocka_unit_test(glass_tints_what_is_behind_it_and_adds_no_light_of_its_own),
        cmocka_unit_test(a_model_darkens_with_the_picture_smoothly_and_at_any_frame_rate),
        cmocka_unit_test(a_model_takes_the_pictures_cast_but_not_the_colour_of_the_skin),
        cmocka_unit_test(dark_skin_in_good_light_is_not_taken_for_a_dark_room),
        cmocka_unit_test(a_model_is_lit_from_the_side_that_the_face_is_also_in_a_mirror),
        cmocka_unit_test(without_the_key_or_without_a_camera_picture_the_light_stays_the_packs),
        cmocka_unit_test(a_soft_shadow_falls_on_the_face_below_a_model_and_nowhere_else),
        cmocka_unit_test(shaders_are_compiled_one_a_frame_before_the_pack_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
