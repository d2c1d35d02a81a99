#include "pack/opening.h"
#include "support/heap.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static void put_blob(path folder, const char *name, blob file) {
    write_file(make_path("%s/%s", folder.text, name).text, file.data, file.size);
    free(file.data);
}

// One node that is resident and one that streams within SMALL_BUDGET, an icon and a sound.
enum {
    SMALL_BUDGET = 400000
};

static path full_pack(void) {
    const path folder =
        scratch_pack("{\"name\":\"猫\",\"icon\":\"ear/ear_000.png\",\"nodes\":[" NODE(
            "ear") ",\"sound\":\"mew.ogg\",\"soundLoop\":true}," NODE("big") "}]}");
    write_frames(folder.text, "ear", 2, 8, 4);
    write_frames(folder.text, "big", 30, 48, 48);
    write_text(make_path("%s/mew.ogg", folder.text).text, "mew");
    return folder;
}

TEST(pack_gives_its_name_icon_sound_and_sizes) {
    const path folder = full_pack();
    fsk_pack *pack = open_with_budget(folder.text, 0);
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    assert_string_equal(info.name, "猫");
    size_t size = 0;
    char *icon = read_file(make_path("%s/ear/ear_000.png", folder.text).text, &size);
    assert_int_equal(info.icon_size_bytes, size);
    assert_memory_equal(info.icon, icon, size);
    free(icon);
    assert_int_equal(info.node_count, 2);
    assert_int_equal(info.streamed_node_count, 0);
    assert_near(first_quad(pack)->width, 8, 0);
    assert_near(first_quad(pack)->height, 4, 0);

    fsk_sound sound = FSK_INIT(fsk_sound);
    assert_true(fsk_pack_get_sound(pack, 0, &sound) && sound.loops && sound.size_bytes == 3);
    assert_memory_equal(sound.bytes, "mew", 3);
    assert_string_equal(sound.file_name, "mew.ogg");
    assert_false(fsk_pack_get_sound(pack, 1, &sound) || fsk_pack_get_sound(pack, 99, &sound));
    fsk_pack_release(pack);
}

TEST(preview_needs_no_frames) {
    const path folder =
        scratch_pack("{\"name\":\"cat\",\"icon\":\"i/i_000.png\",\"nodes\":[" NODE("ear") "}]}");
    write_frames(folder.text, "i", 1, 2, 2);
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .preview_only = true);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    assert_true(info.icon && info.gpu_bytes == 0);
    fsk_pack_release(pack);
}

TEST(zip_in_a_file_or_in_memory_gives_the_folders_pixels_and_ids) {
    SKIP_UNLESS(FSK_WITH_ZIP);
    const path folder = full_pack();
    const blob zip = zip_folder(folder.text, "wrapper\\");
    fsk_pack *packs[3] = {open_with_budget(folder.text, 0)};
    assert_ok(fsk_pack_open_memory(zip.data, zip.size, NULL, &packs[1], &error));
    put_blob(folder, "cat.zip", zip);
    packs[2] = open_with_budget(make_path("%s/cat.zip", folder.text).text, 0);
    const fsk_draw_texture *page = packs[0]->frames.textures;
    for (int i = 2; i >= 0; i--) {
        assert_true(packs[i]->frames.texture_count == 1 &&
                    packs[i]->frames.textures->id == page->id);
        assert_memory_equal(packs[i]->frames.textures->pixels, page->pixels,
                            (size_t)page->width_px * page->height_px * 4);
        fsk_pack_release(packs[i]);
    }
}

TEST(one_changed_pixel_changes_the_textures_id) {
    const path folder = scratch_pack(CONFIG(NODE("ear") "}"));
    uint64_t ids[2];
    for (uint8_t i = 0; i < 2; i++) {
        write_png(make_path("%s/ear/ear.png", folder.text).text, 1, 1, (uint8_t[]){i, 0, 0, 255});
        fsk_pack *pack = open_with_budget(folder.text, 0);
        ids[i] = pack->frames.textures->id;
        fsk_pack_release(pack);
    }
    assert_true(ids[0] != ids[1]);
}

