#include "nodes/model/padding.h"

#include "draw/texels.h"

// Looks at the middle of each triangle.
static bool lies_on_transparent_texel(const fsk_part *part, const fsk_image *image) {
    const fsk_primitive *primitive = part->primitive;
    const fsk_wrap *wrap = part->mesh.material.wrap;
    for (size_t triangle = 0; triangle < primitive->triangle_count; triangle++) {
        float uv[2] = {0.0f, 0.0f};
        for (size_t corner = 0; corner < 3 && primitive->uvs; corner++) {
            const size_t vertex = primitive->indices[triangle * 3 + corner];
            uv[0] += primitive->uvs[vertex * 2] / 3.0f;
            uv[1] += primitive->uvs[vertex * 2 + 1] / 3.0f;
        }
        const size_t texel =
            fsk_texel_index(uv[1], wrap[1], image->height_px) * (size_t)image->width_px +
            fsk_texel_index(uv[0], wrap[0], image->width_px);
        if (image->pixels[texel * 4 + 3] == 0) {
            return true;
        }
    }
    return false;
}

bool fsk_texture_wants_padding(const fsk_asset *asset, int texture, const fsk_image *image) {
    bool alpha_is_used = false;
    for (size_t index = 0; index < asset->part_count; index++) {
        const fsk_part *part = &asset->parts[index];
        const fsk_draw_material *material = &part->mesh.material;
        const bool is_base = material->base_texture == texture;
        const bool repeats_primitive = index > 0 && part[-1].primitive == part->primitive;
        if (is_base && material->surface != FSK_SURFACE_OPAQUE && !material->ignores_alpha) {
            alpha_is_used = true;
        } else if ((is_base || material->emission_texture == texture) && !repeats_primitive &&
                   lies_on_transparent_texel(part, image)) {
            return false;
        }
    }
    return alpha_is_used;
}
