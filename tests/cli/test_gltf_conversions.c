// Compressed models, environments, and fitting a model to the head.
#include "cli/run_tool.h"
#include "gltf/fixture.h"
#include "nodes/tile_3d.h"
#include "support/pictures.h"

#include <math.h>
#include <string.h>

static path in_scratch(const char *name) {
    return make_path("%s/%s", scratch_folder().text, name);
}

static void expect_same_bounds(const char *first, const char *second, double tolerance) {
    fsk_model *models[2] = {0};
    assert_ok(fsk_model_open(first, NULL, &models[0], &error));
    assert_ok(fsk_model_open(second, NULL, &models[1], &error));
    const fsk_model_info *a = fsk_model_get_info(models[0]);
    const fsk_model_info *b = fsk_model_get_info(models[1]);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(a->bounds_min[axis], b->bounds_min[axis], tolerance);
        assert_near(a->bounds_max[axis], b->bounds_max[axis], tolerance);
    }
    assert_int_equal(a->clip_count, b->clip_count);
    fsk_model_destroy(models[0]);
    fsk_model_destroy(models[1]);
}

TEST(what_gltfpack_compresses_opens_and_imports) {
    const path original = asset_path("packs/bunny/ears/ears.glb");
    const char *const modes[] = {"-c", "-cc", "-cf"};
    for (int i = 0; i < 3; i++) {
        const path packed = in_scratch("packed.glb");
        const path plain = in_scratch("plain.glb");
        const tool_run run =
            RUN_PROGRAM("gltfpack", "-i", original.text, "-o", packed.text, modes[i]);
        if (run.exit_code == 127 || !FSK_WITH_MESHOPT) {
            skip();
        }
        expect_same_bounds(original.text, packed.text, 1e-4);
        assert_exit(RUN_TOOL("import", packed.text, "-o", plain.text), 0);
        expect_same_bounds(original.text, plain.text, 1e-4);
    }
}

TEST(damaged_meshopt_data_is_refused_and_does_not_abort) {
#define COMPRESSED(keys)                                                                           \
    "'buffers':[{'byteLength':4,'uri':'data:;base64,AAAAAA=='}],'bufferViews':[{'buffer':0,"       \
    "'byteLength':4,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':4," keys      \
    "}}}]"
    const char *const cases[][2] = {
        {COMPRESSED("'mode':'ATTRIBUTES','count':3,'byteStride':12"), "is damaged"},
        {COMPRESSED("'mode':'ATTRIBUTES','count':3,'byteStride':6"), "do not allow"},
        {COMPRESSED("'mode':'TRIANGLES','count':4,'byteStride':2"), "do not allow"},
        {COMPRESSED("'filter':'QUATERNION','count':3,'byteStride':4"), "do not allow"},
    };
    for (size_t i = 0; FSK_WITH_MESHOPT && i < sizeof cases / sizeof *cases; i++) {
        path text = make_path("{'asset':{'version':'2.0'},%s}", cases[i][0]);
        fsk_model *model = NULL;
        assert_fails(fsk_model_open_memory(double_quotes(text.text), strlen(text.text), NULL,
                                           &model, &error),
                     FSK_ERROR_FORMAT, cases[i][1]);
    }
}

TEST(import_converts_draco) {
    const path draco = shared_path("gltf/RiggedSimpleDraco/RiggedSimple.gltf");
    const path plain = in_scratch("plain.glb");
    const tool_run run = RUN_TOOL("import", draco.text, "-o", plain.text);
    if (strstr(run.err, "install libdraco-dev")) {
        skip();
    }
    assert_exit(run, 0);
    expect_same_bounds(shared_path("gltf/RiggedSimple/RiggedSimple.glb").text, plain.text, 0.01);
}

TEST(an_hdr_file_keeps_light_above_white) {
    // Radiance stores 128 · 2^(e - 136): these texels are 0.25 and 8.
    static const char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"
                               "\x80\x80\x80\x7F\x80\x40\x00\x84";
    const path input = in_scratch("room.hdr");
    const path output = in_scratch("room.png");
    write_file(input.text, file, sizeof file - 1);
    assert_exit(RUN_TOOL("import", input.text, "-o", output.text), 0);
    const blob png = read_blob(output.text);
    fsk_image image;
    assert_ok(decode_texture(png.data, png.size, FSK_ALPHA_STRAIGHT, NULL, &image, &error));
    assert_memory_equal(image.pixels, ((uint8_t[]){137, 137, 137, 255, 255, 188, 0, 255 - 24}), 8);
    free(image.pixels);
    free(png.data);
    write_text(input.text, "#?RADIANCE\n");
    assert_contains(RUN_TOOL("import", input.text, "-o", output.text).err,
                    "is not a Radiance file");
}

TEST(an_hdr_file_that_is_cut_short_is_refused) {
#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
    static const char *const files[] = {
        HEADER "-Y 1 +X 2\n\x80\x80\x80\x7F\x80\x40",
        HEADER "-Y 1 +X 264\n\x02\x02\x01\x08\x88\x80",
        HEADER "-Y 16384 +X 16384\n\x80\x80\x80\x7F",
    };
    const path input = in_scratch("short.hdr");
    for (int index = 0; index < 3; index++) {
        write_text(input.text, files[index]);
        assert_contains(RUN_TOOL("import", input.text, "-o", in_scratch("short.png").text).err,
                        "is cut short");
    }
}

