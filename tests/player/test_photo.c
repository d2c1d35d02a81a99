#include "player/harness.h"
#include "support/packs.h"

#include <facesticker/photo.h>

static const harness_face calm = {.id = 7, .x_px = 300, .y_px = 400};
static const harness_face laughing = {.id = 7, .x_px = 320, .y_px = 500, .jaw_open = 0.6f};

static void build_still(harness *app, const harness_face *faces, uint32_t count) {
    const fsk_tracking photo = harness_tracking(app, 0, faces, count);
    assert_ok(fsk_player_build_still(app->player, &app->view, &photo, app->list, &error));
}

// 60 frames of 20 ms that do not fit their budget.
static fsk_pack *open_streaming_pack(void) {
    const path folder = scratch_folder();
    harness_write_pack(folder.text, "{'nodes':[{'dirname':'b','facePos':46,'startIndex':52,'"
                                    "endIndex':61,'duration':20,'trigger':'mouthOpen'}]}");
    write_frames(folder.text, "b", 60, 64, 64);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(
        folder.text, &FSK_INIT(fsk_pack_options, .memory_budget_bytes = 1 << 20), &pack, &error));
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    assert_int_equal(info.streamed_node_count, 1);
    return pack;
}

// write_frames puts a frame's number into its red.
static int frame_in_texture(const fsk_draw_list *list) {
    const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, 0);
    const fsk_draw_texture *texture =
        FSK_ITEM(fsk_draw_texture, list->textures, command->sprites.texture);
    return texture->pixels[((size_t)8 * texture->width_px + 8) * 4];
}

TEST(a_still_has_the_photos_own_expression_and_each_packs_thresholds) {
    static const char config[] = "{%s'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','fadeIn':5000}]}";
    harness *app = harness_create(make_path(config, "").text);
    harness_set_slot(app, 1,
                     harness_open_pack(make_path(config, "'thresholds':{'mouthOpen':0.9},").text));
    HARNESS_SET(app, (.key = "opacity"), 0.5f);
    harness_step(app, 0, &calm, 1);
    harness_events(app);
    build_still(app, (harness_face[]){laughing, {.id = 9, .x_px = 100, .y_px = 900}}, 2);
    assert_int_equal(app->list->placements.count, 1);
    assert_near(harness_placement(app, 0, 7)->opacity, 0.5, 0);
    assert_near(harness_centre(harness_placement(app, 0, 7), 0), 320, 0.01);

    harness_step(app, 10, &calm, 1);
    assert_int_equal(app->list->placements.count, 0);
    assert_string_equal(harness_events(app), "");
    harness_destroy(app);
}

TEST(a_still_shows_the_middle_of_an_animation_and_what_follows_an_intro) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'isloop':0},{" ON_NOSE
                                  ",'after':0,'delay':900},{" ON_NOSE
                                  ",'isloop':0,'holdLastFrame':true},{" ON_NOSE
                                  ",'isloop':0},{" ON_NOSE ",'trigger':'tap'}]}");
    harness_update(app, 0);
    build_still(app, &calm, 1);
    static const int expected[] = {-1, 2, 3, 2, -1};
    for (int node = 0; node < 5; node++) {
        assert_int_equal(harness_frame(app, node, 7), expected[node]);
    }
    harness_destroy(app);
}

TEST(a_still_decodes_the_streamed_frame_that_it_shows) {
    harness *app = harness_play(open_streaming_pack());
    harness_update(app, 0);
    build_still(app, &laughing, 1);
    assert_int_equal(frame_in_texture(app->list), 30);
    harness_destroy(app);
}

TEST(a_snapshot_keeps_the_shutters_moment_after_face_pack_and_player_have_gone) {
    harness *app = harness_play(open_streaming_pack());
    HARNESS_SET(app, (.key = "opacity", .face_id = &laughing.id), 0.25f);
    harness_step(app, 0, &laughing, 1);
    harness_step(app, 345, &laughing, 1);
    fsk_snapshot *snapshot = NULL;
    assert_ok(fsk_player_take_snapshot(app->player, &snapshot, &error));
    harness_step(app, 745, NULL, 0);
    assert_int_equal(app->list->placements.count, 0);
    fsk_player_destroy(app->player);
    app->player = NULL;

    const fsk_tracking photo = harness_tracking(app, 345, &calm, 1);
    for (int again = 0; again < 2; again++) {
        assert_ok(fsk_snapshot_build(snapshot, &app->view, &photo, app->list, &error));
    }
    fsk_snapshot_destroy(snapshot);
    assert_int_equal(frame_in_texture(app->list), 17);
    assert_near(harness_placement(app, 0, 7)->opacity, 0.25, 0);
    assert_near(harness_centre(harness_placement(app, 0, 7), 0), 300, 0.01);
    harness_destroy(app);
}

