// What frames and configs may cost while loading, in memory and in work.
#include "pack/pack.h"
#include "pack/watching.h"
#include "support/test.h"

#include <string.h>

#define MIB ((size_t)1 << 20)

// Cycles through the files, and frees them.
static path pack_of(blob *files, int file_count, int frame_count) {
    const path folder = scratch_pack(CONFIG(NODE("a") "}"));
    for (int i = 0; i < frame_count; i++) {
        const blob *file = &files[i % file_count];
        const char *ending = file->data[0] == 0xFF ? "jpg" : "png";
        write_file(make_path("%s/a/a_%04d.%s", folder.text, i, ending).text, file->data,
                   file->size);
    }
    for (int i = 0; i < file_count; i++) {
        free(files[i].data);
    }
    return folder;
}

// Grey, in three planes of full size. Its one scan has no data, which the decoder reads as zeros.
static blob plain_jpeg(int side_px, bool progressive) {
    const uint8_t high = (uint8_t)(side_px >> 8);
    const uint8_t low = (uint8_t)side_px;
    const struct {
        uint8_t start[2], quantisation[69], frame[19], dc_codes[22], ac_codes[22], scan[14], end[2];
    } parts = {
        {0xFF, 0xD8},
        {0xFF, 0xDB, 0, 67},
        {0xFF, progressive ? 0xC2 : 0xC0, 0, 17, 8, high, low, high, low, 3, 1, 17, 0, 2, 17, 0, 3,
         17},
        {0xFF, 0xC4, 0, 20, 0x00, 1},
        {0xFF, 0xC4, 0, 20, 0x10, 1},
        {0xFF, 0xDA, 0, 12, 3, 1, 0, 2, 0, 3, 0, 0, progressive ? 0 : 63},
        {0xFF, 0xD9},
    };
    void *file = malloc(sizeof parts);
    if (!file) {
        FAIL("out of memory");
    }
    return (blob){memcpy(file, &parts, sizeof parts), sizeof parts};
}

TEST(a_large_frame_of_any_kind_loads_within_the_budget_and_its_own_size) {
    // As 4096 px are to the default budget.
    enum {
        SIDE = 1024
    };
    blob files[] = {
        plain_png((png_form){SIDE, SIDE, 6, .depth = 8}, 200),
        plain_png((png_form){SIDE, SIDE, 6, .depth = 16}, 200),
        plain_png((png_form){SIDE, SIDE, 6, .depth = 16, .interlaced = true}, 200),
        plain_jpeg(SIDE, false),
        plain_jpeg(SIDE, true),
    };
    for (size_t i = 0; i < FSK_COUNT_OF(files); i++) {
        watched_load load = {.budget_bytes = 4 * MIB, .checks_every_frame = true};
        assert_ok(watch_load(pack_of(&files[i], 1, 2).text, &load, &error));
        assert_in_range(load.peak_bytes, 0, 4 * MIB + SIDE * SIDE * 4);
        assert_in_range(load.reported_peak_bytes, load.peak_bytes, load.peak_bytes + MIB / 4);
    }
}

TEST(a_frame_whose_decoder_cannot_fit_is_refused_with_the_mend) {
    blob file = plain_jpeg(2048, true);
    watched_load load = {.budget_bytes = 4 * MIB};
    assert_fails(watch_load(pack_of(&file, 1, 1).text, &load, &error), FSK_ERROR_LIMIT,
                 "baseline JPEG");
    assert_in_range(load.peak_bytes, 0, MIB);
}

TEST(a_configs_tree_counts_as_memory) {
    char *config = repeated("{\"nodes\":[" NODE("a") ",\"notes\":[", "0,", 400000, "0]}]}");
    const path folder = scratch_pack(config);
    free(config);
    write_frames(folder.text, "a", 1, 4, 4);
    watched_load load = {0};
    assert_ok(watch_load(folder.text, &load, &error));
    assert_in_range(load.reported_peak_bytes, load.peak_bytes, load.peak_bytes * 3 / 2);

    load = (watched_load){.budget_bytes = 8 * MIB};
    assert_fails(watch_load(folder.text, &load, &error), FSK_ERROR_LIMIT, "the limit of 8 MiB");
    assert_true(load.peak_bytes < 2 * MIB && load.errors == 1);
}

