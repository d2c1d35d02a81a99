// Three packs in one player beside three players with one each: submitting five faces, updating
// and building, in interleaved rounds.
#include "face/posed_face.h"
#include "support/timing.h"

#include <facesticker/player.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PACKS = 3,
    FACES = 5,
    FRAMES = 60,
    ROUNDS = 201,
};

typedef struct host {
    int player_count;
    fsk_player *players[PACKS];
    fsk_draw_list *lists[PACKS];
    double frame_us[ROUNDS];
} host;

static posed_face posed[FRAMES][FACES];
static fsk_face faces[FRAMES][FACES];
static fsk_error error;

static void check(fsk_result result) {
    if (result != FSK_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void start(host *app, int player_count, int pack_count) {
    static const char *const folders[PACKS] = {FSK_SOURCE_DIR "/assets/packs/cat",
                                               FSK_SOURCE_DIR "/assets/packs/hearts",
                                               FSK_SOURCE_DIR "/assets/packs/rainbow"};
    app->player_count = player_count;
    for (int i = 0; i < player_count; i++) {
        check(fsk_player_create(NULL, &app->players[i], &error));
        check(fsk_draw_list_create(NULL, &app->lists[i], &error));
    }
    for (int i = 0; i < pack_count && i < PACKS; i++) {
        fsk_pack *pack = NULL;
        check(fsk_pack_open(folders[i], NULL, &pack, &error));
        check(fsk_player_set_slot(app->players[i % player_count], i / player_count, pack, &error));
        fsk_pack_release(pack);
    }
}

static void time_round(host *app, int round) {
    const fsk_view view = FSK_INIT(fsk_view, .width_px = 1280, .height_px = 720);
    const double start_ns = thread_time_ns();
    for (int frame = 0; frame < FRAMES; frame++) {
        const fsk_tracking tracking =
            posed_as_tracking(faces[frame], FACES, (round * FRAMES + frame) * 33333LL);
        for (int i = 0; i < app->player_count; i++) {
            check(fsk_player_submit_faces(app->players[i], &tracking, &error));
            check(fsk_player_update(app->players[i], tracking.time_us, &error));
            check(fsk_player_build(app->players[i], &view, app->lists[i], &error));
        }
    }
    app->frame_us[round] = (thread_time_ns() - start_ns) / FRAMES / 1000;
}

int main(void) {
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < FACES; i++) {
            const float swing = sinf(DEGREES(360) * (float)frame / FRAMES + (float)i);
            posed[frame][i] = pose_face(
                (posing){.x = 140 + 250 * (float)i + 40 * swing, .y = 360, .yaw = 0.5f * swing});
            faces[frame][i] = posed_as_face(&posed[frame][i]);
        }
    }
    static host hosts[3];
    start(&hosts[0], 1, 1);
    start(&hosts[1], 1, PACKS);
    start(&hosts[2], PACKS, PACKS);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 3; i++) {
            time_round(&hosts[i], round);
        }
    }
    static const char *const titles[] = {"one pack", "three packs in one player", "three players"};
    printf("Five faces, median of %d rounds: microseconds a frame, and times one pack\n", ROUNDS);
    for (int i = 0; i < 3; i++) {
        const double frame_us = median(hosts[i].frame_us, ROUNDS);
        printf("  %-26s %6.1f %5.2f\n", titles[i], frame_us,
               frame_us / median(hosts[0].frame_us, ROUNDS));
    }
    return 0;
}
