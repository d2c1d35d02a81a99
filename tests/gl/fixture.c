#include "gl/fixture.h"

#include "support/test.h"

#include <GLES2/gl2.h>
#include <string.h>

void fixture_open(gl_fixture *fixture, int width_px, int height_px,
                  const fsk_renderer_options *options) {
    memset(fixture, 0, sizeof *fixture);
    assert_ok(gl_context_create(2, 1, 1, &fixture->context, &error));
    fixture_resize(fixture, width_px, height_px);
    fsk_renderer_options counted = options ? *options : FSK_INIT(fsk_renderer_options);
    counted.allocator = test_heap_allocator(&fixture->heap);
    assert_ok(fsk_renderer_create(&counted, &fixture->renderer, &error));
}

void fixture_close(gl_fixture *fixture) {
    fsk_renderer_destroy(fixture->renderer);
    glUseProgram(0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(fixture->heap.live_bytes, 0);
    assert_int_equal(count_gl_objects(), 0);
    picture_destroy(&fixture->image);
    gl_context_destroy(&fixture->context);
}

void fixture_resize(gl_fixture *fixture, int width_px, int height_px) {
    picture_destroy(&fixture->image);
    assert_ok(picture_create(width_px, height_px, &fixture->image, &error));
    assert_ok(gl_context_resize(&fixture->context, width_px, height_px, &error));
}

void fixture_read_pixels(gl_fixture *fixture) {
    gl_context_read(&fixture->context, &fixture->image);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void fixture_draw(gl_fixture *fixture, uint32_t background, const fsk_draw_list *list) {
    gl_context_clear(&fixture->context, background);
    assert_ok(fsk_renderer_draw(fixture->renderer, list, &error));
    fixture_read_pixels(fixture);
}

fsk_renderer_stats fixture_stats(const gl_fixture *fixture) {
    fsk_renderer_stats stats = FSK_INIT(fsk_renderer_stats);
    fsk_renderer_get_stats(fixture->renderer, &stats);
    return stats;
}

int count_gl_objects(void) {
    // A program's own shaders are already marked as deleted, so they are not counted.
    int count = -2;
    for (GLuint name = 1; name < 4096; name++) {
        GLint deleted = GL_TRUE;
        if (glIsShader(name)) {
            glGetShaderiv(name, GL_DELETE_STATUS, &deleted);
        }
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) +
                 glIsRenderbuffer(name) + glIsProgram(name) + !deleted;
    }
    return count;
}

picture copy_picture(const picture *image) {
    picture copy;
    assert_ok(picture_create(image->width_px, image->height_px, &copy, &error));
    memcpy(copy.pixels, image->pixels, picture_size_bytes(image));
    return copy;
}

int picture_distance(const picture *a, const picture *b) {
    assert_int_equal(a->width_px, b->width_px);
    assert_int_equal(a->height_px, b->height_px);
    int largest = 0;
    for (size_t i = 0; i < picture_size_bytes(a); i++) {
        const int distance = abs(a->pixels[i] - b->pixels[i]);
        largest = distance > largest ? distance : largest;
    }
    return largest;
}

void check_pixel(const picture *image, int x, int y, uint32_t color, int tolerance, int line) {
    const uint8_t *pixel = picture_pixel(image, x, y);
    for (int channel = 0; channel < 4; channel++) {
        if (abs(pixel[channel] - (int)(color >> (24 - 8 * channel) & 255)) > tolerance) {
            FAIL("line %d: pixel (%d, %d) is %02X%02X%02X%02X, not %08X", line, x, y, pixel[0],
                 pixel[1], pixel[2], pixel[3], color);
        }
    }
}