TEST(a_long_list_of_files_comes_out_of_the_budget) {
    const path folder = scratch_pack(CONFIG(NODE("a") "}"));
    write_frames(folder.text, "a", 12, 400, 400);
    for (int i = 0; i < 2000; i++) {
        write_text(make_path("%s/notes/%0200d", folder.text, i).text, "");
    }
    fsk_pack *pack = open_with_budget(folder.text, 4 * MIB);
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    assert_int_equal(info.streamed_node_count, 1);
    assert_in_range(info.cpu_bytes + info.gpu_bytes, 0, 4 * MIB);
    fsk_pack_release(pack);
}

TEST(too_many_pixels_are_refused_or_streamed_without_being_decoded) {
    blob file = plain_png((png_form){4096, 4096, 0, .depth = 1}, 0);
    const path folder = pack_of(&file, 1, 200);
    watched_load load = {.checks_every_frame = true};
    assert_fails(watch_load(folder.text, &load, &error), FSK_ERROR_LIMIT, "limit on a load's work");
    assert_in_range(load.peak_bytes, 0, MIB);

    // Each frame reports progress when it is measured, and again if it is decoded.
    load = (watched_load){0};
    assert_ok(watch_load(folder.text, &load, &error));
    assert_in_range(load.progress_calls, 200, 240);
}

TEST(the_largest_real_packs_are_well_within_the_limit_on_work) {
    // 3 GiB decoded: three times the largest that is known. The work is counted before any is done,
    // so the load is cancelled once the frames have been measured and one is decoded.
    blob file = plain_png((png_form){720, 1280, 6, .depth = 8}, 200);
    watched_load load = {.checks_every_frame = true, .cancels_at = 900 + 30};
    assert_fails(watch_load(pack_of(&file, 1, 900).text, &load, &error), FSK_ERROR_CANCELLED,
                 "cancelled");
    assert_true(load.peak_bytes > 720 * 1280 * 4 && load.errors == 0);
}

static void expect_to_play(fsk_pack *pack) {
    fsk_worker *worker = NULL;
    fsk_stream *stream = NULL;
    assert_int_equal(fsk_worker_create(NULL, &worker), FSK_OK);
    assert_int_equal(fsk_pack_create_stream(pack, worker, false, NULL, &stream), FSK_OK);
    fsk_draw_texture *textures = calloc(fsk_stream_texture_count(stream), sizeof *textures);
    for (int index = 0; index < 3; index++) {
        fsk_frame_request request = {.index = index};
        fsk_stream_update(stream, &request, 1, SIZE_MAX, true);
        assert_true(request.frame->width_px >= 720 && request.frame->height_px >= 1280);
        fsk_stream_pin pin = fsk_stream_pin_textures(stream, textures);
        assert_int_equal(centre_texel(request.frame, textures)[3], 250 + index);
        fsk_stream_unpin(&pin);
    }
    const fsk_stream_usage usage = fsk_stream_get_usage(stream);
    assert_in_range(pack->cpu_bytes + pack->gpu_bytes + usage.cpu_bytes + usage.gpu_bytes, 48 * MIB,
                    64 * MIB);
    free(textures);
    fsk_stream_close(stream);
    fsk_worker_destroy(worker);
}

TEST(ninety_frames_of_4k_play_at_720p_or_more_within_the_budget) {
    for (int is_rgba = 0; is_rgba < 2; is_rgba++) {
        blob files[6];
        for (int i = 0; i < 6; i++) {
            const uint8_t palette[1][4] = {{255, 0, 0, 250 + i}};
            files[i] = is_rgba ? plain_png((png_form){2160, 3840, 6, .depth = 8}, 250 + i)
                               : plain_png((png_form){2160, 3840, 3, 1, .palette = palette, 1}, 0);
        }
        fsk_pack *pack = open_with_budget(pack_of(files, 6, 90).text, 0);
        expect_to_play(pack);
        fsk_pack_release(pack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_frame_of_any_kind_loads_within_the_budget_and_its_own_size),
        cmocka_unit_test(a_frame_whose_decoder_cannot_fit_is_refused_with_the_mend),
        cmocka_unit_test(a_configs_tree_counts_as_memory),
        cmocka_unit_test(a_long_list_of_files_comes_out_of_the_budget),
        cmocka_unit_test(too_many_pixels_are_refused_or_streamed_without_being_decoded),
        cmocka_unit_test(the_largest_real_packs_are_well_within_the_limit_on_work),
        cmocka_unit_test(ninety_frames_of_4k_play_at_720p_or_more_within_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
