// A pack's 3D nodes once loaded.
#ifndef FSK_PACK_3D_MODELS_H
#define FSK_PACK_3D_MODELS_H

#include "pack/3d/role.h"

struct fsk_pack_models {
    fsk_arena arena;
    fsk_asset *assets; ///< Nodes that name the same file share one.
    size_t asset_count;
    fsk_role *roles; ///< One a node.
    fsk_buffer_shelf shelf;
    fsk_part occluder;
    fsk_draw_texture *textures;
    size_t texture_count;
    fsk_templates *templates;
};

#endif
