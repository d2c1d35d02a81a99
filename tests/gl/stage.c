#include "gl/stage.h"

#include "support/test.h"

#include <GLES2/gl2.h>
#include <string.h>

void stage_open(gl_stage *stage, int width_px, int height_px, const fsk_renderer_options *options) {
    memset(stage, 0, sizeof *stage);
    assert_ok(gl_context_create(2, 1, 1, &stage->context, &error));
    stage_resize(stage, width_px, height_px);
    fsk_renderer_options counted = options ? *options : FSK_INIT(fsk_renderer_options);
    counted.allocator = test_heap_allocator(&stage->heap);
    assert_ok(fsk_renderer_create(&counted, &stage->renderer, &error));
}

void stage_close(gl_stage *stage) {
    fsk_renderer_destroy(stage->renderer);
    glUseProgram(0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_int_equal(stage->heap.live_bytes, 0);
    assert_int_equal(count_gl_objects(), 0);
    picture_destroy(&stage->seen);
    gl_context_destroy(&stage->context);
}

void stage_resize(gl_stage *stage, int width_px, int height_px) {
    picture_destroy(&stage->seen);
    assert_ok(picture_create(width_px, height_px, &stage->seen, &error));
    assert_ok(gl_context_resize(&stage->context, width_px, height_px, &error));
}

void stage_look(gl_stage *stage) {
    gl_context_read(&stage->context, &stage->seen);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

void stage_draw(gl_stage *stage, uint32_t background, const fsk_draw_list *list) {
    gl_context_clear(&stage->context, background);
    assert_ok(fsk_renderer_draw(stage->renderer, list, &error));
    stage_look(stage);
}

fsk_renderer_stats stage_stats(const gl_stage *stage) {
    fsk_renderer_stats stats = FSK_INIT(fsk_renderer_stats);
    fsk_renderer_get_stats(stage->renderer, &stats);
    return stats;
}

int count_gl_objects(void) {
    // A program's own shaders are deleted already, and go with it.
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
