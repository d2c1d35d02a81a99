#include "gl/shaders.h"

#include <fsk_shader_sources.h>

#define UNIFORM(shader, name, floats)                                                              \
    { "u_" #name, floats, offsetof(fsk_gl_##shader##_uniforms, name) }

// clang-format off
#define UNIFORMS(...) (const fsk_gl_uniform[]){__VA_ARGS__, {0}}

static const fsk_gl_uniform sprite_uniforms[] = {
    UNIFORM(masked, within, 4), UNIFORM(masked, behind, 4),
    UNIFORM(masked, picture_from_clip, 9),
    {0},
};
#define SPRITE_INPUTS                                                                              \
    .samplers = {"u_texture", [FSK_GL_MASKS_UNIT] = "u_masks"},                                    \
    .uniforms = sprite_uniforms

#if FSK_WITH_EFFECTS
static const fsk_gl_uniform pass_uniforms[] = {
    UNIFORM(masked, within, 4), UNIFORM(masked, behind, 4),
    UNIFORM(masked, parameters, 16),
    {0},
};
#endif
#define PASS_INPUTS                                                                                \
    .attributes = {"a_position", "a_uv_opacity"},                                                  \
    .samplers = {"u_input0", "u_input1", "u_input2", [FSK_GL_MASKS_UNIT] = "u_masks"},             \
    .uniforms = pass_uniforms

#define MESH_FEATURES                                                                              \
    "METAL_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "TRANSMISSION_MAP", "BASE_MAP", "EMISSION_MAP",    \
    "PACKED_OCCLUSION", "SECOND_UV", "MASKED", "UNLIT", "TWO_SIDED", "GLOSSY", "GLASS", "MATCHED", \
    "TINT"

#if FSK_WITH_3D
static const fsk_gl_uniform mesh_uniforms[] = {
    UNIFORM(mesh, clip_from_mesh, 16), UNIFORM(mesh, eye_from_mesh, 16),
    UNIFORM(mesh, light_from_mesh, 9), UNIFORM(mesh, has_surface, 1),
    UNIFORM(mesh, light_slope, 9), UNIFORM(mesh, light_products, 9),
    UNIFORM(mesh, light_squares, 9), UNIFORM(mesh, probe_scales, 2),
    UNIFORM(mesh, base_color, 4), UNIFORM(mesh, emission, 3),
    UNIFORM(mesh, attenuation, 3), UNIFORM(mesh, surface, 4),
    UNIFORM(mesh, alpha, 4), UNIFORM(mesh, normal_scale, 1),
    UNIFORM(mesh, occlusion_strength, 1), UNIFORM(mesh, second_uvs, 4),
    UNIFORM(mesh, emission_second_uv, 1),
    {0},
};
#endif
#define MESH_INPUTS                                                                                \
    .samplers = {"u_metal_map", "u_normal_map", "u_occlusion_map", "u_transmission_map",           \
                 "u_base_map", "u_emission_map", "u_environment", "u_probe"},                      \
    .uniforms = mesh_uniforms

const fsk_gl_shader_row fsk_gl_shaders[] = {
    [FSK_GL_SPRITE_SHADER] = {sprite_vert, sprite_frag,
        .defines = {"MASKED"},
        .attributes = {"a_position", "a_uv_opacity"}, SPRITE_INPUTS},
    [FSK_GL_TINTED_SPRITE_SHADER] = {sprite_vert, sprite_frag,
        .defines = {"MASKED", "TINTED"},
        .attributes = {"a_position", "a_uv_opacity", "a_tint"}, SPRITE_INPUTS},
    [FSK_GL_CAMERA_SHADER] = {sprite_vert, camera_frag,
        .defines = {"EXTERNAL", "YCBCR", "REDUCED", "BGRA", "GREY"},
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_texture", "u_chroma_texture"},
        .uniforms = UNIFORMS(UNIFORM(camera, rgb_from_stored, 16), UNIFORM(camera, chroma_scale, 2),
                             UNIFORM(camera, tap_counts, 2), UNIFORM(camera, tap_steps, 4))},
    [FSK_GL_VIDEO_PLANE_SHADER] = {video_plane_vert, video_plane_frag,
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_texture"},
        .uniforms = UNIFORMS(UNIFORM(video_plane, offsets, 4), UNIFORM(video_plane, weights, 16))},
#if FSK_WITH_3D
    [FSK_GL_MESH_SHADER] = {mesh_vert, mesh_frag,
        .defines = {MESH_FEATURES},
        .attributes = {"a_position", "a_normal", "a_uv", "a_color"}, MESH_INPUTS},
    [FSK_GL_DETAILED_MESH_SHADER] = {mesh_vert, mesh_frag,
        .defines = {MESH_FEATURES},
        .attributes = {"a_position", "a_normal", "a_uv", "a_color", "a_tangent", "a_second_uv"},
        MESH_INPUTS},
    [FSK_GL_OCCLUDER_SHADER] = {occluder_vert, occluder_frag,
        .attributes = {"a_position"},
        .uniforms = UNIFORMS(UNIFORM(mesh, clip_from_mesh, 16))},
    [FSK_GL_SHADOW_SHADER] = {shadow_vert, shadow_frag,
        .attributes = {"a_position", "a_color"},
        .samplers = {"u_texture"},
        .uniforms = UNIFORMS(UNIFORM(shadow, clip_from_mesh, 16), UNIFORM(shadow, shadow_from_mesh, 16),
                             UNIFORM(shadow, strength, 1))},
    [FSK_GL_SHADOW_BLUR_SHADER] = {quad_vert, shadow_blur_frag,
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_texture"},
        .uniforms = UNIFORMS(UNIFORM(shadow, steps, 4))},
    [FSK_GL_PROBE_SHADER] = {quad_vert, probe_frag,
        .attributes = {"a_position", "a_uv_opacity"},
        .samplers = {"u_picture", "u_previous"},
        .uniforms = UNIFORMS(UNIFORM(masked, parameters, 16))},
#endif
#if FSK_WITH_EFFECTS
    [FSK_GL_COPY_SHADER] = {pass_vert, copy_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_BLUR_SHADER] = {pass_vert, blur_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_SKIN_BLUR_SHADER] = {pass_vert, skin_blur_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_SMOOTH_SHADER] = {pass_vert, smooth_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_MAKEUP_SHADER] = {pass_vert, makeup_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_BLEND_SHADER] = {pass_vert, blend_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_MASK_SHADER] = {pass_vert, mask_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_PAINT_SHADER] = {pass_vert, paint_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_MATTE_SHADER] = {pass_vert, matte_frag, .defines = {"MASKED"}, PASS_INPUTS},
    [FSK_GL_LOOKUP_SHADER] = {pass_vert, lookup_frag, .defines = {"MASKED"}, PASS_INPUTS},
#endif
};
// clang-format on
