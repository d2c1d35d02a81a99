// Slots, properties, hit tests, seeking and photos with models.
#include "nodes/pixels_3d_gl.h"

#include <facesticker/photo.h>

#define UNLIT ",'extensions':{'KHR_materials_unlit':{}}"
#define WHITE(name) "{'name':'" name "'" UNLIT "}"

static fsk_pack *open_tile(const char *config, const char *material) {
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(tile_write_pack(config, (tile_model){.material = material}).text, NULL,
                            &pack, &error));
    return pack;
}

TEST(models_of_two_slots_hide_each_other_by_depth) {
    harness *app = tile_create(STILL("'offsetZ':0.05"), (tile_model){0});
    harness_set_slot(app, 1, open_tile(STILL("'offsetZ':0.03,'ratio':3"), "'name':'w'" UNLIT));
    harness_step(app, 0, &centred, 1);
    assert_shows(app, 360, 640, red);
    assert_shows(app, 400, 640, 0xFFFFFFFF);
    assert_int_equal(fsk_draw_list_hit_test(app->list, 360, 640)->slot, 0);
    assert_int_equal(fsk_draw_list_hit_test(app->list, 400, 640)->slot, 1);
    int occluders = 0;
    for (uint32_t i = 0; i < app->list->commands.count; i++) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, app->list->commands, i);
        occluders += command->type == FSK_COMMAND_MESH &&
                     command->mesh.material.surface == FSK_SURFACE_OCCLUDER;
    }
    assert_int_equal(occluders, 1);

    HARNESS_SET(app, (.key = "offsetZ"), 0.02f);
    harness_step(app, 1, &centred, 1);
    assert_shows(app, 360, 640, 0xFFFFFFFF);
    harness_destroy(app);
}

TEST(a_tap_misses_a_models_back_and_what_the_head_hides) {
    harness *app = tile_create(STILL("'offsetZ':0.03"), (tile_model){0});
    for (int top_down = 0; top_down < 2; top_down++) {
        app->view.top_down = top_down;
        harness_step(app, 0, &centred, 1);
        assert_non_null(fsk_draw_list_hit_test(app->list, 370, 630));
        assert_null(fsk_draw_list_hit_test(app->list, 390, 630));
    }
    HARNESS_SET(app, (.key = "rotation"), 0, 180, 0);
    harness_step(app, 1, &centred, 1);
    assert_null(fsk_draw_list_hit_test(app->list, 370, 630));
    assert_ok(fsk_player_clear_property(app->player, PROPERTY(.key = "rotation"), &error));
    HARNESS_SET(app, (.key = "offsetZ"), -0.08f);
    harness_step(app, 2, &centred, 1);
    assert_null(fsk_draw_list_hit_test(app->list, 370, 630));
    harness_destroy(app);
}

TEST(a_tint_can_name_one_material) {
    harness *app = tile_create_with(
        "{'occluder':false,'nodes':[{'type':'3dModel'," MODEL "}]}",
        "'nodes':[{'mesh':0}],'materials':[" WHITE("Frame") "," WHITE(
            "Lens.001") "],'meshes':[{'primitives':[" CARD(-0.02, 0, -0.01, 0.01, 0,
                                                           "},'material':0") "," CARD(0, 0.02,
                                                                                      -0.01, 0.01,
                                                                                      0,
                                                                                      "},'material'"
                                                                                      ":1") "]}]");
    HARNESS_SET(app, (.key = "tint.Lens.001"), 1, 0.5f, 0);
    harness_step(app, 0, &centred, 1);
    assert_shows(app, 340, 640, 0xFFFFFFFF);
    assert_shows(app, 380, 640, 0xFF8000FF);
    HARNESS_SET(app, (.key = "tint"), 0, 1, 1);
    harness_step(app, 1, &centred, 1);
    assert_shows(app, 340, 640, 0x00FFFFFF);
    assert_shows(app, 380, 640, 0x008000FF);
    assert_fails(HARNESS_TRY(app, (.key = "tint.Glass"), 0, 0, 0), FSK_ERROR_ARGUMENT,
                 "tint.Frame, tint.Lens.001");
    harness_destroy(app);
}

