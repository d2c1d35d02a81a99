// The pictures of a pack's models, as textures that core OpenGL ES 2.0 can repeat and mipmap.
#pragma once

#include "nodes/model/asset.h"
#include "nodes/node.h"

/// Decodes them into the resources at the nearest power-of-two size, or as much less as the budget
/// demands for the pixels and one GPU copy with mipmaps. Equal files become one texture. The
/// parts' materials then name these textures.
fsk_result fsk_model_textures_load(fsk_asset *assets, size_t count, const fsk_load_context *context,
                                   fsk_error *error);
