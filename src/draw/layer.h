// A depth layer: the meshes on one face that can hide each other.
#pragma once

#include "draw/context.h"

/// Adds what a node with this many meshes takes to a list's capacity, with a layer of its own.
void fsk_layer_capacity(size_t mesh_count, size_t *capacity);

void fsk_layer_begin(fsk_draw_context *context);

/// `mesh` needs its `clip_from_mesh`, whose depth the layer fills in. `bounds` are the lowest and
/// highest corners of its vertices. Extends `box_px` by where it is drawn.
void fsk_layer_add_mesh(fsk_draw_context *context, const fsk_draw_mesh *mesh, float bounds[2][3],
                        bool partly_solid, fsk_box *box_px);

void fsk_layer_end(fsk_draw_context *context, const fsk_lighting *lighting);
