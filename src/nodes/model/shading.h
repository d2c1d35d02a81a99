// From a glTF material to a draw list's, and the shaders that those need.
#pragma once

#include "nodes/model/asset.h"

/// Its textures are the model's images.
fsk_draw_material fsk_shading_of(const fsk_primitive *primitive);

/// Lists the material's indices of textures, and returns their count.
int fsk_shading_textures(fsk_draw_material *material, int32_t *textures[FSK_MAP_COUNT + 2]);

/// Fills in the resources' `mesh_needs`, for parts whose surfaces are final. Fails only for lack of
/// memory.
fsk_result fsk_shading_finish(fsk_asset *assets, size_t count, bool matches_camera,
                              fsk_resources *resources);