TEST(one_picture_in_any_png_form_and_any_node_is_stored_once) {
    static const uint8_t palette[2][4] = {{9, 9, 9, 0}, {255, 102, 0, 85}};
    static const uint8_t indices[] = {0, 1, 1, 0, 0, 1};
    uint8_t rgba[6][4];
    uint8_t apple[6][4];
    for (int i = 0; i < 6; i++) {
        memcpy(rgba[i], palette[indices[i]], 4);
        memcpy(apple[i], indices[i] ? (uint8_t[]){0, 34, 85, 85} : (uint8_t[4]){0}, 4);
    }
    const path folder = scratch_pack(CONFIG(NODE("a") "}," NODE("a") "}," NODE("b") "}"));
    put_blob(folder, "a/0.png", encode_png((png_form){3, 2, 6, .depth = 8}, (uint8_t *)rgba));
    put_blob(folder, "a/1.png",
             encode_png((png_form){3, 2, 6, 16, .interlaced = true}, (uint8_t *)rgba));
    put_blob(folder, "a/2.png",
             encode_png((png_form){3, 2, 6, 8, .apple = true}, (uint8_t *)apple));
    put_blob(folder, "a/3.png", encode_png((png_form){3, 2, 3, 1, .palette = palette, 2}, indices));
    put_blob(folder, "b/0.png",
             encode_png((png_form){3, 2, 3, 4, true, .palette = palette, 2}, indices));
    fsk_pack *pack = open_with_budget(folder.text, 0);
    assert_ptr_equal(pack->frames.uses[0].sequence, pack->frames.uses[1].sequence);
    for (int i = 0; i < 4; i++) {
        assert_ptr_equal(pack->frames.uses[0].sequence->frames[i].resident,
                         pack->frames.uses[2].sequence->frames[0].resident);
    }
    assert_int_equal(pack->gpu_bytes, (2 + 2) * (2 + 2) * 4);
    fsk_pack_release(pack);
}

TEST(mask_keeps_its_whole_image_where_a_sticker_is_trimmed) {
    const path folder = scratch_pack(CONFIG(NODE("a") "},{\"type\":\"mask\",\"dirname\":\"a\"}"));
    uint8_t rgba[8][8][4] = {0};
    rgba[4][4][3] = 255;
    write_png(make_path("%s/a/a.png", folder.text).text, 8, 8, (uint8_t *)rgba);
    fsk_pack *pack = open_with_budget(folder.text, 0);
    const fsk_box boxes[2] = {{3.5f / 8, 3.5f / 8, 5.5f / 8, 5.5f / 8}, {0, 0, 1, 1}};
    for (int i = 0; i < 2; i++) {
        assert_memory_equal(&pack->frames.uses[i].sequence->frames->resident->levels->in_image,
                            &boxes[i], sizeof(fsk_box));
    }
    fsk_pack_release(pack);
}

TEST(odd_sizes_jpeg_and_a_missing_icon_play_with_warnings) {
    const path folder = scratch_pack(
        "{\"icon\":\"icon.png\",\"nodes\":[" NODE("a") ",\"width\":20,\"height\":10}]}");
    write_frames(folder.text, "a", 1, 4, 4);
    put_blob(folder, "a/a_001.jpg", orange_jpeg());
    problem_log log;
    const fsk_pack_options options = logging_options(&log);
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
    assert_contains(log.warnings, "icon.png: the icon is missing");
    assert_contains(log.warnings, "say 20x10, but a/a_000.png is 4x4");
    assert_contains(log.warnings, "a/a_001.jpg is 40x24, but the first frame is 4x4");
    assert_near(first_quad(pack)->width, 20, 0);
    assert_near(
        centre_texel(pack->frames.uses[0].sequence->frames[1].resident, pack->frames.textures)[1],
        100, 2);
    fsk_pack_release(pack);
}

TEST(all_problems_are_listed_at_once) {
    const path folder =
        scratch_pack(CONFIG(NODE("a") ",\"duration\":0,\"sound\":\"mew.ogg\"}," NODE("b") "}"));
    write_frames(folder.text, "a", 3, 4, 4);
    write_text(make_path("%s/a/a_001.png", folder.text).text, "not a picture");
    assert_int_equal(truncate(make_path("%s/a/a_002.png", folder.text).text, 70), 0);
    assert_int_equal(symlink("a", make_path("%s/b", folder.text).text), 0);
    problem_log log;
    fsk_pack_options options = logging_options(&log);
    options.check_every_frame = true;
    fsk_pack *pack = NULL;
    assert_fails(fsk_pack_open(folder.text, &options, &pack, &error), FSK_ERROR_FORMAT, "duration");
    assert_contains(log.errors, "the sound mew.ogg is missing");
    assert_contains(log.errors, "b is a link");
    assert_contains(log.errors, make_path("%s/a/a_001.png: is not a PNG", folder.text).text);
    assert_contains(log.errors, "a/a_002.png: is a damaged picture");
}

TEST(files_past_a_limit_are_refused_before_their_memory_is_taken) {
    static const char *const cases[][2] = {
        {"big/big_007.png", "past the limit of 4215040 for 48x48"},
        {"mew.ogg", "32 MiB for all sounds"},
        {"ear/ear_000.png", "8 MiB for an icon"},
        {"config.json", "1 MiB for a config"}};
    const path folder = full_pack();
    for (size_t i = 0; i < FSK_COUNT_OF(cases); i++) {
        assert_int_equal(truncate(make_path("%s/%s", folder.text, cases[i][0]).text, 200 << 20), 0);
        test_heap heap = {0};
        const fsk_pack_options options = FSK_INIT(fsk_pack_options, test_heap_allocator(&heap));
        fsk_pack *pack = NULL;
        assert_fails(fsk_pack_open(folder.text, &options, &pack, &error), FSK_ERROR_LIMIT,
                     cases[i][1]);
        assert_true(heap.peak_bytes < 200000 && heap.live_bytes == 0);
    }
}

