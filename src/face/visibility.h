// Removes what cannot be seen of the mask's triangles, so that they need no depth buffer.
#pragma once

#include "face/flat_mesh.h"

/// `mesh` has the mask's vertices. Adds the parts of its triangles that face the viewer and that
/// nothing covers, so that each pixel is drawn once.
void fsk_add_visible_triangles(fsk_flat_mesh *mesh);
