#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "support/test.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#include <string.h>

enum {
    SIDE_PX = 64
};

/// What a host may have used, beyond core ES 2.0.
typedef struct host_features {
    bool es3, vertex_arrays, divisors, rows;
} host_features;

typedef struct snapshot {
    struct {
        GLenum name;
        double values[4];
    } entries[256];
    int count;
} snapshot;

static const GLenum core_state[] = {GL_ACTIVE_TEXTURE,
                                    GL_ARRAY_BUFFER_BINDING,
                                    GL_BLEND,
                                    GL_BLEND_COLOR,
                                    GL_BLEND_DST_ALPHA,
                                    GL_BLEND_DST_RGB,
                                    GL_BLEND_EQUATION_ALPHA,
                                    GL_BLEND_EQUATION_RGB,
                                    GL_BLEND_SRC_ALPHA,
                                    GL_BLEND_SRC_RGB,
                                    GL_COLOR_CLEAR_VALUE,
                                    GL_COLOR_WRITEMASK,
                                    GL_CULL_FACE,
                                    GL_CULL_FACE_MODE,
                                    GL_CURRENT_PROGRAM,
                                    GL_DEPTH_CLEAR_VALUE,
                                    GL_DEPTH_FUNC,
                                    GL_DEPTH_RANGE,
                                    GL_DEPTH_TEST,
                                    GL_DEPTH_WRITEMASK,
                                    GL_DITHER,
                                    GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                    GL_FRAMEBUFFER_BINDING,
                                    GL_FRONT_FACE,
                                    GL_PACK_ALIGNMENT,
                                    GL_POLYGON_OFFSET_FACTOR,
                                    GL_POLYGON_OFFSET_FILL,
                                    GL_RENDERBUFFER_BINDING,
                                    GL_SAMPLE_ALPHA_TO_COVERAGE,
                                    GL_SAMPLE_COVERAGE,
                                    GL_SCISSOR_BOX,
                                    GL_SCISSOR_TEST,
                                    GL_STENCIL_FUNC,
                                    GL_STENCIL_TEST,
                                    GL_STENCIL_WRITEMASK,
                                    GL_UNPACK_ALIGNMENT,
                                    GL_VIEWPORT};
static const GLenum es3_state[] = {GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_RASTERIZER_DISCARD,
                                   GL_READ_FRAMEBUFFER_BINDING};
static const GLenum row_state[] = {GL_PACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS,
                                   GL_PACK_SKIP_ROWS,     GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS};
static const GLenum attribute_state[] = {
    GL_CURRENT_VERTEX_ATTRIB,       GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
    GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED,
    GL_VERTEX_ATTRIB_ARRAY_SIZE,    GL_VERTEX_ATTRIB_ARRAY_STRIDE,
    GL_VERTEX_ATTRIB_ARRAY_TYPE,    GL_VERTEX_ATTRIB_ARRAY_DIVISOR};

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static void record(snapshot *taken, GLenum name, const GLfloat values[4]) {
    taken->entries[taken->count].name = name;
    for (int i = 0; i < 4; i++) {
        taken->entries[taken->count].values[i] = values[i];
    }
    taken->count++;
}

static void record_all(snapshot *taken, const GLenum *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        GLfloat values[4] = {0};
        glGetFloatv(names[i], values);
        record(taken, names[i], values);
    }
}

