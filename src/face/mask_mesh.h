// The triangles that a mask is drawn with: the visible skin, with smooth and soft edges.
#pragma once

#include "face/flat_mesh.h"
#include "face/surface.h"

/// How a mask's picture is laid out.
typedef enum fsk_uv_layout {
    FSK_UV_TEMPLATE,  ///< As fsk_get_mask_template.
    FSK_UV_MEDIAPIPE, ///< As fsk_get_surface_topology.
} fsk_uv_layout;

/// In the head's pixels. No two triangles overlap. The first vertices are the surface's.
void fsk_mask_mesh_make(fsk_surface_source source, fsk_uv_layout layout, fsk_flat_mesh *mesh);
