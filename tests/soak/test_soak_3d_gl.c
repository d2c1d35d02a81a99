// Random faces, pack switches, resizes, context losses and jumps in time, with flat memory and no
// GL error. Another thread changes slots and properties meanwhile.
//
//   test_soak_3d_gl [FRAMES [SEED]]
#include "nodes/tile_3d.h"
#include "player/controller.h"
#include "soak/every_kind.h"
#include "support/packs.h"
#include "support/random.h"
#include "toolkit/gl_context.h"

#include <facesticker/renderer.h>

#include <GLES2/gl2.h>

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PACK_COUNT = EVERY_KIND_PACK_COUNT + 4, // The last is none.
    SLOT_COUNT = 3,
    FRAMES_BETWEEN_CHECKS = 1000,
    FRAMES_BETWEEN_CHANGES = 50,
    IDLE_FRAMES = 250,           // The renderer deletes the images of effects after 240.
    LESS_THAN_A_STREAM = 300000, // Bytes, beyond those of a new player.
};

static long frame_count = 4000;
static uint64_t seed = 1;

typedef struct soak {
    rng random;
    harness *app;
    fsk_pack *packs[PACK_COUNT];
    controller control;
    gl_context gl;
    fsk_renderer *renderer;
    int64_t time_ms;
    harness_face faces[FSK_MAX_FACES];
    uint32_t face_count;
    uint64_t stickers_drawn;
    size_t resting_bytes; // The most that the heap may hold without a pack.
    bool has_rested;
} soak;

static bool one_in(soak *run, uint32_t count) {
    return random_below(&run->random, count) == 0;
}

static void open_packs(soak *run) {
    run->packs[0] = harness_open_pack(
        "{'nodes':[{" ON_NOSE ",'trigger':'mouthOpen','fadeOut':200,'sound':'pop.wav'},{" ON_NOSE
        ",'after':0,'isloop':0,'blend':'add'},{'type':'mask','dirname':'a','trigger':'smile'},"
        "{'type':'screen','dirname':'a','trigger':'tap','triggerMode':'toggle'},{" ON_NOSE "}]}");
    const path solid = tile_write_pack(
        "{'nodes':[{'type':'3dAnim'," TILE ",'maxcount':2,'emotion':'fear','mirrorFace':true,"
        "'springs':[{'joint':'root'}],'aim':{'joint':'tile'},'reactions':[{'trigger':'tap','clip':"
        "'lift'},{'trigger':'smile','emotion':'anger'}]},{'type':'3dModel','dirname':'m','model':"
        "'tile.gltf','attach':{'node':0,'joint':'tile'}},{" ON_NOSE "}]}",
        (tile_model){.material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
                     .tile_keys = "'translation':[0,0.05,0],"});
    assert_ok(fsk_pack_open(solid.text, NULL, &run->packs[1], &error));

    const path long_pack = scratch_folder();
    harness_write_pack(long_pack.text, "{'nodes':[{'type':'screen','dirname':'b','duration':20},{"
                                       "'type':'mask','dirname':'b','trigger':'mouthOpen'}]}");
    write_frames(long_pack.text, "b", 60, 64, 64);
    const fsk_pack_options tight = FSK_INIT(fsk_pack_options, .memory_budget_bytes = 1 << 20);
    assert_ok(fsk_pack_open(long_pack.text, &tight, &run->packs[2], &error));
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(run->packs[2], &info);
    assert_true(info.streamed_node_count > 0);

    for (int index = 0; index < EVERY_KIND_PACK_COUNT; index++) {
        assert_ok(fsk_pack_open(every_kind_pack(index).text, NULL, &run->packs[3 + index], &error));
    }
}

static void move_faces(soak *run) {
    rng *random = &run->random;
    if (one_in(run, 60)) {
        run->face_count = random_below(random, one_in(run, 8) ? FSK_MAX_FACES + 1 : 3);
    }
    for (uint32_t index = 0; index < run->face_count; index++) {
        harness_face *face = &run->faces[index];
        if (one_in(run, 200)) {
            *face = (harness_face){.id = index + FSK_MAX_FACES * random_below(random, 4),
                                   .x_px = random_between(random, -200, 920),
                                   .y_px = random_between(random, -200, 1480),
                                   .roll = random_between(random, -4, 4)};
        }
        face->x_px += 5 * random_gaussian(random);
        face->yaw = sinf(face->x_px / 50);
        face->pitch = random_between(random, -0.1f, 0.1f);
        face->jaw_open = one_in(run, 20) ? 1 - face->jaw_open : face->jaw_open;
        face->smile = one_in(run, 30) ? 1 - face->smile : face->smile;
    }
    const fsk_tracking tracking =
        harness_tracking(run->app, run->time_ms - 40, run->faces, run->face_count);
    const float absurd[] = {NAN, INFINITY, 3e38f, -1e9f};
    if (one_in(run, 100)) {
        run->app->points[0][random_below(random, 106)][0] = absurd[random_below(random, 4)];
    }
    run->app->faces[0].has_angles = !one_in(run, 3);
    assert_ok(fsk_player_submit_faces(run->app->player, &tracking, &error));
}

static void resize(soak *run, int width_px, int height_px) {
    run->app->view.width_px = width_px;
    run->app->view.height_px = height_px;
    assert_ok(gl_context_resize(&run->gl, width_px, height_px, &error));
}

static void lose_context(soak *run) {
    gl_context_destroy(&run->gl);
    fsk_renderer_forget_context(run->renderer);
    assert_ok(
        gl_context_create(2, run->app->view.width_px, run->app->view.height_px, &run->gl, &error));
}

