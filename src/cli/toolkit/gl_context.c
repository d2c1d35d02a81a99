#include "toolkit/gl_context.h"

#include "toolkit/failure.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>

#ifdef FSK_SANITIZED
// LeakSanitizer can misread the thread-local storage of Mesa's driver, and then crashes at exit.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose the name
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

static fsk_result open_context(int es_version, gl_context *gl, fsk_error *error) {
    // All contexts share this display, so it is never terminated.
    gl->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, es_version, EGL_NONE};
    if (eglInitialize(gl->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_ES_API)) {
        gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    if (!gl->context || !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context)) {
        return FAILURE(error, FSK_ERROR_GL,
                       "cannot start OpenGL ES %d without a window (EGL error 0x%X); on Debian or "
                       "Ubuntu, install libegl-mesa0 and libgl1-mesa-dri",
                       es_version, (unsigned)eglGetError());
    }
    glGenFramebuffers(1, &gl->framebuffer);
    glGenTextures(1, &gl->texture);
    return FSK_OK;
}

fsk_result gl_context_create(int es_version, int width_px, int height_px, gl_context *gl,
                             fsk_error *error) {
    *gl = (gl_context){0};
    fsk_result result = open_context(es_version, gl, error);
    if (result == FSK_OK) {
        result = gl_context_resize(gl, width_px, height_px, error);
    }
    if (result != FSK_OK) {
        gl_context_destroy(gl);
    }
    return result;
}

void gl_context_destroy(gl_context *gl) {
    if (gl->context) {
        if (eglGetCurrentContext() == gl->context) {
            eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        eglDestroyContext(gl->display, gl->context);
    }
    *gl = (gl_context){0};
}

void gl_context_make_current(const gl_context *gl) {
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context);
}

fsk_result gl_context_resize(gl_context *gl, int width_px, int height_px, fsk_error *error) {
    glBindTexture(GL_TEXTURE_2D, gl->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width_px, height_px, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gl->texture, 0);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return FAILURE(error, FSK_ERROR_GL, "OpenGL cannot draw a picture of %dx%d pixels",
                       width_px, height_px);
    }
    gl->width_px = width_px;
    gl->height_px = height_px;
    glViewport(0, 0, width_px, height_px);
    gl_context_clear(gl, 0);
    return FSK_OK;
}

void gl_context_clear(const gl_context *gl, uint32_t color) {
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glClearColor((float)(color >> 24) / 255, (float)(color >> 16 & 255) / 255,
                 (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255);
    glClear(GL_COLOR_BUFFER_BIT);
}

void gl_context_write(const gl_context *gl, const picture *image) {
    glBindTexture(GL_TEXTURE_2D, gl->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width_px, image->height_px, GL_RGBA,
                    GL_UNSIGNED_BYTE, image->pixels);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void gl_context_read(const gl_context *gl, picture *image) {
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glReadPixels(0, 0, image->width_px, image->height_px, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
}
