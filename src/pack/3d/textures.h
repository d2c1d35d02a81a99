// The pictures of a pack's models, as textures that core OpenGL ES 2.0 can repeat and mipmap.
#ifndef FSK_PACK_3D_TEXTURES_H
#define FSK_PACK_3D_TEXTURES_H

#include "pack/3d/models.h"

/// Gives them the nearest power-of-two size, or as much less as `budget_bytes` demands.
/// That covers the pixels and one GPU copy with mipmaps, whose size is added to `gpu_bytes`.
fsk_result fsk_model_textures_plan(struct fsk_pack_models *models, int max_side_px,
                                   size_t budget_bytes, size_t *gpu_bytes, fsk_error *error);

/// Fills one planned texture.
fsk_result fsk_model_texture_decode(struct fsk_pack_models *models, size_t index, fsk_error *error);

#endif
