#include "nodes/pixels_3d_gl.h"

#include <math.h>

static void assert_tile_shows(const char *keys, harness_face face, bool shows) {
    harness *app = tile_create(make_path(STILL("'ratio':0.2,%s"), keys).text, (tile_model){0});
    harness_step(app, 0, &face, 1);
    assert_shows(app, tile_x(app, 0, 0), tile_y(app, 0, 0), shows ? red : blue);
    harness_destroy(app);
}

TEST(the_nose_the_ears_and_the_neck_hide_what_is_behind_them) {
    assert_tile_shows("'offsetY':-0.032,'offsetZ':0.004", centred, false);
    assert_tile_shows("'offsetY':-0.032,'offsetZ':0.004,'offsetX':0.035", centred, true);
    assert_tile_shows("'offsetY':-0.012,'offsetZ':-0.13,'offsetX':0.083", centred, false);
    assert_tile_shows("'offsetY':-0.012,'offsetZ':-0.06,'offsetX':0.083", centred, true);
    assert_tile_shows("'offsetY':-0.16,'offsetZ':-0.17", centred, false);
    assert_tile_shows("'offsetY':-0.16,'offsetZ':-0.02", centred, true);
}

TEST(a_packs_own_occluder_is_invisible_and_hides_models_before_and_after_it_in_the_config) {
    harness *app =
        tile_create("{'nodes':[{'type':'3dModel'," TILE ",'offsetX':-0.02,'offsetZ':0.03},"
                    "{'type':'3dModel'," TILE ",'offsetZ':0.05,'ratio':2,'occluder':true},"
                    "{'type':'3dModel'," TILE ",'offsetX':0.02,'offsetZ':0.03}]}",
                    (tile_model){0});
    harness_step(app, 0, &centred, 1);
    for (int side = -1; side <= 1; side += 2) {
        assert_shows(app, 360.0f + 30.0f * (float)side, 640, blue);
        assert_shows(app, 360.0f + 55.0f * (float)side, 640, red);
    }
    assert_null(fsk_draw_list_hit_test(app->list, 360, 640));
    harness_destroy(app);
}

TEST(with_a_head_joint_the_body_stays_upright) {
    static const char model[] =
        "'scenes':[{'nodes':[0]}],'nodes':[{'name':'body','mesh':0,'children':[1]},{'name':'head',"
        "'mesh':1}],"
        "'meshes':[{'primitives':[" CARD(
            -0.01, 0.01, -0.11, -0.09, 0,
            "},'material':0") "]},"
                              "{'primitives':[" CARD(
                                  -0.01, 0.01, 0.09, 0.11, 0,
                                  "},'material':0") "]}],"
                                                    "'materials':[{'pbrMetallicRoughness':{'"
                                                    "baseColorFactor':[1,0,0,1]},'extensions':{'"
                                                    "KHR_materials_unlit':{}}}]";
    harness *app = tile_create_with(
        "{'occluder':false,'nodes':[{'type':'3dModel'," MODEL ",'headJoint':'head'}]}", model);
    const float roll = 0.5f;
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        app->view.mirrored = mirrored;
        harness_step(app, mirrored, &(harness_face){.x_px = 360, .y_px = 640, .roll = roll}, 1);
        assert_shows(app, 360, 840, red);
        assert_shows(app, 360 + 200 * sinf(mirrored ? -roll : roll), 640 - 200 * cosf(roll), red);
        assert_shows(app, 360, 440, blue);
    }
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nose_the_ears_and_the_neck_hide_what_is_behind_them),
        cmocka_unit_test(
            a_packs_own_occluder_is_invisible_and_hides_models_before_and_after_it_in_the_config),
        cmocka_unit_test(with_a_head_joint_the_body_stays_upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
