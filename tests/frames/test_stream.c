#include "frames/stream_state.h"

#include "pack/opening.h"
#include "support/heap.h"
#include "support/random.h"
#include "support/test.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAMES = 60,
    LOOPING = 0,   ///< The node with one clock,
    TRIGGERED = 1, ///< and the one with a clock for each face.
    BUDGET = 700000,
    PLENTY = 8 << 20,
};

typedef struct list {
    fsk_stream_pin pin;
    fsk_draw_texture textures[128];
} list;

// A stream on a pack whose files are read through a gate that the test can shut.
typedef struct rig {
    path folder;
    fsk_source *files;
    atomic_bool gate_is_shut;
    atomic_bool gate_timed_out;
    atomic_int watched_reads; ///< Of frame 30.
    test_heap heap;
    fsk_worker *worker;
    fsk_stream *stream;
    list preview;
} rig;

static _Thread_local int reads_on_this_thread;

// Returns false if that takes so long that it will never happen.
static bool wait_until(bool (*condition)(rig *), rig *test) {
    const time_t start = time(NULL);
    while (!condition(test)) {
        if (time(NULL) - start > 60) {
            return false;
        }
        usleep(20);
    }
    return true;
}

static bool gate_is_open(rig *test) {
    return !test->gate_is_shut;
}

static bool list_files(void *user, fsk_file_visitor visit, void *context) {
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(((rig *)user)->files, &count);
    for (size_t i = 0; i < count; i++) {
        visit(context, files[i].path, files[i].size_bytes);
    }
    return true;
}

static bool read_through_gate(void *user, const char *name, void *buffer, size_t size) {
    rig *test = user;
    if (!wait_until(gate_is_open, test)) {
        test->gate_timed_out = true;
    }
    test->watched_reads += strstr(name, "a_030") != NULL;
    reads_on_this_thread++;
    return fsk_source_read(test->files, find_file(test->files, name), buffer, size, NULL) == FSK_OK;
}

static fsk_pack *open_rig(rig *test, size_t budget_bytes) {
    *test =
        (rig){.folder = scratch_pack(CONFIG(NODE("a") "}," NODE("a") ",\"trigger\":\"smile\"}"))};
    write_frames(test->folder.text, "a", FRAMES, 64, 48);
    assert_ok(fsk_source_open_path(test->folder.text, NULL, &test->files, &error));
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, test_heap_allocator(&test->heap), budget_bytes);
    const fsk_file_source source =
        FSK_INIT(fsk_file_source, list_files, read_through_gate, .user = test);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open_source(&source, &options, &pack, &error));
    assert_int_equal(fsk_worker_create(&options.allocator, &test->worker), FSK_OK);
    return pack;
}

static void start(rig *test, size_t budget_bytes) {
    fsk_pack *pack = open_rig(test, budget_bytes);
    const fsk_allocator allocator = test_heap_allocator(&test->heap);
    assert_int_equal(fsk_pack_create_stream(pack, test->worker, false, &allocator, &test->stream),
                     FSK_OK);
    assert_in_range(fsk_stream_texture_count(test->stream), 1, 128);
    fsk_pack_release(pack);
}

static void finish(rig *test) {
    fsk_stream_close(test->stream);
    fsk_worker_destroy(test->worker);
    fsk_stream_unpin(&test->preview.pin);
    assert_int_equal(test->heap.live_bytes, 0);
    fsk_source_close(test->files);
    assert_false(test->gate_timed_out);
}

static bool worker_is_decoding(rig *test) {
    fsk_worker_lock(test->worker);
    const bool decoding = test->stream->decoding;
    fsk_worker_unlock(test->worker);
    return decoding;
}

static bool worker_is_idle(rig *test) {
    fsk_worker_lock(test->worker);
    const bool idle =
        !test->stream->decoding && fsk_stream_deadline(&test->stream->client) == FSK_NO_WORK;
    fsk_worker_unlock(test->worker);
    return idle;
}

// The time between two camera frames: the worker does all that it has to do.
static void let_worker_finish(rig *test) {
    assert_true(!FSK_WITH_THREADS || wait_until(worker_is_idle, test));
}

static void build(rig *test, list *into) {
    fsk_stream_unpin(&into->pin);
    into->pin = fsk_stream_pin_textures(test->stream, into->textures);
}

