#include "gl/spy.h"

#include "support/test.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <string.h>

enum {
    UNPACK_FLIP_Y_WEBGL = 0x9240
};

// GL functions take no context argument.
static gl_spy *watching;
static GLenum pending_error;

static const GLubyte *get_string(GLenum name) {
    if (name == GL_VERSION && watching->version) {
        return (const GLubyte *)watching->version;
    }
    return name == GL_EXTENSIONS && watching->extensions ? (const GLubyte *)watching->extensions
                                                         : glGetString(name);
}

static void get_integers(GLenum name, GLint *values) {
    watching->queries++;
    if (name - UNPACK_FLIP_Y_WEBGL < 2) {
        *values = watching->web_unpacking[name - UNPACK_FLIP_Y_WEBGL];
        return;
    }
    glGetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && watching->largest_texture_px) {
        *values = watching->largest_texture_px;
    }
}

static void set_pixel_store(GLenum name, GLint value) {
    if (name - UNPACK_FLIP_Y_WEBGL < 2) {
        watching->web_unpacking[name - UNPACK_FLIP_Y_WEBGL] = value;
    } else {
        glPixelStorei(name, value);
    }
}

static void fill_texture(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                         GLsizei height, GLenum format, GLenum type, const void *pixels) {
    assert_false(watching->web_unpacking[0] || watching->web_unpacking[1]);
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static GLenum get_error(void) {
    const GLenum code = pending_error ? pending_error : glGetError();
    pending_error = GL_NO_ERROR;
    watching->error_checks++;
    return code;
}

static void make_texture(GLenum target, GLint level, GLint inner_format, GLsizei width,
                         GLsizei height, GLint border, GLenum format, GLenum type,
                         const void *pixels) {
    const int largest_px = watching->largest_texture_px;
    if (watching->out_of_memory) {
        pending_error = GL_OUT_OF_MEMORY;
    } else if (largest_px && (width > largest_px || height > largest_px)) {
        pending_error = GL_INVALID_VALUE;
    } else {
        glTexImage2D(target, level, inner_format, width, height, border, format, type, pixels);
    }
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    watching->draws++;
    glDrawElements(mode, count, type, indices);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
    watching->draws++;
    glDrawArrays(mode, first, count);
}

static void delete_textures(GLsizei count, const GLuint *names) {
    watching->deletions += count;
    glDeleteTextures(count, names);
}

static void delete_buffers(GLsizei count, const GLuint *names) {
    watching->deletions += count;
    glDeleteBuffers(count, names);
}

static fsk_gl_function find_function(const char *name) {
    static const struct {
        const char *name;
        fsk_gl_function function;
    } doubles[] = {
        {"glGetString", (fsk_gl_function)get_string},
        {"glGetIntegerv", (fsk_gl_function)get_integers},
        {"glGetError", (fsk_gl_function)get_error},
        {"glTexImage2D", (fsk_gl_function)make_texture},
        {"glTexSubImage2D", (fsk_gl_function)fill_texture},
        {"glPixelStorei", (fsk_gl_function)set_pixel_store},
        {"glDrawElements", (fsk_gl_function)draw_elements},
        {"glDrawArrays", (fsk_gl_function)draw_arrays},
        {"glDeleteTextures", (fsk_gl_function)delete_textures},
        {"glDeleteBuffers", (fsk_gl_function)delete_buffers},
    };
    for (size_t i = 0; i < sizeof doubles / sizeof doubles[0]; i++) {
        if (strcmp(name, doubles[i].name) == 0) {
            return doubles[i].function;
        }
    }
    const bool is_divisor = strcmp(name, "glVertexAttribDivisorANGLE") == 0;
    return eglGetProcAddress(is_divisor ? "glVertexAttribDivisor" : name);
}

fsk_renderer_options spy_begin(gl_spy *spy) {
    if (FSK_LINK_GLES) {
        skip();
    }
    *spy = (gl_spy){0};
    watching = spy;
    return FSK_INIT(fsk_renderer_options, .get_proc_address = find_function);
}
