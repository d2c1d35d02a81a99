// The cost of five moving faces in a frame: tracking alone, with their surfaces, and with a mask.
#include "face/posed_face.h"
#include "face/surface_fit.h"
#include "support/files.h"
#include "support/test.h"
#include "support/timing.h"

#include <stdio.h>

enum {
    FACES = 5,
    POINTS = 478,
    FRAMES = 60,
    ROUNDS = 101,
};

typedef enum use {
    TRACKING,
    SURFACES,
    MASKS,
    USE_COUNT,
} use;

static const fsk_layout layouts[] = {FSK_LAYOUT_FACEPP106, FSK_LAYOUT_MEDIAPIPE478};
static posed_face posed[FRAMES][FACES];
static float points[FRAMES][FACES][POINTS][3];
static fsk_face faces[2][FRAMES][FACES];

static void record(void) {
    rng random = {1};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < FACES; i++) {
            const float swing = sinf(DEGREES(360) * (float)frame / FRAMES + (float)i);
            posed_face *face = &posed[frame][i];
            *face = pose_face((posing){.x = 140 + 250 * (float)i + 40 * swing,
                                       .y = 360,
                                       .yaw = 0.7f * swing,
                                       .roll = 0.3f * swing});
            add_face_noise(face, &random, 0.5f);
            const fsk_head head = observe_posed(face).head;
            fsk_surface_fit(&head, points[frame][i]);
            for (int iris = FSK_SURFACE_VERTEX_COUNT; iris < POINTS; iris++) {
                memcpy(points[frame][i][iris], head.points[104 + (iris >= 473)],
                       sizeof head.points[0]);
            }
            faces[0][frame][i] = posed_as_face(face);
            faces[1][frame][i] = (fsk_face){.points = points[frame][i], .point_count = POINTS};
        }
    }
}

static fsk_player *make_player(use used) {
    fsk_player *player = NULL;
    fsk_pack *pack = NULL;
    assert_ok(fsk_player_create(NULL, &player, &error));
    assert_ok(fsk_player_set_face_surfaces(player, used == SURFACES, &error));
    if (used == MASKS) {
        assert_ok(fsk_pack_open(asset_path("packs/hearts").text, NULL, &pack, &error));
        assert_ok(fsk_player_set_slot(player, 0, pack, &error));
        fsk_pack_release(pack);
    }
    return player;
}

static double time_round_us(fsk_player *player, use used, int layout, int round,
                            fsk_draw_list *list) {
    static fsk_face_surface surface = {.struct_size = sizeof surface};
    const fsk_view view =
        FSK_INIT(fsk_view, .width_px = POSED_WIDTH_PX, .height_px = POSED_HEIGHT_PX);
    const double start_ns = thread_time_ns();
    for (int frame = 0; frame < FRAMES; frame++) {
        fsk_tracking tracking =
            posed_as_tracking(faces[layout][frame], FACES, (round * FRAMES + frame) * 33333LL);
        tracking.layout = layouts[layout];
        tracking.has_z = layout == 1;
        tracking.point_stride_bytes = sizeof points[0][0][0];
        fsk_result result = fsk_player_submit_faces(player, &tracking, NULL);
        result |= fsk_player_update(player, tracking.time_us + 33333, NULL);
        for (size_t i = 0; i < FACES && used == SURFACES; i++) {
            result |= fsk_player_get_face_surface(player, i, &surface, NULL);
        }
        result |= used == MASKS ? fsk_player_build(player, &view, list, NULL) : FSK_OK;
        assert_int_equal(result, FSK_OK);
    }
    return (thread_time_ns() - start_ns) / FRAMES / 1000;
}

int main(void) {
    static const char *const names[USE_COUNT] = {"submit and update", "and read the surfaces",
                                                 "or build a pack with a mask"};
    record();
    fsk_draw_list *list = NULL;
    assert_ok(fsk_draw_list_create(NULL, &list, &error));
    printf("Five faces, turned up to 40 degrees; median of %d rounds\n", ROUNDS);
    for (int layout = 0; layout < 2; layout++) {
        fsk_player *players[USE_COUNT] = {make_player(TRACKING), make_player(SURFACES),
                                          make_player(MASKS)};
        double times_us[USE_COUNT][ROUNDS];
        for (int i = 0; i < ROUNDS * USE_COUNT; i++) {
            const use used = i % USE_COUNT;
            times_us[used][i / USE_COUNT] =
                time_round_us(players[used], used, layout, i / USE_COUNT, list);
        }
        for (use used = 0; used < USE_COUNT; used++) {
            const double time_us = median(times_us[used], ROUNDS);
            printf("  %d points: %-28s %6.1f us %5.1f times\n",
                   layout ? POINTS : FSK_LANDMARK_COUNT, names[used], time_us,
                   time_us / median(times_us[TRACKING], ROUNDS));
            fsk_player_destroy(players[used]);
        }
    }
    fsk_draw_list_destroy(list);
    return 0;
}
