// Loading a pack's 3D nodes; all that the rest of the loader needs to know of them.
#ifndef FSK_PACK_3D_LOAD_H
#define FSK_PACK_3D_LOAD_H

#include "pack/loader.h"

typedef struct fsk_pack_models fsk_pack_models;

typedef struct fsk_models_summary {
    const fsk_draw_texture *textures; ///< With all rows due.
    size_t texture_count;
    size_t cpu_bytes, gpu_bytes; ///< Textures and one player's buffers included.
} fsk_models_summary;

/// Sets the pack's `models`. Textures are scaled down to fit the budget, and meshes that do not
/// fit are refused. Reports every failure to the loader's problems, and returns the first one's
/// code.
fsk_result fsk_pack_models_load(fsk_loader *pack_loader, size_t budget_bytes,
                                fsk_models_summary *summary);

/// Accepts NULL.
void fsk_pack_models_free(fsk_pack_models *models);

#endif
