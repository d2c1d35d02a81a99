// Models that swing, aim or copy the face, in the mirrored and the unmirrored view of one update.
#include "nodes/tile_3d.h"

#include <math.h>

static void look(harness *app, bool mirrored) {
    app->view.mirrored = mirrored;
    assert_ok(fsk_player_build(app->player, &app->view, app->list, &error));
}

TEST(a_model_is_not_flipped_whatever_moves_it) {
    const char *keys[] = {"'springs':[{'joint':'root'}]", "'aim':{'joint':'root'}",
                          "'mirrorFace':true"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        harness *app = tile_create(
            make_path("{'nodes':[{'type':'3dModel'," TILE ",%s},{'type':'3dModel','dirname':'m',"
                      "'model':'tile.gltf','offsetX':0.02,'attach':{'node':0,'joint':'tile'}}]}",
                      keys[i])
                .text,
            (tile_model){.tile_keys = "'translation':[0.05,0,0],"});
        harness_step(app, 0, &(harness_face){.x_px = 200, .y_px = 640}, 1);
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            look(app, mirrored);
            const float face_x_px = mirrored ? 520 : 200;
            assert_near(tile_x(app, 0, 0), face_x_px + 100, 0.1);
            assert_near(tile_x(app, 1, 0), face_x_px + 100 + 40 + 100, 0.1);
        }
        harness_destroy(app);
    }
}

static void assert_same_boxes(const harness *one, const harness *other, int node_count) {
    for (int node = 0; node < node_count; node++) {
        for (int i = 0; i < 8; i++) {
            assert_near(harness_placement(one, node, 0)->corners_px[i / 2][i % 2],
                        harness_placement(other, node, 0)->corners_px[i / 2][i % 2], 0.1);
        }
    }
}

// Nothing in this pack is symmetric. The tile has morph targets, so its vertices are deformed.
TEST(each_view_shows_the_swing_and_aim_of_the_head_that_it_shows) {
    static const char config[] =
        "{'nodes':[{'type':'3dAnim'," TILE ",'rotation':[0,10,20],'aim':{'joint':'tile'},"
        "'springs':[{'joint':'root','stiffness':0.2}]},"
        "{'type':'3dModel','dirname':'m','model':'tile.gltf','attach':{'node':0,'joint':'tile'},"
        "'springs':[{'joint':'root'}]},"
        "{'type':'3dModel','dirname':'m','model':'tile.gltf','attach':{'node':1,'joint':'tile'}}]}";
    const tile_model model = {.tile_keys = "'translation':[0.03,0.06,0.01],"};
    harness *both = tile_create(config, model);
    harness *references[] = {tile_create(config, model), tile_create(config, model)};
    for (int step = 0; step < 30; step++) {
        const float wave = sinf(0.4f * (float)step);
        const harness_face face = {.x_px = 300 + 60 * wave,
                                   .y_px = 640,
                                   .yaw = 0.2f + 0.5f * wave,
                                   .pitch = 0.1f,
                                   .roll = -0.4f * wave};
        harness_face in_mirror = face;
        in_mirror.x_px = 720 - face.x_px;
        in_mirror.yaw = -face.yaw;
        in_mirror.roll = -face.roll;
        harness_step(both, step * 33, &face, 1);
        harness_step(references[0], step * 33, &face, 1);
        harness_step(references[1], step * 33, &in_mirror, 1);
        for (int build = 0; build < 3; build++) {
            look(both, (step + build) % 2);
            assert_same_boxes(both, references[(step + build) % 2], 3);
        }
    }
    harness_destroy(both);
    harness_destroy(references[0]);
    harness_destroy(references[1]);
}

TEST(a_copied_wink_changes_sides_with_the_face) {
    // The left eye moves the tile 20 px right, and the right eye 20 px down.
    harness *app = tile_create("{'nodes':[{'type':'3dModel'," TILE ",'mirrorFace':true,'shapes':"
                               "{'eyeBlinkLeft':'mouthSmile_L','eyeBlinkRight':'jawOpen'}}]}",
                               (tile_model){0});
    harness_step(app, 0, &(harness_face){.x_px = 360, .y_px = 640, .left_blink = 1}, 1);
    for (int build = 0; build < 3; build++) {
        look(app, build % 2);
        assert_near(tile_x(app, 0, 0), build % 2 ? 360 : 380, 0.1);
        assert_near(tile_y(app, 0, 0), build % 2 ? 660 : 640, 0.1);
    }
    app->view.mirror_stickers = true;
    look(app, true);
    assert_near(tile_x(app, 0, 0), 340, 0.1);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_not_flipped_whatever_moves_it),
        cmocka_unit_test(each_view_shows_the_swing_and_aim_of_the_head_that_it_shows),
        cmocka_unit_test(a_copied_wink_changes_sides_with_the_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
