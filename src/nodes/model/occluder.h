// The invisible head that hides what lies behind the real one.
#pragma once

#include "draw/context.h"
#include "nodes/model/asset.h"

/// Lays out what all heads share. Fails only for lack of memory.
fsk_result fsk_occluder_lay_out(fsk_part *part, fsk_resources *resources);

/// Adds what one head takes to a list's capacity.
void fsk_occluder_capacity(size_t *capacity);

/// Gives a copy of that part the vertices of the context's face, as fsk_head_mesh_make has them.
void fsk_occluder_fit(fsk_part *part, const fsk_draw_context *context);
