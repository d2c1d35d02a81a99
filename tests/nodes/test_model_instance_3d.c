#include "nodes/tile_3d.h"

#include <math.h>
#include <string.h>

static const harness_face calm = {.x_px = 360, .y_px = 640};
static const harness_face gaping = {.x_px = 360, .y_px = 640, .jaw_open = 1};

#define ANIMATED(keys) "{'nodes':[{'type':'3dAnim'," TILE "," keys "}]}"
#define STILL(keys) "{'nodes':[{'type':'3dModel'," TILE "," keys "}]}"

// In centimetres from the anchor, with y up.
static void assert_at(harness *app, int64_t time_ms, const harness_face *face, float x_cm,
                      float y_cm) {
    harness_step(app, time_ms, face, 1);
    assert_near((tile_x(app, 0, 0) - face->x_px) / 20, x_cm, 0.02);
    assert_near((face->y_px - tile_y(app, 0, 0)) / 20, y_cm, 0.02);
}

TEST(a_clip_loops_at_its_speed_with_a_clock_for_each_face) {
    harness *app = tile_create(ANIMATED("'clip':'slide','speed':2"), (tile_model){0});
    assert_at(app, 0, &calm, 0, 0);
    assert_at(app, 200, &calm, 4, 0);
    const harness_face faces[] = {calm, {.id = 1, .x_px = 100, .y_px = 100}};
    harness_step(app, 300, faces, 2);
    harness_step(app, 600, faces, 2);
    assert_near(tile_x(app, 0, 0), 360 + 2 * 20, 0.4);
    assert_near(tile_x(app, 0, 1), 100 + 6 * 20, 0.4);
    harness_destroy(app);
}

TEST(a_clip_that_does_not_loop_ends_the_node) {
    harness *app = tile_create(ANIMATED("'isloop':0"), (tile_model){0});
    assert_at(app, 0, &calm, 0, 0);
    assert_at(app, 900, &calm, 9, 0);
    harness_step(app, 1000, &calm, 1);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_ENDED);
    assert_int_equal(app->list->commands.count, 0);
    harness_destroy(app);
}

TEST(a_trigger_cross_fades_to_another_clip_and_back) {
    harness *app = tile_create(
        ANIMATED("'clip':'lift','reactions':[{'trigger':'mouthOpen','clip':'slide','fade':500}]"),
        (tile_model){0});
    assert_at(app, 0, &calm, 0, 5);
    assert_at(app, 200, &gaping, 0, 5);
    assert_at(app, 400, &gaping, 0.4f * 2, 0.6f * 5);
    assert_at(app, 900, &gaping, 7, 0);
    assert_at(app, 1300, &calm, 1, 0);
    assert_at(app, 1550, &calm, 0.5f * 3.5f, 0.5f * 5);
    assert_at(app, 1800, &calm, 0, 5);
    harness_destroy(app);
}

TEST(a_reaction_that_plays_once_returns_by_itself) {
    harness *app = tile_create(
        ANIMATED("'clip':'lift','reactions':[{'trigger':'tap','clip':'slide','fade':100}]"),
        (tile_model){0});
    assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
    assert_at(app, 0, &calm, 0, 5);
    assert_at(app, 800, &calm, 8, 0);
    assert_at(app, 1000, &calm, 10, 0);
    assert_at(app, 1100, &calm, 0, 5);
    harness_destroy(app);
}

TEST(an_attached_node_follows_its_joint_and_goes_with_its_parent) {
    harness *app = tile_create("{'nodes':[{'type':'3dAnim'," TILE ",'isloop':0},{'type':'3dModel',"
                               "'dirname':'m','model':'tile.gltf','offsetY':0.02,"
                               "'attach':{'node':0,'joint':'tile'}}]}",
                               (tile_model){0});
    harness_step(app, 0, &calm, 1);
    harness_step(app, 500, &calm, 1);
    assert_near(tile_x(app, 1, 0), 360 + 100, 0.4);
    assert_near(tile_y(app, 1, 0), 640 - 40, 0.4);
    harness_step(app, 1000, &calm, 1);
    assert_int_equal(fsk_player_node_status(app->player, 1), FSK_NODE_WAITING);
    harness_destroy(app);
}

TEST(an_aimed_joint_faces_the_camera_however_the_head_turns) {
    harness *app = tile_create(STILL("'aim':{'joint':'tile'}"), (tile_model){0});
    harness_step(app, 0, &(harness_face){.x_px = 100, .y_px = 200, .yaw = 0.9f}, 1);
    const fsk_placement *placed = harness_placement(app, 0, 0);
    assert_near(placed->corners_px[1][0] - placed->corners_px[0][0], 40, 0.5);
    harness_destroy(app);
}

