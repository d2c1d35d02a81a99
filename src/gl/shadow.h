// The soft shadow of a layer's meshes on the face.
#pragma once

#include "gl/mesh.h"

/// Darkens the host's target. `view` has the layer as the light sees it, in a square at its start.
fsk_result fsk_gl_cast_shadow(fsk_renderer *renderer, fsk_gl_layer_job *job,
                              const fsk_gl_texture *view, int32_t side_px, fsk_error *error);
