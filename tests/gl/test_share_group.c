// A context that is replaced by another of its share group.
#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "support/test.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

enum {
    SIDE_PX = 64,
    HOST_NAME_COUNT = 8, ///< More vertex arrays and framebuffers than the renderer had.
    ATTRIBUTES = 8,
};

typedef struct variant {
    bool host_tells_us, draws_again, skips_restore, lacks_vertex_arrays;
} variant;

typedef struct host_objects {
    GLuint buffer, vertex_arrays[HOST_NAME_COUNT], framebuffers[HOST_NAME_COUNT];
} host_objects;

static EGLContext create_shared(const gl_context *gl, EGLContext other) {
    EGLContext made = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, other,
                                       (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE});
    assert_non_null(made);
    return made;
}

// The old context is destroyed first, so EGL may give the new one the same handle.
static void recreate_context(gl_context *gl) {
    // Mesa shares framebuffers. Other drivers destroy them with their context, as this does.
    for (GLuint name = 1; name < 64; name++) {
        glDeleteFramebuffers(1, &name);
    }
    EGLContext keeper = create_shared(gl, gl->context);
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gl->display, gl->context);
    gl->context = create_shared(gl, keeper);
    eglDestroyContext(gl->display, keeper);
    gl_context_make_current(gl);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gl->texture, 0);
}

// The host gets the same names that the renderer had in the old context.
static host_objects reuse_the_old_names(const gl_context *gl) {
    host_objects host;
    glGenBuffers(1, &host.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, host.buffer);
    glGenVertexArrays(HOST_NAME_COUNT, host.vertex_arrays);
    for (GLuint i = 0; i < HOST_NAME_COUNT; i++) {
        glBindVertexArray(host.vertex_arrays[i]);
        for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++) {
            glVertexAttribPointer(attribute, 2, GL_SHORT, GL_FALSE, 0, NULL);
        }
        host.framebuffers[i] = gl->framebuffer + 1 + i;
        glBindFramebuffer(GL_FRAMEBUFFER, host.framebuffers[i]);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gl->texture, 0);
    }
    glBindVertexArray(0);
    return host;
}

static void check_and_delete(const host_objects *host, const gl_context *gl) {
    for (int i = 0; i < HOST_NAME_COUNT; i++) {
        assert_true(glIsVertexArray(host->vertex_arrays[i]));
        glBindVertexArray(host->vertex_arrays[i]);
        for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++) {
            GLint buffer = 0;
            glGetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
            assert_int_equal(buffer, host->buffer);
        }
        GLint texture = 0;
        assert_true(glIsFramebuffer(host->framebuffers[i]));
        glBindFramebuffer(GL_FRAMEBUFFER, host->framebuffers[i]);
        glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
        assert_int_equal(texture, gl->texture);
    }
    glDeleteVertexArrays(HOST_NAME_COUNT, host->vertex_arrays);
    glDeleteFramebuffers(HOST_NAME_COUNT, host->framebuffers);
    glDeleteBuffers(1, &host->buffer);
}

static void resume(variant how) {
    mock_driver driver;
    fsk_renderer_options options = FSK_INIT(fsk_renderer_options);
    if (how.lacks_vertex_arrays) {
        options = mock_driver_begin(&driver);
        driver.version = "OpenGL ES 2.0";
        driver.extensions = "";
    }
    options.skip_state_restore = how.skips_restore;
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    fixture_draw(&fixture, 0x336699FF, &builder.list);
    picture before = copy_picture(&fixture.image);

    recreate_context(&fixture.context);
    const host_objects host = reuse_the_old_names(&fixture.context);
    if (how.host_tells_us || how.skips_restore) {
        fsk_renderer_forget_context(fixture.renderer);
    }
    uint64_t uploaded_bytes = 0;
    for (int frame = 0; how.draws_again && frame < 2; frame++) {
        uploaded_bytes = fixture_stats(&fixture).uploaded_bytes;
        glDisable(GL_SCISSOR_TEST);
        fixture_draw(&fixture, 0x336699FF, &builder.list);
        assert_int_equal(picture_distance(&fixture.image, &before), 0);
        assert_true(frame == 0 || fixture_stats(&fixture).uploaded_bytes == uploaded_bytes);
    }
    fsk_renderer_destroy(fixture.renderer);
    fixture.renderer = NULL;
    check_and_delete(&host, &fixture.context);
    picture_destroy(&before);
    fixture_close(&fixture); // Counts what is left.
}

static void resume_in_every_way(bool lacks_vertex_arrays) {
    for (int bits = 0; bits < 8; bits++) {
        resume((variant){bits & 1, !(bits & 2), bits & 4, lacks_vertex_arrays});
    }
}

TEST(the_new_context_draws_the_same_and_nothing_leaks_or_is_overwritten) {
    resume_in_every_way(false);
}

TEST(the_new_context_draws_the_same_on_a_device_without_vertex_arrays) {
    resume_in_every_way(true);
}

TEST(a_second_renderer_that_took_the_old_names_is_left_alone) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    fixture_draw(&fixture, 0, &builder.list);
    picture before = copy_picture(&fixture.image);

    recreate_context(&fixture.context);
    fsk_renderer *renderers[2] = {NULL, fixture.renderer};
    assert_ok(fsk_renderer_create(NULL, &renderers[0], &error));
    for (int turn = 0; turn < 4; turn++) {
        fixture.renderer = renderers[turn % 2];
        fixture_draw(&fixture, 0, &builder.list);
        assert_int_equal(picture_distance(&fixture.image, &before), 0);
    }
    fsk_renderer_destroy(renderers[0]);
    picture_destroy(&before);
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_new_context_draws_the_same_and_nothing_leaks_or_is_overwritten),
        cmocka_unit_test(the_new_context_draws_the_same_on_a_device_without_vertex_arrays),
        cmocka_unit_test(a_second_renderer_that_took_the_old_names_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
