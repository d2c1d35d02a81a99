// What JavaScript cannot do by calling the library directly: pause the opening of a pack, and make
// GL objects, which need a name in Emscripten's tables.
#include <facesticker/facesticker.h>

#include <GLES2/gl2.h>
#include <emscripten/emscripten.h>

enum {
    SLICE_MS = 8 ///< Of work, before the page gets its turn.
};

// clang-format off
EM_JS(void, report_problem, (fsk_severity severity, const char *message), {
    Module["onProblem"](severity, UTF8ToString(message));
})

EM_ASYNC_JS(bool, pause_opening, (float fraction), {
    return await Module["onPause"](fraction);
})
// clang-format on

static void on_problem(void *user, fsk_severity severity, const char *message) {
    (void)user;
    report_problem(severity, message);
}

static bool on_progress(void *user, float fraction) {
    double *resumed_ms = user;
    if (emscripten_get_now() - *resumed_ms < SLICE_MS) {
        return true;
    }
    const bool goes_on = pause_opening(fraction);
    *resumed_ms = emscripten_get_now();
    return goes_on;
}

/// With `pauses`, call it as an asynchronous function, and one at a time.
fsk_result web_open_pack(const void *zip, size_t size_bytes, fsk_pack_options *options, bool pauses,
                         fsk_pack **pack, fsk_error *error) {
    double resumed_ms = emscripten_get_now();
    options->on_problem = on_problem;
    options->on_progress = pauses ? on_progress : NULL;
    options->user = &resumed_ms;
    return fsk_pack_open_memory(zip, size_bytes, options, pack, error);
}

/// Makes the texture if `name` is zero, and returns its name.
GLuint web_bind_texture(GLuint name) {
    if (!name) {
        glGenTextures(1, &name);
    }
    glBindTexture(GL_TEXTURE_2D, name);
    return name;
}

void web_delete_texture(GLuint name) {
    glDeleteTextures(1, &name);
}

/// Makes and binds a framebuffer that draws into the texture.
GLuint web_create_framebuffer(GLuint texture) {
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    return name;
}

void web_delete_framebuffer(GLuint name) {
    glDeleteFramebuffers(1, &name);
}
