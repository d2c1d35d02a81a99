#include "gl/guest.h"

#include "core/memory.h"

#include <string.h>

typedef struct optional_state {
    GLenum name;
    unsigned needs;
} optional_state;

// The first four are in the order of FSK_GL_SCISSOR and its kin.
static const optional_state all_switches[] = {
    {GL_SCISSOR_TEST, 0},
    {GL_BLEND, 0},
    {GL_DEPTH_TEST, 0},
    {GL_CULL_FACE, 0},
    {GL_DITHER, 0},
    {GL_STENCIL_TEST, 0},
    {GL_POLYGON_OFFSET_FILL, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, 0},
    {GL_SAMPLE_COVERAGE, 0},
    {FSK_GL_RASTERIZER_DISCARD, FSK_GL_HAS_ES3},
    {FSK_GL_PRIMITIVE_RESTART, FSK_GL_HAS_ES3_SWITCHES},
    {FSK_GL_SAMPLE_MASK, FSK_GL_HAS_ES31},
};

typedef struct transfer_names {
    GLenum buffer_target, buffer_binding;
    optional_state settings[FSK_GL_PIXEL_SETTINGS]; ///< The alignment first; ends at a zero.
} transfer_names;

static const transfer_names unpacking = {
    FSK_GL_PIXEL_UNPACK_BUFFER,
    FSK_GL_PIXEL_UNPACK_BUFFER_BINDING,
    {{GL_UNPACK_ALIGNMENT, 0},
     {FSK_GL_UNPACK_ROW_LENGTH, FSK_GL_HAS_UNPACK_ROWS},
     {FSK_GL_UNPACK_SKIP_ROWS, FSK_GL_HAS_UNPACK_ROWS},
     {FSK_GL_UNPACK_SKIP_PIXELS, FSK_GL_HAS_UNPACK_ROWS},
     {FSK_GL_UNPACK_FLIP_Y, FSK_GL_HAS_WEB_UNPACKING},
     {FSK_GL_UNPACK_PREMULTIPLY_ALPHA, FSK_GL_HAS_WEB_UNPACKING}}};

static const transfer_names packing = {FSK_GL_PIXEL_PACK_BUFFER,
                                       FSK_GL_PIXEL_PACK_BUFFER_BINDING,
                                       {{GL_PACK_ALIGNMENT, 0},
                                        {FSK_GL_PACK_ROW_LENGTH, FSK_GL_HAS_PACK_ROWS},
                                        {FSK_GL_PACK_SKIP_ROWS, FSK_GL_HAS_PACK_ROWS},
                                        {FSK_GL_PACK_SKIP_PIXELS, FSK_GL_HAS_PACK_ROWS},
                                        {FSK_GL_PACK_REVERSE_ROW_ORDER, FSK_GL_HAS_REVERSED_ROWS}}};

