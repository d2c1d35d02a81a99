// One context's GL functions, and what it offers beyond ES 2.0.
#pragma once

#include <facesticker/renderer.h>

#if FSK_LINK_GLES
#include "gl/linked.h"
#else
// Renamed, because the host may link glad too.
#define gladLoadGLES2Context fsk_glad_load
#define gladLoadGLES2ContextUserPtr fsk_glad_load_with_user
#include <glad/gles2.h>
typedef GladGLES2Context fsk_gl_api;
#endif

/// From ES 3 and extensions, which not every platform's headers have.
enum {
    FSK_GL_UNPACK_ROW_LENGTH = 0x0CF2,
    FSK_GL_UNPACK_SKIP_ROWS = 0x0CF3,
    FSK_GL_UNPACK_SKIP_PIXELS = 0x0CF4,
    FSK_GL_PACK_ROW_LENGTH = 0x0D02,
    FSK_GL_PACK_SKIP_ROWS = 0x0D03,
    FSK_GL_PACK_SKIP_PIXELS = 0x0D04,
    FSK_GL_VERTEX_ARRAY_BINDING = 0x85B5,
    FSK_GL_PIXEL_PACK_BUFFER = 0x88EB,
    FSK_GL_PIXEL_UNPACK_BUFFER = 0x88EC,
    FSK_GL_PIXEL_PACK_BUFFER_BINDING = 0x88ED,
    FSK_GL_PIXEL_UNPACK_BUFFER_BINDING = 0x88EF,
    FSK_GL_VERTEX_ATTRIB_ARRAY_DIVISOR = 0x88FE,
    FSK_GL_SAMPLER_BINDING = 0x8919,
    FSK_GL_RASTERIZER_DISCARD = 0x8C89,
    FSK_GL_READ_FRAMEBUFFER = 0x8CA8,
    FSK_GL_READ_FRAMEBUFFER_BINDING = 0x8CAA,
    FSK_GL_TEXTURE_EXTERNAL = 0x8D65,
    FSK_GL_TEXTURE_BINDING_EXTERNAL = 0x8D67,
    FSK_GL_PRIMITIVE_RESTART = 0x8D69,
    FSK_GL_SAMPLE_MASK = 0x8E51,
    FSK_GL_UNPACK_FLIP_Y = 0x9240,
    FSK_GL_UNPACK_PREMULTIPLY_ALPHA = 0x9241,
    FSK_GL_PACK_REVERSE_ROW_ORDER = 0x93A4,
};

typedef enum fsk_gl_feature {
    FSK_GL_HAS_ES3 = 1 << 0,
    FSK_GL_HAS_PRIMITIVE_RESTART = 1 << 1, ///< As a capability; in WebGL 2 it is always on.
    FSK_GL_HAS_ES31 = 1 << 2,
    FSK_GL_HAS_EXTERNAL_TEXTURES = 1 << 3,
    FSK_GL_HAS_UNPACK_ROWS = 1 << 4,
    FSK_GL_HAS_PACK_ROWS = 1 << 5,
    FSK_GL_HAS_REVERSED_ROWS = 1 << 6,
    FSK_GL_HAS_PIXEL_BUFFERS = 1 << 7,
    FSK_GL_HAS_READ_FRAMEBUFFER = 1 << 8,
    FSK_GL_HAS_WEB_UNPACKING = 1 << 9,
    FSK_GL_HAS_SHARE_GROUPS = 1 << 10, ///< All but WebGL.
} fsk_gl_feature;

typedef struct fsk_gl_device {
    fsk_gl_api api;
    unsigned features;
    GLint largest_texture_px, largest_target_px, attribute_count;

    // Each is NULL where the context lacks it.
    void (*GenVertexArrays)(GLsizei count, GLuint *names);
    void (*BindVertexArray)(GLuint name);
    void (*DeleteVertexArrays)(GLsizei count, const GLuint *names);
    GLboolean (*IsVertexArray)(GLuint name); ///< Also NULL in a browser, where it is not needed.
    void (*VertexAttribDivisor)(GLuint index, GLuint divisor);
    void (*BindSampler)(GLuint unit, GLuint name);

    void *(*get_egl_context)(void); ///< Or NULL.
    void *egl_context;

    fsk_gl_function (*get_proc_address)(const char *name); ///< The host's, libEGL's or NULL.
    void *library;
} fsk_gl_device;

/// Finds the functions and features of the current context. On failure the device is unchanged but
/// for `library`, which fsk_gl_unload closes.
fsk_result fsk_gl_load(fsk_gl_device *device, fsk_error *error);
void fsk_gl_unload(fsk_gl_device *device);

/// False where any GL call, even a query, would throw: on the web without a live context.
bool fsk_gl_is_callable(void);

/// Asks EGL, where there is one, and not GL. A new context may reuse a destroyed one's handle.
static inline bool fsk_gl_context_seems_same(const fsk_gl_device *device) {
    return !device->egl_context || device->get_egl_context() == device->egl_context;
}

static inline bool fsk_gl_has(const fsk_gl_device *device, unsigned features) {
    return (device->features & features) == features;
}

/// Call these before and after GL calls that may fail. glGetError is slow, so use them only where
/// objects are made.
void fsk_gl_clear_errors(const fsk_gl_api *gl);
fsk_result fsk_gl_check_errors(const fsk_gl_api *gl, const char *task, fsk_error *error);

/// GL takes an offset into a buffer as a pointer.
static inline const void *fsk_gl_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): never dereferenced
}
