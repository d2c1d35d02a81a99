#define GLAD_GLES2_IMPLEMENTATION
#include "gl/api.h"

#include "core/error.h"
#include "core/memory.h"

#include <stdio.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_js.h>
#include <emscripten/html5.h>

// Emscripten's lookup by name would link all of GL. These functions work in WebGL 2 too. The last
// exists only in a program that uses samplers; no other program can have a sampler bound.
void glGenVertexArraysOES(GLsizei count, GLuint *names);
void glBindVertexArrayOES(GLuint name);
void glDeleteVertexArraysOES(GLsizei count, const GLuint *names);
void glVertexAttribDivisorANGLE(GLuint index, GLuint divisor);
__attribute__((weak)) void glBindSampler(GLuint unit, GLuint name);

// GL_EXTENSIONS lists what the browser known. Emscripten adds an extension's methods to the
// context only once the host has enabled it.
EM_JS(int, fsk_webgl_has_method, (const char *name), { return UTF8ToString(name) in GLctx; })

static fsk_gl_function find_function(const fsk_gl_device *device, const char *name) {
    const struct {
        const char *prefix;
        const char *method;
        fsk_gl_function function;
    } functions[] = {
        {"glGenVertexArrays", "createVertexArray", (fsk_gl_function)glGenVertexArraysOES},
        {"glBindVertexArray", "bindVertexArray", (fsk_gl_function)glBindVertexArrayOES},
        {"glDeleteVertexArrays", "deleteVertexArray", (fsk_gl_function)glDeleteVertexArraysOES},
        {"glVertexAttribDivisor", "vertexAttribDivisor",
         (fsk_gl_function)glVertexAttribDivisorANGLE},
        {"glBindSampler", "bindSampler", (fsk_gl_function)glBindSampler},
    };
    (void)device;
    for (size_t i = 0; i < FSK_COUNT_OF(functions); i++) {
        if (strncmp(name, functions[i].prefix, strlen(functions[i].prefix)) == 0) {
            return fsk_webgl_has_method(functions[i].method) ? functions[i].function : NULL;
        }
    }
    return NULL;
}

bool fsk_gl_is_callable(void) {
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_get_current_context();
    return context && !emscripten_is_webgl_context_lost(context);
}

void fsk_gl_unload(fsk_gl_device *device) {
    (void)device;
}

#else
#include <dlfcn.h>

static fsk_gl_function find_function(const fsk_gl_device *device, const char *name) {
    return device->get_proc_address ? device->get_proc_address(name)
                                    : __extension__(fsk_gl_function) dlsym(RTLD_DEFAULT, name);
}

bool fsk_gl_is_callable(void) {
    return true;
}

void fsk_gl_unload(fsk_gl_device *device) {
    if (device->library) {
        dlclose(device->library);
    }
}
#endif

static fsk_result fail_without_context(fsk_error *error) {
    return FSK_FAIL(error, FSK_ERROR_GL,
                    "no GL context is current on this thread; make an OpenGL ES context current");
}

#if FSK_LINK_GLES
static fsk_result load_functions(fsk_gl_device *device, fsk_gl_api *gl, fsk_error *error) {
    (void)device;
#define FSK_GL_LINK(name) .name = gl##name,
    *gl = (fsk_gl_api){FSK_GL_FUNCTIONS(FSK_GL_LINK)};
    return fsk_gl_is_callable() && gl->GetString(GL_VERSION) ? FSK_OK : fail_without_context(error);
}
#else
static fsk_result load_functions(fsk_gl_device *device, fsk_gl_api *gl, fsk_error *error) {
    if (!device->get_proc_address && !device->library) {
        device->library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
    }
    if (!device->get_proc_address && device->library) {
        device->get_proc_address =
            __extension__(GLADloadfunc) dlsym(device->library, "eglGetProcAddress");
    }
    if (!device->get_proc_address) {
        return FSK_FAIL(error, FSK_ERROR_GL,
                        "libEGL.so.1 was not found; set fsk_renderer_options.get_proc_address");
    }
    return fsk_glad_load(gl, device->get_proc_address) ? FSK_OK : fail_without_context(error);
}
#endif

static bool is_listed(const char *extensions, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = strstr(extensions, name); at; at = strstr(at + length, name)) {
        if (at[length] == ' ' || at[length] == '\0') {
            return true;
        }
    }
    return false;
}

