// The files beside a model, as people save them.
#include "nodes/tile_3d.h"

#include "pack/opening.h"
#include "support/pictures.h"

#include <facesticker/model.h>

static path textured_pack(void) {
    return tile_write_pack(
        "{'nodes':[{'type':'3dModel'," TILE "}]}",
        (tile_model){.material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"});
}

static path in_model_folder(const path *pack, const char *name) {
    return make_path("%s/m/%s", pack->text, name);
}

static const fsk_draw_texture *open_texture(const path *folder, fsk_pack **pack) {
    assert_ok(fsk_pack_open(folder->text, NULL, pack, &error));
    return (*pack)->resources.textures;
}

TEST(a_texture_from_xcode_keeps_its_colours) {
    const path folder = textured_pack();
    for (uint8_t red = 100; red < 200; red += 5) {
        const uint8_t rgba[] = {red, red - 50, red / 4, 255};
        write_apple_png(in_model_folder(&folder, "skin.png").text, 1, 1, rgba);
        fsk_pack *pack = NULL;
        assert_memory_equal(open_texture(&folder, &pack)->pixels, rgba, 4);
        fsk_pack_release(pack);
    }
}

TEST(a_textures_exif_tag_is_ignored) {
    const path folder = textured_pack();
    write_tagged_jpeg(in_model_folder(&folder, "skin.png").text, 6, false);
    fsk_pack *pack = NULL;
    const fsk_draw_texture *texture = open_texture(&folder, &pack);
    assert_true(texture->width_px == 32 && texture->height_px == 16);
    assert_near(texture->pixels[0], 255, 8);
    fsk_pack_release(pack);
}

TEST(a_uri_matches_in_any_letter_case_and_unicode_form) {
    SKIP_UNLESS(FSK_WITH_UNICODE);
    const path folder = textured_pack();
    const path file = in_model_folder(&folder, "tile.gltf");
    harness_write_json(file.text, "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],"
                                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                                  "'buffers':[{'uri':'%C3%89t%C3%A9/%C3%89.bin','byteLength':36}],"
                                  "'bufferViews':[{'buffer':0,'byteLength':36}],'accessors':[{"
                                  "'bufferView':0,'componentType':5126,'type':'VEC3','count':3}]}");
    static const float corners[9] = {0, 0, 0, 0.1f, 0, 0, 0, 0.1f, 0};
    write_file(in_model_folder(&folder, "e\u0301te\u0301/e\u0301.BIN").text, corners, 36);
    fsk_pack *pack = NULL;
    fsk_model *model = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    assert_ok(fsk_model_open(file.text, NULL, &model, &error));
    fsk_pack_release(pack);
    fsk_model_destroy(model);

    write_file(in_model_folder(&folder, "e\u0301te\u0301/\u00E9.bin").text, corners, 36);
    assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_FILE,
                 "differ only in letter case or Unicode form");
    assert_fails(fsk_model_open(file.text, NULL, &model, &error), FSK_ERROR_FILE,
                 "differ only in letter case or Unicode form");
}

TEST(any_name_in_a_config_that_could_mean_two_files_says_so) {
    static const char *const configs[] = {
        "{'nodes':[{'type':'3dModel','dirname':'m','model':'ab','facePos':43}]}",
        "{'nodes':[{'type':'3dModel','sound':'m/ab'," TILE "}]}",
        "{'expressions':'m/ab','nodes':[{'type':'3dModel'," TILE "}]}",
        "{'icon':'m/ab','nodes':[{'type':'3dModel'," TILE "}]}",
    };
    for (size_t i = 0; i < FSK_COUNT_OF(configs); i++) {
        const path folder = tile_write_pack(configs[i], (tile_model){0});
        write_text(in_model_folder(&folder, "Ab").text, "");
        write_text(in_model_folder(&folder, "aB").text, "");
        problem_log log;
        const fsk_pack_options options = logging_options(&log);
        fsk_pack *pack = NULL;
        fsk_pack_open(folder.text, &options, &pack, NULL);
        const bool is_icon = i == 3;
        assert_int_equal(pack != NULL, is_icon);
        assert_contains(is_icon ? log.warnings : log.errors, "m/ab could mean m/Ab or m/aB");
        fsk_pack_release(pack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_from_xcode_keeps_its_colours),
        cmocka_unit_test(a_textures_exif_tag_is_ignored),
        cmocka_unit_test(a_uri_matches_in_any_letter_case_and_unicode_form),
        cmocka_unit_test(any_name_in_a_config_that_could_mean_two_files_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
