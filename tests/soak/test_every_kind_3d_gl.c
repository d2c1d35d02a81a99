// Every node kind, when an allocation fails, when its load is cancelled and when the context is
// lost.
#include "face/posed_face.h"
#include "nodes/kinds.h"
#include "soak/every_kind.h"
#include "support/heap.h"
#include "support/test.h"
#include "toolkit/gl_context.h"

#include <facesticker/facesticker.h>

#include <GLES2/gl2.h>

#include <string.h>

enum {
    WIDTH_PX = 128,
    HEIGHT_PX = 72,
    FRAME_COUNT = 4,
    FRAME_US = 700000,
    NEVER = -1,
};

typedef struct session {
    test_heap heap, renderer_heap;
    fsk_player *player;
    fsk_draw_list *list;
    fsk_renderer *renderer; ///< If it is NULL at first, the session makes its own.
    uint8_t live[HEIGHT_PX][WIDTH_PX][4], photo[HEIGHT_PX][WIDTH_PX][4];
} session;

static gl_context gl;
static const fsk_view view = {sizeof view, WIDTH_PX, HEIGHT_PX, .top_down = true};

// Only one allocation of a session fails, so the second try must succeed.
#define RETRY(call)                                                                                \
    do {                                                                                           \
        fsk_error error = {0};                                                                     \
        const fsk_result first = (call);                                                           \
        if (first != FSK_OK) {                                                                     \
            assert_contains(error.message, "memory");                                              \
            assert_int_equal(first, FSK_ERROR_MEMORY);                                             \
            assert_int_equal(call, FSK_OK);                                                        \
        }                                                                                          \
    } while (0)

static void start(session *run, const char *folder) {
    const fsk_allocator heap = test_heap_allocator(&run->heap);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder, &FSK_INIT(fsk_pack_options, heap), &pack, &error));
    RETRY(fsk_player_create(&FSK_INIT(fsk_player_options, heap), &run->player, &error));
    fsk_player_set_blocking(run->player, true);
    fsk_player_set_seed(run->player, 1);
    RETRY(fsk_player_set_slot(run->player, 1, pack, &error));
    fsk_pack_release(pack);
}

static fsk_result draw(session *run, void *pixels, fsk_error *error) {
    fsk_result result =
        fsk_renderer_draw_camera(run->renderer, every_kind_camera(), run->list, error);
    result = result ? result : fsk_renderer_draw(run->renderer, run->list, error);
    return result ? result
                  : fsk_renderer_read_pixels(run->renderer, run->list, pixels, sizeof run->live,
                                             error);
}

static void build_frame(session *run, const fsk_tracking *tracking) {
    assert_ok(fsk_player_submit_faces(run->player, tracking, &error));
    assert_ok(fsk_player_update(run->player, tracking->time_us, &error));
    RETRY(fsk_player_build(run->player, &view, run->list, &error));
}

static void take_photo(session *run, const fsk_tracking *tracking) {
    fsk_snapshot *snapshot = NULL;
    RETRY(fsk_player_build_still(run->player, &view, tracking, run->list, &error));
    RETRY(fsk_player_take_snapshot(run->player, &snapshot, &error));
    RETRY(fsk_snapshot_build(snapshot, &view, tracking, run->list, &error));
    fsk_snapshot_destroy(snapshot);
    RETRY(draw(run, run->photo, &error));
}

static void create_output(session *run) {
    const fsk_allocator heap = test_heap_allocator(&run->heap);
    RETRY(fsk_draw_list_create(&heap, &run->list, &error));
    if (!run->renderer) {
        const fsk_allocator own = test_heap_allocator(&run->renderer_heap);
        RETRY(fsk_renderer_create(&FSK_INIT(fsk_renderer_options, own), &run->renderer, &error));
    }
}

// Opens a pack, plays it on a face, takes a photo, and checks that nothing has leaked.
static void play(session *run, int pack, int frame_of_loss) {
    start(run, every_kind_pack(pack).text);
    const bool owns_renderer = !run->renderer;
    create_output(run);
    const posed_face posed = pose_face((posing){.x = 640, .y = 400, .yaw = 0.3f});
    const fsk_face face = posed_as_face(&posed);
    fsk_tracking tracking;
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        if (frame == frame_of_loss) {
            gl_context_destroy(&gl);
            fsk_renderer_forget_context(run->renderer);
            assert_ok(gl_context_create(2, WIDTH_PX, HEIGHT_PX, &gl, &error));
        }
        if (frame == 1) {
            assert_ok(fsk_player_fire(run->player, "tap", NULL, &error));
        }
        tracking = posed_as_tracking(&face, 1, (int64_t)frame * FRAME_US);
        build_frame(run, &tracking);
        // Drawing in software is slow, so only the frames that count are drawn.
        if (frame + 1 == frame_of_loss || frame + 1 == FRAME_COUNT) {
            RETRY(draw(run, run->live, &error));
        }
    }
    take_photo(run, &tracking);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    fsk_renderer_destroy(owns_renderer ? run->renderer : NULL);
    fsk_draw_list_destroy(run->list);
    fsk_player_destroy(run->player);
    assert_int_equal(run->heap.live_bytes + run->renderer_heap.live_bytes, 0);
}

