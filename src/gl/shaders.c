#include "gl/shaders.h"

#include <fsk_shader_sources.h>

#define UNIFORM(shader, name, floats)                                                              \
    { "u_" #name, floats, offsetof(fsk_gl_##shader##_uniforms, name) }

// clang-format off
const fsk_gl_shader_row fsk_gl_shaders[] = {
    [FSK_GL_SPRITE_SHADER] = {sprite_vert, sprite_frag,
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_texture"}},
    [FSK_GL_TINTED_SPRITE_SHADER] = {sprite_vert, sprite_frag,
        .defines = {"TINTED"},
        .attributes = {"a_position", "a_uv_opacity", "a_tint"},
        .samplers = {"u_texture"}},
    [FSK_GL_CAMERA_SHADER] = {sprite_vert, camera_frag,
        .defines = {"EXTERNAL", "YCBCR", "REDUCED"},
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_texture", "u_chroma_texture"},
        .uniforms = {UNIFORM(camera, rgb_from_stored, 16), UNIFORM(camera, chroma_scale, 2),
                     UNIFORM(camera, tap_counts, 2), UNIFORM(camera, tap_steps, 4)}},
    [FSK_GL_VIDEO_PLANE_SHADER] = {video_plane_vert, video_plane_frag,
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_texture"},
        .uniforms = {UNIFORM(video_plane, offsets, 4), UNIFORM(video_plane, weights, 16)}},
#if FSK_WITH_3D
    [FSK_GL_MESH_SHADER] = {mesh_vert, mesh_frag,
        .defines = {"MASKED"},
        .attributes = {"a_position", "a_normal", "a_uv", "a_color"},
        .samplers = {"u_base_texture", "u_emission_texture"},
        .uniforms = {UNIFORM(mesh, clip_from_mesh, 16), UNIFORM(mesh, light_from_mesh, 9),
                     UNIFORM(mesh, base_color, 4), UNIFORM(mesh, emission, 3),
                     UNIFORM(mesh, alpha, 3), UNIFORM(mesh, has_surface, 1),
                     UNIFORM(mesh, has_textures, 2), UNIFORM(mesh, light_direction, 3),
                     UNIFORM(mesh, light_color, 3), UNIFORM(mesh, ambient_color, 3)}},
    [FSK_GL_OCCLUDER_SHADER] = {mesh_vert, occluder_frag,
        .attributes = {"a_position", "a_normal", "a_uv", "a_color"},
        .uniforms = {UNIFORM(mesh, clip_from_mesh, 16)}},
#endif
};
// clang-format on