// Updates and builds, and checks that each answer's pixels are those of the frame that it names.
static void play_all(rig *test, fsk_frame_request *requests, size_t count, bool blocking) {
    fsk_stream_update(test->stream, requests, count, PLENTY, blocking);
    build(test, &test->preview);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(index_painted_in(requests[i].frame, test->preview.textures),
                         requests[i].index);
    }
}

static int play(rig *test, int index, bool blocking) {
    fsk_frame_request request = {.node = LOOPING, .index = index % FRAMES};
    play_all(test, &request, 1, blocking);
    return request.index;
}

static void play_in_time(rig *test, int first, int last) {
    for (int index = first; index <= last; index++) {
        let_worker_finish(test);
        assert_int_equal(play(test, index, false), index % FRAMES);
    }
}

TEST(pages_come_due_by_the_allowance) {
    rig test;
    start(&test, PLENTY);
    build(&test, &test.preview);
    const fsk_draw_texture *page = test.preview.textures;
    assert_int_equal(page->rows_due, 0);
    for (int rows = 10; !fsk_stream_is_ready(test.stream); rows += 10) {
        fsk_stream_update(test.stream, NULL, 0, (size_t)page->width_px * 4 * 10, false);
        build(&test, &test.preview);
        assert_int_equal(page->rows_due,
                         FSK_WITH_THREADS && rows < page->height_px ? rows : page->height_px);
    }
    assert_int_equal(play(&test, 41, false), 41);
    assert_int_equal(fsk_stream_get_usage(test.stream).frames_shown, 0);
    finish(&test);
}

TEST(loop_plays_on_time_within_the_budget_without_allocating_or_reading) {
    SKIP_UNLESS(FSK_WITH_THREADS);
    rig test;
    start(&test, BUDGET);
    const size_t calls = test.heap.calls;
    for (int update = 0; update < 3 * FRAMES; update++) {
        let_worker_finish(&test);
        reads_on_this_thread = 0;
        assert_int_equal(play(&test, update * 2 / 3, false), update * 2 / 3 % FRAMES);
        assert_int_equal(reads_on_this_thread, 0);
    }
    const fsk_stream_usage usage = fsk_stream_get_usage(test.stream);
    assert_int_equal(usage.frames_shown, 2 * FRAMES);
    assert_int_equal(usage.frames_late, 0);
    const fsk_pack *pack = test.stream->owner.object;
    assert_in_range(pack->cpu_bytes + pack->gpu_bytes + usage.cpu_bytes + usage.gpu_bytes,
                    test.heap.live_bytes, BUDGET);
    assert_int_equal(test.heap.calls, calls);
    finish(&test);
}

TEST(next_frame_is_uploaded_before_it_is_due) {
    SKIP_UNLESS(FSK_WITH_THREADS);
    rig test;
    start(&test, BUDGET);
    play_in_time(&test, 0, 5);
    const list before = test.preview;
    fsk_frame_request request = {.node = LOOPING, .index = 6};
    play_all(&test, &request, 1, false);
    assert_int_equal(index_painted_in(request.frame, before.textures), 6);
    const int texture = request.frame->texture;
    assert_true(before.textures[texture].id == test.preview.textures[texture].id);
    assert_true(before.textures[texture].generation == test.preview.textures[texture].generation);
    finish(&test);
}

TEST(late_frame_repeats_the_one_before_and_play_recovers) {
    SKIP_UNLESS(FSK_WITH_THREADS);
    rig test;
    start(&test, BUDGET);
    let_worker_finish(&test);
    const int decoded = test.stream->caches[LOOPING]->quota;
    test.gate_is_shut = true;
    for (int index = 0; index < 20; index++) {
        assert_int_equal(play(&test, index, false), index < decoded ? index : decoded);
    }
    assert_int_equal(fsk_stream_get_usage(test.stream).frames_late, 19 - decoded);
    // Frame 19 would be over by the time it was decoded.
    assert_int_equal(test.stream->caches[LOOPING]->decode_requests[0].frame, 20);
    test.gate_is_shut = false;
    play_in_time(&test, 19, 30);

    play(&test, 7, false);
    play_in_time(&test, 7, 12);
    finish(&test);
}

