// Draws the frame of a node as a quad, or on a flat mesh.
#pragma once

#include "draw/context.h"
#include "face/flat_mesh.h"

/// Adds what one sprite takes to a list's capacity.
void fsk_sprite_capacity(size_t vertex_count, size_t index_count, size_t *capacity);

/// Image space runs from (0, 0) at the untrimmed frame's top-left to (1, 1).
void fsk_draw_quad(fsk_draw_context *context, mat4 picture_from_image);

/// The same, without what the context's head hides. `depth_px`, as in fsk_face_surface, is
/// the depth of the points to which `picture_from_image` gives a w of 1.
void fsk_draw_quad_behind_head(fsk_draw_context *context, mat4 picture_from_image, float depth_px);

/// The mesh is in picture space, and its u and v in image space. The frame must be untrimmed.
void fsk_draw_flat_mesh(fsk_draw_context *context, const fsk_flat_mesh *mesh);