static float swing_after_a_jerk(int step_ms, bool mirrored) {
    harness *app = tile_create(STILL("'springs':[{'joint':'root'}]"),
                               (tile_model){.tile_keys = "'translation':[0,0.1,0],"});
    app->view.mirrored = mirrored;
    assert_at(app, 0, &calm, 0, 10);
    harness_face moved = calm;
    for (int time_ms = step_ms; time_ms <= 100; time_ms += step_ms) {
        moved.x_px = calm.x_px + 0.4f * (float)time_ms;
        harness_step(app, time_ms, &moved, 1);
    }
    const float lag_px = tile_x(app, 0, 0) - (mirrored ? 720 - moved.x_px : moved.x_px);
    app->view.mirrored = false;
    for (int time_ms = 100; time_ms < 3000; time_ms += 100) {
        harness_step(app, time_ms, &moved, 1);
    }
    assert_at(app, 3000, &moved, 0, 10);
    harness_destroy(app);
    return lag_px;
}

TEST(a_springy_joint_trails_a_moving_head_and_comes_to_rest) {
    const float lag_px = swing_after_a_jerk(10, false);
    assert_true(lag_px < -5 && lag_px > -40);
    assert_near(swing_after_a_jerk(50, false), lag_px, 0.4 * fabsf(lag_px));
    assert_near(swing_after_a_jerk(10, true), -lag_px, 0.1);
}

TEST(the_app_and_triggers_move_a_character_between_emotions) {
    harness *app = tile_create(STILL("'personality':'enthusiast',"
                                     "'reactions':[{'trigger':'smile','emotion':'happiness'}]"),
                               (tile_model){0});
    assert_at(app, 0, &calm, 0, 0);
    assert_fails(fsk_player_set_emotion(app->player, NULL, "glee", 1, &error), FSK_ERROR_ARGUMENT,
                 "jealousy");
    assert_fails(fsk_player_set_emotion(app->player, NULL, "fear", NAN, &error), FSK_ERROR_ARGUMENT,
                 "intensity");

    // Surprise drops the jaw and does not smile; the change starts gently.
    assert_ok(fsk_player_set_emotion(app->player, NULL, "surprise", 1, &error));
    assert_at(app, 100, &calm, 0, 0);
    harness_step(app, 3000, &calm, 1);
    assert_true(tile_y(app, 0, 0) > 640 + 6);
    assert_true(tile_x(app, 0, 0) < 360 + 6);

    const harness_face smiling = {.x_px = 360, .y_px = 640, .smile = 1};
    harness_step(app, 3200, &smiling, 1);
    harness_step(app, 6000, &smiling, 1);
    assert_true(tile_x(app, 0, 0) > 360 + 12);

    assert_ok(fsk_player_set_emotion(app->player, NULL, NULL, 1, &error));
    harness_step(app, 6200, &calm, 1);
    assert_at(app, 10000, &calm, 0, 0);
    harness_destroy(app);
}

TEST(a_character_mirrors_the_face_through_the_packs_own_mapping) {
    harness *app = tile_create(STILL("'mirrorFace':true,'shapes':{'eyeBlinkLeft':'mouthSmile_L'}"),
                               (tile_model){0});
    assert_at(app, 0,
              &(harness_face){.x_px = 360, .y_px = 640, .jaw_open = 0.5f, .left_blink = 0.25f},
              0.25f, -0.5f);
    harness_destroy(app);
}

TEST(faces_come_and_go_without_an_allocation) {
    harness *app =
        tile_create(ANIMATED("'maxcount':3,'emotion':'fear','springs':[{'joint':'root'}],"
                             "'reactions':[{'trigger':'mouthOpen','clip':'lift'}]"),
                    (tile_model){0});
    harness_update(app, 0);
    const size_t calls = app->heap.calls;
    for (int step = 0; step < 40; step++) {
        harness_face faces[5];
        for (int i = 0; i < 5; i++) {
            faces[i] = (harness_face){.id = step + i,
                                      .x_px = 100.0f * (float)((step + i) % 6 + 1),
                                      .y_px = 400,
                                      .jaw_open = (float)(i % 2)};
        }
        harness_step(app, step * 1000, faces, 5);
        assert_int_equal(app->list->placements.count, 3);
        assert_non_null(harness_find(app, 0, step + 2));
    }
    assert_int_equal(app->heap.calls, calls);
    harness_destroy(app);
}

