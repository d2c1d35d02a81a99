// OpenGL ES without a window: an EGL context that draws into a texture. Only with FSK_WITH_GL.
// Programs that link the toolkit may call the functions of <GLES2/gl2.h> and <GLES3/gl3.h>.
#pragma once

#include "toolkit/picture.h"

typedef struct gl_context {
    void *display, *context;       ///< EGL's handles.
    unsigned framebuffer, texture; ///< The target: 8-bit RGBA, without depth.
    int width_px, height_px;
} gl_context;

/// Makes a context current on this thread, with a transparent target bound and the viewport set.
/// `es_version` is 2 or 3; a driver may give a later one (Mesa obeys MESA_GLES_VERSION_OVERRIDE).
fsk_result gl_context_create(int es_version, int width_px, int height_px, gl_context *gl,
                             fsk_error *error);

/// Accepts a zeroed context, and leaves one.
void gl_context_destroy(gl_context *gl);

/// For switching between contexts.
void gl_context_make_current(const gl_context *gl);

/// Gives the target another size, binds it, sets the viewport and makes it transparent.
fsk_result gl_context_resize(gl_context *gl, int width_px, int height_px, fsk_error *error);

/// Sets every pixel of the target to a premultiplied 0xRRGGBBAA.
void gl_context_clear(const gl_context *gl, uint32_t color);

/// Copy the bytes to and from a picture of the target's size, as they are: premultiplied, and
/// first row first, which is upright for a `top_down` view.
void gl_context_write(const gl_context *gl, const picture *image);
void gl_context_read(const gl_context *gl, picture *image);
