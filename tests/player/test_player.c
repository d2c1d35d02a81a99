#include "player/booth.h"

#include <math.h>
#include <string.h>

#if FSK_WITH_THREADS
#include <pthread.h>
#endif

static const booth_face calm = {.id = 7, .x_px = 360, .y_px = 500};

#define PLAIN "{'nodes':[{" ON_NOSE "}]}"
#define BUSY                                                                                       \
    "{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','sound':'pop.wav'},"                             \
    "{'type':'mask','dirname':'a'},{'type':'screen','dirname':'a','blend':'screen'}]}"

TEST(after_its_first_frame_a_pack_allocates_nothing_however_many_faces_come) {
    booth *stand = booth_create(BUSY);
    booth_update(stand, 0);
    const size_t calls = stand->heap.calls;
    booth_face faces[FSK_MAX_FACES];
    for (int count = 1; count <= FSK_MAX_FACES; count++) {
        faces[count - 1] = (booth_face){.id = count, .x_px = 40.0f * (float)count, .jaw_open = 1};
        booth_step(stand, count * 33, faces, count);
        assert_int_equal(stand->list->placements.count, 2 * count + 1);
    }
    assert_int_equal(stand->heap.calls, calls);
    booth_destroy(stand);
}

TEST(setting_a_pack_restarts_its_clocks) {
    fsk_pack *pack = booth_open_pack(PLAIN);
    booth *stand = booth_play(fsk_pack_retain(pack));
    booth_step(stand, 0, &calm, 1);
    booth_step(stand, 200, &calm, 1);
    assert_int_equal(booth_frame(stand, 0, 7), 2);
    fsk_player_set_pack(stand->player, pack);
    fsk_pack_release(pack);
    assert_int_equal(fsk_player_node_status(stand->player, 0), FSK_NODE_LOADING);
    booth_step(stand, 230, &calm, 1);
    assert_int_equal(booth_frame(stand, 0, 7), 0);
    assert_int_equal(fsk_player_node_status(stand->player, 0), FSK_NODE_DRAWN);
    assert_int_equal(fsk_player_node_status(stand->player, 1), FSK_NODE_NO_SUCH_NODE);
    booth_destroy(stand);
}

TEST(the_old_pack_plays_until_the_new_one_is_uploaded) {
    if (!FSK_WITH_THREADS) {
        skip(); // Such a build is always blocking.
    }
    booth *stand = booth_play(NULL);
    fsk_player_destroy(stand->player);
    const fsk_player_options slow = FSK_INIT(fsk_player_options, .upload_bytes_per_update = 2048);
    assert_ok(fsk_player_create(&slow, &stand->player, &error));
    fsk_pack *packs[] = {booth_open_pack(PLAIN), booth_open_pack(BUSY)};
    fsk_player_set_blocking(stand->player, true);
    fsk_player_set_pack(stand->player, packs[0]);
    booth_step(stand, 0, &calm, 1);
    const uint32_t old_textures = stand->list->textures.count;

    fsk_player_set_blocking(stand->player, false);
    fsk_player_set_pack(stand->player, packs[1]);
    int rows_due = 0;
    int waits = 0;
    for (booth_step(stand, 1, &calm, 1); stand->list->placements.count == 1; waits++) {
        const fsk_draw_texture *coming =
            FSK_ITEM(fsk_draw_texture, stand->list->textures, old_textures);
        assert_in_range((coming->rows_due - rows_due) * coming->width_px * 4, 1, 4096);
        assert_int_equal(fsk_player_node_status(stand->player, 1), FSK_NODE_LOADING);
        rows_due = coming->rows_due;
        booth_step(stand, 2 + waits, &calm, 1);
    }
    assert_true(waits > 2);
    assert_int_equal(fsk_player_node_status(stand->player, 1), FSK_NODE_DRAWN);
    fsk_pack_release(packs[0]);
    fsk_pack_release(packs[1]);
    booth_destroy(stand);
}

TEST(a_list_outlives_its_player_and_pack) {
    booth *stand = booth_create(PLAIN);
    booth_step(stand, 0, &calm, 1);
    const fsk_draw_texture *texture = FSK_ITEM(fsk_draw_texture, stand->list->textures, 0);
    const size_t size = (size_t)texture->width_px * texture->height_px * 4;
    void *before = memcpy(malloc(size), texture->pixels, size);
    fsk_player_destroy(stand->player);
    stand->player = NULL;
    assert_memory_equal(texture->pixels, before, size);
    free(before);
    booth_destroy(stand);
}