static void disturb(soak *run) {
    rng *random = &run->random;
    fsk_player *player = run->app->player;
    fsk_view *view = &run->app->view;
    if (one_in(run, 150)) {
        assert_int_equal(fsk_player_set_pack(player, run->packs[random_below(random, PACK_COUNT)]),
                         FSK_OK);
    }
    if (one_in(run, 300)) {
        resize(run, 1 + (int)random_below(random, 96), 1 + (int)random_below(random, 96));
        view->rotation_degrees = 90 * (int)random_below(random, 4);
        view->mirrored = one_in(run, 2);
        view->fit = (fsk_fit)random_below(random, 3);
    }
    if (one_in(run, 400)) {
        run->time_ms += (int64_t)random_below(random, UINT32_MAX) - INT32_MAX;
    }
    if (one_in(run, 500)) {
        fsk_player_set_smoothing(player, !one_in(run, 4));
        fsk_player_set_blocking(player, one_in(run, 8));
        fsk_player_reset_tracking(player);
        fsk_player_trim(player);
    }
    if (one_in(run, 40)) {
        assert_ok(fsk_player_fire(player, "tap", NULL, &error));
    }
    if (one_in(run, 1500)) {
        lose_context(run);
    }
}

static void draw_frame(soak *run) {
    run->time_ms += random_below(&run->random, 66);
    harness_update(run->app, run->time_ms);
    const fsk_draw_list *list = run->app->list;
    for (uint32_t index = 0; index < list->vertex_count; index++) {
        const float *position = list->vertices[index].position;
        assert_true(isfinite(position[0] + position[1] + position[3]));
    }
    assert_ok(fsk_renderer_draw_camera(run->renderer, every_kind_camera(), list, &error));
    assert_ok(fsk_renderer_draw(run->renderer, list, &error));
    glFlush();
    assert_int_equal(glGetError(), GL_NO_ERROR);
    run->stickers_drawn += list->placements.count;
}

// Plays each pack in all slots and then none, which brings every lasting buffer to its full size.
static void come_to_rest(soak *run) {
    fsk_player *player = run->app->player;
    fsk_player_set_blocking(player, true);
    for (int pack = 0; pack < PACK_COUNT; pack++) {
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            assert_ok(fsk_player_set_slot(player, slot, run->packs[pack], &error));
        }
        draw_frame(run);
    }
    fsk_player_set_blocking(player, false);
    // A list keeps the memory of the largest set of packs that it has met.
    const fsk_allocator allocator = test_heap_allocator(&run->app->heap);
    fsk_draw_list_destroy(run->app->list);
    assert_ok(fsk_draw_list_create(&allocator, &run->app->list, &error));
    for (int frame = 0; frame < IDLE_FRAMES; frame++) {
        draw_frame(run);
    }
    harness_events(run->app);
    // The worker frees a closed stream in its own time.
    for (int wait = 0; wait < 60000 && run->app->heap.live_bytes > run->resting_bytes; wait++) {
        usleep(1000);
    }
    fsk_renderer_stats stats = FSK_INIT(fsk_renderer_stats);
    fsk_renderer_get_stats(run->renderer, &stats);
    assert_in_range(stats.gl_objects, 1, 48); // Most are programs, which stay.
    const size_t heap_bytes = run->app->heap.live_bytes;
    assert_in_range(heap_bytes, 1, run->resting_bytes);
    // The renderer's table of textures may yet double.
    if (!run->has_rested) {
        run->has_rested = true;
        run->resting_bytes = heap_bytes + 32768;
    }
}

TEST(memory_stays_flat_and_gl_stays_clean) {
    soak run = {.random = {seed}, .app = harness_play(NULL)};
    run.resting_bytes = run.app->heap.live_bytes + LESS_THAN_A_STREAM;
    open_packs(&run);
    run.control = (controller){.player = run.app->player,
                               .packs = run.packs,
                               .pack_count = PACK_COUNT,
                               .slot_count = SLOT_COUNT,
                               .random = {seed + 1}};
    assert_ok(gl_context_create(2, 64, 64, &run.gl, &error));
    resize(&run, 64, 64);
    const fsk_renderer_options options =
        FSK_INIT(fsk_renderer_options, .allocator = test_heap_allocator(&run.app->heap));
    assert_ok(fsk_renderer_create(&options, &run.renderer, &error));

    for (long frame = 1; frame <= frame_count; frame++) {
        if (frame % FRAMES_BETWEEN_CHANGES == 1) {
            controller_start(&run.control, 30);
        }
        disturb(&run);
        if (!one_in(&run, 4)) {
            move_faces(&run);
        }
        draw_frame(&run);
        if (frame % FRAMES_BETWEEN_CHANGES == 0 || frame == frame_count) {
            controller_finish(&run.control);
        }
        if (frame % FRAMES_BETWEEN_CHECKS == 0) {
            come_to_rest(&run);
        }
        if (frame % 100000 == 0) {
            struct rusage usage;
            getrusage(RUSAGE_SELF, &usage);
            printf("%ld frames: heap %zu bytes, the process at most %ld KiB\n", frame,
                   (size_t)run.app->heap.live_bytes, usage.ru_maxrss);
        }
    }
    assert_true(run.stickers_drawn > (uint64_t)frame_count / 2);
    fsk_renderer_destroy(run.renderer);
    gl_context_destroy(&run.gl);
    harness_destroy(run.app);
    for (int pack = 0; pack < PACK_COUNT; pack++) {
        fsk_pack_release(run.packs[pack]);
    }
}

int main(int argc, char **argv) {
    frame_count = argc > 1 ? strtol(argv[1], NULL, 10) : frame_count;
    seed = argc > 2 ? strtoull(argv[2], NULL, 10) : seed;
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_stays_flat_and_gl_stays_clean)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
