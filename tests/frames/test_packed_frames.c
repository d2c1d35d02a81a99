// Frames packed as CainCamera's index.idx and resource.res.
#include "pack/opening.h"
#include "support/heap.h"
#include "support/pictures.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAMES = 60,
    HEADER_BYTES = 16,
    SMALL_BUDGET = 2 << 20,
};

// As CainCamera's ResourceCodec writes them: the data in order after a header of zeros, and the
// index in no order. `gap_bytes` of noise follow each frame, to make the data large.
static void pack_frames(const path *pack, const char *dirname, size_t gap_bytes) {
    const path loose = scratch_folder();
    write_frames(loose.text, "f", FRAMES, 128, 96);
    uint8_t *data = calloc(FRAMES, 1024 + gap_bytes);
    size_t offsets[FRAMES];
    size_t sizes[FRAMES];
    size_t size = HEADER_BYTES;
    rng random = {1};
    for (int i = 0; i < FRAMES; i++) {
        const blob png = read_blob(make_path("%s/f/f_%03d.png", loose.text, i).text);
        assert_in_range(png.size, 1, 1000);
        memcpy(data + size, png.data, png.size);
        free(png.data);
        offsets[i] = size;
        sizes[i] = png.size;
        for (size += png.size; size < offsets[i] + png.size + gap_bytes; size++) {
            data[size] = (uint8_t)random_below(&random, 256);
        }
    }
    char index[FRAMES * 48] = "";
    for (int i = 0; i < FRAMES; i++) {
        const int frame = i * 7 % FRAMES;
        snprintf(index + strlen(index), 48, "%s_%03d.png:%zu:%zu;", dirname, frame, offsets[frame],
                 sizes[frame]);
    }
    write_text(make_path("%s/%s/index.idx", pack->text, dirname).text, index);
    write_file(make_path("%s/%s/resource.res", pack->text, dirname).text, data, size);
    free(data);
}

static path packed_pack(size_t gap_bytes) {
    const path pack = scratch_pack("{\"stickerList\": [{\"type\":\"frame\",\"stickerName\":\"a\"},"
                                   "{\"type\":\"frame\",\"stickerName\":\"b\"},"
                                   "{\"type\":\"static\",\"stickerName\":\"a\"}]}");
    pack_frames(&pack, "a", gap_bytes);
    pack_frames(&pack, "b", 0);
    return pack;
}

// Plays two nodes at once, forwards past the end of a pass and then backwards. Releases the pack.
static void expect_every_frame(fsk_pack *pack) {
    fsk_worker *worker = NULL;
    fsk_stream *stream = NULL;
    assert_int_equal(fsk_worker_create(NULL, &worker), FSK_OK);
    assert_int_equal(fsk_pack_create_stream(pack, worker, false, &(fsk_allocator){0}, &stream),
                     FSK_OK);
    fsk_draw_texture *textures = calloc(fsk_stream_texture_count(stream), sizeof *textures);
    for (int step = 0; step < FRAMES + 20; step++) {
        const int index = (step < FRAMES + 10 ? step : 3 * FRAMES - step) % FRAMES;
        fsk_frame_request requests[] = {{.node = 0, .index = index}, {.node = 1, .index = index}};
        fsk_stream_update(stream, requests, 2, SIZE_MAX / 2, true);
        fsk_stream_pin pin = fsk_stream_pin_textures(stream, textures);
        assert_int_equal(index_painted_in(requests[0].frame, textures), index);
        assert_int_equal(index_painted_in(requests[1].frame, textures), index);
        fsk_stream_unpin(&pin);
    }
    free(textures);
    fsk_stream_close(stream);
    fsk_worker_destroy(worker);
    fsk_pack_release(pack);
}

TEST(packed_frames_play_like_loose_ones) {
    problem_log log;
    const fsk_pack_options options = logging_options(&log);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(packed_pack(0).text, &options, &pack, &error));
    assert_string_equal(log.warnings, "");
    assert_int_equal(pack->config.nodes[0]->frame_count, FRAMES);
    assert_ptr_equal(pack->frames.uses[0].sequence, pack->frames.uses[2].sequence);
    expect_every_frame(pack);
}

static void expect_streaming_within_the_budget(const path *file) {
    test_heap heap = {0};
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, test_heap_allocator(&heap), SMALL_BUDGET);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(file->text, &options, &pack, &error));
    assert_null(pack->frames.uses[0].sequence->frames[FRAMES - 1].resident);
    expect_every_frame(pack);
    assert_in_range(heap.peak_bytes, 1, SMALL_BUDGET);
    assert_int_equal(heap.live_bytes, 0);
}

TEST(packed_frames_larger_than_the_budget_stream_from_a_folder) {
    const path folder = packed_pack(40000);
    expect_streaming_within_the_budget(&folder);
}

static bool list_files(void *folder, fsk_file_visitor visit, void *context) {
    size_t count = 0;
    const fsk_source_file *files = fsk_source_files(folder, &count);
    for (size_t i = 0; i < count; i++) {
        visit(context, files[i].path, files[i].size_bytes);
    }
    return true;
}

