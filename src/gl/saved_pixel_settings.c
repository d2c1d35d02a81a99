// Saves and restores what affects uploads (unpacking) and reading pixels (packing).
#include "core/memory.h"
#include "gl/saved_state.h"

static const struct {
    unsigned group, needs;
    GLenum name;
    GLint our_value;
    GLenum buffer_target; ///< For a buffer binding; the others are set with glPixelStorei.
} settings[] = {
    {FSK_GL_UNPACKING, 0, GL_UNPACK_ALIGNMENT, 1, 0},
    {FSK_GL_UNPACKING, FSK_GL_HAS_UNPACK_ROWS, FSK_GL_UNPACK_ROW_LENGTH, 0, 0},
    {FSK_GL_UNPACKING, FSK_GL_HAS_UNPACK_ROWS, FSK_GL_UNPACK_SKIP_ROWS, 0, 0},
    {FSK_GL_UNPACKING, FSK_GL_HAS_UNPACK_ROWS, FSK_GL_UNPACK_SKIP_PIXELS, 0, 0},
    {FSK_GL_UNPACKING, FSK_GL_HAS_WEB_UNPACKING, FSK_GL_UNPACK_FLIP_Y, 0, 0},
    {FSK_GL_UNPACKING, FSK_GL_HAS_WEB_UNPACKING, FSK_GL_UNPACK_PREMULTIPLY_ALPHA, 0, 0},
    {FSK_GL_UNPACKING, FSK_GL_HAS_PIXEL_BUFFERS, FSK_GL_PIXEL_UNPACK_BUFFER_BINDING, 0,
     FSK_GL_PIXEL_UNPACK_BUFFER},
    {FSK_GL_PACKING, 0, GL_PACK_ALIGNMENT, 1, 0},
    {FSK_GL_PACKING, FSK_GL_HAS_PACK_ROWS, FSK_GL_PACK_ROW_LENGTH, 0, 0},
    {FSK_GL_PACKING, FSK_GL_HAS_PACK_ROWS, FSK_GL_PACK_SKIP_ROWS, 0, 0},
    {FSK_GL_PACKING, FSK_GL_HAS_PACK_ROWS, FSK_GL_PACK_SKIP_PIXELS, 0, 0},
    {FSK_GL_PACKING, FSK_GL_HAS_REVERSED_ROWS, FSK_GL_PACK_REVERSE_ROW_ORDER, 0, 0},
    {FSK_GL_PACKING, FSK_GL_HAS_PIXEL_BUFFERS, FSK_GL_PIXEL_PACK_BUFFER_BINDING, 0,
     FSK_GL_PIXEL_PACK_BUFFER},
};
_Static_assert(FSK_COUNT_OF(settings) == FSK_GL_PIXEL_SETTINGS, "each setting needs a saved value");

static void set(const fsk_gl_api *gl, int index, GLint value) {
    if (settings[index].buffer_target) {
        gl->BindBuffer(settings[index].buffer_target, value);
    } else {
        gl->PixelStorei(settings[index].name, value);
    }
}

void fsk_gl_save_pixel_settings(fsk_gl_state *state, unsigned groups) {
    for (int i = 0; groups && i < FSK_GL_PIXEL_SETTINGS; i++) {
        if (groups & settings[i].group && fsk_gl_has(state->device, settings[i].needs)) {
            fsk_gl_query(state, settings[i].name, &state->saved.pixel_settings[i]);
            set(&state->device->api, i, settings[i].our_value);
        }
    }
}

void fsk_gl_restore_pixel_settings(const fsk_gl_state *state, unsigned groups) {
    for (int i = 0; i < FSK_GL_PIXEL_SETTINGS; i++) {
        if (groups & settings[i].group && fsk_gl_has(state->device, settings[i].needs)) {
            set(&state->device->api, i, state->saved.pixel_settings[i]);
        }
    }
}