static void take_snapshot(host_features used, snapshot *taken) {
    taken->count = 0;
    record_all(taken, core_state, COUNT(core_state));
    record_all(taken, es3_state, used.es3 ? COUNT(es3_state) : 0);
    record_all(taken, row_state, used.rows ? COUNT(row_state) : 0);
    record_all(taken, (GLenum[]){GL_VERTEX_ARRAY_BINDING}, used.vertex_arrays);
    for (GLuint index = 0; index < 8; index++) {
        for (size_t i = 0; i < COUNT(attribute_state) - !used.divisors; i++) {
            GLfloat values[4] = {0};
            glGetVertexAttribfv(index, attribute_state[i], values);
            record(taken, attribute_state[i], values);
        }
        void *pointer = NULL;
        glGetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
        record(taken, GL_VERTEX_ATTRIB_ARRAY_POINTER,
               (GLfloat[4]){(float)((uintptr_t)pointer & 0xFFFFFF)});
    }
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < 4; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        record_all(
            taken,
            (GLenum[]){GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_EXTERNAL_OES, GL_SAMPLER_BINDING},
            2 + used.es3);
    }
    glActiveTexture(active);
}

static void assert_unchanged(host_features used, const snapshot *before) {
    snapshot after;
    take_snapshot(used, &after);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    for (int i = 0; i < after.count * 4; i++) {
        const double was = before->entries[i / 4].values[i % 4];
        const double is = after.entries[i / 4].values[i % 4];
        if (was != is) {
            FAIL("state 0x%04X went from %g to %g", after.entries[i / 4].name, was, is);
        }
    }
}

static GLuint bind_new_buffer(GLenum target) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, 16, NULL, GL_STATIC_DRAW);
    return name;
}

static void use_a_program(void) {
    const char *source = "void main() {}";
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &source, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
}

static void set_odd_drawing_state(void) {
    static const GLenum capabilities[] = {GL_BLEND,
                                          GL_CULL_FACE,
                                          GL_DEPTH_TEST,
                                          GL_POLYGON_OFFSET_FILL,
                                          GL_SAMPLE_ALPHA_TO_COVERAGE,
                                          GL_SAMPLE_COVERAGE,
                                          GL_SCISSOR_TEST,
                                          GL_STENCIL_TEST};
    for (size_t i = 0; i < COUNT(capabilities); i++) {
        glEnable(capabilities[i]);
    }
    // The target gets depth and stencil buffers, on which every test fails.
    GLuint renderbuffers[2];
    glGenRenderbuffers(2, renderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers[0]);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, SIDE_PX, SIDE_PX);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              renderbuffers[0]);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              renderbuffers[0]);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers[1]);
    glStencilFunc(GL_NEVER, 1, 1);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glDepthRangef(0.9f, 0.1f);
    glClearDepthf(0.25f);
    glPolygonOffset(1e6f, 1e6f);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glBlendEquationSeparate(GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT);
    glBlendFuncSeparate(GL_DST_ALPHA, GL_SRC_COLOR, GL_ZERO, GL_CONSTANT_ALPHA);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glClearColor(0.25f, 0.5f, 0.75f, 0.125f);
    glViewport(3, 4, 5, 6);
    glScissor(7, 8, 9, 10);
    use_a_program();
}

static void set_odd_attributes(host_features used) {
    static const float in_memory[4];
    if (used.vertex_arrays) {
        GLuint array = 0;
        ((PFNGLGENVERTEXARRAYSOESPROC)eglGetProcAddress("glGenVertexArraysOES"))(1, &array);
        ((PFNGLBINDVERTEXARRAYOESPROC)eglGetProcAddress("glBindVertexArrayOES"))(array);
    } else {
        glVertexAttribPointer(3, 1, GL_FLOAT, GL_FALSE, 0, in_memory);
    }
    for (GLuint index = 0; index < 6; index++) {
        glVertexAttrib4f(index, 0.5f, 0, 0, 0.5f);
        if (index != 3) {
            bind_new_buffer(GL_ARRAY_BUFFER);
            glVertexAttribPointer(index, 2, GL_SHORT, GL_TRUE, 6,
                                  (const void *)2); // NOLINT(performance-no-int-to-ptr): an offset
        }
        if (index % 3) {
            glEnableVertexAttribArray(index);
        }
        if (used.divisors) {
            glVertexAttribDivisor(index, 1 + index);
        }
    }
    bind_new_buffer(GL_ARRAY_BUFFER);
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER);
}

