// The cost of effects on a picture of 720x1280 with one face 330 px wide, as multiples of a plain
// camera draw. The time is the process's, so it includes a software renderer's threads.
#include "face/posed_face.h"
#include "gl/fixture.h"
#include "player/harness.h"
#include "support/timing.h"

#include <GLES2/gl2.h>

#include <stdio.h>
#include <time.h>

enum {
    ROUNDS = 41,
    CASE_COUNT = 4,
    MASK_SIDE_PX = 256,
};

static double time_frame_ms(gl_fixture *gl, harness *app, const fsk_camera_frame *frame,
                            int round) {
    const posed_face posed = pose_face((posing){.x = 360, .y = 560, .width_px = 330, .yaw = 0.2f});
    const fsk_face face = posed_as_face(&posed);
    fsk_tracking tracking = posed_as_tracking(&face, 1, round * 33333LL);
    tracking.width_px = HARNESS_WIDTH_PX;
    tracking.height_px = HARNESS_HEIGHT_PX;
    const clock_t start = clock();
    assert_ok(fsk_player_submit_faces(app->player, &tracking, &error));
    harness_update(app, round * 33LL);
    assert_ok(fsk_renderer_draw_camera(gl->renderer, frame, app->list, &error));
    assert_ok(fsk_renderer_draw(gl->renderer, app->list, &error));
    glFinish();
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static fsk_pack *open_sample(const char *name) {
    fsk_pack *pack = NULL;
    assert_ok(fsk_pack_open(asset_path(name).text, NULL, &pack, &error));
    return pack;
}

int main(void) {
    static const char *const names[CASE_COUNT] = {
        "the camera alone", "smooth, two makeups, reshape and lut", "a blurred background",
        "a replaced background, and wings"};
    static uint8_t person[MASK_SIDE_PX][MASK_SIDE_PX];
    harness *apps[CASE_COUNT] = {harness_play(NULL), harness_play(open_sample("packs/beauty")),
                                 harness_create("{'nodes':[{'type':'background'}]}"),
                                 harness_play(open_sample("packs/sunset"))};
    HARNESS_SET(apps[1], (.node_name = "eyeshadow", .key = "visible"), 0);
    HARNESS_SET(apps[1], (.node_name = "eyeliner", .key = "visible"), 0);
    gl_fixture gl;
    picture camera;
    rng random = {1};
    fixture_open(&gl, HARNESS_WIDTH_PX, HARNESS_HEIGHT_PX, NULL);
    assert_ok(picture_create(HARNESS_WIDTH_PX, HARNESS_HEIGHT_PX, &camera, &error));
    for (size_t i = 0; i < picture_size_bytes(&camera); i++) {
        camera.pixels[i] = (uint8_t)(i / 16384 + random_below(&random, 30));
        person[i / MASK_SIDE_PX % MASK_SIDE_PX][i % MASK_SIDE_PX] =
            i % MASK_SIDE_PX < 150 ? 255 : 0;
    }
    const fsk_camera_mask mask =
        FSK_INIT(fsk_camera_mask, .name = "person", .width_px = MASK_SIDE_PX,
                 .height_px = MASK_SIDE_PX, .plane = {.bytes = person});
    const fsk_camera_frame frame =
        FSK_INIT(fsk_camera_frame, .width_px = HARNESS_WIDTH_PX, .height_px = HARNESS_HEIGHT_PX,
                 .planes = {{.bytes = camera.pixels}}, .masks = &mask, .mask_count = 1);
    double times_ms[CASE_COUNT][ROUNDS];
    for (int i = 0; i < ROUNDS * CASE_COUNT; i++) {
        fsk_player_set_blocking(apps[i % CASE_COUNT]->player, true);
        times_ms[i % CASE_COUNT][i / CASE_COUNT] =
            time_frame_ms(&gl, apps[i % CASE_COUNT], &frame, i / CASE_COUNT);
    }
    printf("On %s; medians of %d rounds\n", (const char *)glGetString(GL_RENDERER), ROUNDS);
    for (int i = 0; i < CASE_COUNT; i++) {
        const double time_ms = median(times_ms[i], ROUNDS);
        printf("  %-38s %6.1f ms %5.1f times\n", names[i], time_ms,
               time_ms / median(times_ms[0], ROUNDS));
        harness_destroy(apps[i]);
    }
    picture_destroy(&camera);
    fixture_close(&gl);
    return 0;
}