TEST(a_photo_keeps_each_slot_to_its_person) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE "}]}");
    const harness_face pair[] = {calm, {.id = 8, .x_px = 550, .y_px = 400}};
    assert_ok(fsk_player_set_slot_face(app->player, 0, &pair[1].id, &error));
    harness_step(app, 0, pair, 2);
    const fsk_tracking photo = harness_tracking(app, 0, pair, 2);
    app->faces[0].has_id = app->faces[1].has_id = false;
    assert_ok(fsk_player_build_photo(app->player, &app->view, &photo, app->list, &error));
    assert_int_equal(app->list->placements.count, 1);
    assert_near(harness_centre(harness_placement(app, 0, 8), 0), 550, 0.01);
    harness_destroy(app);
}

static fsk_result take_and_build(harness *app, const fsk_tracking *photo) {
    fsk_snapshot *snapshot = NULL;
    fsk_result result = fsk_player_take_snapshot(app->player, &snapshot, NULL);
    if (result == FSK_OK) {
        result = fsk_snapshot_build(snapshot, &app->view, photo, app->list, NULL);
    }
    fsk_snapshot_destroy(snapshot);
    return result;
}

TEST(any_failed_allocation_is_an_error_and_not_a_wrong_photo) {
    for (int still = 0; still < 2; still++) {
        harness *app = harness_play(open_streaming_pack());
        fsk_player_set_blocking(app->player, true);
        harness_step(app, 0, &laughing, 1);
        harness_step(app, 345, &laughing, 1);
        const fsk_tracking photo = harness_tracking(app, 345, &laughing, 1);
        fsk_result result = FSK_ERROR_MEMORY;
        size_t failed = 0;
        while (result == FSK_ERROR_MEMORY) {
            app->heap.failing_call = app->heap.calls + ++failed;
            result = still
                         ? fsk_player_build_still(app->player, &app->view, &photo, app->list, NULL)
                         : take_and_build(app, &photo);
        }
        assert_true(result == FSK_OK && failed > 4);
        assert_int_equal(frame_in_texture(app->list), still ? 30 : 17);
        harness_destroy(app);
    }
}

TEST(one_persons_slot_is_not_drawn_on_someone_who_is_only_on_the_photo) {
    for (int has_ids = 0; has_ids < 2; has_ids++) {
        harness *app = harness_create("{'nodes':[{" ON_NOSE "}]}");
        assert_ok(fsk_player_set_slot_face(app->player, 0, &calm.id, &error));
        harness_step(app, 0, &calm, 1);
        const fsk_tracking photo = harness_tracking(
            app, 0, (harness_face[]){{.id = 9, .x_px = 550, .y_px = 1000}, calm}, 2);
        app->faces[0].has_id = app->faces[1].has_id = has_ids;
        assert_ok(fsk_player_build_photo(app->player, &app->view, &photo, app->list, &error));
        assert_int_equal(app->list->placements.count, 1);
        assert_near(harness_centre(harness_placement(app, 0, 7), 0), calm.x_px, 0.01);
        harness_destroy(app);
    }
}

TEST(a_photo_shows_a_delayed_node_although_the_preview_had_no_face) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'delay':100}]}");
    harness_update(app, 0);
    const fsk_tracking photo = harness_tracking(app, 0, &calm, 1);
    assert_ok(fsk_player_build_photo(app->player, &app->view, &photo, app->list, &error));
    assert_int_equal(harness_frame(app, 0, 7), 0);
    harness_destroy(app);
}

TEST(a_still_does_not_wait_for_uploads) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE "}]}");
    const uint32_t side_px = 1700; // More than one update uploads.
    uint8_t *pixels = calloc((size_t)side_px * side_px, 4);
    assert_ok(fsk_player_set_picture(
        app->player, PROPERTY(.key = "picture"),
        &FSK_INIT(fsk_bitmap, .pixels = pixels, .width_px = side_px, .height_px = side_px),
        &error));
    free(pixels);
    harness_update(app, 0);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_LOADING);
    build_still(app, &calm, 1);
    assert_int_equal(app->list->placements.count, 1);
    const fsk_draw_command *drawn = FSK_ITEM(fsk_draw_command, app->list->commands, 0);
    const fsk_draw_texture *texture =
        FSK_ITEM(fsk_draw_texture, app->list->textures, drawn->sprites.texture);
    assert_true(texture->height_px > 1000); // The pack's own frames are 20 high.
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_has_the_photos_own_expression_and_each_packs_thresholds),
        cmocka_unit_test(a_still_shows_the_middle_of_an_animation_and_what_follows_an_intro),
        cmocka_unit_test(a_still_decodes_the_streamed_frame_that_it_shows),
        cmocka_unit_test(a_snapshot_keeps_the_shutters_moment_after_face_pack_and_player_have_gone),
        cmocka_unit_test(a_photo_keeps_each_slot_to_its_person),
        cmocka_unit_test(any_failed_allocation_is_an_error_and_not_a_wrong_photo),
        cmocka_unit_test(one_persons_slot_is_not_drawn_on_someone_who_is_only_on_the_photo),
        cmocka_unit_test(a_photo_shows_a_delayed_node_although_the_preview_had_no_face),
        cmocka_unit_test(a_still_does_not_wait_for_uploads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
