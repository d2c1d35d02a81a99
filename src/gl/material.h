// Sets the program, the uniforms and the textures that shade a mesh.
#pragma once

#include "gl/mesh.h"

void fsk_gl_use_material(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                         fsk_gl_variant variant);

/// Gives the matrix from a mesh's space to (x, y, w, 1) of clip space.
void fsk_gl_drop_depth(const float clip_from_mesh[16], mat4 without_depth);
