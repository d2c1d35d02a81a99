// Collects the steps that reshape faces, and draws the picture on a grid that they bend.
#pragma once

#include "draw/effects/passes.h"

void fsk_warp_capacity(size_t step_count, size_t *capacity);

/// For the context's face, with the node's mask.
void fsk_warp_add(fsk_draw_context *context, const fsk_warp_step *step);

/// Adds the passes, and completes the context's warp.
void fsk_warp_finish(fsk_draw_context *context);