TEST(failing_each_allocation_is_an_error_and_leaks_nothing) {
    const path folder = full_pack();
    const blob zip = zip_folder(folder.text, "");
    // The smaller budget scales frames down, which starts the load again.
    for (int round = 0; round < (FSK_WITH_ZIP ? 2 : 1); round++) {
        fsk_result result = FSK_ERROR_MEMORY;
        for (size_t failing = 1; result != FSK_OK; failing++) {
            test_heap heap = {.failing_call = failing};
            const fsk_pack_options options = FSK_INIT(fsk_pack_options, test_heap_allocator(&heap),
                                                      round ? SMALL_BUDGET : 150000);
            fsk_pack *pack = NULL;
            result = round ? fsk_pack_open_memory(zip.data, zip.size, &options, &pack, NULL)
                           : fsk_pack_open(folder.text, &options, &pack, NULL);
            assert_int_equal(result, heap.calls >= failing ? FSK_ERROR_MEMORY : FSK_OK);
            fsk_pack_release(pack);
            assert_int_equal(heap.live_bytes, 0);
        }
    }
    free(zip.data);
}

typedef struct watcher {
    int calls_left;
    float last;
} watcher;

static bool watch(void *user, float fraction) {
    watcher *seen = user;
    assert_true(fraction >= seen->last && fraction <= 1 && seen->calls_left > 0);
    seen->last = fraction;
    return --seen->calls_left > 0;
}

TEST(progress_rises_to_one_and_any_call_can_cancel) {
    const path folder = full_pack();
    int calls = 0;
    for (fsk_result result = FSK_ERROR_CANCELLED; result != FSK_OK;) {
        test_heap heap = {0};
        watcher seen = {.calls_left = ++calls};
        const fsk_pack_options options =
            FSK_INIT(fsk_pack_options, test_heap_allocator(&heap), SMALL_BUDGET,
                     .check_every_frame = true, .on_progress = watch, .user = &seen);
        fsk_pack *pack = NULL;
        result = fsk_pack_open(folder.text, &options, &pack, NULL);
        assert_int_equal(result, seen.calls_left == 0 ? FSK_ERROR_CANCELLED : FSK_OK);
        assert_true(result != FSK_OK || seen.last == 1);
        fsk_pack_release(pack);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(calls > 32);
}

TEST(wrong_calls_are_named) {
    fsk_pack *pack = NULL;
    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .max_texture_size_px = -1);
    assert_fails(fsk_pack_open(".", &options, &pack, &error), FSK_ERROR_ARGUMENT, "at least 64");
    assert_fails(fsk_pack_open(NULL, NULL, &pack, &error), FSK_ERROR_ARGUMENT, "path is NULL");
    assert_fails(fsk_pack_open(".", NULL, NULL, &error), FSK_ERROR_ARGUMENT, "pack is NULL");
    assert_fails(fsk_pack_open_source(&FSK_INIT(fsk_file_source), NULL, &pack, &error),
                 FSK_ERROR_ARGUMENT, "list and read");
    assert_fails(fsk_pack_open("no/such/pack", NULL, &pack, &error), FSK_ERROR_FILE,
                 "no/such/pack: ");
}

TEST(real_pack_takes_one_page_with_under_7_mb_at_full_size) {
    fsk_pack *pack = open_with_budget(shared_path("packs/baixiaomaohuxu").text, 0);
    assert_int_equal(pack->frames.texture_count, 1);
    const fsk_draw_texture *page = pack->frames.textures;
    double reductions = 0;
    for (int node = 0; node < 2; node++) {
        for (int index = 0; index < 72; index++) {
            const fsk_frame *frame = pack->frames.uses[node].sequence->frames[index].resident;
            for (int level = 1; level < frame->level_count; level++) {
                const fsk_box *box = &frame->levels[level].in_texture;
                reductions += (box->right - box->left) * (box->bottom - box->top);
            }
        }
    }
    assert_in_range((1 - reductions) * page->width_px * page->height_px * 4, 4000000, 7000000);
    assert_null(pack->frames.source);
    fsk_pack_release(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pack_gives_its_name_icon_sound_and_sizes),
        cmocka_unit_test(preview_needs_no_frames),
        cmocka_unit_test(zip_in_a_file_or_in_memory_gives_the_folders_pixels_and_ids),
        cmocka_unit_test(one_changed_pixel_changes_the_textures_id),
        cmocka_unit_test(one_picture_in_any_png_form_and_any_node_is_stored_once),
        cmocka_unit_test(mask_keeps_its_whole_image_where_a_sticker_is_trimmed),
        cmocka_unit_test(odd_sizes_jpeg_and_a_missing_icon_play_with_warnings),
        cmocka_unit_test(all_problems_are_listed_at_once),
        cmocka_unit_test(files_past_a_limit_are_refused_before_their_memory_is_taken),
        cmocka_unit_test(failing_each_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(progress_rises_to_one_and_any_call_can_cancel),
        cmocka_unit_test(wrong_calls_are_named),
        cmocka_unit_test(real_pack_takes_one_page_with_under_7_mb_at_full_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
