// Materials from a glTF file to pixels: alpha, emission, and the order of blended meshes.
#include "gltf/fixture.h"
#include "nodes/pixels_3d_gl.h"
#include "support/packs.h"

#include <stdio.h>
#include <string.h>

// clang-format off
#define UNLIT "'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':"
#define GLASS(color) "{'alphaMode':'BLEND'," UNLIT "{'baseColorFactor':[" color "]}}"
#define TEXTURED "'baseColorTexture':{'index':0}"
#define PLAIN UNLIT "{" TEXTURED "}"
#define GLOWING "'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0},'pbrMetallicRoughness':{" TEXTURED "}"
#define ONE_MESH(primitives) \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" primitives "]}]," \
    "'textures':[{'source':0}],'images':[{'uri':'skin.png'}],"

// A red card, then a smaller green one behind it.
static const char two_panes[] =
    ONE_MESH(CARD(-0.02, 0.02, -0.02, 0.02, 0.06, "},'material':0") ","
             CARD(-0.01, 0.01, -0.01, 0.01, 0.05, "},'material':1"))
    "'materials':[" GLASS("1,0,0,0.5") "," GLASS("0,1,0,0.5") "]";

static const char pane_without_nodes[] =
    "'meshes':[{'primitives':[" CARD(0, 1, 0, 1, 0, "},'material':0") "]}],"
    "'materials':[" GLASS("1,0,0,0.5") "]";

// A green card, then a red one in front of it. Both have full alpha.
#define TWO_SOLID_CARDS(red_mode) \
    ONE_MESH(CARD(-0.02, 0.02, -0.02, 0.02, 0.05, "},'material':1") "," \
             CARD(-0.02, 0.02, -0.02, 0.02, 0.06, "},'material':0")) \
    "'materials':[{'alphaMode':'" red_mode "'," UNLIT "{'baseColorFactor':[1,0,0,1]}}," \
    GLASS("0,1,0,1") "]"

// One primitive, which no sorting can help: a red triangle, then a green one behind it.
#define TWO_TRIANGLES(green_alpha, material) \
    ONE_MESH("{'material':0,'attributes':{'POSITION':<VEC3 f32 " \
             "-.02 -.02 .06 .02 -.02 .06 0 .02 .06  -.02 -.02 .05 .02 -.02 .05 0 .02 .05>," \
             "'TEXCOORD_0':<VEC2 f32 .25 0 .25 0 .25 0  .25 0 .25 0 .25 0>,'COLOR_0':<VEC4 f32 " \
             "1 0 0 1 1 0 0 1 1 0 0 1  0 1 0 1 0 1 0 1 0 1 0 " green_alpha ">}}") \
    "'materials':[{'alphaMode':'BLEND'," UNLIT "{" material "}}]"

// The left card is blended, and shows the middle of the texture. The right card shows it at `u`.
#define ALL_AT(u) ",'TEXCOORD_0':<VEC2 f32 " u " 0 " u " 0 " u " 0 " u " 0>},"
#define SHARED_TEXTURE(u, left_keys, right_keys) \
    ONE_MESH(CARD(-0.04, 0, -0.02, 0.02, 0.06, ALL_AT("0.5") "'material':0") "," \
             CARD(0, 0.04, -0.02, 0.02, 0.06, ALL_AT(u) "'material':1")) \
    "'materials':[{'alphaMode':'BLEND'," left_keys "},{" right_keys "}]"
// clang-format on

TEST(transparent_parts_show_the_background_and_textures_their_colour) {
    const struct {
        const char *material;
        uint64_t color;
    } cases[] = {
        {"'alphaMode':'BLEND'," UNLIT "{'baseColorFactor':[1,0,0,0.4]}", 0x660099FF},
        {"'alphaMode':'MASK'," UNLIT "{'baseColorFactor':[1,0,0,0.4]}", blue},
        {"'alphaMode':'MASK'," UNLIT "{'baseColorFactor':[1,0,0,0.6]}", red},
        {UNLIT "{'baseColorFactor':[0,1,0,1],'baseColorTexture':{'index':0}}", 0x00FF00FF},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        // The 2D node, far to the side, puts an atlas before the model's texture.
        harness *app =
            tile_create("{'nodes':[{" ON_NOSE ",'offsetY':9},{'type':'3dModel'," TILE "}]}",
                        (tile_model){.material = cases[i].material});
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 360, 640, (uint32_t)cases[i].color);
        harness_destroy(app);
    }
}