static void assert_same_pictures(const session *run, const session *undisturbed) {
    assert_true(memcmp(run->live, undisturbed->live, sizeof run->live) == 0);
    assert_true(memcmp(run->photo, undisturbed->photo, sizeof run->photo) == 0);
}

static bool has_kind(int index, const char *kind) {
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(every_kind_pack(index).text, NULL, &pack, &error));
    bool found = false;
    fsk_node_info node = FSK_INIT(fsk_node_info);
    for (size_t i = 0; fsk_pack_get_node(pack, i, &node); i++) {
        found |= strcmp(node.kind, kind) == 0;
    }
    fsk_pack_release(pack);
    return found;
}

TEST(the_packs_have_every_kind) {
    for (const fsk_node_kind *const *kind = fsk_node_kinds; *kind; kind++) {
        bool found = false;
        for (int pack = 0; pack < EVERY_KIND_PACK_COUNT; pack++) {
            found |= has_kind(pack, (*kind)->name);
        }
        if (!found) {
            FAIL("add a pack with a %s to tests/soak/every_kind.c", (*kind)->name);
        }
    }
}

// Most allocations are the pack's. This tries them without the cost of drawing.
static bool is_refused_when_opened(int index, size_t failing_call) {
    test_heap heap = {.failing_call = failing_call};
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, test_heap_allocator(&heap));
    fsk_pack *pack = NULL;
    const fsk_result result = fsk_pack_open(every_kind_pack(index).text, &options, &pack, NULL);
    fsk_pack_release(pack);
    assert_true(result == FSK_OK || result == FSK_ERROR_MEMORY);
    assert_int_equal(heap.live_bytes, 0);
    return result != FSK_OK;
}

TEST(any_allocation_may_fail_and_a_second_try_draws_the_same) {
    fsk_renderer *shared = NULL; // Its shaders are compiled once.
    assert_ok(fsk_renderer_create(NULL, &shared, &error));
    for (int pack = 0; pack < EVERY_KIND_PACK_COUNT; pack++) {
        session undisturbed = {0};
        play(&undisturbed, pack, NEVER);
        for (size_t call = 1; call <= undisturbed.heap.calls; call++) {
            if (!is_refused_when_opened(pack, call)) {
                session run = {.heap.failing_call = call, .renderer = shared};
                play(&run, pack, NEVER);
                assert_true(run.heap.calls >= call);
                assert_same_pictures(&run, &undisturbed);
            }
        }
        for (size_t call = 1; call <= undisturbed.renderer_heap.calls; call++) {
            session run = {.renderer_heap.failing_call = call};
            play(&run, pack, NEVER);
            assert_same_pictures(&run, &undisturbed);
        }
    }
    fsk_renderer_destroy(shared);
}

static bool count_down(void *user, float fraction) {
    (void)fraction;
    return --*(int *)user > 0;
}

TEST(opening_may_be_cancelled_at_any_report_of_progress) {
    for (int index = 0; index < EVERY_KIND_PACK_COUNT; index++) {
        fsk_result result = FSK_ERROR_CANCELLED;
        for (int last = 1; result != FSK_OK; last++) {
            test_heap heap = {0};
            int left = last;
            const fsk_pack_options options = FSK_INIT(fsk_pack_options, test_heap_allocator(&heap),
                                                      .on_progress = count_down, .user = &left);
            fsk_pack *pack = NULL;
            result = fsk_pack_open(every_kind_pack(index).text, &options, &pack, NULL);
            fsk_pack_release(pack);
            assert_int_equal(result, left > 0 ? FSK_OK : FSK_ERROR_CANCELLED);
            assert_int_equal(heap.live_bytes, 0);
        }
    }
}

TEST(the_context_may_be_lost_after_any_frame) {
    for (int pack = 0; pack < EVERY_KIND_PACK_COUNT; pack++) {
        session undisturbed = {0};
        play(&undisturbed, pack, NEVER);
        for (int frame = 1; frame < FRAME_COUNT; frame++) {
            session run = {0};
            play(&run, pack, frame);
            assert_same_pictures(&run, &undisturbed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_packs_have_every_kind),
        cmocka_unit_test(any_allocation_may_fail_and_a_second_try_draws_the_same),
        cmocka_unit_test(opening_may_be_cancelled_at_any_report_of_progress),
        cmocka_unit_test(the_context_may_be_lost_after_any_frame),
    };
    if (gl_context_create(2, WIDTH_PX, HEIGHT_PX, &gl, NULL) != FSK_OK) {
        return EXIT_FAILURE;
    }
    const int failed_count = cmocka_run_group_tests(tests, NULL, NULL);
    gl_context_destroy(&gl);
    return failed_count;
}