static const struct {
    GLuint unit;
    GLenum target, binding;
} slots[FSK_GL_SLOT_COUNT] = {
    [FSK_GL_FIRST_TEXTURE] = {0, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [FSK_GL_SECOND_TEXTURE] = {1, GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [FSK_GL_EXTERNAL_TEXTURE] = {0, FSK_GL_TEXTURE_EXTERNAL, FSK_GL_TEXTURE_BINDING_EXTERNAL},
};

// A host that takes nothing back is not asked, since a query can make the driver wait.
static void save(const fsk_gl_guest *guest, GLenum name, GLint *values) {
    if (guest->restores) {
        guest->device->api.GetIntegerv(name, values);
    }
}

// Buffers and attributes

static void enable_attributes(const fsk_gl_device *device, uint64_t enabled) {
    for (GLuint i = 0; i < (GLuint)device->attribute_count && i < 64; i++) {
        (enabled >> i & 1 ? device->api.EnableVertexAttribArray
                          : device->api.DisableVertexAttribArray)(i);
    }
}

static void save_attributes(const fsk_gl_device *device, fsk_gl_host_state *host) {
    const fsk_gl_api *gl = &device->api;
    gl->GetIntegerv(GL_ELEMENT_ARRAY_BUFFER_BINDING, &host->index_buffer);
    host->enabled_attributes = 0;
    for (GLuint i = 0; i < (GLuint)device->attribute_count && i < 64; i++) {
        GLint enabled = 0;
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        host->enabled_attributes |= (uint64_t)(enabled != 0) << i;
    }
    for (GLuint i = 0; i < FSK_GL_MESH_ATTRIBUTES; i++) {
        fsk_gl_attribute *saved = &host->attributes[i];
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_SIZE, &saved->size);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_TYPE, &saved->type);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, &saved->normalized);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_STRIDE, &saved->stride);
        gl->GetVertexAttribiv(i, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &saved->buffer);
        gl->GetVertexAttribPointerv(i, GL_VERTEX_ATTRIB_ARRAY_POINTER, &saved->pointer);
        if (device->VertexAttribDivisor) {
            gl->GetVertexAttribiv(i, FSK_GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &saved->divisor);
        }
    }
}

static void restore_attributes(const fsk_gl_device *device, const fsk_gl_host_state *host) {
    const fsk_gl_api *gl = &device->api;
    for (GLuint i = 0; i < FSK_GL_MESH_ATTRIBUTES; i++) {
        const fsk_gl_attribute *saved = &host->attributes[i];
        gl->BindBuffer(GL_ARRAY_BUFFER, saved->buffer);
        gl->VertexAttribPointer(i, saved->size, saved->type, saved->normalized != 0, saved->stride,
                                saved->pointer);
        if (device->VertexAttribDivisor) {
            device->VertexAttribDivisor(i, saved->divisor);
        }
    }
    enable_attributes(device, host->enabled_attributes);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, host->index_buffer);
}

static void borrow_buffers(fsk_gl_guest *guest) {
    const fsk_gl_device *device = guest->device;
    save(guest, GL_ARRAY_BUFFER_BINDING, &guest->host.array_buffer);
    if (guest->vertex_array) {
        save(guest, FSK_GL_VERTEX_ARRAY_BINDING, &guest->host.vertex_array);
        device->BindVertexArray(guest->vertex_array);
        return;
    }
    guest->sprites.buffer = 0;
    if (guest->restores) {
        save_attributes(device, &guest->host);
    }
    // WebGL refuses to draw while any enabled attribute, even an unused one, lacks a buffer.
    enable_attributes(device, 0);
    for (GLuint i = 0; device->VertexAttribDivisor && i < FSK_GL_MESH_ATTRIBUTES; i++) {
        device->VertexAttribDivisor(i, 0);
    }
}

static void restore_buffers(fsk_gl_guest *guest) {
    if (guest->vertex_array) {
        guest->device->BindVertexArray(guest->host.vertex_array);
    } else {
        restore_attributes(guest->device, &guest->host);
    }
    guest->device->api.BindBuffer(GL_ARRAY_BUFFER, guest->host.array_buffer);
}

// Drawing

void fsk_gl_set_switches(fsk_gl_guest *guest, unsigned switches) {
    const fsk_gl_api *gl = &guest->device->api;
    for (unsigned changed = switches ^ guest->switches; changed; changed &= changed - 1) {
        const int i = __builtin_ctz(changed);
        (switches >> i & 1 ? gl->Enable : gl->Disable)(all_switches[i].name);
    }
    guest->switches = switches;
}

void fsk_gl_set_viewport(fsk_gl_guest *guest, GLint x, GLint y, GLint width, GLint height) {
    const GLint viewport[] = {x, y, width, height};
    if (memcmp(guest->viewport, viewport, sizeof viewport) != 0) {
        memcpy(guest->viewport, viewport, sizeof viewport);
        guest->device->api.Viewport(x, y, width, height);
    }
}

