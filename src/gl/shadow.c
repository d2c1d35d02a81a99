#include "gl/shadow.h"

#include "core/error.h"
#include "gl/commands.h"
#include "gl/material.h"

#if FSK_WITH_3D

#include <cglm/cglm.h>

enum {
    BLURRED_SIDE_PX = 64
};

static const fsk_gl_variant blurring = {FSK_GL_SHADOW_BLUR_SHADER, 0};
static const fsk_gl_variant casting = {FSK_GL_SHADOW_SHADER, 0};

static void blur(fsk_renderer *renderer, const fsk_gl_texture *view, int32_t side_px) {
    const float range[2] = {(float)side_px / (float)view->width_px,
                            (float)side_px / (float)view->height_px};
    const float step = 0.5f / (float)BLURRED_SIDE_PX;
    const fsk_gl_shadow_uniforms uniforms = {
        .steps = (const float[]){range[0] * step, range[1] * step, range[0], range[1]}};
    fsk_gl_use_program(renderer, blurring, &uniforms);
    fsk_gl_bind_texture(&renderer->state, 0, view->name);
    fsk_gl_fill_target(renderer, &renderer->objects.targets[FSK_GL_SHADOW_TARGET].texture, range);
}

static void draw_face(fsk_renderer *renderer, fsk_gl_layer_job *job) {
    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_draw_shadow *shadow = &job->layer.shadow;
    mat4 shadow_from_mesh;
    fsk_gl_drop_depth(shadow->clip_from_mesh, shadow_from_mesh);
    glm_mat4_mul(job->target_from_clip, shadow_from_mesh, shadow_from_mesh);
    fsk_gl_use_program(renderer, casting,
                       &(fsk_gl_shadow_uniforms){.clip_from_mesh = shadow->clip_from_mesh,
                                                 .shadow_from_mesh = (float *)shadow_from_mesh,
                                                 .strength = &shadow->strength});
    const fsk_gl_resource *buffers = renderer->resources + job->list->textures.count;
    const fsk_gl_resource shape = buffers[shadow->shape_buffer];
    const fsk_gl_resource surface = buffers[shadow->surface_buffer];
    const fsk_gl_resource indices = buffers[shadow->index_buffer];
    renderer->state.sprite_buffer = 0;
    gl->BindBuffer(GL_ARRAY_BUFFER, shape.name);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(fsk_shape_vertex),
                            fsk_gl_offset(shape.offset_bytes));
    gl->BindBuffer(GL_ARRAY_BUFFER, surface.name);
    gl->VertexAttribPointer(
        1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(fsk_surface_vertex),
        fsk_gl_offset(surface.offset_bytes + offsetof(fsk_surface_vertex, color)));
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.name);
    gl->FrontFace(shadow->front_is_clockwise ? GL_CW : GL_CCW);
    gl->CullFace(GL_BACK);
    gl->DrawElements(GL_TRIANGLES, (GLsizei)shadow->index_count, GL_UNSIGNED_SHORT,
                     fsk_gl_offset(indices.offset_bytes));
    renderer->stats.draw_calls++;
}

fsk_result fsk_gl_cast_shadow(fsk_renderer *renderer, fsk_gl_layer_job *job,
                              const fsk_gl_texture *view, int32_t side_px, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_target *blurred = &renderer->objects.targets[FSK_GL_SHADOW_TARGET];
    FSK_TRY(fsk_gl_build_program(renderer, blurring, error));
    FSK_TRY(fsk_gl_build_program(renderer, casting, error));
    FSK_TRY(fsk_gl_reserve_target(renderer, blurred, BLURRED_SIDE_PX, BLURRED_SIDE_PX, error));
    blur(renderer, view, side_px);

    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->state.saved.draw_framebuffer);
    fsk_gl_set_target(renderer, job->list, job->list->area, FSK_GL_BLEND | FSK_GL_CULL);
    fsk_gl_set_tinting(gl);
    fsk_gl_bind_texture(&renderer->state, 0, blurred->texture.name);
    draw_face(renderer, job);
    return FSK_OK;
}

#endif
