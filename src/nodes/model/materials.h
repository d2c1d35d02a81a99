// The properties that a model node has for its named materials: `tint.NAME` and `picture.NAME`.
#pragma once

#include "nodes/model/binding.h"

/// Numbers the first FSK_MAX_NAMED_MATERIALS names among the materials of an asset's parts.
void fsk_materials_find(fsk_asset *asset);

/// For a node that has its binding. Fails only for lack of memory.
fsk_result fsk_materials_add_properties(fsk_model_node *model, fsk_arena *arena);

/// Gives a part's material the tints and the picture of the node being drawn.
void fsk_materials_apply(const fsk_draw_context *context, const fsk_part *part,
                         fsk_draw_material *material, bool *partly_solid);