// True of nearly every host, and never of one that was not asked.
static bool writes_plainly(const fsk_gl_host_state *host) {
    const GLboolean *mask = host->color_mask;
    return host->blend_equations[0] == GL_FUNC_ADD && host->blend_equations[1] == GL_FUNC_ADD &&
           mask[0] && mask[1] && mask[2] && mask[3];
}

static void borrow_drawing(fsk_gl_guest *guest) {
    const fsk_gl_api *gl = &guest->device->api;
    fsk_gl_host_state *host = &guest->host;
    host->switches = 0;
    for (unsigned i = 0; i < FSK_COUNT_OF(all_switches); i++) {
        if (!fsk_gl_has(guest->device, all_switches[i].needs)) {
            continue;
        }
        if (!guest->restores) {
            gl->Disable(all_switches[i].name);
        } else if (gl->IsEnabled(all_switches[i].name)) {
            host->switches |= 1U << i;
        }
    }
    guest->switches = host->switches;

    if (guest->restores) {
        gl->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
        gl->GetIntegerv(GL_VIEWPORT, host->viewport);

        gl->GetIntegerv(GL_BLEND_SRC_RGB, &host->blend_factors[0]);
        gl->GetIntegerv(GL_BLEND_DST_RGB, &host->blend_factors[1]);
        gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &host->blend_factors[2]);
        gl->GetIntegerv(GL_BLEND_DST_ALPHA, &host->blend_factors[3]);
        gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &host->blend_equations[0]);
        gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &host->blend_equations[1]);
        gl->GetBooleanv(GL_COLOR_WRITEMASK, host->color_mask);
    }
    memcpy(guest->viewport, host->viewport, sizeof guest->viewport);
    if (!writes_plainly(host)) {
        gl->BlendEquation(GL_FUNC_ADD);
        gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

static void restore_drawing(fsk_gl_guest *guest) {
    const fsk_gl_api *gl = &guest->device->api;
    const fsk_gl_host_state *host = &guest->host;
    const GLint *factors = host->blend_factors;
    const GLboolean *mask = host->color_mask;
    fsk_gl_set_switches(guest, host->switches);
    gl->UseProgram(host->program);
    fsk_gl_set_viewport(guest, host->viewport[0], host->viewport[1], host->viewport[2],
                        host->viewport[3]);
    gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    if (writes_plainly(host)) {
        return;
    }
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    // Only the call for both takes the advanced equations of ES 3.2.
    if (host->blend_equations[0] == host->blend_equations[1]) {
        gl->BlendEquation(host->blend_equations[0]);
    } else {
        gl->BlendEquationSeparate(host->blend_equations[0], host->blend_equations[1]);
    }
}

static void borrow_scissor_box(fsk_gl_guest *guest) {
    save(guest, GL_SCISSOR_BOX, guest->host.scissor);
}

static void restore_scissor_box(fsk_gl_guest *guest) {
    const GLint *box = guest->host.scissor;
    guest->device->api.Scissor(box[0], box[1], box[2], box[3]);
}

static void borrow_clearing(fsk_gl_guest *guest) {
    if (guest->restores) {
        guest->device->api.GetFloatv(GL_COLOR_CLEAR_VALUE, guest->host.clear_color);
    }
}

static void restore_clearing(fsk_gl_guest *guest) {
    const GLfloat *color = guest->host.clear_color;
    guest->device->api.ClearColor(color[0], color[1], color[2], color[3]);
}

static void borrow_depth(fsk_gl_guest *guest) {
    const fsk_gl_api *gl = &guest->device->api;
    fsk_gl_host_state *host = &guest->host;
    if (guest->restores) {
        gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, &host->clear_depth);
        gl->GetFloatv(GL_DEPTH_RANGE, host->depth_range);
        gl->GetBooleanv(GL_DEPTH_WRITEMASK, &host->depth_mask);
        gl->GetIntegerv(GL_DEPTH_FUNC, &host->depth_function);
        gl->GetIntegerv(GL_CULL_FACE_MODE, &host->culled_face);
        gl->GetIntegerv(GL_FRONT_FACE, &host->front_face);
        gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &host->renderbuffer);
    }
    gl->ClearDepthf(1.0f);
    gl->DepthRangef(0.0f, 1.0f);
    gl->DepthFunc(GL_LEQUAL);
}

