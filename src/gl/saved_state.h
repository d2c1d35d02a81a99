// Saves the host's GL state and restores it at the end of each public call. A group of state is
// saved, and set to known values, only when a call needs it. So plain sprites make few GL queries.
#pragma once

#include "gl/api.h"

/// The groups of state.
enum {
    FSK_GL_BUFFERS = 1 << 0, ///< Buffer bindings and vertex attributes.
    FSK_GL_DRAWING = 1 << 1, ///< Program, capabilities, blending, viewport and colour mask.
    FSK_GL_SCISSOR_BOX = 1 << 2,
    FSK_GL_CLEAR_COLOR = 1 << 3,
    FSK_GL_DEPTH = 1 << 4, ///< Depth state, culling and the renderbuffer binding.
    FSK_GL_FRAMEBUFFERS = 1 << 5,
    FSK_GL_UNPACKING = 1 << 6, ///< Set to upload unpadded rows from memory.
    FSK_GL_PACKING = 1 << 7,   ///< Set to read unpadded rows into memory.
};

/// The capabilities that we turn on with glEnable. All others are off while we draw.
enum {
    FSK_GL_SCISSOR = 1 << 0,
    FSK_GL_BLEND = 1 << 1,
    FSK_GL_DEPTH_TEST = 1 << 2,
    FSK_GL_CULL = 1 << 3,
};

enum {
    FSK_GL_MAX_ATTRIBUTES = 6,               ///< That a shader may use.
    FSK_GL_MAX_UNITS = 8,                    ///< The texture units that every device has.
    FSK_GL_EXTERNAL_UNIT = FSK_GL_MAX_UNITS, ///< Stands for the external texture of unit 0.
    FSK_GL_PIXEL_SETTINGS = 13,
};

typedef struct fsk_gl_attribute {
    GLint size, type, normalized, stride, buffer, divisor;
    void *pointer;
} fsk_gl_attribute;

typedef struct fsk_gl_saved_state {
    GLint vertex_array, array_buffer, index_buffer;
    fsk_gl_attribute attributes[FSK_GL_MAX_ATTRIBUTES];
    GLuint attribute_count; ///< Of those that are saved.
    uint64_t enabled_attributes;

    unsigned capabilities;
    GLint program, viewport[4], scissor[4], blend_factors[4], blend_equations[2];
    GLboolean color_mask[4], depth_mask;
    GLfloat clear_color[4], clear_depth, depth_range[2];
    GLint depth_function, culled_face, front_face, renderbuffer;
    GLint draw_framebuffer, read_framebuffer, pixel_settings[FSK_GL_PIXEL_SETTINGS];
    GLint active_texture, textures[FSK_GL_MAX_UNITS + 1], samplers[FSK_GL_MAX_UNITS + 1];
} fsk_gl_saved_state;

typedef struct fsk_gl_state {
    const fsk_gl_device *device;
    int64_t host_framebuffer; ///< As the host has promised, or -1.
    bool restores;            ///< False with `skip_state_restore`.
    GLuint vertex_array;      ///< Ours, or 0 on a device without vertex arrays.
    unsigned saved_groups, saved_units;
    fsk_gl_saved_state saved;

    // What GL has now, so that calls that change nothing can be skipped.
    unsigned capabilities;
    GLint viewport[4], active_texture;
    GLuint program, enabled_attribute_count;
    GLuint sprite_buffer; ///< That attributes 0 and 1 read sprite vertices from; 0 if unknown.
    uint32_t first_sprite_vertex;
} fsk_gl_state;

/// Saves those of the groups that this call has not saved yet, and sets them to known values.
void fsk_gl_save(fsk_gl_state *state, unsigned groups);
/// Restores all that was saved.
void fsk_gl_restore(fsk_gl_state *state);

/// These two need FSK_GL_DRAWING saved.
void fsk_gl_enable_only(fsk_gl_state *state, unsigned capabilities);
void fsk_gl_set_viewport(fsk_gl_state *state, const GLint viewport[4]);

/// Enables only the first `count` vertex attributes, and saves them first. Needs FSK_GL_BUFFERS.
void fsk_gl_enable_attributes(fsk_gl_state *state, GLuint count);

/// Saves the unit first, and leaves it active.
void fsk_gl_bind_texture(fsk_gl_state *state, int unit, GLuint name);

/// Does nothing if the state will not be restored, since a query can make the driver wait.
static inline void fsk_gl_query(const fsk_gl_state *state, GLenum name, GLint *values) {
    if (state->restores) {
        state->device->api.GetIntegerv(name, values);
    }
}

// The parts of fsk_gl_save and fsk_gl_restore that are in other files.
void fsk_gl_save_buffers(fsk_gl_state *state);
void fsk_gl_restore_buffers(const fsk_gl_state *state);
void fsk_gl_save_pixel_settings(fsk_gl_state *state, unsigned groups);
void fsk_gl_restore_pixel_settings(const fsk_gl_state *state, unsigned groups);
void fsk_gl_restore_textures(fsk_gl_state *state);