static bool read_start(void *folder, const char *name, void *buffer, size_t size) {
    return fsk_source_read(folder, find_file(folder, name), buffer, size, NULL) == FSK_OK;
}

TEST(a_hosts_packed_frames_are_kept_within_the_budget_or_refused) {
    fsk_source *folder = NULL;
    assert_ok(fsk_source_open_path(packed_pack(15000).text, NULL, &folder, &error));
    const fsk_file_source host = FSK_INIT(fsk_file_source, list_files, read_start, .user = folder);
    fsk_pack_options options = FSK_INIT(fsk_pack_options, .memory_budget_bytes = SMALL_BUDGET);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open_source(&host, &options, &pack, &error));
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    assert_in_range(info.cpu_bytes + info.gpu_bytes, FRAMES * 15000, SMALL_BUDGET);
    expect_every_frame(pack);

    options.memory_budget_bytes /= 2;
    assert_fails(fsk_pack_open_source(&host, &options, &pack, &error), FSK_ERROR_LIMIT,
                 "a/resource.res: the app's file source reads only whole files");
    fsk_source_close(folder);
}

TEST(a_damaged_index_is_named_unless_there_are_loose_frames) {
    static const char *const cases[][2] = {
        {"", "a/index.idx: lists no files"},
        {"a_000.png:16:x;", "the offset or size of a_000.png is not a number"},
        {"a_000.png:-1:9;", "is not a number"},
        {"a_000.png:18446744073709551615:9;", "is not a number"},
        {"a_000.png:16:99999;", "a_000.png lies past the end of a/resource.res"},
        {"a_000.png:0:99;", "a/resource.res/a_000.png: is not a PNG, a JPEG or a WebP"},
    };
    const path folder = packed_pack(0);
    const path index = make_path("%s/a/index.idx", folder.text);
    fsk_pack *pack = NULL;
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        write_text(index.text, cases[i][0]);
        assert_fails(fsk_pack_open(folder.text, NULL, &pack, &error), FSK_ERROR_FORMAT,
                     cases[i][1]);
    }
    write_text(index.text, "");
    write_frames(folder.text, "a", FRAMES, 2, 2);
    problem_log log;
    const fsk_pack_options options = logging_options(&log);
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    assert_contains(log.warnings, "the loose frames are played");
    expect_every_frame(pack);
}

TEST(packed_frames_larger_than_the_budget_stream_from_a_zip) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    const blob zip = zip_folder(packed_pack(40000).text, "cat/");
    const path file = make_path("%s/cat.zip", scratch_folder().text);
    write_file(file.text, zip.data, zip.size);
    expect_streaming_within_the_budget(&file);

    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .memory_budget_bytes = SMALL_BUDGET);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open_memory(zip.data, zip.size, &options, &pack, &error));
    free(zip.data);
    expect_every_frame(pack);
}

// Measuring a loose JPEG reads its start several times. In a zip, each step back would inflate all
// the frames before it again, and so pass the limit on work.
TEST(many_jpeg_frames_packed_in_a_zip_open) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    const int count = 600;
    const size_t stride = 8000;
    const path folder =
        scratch_pack("{\"stickerList\": [{\"type\":\"frame\",\"stickerName\":\"a\"}]}");
    const path loose = make_path("%s/frame.jpg", scratch_folder().text);
    write_tagged_jpeg(loose.text, 1, false);
    const blob jpeg = read_blob(loose.text);
    assert_in_range(jpeg.size, FSK_PNG_HEADER_BYTES + 1, stride);
    uint8_t *data = calloc(count, stride);
    char *index = calloc(count, 48);
    for (int i = 0; i < count; i++) {
        memcpy(data + i * stride, jpeg.data, jpeg.size);
        snprintf(index + strlen(index), 48, "a_%03d.jpg:%zu:%zu;", i, i * stride, jpeg.size);
    }
    write_text(make_path("%s/a/index.idx", folder.text).text, index);
    write_file(make_path("%s/a/resource.res", folder.text).text, data, count * stride);
    free(index);
    free(data);
    free(jpeg.data);

    const blob zip = zip_folder(folder.text, "");
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open_memory(zip.data, zip.size, NULL, &pack, &error));
    assert_int_equal(pack->config.nodes[0]->frame_count, count);
    fsk_pack_release(pack);
    free(zip.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_frames_play_like_loose_ones),
        cmocka_unit_test(packed_frames_larger_than_the_budget_stream_from_a_folder),
        cmocka_unit_test(a_hosts_packed_frames_are_kept_within_the_budget_or_refused),
        cmocka_unit_test(a_damaged_index_is_named_unless_there_are_loose_frames),
        cmocka_unit_test(packed_frames_larger_than_the_budget_stream_from_a_zip),
        cmocka_unit_test(many_jpeg_frames_packed_in_a_zip_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
