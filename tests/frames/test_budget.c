#include "pack/opening.h"
#include "support/heap.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static fsk_pack_info info_of(const fsk_pack *pack) {
    fsk_pack_info info = FSK_INIT(fsk_pack_info);
    fsk_pack_get_info(pack, &info);
    return info;
}

static const fsk_frame *first_frame(const fsk_pack *pack, int node) {
    return pack->frames.uses[node].sequence->frames->resident;
}

TEST(frames_that_fit_once_trimmed_are_all_resident) {
    const path folder = scratch_pack(CONFIG(NODE("dot") "}"));
    static uint8_t rgba[128 * 128][4];
    for (int i = 0; i < 40; i++) {
        rgba[i * 129][3] = 255;
        write_png(make_path("%s/dot/%d.png", folder.text, i).text, 128, 128, (uint8_t *)rgba);
        rgba[i * 129][3] = 0;
    }
    fsk_pack *pack = open_with_budget(folder.text, 40 * sizeof rgba / 8);
    assert_int_equal(info_of(pack).streamed_node_count, 0);
    assert_int_equal(first_frame(pack, 0)->width_px, 128);
    fsk_pack_release(pack);
}

TEST(full_screen_sequence_streams_at_full_size_in_the_default_budget) {
    const path folder = scratch_pack(CONFIG(NODE("rain") "}," NODE("ear") "}"));
    write_frames(folder.text, "rain", 9, 720, 1280);
    write_frames(folder.text, "ear", 9, 200, 100);
    fsk_pack *pack = open_with_budget(folder.text, 0);
    const fsk_pack_info info = info_of(pack);
    assert_true(pack->frames.uses[0].entry_count >= 3 && pack->frames.uses[1].entry_count == 0);
    assert_int_equal(first_frame(pack, 0)->height_px, 1280);
    assert_true(info.cpu_bytes + info.gpu_bytes <= 64 << 20);
    fsk_pack_release(pack);
}

TEST(ten_times_the_frames_take_the_same_pixels) {
    size_t gpu_bytes[2];
    for (int i = 0; i < 2; i++) {
        const path folder = scratch_pack(CONFIG(NODE("a") "}"));
        write_frames(folder.text, "a", i ? 300 : 30, 64, 64);
        fsk_pack *pack = open_with_budget(folder.text, 650000);
        assert_int_equal(info_of(pack).streamed_node_count, 1);
        gpu_bytes[i] = info_of(pack).gpu_bytes;
        fsk_pack_release(pack);
    }
    assert_int_equal(gpu_bytes[0], gpu_bytes[1]);
}

TEST(large_frames_are_scaled_down_and_small_ones_stay_sharp) {
    const path folder = scratch_pack(CONFIG(NODE("big") "}," NODE("small") "}"));
    write_frames(folder.text, "big", 6, 400, 200);
    write_frames(folder.text, "small", 2, 30, 30);
    for (int for_device = 0; for_device < 2; for_device++) {
        problem_log log;
        fsk_pack_options options = logging_options(&log);
        options.memory_budget_bytes = for_device ? 0 : 2000000;
        options.max_texture_size_px = for_device ? 256 : 0;
        fsk_pack *pack = NULL;
        assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
        assert_contains(log.warnings, for_device ? "to 254x127 to fit a texture" : "memory budget");
        assert_in_range(first_frame(pack, 0)->width_px, 200, 399);
        assert_near(first_quad(pack)->width, 400, 0);
        assert_int_equal(first_frame(pack, 1)->width_px, 30);
        assert_int_equal(index_painted_in(first_frame(pack, 0), pack->frames.textures), 0);
        fsk_pack_release(pack);
    }
}

TEST(frames_too_large_to_decode_within_the_budget_are_kept_small_instead_of_streamed) {
    const path folder = scratch_pack(CONFIG(NODE("a") "}"));
    write_frames(folder.text, "a", 8, 300, 300);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(truncate(make_path("%s/a/a_%03d.png", folder.text, i).text, 450000), 0);
    }
    fsk_pack *pack = open_with_budget(folder.text, 500000);
    const fsk_pack_info info = info_of(pack);
    assert_true(info.streamed_node_count == 0 && info.cpu_bytes + info.gpu_bytes <= 500000);
    fsk_pack_release(pack);

    const fsk_pack_options options = FSK_INIT(fsk_pack_options, .memory_budget_bytes = 64);
    assert_fails(fsk_pack_open(folder.text, &options, &pack, &error), FSK_ERROR_LIMIT,
                 "memory budget of 64 bytes");
}

TEST(random_packs_keep_within_any_budget_while_loading_and_playing) {
    for (uint64_t seed = 0; seed < 15; seed++) {
        rng random = {seed};
        const path folder = scratch_pack(CONFIG(
            NODE("n0") "}," NODE("n1") ",\"trigger\":\"smile\"}," NODE("n2") "}," NODE("n0") "}"));
        for (int node = 0; node < 3; node++) {
            write_frames(folder.text, make_path("n%d", node).text,
                         1 + (int)random_below(&random, 25), 1 + (int)random_below(&random, 200),
                         1 + (int)random_below(&random, 200));
        }
        test_heap heap = {0};
        const size_t budget = 1000000 + random_below(&random, 4000000);
        const fsk_pack_options options = FSK_INIT(fsk_pack_options, test_heap_allocator(&heap),
                                                  budget, 128 << random_below(&random, 4));
        fsk_pack *pack = NULL;
        assert_ok(fsk_pack_open(folder.text, &options, &pack, &error));
        const fsk_pack_info info = info_of(pack);
        assert_in_range(info.cpu_bytes + info.gpu_bytes, heap.live_bytes, budget);
        assert_in_range(heap.peak_bytes, 0, budget);
        for (size_t i = 0; i < pack->frames.texture_count; i++) {
            assert_in_range(pack->frames.textures[i].width_px, 1, options.max_texture_size_px);
            assert_in_range(pack->frames.textures[i].height_px, 1, options.max_texture_size_px);
        }
        for (int node = 0; node < 4; node++) {
            const fsk_sequence *sequence = pack->frames.uses[node].sequence;
            assert_int_equal(sequence->resident_count,
                             pack->frames.uses[node].entry_count ? 1 : sequence->count);
            for (int i = 0; i < sequence->resident_count; i++) {
                assert_int_equal(
                    index_painted_in(sequence->frames[i].resident, pack->frames.textures), i);
            }
        }
        fsk_pack_release(pack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_that_fit_once_trimmed_are_all_resident),
        cmocka_unit_test(full_screen_sequence_streams_at_full_size_in_the_default_budget),
        cmocka_unit_test(ten_times_the_frames_take_the_same_pixels),
        cmocka_unit_test(large_frames_are_scaled_down_and_small_ones_stay_sharp),
        cmocka_unit_test(
            frames_too_large_to_decode_within_the_budget_are_kept_small_instead_of_streamed),
        cmocka_unit_test(random_packs_keep_within_any_budget_while_loading_and_playing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
