#include "nodes/pixels_3d_gl.h"

#include <math.h>

TEST(a_model_sits_on_its_landmark_unskewed_at_nine_positions) {
    harness *app = tile_create("{'nodes':[{'type':'3dModel','dirname':'m','model':'tile.gltf',"
                               "'facePos':2,'ratio':0.01},"
                               "{'type':'3dModel'," TILE ",'offsetZ':0.08}]}",
                               (tile_model){0});
    for (int position = 0; position < 9; position++) {
        const int row = position / 3;
        harness_face face = {.x_px = 180.0f * (float)(1 + position % 3),
                             .y_px = 100.0f + 540.0f * (float)row};
        harness_step(app, position, &face, 1);
        assert_near(tile_x(app, 1, 0), face.x_px, 0.1);
        assert_near(tile_y(app, 1, 0), face.y_px, 0.1);
        face.yaw = 0.5f;
        harness_step(app, position, &face, 1);
        assert_near(tile_x(app, 0, 0), app->points[0][2][0], 0.1);
        assert_near(tile_y(app, 0, 0), app->points[0][2][1], 0.1);
    }
    harness_destroy(app);
}

TEST(a_model_has_its_real_size_and_keeps_it_when_the_head_turns) {
    harness *app = tile_create(STILL("'ratio':2"), (tile_model){0});
    for (int step = 0; step < 3; step++) {
        harness_step(app, step,
                     &(harness_face){.x_px = 360, .y_px = 640, .yaw = 0.4f * (float)step}, 1);
        const fsk_placement *placed = harness_placement(app, 0, 0);
        assert_near(placed->corners_px[2][1] - placed->corners_px[0][1], 80, 1.5);
    }
    harness_destroy(app);
}

TEST(the_far_earring_is_hidden_at_45_degrees_unless_the_occluder_is_off) {
    static const char config[] =
        "{'occluder':%s,'nodes':[{'type':'3dModel'," TILE ",'offsetX':-0.08,'offsetY':-0.06,"
        "'offsetZ':-0.08},{'type':'3dModel'," TILE ",'offsetX':0.08,'offsetY':-0.06,"
        "'offsetZ':-0.08}]}";
    for (int occluded = 0; occluded < 2; occluded++) {
        harness *app =
            tile_create(make_path(config, occluded ? "true" : "false").text, (tile_model){0});
        harness_step(app, 0, &(harness_face){.x_px = 360, .y_px = 640, .yaw = (float)M_PI / 4}, 1);
        assert_shows(app, tile_x(app, 0, 0), tile_y(app, 0, 0), occluded ? blue : red);
        assert_shows(app, tile_x(app, 1, 0), tile_y(app, 1, 0), red);
        harness_destroy(app);
    }
}

TEST(front_faces_show_in_every_view_and_under_a_mirrored_node) {
    for (int setting = 0; setting < 6; setting++) {
        harness *app =
            tile_create(setting % 2 ? STILL("'aim':{'joint':'root'}") : STILL("'ratio':1"),
                        (tile_model){.tile_keys = setting < 2 ? "'scale':[-1,1,1]," : ""});
        app->view.top_down = setting % 3 == 0;
        app->view.mirrored = setting > 0;
        app->view.mirror_stickers = setting > 3;
        harness_step(app, 0, &centred, 1);
        assert_shows(app, 360, 640, red);
        harness_destroy(app);
    }
    harness *app = tile_create(STILL("'rotation':[0,180,0]"), (tile_model){0});
    harness_step(app, 0, &centred, 1);
    assert_shows(app, 360, 640, blue);
    harness_destroy(app);
}

TEST(flat_and_solid_nodes_are_drawn_in_the_configs_order) {
    harness *app = tile_create("{'nodes':[{'type':'screen','dirname':'a'},{'type':'3dModel'," TILE
                               ",'ratio':3},{'type':'screen','dirname':'a','pin':'center',"
                               "'ratio':0.05}]}",
                               (tile_model){0});
    harness_step(app, 0, &centred, 1);
    assert_shows(app, 100, 100, 0xFFFFFFFF);
    assert_shows(app, 400, 640, red);
    assert_shows(app, 360, 640, 0xFFFFFFFF);
    const fsk_draw_layer *layer = &FSK_ITEM(fsk_draw_command, app->list->commands, 1)->layer;
    assert_in_range(layer->area.width, 120, 126);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_sits_on_its_landmark_unskewed_at_nine_positions),
        cmocka_unit_test(a_model_has_its_real_size_and_keeps_it_when_the_head_turns),
        cmocka_unit_test(the_far_earring_is_hidden_at_45_degrees_unless_the_occluder_is_off),
        cmocka_unit_test(front_faces_show_in_every_view_and_under_a_mirrored_node),
        cmocka_unit_test(flat_and_solid_nodes_are_drawn_in_the_configs_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
