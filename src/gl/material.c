#include "gl/material.h"

#include "core/materials.h"
#include "gl/probe.h"

#if FSK_WITH_3D

#include <cglm/cglm.h>

#include <string.h>

void fsk_gl_drop_depth(const float clip_from_mesh[16], mat4 without_depth) {
    for (int i = 0; i < 4; i++) {
        const float *column = &clip_from_mesh[4 * i];
        glm_vec4_copy((vec4){column[0], column[1], column[3], (float)(i == 3)}, without_depth[i]);
    }
}

static void bind(fsk_renderer *renderer, fsk_gl_layer_job *job, int unit, GLuint name) {
    name = name ? name : renderer->objects.white.name;
    if (job->known.textures[unit] != name) {
        job->known.textures[unit] = name;
        fsk_gl_bind_texture(&renderer->state, unit, name);
    }
}

static void bind_map(fsk_renderer *renderer, fsk_gl_layer_job *job, int unit, fsk_draw_map map) {
    static const GLint wraps[] = {[FSK_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [FSK_WRAP_REPEAT] = GL_REPEAT,
                                  [FSK_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_resource *texture = &renderer->resources[map.texture];
    const uint8_t sampling = (uint8_t)(1U | map.nearest << 1 | map.wrap[0] << 2 | map.wrap[1] << 4);
    // ES 2.0 can repeat only textures whose sides are powers of two. Those with mipmaps are.
    const bool changes = texture->has_mipmaps && texture->sampling != sampling;
    job->known.textures[unit] *= !changes; // Binding it again makes its unit the active one.
    bind(renderer, job, unit, texture->name);
    if (changes) {
        texture->sampling = sampling;
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                          map.nearest ? GL_NEAREST : GL_LINEAR);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[map.wrap[0]]);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[map.wrap[1]]);
    }
}

static void bind_maps(fsk_renderer *renderer, fsk_gl_layer_job *job,
                      const fsk_draw_material *material, unsigned features) {
    for (int kind = 0; kind < FSK_MAP_COUNT; kind++) {
        if (features >> kind & 1U) {
            bind_map(renderer, job, kind, material->maps[kind]);
        }
    }
    fsk_draw_map color = {.texture = material->base_texture,
                          .wrap = {material->wrap[0], material->wrap[1]},
                          .nearest = material->nearest};
    if (features & FSK_MESH_BASE_MAP) {
        bind_map(renderer, job, FSK_GL_BASE_UNIT, color);
    }
    color.texture = material->emission_texture;
    if (features & FSK_MESH_EMISSION_MAP) {
        bind_map(renderer, job, FSK_GL_EMISSION_UNIT, color);
    }
}

static fsk_draw_light light_of(const fsk_gl_layer_job *job, const fsk_draw_material *material) {
    if (fsk_gl_list_has_lights(job->list) && job->list->lights.count > 0) {
        return *FSK_ITEM(fsk_draw_light, job->list->lights, material->light);
    }
    fsk_draw_light light = {.environment_texture = -1};
    fsk_light_add(&light, job->layer.light_direction, job->layer.light_color,
                  job->layer.ambient_color);
    return light;
}

static void find_matrices(fsk_gl_layer_job *job, const fsk_draw_mesh *mesh, mat4 target_from_mesh,
                          mat4 eye_from_mesh) {
    mat4 without_depth;
    fsk_gl_drop_depth(mesh->clip_from_mesh, without_depth);
    memcpy(target_from_mesh, job->is_for_shadow ? (float *)without_depth : mesh->clip_from_mesh,
           sizeof(mat4));
    glm_mat4_mul(job->target_from_clip, target_from_mesh, target_from_mesh);
    glm_mat4_zero(eye_from_mesh);
    glm_mat4_ins3((vec3 *)job->layer.eye_from_clip, eye_from_mesh);
    glm_mat4_mul(eye_from_mesh, without_depth, eye_from_mesh);
}

void fsk_gl_use_material(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                         fsk_gl_variant variant) {
    const fsk_draw_material *material = &mesh->material;
    const fsk_draw_light light = light_of(job, material);
    bind_maps(renderer, job, material, variant.features);
    if (variant.features & FSK_MESH_GLOSSY) {
        const int32_t texture = light.environment_texture;
        bind(renderer, job, FSK_GL_ENVIRONMENT_UNIT,
             texture < 0 ? 0 : renderer->resources[texture].name);
    }
    float probe_scales[2] = {1, 1};
    if (variant.features & FSK_MESH_MATCHED) {
        bind(renderer, job, FSK_GL_PROBE_UNIT,
             fsk_gl_find_probe(renderer, job->list, probe_scales));
    }
    mat4 target_from_mesh;
    mat4 eye_from_mesh;
    find_matrices(job, mesh, target_from_mesh, eye_from_mesh);
    float second_uvs[FSK_MAP_COUNT];
    for (int kind = 0; kind < FSK_MAP_COUNT; kind++) {
        second_uvs[kind] = material->maps[kind].uses_second_uv;
    }
    const bool is_blended = material->surface == FSK_SURFACE_BLENDED;
    const fsk_gl_mesh_uniforms uniforms = {
        .clip_from_mesh = (float *)target_from_mesh,
        .eye_from_mesh = (float *)eye_from_mesh,
        .light_from_mesh = mesh->light_from_mesh,
        .has_surface = (const float[]){(float)(mesh->surface_buffer >= 0)},
        .light_slope = light.irradiance[0],
        .light_products = light.irradiance[1],
        .light_squares = light.irradiance[2],
        .probe_scales = probe_scales,
        .base_color = material->base_color,
        .emission = material->emission,
        .attenuation = material->attenuation,
        .surface = (const float[]){material->metallic, material->roughness, material->reflectance,
                                   material->transmission},
        .alpha =
            (const float[]){material->alpha_cutoff, (float)(!is_blended || material->ignores_alpha),
                            mesh->opacity, (float)!is_blended},
        .normal_scale = &material->normal_scale,
        .occlusion_strength = &material->occlusion_strength,
        .second_uvs = second_uvs,
        .emission_second_uv = (const float[]){(float)material->emission_uses_second_uv}};
    fsk_gl_use_program(renderer, variant, &uniforms);
}

#endif
