#include "gl/mock_driver.h"

#include "support/test.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <string.h>

enum {
    UNPACK_FLIP_Y_WEBGL = 0x9240
};

// GL functions take no context argument.
static mock_driver *active;
static GLenum pending_error;

static const GLubyte *get_string(GLenum name) {
    if (name == GL_VERSION && active->version) {
        return (const GLubyte *)active->version;
    }
    return name == GL_EXTENSIONS && active->extensions ? (const GLubyte *)active->extensions
                                                       : glGetString(name);
}

static void get_integers(GLenum name, GLint *values) {
    active->queries++;
    if (name - UNPACK_FLIP_Y_WEBGL < 2) {
        *values = active->web_unpacking[name - UNPACK_FLIP_Y_WEBGL];
        return;
    }
    glGetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && active->largest_texture_px) {
        *values = active->largest_texture_px;
    }
}

#define COUNTED(type, name, parameters, arguments)                                                 \
    static type count_##name parameters {                                                          \
        active->queries++;                                                                         \
        return name arguments;                                                                     \
    }
COUNTED(GLboolean, glIsShader, (GLuint name), (name))
COUNTED(GLboolean, glIsTexture, (GLuint name), (name))

static void get_texture_setting(GLenum target, GLenum name, GLint *value) {
    active->queries++;
    glGetTexParameteriv(target, name, value);
}

static void set_pixel_store(GLenum name, GLint value) {
    if (name - UNPACK_FLIP_Y_WEBGL < 2) {
        active->web_unpacking[name - UNPACK_FLIP_Y_WEBGL] = value;
    } else {
        glPixelStorei(name, value);
    }
}

static void fill_texture(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                         GLsizei height, GLenum format, GLenum type, const void *pixels) {
    assert_false(active->web_unpacking[0] || active->web_unpacking[1]);
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static GLenum get_error(void) {
    const GLenum code = pending_error ? pending_error : glGetError();
    pending_error = GL_NO_ERROR;
    active->error_checks++;
    return code;
}

static void make_texture(GLenum target, GLint level, GLint inner_format, GLsizei width,
                         GLsizei height, GLint border, GLenum format, GLenum type,
                         const void *pixels) {
    const int largest_px = active->largest_texture_px;
    if (active->out_of_memory) {
        pending_error = GL_OUT_OF_MEMORY;
    } else if (largest_px && (width > largest_px || height > largest_px)) {
        pending_error = GL_INVALID_VALUE;
    } else {
        glTexImage2D(target, level, inner_format, width, height, border, format, type, pixels);
    }
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    active->draws++;
    glDrawElements(mode, count, type, indices);
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count) {
    active->draws++;
    glDrawArrays(mode, first, count);
}

static void delete_textures(GLsizei count, const GLuint *names) {
    active->deletions += count;
    glDeleteTextures(count, names);
}

static void delete_buffers(GLsizei count, const GLuint *names) {
    active->deletions += count;
    glDeleteBuffers(count, names);
}

static fsk_gl_function find_function(const char *name) {
    static const struct {
        const char *name;
        fsk_gl_function function;
    } replacements[] = {
        {"glGetString", (fsk_gl_function)get_string},
        {"glGetIntegerv", (fsk_gl_function)get_integers},
        {"glIsShader", (fsk_gl_function)count_glIsShader},
        {"glIsTexture", (fsk_gl_function)count_glIsTexture},
        {"glGetTexParameteriv", (fsk_gl_function)get_texture_setting},
        {"glGetError", (fsk_gl_function)get_error},
        {"glTexImage2D", (fsk_gl_function)make_texture},
        {"glTexSubImage2D", (fsk_gl_function)fill_texture},
        {"glPixelStorei", (fsk_gl_function)set_pixel_store},
        {"glDrawElements", (fsk_gl_function)draw_elements},
        {"glDrawArrays", (fsk_gl_function)draw_arrays},
        {"glDeleteTextures", (fsk_gl_function)delete_textures},
        {"glDeleteBuffers", (fsk_gl_function)delete_buffers},
    };
    for (size_t i = 0; i < sizeof replacements / sizeof replacements[0]; i++) {
        if (strcmp(name, replacements[i].name) == 0) {
            return replacements[i].function;
        }
    }
    const bool is_divisor = strcmp(name, "glVertexAttribDivisorANGLE") == 0;
    return eglGetProcAddress(is_divisor ? "glVertexAttribDivisor" : name);
}

fsk_renderer_options mock_driver_begin(mock_driver *driver) {
    if (FSK_LINK_GLES) {
        skip();
    }
    *driver = (mock_driver){0};
    active = driver;
    return FSK_INIT(fsk_renderer_options, .get_proc_address = find_function);
}
