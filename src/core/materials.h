// What the builder of a draw list and the renderer both work out about materials and lights.
#pragma once

#include <facesticker/draw_list.h>

/// With the bits that its older fields imply.
static inline uint32_t fsk_material_features(const fsk_draw_material *material) {
    return material->features | (material->base_texture >= 0 ? FSK_MESH_BASE_MAP : 0) |
           (material->emission_texture >= 0 ? FSK_MESH_EMISSION_MAP : 0) |
           (material->surface == FSK_SURFACE_MASKED ? FSK_MESH_MASKED : 0) |
           (material->unlit          ? FSK_MESH_UNLIT
            : material->double_sided ? FSK_MESH_TWO_SIDED
                                     : 0);
}

static inline bool fsk_features_need_details(uint32_t features) {
    return features & (FSK_MESH_NORMAL_MAP | FSK_MESH_SECOND_UV);
}

/// Adds ambient light, and a soft light of which a surface gets 1/3 + c/2 + c²/6, where c is the
/// cosine between its normal and `direction`.
static inline void fsk_light_add(fsk_draw_light *light, const float direction[3],
                                 const float color[3], const float ambient[3]) {
    for (int i = 0; i < 9; i++) {
        const float along = direction[i / 3];
        light->irradiance[0][i] += color[i % 3] * along / 2;
        light->irradiance[1][i] += color[i % 3] * along * direction[(i / 3 + 1) % 3] / 3;
        light->irradiance[2][i] += color[i % 3] * (2 + along * along) / 6 + ambient[i % 3];
    }
}
