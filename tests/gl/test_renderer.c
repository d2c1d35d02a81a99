#include "gl/fixture.h"
#include "gl/list_builder.h"
#include "gl/mock_driver.h"
#include "support/test.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES2/gl2.h>

enum {
    SIDE_PX = 64,
    HOST_NAME_COUNT = 40, ///< More of each kind than the renderer had.
};

static void lose_context(gl_fixture *fixture) {
    gl_context_destroy(&fixture->context);
    assert_ok(gl_context_create(2, SIDE_PX, SIDE_PX, &fixture->context, &error));
}

// The new context gives the host the same names that the renderer had in the old one.
static int reuse_the_old_names(void) {
    for (int i = 0; i < HOST_NAME_COUNT; i++) {
        GLuint names[2];
        glGenTextures(1, &names[0]);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glGenBuffers(1, &names[1]);
        glBindBuffer(GL_ARRAY_BUFFER, names[1]);
        glCreateShader(GL_VERTEX_SHADER);
    }
    return count_gl_objects();
}

static void resume(bool host_tells_us, bool draws_again) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    fixture_draw(&fixture, 0x336699FF, &builder.list);
    picture before = copy_picture(&fixture.image);

    lose_context(&fixture);
    const int hosts_objects = reuse_the_old_names();
    if (host_tells_us) {
        fsk_renderer_forget_context(fixture.renderer);
        assert_int_equal(fixture_stats(&fixture).gl_objects, 0);
    }
    if (draws_again) {
        fixture_draw(&fixture, 0x336699FF, &builder.list);
        assert_int_equal(picture_distance(&fixture.image, &before), 0);
    }
    fsk_renderer_destroy(fixture.renderer);
    assert_int_equal(count_gl_objects(), hosts_objects);
    fixture.renderer = NULL;
    picture_destroy(&before);
    lose_context(&fixture);
    fixture_close(&fixture);
}

TEST(a_new_context_gives_the_same_picture) {
    resume(true, true);
}

TEST(a_new_context_gives_the_same_picture_when_the_host_does_not_tell_us) {
    resume(false, true);
}

TEST(destroying_in_a_new_context_deletes_no_stale_name) {
    resume(false, false);
}

TEST(forgetting_a_context_makes_no_gl_call) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    fixture_draw(&fixture, 0, &builder.list);
    const int alive = count_gl_objects();
    driver = (mock_driver){0};
    fsk_renderer_forget_context(fixture.renderer);
    assert_int_equal(driver.deletions + driver.queries + driver.error_checks, 0);
    assert_int_equal(count_gl_objects(), alive);
    fixture_close(&fixture);
}

TEST(no_current_context_is_a_clear_error_and_loses_no_object) {
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, NULL);
    list_builder builder;
    builder_fill_with_every_kind(&builder);
    fixture_draw(&fixture, 0, &builder.list);
    const uint64_t uploaded = fixture_stats(&fixture).uploaded_bytes;

    eglMakeCurrent(fixture.context.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    const char *words = "no GL context is current";
    fsk_renderer *other = NULL;
    assert_fails(fsk_renderer_create(NULL, &other, &error), FSK_ERROR_GL, words);
    assert_null(other);
    assert_fails(fsk_renderer_draw(fixture.renderer, &builder.list, &error), FSK_ERROR_GL, words);
    assert_fails(fsk_renderer_draw_camera(fixture.renderer, &FSK_INIT(fsk_camera_frame),
                                          &builder.list, &error),
                 FSK_ERROR_GL, words);
    assert_fails(fsk_renderer_read_pixels(fixture.renderer, &builder.list, fixture.image.pixels,
                                          SIZE_MAX, &error),
                 FSK_ERROR_GL, words);

    gl_context_make_current(&fixture.context);
    fixture_draw(&fixture, 0, &builder.list);
    assert_int_equal(fixture_stats(&fixture).uploaded_bytes, uploaded);
    fixture_close(&fixture);
}

TEST(an_unsuitable_context_is_refused_with_the_reason) {
    mock_driver driver;
    const fsk_renderer_options options = mock_driver_begin(&driver);
    driver.extensions = "GL_OES_EGL_image_external_essl3";
    gl_fixture fixture;
    fixture_open(&fixture, SIDE_PX, SIDE_PX, &options);
    list_builder builder;
    builder_begin(&builder, SIDE_PX, SIDE_PX);
    const fsk_camera_frame frame =
        FSK_INIT(fsk_camera_frame, .format = FSK_CAMERA_TEXTURE_EXTERNAL);
    assert_fails(fsk_renderer_draw_camera(fixture.renderer, &frame, &builder.list, &error),
                 FSK_ERROR_UNSUPPORTED, "lacks GL_OES_EGL_image_external");

    fsk_renderer *other = NULL;
    driver.version = "4.5 (Core Profile)";
    assert_fails(fsk_renderer_create(&options, &other, &error), FSK_ERROR_UNSUPPORTED,
                 "\"4.5 (Core Profile)\"; ask for OpenGL ES 2.0");
    driver.version = "OpenGL ES-CM 1.1";
    assert_fails(fsk_renderer_create(&options, &other, &error), FSK_ERROR_UNSUPPORTED, "ES-CM 1.1");
    fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_context_gives_the_same_picture),
        cmocka_unit_test(a_new_context_gives_the_same_picture_when_the_host_does_not_tell_us),
        cmocka_unit_test(destroying_in_a_new_context_deletes_no_stale_name),
        cmocka_unit_test(forgetting_a_context_makes_no_gl_call),
        cmocka_unit_test(no_current_context_is_a_clear_error_and_loses_no_object),
        cmocka_unit_test(an_unsuitable_context_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