TEST(frames_that_a_slow_camera_skips_are_predicted) {
    SKIP_UNLESS(FSK_WITH_THREADS);
    rig test;
    start(&test, BUDGET);
    int late = 0;
    for (int update = 0; update < 200; update++) {
        let_worker_finish(&test);
        const int index = update * 37 / 10 % FRAMES;
        fsk_frame_request request = {LOOPING, index,
                                     .fraction = (float)(update * 37 % 10) / 10 + 0.05f};
        play_all(&test, &request, 1, false);
        late += update >= 40 && request.index != index;
    }
    assert_int_equal(late, 0);
    finish(&test);
}

TEST(two_faces_play_their_own_frames_and_more_faces_than_cache_entries_keep_moving) {
    for (int faces = 2; faces <= FSK_MAX_FACES; faces += FSK_MAX_FACES - 2) {
        rig test;
        start(&test, BUDGET);
        int changes = 0;
        int last_face_before = 0;
        for (int update = 0; update < 2 * FRAMES; update++) {
            fsk_frame_request requests[FSK_MAX_FACES];
            int count = 0;
            for (; count < faces && update >= count * 3; count++) {
                requests[count] =
                    (fsk_frame_request){TRIGGERED, .index = (update - count * 3) % FRAMES};
            }
            let_worker_finish(&test);
            play_all(&test, requests, (size_t)count, false);
            changes += requests[count - 1].index != last_face_before;
            last_face_before = requests[count - 1].index;
        }
        assert_true(faces > 2 || fsk_stream_get_usage(test.stream).frames_late == 0);
        assert_true(changes > FRAMES / 2);
        finish(&test);
    }
}

TEST(blocking_is_exact_and_pinned_pixels_never_change_whatever_is_asked) {
    rig test;
    start(&test, BUDGET);
    rng random = {7};
    list others[2] = {0};
    fsk_frame kept[2];
    int kept_index[2] = {0};
    for (int update = 0; update < 600; update++) {
        const bool blocking = random_below(&random, 3) == 0;
        const size_t count = 1 + random_below(&random, 7);
        fsk_frame_request asked[7];
        for (size_t i = 0; i < count; i++) {
            const int index =
                random_below(&random, 2) ? update + (int)i : (int)random_below(&random, FRAMES);
            asked[i] = (fsk_frame_request){i ? TRIGGERED : LOOPING, .index = index % FRAMES};
        }
        fsk_frame_request requests[7];
        memcpy(requests, asked, count * sizeof *asked);
        play_all(&test, requests, count, blocking);
        for (size_t i = 0; blocking && i < count; i++) {
            assert_int_equal(requests[i].index, asked[i].index);
        }
        for (int i = 0; i < 2; i++) {
            if (update == 0 || random_below(&random, 10) == 0) {
                build(&test, &others[i]);
                kept[i] = *requests[count - 1].frame;
                kept_index[i] = requests[count - 1].index;
            }
            assert_int_equal(index_painted_in(&kept[i], others[i].textures), kept_index[i]);
        }
        if (update == 400) {
            fsk_stream_trim(test.stream);
        }
    }
    fsk_stream_unpin(&others[0].pin);
    fsk_stream_unpin(&others[1].pin);
    finish(&test);
}

TEST(lists_that_are_never_rebuilt_do_not_stop_the_stream) {
    rig test;
    start(&test, BUDGET);
    const size_t planned_bytes = fsk_stream_get_usage(test.stream).cpu_bytes;
    list photos[6] = {0};
    for (int i = 0; i < 6; i++) {
        for (int index = i * 9; index < i * 9 + 9; index++) {
            let_worker_finish(&test);
            play(&test, index, false);
        }
        build(&test, &photos[i]);
    }
    for (int index = 54; index < 60; index++) {
        let_worker_finish(&test);
        play(&test, index, false);
    }
    play_in_time(&test, 60, 150);
    for (int i = 0; i < 6; i++) {
        fsk_stream_unpin(&photos[i].pin);
    }
    play_in_time(&test, 151, 160);
    assert_in_range(fsk_stream_get_usage(test.stream).cpu_bytes, 0, planned_bytes);
    finish(&test);
}

