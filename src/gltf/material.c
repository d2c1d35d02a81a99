// Materials, and the textures and images that they use.
#include "gltf/fields.h"
#include "gltf/loader.h"
#include "gltf/uri.h"

#include <cglm/cglm.h>

#include <stdio.h>
#include <string.h>

// glTF's samplers use OpenGL's constants.
enum {
    NEAREST = 9728,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static const char *const ALPHA_MODES[] = {
    [FSK_ALPHA_OPAQUE] = "OPAQUE", [FSK_ALPHA_MASK] = "MASK", [FSK_ALPHA_BLEND] = "BLEND", NULL};

static void read_image(fsk_gltf_loader *loader, int32_t index, fsk_model_image *image) {
    fsk_gltf *gltf = &loader->gltf;
    const cJSON *json = gltf->lists[FSK_GLTF_IMAGES].at[index];
    const fsk_gltf_bytes bytes = fsk_gltf_read_image(gltf, json);
    uint8_t *copy = FSK_GLTF_NEW(gltf, &loader->model->arena, uint8_t, bytes.size);
    if (!copy) {
        return;
    }
    image->bytes = memcpy(copy, bytes.data, bytes.size);
    image->size_bytes = bytes.size;
    char place[32];
    snprintf(place, sizeof place, "images[%d]", index);
    const char *uri = fsk_gltf_text(gltf, json, "uri", place);
    image->name =
        fsk_gltf_copy_text(gltf, &loader->model->arena, fsk_gltf_is_data_uri(uri) ? place : uri);
}

static int32_t image_of(fsk_gltf_loader *loader, const cJSON *texture) {
    const cJSON *webp = FSK_WITH_WEBP ? fsk_gltf_extension(texture, "EXT_texture_webp") : NULL;
    const int32_t index =
        fsk_gltf_reference(&loader->gltf, webp ? webp : texture, "source", FSK_GLTF_IMAGES);
    if (index == FSK_GLTF_NONE || loader->options.skip_images) {
        return -1;
    }
    if (loader->image_numbers[index] == 0) {
        read_image(loader, index, &loader->model->images[loader->model->info.image_count]);
        loader->image_numbers[index] = ++loader->model->info.image_count;
    }
    return (int32_t)loader->image_numbers[index] - 1;
}

static fsk_model_wrap read_wrap(fsk_gltf *gltf, const cJSON *sampler, const char *key) {
    switch (fsk_gltf_integer(gltf, sampler, key, 0)) {
    case CLAMP_TO_EDGE:
        return FSK_MODEL_WRAP_CLAMP;
    case MIRRORED_REPEAT:
        return FSK_MODEL_WRAP_MIRROR;
    default:
        return FSK_MODEL_WRAP_REPEAT;
    }
}

static fsk_gltf_uv_mapping read_uv_mapping(fsk_gltf *gltf, const cJSON *use) {
    const cJSON *transform = fsk_gltf_extension(use, "KHR_texture_transform");
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    fsk_gltf_numbers(gltf, transform, "offset", offset, 2);
    fsk_gltf_numbers(gltf, transform, "scale", scale, 2);
    const float angle = fsk_gltf_number(gltf, transform, "rotation", 0);
    return (fsk_gltf_uv_mapping){
        fsk_gltf_integer(gltf, transform, "texCoord", fsk_gltf_integer(gltf, use, "texCoord", 0)),
        {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
         {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}}};
}

static bool are_equal(fsk_gltf_uv_mapping a, fsk_gltf_uv_mapping b) {
    return a.set == b.set && glm_vec3_eqv(a.transform[0], b.transform[0]) &&
           glm_vec3_eqv(a.transform[1], b.transform[1]);
}

// Returns 0 or 1. A third mapping gets one of the first two: that of its UV set, if there is one.
static int add_mapping(fsk_gltf_loader *loader, fsk_gltf_material *material, const cJSON *use) {
    const fsk_gltf_uv_mapping mapping = read_uv_mapping(&loader->gltf, use);
    int index = 0;
    while (index < material->mapping_count && !are_equal(material->mappings[index], mapping)) {
        index++;
    }
    if (index == 2) {
        loader->has_third_mapping = true;
        return material->mappings[0].set != mapping.set;
    }
    material->mappings[index] = mapping;
    material->mapping_count = FSK_MAX(material->mapping_count, index + 1);
    return index;
}

static fsk_model_texture read_texture(fsk_gltf_loader *loader, fsk_gltf_material *material,
                                      const cJSON *use) {
    fsk_gltf *gltf = &loader->gltf;
    const cJSON *texture = fsk_gltf_referred(gltf, use, "index", FSK_GLTF_TEXTURES);
    const cJSON *sampler = fsk_gltf_referred(gltf, texture, "sampler", FSK_GLTF_SAMPLERS);
    return (fsk_model_texture){
        .image = image_of(loader, texture),
        .wrap = {read_wrap(gltf, sampler, "wrapS"), read_wrap(gltf, sampler, "wrapT")},
        .nearest = fsk_gltf_integer(gltf, sampler, "magFilter", 0) == NEAREST,
        .uses_second_uvs = use && add_mapping(loader, material, use),
    };
}

static float read_fraction(fsk_gltf *gltf, const cJSON *parent, const char *key, float fallback) {
    return glm_clamp_zo(fsk_gltf_number(gltf, parent, key, fallback));
}

static void read_glass(fsk_gltf_loader *loader, const cJSON *json, fsk_gltf_material *read) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model_material *material = &read->material;
    const cJSON *transmission = fsk_gltf_extension(json, "KHR_materials_transmission");
    material->transmission = read_fraction(gltf, transmission, "transmissionFactor", 0);
    material->transmission_texture =
        read_texture(loader, read, fsk_json_member(transmission, "transmissionTexture"));
    material->ior =
        fsk_gltf_number(gltf, fsk_gltf_extension(json, "KHR_materials_ior"), "ior", 1.5f);

