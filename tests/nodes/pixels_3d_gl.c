#include "nodes/pixels_3d_gl.h"

#include "toolkit/gl_context.h"

#include <facesticker/renderer.h>

void assert_shows(const harness *app, float x_px, float y_px, uint32_t expected) {
    gl_context gl;
    fsk_renderer *renderer = NULL;
    picture image;
    assert_ok(gl_context_create(2, HARNESS_WIDTH_PX, HARNESS_HEIGHT_PX, &gl, &error));
    assert_ok(picture_create(HARNESS_WIDTH_PX, HARNESS_HEIGHT_PX, &image, &error));
    assert_ok(fsk_renderer_create(NULL, &renderer, &error));
    gl_context_clear(&gl, blue);
    assert_ok(fsk_renderer_draw(renderer, app->list, &error));
    assert_ok(fsk_renderer_read_pixels(renderer, app->list, image.pixels,
                                       picture_size_bytes(&image), &error));
    for (int channel = 0; channel < 4; channel++) {
        assert_near(picture_pixel(&image, (int)x_px, (int)y_px)[channel],
                    expected >> (24 - 8 * channel) & 255, 2);
    }
    picture_destroy(&image);
    fsk_renderer_destroy(renderer);
    gl_context_destroy(&gl);
}
