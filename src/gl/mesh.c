#include "gl/mesh.h"

#include "core/error.h"
#include "core/materials.h"
#include "gl/commands.h"
#include "gl/material.h"

#if FSK_WITH_3D

#include <cglm/cglm.h>

// The buffers that a mesh's attributes read.
enum {
    SHAPES,
    SURFACES,
    DETAILS
};

static fsk_gl_variant variant_with(uint32_t features) {
    return (fsk_gl_variant){fsk_features_need_details(features) ? FSK_GL_DETAILED_MESH_SHADER
                                                                : FSK_GL_MESH_SHADER,
                            features};
}

int fsk_gl_mesh_variants(uint32_t features, fsk_gl_variant variants[2]) {
    const uint32_t of_hue = FSK_MESH_GLASS | FSK_MESH_BASE_MAP | FSK_MESH_METAL_MAP |
                            FSK_MESH_TRANSMISSION_MAP | FSK_MESH_SECOND_UV | FSK_MESH_MASKED;
    variants[0] = variant_with(features & (FSK_GL_MESH_TINT - 1));
    variants[1] = variant_with((features & of_hue) | FSK_GL_MESH_TINT);
    return features & FSK_MESH_GLASS ? 2 : 1;
}

static int variants_of(const fsk_draw_material *material, fsk_gl_variant variants[2]) {
    variants[0] = (fsk_gl_variant){FSK_GL_OCCLUDER_SHADER, 0};
    return material->surface == FSK_SURFACE_OCCLUDER
               ? 1
               : fsk_gl_mesh_variants(fsk_material_features(material), variants);
}

bool fsk_gl_is_tinted_glass(const fsk_draw_mesh *mesh) {
    const fsk_draw_material *material = &mesh->material;
    return material->features & FSK_MESH_GLASS && material->surface == FSK_SURFACE_BLENDED &&
           (mesh->surface_buffer >= 0 || material->base_texture >= 0 ||
            !glm_vec3_eq_all((float *)material->base_color) ||
            !glm_vec3_eq_all((float *)material->attenuation));
}

fsk_result fsk_gl_prepare_mesh(fsk_renderer *renderer, const fsk_draw_mesh *mesh,
                               fsk_error *error) {
    // It stands in for a texture that is not there.
    fsk_gl_texture *white = &renderer->objects.white;
    if (!white->name) {
        FSK_TRY(fsk_gl_reserve_texture(renderer, white, GL_RGBA, 1, 1, error));
        fsk_gl_upload_rows(renderer, white, 0, 1, (const uint8_t[]){255, 255, 255, 255});
    }
    fsk_gl_variant variants[2];
    for (int i = variants_of(&mesh->material, variants); i-- > 0;) {
        FSK_TRY(fsk_gl_build_program(renderer, variants[i], error));
    }
    return FSK_OK;
}

static bool changes(unsigned *known, unsigned value) {
    const bool differs = *known != value;
    *known = value;
    return differs;
}

static void set_attributes(const fsk_gl_api *gl, fsk_gl_layer_job *job, int kind,
                           fsk_gl_resource buffer) {
    static const struct {
        GLsizei stride;
        GLint sizes[2];
        GLenum second_type;
    } layouts[] = {[SHAPES] = {sizeof(fsk_shape_vertex), {3, 3}, GL_FLOAT},
                   [SURFACES] = {sizeof(fsk_surface_vertex), {2, 4}, GL_UNSIGNED_BYTE},
                   [DETAILS] = {sizeof(fsk_detail_vertex), {4, 2}, GL_FLOAT}};
    fsk_gl_resource *known = &job->known.vertices[kind];
    if (known->name == buffer.name && known->offset_bytes == buffer.offset_bytes) {
        return;
    }
    *known = buffer;
    const GLint *sizes = layouts[kind].sizes;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer.name);
    gl->VertexAttribPointer(2 * kind, sizes[0], GL_FLOAT, GL_FALSE, layouts[kind].stride,
                            fsk_gl_offset(buffer.offset_bytes));
    gl->VertexAttribPointer(2 * kind + 1, sizes[1], layouts[kind].second_type, kind == SURFACES,
                            layouts[kind].stride,
                            fsk_gl_offset(buffer.offset_bytes + sizes[0] * sizeof(float)));
}

