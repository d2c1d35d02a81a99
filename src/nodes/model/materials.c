#include "nodes/model/materials.h"

#include "image/color.h"

#include <stdio.h>
#include <string.h>

void fsk_materials_find(fsk_asset *asset) {
    for (size_t i = 0; i < asset->part_count; i++) {
        fsk_part *part = &asset->parts[i];
        const fsk_model_material *material = part->primitive->material;
        int index = 0;
        while (index < asset->material_count &&
               strcmp(asset->materials[index]->name, material->name) != 0) {
            index++;
        }
        part->material = material->name[0] && index < FSK_MAX_NAMED_MATERIALS ? index : FSK_NONE;
        if (part->material == asset->material_count) {
            asset->materials[asset->material_count++] = material;
        }
    }
}

static const char *join_key(fsk_arena *arena, const char *key, const char *material) {
    const size_t size = strlen(key) + strlen(material) + 2;
    char *text = fsk_arena_alloc(arena, size, 1);
    if (text) {
        snprintf(text, size, "%s.%s", key, material);
    }
    return text;
}

fsk_result fsk_materials_add_properties(fsk_model_node *model, fsk_arena *arena) {
    const fsk_asset *asset = model->binding->asset;
    fsk_property_field fields[2 * FSK_MAX_NAMED_MATERIALS];
    int count = 0;
    for (int index = 0; index < asset->material_count; index++) {
        const fsk_model_material *material = asset->materials[index];
        fsk_material_settings *settings = &model->materials[index];
        *settings = (fsk_material_settings){.tint = {1, 1, 1}, .picture = FSK_NONE};
        fields[count++] =
            (fsk_property_field){.key = join_key(arena, "tint", material->name),
                                 .type = FSK_PROPERTY_COLOR,
                                 .offset = (size_t)((char *)settings->tint - (char *)model),
                                 .max = 1};
        if (material->base_texture.image >= 0) {
            fields[count++] = (fsk_property_field){
                .key = join_key(arena, "picture", material->name),
                .type = FSK_PROPERTY_PICTURE,
                .offset = (size_t)((char *)&settings->picture - (char *)model),
                .use = material->alpha_mode == FSK_ALPHA_OPAQUE ? FSK_PICTURE_AS_OPAQUE_TEXTURE
                                                                : FSK_PICTURE_AS_TEXTURE};
        }
    }
    for (int index = 0; index < count; index++) {
        FSK_TRY(fields[index].key ? FSK_OK : FSK_ERROR_MEMORY);
    }
    return fsk_node_add_properties(&model->node, fields, count, arena);
}

static void apply_tint(const float tint[3], fsk_draw_material *material) {
    for (int channel = 0; channel < 3; channel++) {
        const float factor = tint[channel] < 1.0f ? fsk_linear_from_srgb(tint[channel]) : 1.0f;
        material->base_color[channel] *= factor;
        material->emission[channel] *= factor;
    }
}

void fsk_materials_apply(const fsk_draw_context *context, const fsk_part *part,
                         fsk_draw_material *material, bool *partly_solid) {
    const fsk_model_node *model = context->appearance->settings;
    apply_tint(model->node.tint, material);
    if (part->material == FSK_NONE) {
        return;
    }
    const fsk_material_settings *settings = &model->materials[part->material];
    apply_tint(settings->tint, material);
    if (settings->picture != FSK_NONE && material->base_texture != FSK_NONE) {
        material->base_texture = context->first_picture + settings->picture;
        // Loading made it opaque if its own texture was.
        if (part->primitive->material->alpha_mode == FSK_ALPHA_BLEND) {
            material->surface = FSK_SURFACE_BLENDED;
            *partly_solid = true;
        }
    }
}