static void set_odd_pixel_state(host_features used) {
    for (GLuint unit = 0; unit < 4; unit++) {
        GLuint names[3];
        glGenTextures(2, names);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glBindTexture(GL_TEXTURE_EXTERNAL_OES, names[1]);
        if (used.es3) {
            glGenSamplers(1, &names[2]);
            glBindSampler(unit, names[2]);
        }
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    for (size_t i = 0; used.rows && i < COUNT(row_state); i++) {
        glPixelStorei(row_state[i], 3 + (int)i);
    }
    if (used.es3) {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        bind_new_buffer(GL_PIXEL_PACK_BUFFER);
        bind_new_buffer(GL_PIXEL_UNPACK_BUFFER);
        if (strstr((const char *)glGetString(GL_EXTENSIONS), "blend_equation_advanced")) {
            glBlendEquation(GL_MULTIPLY_KHR);
        }
        glEnable(GL_RASTERIZER_DISCARD);
        glEnable(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    }
}

static void draw_all(gl_fixture *fixture, host_features used, const snapshot *expected) {
    static const uint8_t luma[] = {40, 90, 140, 0, 190, 240, 10, 0, 99, 33, 66};
    static const uint8_t chroma[] = {90, 200, 160, 70, 128, 128, 30, 99};
    const fsk_camera_frame frame =
        FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_NV12, .width_px = 3, .height_px = 3,
                 .planes = {{luma, 4, 0}, {chroma, 0, 0}});
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    builder.list.area = (fsk_area){1, 2, 62, 61};
    for (int step = 0; step < 3; step++) {
        assert_ok(
            step == 0 ? fsk_renderer_draw_camera(fixture->renderer, &frame, &builder.list, &error)
            : step == 1
                ? fsk_renderer_draw(fixture->renderer, &builder.list, &error)
                : fsk_renderer_read_pixels(fixture->renderer, &builder.list, fixture->image.pixels,
                                           picture_size_bytes(&fixture->image), &error));
        if (expected) {
            assert_unchanged(used, expected);
        }
    }
}

// The host's own objects are freed with the context.
static void close_without_leak_check(gl_fixture *fixture) {
    fsk_renderer_destroy(fixture->renderer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    picture_destroy(&fixture->image);
    gl_context_destroy(&fixture->context);
}

static void draw_with_odd_host_state(const fsk_renderer_options *options, host_features used) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    const bool has_es3 = strstr((const char *)glGetString(GL_VERSION), "ES 3");
    used.es3 &= has_es3;
    used.divisors &= has_es3;
    draw_all(&fixture, used, NULL);
    picture usual = copy_picture(&fixture.image);
    memset(fixture.image.pixels, 0, picture_size_bytes(&usual));
    gl_context_clear(&fixture.context, 0x12345678);
    fsk_renderer_destroy(fixture.renderer);

    set_odd_drawing_state();
    set_odd_attributes(used);
    set_odd_pixel_state(used);
    snapshot before;
    take_snapshot(used, &before);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_ok(fsk_renderer_create(options, &fixture.renderer, &error));
    const bool restores = !options || !options->skip_state_restore;
    for (int frame = 0; frame < 2; frame++) {
        draw_all(&fixture, used, restores ? &before : NULL);
        assert_int_equal(picture_distance(&fixture.image, &usual), 0);
    }
    picture_destroy(&usual);
    close_without_leak_check(&fixture);
}

TEST(odd_state_is_restored_and_does_not_change_the_picture) {
    draw_with_odd_host_state(NULL, (host_features){true, true, true, true});
}

TEST(state_is_restored_without_any_extension) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    driver = (mock_driver){.version = "OpenGL ES 2.0", .extensions = ""};
    draw_with_odd_host_state(&options, (host_features){0});
}