static unsigned find_features(const char *version, const char *extensions) {
    static const struct {
        const char *name;
        unsigned feature;
    } known[] = {
        {"GL_OES_EGL_image_external", FSK_GL_HAS_EXTERNAL_TEXTURES},
        {"GL_EXT_unpack_subimage", FSK_GL_HAS_UNPACK_ROWS},
        {"GL_NV_pack_subimage", FSK_GL_HAS_PACK_ROWS},
        {"GL_ANGLE_pack_reverse_row_order", FSK_GL_HAS_REVERSED_ROWS},
        {"GL_NV_pixel_buffer_object", FSK_GL_HAS_PIXEL_BUFFERS},
        {"GL_ANGLE_framebuffer_blit", FSK_GL_HAS_READ_FRAMEBUFFER},
        {"GL_APPLE_framebuffer_multisample", FSK_GL_HAS_READ_FRAMEBUFFER},
        {"GL_NV_framebuffer_blit", FSK_GL_HAS_READ_FRAMEBUFFER},
    };
    const bool is_webgl = strstr(version, "WebGL");
    unsigned features = is_webgl ? FSK_GL_HAS_WEB_UNPACKING : FSK_GL_HAS_SHARE_GROUPS;
    for (size_t i = 0; i < FSK_COUNT_OF(known); i++) {
        features |= is_listed(extensions, known[i].name) ? known[i].feature : 0;
    }
    if (strcmp(version, "OpenGL ES 3") >= 0) {
        features |= FSK_GL_HAS_ES3 | FSK_GL_HAS_UNPACK_ROWS | FSK_GL_HAS_PACK_ROWS |
                    FSK_GL_HAS_PIXEL_BUFFERS | FSK_GL_HAS_READ_FRAMEBUFFER;
        features |= is_webgl ? 0 : FSK_GL_HAS_PRIMITIVE_RESTART;
    }
    return features | (strcmp(version, "OpenGL ES 3.1") >= 0 ? FSK_GL_HAS_ES31 : 0);
}

// A function of ES 3, or else the same one from an extension such as GL_OES_vertex_array_object.
static fsk_gl_function find_optional(const fsk_gl_device *device, const char *extensions,
                                     const char *name, const char *extension) {
    static const char *const vendors[] = {"OES", "EXT", "ANGLE", "NV"};
    if (fsk_gl_has(device, FSK_GL_HAS_ES3)) {
        return find_function(device, name);
    }
    for (size_t i = 0; extension && i < FSK_COUNT_OF(vendors); i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "GL_%s_%s", vendors[i], extension);
        if (is_listed(extensions, text)) {
            (void)snprintf(text, sizeof text, "%s%s", name, vendors[i]);
            return find_function(device, text);
        }
    }
    return NULL;
}

#define FIND_OPTIONAL(name, extension)                                                             \
    device->name =                                                                                 \
        (__typeof__(device->name))find_optional(device, extensions, "gl" #name, extension)

fsk_result fsk_gl_load(fsk_gl_device *device, fsk_error *error) {
    fsk_gl_api gl = {0};
    FSK_TRY(load_functions(device, &gl, error));
    const char *version = (const char *)gl.GetString(GL_VERSION);
    const char prefix[] = "OpenGL ES ";
    if (strncmp(version, prefix, strlen(prefix)) != 0) {
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED,
                        "the current context is \"%s\"; ask for OpenGL ES 2.0 or later", version);
    }
    const char *extensions = (const char *)gl.GetString(GL_EXTENSIONS);
    extensions = extensions ? extensions : "";

    device->api = gl;
    device->features = find_features(version, extensions);
    FIND_OPTIONAL(GenVertexArrays, "vertex_array_object");
    FIND_OPTIONAL(BindVertexArray, "vertex_array_object");
    FIND_OPTIONAL(DeleteVertexArrays, "vertex_array_object");
    FIND_OPTIONAL(IsVertexArray, "vertex_array_object");
    FIND_OPTIONAL(VertexAttribDivisor, "instanced_arrays");
    FIND_OPTIONAL(BindSampler, NULL);
    // Another loader may give a function that does nothing for a name that it does not know.
    const bool asks_egl = device->library || !device->get_proc_address;
    device->get_egl_context =
        asks_egl ? (void *(*)(void))find_function(device, "eglGetCurrentContext") : NULL;
    device->egl_context = device->get_egl_context ? device->get_egl_context() : NULL;

    GLint renderbuffer_px = 0;
    gl.GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &renderbuffer_px);
    gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->largest_texture_px);
    gl.GetIntegerv(GL_MAX_VERTEX_ATTRIBS, &device->attribute_count);
    device->largest_target_px =
        renderbuffer_px < device->largest_texture_px ? renderbuffer_px : device->largest_texture_px;
    return FSK_OK;
}

void fsk_gl_clear_errors(const fsk_gl_api *gl) {
    // GL keeps one flag for each kind of error, and a lost context may report errors without end.
    for (int kind = 0; kind < 8 && gl->GetError() != GL_NO_ERROR; kind++) {
    }
}

fsk_result fsk_gl_check_errors(const fsk_gl_api *gl, const char *task, fsk_error *error) {
    const GLenum code = gl->GetError();
    if (code == GL_NO_ERROR) {
        return FSK_OK;
    }
    return FSK_FAIL(error, FSK_ERROR_GL, "OpenGL could not %s: error 0x%04X%s", task, code,
                    code == GL_OUT_OF_MEMORY ? ", out of memory" : "");
}