static tool_run check_model(const char *top_keys, const char *node_keys, const char *model) {
    const path folder = tile_write_pack(
        make_path("{%s'nodes':[{'type':'3dModel'," MODEL "%s}]}", top_keys, node_keys).text,
        (tile_model){0});
    fixture_write(make_path("%s/m/model.glb", folder.text).text, model);
    write_text(make_path("%s/room.hdr", folder.text).text, "#?RADIANCE\n");
    return RUN_TOOL("check", folder.text, "--strict");
}

#define WIDE_CARD ONE_NODE "'meshes':[{'primitives':[" CARD(-75, 75, 0, 50, 0, "}") "]}]"

TEST(check_gives_a_models_size_and_a_ratio_to_try) {
    assert_contains(check_model("", "", WIDE_CARD).err,
                    "is 150 m across on the head, whose face is 0.14 m wide; try \"ratio\": 0.001");
    const tool_run fitted = check_model("", ",'ratio':0.001", WIDE_CARD);
    assert_exit(fitted, 0);
    assert_contains(fitted.out, "size on the head: 15.0 cm wide, 5.0 high, 0.0 deep");
    assert_contains(check_model("", ",'ratio':0.001,'offsetY':2", WIDE_CARD).err,
                    "lies 2.03 m from its place");
}

TEST(check_says_what_is_ignored_and_what_is_wrong_with_an_environment) {
    const tool_run used =
        check_model("", ",'ratio':0.001",
                    WIDE_CARD ",'extensionsUsed':['KHR_materials_sheen','KHR_materials_ior']");
    assert_exit(used, 0);
    assert_contains(used.out, "ignored: KHR_materials_sheen\n");
    const tool_run required = check_model(
        "", ",'ratio':0.001", WIDE_CARD ",'extensionsRequired':['KHR_materials_clearcoat']");
    assert_contains(required.err,
                    "requires what is ignored, and so may look different: KHR_materials_clearcoat");
    assert_contains(required.err, "0 errors");
    assert_contains(check_model("'lighting':{'environment':'room.hdr'},", "", WIDE_CARD).err,
                    "convert it with `facesticker import");
    assert_contains(check_model("'lighting':{'environment':'room.png'},", "", WIDE_CARD).err,
                    "room.png");
}

// The box round the first node, in centimetres from the bridge of the nose, with y down.
static void place_new(const char *model, const char *place, float box_cm[4]) {
    const path pack = in_scratch("pack");
    assert_exit(RUN_TOOL("new", model, "--place", place, "-o", pack.text), 0);
    assert_exit(RUN_TOOL("check", pack.text, "--strict"), 0);
    harness *app = tile_play(pack);
    fsk_player_set_blocking(app->player, true);
    harness_step(app, 0, &(harness_face){.x_px = 360, .y_px = 640}, 1);
    assert_true(app->list->light_probe.wanted);
    for (int i = 0; i < 4; i++) {
        box_cm[i] = (harness_placement(app, 0, 0)->corners_px[i / 2 * 3][i % 2] -
                     (i % 2 ? 640.0f : 360.0f)) /
                    20;
    }
    harness_destroy(app);
}

TEST(new_fits_glasses_of_any_size_place_and_heading) {
    const char *const nodes[] = {"", ",'scale':[0.02,0.02,0.02],'translation':[9,-4,7]",
                                 ",'rotation':[0,0.7071068,0,0.7071068]", ",'rotation':[0,1,0,0]"};
    for (size_t i = 0; i < sizeof nodes / sizeof *nodes; i++) {
        // A front, and a thin temple that runs back from its left end.
        const path text = make_path(
            "'nodes':[{'mesh':0%s}],'meshes':[{'primitives':[%s,{'attributes':{'POSITION':"
            "<VEC3 f32 0 40 0 0 42 0 0 40 -200>}}]}]",
            nodes[i], CARD(0, 219, 0, 60, 0, "}"));
        const path model = in_scratch("glasses.glb");
        fixture_write(model.text, text.text);
        float box[4];
        place_new(model.text, "eyes", box);
        assert_near(box[0], -7.4, 0.1);
        assert_near(box[2], 7.4, 0.1);
        assert_near((box[1] + box[3]) / 2, 0.5, 0.3);
    }
}

TEST(new_seats_a_hat_round_the_head_and_hangs_an_earring_from_the_lobe) {
    float box[4];
    place_new(asset_path("packs/hat/hat/hat.glb").text, "crown", box);
    assert_near(box[3], 0, 3); // At the back of the head, its edge is as low as the eyes.
    assert_true(box[2] - box[0] > 18);
    place_new(asset_path("packs/pearls/earring/earring.glb").text, "leftEar", box);
    assert_near(box[3] - box[1], 3.8, 0.3);
    assert_near((box[0] + box[2]) / 2, -6.7, 0.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_gltfpack_compresses_opens_and_imports),
        cmocka_unit_test(damaged_meshopt_data_is_refused_and_does_not_abort),
        cmocka_unit_test(import_converts_draco),
        cmocka_unit_test(an_hdr_file_keeps_light_above_white),
        cmocka_unit_test(an_hdr_file_that_is_cut_short_is_refused),
        cmocka_unit_test(check_gives_a_models_size_and_a_ratio_to_try),
        cmocka_unit_test(check_says_what_is_ignored_and_what_is_wrong_with_an_environment),
        cmocka_unit_test(new_fits_glasses_of_any_size_place_and_heading),
        cmocka_unit_test(new_seats_a_hat_round_the_head_and_hangs_an_earring_from_the_lobe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