static void set_buffers(const fsk_gl_api *gl, fsk_gl_layer_job *job, const fsk_gl_resource *buffers,
                        const fsk_draw_mesh *mesh, fsk_gl_shader shader) {
    set_attributes(gl, job, SHAPES, buffers[mesh->shape_buffer]);
    // Constant attributes would be more of the host's state to save. So for a mesh without a
    // surface buffer, these read the shape buffer, and the shader ignores them.
    if (shader != FSK_GL_OCCLUDER_SHADER) {
        set_attributes(
            gl, job, SURFACES,
            buffers[mesh->surface_buffer < 0 ? mesh->shape_buffer : mesh->surface_buffer]);
    }
    if (shader == FSK_GL_DETAILED_MESH_SHADER) {
        set_attributes(gl, job, DETAILS, buffers[mesh->material.detail_buffer]);
    }
    if (changes(&job->known.index_buffer, buffers[mesh->index_buffer].name)) {
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, job->known.index_buffer);
    }
}

static void set_output(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                       fsk_gl_mesh_pass pass) {
    const fsk_gl_api *gl = &renderer->device.api;
    const bool is_blended = mesh->material.surface == FSK_SURFACE_BLENDED;
    const bool blends = is_blended || pass == FSK_GL_MESH_COLOR;
    const bool has_color =
        mesh->material.surface != FSK_SURFACE_OCCLUDER && pass != FSK_GL_MESH_DEPTH;
    fsk_gl_enable_only(&renderer->state,
                       FSK_GL_SCISSOR | FSK_GL_DEPTH_TEST | (blends ? FSK_GL_BLEND : 0) |
                           (is_blended || !mesh->material.double_sided ? FSK_GL_CULL : 0));
    if (changes(&job->known.color_mask, 1 + has_color)) {
        gl->ColorMask(has_color, has_color, has_color, has_color);
    }
    if (changes(&job->known.depth_mask, 1 + !is_blended)) {
        gl->DepthMask(!is_blended);
    }
    if (changes(&job->known.front_face, mesh->front_is_clockwise ? GL_CW : GL_CCW)) {
        gl->FrontFace(job->known.front_face);
    }
    if (blends && changes(&job->known.blending, 1 + (pass == FSK_GL_MESH_HUE))) {
        pass == FSK_GL_MESH_HUE ? fsk_gl_set_tinting(gl) : fsk_gl_set_blend(gl, FSK_BLEND_NORMAL);
    }
}

static void draw_side(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                      fsk_gl_mesh_pass pass) {
    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_gl_resource *buffers = renderer->resources + job->list->textures.count;
    fsk_gl_variant variants[2] = {0};
    variants_of(&mesh->material, variants);
    const fsk_gl_variant variant = variants[pass == FSK_GL_MESH_HUE];
    fsk_gl_use_material(renderer, job, mesh, variant);
    set_buffers(gl, job, buffers, mesh, variant.shader);
    set_output(renderer, job, mesh, pass);
    gl->DrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_SHORT,
                     fsk_gl_offset(buffers[mesh->index_buffer].offset_bytes));
    renderer->stats.draw_calls++;
}

void fsk_gl_draw_mesh(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                      fsk_gl_mesh_pass pass) {
    const fsk_gl_resource *buffers = renderer->resources + job->list->textures.count;
    const fsk_draw_material *material = &mesh->material;
    if (!mesh->index_count || !buffers[mesh->shape_buffer].name ||
        (mesh->surface_buffer >= 0 && !buffers[mesh->surface_buffer].name)) {
        return;
    }
    // Drawing back faces first blends a transparent ball or helmet correctly without sorting.
    const bool is_blended = material->surface == FSK_SURFACE_BLENDED;
    for (int sides = is_blended && material->double_sided ? 2 : 1; sides > 0; sides--) {
        if (changes(&job->known.culled_face, sides == 2 ? GL_FRONT : GL_BACK)) {
            renderer->device.api.CullFace(job->known.culled_face);
        }
        if (pass == FSK_GL_WHOLE_MESH && !job->is_for_shadow && fsk_gl_is_tinted_glass(mesh)) {
            draw_side(renderer, job, mesh, FSK_GL_MESH_HUE);
        }
        draw_side(renderer, job, mesh, pass);
    }
}

#endif