TEST(a_picture_replaces_a_materials_texture_and_keeps_its_alpha_mode) {
    static const uint8_t pixels[2][4] = {{255, 0, 0, 255}, {0, 0, 0, 0}};
    uint8_t rgba[12][4];
    for (int i = 0; i < 48; i++) {
        rgba[i / 4][i % 4] = pixels[i / 24][i % 4];
    }
    for (int blends = 0; blends < 2; blends++) {
        harness *app =
            harness_play(open_tile(STILL("'offsetZ':0.03"),
                                   make_path("'name':'Sign','alphaMode':'%s','pbrMetallicRoughness'"
                                             ":{'baseColorTexture':{'index':0}}" UNLIT,
                                             blends ? "BLEND" : "OPAQUE")
                                       .text));
        const fsk_bitmap bitmap =
            FSK_INIT(fsk_bitmap, .pixels = rgba, .width_px = 1, .height_px = 12);
        assert_ok(
            fsk_player_set_picture(app->player, PROPERTY(.key = "picture.Sign"), &bitmap, &error));
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 360, 630, red);
        assert_shows(app, 360, 650, blends ? blue : 0xFFFFFFFF);
        assert_int_equal(fsk_draw_list_hit_test(app->list, 360, 650) == NULL, blends);
        harness_destroy(app);
    }
}

// The clip moves the tile 200 px in a second.
TEST(a_clip_is_sought_paused_and_kept_in_a_snapshot) {
    harness *app = tile_create("{'nodes':[{'type':'3dAnim'," TILE "}]}", (tile_model){0});
    harness_step(app, 0, &centred, 1);
    assert_ok(fsk_player_seek(app->player, 0, 3250000, &error));
    harness_step(app, 10, &centred, 1);
    assert_near(tile_x(app, 0, 0), 410, 0.5);
    assert_ok(fsk_player_set_paused(app->player, 0, true, &error));
    harness_step(app, 500, &centred, 1);
    assert_near(tile_x(app, 0, 0), 410, 0.5);

    fsk_snapshot *snapshot = NULL;
    assert_ok(fsk_player_take_snapshot(app->player, &snapshot, &error));
    harness_set_slot(app, 0, NULL);
    harness_step(app, 900, NULL, 0);
    const fsk_tracking photo = harness_tracking(app, 500, &centred, 1);
    assert_ok(fsk_snapshot_build(snapshot, &app->view, &photo, app->list, &error));
    fsk_snapshot_destroy(snapshot);
    assert_near(tile_x(app, 0, 0), 410, 0.5);
    harness_destroy(app);
}

TEST(a_model_in_a_still_reacts_to_the_photos_expression) {
    harness *app = tile_create("{'nodes':[{'type':'3dAnim'," TILE
                               ",'reactions':[{'trigger':'smile','clip':'lift'}]}]}",
                               (tile_model){0});
    harness_update(app, 0);
    const fsk_tracking photo =
        harness_tracking(app, 0, &(harness_face){.x_px = 360, .y_px = 640, .smile = 1}, 1);
    assert_ok(fsk_player_build_still(app->player, &app->view, &photo, app->list, &error));
    assert_near(tile_y(app, 0, 0), 540, 0.5);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_of_two_slots_hide_each_other_by_depth),
        cmocka_unit_test(a_tap_misses_a_models_back_and_what_the_head_hides),
        cmocka_unit_test(a_tint_can_name_one_material),
        cmocka_unit_test(a_picture_replaces_a_materials_texture_and_keeps_its_alpha_mode),
        cmocka_unit_test(a_clip_is_sought_paused_and_kept_in_a_snapshot),
        cmocka_unit_test(a_model_in_a_still_reacts_to_the_photos_expression),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