TEST(a_trigger_in_the_update_where_its_reaction_ends_plays_it_again) {
    harness *app = tile_create(
        ANIMATED("'clip':'lift','reactions':[{'trigger':'tap','clip':'slide','fade':0}]"),
        (tile_model){0});
    for (int start_ms = 0; start_ms <= 1000; start_ms += 1000) {
        assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
        assert_at(app, start_ms, &calm, 0, 0);
        assert_at(app, start_ms + 300, &calm, 3, 0);
    }
    harness_destroy(app);
}

TEST(an_attached_node_is_only_on_the_faces_that_have_its_parent) {
    harness *app =
        tile_create("{'nodes':[{'type':'3dModel'," TILE ",'maxcount':1},{'type':'3dAnim',"
                    "'dirname':'m','model':'tile.gltf',"
                    "'attach':{'node':0,'joint':'tile'}}]}",
                    (tile_model){0});
    harness_step(app, 0, (harness_face[]){calm, {.id = 1, .x_px = 100, .y_px = 100}}, 2);
    assert_non_null(harness_find(app, 1, 0));
    assert_null(harness_find(app, 1, 1));
    harness_destroy(app);
}

TEST(a_part_whose_depth_would_overflow_is_left_out) {
    harness *app = tile_create(ANIMATED("'ratio':10000"),
                               (tile_model){.tile_keys = "'translation':[0,0,-1e17],"});
    harness_step(app, 0, &calm, 1);
    assert_int_equal(app->list->placements.count, 0);
    assert_int_equal(app->list->commands.count, 0);
    harness_destroy(app);
}

TEST(a_pack_overrides_a_template_in_a_file_that_is_not_kept) {
    const path folder = tile_write_pack(
        "{'expressions':'Faces.json','nodes':[{'type':'3dModel'," TILE ",'emotion':'surprise'}]}",
        (tile_model){0});
    static char text[500000];
    const char overrides[] =
        "{\"templates\":{\"helper\":{\"surprise\":{\"mouth\":{\"jawOpen\":0.25}}}}}";
    memset(text, ' ', sizeof text);
    memcpy(text, overrides, sizeof overrides - 1);
    write_file(make_path("%s/faces.json", folder.text).text, text, sizeof text);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    assert_true(info.cpu_bytes < sizeof text);

    harness *app = harness_play(pack);
    assert_at(app, 0, &calm, 0, -0.25f);
    harness_destroy(app);
}

// `slide` moves the card 10 cm to the right between 0.25 s and 1.25 s; `stay` does not move it.
// clang-format off
#define MOVES_CARD "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]"
static const char keyed_late[] =
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" CARD(-0.01, 0.01, -0.01, 0.01, 0, "}") "]}],"
    "'animations':[{'name':'slide'," MOVES_CARD ","
    "'samplers':[{'input':<SCALAR f32 0.25 1.25>,'output':<VEC3 f32 0 0 0  0.1 0 0>}]},"
    "{'name':'stay'," MOVES_CARD ","
    "'samplers':[{'input':<SCALAR f32 0 1>,'output':<VEC3 f32 0 0 0  0 0 0>}]}]";
// clang-format on

TEST(a_clip_keyed_from_a_late_frame_loops_without_a_stall) {
    const char *configs[] = {
        "{'nodes':[{'type':'3dAnim'," MODEL "}]}",
        "{'nodes':[{'type':'3dAnim'," MODEL ",'clip':'stay',"
        "'reactions':[{'trigger':'mouthOpen','clip':'slide','fade':0}]}]}",
    };
    for (int i = 0; i < 2; i++) {
        harness *app = tile_create_with(configs[i], keyed_late);
        for (int time_ms = 0; time_ms < 3000; time_ms += 130) {
            assert_at(app, time_ms, &gaping, (float)(time_ms % 1000) / 100, 0);
        }
        harness_destroy(app);
    }
    harness *once =
        tile_create_with("{'nodes':[{'type':'3dAnim'," MODEL ",'isloop':0}]}", keyed_late);
    assert_at(once, 0, &calm, 0, 0);
    assert_at(once, 1200, &calm, 9.5f, 0);
    harness_destroy(once);
}

static const char *events_at(harness *app, int64_t time_ms) {
    harness_step(app, time_ms, &calm, 1);
    return harness_events(app);
}

