#include "player/controller.h"
#include "player/harness.h"

#include <facesticker/photo.h>

#include <math.h>
#include <string.h>

#if FSK_WITH_THREADS
#include <pthread.h>
#endif

static const harness_face calm = {.id = 7, .x_px = 360, .y_px = 500};

#define PLAIN "{'nodes':[{" ON_NOSE "}]}"
#define BUSY                                                                                       \
    "{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','sound':'pop.wav'},"                             \
    "{'type':'mask','dirname':'a'},{'type':'screen','dirname':'a','blend':'screen'}]}"

TEST(after_its_first_frame_a_pack_allocates_nothing_however_many_faces_come) {
    harness *app = harness_create(BUSY);
    harness_update(app, 0);
    const size_t calls = app->heap.calls;
    harness_face faces[FSK_MAX_FACES];
    for (int count = 1; count <= FSK_MAX_FACES; count++) {
        faces[count - 1] = (harness_face){.id = count, .x_px = 40.0f * (float)count, .jaw_open = 1};
        harness_step(app, count * 33, faces, count);
        assert_int_equal(app->list->placements.count, 2 * count + 1);
    }
    assert_int_equal(app->heap.calls, calls);
    harness_destroy(app);
}

TEST(setting_a_pack_restarts_its_clocks) {
    fsk_pack *pack = harness_open_pack(PLAIN);
    harness *app = harness_play(fsk_pack_retain(pack));
    harness_step(app, 0, &calm, 1);
    harness_step(app, 200, &calm, 1);
    assert_int_equal(harness_frame(app, 0, 7), 2);
    fsk_player_set_pack(app->player, pack);
    fsk_pack_release(pack);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_LOADING);
    harness_step(app, 230, &calm, 1);
    assert_int_equal(harness_frame(app, 0, 7), 0);
    assert_int_equal(fsk_player_node_status(app->player, 0), FSK_NODE_DRAWN);
    assert_int_equal(fsk_player_node_status(app->player, 1), FSK_NODE_NO_SUCH_NODE);
    harness_destroy(app);
}

TEST(the_old_pack_plays_until_the_new_one_is_uploaded) {
    if (!FSK_WITH_THREADS) {
        skip(); // Such a build is always blocking.
    }
    harness *app = harness_play(NULL);
    fsk_player_destroy(app->player);
    const fsk_player_options slow = FSK_INIT(fsk_player_options, .upload_bytes_per_update = 2048);
    assert_ok(fsk_player_create(&slow, &app->player, &error));
    fsk_pack *packs[] = {harness_open_pack(PLAIN), harness_open_pack(BUSY)};
    fsk_player_set_blocking(app->player, true);
    fsk_player_set_pack(app->player, packs[0]);
    harness_step(app, 0, &calm, 1);
    const uint32_t old_textures = app->list->textures.count;

    fsk_player_set_blocking(app->player, false);
    fsk_player_set_pack(app->player, packs[1]);
    int rows_due = 0;
    int waits = 0;
    for (harness_step(app, 1, &calm, 1); app->list->placements.count == 1; waits++) {
        const fsk_draw_texture *coming =
            FSK_ITEM(fsk_draw_texture, app->list->textures, old_textures);
        assert_in_range((coming->rows_due - rows_due) * coming->width_px * 4, 1, 4096);
        assert_int_equal(fsk_player_node_status(app->player, 1), FSK_NODE_LOADING);
        rows_due = coming->rows_due;
        harness_step(app, 2 + waits, &calm, 1);
    }
    assert_true(waits > 2);
    assert_int_equal(fsk_player_node_status(app->player, 1), FSK_NODE_DRAWN);
    fsk_pack_release(packs[0]);
    fsk_pack_release(packs[1]);
    harness_destroy(app);
}

