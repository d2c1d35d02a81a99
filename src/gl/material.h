// Sets the program, the uniforms and the textures that shade a mesh.
#pragma once

#include "gl/mesh.h"

void fsk_gl_use_material(fsk_renderer *renderer, fsk_gl_layer_job *job, const fsk_draw_mesh *mesh,
                         fsk_gl_variant variant);
