// The table of shaders. To add one, put its source in shaders/, name it and its uniforms here, and
// give it a row in shaders.c.
#pragma once

#include "gl/saved_state.h"

typedef enum fsk_gl_shader {
    FSK_GL_SPRITE_SHADER = 0,
    FSK_GL_TINTED_SPRITE_SHADER,
    FSK_GL_CAMERA_SHADER,
    FSK_GL_VIDEO_PLANE_SHADER,
    FSK_GL_MESH_SHADER,
    FSK_GL_DETAILED_MESH_SHADER, ///< The same, with the attributes of fsk_detail_vertex.
    FSK_GL_OCCLUDER_SHADER,
    FSK_GL_SHADOW_SHADER,
    FSK_GL_SHADOW_BLUR_SHADER,
    FSK_GL_PROBE_SHADER,
    // In the order of fsk_pass_shader:
    FSK_GL_COPY_SHADER,
    FSK_GL_BLUR_SHADER,
    FSK_GL_SKIN_BLUR_SHADER,
    FSK_GL_SMOOTH_SHADER,
    FSK_GL_MAKEUP_SHADER,
    FSK_GL_BLEND_SHADER,
    FSK_GL_MASK_SHADER,
    FSK_GL_PAINT_SHADER,
    FSK_GL_MATTE_SHADER,
    FSK_GL_LOOKUP_SHADER,
} fsk_gl_shader;

// A shader's feature bits, and the values of its uniforms. The sources say what each means.

enum {
    FSK_GL_MASKED = 1 << 0, ///< Of sprites and passes.
    FSK_GL_SPRITE_TINTED = 1 << 1,
    FSK_GL_MASKS_UNIT = 3,
};
typedef struct fsk_gl_masked_uniforms {
    const float *within, *behind;
    const float *picture_from_clip; ///< Of sprites.
    const float *parameters;        ///< Of passes.
} fsk_gl_masked_uniforms;

enum {
    FSK_GL_CAMERA_EXTERNAL = 1 << 0,
    FSK_GL_CAMERA_YCBCR = 1 << 1,
    FSK_GL_CAMERA_REDUCED = 1 << 2,
    FSK_GL_CAMERA_BGRA = 1 << 3,
    FSK_GL_CAMERA_GREY = 1 << 4,
};
typedef struct fsk_gl_camera_uniforms {
    const float *rgb_from_stored, *chroma_scale, *tap_counts, *tap_steps;
} fsk_gl_camera_uniforms;

typedef struct fsk_gl_video_plane_uniforms {
    const float *offsets, *weights;
} fsk_gl_video_plane_uniforms;

enum {
    FSK_GL_MESH_TINT = FSK_MESH_MATCHED << 1, ///< The other bits are the draw list's.
    // A mesh's texture units. Those before them are by fsk_map_kind.
    FSK_GL_BASE_UNIT = FSK_MAP_COUNT,
    FSK_GL_EMISSION_UNIT,
    FSK_GL_ENVIRONMENT_UNIT,
    FSK_GL_PROBE_UNIT,
};
typedef struct fsk_gl_mesh_uniforms {
    const float *clip_from_mesh, *eye_from_mesh, *light_from_mesh, *has_surface;
    const float *light_slope, *light_products, *light_squares, *probe_scales;
    const float *base_color, *emission, *attenuation, *surface, *alpha;
    const float *normal_scale, *occlusion_strength, *second_uvs, *emission_second_uv;
} fsk_gl_mesh_uniforms;

typedef struct fsk_gl_shadow_uniforms {
    const float *clip_from_mesh, *shadow_from_mesh, *strength, *steps;
} fsk_gl_shadow_uniforms;

enum {
    FSK_GL_MAX_FEATURES = 15,
    FSK_GL_MAX_UNIFORMS = 17,
    FSK_GL_MAX_UNIFORM_FLOATS = 96, ///< Of one shader together.
};

typedef struct fsk_gl_uniform {
    const char *name;
    uint8_t floats; ///< 1 to 4 for a float or vector, 9 or 16 for a matrix.
    uint8_t offset; ///< Of the pointer to its value, in the shader's struct of uniforms.
} fsk_gl_uniform;

/// Each array ends where its names do.
typedef struct fsk_gl_shader_row {
    const char *vertex, *fragment;
    const char *defines[FSK_GL_MAX_FEATURES];      ///< One for each feature bit.
    const char *attributes[FSK_GL_MAX_ATTRIBUTES]; ///< By location.
    const char *samplers[FSK_GL_MAX_UNITS];        ///< By texture unit, with gaps.
    const fsk_gl_uniform *uniforms;
} fsk_gl_shader_row;

extern const fsk_gl_shader_row fsk_gl_shaders[];

/// A program is a shader compiled with a set of its feature bits, when a context first needs it.
typedef struct fsk_gl_variant {
    fsk_gl_shader shader;
    unsigned features;
} fsk_gl_variant;

static inline fsk_gl_variant fsk_gl_pass_variant(fsk_pass_shader shader, unsigned features) {
    return (fsk_gl_variant){(fsk_gl_shader)(FSK_GL_COPY_SHADER + (int)shader), features};
}

/// It has an attribute more than the plain sprite, and so a row of its own.
#define FSK_GL_TINTED_SPRITES ((fsk_gl_variant){FSK_GL_TINTED_SPRITE_SHADER, FSK_GL_SPRITE_TINTED})

bool fsk_gl_has_program(const fsk_renderer *renderer, fsk_gl_variant variant);
/// Does nothing if the context has the program already.
fsk_result fsk_gl_build_program(fsk_renderer *renderer, fsk_gl_variant variant, fsk_error *error);
/// Makes a built program current and enables its attributes. `uniforms` is the shader's struct of
/// them, or NULL if it has none.
void fsk_gl_use_program(fsk_renderer *renderer, fsk_gl_variant variant, const void *uniforms);
void fsk_gl_delete_programs(fsk_renderer *renderer);
