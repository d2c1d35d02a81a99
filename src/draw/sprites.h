// Draws the frame of a node as a quad, or on a flat mesh.
#pragma once

#include "draw/context.h"

/// Adds what one sprite takes to a list's capacity.
void fsk_sprite_capacity(size_t vertex_count, size_t index_count, size_t *capacity);

/// Image space runs from (0, 0) at the untrimmed frame's top-left to (1, 1).
void fsk_draw_quad(fsk_draw_context *context, mat4 picture_from_image);

/// `positions` are in picture space, and `uvs` in image space. The frame must be untrimmed.
void fsk_draw_flat_mesh(fsk_draw_context *context, const fsk_mask_template *mesh, vec2 *positions);