TEST(state_is_restored_on_webgl_with_flipped_uploads_and_instancing_but_no_vertex_arrays) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    const bool mesa_lacks_it = getenv("MESA_GLES_VERSION_OVERRIDE");
    driver = (mock_driver){.version = "OpenGL ES 2.0 (WebGL 1.0)",
                           .extensions = mesa_lacks_it ? "" : "GL_ANGLE_instanced_arrays",
                           .web_unpacking = {1, 1}};
    draw_with_odd_host_state(&options, (host_features){.divisors = true});
    assert_true(driver.web_unpacking[0] && driver.web_unpacking[1]);
}

TEST(a_host_that_opts_out_still_gets_the_same_picture) {
    draw_with_odd_host_state(&FSK_INIT(fsk_renderer_options, .skip_state_restore = true),
                             (host_features){true, true, true, true});
}

TEST(a_host_that_opts_out_is_not_queried_for_sprites) {
    mock_driver driver;
    fsk_renderer_options options = mock_driver_begin(&driver);
    options.skip_state_restore = true;
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
    list_builder builder;
    builder_begin(&builder, SIDE_PX, SIDE_PX);
    builder_add_sprite(&builder, builder_add_color(&builder, 0xFF0000FF), FSK_BLEND_NORMAL,
                       (fsk_rect){0, 0, 9, 9});
    driver.queries = 0;
    fixture_draw(&fixture, 0, &builder.list);
    assert_int_equal(driver.queries, 0);
    assert_pixel(&fixture, 4, 4, 0xFF0000FF, 0);
    fixture_close(&fixture);
}

TEST(the_hosts_pending_error_is_not_reported_as_ours) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    glEnable(0);
    fixture_draw(&fixture, 0, &builder.list);
    // A steady frame makes no object, so it does not clear the error.
    glEnable(0);
    assert_ok(fsk_renderer_draw(fixture.renderer, &builder.list, &error));
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    fixture_close(&fixture);
}

TEST(a_host_that_also_names_its_framebuffer_is_never_queried) {
    mock_driver driver;
    fsk_renderer_options options = mock_driver_begin(&driver);
    driver = (mock_driver){.version = "OpenGL ES 2.0", .extensions = ""};
    options.skip_state_restore = true;
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    fsk_camera_frame frame =
        FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_TEXTURE_2D, .width_px = 1, .height_px = 1);
    glGenTextures(1, frame.textures);
    glBindTexture(GL_TEXTURE_2D, frame.textures[0]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 (uint8_t[]){0x33, 0x66, 0x99, 0xFF});
    assert_ok(fsk_renderer_draw_camera(fixture.renderer, &frame, &builder.list, &error));
    fixture_draw(&fixture, 0x336699FF, &builder.list);
    picture asked = copy_picture(&fixture.image);

    fsk_renderer_set_framebuffer(fixture.renderer, fixture.context.framebuffer);
    gl_context_clear(&fixture.context, 0);
    driver.queries = driver.error_checks = 0;
    assert_ok(fsk_renderer_draw_camera(fixture.renderer, &frame, &builder.list, &error));
    assert_ok(fsk_renderer_draw(fixture.renderer, &builder.list, &error));
    assert_int_equal(driver.queries + driver.error_checks, 0);
    fixture_read_pixels(&fixture);
    assert_int_equal(picture_distance(&fixture.image, &asked), 0);
    picture_destroy(&asked);
    glDeleteTextures(1, frame.textures);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_state_is_restored_and_does_not_change_the_picture),
        cmocka_unit_test(state_is_restored_without_any_extension),
        cmocka_unit_test(
            state_is_restored_on_webgl_with_flipped_uploads_and_instancing_but_no_vertex_arrays),
        cmocka_unit_test(a_host_that_opts_out_still_gets_the_same_picture),
        cmocka_unit_test(a_host_that_opts_out_is_not_queried_for_sprites),
        cmocka_unit_test(the_hosts_pending_error_is_not_reported_as_ours),
        cmocka_unit_test(a_host_that_also_names_its_framebuffer_is_never_queried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
