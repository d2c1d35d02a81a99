// An app written against release 1.0 that draws the draw list itself, as a host on Metal or Vulkan
// does. It uses only the public headers, and no fsk_renderer. Every later release must build it
// unchanged, and neither it nor its files may be edited to make a change pass.
//
// It shows the same five shots as camera_app. Its frozen pictures were drawn by the GL renderer;
// pictures/list_models.png keeps the lighting of release 1.0, whatever that renderer does later.
#include "list_backend.h"

#include <facesticker/facesticker.h>

#ifndef __clang_analyzer__ // Leaves out stb's code, which we cannot change.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SHOT_COUNT = 5,
    STRIP_HEIGHT_PX = SHOT_COUNT * TARGET_HEIGHT_PX,
    MAX_FACES = 2,
    // The mean difference that is allowed in any channel of any block of pixels.
    BLOCK_PX = 4,
    TOLERANCE = 20,
};

static fsk_error error;
static uint8_t strip[STRIP_HEIGHT_PX][TARGET_WIDTH_PX][4];
static int shots_taken;

static void check(fsk_result result) {
    require(result == FSK_OK, error.message);
}

// NAN at the end of the file.
static float next_number(FILE *track) {
    char word[32];
    return fscanf(track, "%31s", word) == 1 ? strtof(word, NULL) : NAN;
}

// Leaves `tracking` as it is at the end of the track.
static bool read_faces(FILE *track, fsk_tracking *tracking) {
    static float points[MAX_FACES][FSK_LANDMARK_COUNT][2];
    static fsk_face faces[MAX_FACES];
    const float time_ms = next_number(track);
    if (isnan(time_ms)) {
        return false;
    }
    const float count = next_number(track);
    require(count >= 0 && count <= (float)MAX_FACES, "the track has a wrong number of faces");
    for (int id = 0; id < (int)count; id++) {
        for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
            points[id][i][0] = next_number(track);
            points[id][i][1] = next_number(track);
        }
        faces[id] = (fsk_face){
            .id = id, .has_id = true, .points = points[id], .point_count = FSK_LANDMARK_COUNT};
    }
    *tracking = FSK_INIT(fsk_tracking, .faces = faces, .face_count = (uint32_t)count,
                         .time_us = (int64_t)time_ms * 1000, .layout = FSK_LAYOUT_FACEPP106,
                         .width_px = 480, .height_px = 640);
    return true;
}

static float between(float from, float to, float share) {
    return from + (to - from) * fminf(fmaxf(share, 0), 1);
}

// What camera_app's frame of 4×2 texels shows at (u, v) of the upright picture.
static void camera_color(float u, float v, float color[4]) {
    const float along = 0.5f + (v - 0.5f) * 2 / 3; // The frame is longer than the picture.
    const float luma = between(110, 170, (along * 4 - 0.5f) / 3) - between(20, 0, u * 2 - 0.5f);
    const float cb = between(150, 110, along * 2 - 0.5f) - 128;
    const float cr = between(110, 140, along * 2 - 0.5f) - 128;
    color[0] = (luma + 1.402f * cr) / 255;
    color[1] = (luma - 0.344f * cb - 0.714f * cr) / 255;
    color[2] = (luma + 1.772f * cb) / 255;
    color[3] = 1;
}

// None of our views is turned, so x depends on u alone, and y on v.
static void draw_camera(const fsk_draw_list *list, target_pixels target) {
    const float *to_x = list->clip_from_picture[0];
    const float *to_y = list->clip_from_picture[1];
    for (int y = 0; y < TARGET_HEIGHT_PX; y++) {
        for (int x = 0; x < TARGET_WIDTH_PX; x++) {
            const float clip_x = (float)(2 * x + 1) / (float)TARGET_WIDTH_PX - 1;
            const float clip_y = (float)(2 * y + 1) / (float)TARGET_HEIGHT_PX - 1;
            camera_color((clip_x - to_x[2]) / to_x[0], (clip_y - to_y[2]) / to_y[1], target[y][x]);
        }
    }
}