static void restore_depth(fsk_gl_guest *guest) {
    const fsk_gl_api *gl = &guest->device->api;
    const fsk_gl_host_state *host = &guest->host;
    gl->ClearDepthf(host->clear_depth);
    gl->DepthRangef(host->depth_range[0], host->depth_range[1]);
    gl->DepthMask(host->depth_mask);
    gl->DepthFunc(host->depth_function);
    gl->CullFace(host->culled_face);
    gl->FrontFace(host->front_face);
    gl->BindRenderbuffer(GL_RENDERBUFFER, host->renderbuffer);
}

static void borrow_framebuffers(fsk_gl_guest *guest) {
    const fsk_gl_api *gl = &guest->device->api;
    gl->GetIntegerv(GL_FRAMEBUFFER_BINDING, &guest->host.draw_framebuffer);
    guest->host.read_framebuffer = guest->host.draw_framebuffer;
    if (fsk_gl_has(guest->device, FSK_GL_HAS_READ_FRAMEBUFFER)) {
        gl->GetIntegerv(FSK_GL_READ_FRAMEBUFFER_BINDING, &guest->host.read_framebuffer);
    }
}

static void restore_framebuffers(fsk_gl_guest *guest) {
    const fsk_gl_api *gl = &guest->device->api;
    gl->BindFramebuffer(GL_FRAMEBUFFER, guest->host.draw_framebuffer);
    if (guest->host.read_framebuffer != guest->host.draw_framebuffer) {
        gl->BindFramebuffer(FSK_GL_READ_FRAMEBUFFER, guest->host.read_framebuffer);
    }
}

// Pixel transfers

static void set_transfer(const fsk_gl_device *device, const transfer_names *names,
                         const fsk_gl_transfer *values) {
    for (int i = 0; i < FSK_GL_PIXEL_SETTINGS && names->settings[i].name; i++) {
        if (fsk_gl_has(device, names->settings[i].needs)) {
            device->api.PixelStorei(names->settings[i].name, values->settings[i]);
        }
    }
    if (fsk_gl_has(device, FSK_GL_HAS_PIXEL_BUFFERS)) {
        device->api.BindBuffer(names->buffer_target, values->buffer);
    }
}

static void borrow_transfer(const fsk_gl_guest *guest, const transfer_names *names,
                            fsk_gl_transfer *saved) {
    for (int i = 0; i < FSK_GL_PIXEL_SETTINGS && names->settings[i].name; i++) {
        if (fsk_gl_has(guest->device, names->settings[i].needs)) {
            save(guest, names->settings[i].name, &saved->settings[i]);
        }
    }
    if (fsk_gl_has(guest->device, FSK_GL_HAS_PIXEL_BUFFERS)) {
        save(guest, names->buffer_binding, &saved->buffer);
    }
    set_transfer(guest->device, names, &(fsk_gl_transfer){.settings = {1}});
}

static void borrow_unpacking(fsk_gl_guest *guest) {
    borrow_transfer(guest, &unpacking, &guest->host.unpacking);
}

static void restore_unpacking(fsk_gl_guest *guest) {
    set_transfer(guest->device, &unpacking, &guest->host.unpacking);
}

static void borrow_packing(fsk_gl_guest *guest) {
    borrow_transfer(guest, &packing, &guest->host.packing);
}

static void restore_packing(fsk_gl_guest *guest) {
    set_transfer(guest->device, &packing, &guest->host.packing);
}

// Textures

