// The host's GL state while we draw. A part is saved, and set to known values, when it is first
// borrowed; so a frame of plain sprites asks GL for little.
#ifndef FSK_GL_GUEST_H
#define FSK_GL_GUEST_H

#include "gl/api.h"

typedef enum fsk_gl_part {
    FSK_GL_BUFFERS = 0, ///< Buffer bindings and vertex attributes.
    FSK_GL_DRAWING,     ///< Program, switches, blending, viewport and colour mask.
    FSK_GL_SCISSOR_BOX,
    FSK_GL_CLEARING, ///< The clear colour.
    FSK_GL_DEPTH,    ///< Depth state, culling and the renderbuffer binding.
    FSK_GL_FRAMEBUFFERS,
    FSK_GL_UNPACKING, ///< Tight rows, from memory.
    FSK_GL_PACKING,   ///< Tight rows, to memory.
    FSK_GL_PART_COUNT
} fsk_gl_part;

/// What glEnable turns on. All other switches are off while we draw.
enum {
    FSK_GL_SCISSOR = 1 << 0,
    FSK_GL_BLEND = 1 << 1,
    FSK_GL_DEPTH_TEST = 1 << 2,
    FSK_GL_CULL = 1 << 3,
};

typedef enum fsk_gl_slot {
    FSK_GL_FIRST_TEXTURE = 0, ///< Unit 0, where uploads go too.
    FSK_GL_SECOND_TEXTURE,    ///< Unit 1.
    FSK_GL_EXTERNAL_TEXTURE,  ///< Unit 0 again.
    FSK_GL_SLOT_COUNT
} fsk_gl_slot;

enum {
    FSK_GL_SPRITE_ATTRIBUTES = 2,
    FSK_GL_MESH_ATTRIBUTES = 4,
    FSK_GL_PIXEL_SETTINGS = 6,
};

typedef struct fsk_gl_attribute {
    GLint size, type, normalized, stride, buffer, divisor;
    void *pointer;
} fsk_gl_attribute;

typedef struct fsk_gl_transfer {
    GLint settings[FSK_GL_PIXEL_SETTINGS], buffer;
} fsk_gl_transfer;

typedef struct fsk_gl_host_state {
    GLint vertex_array, array_buffer, index_buffer;
    fsk_gl_attribute attributes[FSK_GL_MESH_ATTRIBUTES];
    uint64_t enabled_attributes;

    unsigned switches;
    GLint program, viewport[4], scissor[4], blend_factors[4], blend_equations[2];
    GLboolean color_mask[4], depth_mask;
    GLfloat clear_color[4], clear_depth, depth_range[2];
    GLint depth_function, culled_face, front_face, renderbuffer;
    GLint draw_framebuffer, read_framebuffer;
    fsk_gl_transfer unpacking, packing;
    GLint active_texture, textures[FSK_GL_SLOT_COUNT], samplers[FSK_GL_SLOT_COUNT];
} fsk_gl_host_state;

typedef struct fsk_gl_guest {
    const fsk_gl_device *device;
    GLuint vertex_array; ///< Ours, or 0 where there are none.
    bool restores;

    unsigned borrowed_parts, borrowed_slots;
    unsigned switches;
    GLint viewport[4], active_texture;
    /// What attributes 0 and 1 point at, if it is known to be sprites. Our vertex array keeps it.
    struct {
        GLuint buffer;
        uint32_t first_vertex;
    } sprites;
    fsk_gl_host_state host;
} fsk_gl_guest;

void fsk_gl_borrow(fsk_gl_guest *guest, fsk_gl_part part);

/// Ends a visit: puts back all that was borrowed.
void fsk_gl_give_back(fsk_gl_guest *guest);

/// Turns these switches on, and the others off. FSK_GL_DRAWING must be borrowed.
void fsk_gl_set_switches(fsk_gl_guest *guest, unsigned switches);

/// FSK_GL_DRAWING must be borrowed.
void fsk_gl_set_viewport(fsk_gl_guest *guest, GLint x, GLint y, GLint width, GLint height);

/// Leaves the slot's unit active.
void fsk_gl_bind_texture(fsk_gl_guest *guest, fsk_gl_slot slot, GLuint name);

/// Whether `name` is what the slot holds; its unit must be active.
bool fsk_gl_holds_texture(const fsk_gl_guest *guest, fsk_gl_slot slot, GLuint name);

GLenum fsk_gl_slot_target(fsk_gl_slot slot);

#endif
