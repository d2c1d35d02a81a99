// The triangle mesh that a face mask is warped over. fsk_get_mask_template has its UVs and indices.
#pragma once

#include "face/head.h"

enum {
    FSK_MASK_VERTEX_COUNT = 127,
    FSK_MASK_TRIANGLE_COUNT = 182,
};

/// The vertices after the landmarks, where trackers have no points: forehead, cheeks and chin.
extern const fsk_head_spot fsk_mask_extra_vertices[FSK_MASK_VERTEX_COUNT - FSK_LANDMARK_COUNT];

/// Lays the template's vertices on a head, in its pixels.
void fsk_mask_mesh_fit(const fsk_head *head, float positions[FSK_MASK_VERTEX_COUNT][2]);
