// Counts what a frame of a whole pack costs, and checks that its picture matches the list.
#include "gl/app.h"
#include "gl/reference.h"
#include "support/files.h"
#include "support/test.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>

static void update_five_faces(app *host, int index) {
    posing poses[APP_MAX_FACES];
    for (int i = 0; i < APP_MAX_FACES; i++) {
        const float phase = (float)(index + 20 * i) * 0.05f;
        poses[i] = (posing){.x = 20 + 22 * (float)i,
                            .y = i % 2 ? 40 : 95,
                            .width_px = 36,
                            .yaw = 0.7f * sinf(phase),
                            .pitch = 0.4f * cosf(phase),
                            .roll = phase};
    }
    app_update(host, index * 33, poses, APP_MAX_FACES);
}

typedef struct counted_folder {
    const char *name;
    int reads;
} counted_folder;

static bool list_files(void *user, fsk_file_visitor visit, void *context) {
    const counted_folder *folder = user;
    glob_t found;
    assert_int_equal(glob(make_path("%s/*.*", folder->name).text, 0, NULL, &found), 0);
    assert_int_equal(glob(make_path("%s/*/*", folder->name).text, GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        assert_int_equal(stat(found.gl_pathv[i], &status), 0);
        visit(context, found.gl_pathv[i] + strlen(folder->name) + 1, status.st_size);
    }
    globfree(&found);
    return true;
}

static bool read_counted(void *user, const char *name, void *buffer, size_t size_bytes) {
    counted_folder *folder = user;
    char *bytes = read_file(make_path("%s/%s", folder->name, name).text, NULL);
    memcpy(buffer, bytes, size_bytes);
    free(bytes);
    folder->reads++;
    return true;
}

// Decoding a frame needs a file read and an upload, so we count those.
static void assert_cheap_and_exact(const char *pack_folder) {
    app host;
    app_start(&host, NULL);
    counted_folder folder = {.name = pack_folder};
    const fsk_file_source source =
        FSK_INIT(fsk_file_source, .list = list_files, .read = read_counted, .user = &folder);
    const fsk_pack_options options =
        FSK_INIT(fsk_pack_options, .allocator = test_heap_allocator(&host.heap));
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open_source(&source, &options, &pack, &error));
    assert_int_equal(fsk_player_set_pack(host.player, pack), FSK_OK);
    fsk_pack_release(pack);
    for (int index = 0; index < 4; index++) {
        update_five_faces(&host, index);
        app_show(&host, 0);
    }
    folder.reads = 0;
    const size_t allocations = host.heap.calls + host.fixture.heap.calls;
    const fsk_renderer_stats before = fixture_stats(&host.fixture);
    gl_context_clear(&host.fixture.context, 0x406080FF);
    fixture_read_pixels(&host.fixture);
    picture background = copy_picture(&host.fixture.image);
    for (int index = 4; index < 244; index++) {
        update_five_faces(&host, index);
        app_show(&host, 0x406080FF);
        if (index % 60 == 0) {
            assert_true(assert_matches_cpu(host.list, &background, &host.fixture.image, 4) > 100);
        }
    }
    assert_int_equal(fixture_stats(&host.fixture).draw_calls - before.draw_calls, 240);
    assert_int_equal(fixture_stats(&host.fixture).uploaded_bytes, before.uploaded_bytes);
    assert_int_equal(host.heap.calls + host.fixture.heap.calls, allocations);
    assert_int_equal(folder.reads, 0);
    picture_destroy(&background);
    app_stop(&host);
}

TEST(five_faces_take_one_draw_call_and_no_allocation_file_or_decoding) {
    assert_cheap_and_exact(asset_path("packs/cat").text);
}

TEST(a_real_pack_takes_one_draw_call_and_no_allocation_file_or_decoding) {
    assert_cheap_and_exact(shared_path("packs/baixiaomaohuxu").text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_faces_take_one_draw_call_and_no_allocation_file_or_decoding),
        cmocka_unit_test(a_real_pack_takes_one_draw_call_and_no_allocation_file_or_decoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
