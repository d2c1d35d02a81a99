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
    const int32_t index = fsk_gltf_reference(&loader->gltf, texture, "source", FSK_GLTF_IMAGES);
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

static fsk_model_texture read_texture(fsk_gltf_loader *loader, const cJSON *use) {
    fsk_gltf *gltf = &loader->gltf;
    const cJSON *texture = fsk_gltf_referred(gltf, use, "index", FSK_GLTF_TEXTURES);
    const cJSON *sampler = fsk_gltf_referred(gltf, texture, "sampler", FSK_GLTF_SAMPLERS);
    return (fsk_model_texture){
        .image = image_of(loader, texture),
        .wrap = {read_wrap(gltf, sampler, "wrapS"), read_wrap(gltf, sampler, "wrapT")},
        .nearest = fsk_gltf_integer(gltf, sampler, "magFilter", 0) == NEAREST,
    };
}

static void read_uv_mapping(fsk_gltf *gltf, const cJSON *use, fsk_gltf_material *material) {
    const cJSON *transform = fsk_gltf_extension(use, "KHR_texture_transform");
    material->uv_set =
        fsk_gltf_integer(gltf, transform, "texCoord", fsk_gltf_integer(gltf, use, "texCoord", 0));
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    fsk_gltf_numbers(gltf, transform, "offset", offset, 2);
    fsk_gltf_numbers(gltf, transform, "scale", scale, 2);
    const float angle = fsk_gltf_number(gltf, transform, "rotation", 0);
    const float rows[2][3] = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                              {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    memcpy(material->uv_transform, rows, sizeof rows);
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

    const cJSON *base = fsk_json_member(surface, glossy ? "diffuseTexture" : "baseColorTexture");
    const cJSON *emission = fsk_json_member(json, "emissiveTexture");
    material->base_texture = read_texture(loader, base);
    material->emission_texture = read_texture(loader, emission);
    read_uv_mapping(gltf, base ? base : emission, read);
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