TEST(a_list_outlives_its_player_and_pack) {
    harness *app = harness_create(PLAIN);
    harness_step(app, 0, &calm, 1);
    const fsk_draw_texture *texture = FSK_ITEM(fsk_draw_texture, app->list->textures, 0);
    const size_t size = (size_t)texture->width_px * texture->height_px * 4;
    void *before = memcpy(malloc(size), texture->pixels, size);
    fsk_player_destroy(app->player);
    app->player = NULL;
    assert_memory_equal(texture->pixels, before, size);
    free(before);
    harness_destroy(app);
}

TEST(a_photo_has_its_own_landmarks_and_the_live_state) {
    harness *app = harness_create("{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen'}]}");
    const harness_face live[] = {{.id = 1, .x_px = 150, .y_px = 300},
                                 {.id = 2, .x_px = 500, .y_px = 900, .jaw_open = 1}};
    harness_step(app, 0, live, 2);
    harness_step(app, 200, live, 2);
    const fsk_placement preview = *harness_placement(app, 0, 2);

    const harness_face moved[] = {{.x_px = 530, .y_px = 900}, {.x_px = 150, .y_px = 300}};
    const fsk_tracking photo = harness_tracking(app, 0, moved, 2);
    app->faces[0].has_id = app->faces[1].has_id = false;
    assert_ok(fsk_player_build_photo(app->player, &app->view, &photo, app->list, &error));
    assert_int_equal(app->list->placements.count, 1);
    assert_int_equal(harness_frame(app, 0, 2), 2);
    assert_near(harness_placement(app, 0, 2)->corners_px[0][0], preview.corners_px[0][0] + 30,
                0.01);

    assert_ok(fsk_player_build(app->player, &app->view, app->list, &error));
    assert_near(harness_placement(app, 0, 2)->corners_px[0][0], preview.corners_px[0][0], 0);
    harness_destroy(app);
}

TEST(a_photo_needs_no_live_face) {
    harness *app = harness_create(BUSY);
    harness_update(app, 0);
    const fsk_tracking photo = harness_tracking(app, 0, &calm, 1);
    assert_ok(fsk_player_build_photo(app->player, &app->view, &photo, app->list, &error));
    assert_int_equal(harness_frame(app, 0, 7), -1);
    assert_int_equal(harness_frame(app, 1, 7), 0);
    harness_destroy(app);
}

TEST(bad_faces_harm_neither_the_others_nor_the_next_frame) {
    harness *app = harness_create(PLAIN);
    fsk_tracking tracking = harness_tracking(app, 0, (harness_face[]){{.id = 1}, calm}, 2);
    app->faces[0].point_count = 68;
    assert_fails(fsk_player_submit_faces(app->player, &tracking, &error), FSK_ERROR_ARGUMENT, "68");
    app->faces[0].point_count = FSK_LANDMARK_COUNT;
    app->points[0][3][1] = NAN;
    assert_ok(fsk_player_submit_faces(app->player, &tracking, &error));
    harness_update(app, 0);
    assert_int_equal(app->list->placements.count, 1);
    fsk_face_state face = FSK_INIT(fsk_face_state);
    assert_true(fsk_player_get_face(app->player, 0, &face));
    assert_int_equal(face.id, 7);
    assert_false(fsk_player_get_face(app->player, 1, &face));

    fsk_player_reset_tracking(app->player);
    harness_update(app, 1);
    assert_int_equal(app->list->placements.count, 0);
    harness_destroy(app);
}

TEST(a_failed_allocation_leaves_the_old_pack_playing) {
    harness *app = harness_create(PLAIN);
    harness_step(app, 0, &calm, 1);
    fsk_pack *pack = harness_open_pack(BUSY);
    size_t failures = 0;
    for (;; failures++) {
        app->heap.failing_call = app->heap.calls + failures + 1;
        if (fsk_player_set_pack(app->player, pack) == FSK_OK) {
            break;
        }
        harness_step(app, 0, &calm, 1);
        assert_int_equal(app->list->placements.count, 1);
    }
    assert_true(failures > 1);
    assert_true(app->heap.calls < app->heap.failing_call);
    fsk_pack_release(pack);
    app->heap.failing_call = app->heap.calls + 2;
    assert_ok(fsk_player_update(app->player, 0, &error));
    assert_fails(fsk_player_build(app->player, &app->view, app->list, &error), FSK_ERROR_MEMORY,
                 "memory");
    assert_int_equal(harness_frame(app, 0, 7), 0);
    harness_update(app, 0);
    assert_int_equal(app->list->placements.count, 2);
    harness_destroy(app);
}

