// Draws the frame of a node as a quad, or on a flat mesh.
#pragma once

#include "draw/context.h"
#include "face/flat_mesh.h"

/// Adds what one sprite takes to a list's capacity.
void fsk_sprite_capacity(size_t vertex_count, size_t index_count, size_t *capacity);

/// The mip level for a frame that is drawn at this size.
const fsk_cell *fsk_choose_cell(const fsk_frame *frame, float width_px, float height_px);

/// As fsk_list_add_sprite, with the node's blend and tint.
fsk_sprite_vertex *fsk_add_sprite(const fsk_draw_context *context, int texture, size_t vertex_count,
                                  const uint16_t *indices, size_t index_count);

/// Reports the quad as the node's placement, and gives its matrix into clip space and its size in
/// the output. Returns false if it cannot be drawn.
bool fsk_report_quad(fsk_draw_context *context, mat4 picture_from_image, mat4 mvp, vec2 size_px);

/// Image space runs from (0, 0) at the untrimmed frame's top-left to (1, 1). The frame's file
/// covers `frame_box` of it.
void fsk_draw_quad(fsk_draw_context *context, mat4 picture_from_image, fsk_box frame_box);

/// The same, without what the context's head hides. `depth_px`, as in fsk_face_surface, is
/// the depth of the points to which `picture_from_image` gives a w of 1.
void fsk_draw_quad_behind_head(fsk_draw_context *context, mat4 picture_from_image,
                               fsk_box frame_box, float depth_px);

/// The mesh is in picture space, and its u and v in image space. The frame must be untrimmed.
void fsk_draw_flat_mesh(fsk_draw_context *context, const fsk_flat_mesh *mesh);