TEST(black_in_transparent_texels_shows_only_on_opaque_surfaces) {
    // The pixel is 22.5/80 of the way from a white texel's middle to a transparent black one's.
    const struct {
        const char *material;
        uint64_t color;
    } cases[] = {
        {"'alphaMode':'BLEND'," UNLIT "{'baseColorTexture':{'index':0}}", 0xB7B7FFFF},
        {"'alphaMode':'MASK'," UNLIT "{'baseColorTexture':{'index':0}}", 0xFFFFFFFF},
        {UNLIT "{'baseColorTexture':{'index':0}}", 0xB7B7B7FF},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const path folder =
            tile_write_pack(STILL("'ratio':4"), (tile_model){.material = cases[i].material});
        write_png(make_path("%s/m/skin.png", folder.text).text, 2, 1,
                  (uint8_t[]){255, 255, 255, 255, 0, 0, 0, 0});
        harness *app = tile_play(folder);
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 342.5f, 580, (uint32_t)cases[i].color);
        harness_destroy(app);
    }
}

TEST(an_unlit_material_does_not_emit) {
    const char *materials[] = {
        "'emissiveFactor':[0.2,0.2,0.2]," UNLIT "{'baseColorFactor':[0.2,0,0,1]}",
        "'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}," UNLIT
        "{'baseColorFactor':[0.2,0,0,1]}",
    };
    for (int i = 0; i < 2; i++) {
        harness *app = tile_create(STILL("'ratio':1"), (tile_model){.material = materials[i]});
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 360, 640, 0x7C0000FF); // 0.2 in sRGB.
        harness_destroy(app);
    }
}

TEST(blended_meshes_are_drawn_from_far_to_near_across_nodes) {
    // From the front: both nodes' red cards, then their green ones. Each lets half through.
    harness *app = tile_create_with("{'nodes':[{'type':'3dModel'," MODEL "},"
                                    "{'type':'3dModel'," MODEL ",'offsetZ':-0.005}]}",
                                    two_panes);
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        app->view.mirrored = mirrored;
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 360, 640, 0xBF3010FF);
    }
    harness_destroy(app);
}

TEST(many_blended_meshes_are_sorted_and_equal_depths_keep_their_order) {
    // A node's x tells its place in the file, and its z is one of seven depths.
    char fixture[8192];
    snprintf(fixture, sizeof fixture, "%s,'nodes':[", pane_without_nodes);
    for (int node = 0; node < 70; node++) {
        snprintf(fixture + strlen(fixture), sizeof fixture - strlen(fixture),
                 "{'mesh':0,'translation':[%d,0,%d]}%c", node, node * 3 % 7, node < 69 ? ',' : ']');
    }
    harness *app = tile_create_with(
        "{'occluder':false,'nodes':[{'type':'3dModel'," MODEL ",'ratio':0.001}]}", fixture);
    harness_update(app, 0);
    const size_t calls = app->heap.calls;
    harness_step(app, 1, &centred, 1);
    assert_int_equal(app->heap.calls, calls);
    assert_int_equal(app->list->commands.count, 72);
    for (int i = 2; i <= 70; i++) {
        const float *last =
            FSK_ITEM(fsk_draw_command, app->list->commands, i - 1)->mesh.clip_from_mesh;
        const float *next = FSK_ITEM(fsk_draw_command, app->list->commands, i)->mesh.clip_from_mesh;
        assert_true(i % 10 == 1 ? next[15] < last[15]
                                : next[15] == last[15] && next[12] > last[12]);
    }
    harness_destroy(app);
}

static harness *play_with_two_texels(const char *config, const char *fixture, const uint8_t *rgba) {
    const path folder = tile_write_pack(config, (tile_model){0});
    fixture_write(make_path("%s/m/model.glb", folder.text).text, fixture);
    write_png(make_path("%s/m/skin.png", folder.text).text, 2, 1, rgba);
    return tile_play(folder);
}