TEST(markers_make_events_and_sounds_in_the_clip_that_plays_and_none_in_a_seek) {
    fsk_pack *pack = NULL;
    const path folder = tile_write_pack(
        ANIMATED("'clip':'slide','reactions':[{'trigger':'tap','clip':'lift','fade':900}],"
                 "'markers':[{'at':0,'name':'go'},{'at':500,'sound':'pop.wav'},"
                 "{'clip':'lift','at':100,'name':'up'}]"),
        (tile_model){0});
    assert_ok(fsk_pack_open(folder.text, NULL, &pack, &error));
    fsk_sound sound = FSK_INIT(fsk_sound);
    assert_false(fsk_pack_get_sound(pack, 0, &sound));
    assert_true(fsk_pack_get_sound(pack, 1, &sound));
    assert_string_equal(sound.file_name, "pop.wav");
    harness *app = harness_play(pack);
    assert_contains(events_at(app, 0), "mark:go@0");
    assert_string_equal(events_at(app, 300), "");
    harness_step(app, 600, &calm, 1);
    fsk_event event = FSK_INIT(fsk_event);
    assert_true(fsk_player_poll_event(app->player, &event));
    assert_int_equal(event.type, FSK_EVENT_SOUND_START);
    assert_int_equal(event.result, 1);
    assert_string_equal(events_at(app, 900), "");
    assert_contains(events_at(app, 1200), "mark:go@0");

    assert_ok(fsk_player_seek(app->player, 0, 2700000, &error));
    assert_string_equal(events_at(app, 1300), "");
    assert_ok(fsk_player_fire(app->player, "tap", NULL, &error));
    events_at(app, 1400);
    const char *events = events_at(app, 1800); // The clip that fades out passes `go`.
    assert_contains(events, "mark:up@0");
    assert_null(strstr(events, "mark:go"));
    harness_destroy(app);
}

#define FOLLOWING(joint)                                                                           \
    ",'JOINTS_0':<VEC4 u8 " joint " 0 0 0 " joint " 0 0 0 " joint " 0 0 0 " joint " 0 0 0>,"       \
    "'WEIGHTS_0':<VEC4 f32 1 0 0 0 1 0 0 0 1 0 0 0 1 0 0 0>}"

TEST(neighbouring_primitives_share_a_vertex_buffer_and_keep_their_own_triangles) {
    harness *app = tile_create_with(
        "{'nodes':[{'type':'3dAnim'," MODEL "}],'occluder':false}",
        "'meshes':[{'primitives':[" CARD(-0.03, -0.01, 0, 0.02, 0, FOLLOWING("0")) "," CARD(
            0.01, 0.03, 0, 0.02, 0,
            FOLLOWING(
                "1")) "]}],'nodes':[{'mesh':0,'skin':0},{},{}],'skins':[{'joints':[1,2]}],"
                      "'animations':[{'samplers':[{'input':<SCALAR f32 0 1>,'output':<VEC3 f32 0 0 "
                      "0 0.1 0 0>}],"
                      "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]");
    harness_step(app, 0, &calm, 1);
    harness_step(app, 500, &calm, 1);
    assert_int_equal(app->list->commands.count, 4);
    assert_int_equal(FSK_ITEM(fsk_draw_command, app->list->commands, 1)->mesh.shape_buffer,
                     FSK_ITEM(fsk_draw_command, app->list->commands, 2)->mesh.shape_buffer);
    assert_non_null(fsk_draw_list_hit_test(app->list, 360 - 2 * 20, 620));
    assert_null(fsk_draw_list_hit_test(app->list, 360 + 2 * 20, 620));
    assert_non_null(fsk_draw_list_hit_test(app->list, 360 + 7 * 20, 620));
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_loops_at_its_speed_with_a_clock_for_each_face),
        cmocka_unit_test(a_clip_that_does_not_loop_ends_the_node),
        cmocka_unit_test(a_trigger_cross_fades_to_another_clip_and_back),
        cmocka_unit_test(a_reaction_that_plays_once_returns_by_itself),
        cmocka_unit_test(an_attached_node_follows_its_joint_and_goes_with_its_parent),
        cmocka_unit_test(an_aimed_joint_faces_the_camera_however_the_head_turns),
        cmocka_unit_test(a_springy_joint_trails_a_moving_head_and_comes_to_rest),
        cmocka_unit_test(the_app_and_triggers_move_a_character_between_emotions),
        cmocka_unit_test(a_character_mirrors_the_face_through_the_packs_own_mapping),
        cmocka_unit_test(faces_come_and_go_without_an_allocation),
        cmocka_unit_test(a_trigger_in_the_update_where_its_reaction_ends_plays_it_again),
        cmocka_unit_test(an_attached_node_is_only_on_the_faces_that_have_its_parent),
        cmocka_unit_test(a_part_whose_depth_would_overflow_is_left_out),
        cmocka_unit_test(a_pack_overrides_a_template_in_a_file_that_is_not_kept),
        cmocka_unit_test(a_clip_keyed_from_a_late_frame_loops_without_a_stall),
        cmocka_unit_test(markers_make_events_and_sounds_in_the_clip_that_plays_and_none_in_a_seek),
        cmocka_unit_test(
            neighbouring_primitives_share_a_vertex_buffer_and_keep_their_own_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