#if FSK_WITH_THREADS
typedef struct other_thread {
    harness *app;
    fsk_pack *pack;
    atomic_int failures;
    atomic_bool done;
} other_thread;

static void *track_and_switch(void *argument) {
    other_thread *other = argument;
    fsk_player *player = other->app->player;
    for (int frame = 0; frame < 400; frame++) {
        const fsk_tracking tracking = harness_tracking(other->app, frame * 66, &calm, 1);
        other->failures += fsk_player_submit_faces(player, &tracking, NULL) != FSK_OK;
        other->failures += fsk_player_set_pack(player, frame % 3 ? NULL : other->pack) != FSK_OK;
        fsk_player_fire(player, "tap", NULL, NULL);
    }
    other->done = true;
    return NULL;
}
#endif

TEST(faces_and_packs_may_come_from_another_thread) {
#if FSK_WITH_THREADS
    other_thread other = {.app = harness_play(NULL), .pack = harness_open_pack(PLAIN)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, track_and_switch, &other), 0);
    for (int time_ms = 0; !other.done; time_ms++) {
        harness_update(other.app, time_ms);
        fsk_player_node_status(other.app->player, 0);
    }
    pthread_join(thread, NULL);
    fsk_pack_release(other.pack);
    harness_update(other.app, 399 * 66);
    assert_int_equal(other.failures, 0);
    assert_non_null(harness_find(other.app, 0, 7));
    harness_destroy(other.app);
#else
    skip();
#endif
}

TEST(slots_and_properties_may_change_from_another_thread_while_frames_run) {
    harness *app = harness_play(NULL);
    fsk_pack *packs[] = {
        harness_open_pack(PLAIN), NULL,
        harness_open_pack("{'thresholds':{'smile':0.9},'nodes':[{'type':'mask','dirname':'a'},{'"
                          "type':'screen','dirname':'a','sound':'pop.wav'}]}")};
    controller control = {.player = app->player,
                          .packs = packs,
                          .pack_count = 3,
                          .slot_count = FSK_SLOT_COUNT,
                          .random = {5}};
    const harness_face faces[] = {{.id = 1, .x_px = 200, .y_px = 400},
                                  {.id = 2, .x_px = 500, .y_px = 400}};
    controller_start(&control, 6000);
    for (int time_ms = 0; time_ms < 100 || control.calls_left > 0; time_ms++) {
        harness_step(app, time_ms, faces, 2);
        fsk_player_node_status_in_slot(app->player, time_ms % FSK_SLOT_COUNT, 0);
        fsk_snapshot *snapshot = NULL;
        assert_ok(time_ms % 16 ? FSK_OK : fsk_player_take_snapshot(app->player, &snapshot, &error));
        fsk_snapshot_destroy(snapshot);
    }
    controller_finish(&control);
    assert_true(control.accepted_count > 200);
    fsk_pack_release(packs[0]);
    fsk_pack_release(packs[2]);
    harness_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_its_first_frame_a_pack_allocates_nothing_however_many_faces_come),
        cmocka_unit_test(setting_a_pack_restarts_its_clocks),
        cmocka_unit_test(the_old_pack_plays_until_the_new_one_is_uploaded),
        cmocka_unit_test(a_list_outlives_its_player_and_pack),
        cmocka_unit_test(a_photo_has_its_own_landmarks_and_the_live_state),
        cmocka_unit_test(a_photo_needs_no_live_face),
        cmocka_unit_test(bad_faces_harm_neither_the_others_nor_the_next_frame),
        cmocka_unit_test(a_failed_allocation_leaves_the_old_pack_playing),
        cmocka_unit_test(faces_and_packs_may_come_from_another_thread),
        cmocka_unit_test(slots_and_properties_may_change_from_another_thread_while_frames_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