TEST(blended_surfaces_with_full_alpha_hide_what_is_behind_them) {
    const struct {
        const char *fixture;
        uint8_t alphas[2]; // Of two texels. The triangles show the first.
        uint32_t color, half_faded_color;
        uint32_t mesh_count;
    } cases[] = {
        {TWO_TRIANGLES("1", ""), {0, 0}, red, 0x800080FF, 1},
        {TWO_TRIANGLES("1", TEXTURED), {255, 255}, red, 0x800080FF, 1},
        {TWO_TRIANGLES("1", TEXTURED), {255, 0}, red, 0x800080FF, 2},
        {TWO_TRIANGLES("0", ""), {0, 0}, red, 0x800080FF, 2},
        {TWO_TRIANGLES("1", TEXTURED), {0, 255}, blue, blue, 2},
        {TWO_TRIANGLES("1", TEXTURED), {128, 128}, 0x408040FF, 0x30408FFF, 1},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const uint8_t *alphas = cases[i / 2].alphas;
        const path config =
            make_path("{'occluder':false,'nodes':[{'type':'3dModel'," MODEL ",'opacity':%s}]}",
                      i % 2 ? "0.5" : "1");
        harness *app =
            play_with_two_texels(config.text, cases[i / 2].fixture,
                                 (uint8_t[]){255, 255, 255, alphas[0], 255, 255, 255, alphas[1]});
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 360, 640, i % 2 ? cases[i / 2].half_faded_color : cases[i / 2].color);
        assert_int_equal(app->list->commands.count - 2, cases[i / 2].mesh_count);
        harness_destroy(app);
    }
}

TEST(a_fading_node_shows_other_nodes_through_it_but_not_its_own_inside) {
    // Red before green in the fading node; behind them a white tile, solid or half clear.
    const char *tiles[] = {UNLIT "{}",
                           "'alphaMode':'BLEND'," UNLIT "{'baseColorFactor':[1,1,1,0.5]}"};
    for (int i = 0; i < 4; i++) {
        const path folder = tile_write_pack("{'nodes':[{'type':'3dModel'," MODEL
                                            ",'fadeIn':400},{'type':'3dModel'," TILE "}]}",
                                            (tile_model){.material = tiles[i % 2]});
        fixture_write(make_path("%s/m/model.glb", folder.text).text,
                      i < 2 ? TWO_SOLID_CARDS("OPAQUE") : TWO_SOLID_CARDS("BLEND"));
        harness *app = tile_play(folder);
        harness_step(app, 0, &centred, 1);
        harness_step(app, 200, &centred, 1);
        assert_shows(app, 360, 640, i % 2 ? 0xBF4080FF : 0xFF8080FF);
        assert_shows(app, 392, 640, 0x800080FF);
        harness_destroy(app);
    }
}

// The middle of the texture is half-way from a white texel to a transparent black one.
TEST(a_cut_out_has_no_dark_fringe_when_other_materials_share_its_texture) {
    const struct {
        const char *fixture;
        float x_px;
        uint32_t color;
    } cases[] = {
        {SHARED_TEXTURE("1.25", PLAIN, PLAIN), 320, 0x8080FFFF},
        {SHARED_TEXTURE("0.75", GLOWING, ""), 320, 0x7D7DFDFF},  // Lit white is tone mapped.
        {SHARED_TEXTURE("0.75", PLAIN, PLAIN), 400, 0x000000FF}, // Here the black is meant to show.
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        harness *app =
            play_with_two_texels("{'nodes':[{'type':'3dModel'," MODEL "}]}", cases[i].fixture,
                                 (uint8_t[]){255, 255, 255, 255, 0, 0, 0, 0});
        harness_step(app, 0, &centred, 1);
        assert_shows(app, cases[i].x_px, 640, cases[i].color);
        harness_destroy(app);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transparent_parts_show_the_background_and_textures_their_colour),
        cmocka_unit_test(black_in_transparent_texels_shows_only_on_opaque_surfaces),
        cmocka_unit_test(an_unlit_material_does_not_emit),
        cmocka_unit_test(blended_meshes_are_drawn_from_far_to_near_across_nodes),
        cmocka_unit_test(many_blended_meshes_are_sorted_and_equal_depths_keep_their_order),
        cmocka_unit_test(blended_surfaces_with_full_alpha_hide_what_is_behind_them),
        cmocka_unit_test(a_fading_node_shows_other_nodes_through_it_but_not_its_own_inside),
        cmocka_unit_test(a_cut_out_has_no_dark_fringe_when_other_materials_share_its_texture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
