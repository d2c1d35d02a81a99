// The order of a layer's meshes: solid ones as they are added, then see-through ones from far to
// near.
#pragma once

#include "draw/list.h"

/// Alpha from here up is 255 in a byte.
#define FSK_FULL_ALPHA (254.5f / 255.0f)

/// Adds a mesh to the list now, or keeps it for later. A larger `depth` is farther away.
/// With `partly_solid`, the places where a blended mesh has full alpha hide what lies behind them.
void fsk_mesh_order_add(fsk_list_builder *list, const fsk_draw_mesh *mesh, float depth,
                        bool partly_solid);

/// Adds the kept meshes to the list.
void fsk_mesh_order_finish(fsk_list_builder *list);
