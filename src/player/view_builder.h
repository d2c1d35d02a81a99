// What building a view keeps of its slots and their nodes.
#pragma once

#include "player/build.h"

/// One slot in one view.
typedef struct fsk_view_slot {
    const fsk_scene *scene;
    int first_texture, first_picture, first_buffer;
    uint32_t mask_bits[FSK_MAX_MASKS]; ///< The list's bit for each mask of its pack.
    /// By the view's faces: the slot's rank for each, or FSK_MAX_FACES, and its face index.
    uint8_t ranks[FSK_MAX_FACES], indices[FSK_MAX_FACES];
} fsk_view_slot;

typedef struct fsk_view_node {
    uint8_t slot, node;
} fsk_view_node;

typedef struct fsk_view_builder {
    fsk_draw_context context;
    fsk_view_faces *faces;
    fsk_head unwarped[FSK_MAX_FACES];
    fsk_view_slot slots[FSK_SLOT_COUNT];
    int node_count;
    fsk_view_node nodes[FSK_SLOT_COUNT * FSK_MAX_NODES]; ///< Of all slots, in drawing order.
} fsk_view_builder;

/// Draws all nodes: the effects on the camera picture, then the rest on the faces that those leave.
void fsk_draw_nodes(fsk_view_builder *builder);
