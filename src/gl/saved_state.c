#include "gl/saved_state.h"

#include "core/memory.h"

#include <string.h>

// The first four are in the order of the bits FSK_GL_SCISSOR to FSK_GL_CULL.
static const struct {
    GLenum name;
    unsigned needs;
} all_capabilities[] = {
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
    {FSK_GL_PRIMITIVE_RESTART, FSK_GL_HAS_PRIMITIVE_RESTART},
    {FSK_GL_SAMPLE_MASK, FSK_GL_HAS_ES31},
};

void fsk_gl_enable_only(fsk_gl_state *state, unsigned capabilities) {
    const fsk_gl_api *gl = &state->device->api;
    for (unsigned changed = capabilities ^ state->capabilities; changed; changed &= changed - 1) {
        const int i = __builtin_ctz(changed);
        (capabilities >> i & 1 ? gl->Enable : gl->Disable)(all_capabilities[i].name);
    }
    state->capabilities = capabilities;
}

void fsk_gl_set_viewport(fsk_gl_state *state, const GLint viewport[4]) {
    if (memcmp(state->viewport, viewport, sizeof state->viewport) != 0) {
        memcpy(state->viewport, viewport, sizeof state->viewport);
        state->device->api.Viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    }
}

// Whether the blend equations and the colour mask are GL's defaults. False if they were not
// queried.
static bool writes_by_default(const fsk_gl_saved_state *saved) {
    const GLboolean *mask = saved->color_mask;
    return saved->blend_equations[0] == GL_FUNC_ADD && saved->blend_equations[1] == GL_FUNC_ADD &&
           mask[0] && mask[1] && mask[2] && mask[3];
}