    const cJSON *volume = fsk_gltf_extension(json, "KHR_materials_volume");
    const float distances = fsk_gltf_number(gltf, volume, "thicknessFactor", 0) /
                            fsk_gltf_number(gltf, volume, "attenuationDistance", INFINITY);
    glm_vec3_one(material->attenuation);
    fsk_gltf_numbers(gltf, volume, "attenuationColor", material->attenuation, 3);
    for (int i = 0; i < 3; i++) {
        material->attenuation[i] =
            powf(glm_clamp_zo(material->attenuation[i]), fmaxf(distances, 0));
    }
}

// `json` is NULL for an unlit material, which then reads no more pictures than it shows.
static void read_lit_surface(fsk_gltf_loader *loader, const cJSON *json, fsk_gltf_material *read) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model_material *material = &read->material;
    const cJSON *glossy = fsk_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *surface = glossy ? NULL : fsk_json_member(json, "pbrMetallicRoughness");
    material->metallic = read_fraction(gltf, surface, "metallicFactor", glossy ? 0 : 1);
    material->roughness = read_fraction(gltf, surface, "roughnessFactor", 1);
    // Its glossiness is only a factor on that of its texture, which is not read.
    if (glossy && !fsk_json_member(glossy, "specularGlossinessTexture")) {
        material->roughness = 1 - read_fraction(gltf, glossy, "glossinessFactor", 1);
    }
    const cJSON *normal = fsk_json_member(json, "normalTexture");
    const cJSON *occlusion = fsk_json_member(json, "occlusionTexture");
    material->normal_scale = fsk_gltf_number(gltf, normal, "scale", 1);
    material->occlusion_strength = read_fraction(gltf, occlusion, "strength", 1);
    material->normal_texture = read_texture(loader, read, normal);
    material->metal_texture =
        read_texture(loader, read, fsk_json_member(surface, "metallicRoughnessTexture"));
    material->occlusion_texture = read_texture(loader, read, occlusion);
    read_glass(loader, json, read);
}

static void read_material(fsk_gltf_loader *loader, const cJSON *json, fsk_gltf_material *read) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model_material *material = &read->material;
    material->name =
        fsk_gltf_copy_text(gltf, &loader->model->arena, fsk_gltf_text(gltf, json, "name", NULL));
    material->alpha_mode = fsk_gltf_choice(gltf, json, "alphaMode", ALPHA_MODES);
    material->alpha_cutoff = fsk_gltf_number(gltf, json, "alphaCutoff", 0.5f);
    material->double_sided = cJSON_IsTrue(fsk_json_member(json, "doubleSided"));
    material->unlit = fsk_gltf_extension(json, "KHR_materials_unlit") != NULL;

    // Many older models have their colour only in this extension.
    const cJSON *glossy = fsk_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const cJSON *surface = glossy ? glossy : fsk_json_member(json, "pbrMetallicRoughness");
    glm_vec4_one(material->base_color);
    fsk_gltf_numbers(gltf, surface, glossy ? "diffuseFactor" : "baseColorFactor",
                     material->base_color, 4);

    const cJSON *strength = fsk_gltf_extension(json, "KHR_materials_emissive_strength");
    fsk_gltf_numbers(gltf, json, "emissiveFactor", material->emission, 3);
    glm_vec3_scale(material->emission, fsk_gltf_number(gltf, strength, "emissiveStrength", 1),
                   material->emission);

    read->mappings[0] = read_uv_mapping(gltf, NULL);
    material->base_texture = read_texture(
        loader, read, fsk_json_member(surface, glossy ? "diffuseTexture" : "baseColorTexture"));
    material->emission_texture =
        read_texture(loader, read, fsk_json_member(json, "emissiveTexture"));
    read_lit_surface(loader, material->unlit ? NULL : json, read);
}

const fsk_gltf_material *fsk_gltf_material_of(fsk_gltf_loader *loader, const cJSON *primitive) {
    fsk_gltf *gltf = &loader->gltf;
    const int32_t index = fsk_gltf_reference(gltf, primitive, "material", FSK_GLTF_MATERIALS);
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_MATERIALS];
    const fsk_gltf_material **known =
        &loader->materials[index == FSK_GLTF_NONE ? items->count : (uint32_t)index];
    if (!*known) {
        fsk_gltf_material *material =
            FSK_GLTF_NEW(gltf, &loader->model->arena, fsk_gltf_material, 1);
        if (material) {
            read_material(loader, index == FSK_GLTF_NONE ? NULL : items->at[index], material);
        }
        *known = material;
    }
    return fsk_gltf_failed(gltf) ? NULL : *known;
}
