// Draws the meshes of a layer, and makes only the GL calls that change something.
#pragma once

#include "gl/renderer.h"
#include "gl/shaders.h"

#include <cglm/types.h>

/// A run of a layer's commands, and where they are drawn.
typedef struct fsk_gl_layer_job {
    const fsk_draw_list *list;
    fsk_draw_layer layer;
    uint32_t first, end;
    bool has_tinted_glass;
    bool is_for_shadow;
    /// From the list's clip space to the framebuffer's. For a shadow it takes (x, y, w, 1).
    mat4 target_from_clip;

    /// What GL has now, or zero if that is unknown. Zero it before the first mesh.
    struct {
        fsk_gl_resource vertices[3]; ///< The buffers of shapes, surfaces and details.
        GLuint index_buffer, textures[FSK_GL_MAX_UNITS];
        GLenum front_face, culled_face;
        unsigned color_mask, depth_mask, blending; ///< One more than the setting.
    } known;
} fsk_gl_layer_job;

typedef enum fsk_gl_mesh_pass {
    FSK_GL_WHOLE_MESH = 0, ///< As its surface says.
    FSK_GL_MESH_DEPTH,     ///< Only a solid mesh's depth.
    FSK_GL_MESH_COLOR,     ///< Then its colour, blended.
    FSK_GL_MESH_HUE,       ///< Only what glass multiplies the target by.
} fsk_gl_mesh_pass;

/// Lists the programs for a set of FSK_MESH_ bits, and returns their count.
int fsk_gl_mesh_variants(uint32_t features, fsk_gl_variant variants[2]);

bool fsk_gl_is_tinted_glass(const fsk_draw_mesh *mesh);

/// Makes what the mesh needs, so that drawing it cannot fail.
fsk_result fsk_gl_prepare_mesh(fsk_renderer *renderer, const fsk_draw_mesh *mesh, fsk_error *error);

/// It may leave the colour mask off.
void fsk_gl_draw_mesh(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                      fsk_gl_mesh_pass pass);
