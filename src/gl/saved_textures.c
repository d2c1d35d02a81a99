// Binds textures. The host's texture and sampler of a unit are saved when we first use it.
#include "gl/saved_state.h"

static void activate(fsk_gl_state *state, GLint active_texture) {
    if (state->active_texture != active_texture) {
        state->active_texture = active_texture;
        state->device->api.ActiveTexture(active_texture);
    }
}

void fsk_gl_bind_texture(fsk_gl_state *state, int unit, GLuint name) {
    const fsk_gl_device *device = state->device;
    const bool is_external = unit == FSK_GL_EXTERNAL_UNIT;
    if (!state->saved_units) {
        fsk_gl_query(state, GL_ACTIVE_TEXTURE, &state->saved.active_texture);
        state->active_texture = state->saved.active_texture;
    }
    activate(state, GL_TEXTURE0 + unit % FSK_GL_MAX_UNITS);
    if (!(state->saved_units >> unit & 1)) {
        state->saved_units |= 1U << unit;
        fsk_gl_query(state, is_external ? FSK_GL_TEXTURE_BINDING_EXTERNAL : GL_TEXTURE_BINDING_2D,
                     &state->saved.textures[unit]);
        if (device->BindSampler) {
            fsk_gl_query(state, FSK_GL_SAMPLER_BINDING, &state->saved.samplers[unit]);
        }
        if (device->BindSampler && (state->saved.samplers[unit] || !state->restores)) {
            device->BindSampler(unit % FSK_GL_MAX_UNITS, 0);
        }
    }
    device->api.BindTexture(is_external ? FSK_GL_TEXTURE_EXTERNAL : GL_TEXTURE_2D, name);
}

void fsk_gl_restore_textures(fsk_gl_state *state) {
    for (unsigned units = state->saved_units; units; units &= units - 1) {
        const int unit = __builtin_ctz(units);
        fsk_gl_bind_texture(state, unit, state->saved.textures[unit]);
        if (state->saved.samplers[unit]) {
            state->device->BindSampler(unit % FSK_GL_MAX_UNITS, state->saved.samplers[unit]);
        }
    }
    activate(state, state->saved.active_texture);
}
