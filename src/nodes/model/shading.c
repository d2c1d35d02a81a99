#include "nodes/model/shading.h"

#include "core/materials.h"

#include <math.h>
#include <string.h>

// From these roughnesses up, a reflection is hardly sharper than the irradiance.
#define MATTE_FROM 0.8f
#define MATTE_METAL_FROM 0.95f

static fsk_draw_map map_of(const fsk_model_texture *texture, const fsk_primitive *primitive) {
    static const fsk_wrap wraps[] = {[FSK_MODEL_WRAP_CLAMP] = FSK_WRAP_CLAMP,
                                     [FSK_MODEL_WRAP_REPEAT] = FSK_WRAP_REPEAT,
                                     [FSK_MODEL_WRAP_MIRROR] = FSK_WRAP_MIRROR};
    return (fsk_draw_map){texture->image,
                          {wraps[texture->wrap[0]], wraps[texture->wrap[1]]},
                          texture->nearest,
                          texture->uses_second_uvs && primitive->second_uvs};
}

static bool are_equal(const fsk_draw_map *a, const fsk_draw_map *b) {
    return a->texture == b->texture && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1] &&
           a->uses_second_uv == b->uses_second_uv;
}

static void add_maps(const fsk_primitive *primitive, fsk_draw_material *material) {
    const fsk_model_material *from = primitive->material;
    fsk_draw_map *maps = material->maps;
    maps[FSK_MAP_METAL] = map_of(&from->metal_texture, primitive);
    maps[FSK_MAP_NORMAL] = map_of(&from->normal_texture, primitive);
    maps[FSK_MAP_OCCLUSION] = map_of(&from->occlusion_texture, primitive);
    maps[FSK_MAP_TRANSMISSION] = map_of(&from->transmission_texture, primitive);
    const bool is_packed = maps[FSK_MAP_METAL].texture >= 0 &&
                           are_equal(&maps[FSK_MAP_METAL], &maps[FSK_MAP_OCCLUSION]);
    const bool counts[FSK_MAP_COUNT] = {[FSK_MAP_METAL] = true,
                                        [FSK_MAP_NORMAL] = primitive->has_tangents,
                                        [FSK_MAP_OCCLUSION] = !is_packed,
                                        [FSK_MAP_TRANSMISSION] = from->transmission > 0};
    bool has_second_uv = material->emission_uses_second_uv;
    for (int kind = 0; kind < FSK_MAP_COUNT; kind++) {
        if (counts[kind] && maps[kind].texture >= 0) {
            material->features |= 1U << kind;
            has_second_uv |= maps[kind].uses_second_uv;
        }
    }
    material->features |=
        (is_packed ? FSK_MESH_PACKED_OCCLUSION : 0) | (has_second_uv ? FSK_MESH_SECOND_UV : 0);
}

static void add_lit_surface(const fsk_primitive *primitive, fsk_draw_material *material) {
    const fsk_model_material *from = primitive->material;
    material->emission_texture = from->emission_texture.image;
    material->emission_uses_second_uv = map_of(&from->emission_texture, primitive).uses_second_uv;
    memcpy(material->emission, from->emission, sizeof material->emission);
    memcpy(material->attenuation, from->attenuation, sizeof material->attenuation);
    material->metallic = from->metallic;
    material->roughness = from->roughness;
    material->normal_scale = from->normal_scale;
    material->occlusion_strength = from->occlusion_strength;
    material->transmission = from->transmission;
    const float amplitude = (fabsf(from->ior) - 1) / (fabsf(from->ior) + 1);
    material->reflectance = amplitude * amplitude;
    add_maps(primitive, material);

    const bool has_metal_map = material->features & FSK_MESH_METAL_MAP;
    if (has_metal_map || from->roughness < (from->metallic > 0 ? MATTE_METAL_FROM : MATTE_FROM)) {
        material->features |= FSK_MESH_GLOSSY;
    }
    if (from->transmission > 0 && (has_metal_map || from->metallic < 1)) {
        material->features |=
            FSK_MESH_GLASS | (from->alpha_mode == FSK_ALPHA_MASK ? FSK_MESH_MASKED : 0);
        material->ignores_alpha = from->alpha_mode != FSK_ALPHA_BLEND;
        material->surface = FSK_SURFACE_BLENDED;
    }
}

fsk_draw_material fsk_shading_of(const fsk_primitive *primitive) {
    static const fsk_surface surfaces[] = {[FSK_ALPHA_OPAQUE] = FSK_SURFACE_OPAQUE,
                                           [FSK_ALPHA_MASK] = FSK_SURFACE_MASKED,
                                           [FSK_ALPHA_BLEND] = FSK_SURFACE_BLENDED};
    const fsk_model_material *from = primitive->material;
    const fsk_draw_map color = map_of(
        from->base_texture.image >= 0 ? &from->base_texture : &from->emission_texture, primitive);
    fsk_draw_material material = {
        .surface = surfaces[from->alpha_mode],
        .base_texture = from->base_texture.image,
        .emission_texture = FSK_NONE,
        .wrap = {color.wrap[0], color.wrap[1]},
        .alpha_cutoff = from->alpha_cutoff,
        .nearest = color.nearest,
        .unlit = from->unlit,
        .double_sided = from->double_sided,
    };
    memcpy(material.base_color, from->base_color, sizeof material.base_color);
    if (from->alpha_mode == FSK_ALPHA_OPAQUE) {
        material.base_color[3] = 1;
    }
    // KHR_materials_unlit shows the base colour alone. The rest is there for viewers that lack it.
    if (!from->unlit) {
        add_lit_surface(primitive, &material);
    }
    return material;
}

int fsk_shading_textures(fsk_draw_material *material, int32_t *textures[FSK_MAP_COUNT + 2]) {
    int count = 0;
    textures[count] = &material->base_texture;
    count += material->base_texture >= 0;
    textures[count] = &material->emission_texture;
    count += material->emission_texture >= 0;
    for (int kind = 0; kind < FSK_MAP_COUNT; kind++) {
        textures[count] = &material->maps[kind].texture;
        count += (int)(material->features >> kind & 1U);
    }
    return count;
}

static void add_need(fsk_resources *resources, uint32_t features) {
    size_t index = 0;
    while (index < resources->mesh_need_count && resources->mesh_needs[index] != features) {
        index++;
    }
    resources->mesh_needs[index] = features;
    resources->mesh_need_count += index == resources->mesh_need_count;
}

fsk_result fsk_shading_finish(fsk_asset *assets, size_t count, bool matches_camera,
                              fsk_resources *resources) {
    size_t part_count = 0;
    for (size_t i = 0; i < count; i++) {
        part_count += assets[i].part_count;
    }
    resources->mesh_needs = FSK_ARENA_NEW(&resources->arena, uint32_t, 2 * part_count);
    for (const fsk_asset *asset = assets; resources->mesh_needs && asset != assets + count;
         asset++) {
        for (size_t i = 0; i < asset->part_count; i++) {
            fsk_part *part = &asset->parts[i];
            fsk_draw_material *material = &part->mesh.material;
            material->features |= matches_camera && !material->unlit ? FSK_MESH_MATCHED : 0;
            add_need(resources, fsk_material_features(material));
            // The app's picture may make it partly solid too.
            if (part->partly_solid || (part->primitive->material->alpha_mode == FSK_ALPHA_BLEND &&
                                       material->base_texture >= 0)) {
                add_need(resources, fsk_material_features(material) | FSK_MESH_MASKED);
            }
        }
    }
    return resources->mesh_needs ? FSK_OK : FSK_ERROR_MEMORY;
}