static void save_drawing(fsk_gl_state *state, const fsk_gl_api *gl, fsk_gl_saved_state *saved) {
    saved->capabilities = 0;
    for (unsigned i = 0; i < FSK_COUNT_OF(all_capabilities); i++) {
        const bool exists = fsk_gl_has(state->device, all_capabilities[i].needs);
        if (exists && !state->restores) {
            gl->Disable(all_capabilities[i].name);
        } else if (exists && gl->IsEnabled(all_capabilities[i].name)) {
            saved->capabilities |= 1U << i;
        }
    }
    if (state->restores) {
        gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
        gl->GetIntegerv(GL_VIEWPORT, saved->viewport);
        gl->GetIntegerv(GL_BLEND_SRC_RGB, &saved->blend_factors[0]);
        gl->GetIntegerv(GL_BLEND_DST_RGB, &saved->blend_factors[1]);
        gl->GetIntegerv(GL_BLEND_SRC_ALPHA, &saved->blend_factors[2]);
        gl->GetIntegerv(GL_BLEND_DST_ALPHA, &saved->blend_factors[3]);
        gl->GetIntegerv(GL_BLEND_EQUATION_RGB, &saved->blend_equations[0]);
        gl->GetIntegerv(GL_BLEND_EQUATION_ALPHA, &saved->blend_equations[1]);
        gl->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
    }
    state->capabilities = saved->capabilities;
    memcpy(state->viewport, saved->viewport, sizeof state->viewport);
    if (!writes_by_default(saved)) {
        gl->BlendEquation(GL_FUNC_ADD);
        gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

static void restore_drawing(fsk_gl_state *state, const fsk_gl_api *gl,
                            const fsk_gl_saved_state *saved) {
    const GLint *factors = saved->blend_factors;
    const GLboolean *mask = saved->color_mask;
    fsk_gl_enable_only(state, saved->capabilities);
    gl->UseProgram(saved->program);
    fsk_gl_set_viewport(state, saved->viewport);
    gl->BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    if (writes_by_default(saved)) {
        return;
    }
    gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    // glBlendEquationSeparate does not accept the advanced equations of ES 3.2.
    if (saved->blend_equations[0] == saved->blend_equations[1]) {
        gl->BlendEquation(saved->blend_equations[0]);
    } else {
        gl->BlendEquationSeparate(saved->blend_equations[0], saved->blend_equations[1]);
    }
}

static void save_depth(const fsk_gl_state *state, const fsk_gl_api *gl, fsk_gl_saved_state *saved) {
    if (state->restores) {
        gl->GetFloatv(GL_DEPTH_CLEAR_VALUE, &saved->clear_depth);
        gl->GetFloatv(GL_DEPTH_RANGE, saved->depth_range);
        gl->GetBooleanv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
        gl->GetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
        gl->GetIntegerv(GL_CULL_FACE_MODE, &saved->culled_face);
        gl->GetIntegerv(GL_FRONT_FACE, &saved->front_face);
        gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &saved->renderbuffer);
    }
    gl->ClearDepthf(1.0f);
    gl->DepthRangef(0.0f, 1.0f);
    gl->DepthFunc(GL_LEQUAL);
}

static void restore_depth(const fsk_gl_api *gl, const fsk_gl_saved_state *saved) {
    gl->ClearDepthf(saved->clear_depth);
    gl->DepthRangef(saved->depth_range[0], saved->depth_range[1]);
    gl->DepthMask(saved->depth_mask);
    gl->DepthFunc(saved->depth_function);
    gl->CullFace(saved->culled_face);
    gl->FrontFace(saved->front_face);
    gl->BindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
}

void fsk_gl_save(fsk_gl_state *state, unsigned groups) {
    const fsk_gl_api *gl = &state->device->api;
    fsk_gl_saved_state *saved = &state->saved;
    groups &= ~state->saved_groups;
    state->saved_groups |= groups;
    if (groups & FSK_GL_BUFFERS) {
        fsk_gl_save_buffers(state);
    }
    if (groups & FSK_GL_DRAWING) {
        save_drawing(state, gl, saved);
    }
    if (groups & FSK_GL_SCISSOR_BOX) {
        fsk_gl_query(state, GL_SCISSOR_BOX, saved->scissor);
    }
    if (groups & FSK_GL_CLEAR_COLOR && state->restores) {
        gl->GetFloatv(GL_COLOR_CLEAR_VALUE, saved->clear_color);
    }
    if (groups & FSK_GL_DEPTH) {
        save_depth(state, gl, saved);
    }
    if (groups & FSK_GL_FRAMEBUFFERS && !state->restores && state->host_framebuffer >= 0) {
        saved->draw_framebuffer = saved->read_framebuffer = (GLint)state->host_framebuffer;
    } else if (groups & FSK_GL_FRAMEBUFFERS) {
        gl->GetIntegerv(GL_FRAMEBUFFER_BINDING, &saved->draw_framebuffer);
        saved->read_framebuffer = saved->draw_framebuffer;
        if (fsk_gl_has(state->device, FSK_GL_HAS_READ_FRAMEBUFFER)) {
            gl->GetIntegerv(FSK_GL_READ_FRAMEBUFFER_BINDING, &saved->read_framebuffer);
        }
    }
    fsk_gl_save_pixel_settings(state, groups);
}

void fsk_gl_restore(fsk_gl_state *state) {
    state->program = 0;
    const fsk_gl_api *gl = &state->device->api;
    const fsk_gl_saved_state *saved = &state->saved;
    // Even a host that sets all state itself must not find our framebuffer or vertex array bound.
    const unsigned always = FSK_GL_FRAMEBUFFERS | (state->vertex_array ? FSK_GL_BUFFERS : 0);
    const unsigned groups = state->saved_groups & (state->restores ? ~0U : always);
    if (groups & FSK_GL_BUFFERS) {
        fsk_gl_restore_buffers(state);
    }
    if (groups & FSK_GL_DRAWING) {
        restore_drawing(state, gl, saved);
    }
    if (groups & FSK_GL_SCISSOR_BOX) {
        gl->Scissor(saved->scissor[0], saved->scissor[1], saved->scissor[2], saved->scissor[3]);
    }
    if (groups & FSK_GL_CLEAR_COLOR) {
        const GLfloat *color = saved->clear_color;
        gl->ClearColor(color[0], color[1], color[2], color[3]);
    }
    if (groups & FSK_GL_DEPTH) {
        restore_depth(gl, saved);
    }
    if (groups & FSK_GL_FRAMEBUFFERS) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, saved->draw_framebuffer);
        if (saved->read_framebuffer != saved->draw_framebuffer) {
            gl->BindFramebuffer(FSK_GL_READ_FRAMEBUFFER, saved->read_framebuffer);
        }
    }
    fsk_gl_restore_pixel_settings(state, groups);
    if (state->restores && state->saved_units) {
        fsk_gl_restore_textures(state);
    }
    state->saved_groups = 0;
    state->saved_units = 0;
}