TEST(each_broken_frame_is_reported_once_and_the_one_before_is_shown) {
    for (int blocking = 0; blocking < 2; blocking++) {
        rig test;
        start(&test, BUDGET);
        for (int index = 30; index < 40; index++) {
            assert_int_equal(
                truncate(make_path("%s/a/a_%03d.png", test.folder.text, index).text, 70), 0);
        }
        int reported = 0;
        for (int update = 0; update < 2 * FRAMES; update++) {
            const int index = update % FRAMES;
            let_worker_finish(&test);
            assert_int_equal(play(&test, index, blocking), index / 10 == 3 ? 29 : index);
            int node = -1;
            for (fsk_error error; fsk_stream_poll_failure(test.stream, &node, &error); reported++) {
                assert_int_equal(node, LOOPING);
                assert_contains(error.message, make_path("a/a_%03d.png", 30 + reported).text);
            }
        }
        assert_int_equal(reported, 10);
        finish(&test);
    }
}

TEST(trimming_frees_memory_and_play_goes_on) {
    rig test;
    start(&test, BUDGET);
    play_in_time(&test, 0, 5);
    let_worker_finish(&test);
    const size_t before = fsk_stream_get_usage(test.stream).cpu_bytes;
    const size_t heap_before = test.heap.live_bytes;
    const size_t entry_bytes = test.stream->caches[LOOPING]->sequence->entry_bytes;
    fsk_stream_trim(test.stream);
    assert_true(fsk_stream_get_usage(test.stream).cpu_bytes <= before - 4 * entry_bytes);
    play_in_time(&test, 6, 2 * FRAMES);
    assert_true(test.heap.live_bytes <= heap_before - 3 * entry_bytes);
    finish(&test);
}

TEST(closing_does_not_wait_for_a_read) {
    SKIP_UNLESS(FSK_WITH_THREADS);
    rig test;
    start(&test, BUDGET);
    let_worker_finish(&test);
    test.gate_is_shut = true;
    play(&test, 30, false);
    assert_true(wait_until(worker_is_decoding, &test));
    fsk_stream_close(test.stream);
    test.stream = NULL;
    fsk_stream_unpin(&test.preview.pin);
    test.gate_is_shut = false;
    finish(&test);
}

TEST(failing_each_allocation_leaks_nothing_and_play_recovers) {
    rig test;
    fsk_pack *pack = open_rig(&test, BUDGET);
    const size_t live_bytes = test.heap.live_bytes;
    for (size_t failing = 1; !test.stream; failing++) {
        assert_int_equal(test.heap.live_bytes, live_bytes);
        test.heap.failing_call = test.heap.calls + failing;
        const fsk_allocator allocator = test_heap_allocator(&test.heap);
        const fsk_result result =
            fsk_pack_create_stream(pack, test.worker, false, &allocator, &test.stream);
        assert_int_equal(result, test.stream ? FSK_OK : FSK_ERROR_MEMORY);
    }
    fsk_pack_release(pack);

    // All faces at once need more entries than were planned, and the first of those is refused.
    for (int round = 0; round < 2; round++) {
        fsk_frame_request requests[FSK_MAX_FACES];
        for (int i = 0; i < FSK_MAX_FACES; i++) {
            requests[i] = (fsk_frame_request){TRIGGERED, .index = 20 + i};
        }
        play_all(&test, requests, FSK_MAX_FACES, true);
        int node = 0;
        fsk_error error = {0};
        fsk_stream_poll_failure(test.stream, &node, &error);
        assert_int_equal(error.code, round == 0 ? FSK_ERROR_MEMORY : FSK_OK);
        for (int i = 0; round == 1 && i < FSK_MAX_FACES; i++) {
            assert_int_equal(requests[i].index, 20 + i);
        }
    }
    finish(&test);
}

TEST(zip_in_memory_streams_after_the_host_has_freed_it) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    rig test;
    fsk_pack_release(open_rig(&test, BUDGET));
    const blob zip = zip_folder(test.folder.text, "cat/");
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .memory_budget_bytes = BUDGET);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open_memory(zip.data, zip.size, &options, &pack, &error));
    memset(zip.data, 0, zip.size);
    free(zip.data);
    assert_int_equal(fsk_pack_create_stream(pack, test.worker, false, NULL, &test.stream), FSK_OK);
    fsk_pack_release(pack);
    play_in_time(&test, 0, FRAMES);
    finish(&test);
}

static int count_failures(const rig *test) {
    int count = 0;
    int node = 0;
    for (fsk_error error; fsk_stream_poll_failure(test->stream, &node, &error);) {
        count++;
    }
    return count;
}