TEST(a_photo_has_its_own_landmarks_and_the_live_state) {
    booth *stand = booth_create("{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen'}]}");
    const booth_face live[] = {{.id = 1, .x_px = 150, .y_px = 300},
                               {.id = 2, .x_px = 500, .y_px = 900, .jaw_open = 1}};
    booth_step(stand, 0, live, 2);
    booth_step(stand, 200, live, 2);
    const fsk_placement preview = *booth_placement(stand, 0, 2);

    const booth_face moved[] = {{.x_px = 530, .y_px = 900}, {.x_px = 150, .y_px = 300}};
    const fsk_tracking photo = booth_tracking(stand, 0, moved, 2);
    stand->faces[0].has_id = stand->faces[1].has_id = false;
    assert_ok(fsk_player_build_photo(stand->player, &stand->view, &photo, stand->list, &error));
    assert_int_equal(stand->list->placements.count, 1);
    assert_int_equal(booth_frame(stand, 0, 2), 2);
    assert_near(booth_placement(stand, 0, 2)->corners_px[0][0], preview.corners_px[0][0] + 30,
                0.01);

    assert_ok(fsk_player_build(stand->player, &stand->view, stand->list, &error));
    assert_near(booth_placement(stand, 0, 2)->corners_px[0][0], preview.corners_px[0][0], 0);
    booth_destroy(stand);
}

TEST(a_photo_needs_no_live_face) {
    booth *stand = booth_create(BUSY);
    booth_update(stand, 0);
    const fsk_tracking photo = booth_tracking(stand, 0, &calm, 1);
    assert_ok(fsk_player_build_photo(stand->player, &stand->view, &photo, stand->list, &error));
    assert_int_equal(booth_frame(stand, 0, 7), -1);
    assert_int_equal(booth_frame(stand, 1, 7), 0);
    booth_destroy(stand);
}

TEST(bad_faces_harm_neither_the_others_nor_the_next_frame) {
    booth *stand = booth_create(PLAIN);
    fsk_tracking tracking = booth_tracking(stand, 0, (booth_face[]){{.id = 1}, calm}, 2);
    stand->faces[0].point_count = 68;
    assert_fails(fsk_player_submit_faces(stand->player, &tracking, &error), FSK_ERROR_ARGUMENT,
                 "68");
    stand->faces[0].point_count = FSK_LANDMARK_COUNT;
    stand->points[0][3][1] = NAN;
    assert_ok(fsk_player_submit_faces(stand->player, &tracking, &error));
    booth_update(stand, 0);
    assert_int_equal(stand->list->placements.count, 1);
    fsk_face_state face = FSK_INIT(fsk_face_state);
    assert_true(fsk_player_get_face(stand->player, 0, &face));
    assert_int_equal(face.id, 7);
    assert_false(fsk_player_get_face(stand->player, 1, &face));

    fsk_player_reset_tracking(stand->player);
    booth_update(stand, 1);
    assert_int_equal(stand->list->placements.count, 0);
    booth_destroy(stand);
}

TEST(a_failed_allocation_leaves_the_old_pack_playing) {
    booth *stand = booth_create(PLAIN);
    booth_step(stand, 0, &calm, 1);
    fsk_pack *pack = booth_open_pack(BUSY);
    size_t failures = 0;
    for (;; failures++) {
        stand->heap.failing_call = stand->heap.calls + failures + 1;
        if (fsk_player_set_pack(stand->player, pack) == FSK_OK) {
            break;
        }
        booth_step(stand, 0, &calm, 1);
        assert_int_equal(stand->list->placements.count, 1);
    }
    assert_true(failures > 1);
    assert_true(stand->heap.calls < stand->heap.failing_call);
    fsk_pack_release(pack);
    stand->heap.failing_call = stand->heap.calls + 2;
    assert_ok(fsk_player_update(stand->player, 0, &error));
    assert_fails(fsk_player_build(stand->player, &stand->view, stand->list, &error),
                 FSK_ERROR_MEMORY, "memory");
    assert_int_equal(booth_frame(stand, 0, 7), 0);
    booth_update(stand, 0);
    assert_int_equal(stand->list->placements.count, 2);
    booth_destroy(stand);
}

#if FSK_WITH_THREADS
typedef struct other_thread {
    booth *stand;
    fsk_pack *pack;
    atomic_int failures;
    atomic_bool done;
} other_thread;

static void *track_and_switch(void *argument) {
    other_thread *other = argument;
    fsk_player *player = other->stand->player;
    for (int frame = 0; frame < 400; frame++) {
        const fsk_tracking tracking = booth_tracking(other->stand, frame * 66, &calm, 1);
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
    other_thread other = {.stand = booth_play(NULL), .pack = booth_open_pack(PLAIN)};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, track_and_switch, &other), 0);
    for (int time_ms = 0; !other.done; time_ms++) {
        booth_update(other.stand, time_ms);
        fsk_player_node_status(other.stand->player, 0);
    }
    pthread_join(thread, NULL);
    fsk_pack_release(other.pack);
    booth_update(other.stand, 399 * 66);
    assert_int_equal(other.failures, 0);
    assert_non_null(booth_find(other.stand, 0, 7));
    booth_destroy(other.stand);
#else
    skip();
#endif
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
