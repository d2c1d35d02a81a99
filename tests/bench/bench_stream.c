// Plays a pack of 900 MiB in real time through the public player, and times loads of two lengths.
//
//     bench_stream [SECONDS [FRAME_MILLISECONDS]]
#include "support/heap.h"
#include "support/packs.h"
#include "support/random.h"
#include "support/test.h"
#include "support/timing.h"

#include <facesticker/player.h>

#include <stdio.h>
#include <unistd.h>

enum {
    WIDTH = 720,
    HEIGHT = 1280,
    FRAMES = 256,
    DRAWN_FRAMES = 16, ///< The files repeat these, since encoding is slow.
    LOAD_ROUNDS = 5,
    CAMERA_FPS = 30,
};

#define MIB(bytes) ((double)(bytes) / (1 << 20))

// Bands of colour with enough speckles to come to about 200 KB. Nothing can be trimmed.
static blob draw_frame(int index) {
    static uint8_t palette[256][4];
    static uint8_t indices[HEIGHT][WIDTH];
    for (int i = 0; i < 256; i++) {
        const uint8_t color[4] = {i, 255 - i, i * 5, 64 + i / 2};
        for (int channel = 0; channel < 4; channel++) {
            palette[i][channel] = color[channel];
        }
    }
    rng random = {(uint64_t)index};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool speckle = random_below(&random, 20) == 0;
            indices[y][x] = speckle ? (int)random_below(&random, 256) : (x + y + index * 9) / 64;
        }
    }
    const png_form form = {WIDTH, HEIGHT, 3, 8, .palette = (const uint8_t(*)[4])palette, 256};
    return encode_png(form, (uint8_t *)indices);
}

static path write_pack(const blob *drawn, int frames, int duration_ms) {
    const path pack = scratch_pack(
        make_path("{\"nodes\":[{\"type\":\"screen\",\"dirname\":\"rain\",\"duration\":%d}]}",
                  duration_ms)
            .text);
    for (int i = 0; i < frames; i++) {
        write_file(make_path("%s/rain/rain_%03d.png", pack.text, i).text,
                   drawn[i % DRAWN_FRAMES].data, drawn[i % DRAWN_FRAMES].size);
    }
    return pack;
}

static void compare_loads(const blob *drawn) {
    static const int counts[2] = {200, 2000};
    const path packs[2] = {write_pack(drawn, counts[0], 50), write_pack(drawn, counts[1], 50)};
    double times_ms[2][LOAD_ROUNDS];
    fsk_pack_info info[2] = {FSK_INIT(fsk_pack_info), FSK_INIT(fsk_pack_info)};
    for (int turn = 0; turn < 2 * LOAD_ROUNDS; turn++) {
        fsk_pack *pack = NULL;
        const double start = thread_time_ns();
        assert_ok(fsk_pack_open(packs[turn % 2].text, NULL, &pack, &error));
        times_ms[turn % 2][turn / 2] = (thread_time_ns() - start) / 1e6;
        fsk_pack_get_info(pack, &info[turn % 2]);
        fsk_pack_release(pack);
    }
    for (int i = 0; i < 2; i++) {
        printf("%4d frames: loads in %.0f ms, %zu bytes of pixels, %.2f MiB of heap\n", counts[i],
               median(times_ms[i], LOAD_ROUNDS), info[i].gpu_bytes, MIB(info[i].cpu_bytes));
    }
}

// Returns the CPU time of one update and build, in microseconds.
static double run_frame(fsk_player *player, int64_t time_us, fsk_draw_list *list) {
    const fsk_view view = FSK_INIT(fsk_view, .width_px = WIDTH, .height_px = HEIGHT);
    const double start = thread_time_ns();
    assert_ok(fsk_player_update(player, time_us, &error));
    assert_ok(fsk_player_build(player, &view, list, &error));
    return (thread_time_ns() - start) / 1e3;
}

static void play(const char *pack_path, int seconds) {
    test_heap heap = {0};
    const fsk_allocator allocator = test_heap_allocator(&heap);
    fsk_pack *pack = NULL;
    fsk_player *player = NULL;
    fsk_draw_list *list = NULL;
    assert_ok(fsk_pack_open(pack_path, &FSK_INIT(fsk_pack_options, allocator), &pack, &error));
    const size_t load_peak_bytes = heap.peak_bytes;
    assert_ok(fsk_player_create(&FSK_INIT(fsk_player_options, allocator), &player, &error));
    assert_ok(fsk_draw_list_create(&allocator, &list, &error));
    assert_ok(fsk_player_set_pack(player, pack));
    heap.peak_bytes = heap.live_bytes;

    const int count = seconds * CAMERA_FPS;
    double *costs_us = calloc((size_t)count, sizeof *costs_us);
    size_t warm_calls = 0;
    const double start_ns = wall_time_ns();
    for (int i = 0; i < count; i++) {
        const int64_t time_us = (int64_t)i * 1000000 / CAMERA_FPS;
        const double early_us = (double)time_us - (wall_time_ns() - start_ns) / 1e3;
        usleep(early_us > 0 ? (useconds_t)early_us : 0);
        costs_us[i] = run_frame(player, time_us, list);
        warm_calls = i == 1 ? heap.calls : warm_calls;
    }
    fsk_player_usage usage = FSK_INIT(fsk_player_usage);
    fsk_player_get_usage(player, &usage);
    printf("%d s at %d fps: %llu of %llu frames late (%.2f%%)\n", seconds, CAMERA_FPS,
           (unsigned long long)usage.frames_late, (unsigned long long)usage.frames_shown,
           100.0 * (double)usage.frames_late / (double)usage.frames_shown);
    printf("heap at its peak %.1f MiB + GPU %.1f MiB = %.1f of 64 MiB; while loading %.1f MiB\n",
           MIB(heap.peak_bytes), MIB(usage.gpu_bytes), MIB(heap.peak_bytes + usage.gpu_bytes),
           MIB(load_peak_bytes));
    const double typical_us = median(costs_us, (size_t)count);
    printf("update and build: median %.0f us, worst %.0f us; %zu allocations after warm-up\n",
           typical_us, costs_us[count - 1], heap.calls - warm_calls);

    // Jumps defeat decoding ahead, so each of these updates decodes.
    fsk_player_set_blocking(player, true);
    for (int i = 0; i < CAMERA_FPS; i++) {
        costs_us[i] = run_frame(player, (int64_t)(seconds + 1 + i) * 1000000, list);
    }
    printf("for comparison, an update that decodes: median %.0f us\n",
           median(costs_us, CAMERA_FPS));
    free(costs_us);
    fsk_draw_list_destroy(list);
    fsk_player_destroy(player);
    fsk_pack_release(pack);
}

int main(int argc, char **argv) {
    const int seconds = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 30;
    const int duration_ms = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 50;
    if (seconds < 1) {
        fprintf(stderr, "usage: %s [SECONDS [FRAME_MILLISECONDS]]\n", argv[0]);
        return 2;
    }
    blob drawn[DRAWN_FRAMES];
    for (int i = 0; i < DRAWN_FRAMES; i++) {
        drawn[i] = draw_frame(i);
    }
    printf("%d palette PNGs of %dx%d, %zu KB each, %.0f MiB decoded\n", FRAMES, WIDTH, HEIGHT,
           drawn[0].size / 1000, MIB(WIDTH * HEIGHT * 4) * FRAMES);
    play(write_pack(drawn, FRAMES, duration_ms).text, seconds);
    compare_loads(drawn);
    for (int i = 0; i < DRAWN_FRAMES; i++) {
        free(drawn[i].data);
    }
    return 0;
}