static void take_shot(const fsk_draw_list *list) {
    static target_pixels target;
    draw_camera(list, target);
    backend_draw(list, target);
    for (int y = 0; y < TARGET_HEIGHT_PX; y++) {
        const int row = list->top_down ? y : TARGET_HEIGHT_PX - 1 - y;
        for (int i = 0; i < TARGET_WIDTH_PX * 4; i++) {
            strip[shots_taken * TARGET_HEIGHT_PX + y][i / 4][i % 4] =
                (uint8_t)lroundf(target[row][i / 4][i % 4] * 255);
        }
    }
    shots_taken++;
}

static void play(fsk_player *player, fsk_draw_list *list, FILE *track) {
    fsk_view view = FSK_INIT(fsk_view, .width_px = TARGET_WIDTH_PX, .height_px = TARGET_HEIGHT_PX,
                             .mirrored = true);
    fsk_tracking tracking = FSK_INIT(fsk_tracking);
    while (read_faces(track, &tracking)) {
        const int64_t ms = tracking.time_us / 1000;
        if (ms == 3600) {
            check(fsk_player_fire(player, "tap", NULL, &error));
        }
        check(fsk_player_submit_faces(player, &tracking, &error));
        check(fsk_player_update(player, tracking.time_us, &error));
        check(fsk_player_build(player, &view, list, &error));
        backend_upload(list);
        if (ms == 600 || ms == 2800 || ms == 4200 || ms == 5200) {
            take_shot(list);
        }
    }
    view.mirrored = false;
    view.top_down = true;
    check(fsk_player_build_photo(player, &view, &tracking, list, &error));
    backend_upload(list);
    take_shot(list);
}

static int largest_difference(const char *path) {
    static int sums[STRIP_HEIGHT_PX / BLOCK_PX][TARGET_WIDTH_PX / BLOCK_PX][4];
    int size_px[2] = {0};
    uint8_t *frozen = stbi_load(path, &size_px[0], &size_px[1], NULL, 4);
    require(frozen && size_px[0] == TARGET_WIDTH_PX && size_px[1] == STRIP_HEIGHT_PX,
            "the frozen picture is missing, or has another size");
    int largest = 0;
    for (int i = 0; i < (int)sizeof strip; i++) {
        const int x = i / 4 % TARGET_WIDTH_PX;
        const int y = i / 4 / TARGET_WIDTH_PX;
        int *sum = &sums[y / BLOCK_PX][x / BLOCK_PX][i % 4];
        *sum += abs(strip[y][x][i % 4] - frozen[i]);
        largest = *sum > largest ? *sum : largest;
    }
    stbi_image_free(frozen);
    return largest / (BLOCK_PX * BLOCK_PX);
}

int main(int argc, char **argv) {
    require(argc == 5, "usage: list_app PACK TRACK FROZEN.png DRAWN.png");
    fsk_pack *pack = NULL;
    fsk_player *player = NULL;
    fsk_draw_list *list = NULL;
    check(fsk_pack_open(argv[1], NULL, &pack, &error));
    check(fsk_player_create(NULL, &player, &error));
    check(fsk_draw_list_create(NULL, &list, &error));
    fsk_player_set_smoothing(player, false);
    fsk_player_set_blocking(player, true);
    require(fsk_player_set_pack(player, pack) == FSK_OK, "out of memory");

    FILE *track = fopen(argv[2], "r");
    require(track, "the track cannot be opened");
    play(player, list, track);
    fclose(track);

    backend_upload(&(fsk_draw_list){0});
    fsk_draw_list_destroy(list);
    fsk_player_destroy(player);
    fsk_pack_release(pack);

    require(stbi_write_png(argv[4], TARGET_WIDTH_PX, STRIP_HEIGHT_PX, 4, strip, 0),
            "the picture cannot be written");
    const int difference = largest_difference(argv[3]);
    printf("differs from %s by %d, where %d is allowed\n", argv[3], difference, TOLERANCE);
    require(difference <= TOLERANCE, "the list does not draw as in release 1.0");
}
