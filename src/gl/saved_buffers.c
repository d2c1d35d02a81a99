// Saves and restores buffer bindings and vertex attributes. With a vertex array of our own, the
// host's attributes are not touched.
#include "gl/saved_state.h"

static void enable_attributes(const fsk_gl_device *device, uint64_t enabled) {
    for (GLuint i = 0; i < (GLuint)device->attribute_count && i < 64; i++) {
        (enabled >> i & 1 ? device->api.EnableVertexAttribArray
                          : device->api.DisableVertexAttribArray)(i);
    }
}

static void save_attributes(const fsk_gl_device *device, fsk_gl_saved_state *saved) {
    const fsk_gl_api *gl = &device->api;
    gl->GetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &saved->index_buffer);
    saved->enabled_attributes = 0;
    for (GLuint i = 0; i < (GLuint)device->attribute_count && i < 64; i++) {
        GLint enabled = 0;
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        saved->enabled_attributes |= (uint64_t)(enabled != 0) << i;
    }
}

static void save_pointer(const fsk_gl_device *device, GLuint i, fsk_gl_attribute *attribute) {
    const fsk_gl_api *gl = &device->api;
    gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_SIZE, &attribute->size);
    gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_TYPE, &attribute->type);
    gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &attribute->normalized);
    gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &attribute->stride);
    gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &attribute->buffer);
    gl->GetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &attribute->pointer);
    if (device->VertexAttribDivisor) {
        gl->GetVertexAttribiv(i, FSK_GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &attribute->divisor);
    }
}

void fsk_gl_enable_attributes(fsk_gl_state *state, GLuint count) {
    const fsk_gl_device *device = state->device;
    fsk_gl_saved_state *saved = &state->saved;
    for (; !state->vertex_array && saved->attribute_count < count; saved->attribute_count++) {
        if (state->restores) {
            save_pointer(device, saved->attribute_count,
                         &saved->attributes[saved->attribute_count]);
        }
        if (device->VertexAttribDivisor) {
            device->VertexAttribDivisor(saved->attribute_count, 0);
        }
    }
    while (state->enabled_attribute_count < count) {
        device->api.EnableVertexAttribArray(state->enabled_attribute_count++);
    }
    while (state->enabled_attribute_count > count) {
        device->api.DisableVertexAttribArray(--state->enabled_attribute_count);
    }
}

static void restore_attributes(const fsk_gl_device *device, const fsk_gl_saved_state *saved) {
    const fsk_gl_api *gl = &device->api;
    for (GLuint i = 0; i < saved->attribute_count; i++) {
        const fsk_gl_attribute *attribute = &saved->attributes[i];
        gl->BindBuffer(GL_ARRAY_BUFFER, attribute->buffer);
        gl->VertexAttribPointer(i, attribute->size, attribute->type, attribute->normalized != 0,
                                attribute->stride, attribute->pointer);
        if (device->VertexAttribDivisor) {
            device->VertexAttribDivisor(i, attribute->divisor);
        }
    }
    enable_attributes(device, saved->enabled_attributes);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, saved->index_buffer);
}

void fsk_gl_save_buffers(fsk_gl_state *state) {
    const fsk_gl_device *device = state->device;
    fsk_gl_query(state, GL_ARRAY_BUFFER_BINDING, &state->saved.array_buffer);
    if (state->vertex_array) {
        fsk_gl_query(state, FSK_GL_VERTEX_ARRAY_BINDING, &state->saved.vertex_array);
        device->BindVertexArray(state->vertex_array);
        return;
    }
    state->sprite_buffer = 0;
    state->enabled_attribute_count = state->saved.attribute_count = 0;
    if (state->restores) {
        save_attributes(device, &state->saved);
    }
    // WebGL refuses to draw while any enabled attribute, even an unused one, lacks a buffer.
    enable_attributes(device, 0);
}

void fsk_gl_restore_buffers(const fsk_gl_state *state) {
    if (state->vertex_array) {
        state->device->BindVertexArray(state->saved.vertex_array);
    } else {
        restore_attributes(state->device, &state->saved);
    }
    state->device->api.BindBuffer(GL_ARRAY_BUFFER, state->saved.array_buffer);
}
