#include "nodes/effects_gl.h"

uint32_t plain_skin(int x, int y) {
    (void)x, (void)y;
    return 0xC89678;
}

uint32_t gradients(int x, int y) {
    return (uint32_t)(x * 255 / STUDIO_WIDTH_PX) << 16 |
           (uint32_t)(y * 255 / STUDIO_HEIGHT_PX) << 8 | 0x80;
}

studio *studio_play(fsk_pack *pack, pattern *paint) {
    studio *test = calloc(1, sizeof *test);
    test->app = harness_play(pack);
    fsk_player_set_blocking(test->app->player, true);
    test->app->view = FSK_INIT(fsk_view, .width_px = STUDIO_WIDTH_PX, .height_px = STUDIO_HEIGHT_PX,
                               .top_down = true);
    fixture_open(&test->gl, STUDIO_WIDTH_PX, STUDIO_HEIGHT_PX, NULL);
    assert_ok(picture_create(STUDIO_WIDTH_PX, STUDIO_HEIGHT_PX, &test->camera, &error));
    for (int i = 0; i < STUDIO_WIDTH_PX * STUDIO_HEIGHT_PX; i++) {
        const uint32_t color = paint(i % STUDIO_WIDTH_PX, i / STUDIO_WIDTH_PX) << 8 | 0xFF;
        for (int channel = 0; channel < 4; channel++) {
            test->camera.pixels[4 * i + channel] = (uint8_t)(color >> (24 - 8 * channel));
        }
    }
    test->frame =
        FSK_INIT(fsk_camera_frame, .width_px = STUDIO_WIDTH_PX, .height_px = STUDIO_HEIGHT_PX,
                 .planes = {{.bytes = test->camera.pixels}});
    return test;
}

void studio_close(studio *test) {
    fixture_close(&test->gl);
    harness_destroy(test->app);
    picture_destroy(&test->camera);
    free(test);
}

void studio_show_faces(studio *test, const harness_face *faces, uint32_t count) {
    harness_step(test->app, test->time_ms++, faces, count);
    assert_ok(fsk_renderer_draw_camera(test->gl.renderer, &test->frame, test->app->list, &error));
    assert_ok(fsk_renderer_draw(test->gl.renderer, test->app->list, &error));
    fixture_read_pixels(&test->gl);
}

void studio_show(studio *test) {
    studio_show_faces(test, &in_the_middle, 1);
}

const uint8_t *studio_pixel_at(const studio *test, int landmark, int right_px, int down_px) {
    const float *point = test->app->points[0][landmark];
    return picture_pixel(&test->gl.image, (int)(point[0] / 2) + right_px,
                         (int)(point[1] / 2) + down_px);
}

int studio_change_at(const studio *test, int landmark, int right_px, int down_px, int reach_px) {
    int most = 0;
    for (int y = -reach_px; y <= reach_px; y++) {
        for (int x = -reach_px; x <= reach_px; x++) {
            const uint8_t *shown = studio_pixel_at(test, landmark, right_px + x, down_px + y);
            for (int channel = 0; channel < 3; channel++) {
                const int change = abs(
                    shown[channel] - test->camera.pixels[shown - test->gl.image.pixels + channel]);
                most = change > most ? change : most;
            }
        }
    }
    return most;
}
