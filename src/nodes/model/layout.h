// Splits an asset's primitives into parts for 16-bit indices, and makes their buffers.
#pragma once

#include "nodes/model/asset.h"

/// Fills in the rest of an asset that has its `model` and `moves`. Until their textures are loaded,
/// the parts' materials name the model's images. Fails only for lack of memory.
fsk_result fsk_asset_lay_out(fsk_asset *asset, fsk_resources *resources);
