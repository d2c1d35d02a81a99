// The models of one pack. They are loaded together, since they share files, textures and a budget.
#pragma once

#include "nodes/model/binding.h"

typedef struct fsk_model_set {
    fsk_allocator allocator;
    fsk_asset *assets; ///< Nodes that name the same file share one.
    size_t asset_count;
    fsk_part occluder;
    const fsk_lighting *lighting;
    fsk_draw_light light;
    int shadow_buffer;
    fsk_templates *templates;
} fsk_model_set;

/// The call for a pack's first model node loads all of them. Textures are scaled down to fit the
/// budget, and meshes that do not fit are refused.
fsk_result fsk_model_set_load(fsk_node *node, const fsk_load_context *context);
void fsk_model_set_unload(fsk_node *node);
