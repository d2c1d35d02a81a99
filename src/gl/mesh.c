// Draws one mesh of a layer.
#include "core/error.h"
#include "gl/commands.h"
#include "gl/renderer.h"
#include "gl/shaders.h"

#if FSK_WITH_3D

#include <string.h>

static fsk_gl_variant variant_for(const fsk_draw_material *material) {
    const bool is_occluder = material->surface == FSK_SURFACE_OCCLUDER;
    return (fsk_gl_variant){is_occluder ? FSK_GL_OCCLUDER_SHADER : FSK_GL_MESH_SHADER,
                            material->surface == FSK_SURFACE_MASKED ? FSK_GL_MESH_MASKED : 0};
}

fsk_result fsk_gl_prepare_mesh(fsk_renderer *renderer, const fsk_draw_mesh *mesh,
                               fsk_error *error) {
    // WebGL needs a texture even for a sampler that the material does not use.
    fsk_gl_texture *white = &renderer->objects.white;
    if (!white->name) {
        FSK_TRY(fsk_gl_reserve_texture(renderer, white, GL_RGBA, 1, 1, error));
        fsk_gl_upload_rows(renderer, white, 0, 1, (const uint8_t[]){255, 255, 255, 255});
    }
    return fsk_gl_build_program(renderer, variant_for(&mesh->material), error);
}

static void bind_texture(fsk_renderer *renderer, int unit, int32_t index,
                         const fsk_draw_material *material) {
    static const GLint wraps[] = {[FSK_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [FSK_WRAP_REPEAT] = GL_REPEAT,
                                  [FSK_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_gl_resource texture = index >= 0 ? renderer->resources[index] : (fsk_gl_resource){0};
    fsk_gl_bind_texture(&renderer->state, unit,
                        texture.name ? texture.name : renderer->objects.white.name);
    // ES 2.0 can repeat only textures whose sides are powers of two. Those with mipmaps are.
    if (texture.has_mipmaps) {
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                          material->nearest ? GL_NEAREST : GL_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[material->wrap[0]]);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[material->wrap[1]]);
    }
}

static void use_program(fsk_renderer *renderer, const fsk_gl_layer_job *job,
                        const fsk_draw_mesh *mesh) {
    static const float black[3] = {0.0f, 0.0f, 0.0f};
    static const float white[3] = {1.0f, 1.0f, 1.0f};
    float matrix[16];
    memcpy(matrix, mesh->clip_from_mesh, sizeof matrix);
    for (float *column = matrix; column < matrix + 16; column += 4) {
        column[0] = job->scale[0] * column[0] + job->shift[0] * column[3];
        column[1] = job->scale[1] * column[1] + job->shift[1] * column[3];
    }
    const fsk_draw_material *material = &mesh->material;
    const float least_alpha = material->surface == FSK_SURFACE_BLENDED ? 0.0f : 1.0f;
    const fsk_gl_mesh_uniforms uniforms = {
        .clip_from_mesh = matrix,
        .light_from_mesh = mesh->light_from_mesh,
        .base_color = material->base_color,
        .emission = material->emission,
        .alpha = (const float[]){material->alpha_cutoff, least_alpha, mesh->opacity},
        .has_surface = (const float[]){(float)(mesh->surface_buffer >= 0)},
        .has_textures = (const float[]){(float)(material->base_texture >= 0),
                                        (float)(material->emission_texture >= 0)},
        .light_direction = job->layer->light_direction,
        .light_color = material->unlit ? black : job->layer->light_color,
        .ambient_color = material->unlit ? white : job->layer->ambient_color};
    fsk_gl_use_program(renderer, variant_for(material), &uniforms);
}

static void set_attributes(const fsk_gl_api *gl, const fsk_gl_resource *buffers,
                           const fsk_draw_mesh *mesh) {
    const fsk_gl_resource *shape = &buffers[mesh->shape_buffer];
    gl->BindBuffer(GL_ARRAY_BUFFER, shape->name);
    gl->VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(fsk_shape_vertex),
                            fsk_gl_offset(shape->offset_bytes));
    gl->VertexAttribPointer(
        1, 3, GL_FLOAT, GL_FALSE, sizeof(fsk_shape_vertex),
        fsk_gl_offset(shape->offset_bytes + offsetof(fsk_shape_vertex, normal)));

    // Constant attributes would be more of the host's state to save. So for a mesh without a
    // surface buffer, these attributes read the shape buffer, and the shader ignores them.
    const bool is_plain = mesh->surface_buffer < 0;
    const fsk_gl_resource *surface = is_plain ? shape : &buffers[mesh->surface_buffer];
    const GLsizei stride = is_plain ? sizeof(fsk_shape_vertex) : sizeof(fsk_surface_vertex);
    gl->BindBuffer(GL_ARRAY_BUFFER, surface->name);
    gl->VertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, stride, fsk_gl_offset(surface->offset_bytes));
    gl->VertexAttribPointer(
        3, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
        fsk_gl_offset(surface->offset_bytes + offsetof(fsk_surface_vertex, color)));
}

void fsk_gl_draw_mesh(fsk_renderer *renderer, const fsk_gl_layer_job *job,
                      const fsk_draw_mesh *mesh, fsk_gl_mesh_pass pass) {
    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_gl_resource *buffers = renderer->resources + job->list->textures.count;
    const fsk_draw_material *material = &mesh->material;
    const bool is_blended = material->surface == FSK_SURFACE_BLENDED;
    const bool is_occluder = material->surface == FSK_SURFACE_OCCLUDER;
    if (!mesh->index_count || !buffers[mesh->shape_buffer].name ||
        (mesh->surface_buffer >= 0 && !buffers[mesh->surface_buffer].name)) {
        return;
    }

    use_program(renderer, job, mesh);
    set_attributes(gl, buffers, mesh);
    if (is_occluder || pass == FSK_GL_MESH_DEPTH) {
        gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    }
    if (!is_occluder) {
        bind_texture(renderer, 1, material->emission_texture, material);
        bind_texture(renderer, 0, material->base_texture, material);
    }
    fsk_gl_enable_only(&renderer->state,
                       FSK_GL_SCISSOR | FSK_GL_DEPTH_TEST |
                           (is_blended || pass == FSK_GL_MESH_COLOR ? FSK_GL_BLEND : 0) |
                           (is_blended || !material->double_sided ? FSK_GL_CULL : 0));
    fsk_gl_set_blend(gl, FSK_BLEND_NORMAL);
    gl->DepthMask(!is_blended);
    gl->FrontFace(mesh->front_is_clockwise ? GL_CW : GL_CCW);

    // Drawing back faces first blends a transparent ball or helmet correctly without sorting.
    const fsk_gl_resource *indices = &buffers[mesh->index_buffer];
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices->name);
    for (int sides = is_blended && material->double_sided ? 2 : 1; sides > 0; sides--) {
        gl->CullFace(sides == 2 ? GL_FRONT : GL_BACK);
        gl->DrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_SHORT,
                         fsk_gl_offset(indices->offset_bytes));
        renderer->stats.draw_calls++;
    }
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

#endif