// Returns how many failures were reported.
static int play_whatever_comes(rig *test, int first, int last, bool blocking) {
    int reported = 0;
    for (int index = first; index <= last; index++) {
        if (!blocking) {
            let_worker_finish(test);
        }
        play(test, index, blocking);
        reported += count_failures(test);
    }
    return reported;
}

TEST(frames_come_back_after_a_time_without_file_descriptors) {
    for (int blocking = 0; blocking < 2; blocking++) {
        rig test;
        start(&test, BUDGET);
        struct rlimit usual;
        assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
        assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}), 0);
        const int reported = play_whatever_comes(&test, 0, 5 * FRAMES, blocking);
        assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
        assert_in_range(reported, FRAMES / 2, 2 * FRAMES); // Once a frame, in two nodes.

        play_whatever_comes(&test, 1, 20, blocking);
        for (int index = 21; index < 2 * FRAMES; index++) {
            let_worker_finish(&test);
            assert_int_equal(play(&test, index, blocking), index % FRAMES);
        }
        assert_int_equal(count_failures(&test), 0);
        finish(&test);
    }
}

TEST(a_missing_frame_is_tried_at_a_bounded_rate_and_a_corrupt_one_is_given_up) {
    for (int variant = 0; variant < 4; variant++) {
        const bool is_corrupt = variant & 1;
        rig test;
        start(&test, BUDGET);
        let_worker_finish(&test);
        const path file = make_path("%s/a/a_030.png", test.folder.text);
        size_t size = 0;
        char *bytes = read_file(file.text, &size);
        memset(bytes + 40, 0xFF, size - 40);
        write_file(file.text, bytes, is_corrupt ? size : 0);
        free(bytes);
        test.watched_reads = 0;
        int reported = 0;
        for (int update = 0; update < 800; update++) {
            reported += play_whatever_comes(&test, 30, 30, variant & 2);
        }
        let_worker_finish(&test);
        assert_int_equal(reported, 1);
        assert_in_range(test.watched_reads, is_corrupt ? 3 : 40, is_corrupt ? 3 : 55);
        finish(&test);
    }
}

TEST(frames_come_back_after_their_zip_was_unreadable_for_a_time) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    rig test;
    fsk_pack_release(open_rig(&test, BUDGET));
    const blob zip = zip_folder(test.folder.text, "");
    const path file = make_path("%s/pack.zip", scratch_folder().text);
    write_file(file.text, zip.data, zip.size);
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .memory_budget_bytes = BUDGET);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(file.text, &options, &pack, &error));
    assert_int_equal(fsk_pack_create_stream(pack, test.worker, false, NULL, &test.stream), FSK_OK);
    fsk_pack_release(pack);

    assert_int_equal(truncate(file.text, 0), 0);
    assert_true(play_whatever_comes(&test, 0, 30, false) > 0);
    write_file(file.text, zip.data, zip.size);
    free(zip.data);
    play_whatever_comes(&test, 31, 2 * FRAMES, false);
    play_in_time(&test, 1, FRAMES);
    finish(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_come_due_by_the_allowance),
        cmocka_unit_test(loop_plays_on_time_within_the_budget_without_allocating_or_reading),
        cmocka_unit_test(next_frame_is_uploaded_before_it_is_due),
        cmocka_unit_test(late_frame_repeats_the_one_before_and_play_recovers),
        cmocka_unit_test(frames_that_a_slow_camera_skips_are_predicted),
        cmocka_unit_test(
            two_faces_play_their_own_frames_and_more_faces_than_cache_entries_keep_moving),
        cmocka_unit_test(blocking_is_exact_and_pinned_pixels_never_change_whatever_is_asked),
        cmocka_unit_test(lists_that_are_never_rebuilt_do_not_stop_the_stream),
        cmocka_unit_test(each_broken_frame_is_reported_once_and_the_one_before_is_shown),
        cmocka_unit_test(trimming_frees_memory_and_play_goes_on),
        cmocka_unit_test(closing_does_not_wait_for_a_read),
        cmocka_unit_test(failing_each_allocation_leaks_nothing_and_play_recovers),
        cmocka_unit_test(zip_in_memory_streams_after_the_host_has_freed_it),
        cmocka_unit_test(frames_come_back_after_a_time_without_file_descriptors),
        cmocka_unit_test(a_missing_frame_is_tried_at_a_bounded_rate_and_a_corrupt_one_is_given_up),
        cmocka_unit_test(frames_come_back_after_their_zip_was_unreadable_for_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