static void activate(fsk_gl_guest *guest, GLint texture_unit) {
    if (guest->active_texture != texture_unit) {
        guest->active_texture = texture_unit;
        guest->device->api.ActiveTexture(texture_unit);
    }
}

void fsk_gl_bind_texture(fsk_gl_guest *guest, fsk_gl_slot slot, GLuint name) {
    const fsk_gl_device *device = guest->device;
    if (!guest->borrowed_slots) {
        save(guest, GL_ACTIVE_TEXTURE, &guest->host.active_texture);
        guest->active_texture = guest->host.active_texture;
    }
    activate(guest, (GLint)(GL_TEXTURE0 + slots[slot].unit));
    if (!(guest->borrowed_slots >> slot & 1)) {
        guest->borrowed_slots |= 1U << slot;
        save(guest, slots[slot].binding, &guest->host.textures[slot]);
        if (device->BindSampler) {
            save(guest, FSK_GL_SAMPLER_BINDING, &guest->host.samplers[slot]);
        }
        if (device->BindSampler && (guest->host.samplers[slot] || !guest->restores)) {
            device->BindSampler(slots[slot].unit, 0);
        }
    }
    device->api.BindTexture(slots[slot].target, name);
}

bool fsk_gl_holds_texture(const fsk_gl_guest *guest, fsk_gl_slot slot, GLuint name) {
    GLint held = 0;
    guest->device->api.GetIntegerv(slots[slot].binding, &held);
    return (GLuint)held == name;
}

GLenum fsk_gl_slot_target(fsk_gl_slot slot) {
    return slots[slot].target;
}

static void restore_textures(fsk_gl_guest *guest) {
    for (int slot = 0; slot < FSK_GL_SLOT_COUNT; slot++) {
        if (guest->borrowed_slots >> slot & 1) {
            fsk_gl_bind_texture(guest, slot, guest->host.textures[slot]);
            if (guest->host.samplers[slot]) {
                guest->device->BindSampler(slots[slot].unit, guest->host.samplers[slot]);
            }
        }
    }
    activate(guest, guest->host.active_texture);
}

// Visits

static const struct {
    void (*borrow)(fsk_gl_guest *guest);
    void (*restore)(fsk_gl_guest *guest);
} parts[FSK_GL_PART_COUNT] = {
    [FSK_GL_BUFFERS] = {borrow_buffers, restore_buffers},
    [FSK_GL_DRAWING] = {borrow_drawing, restore_drawing},
    [FSK_GL_SCISSOR_BOX] = {borrow_scissor_box, restore_scissor_box},
    [FSK_GL_CLEARING] = {borrow_clearing, restore_clearing},
    [FSK_GL_DEPTH] = {borrow_depth, restore_depth},
    [FSK_GL_FRAMEBUFFERS] = {borrow_framebuffers, restore_framebuffers},
    [FSK_GL_UNPACKING] = {borrow_unpacking, restore_unpacking},
    [FSK_GL_PACKING] = {borrow_packing, restore_packing},
};

void fsk_gl_borrow(fsk_gl_guest *guest, fsk_gl_part part) {
    if (!(guest->borrowed_parts >> part & 1)) {
        guest->borrowed_parts |= 1U << part;
        parts[part].borrow(guest);
    }
}

void fsk_gl_give_back(fsk_gl_guest *guest) {
    // Even a host that sets all state itself must not find our framebuffer or vertex array bound.
    const unsigned always =
        1U << FSK_GL_FRAMEBUFFERS | (guest->vertex_array ? 1U << FSK_GL_BUFFERS : 0);
    const unsigned owed = guest->borrowed_parts & (guest->restores ? ~0U : always);
    for (int part = 0; part < FSK_GL_PART_COUNT; part++) {
        if (owed >> part & 1) {
            parts[part].restore(guest);
        }
    }
    if (guest->restores && guest->borrowed_slots) {
        restore_textures(guest);
    }
    guest->borrowed_parts = 0;
    guest->borrowed_slots = 0;
}
