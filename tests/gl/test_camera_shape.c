// The camera frame through lists that a player built: its shape, and its filtering when small.
#include "gl/app.h"
#include "support/test.h"

#include <GLES2/gl2.h>
#include <string.h>

enum {
    WIDTH_PX = 256,
    HEIGHT_PX = 128,
    SQUARE_PX = 32,
};

static uint8_t luma[HEIGHT_PX][WIDTH_PX];
static uint8_t chroma[HEIGHT_PX / 2][WIDTH_PX];

static fsk_camera_frame grey_frame(void) {
    memset(chroma, 128, sizeof chroma);
    return FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_NV12, .width_px = WIDTH_PX,
                    .height_px = HEIGHT_PX, .planes = {{.bytes = luma}, {.bytes = chroma}});
}

/// A white square in the middle of a dark grey frame.
static fsk_camera_frame square_frame(void) {
    memset(luma, 60, sizeof luma);
    for (int y = 0; y < SQUARE_PX; y++) {
        memset(&luma[(HEIGHT_PX - SQUARE_PX) / 2 + y][(WIDTH_PX - SQUARE_PX) / 2], 255, SQUARE_PX);
    }
    return grey_frame();
}

static void show(app *host, const fsk_camera_frame *frame) {
    assert_ok(fsk_player_build(host->player, &host->view, host->list, &error));
    assert_ok(fsk_renderer_draw_camera(host->fixture.renderer, frame, host->list, &error));
    fixture_read_pixels(&host->fixture);
}

/// Counts the pixels at least this bright on the middle row and the middle column.
static void assert_extent(const app *host, int level, int width_px, int height_px) {
    int counts[2] = {0, 0};
    for (int i = 0; i < APP_SIDE_PX; i++) {
        counts[0] += picture_pixel(&host->fixture.image, i, APP_SIDE_PX / 2)[0] >= level;
        counts[1] += picture_pixel(&host->fixture.image, APP_SIDE_PX / 2, i)[0] >= level;
    }
    assert_near(counts[0], width_px, 1);
    assert_near(counts[1], height_px, 1);
}

static void check_fits(app *host, const fsk_camera_frame *frame, bool tall) {
    host->view.fit = FSK_FIT_FILL;
    show(host, frame);
    assert_extent(host, 158, 32, 32);
    assert_extent(host, 30, APP_SIDE_PX, APP_SIDE_PX);

    host->view.fit = FSK_FIT_INSIDE;
    show(host, frame);
    assert_extent(host, 158, 16, 16);
    assert_extent(host, 30, tall ? 64 : 128, tall ? 128 : 64);

    host->view.fit = FSK_FIT_STRETCH;
    show(host, frame);
    assert_extent(host, 158, tall ? 32 : 16, tall ? 16 : 32);
}

TEST(the_frame_keeps_its_shape_before_any_tracking_and_with_a_square_tracker) {
    app host;
    app_start(&host, NULL);
    fsk_camera_frame frame = square_frame();
    for (int answered = 0; answered < 2; answered++) {
        for (int turns = 0; turns < 4; turns++) {
            frame.rotation_degrees = turns % 2 * 90;
            host.view.rotation_degrees = turns / 2 * 270;
            host.view.mirrored = turns == 1;
            check_fits(&host, &frame, turns == 1 || turns == 2);
        }
        app_update(&host, 0, NULL, 0);
    }
    app_stop(&host);
}

TEST(a_crop_of_the_frame_keeps_its_shape_and_gets_its_own_bars) {
    app host;
    app_start(&host, NULL);
    host.view.crop = (fsk_rect){0.4f, 0, 0.2f, 1};
    host.view.fit = FSK_FIT_INSIDE;
    const fsk_camera_frame frame = square_frame();
    show(&host, &frame);
    assert_extent(&host, 158, 32, 32);
    assert_extent(&host, 30, 51, 128);
    app_stop(&host);
}

TEST(a_texture_has_the_shape_that_its_matrix_leaves) {
    static const float middle_half_turned[16] = {0, 0.5f, 0, 0, 1, 0,     0, 0,
                                                 0, 0,    1, 0, 0, 0.25f, 0, 1};
    app host;
    app_start(&host, NULL);
    fsk_camera_frame frame = square_frame();
    frame.format = FSK_CAMERA_TEXTURE_2D;
    frame.texture_matrix = middle_half_turned;
    glGenTextures(1, frame.textures);
    glBindTexture(GL_TEXTURE_2D, frame.textures[0]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, WIDTH_PX, HEIGHT_PX, 0, GL_LUMINANCE,
                 GL_UNSIGNED_BYTE, luma);
    host.view.fit = FSK_FIT_INSIDE;
    show(&host, &frame);
    assert_extent(&host, 158, 16, 16);
    assert_extent(&host, 30, 32, 128);
    glDeleteTextures(1, frame.textures);
    app_stop(&host);
}

// Stripes one pixel wide are too fine for a small picture, so they must become an even grey.
TEST(fine_stripes_turn_grey_when_the_frame_is_shown_small) {
    static const int heights_px[] = {42, 32, 25, 18, 12, 8};
    app host;
    app_start(&host, NULL);
    const fsk_camera_frame frame = grey_frame();
    for (int pattern = 0; pattern < 2; pattern++) {
        for (int i = 0; i < WIDTH_PX * HEIGHT_PX; i++) {
            luma[i / WIDTH_PX][i % WIDTH_PX] = (pattern ? i / WIDTH_PX : i) % 2 ? 228 : 28;
        }
        for (size_t i = 0; i < sizeof heights_px / sizeof *heights_px; i++) {
            host.view.width_px = 2 * heights_px[i];
            host.view.height_px = heights_px[i];
            fixture_resize(&host.fixture, host.view.width_px, host.view.height_px);
            show(&host, &frame);
            // An exact mean over n pixels is off by up to 100 / n.
            const int tolerance = 2 + 100 * heights_px[i] / HEIGHT_PX;
            for (int pixel = 0; pixel < host.view.width_px * host.view.height_px; pixel++) {
                assert_pixel(&host.fixture, pixel % host.view.width_px, pixel / host.view.width_px,
                             0x808080FF, tolerance);
            }
        }
    }
    app_stop(&host);
}

TEST(a_small_view_that_comes_later_makes_no_gl_object) {
    app host;
    app_start(&host, NULL);
    const fsk_camera_frame frame = square_frame();
    show(&host, &frame);
    const uint32_t objects = fixture_stats(&host.fixture).gl_objects;
    host.view.width_px = host.view.height_px = 16;
    show(&host, &frame);
    assert_int_equal(fixture_stats(&host.fixture).gl_objects, objects);
    app_stop(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_keeps_its_shape_before_any_tracking_and_with_a_square_tracker),
        cmocka_unit_test(a_crop_of_the_frame_keeps_its_shape_and_gets_its_own_bars),
        cmocka_unit_test(a_texture_has_the_shape_that_its_matrix_leaves),
        cmocka_unit_test(fine_stripes_turn_grey_when_the_frame_is_shown_small),
        cmocka_unit_test(a_small_view_that_comes_later_makes_no_gl_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
