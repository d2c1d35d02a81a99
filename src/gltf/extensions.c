#include "gltf/extensions.h"

#include "gltf/fields.h"

#include <string.h>

#define IMPORT_IT "convert it with `facesticker import`"
#define WITH_PLAIN_TEXTURES "export it again with PNG or JPEG textures"

// `advice` is NULL for an extension that is read.
static const struct {
    const char *name;
    const char *advice;
} EXTENSIONS[] = {
    {"KHR_mesh_quantization", NULL},
    {"KHR_texture_transform", NULL},
    {"KHR_materials_unlit", NULL},
    {"KHR_materials_emissive_strength", NULL},
    {"KHR_materials_transmission", NULL},
    {"KHR_materials_ior", NULL},
    {FSK_GLTF_DRACO, "it is compressed with Draco, so " IMPORT_IT},
    {"EXT_meshopt_compression", FSK_WITH_MESHOPT ? NULL : "FSK_WITH_MESHOPT is off, so " IMPORT_IT},
    {"KHR_meshopt_compression", FSK_WITH_MESHOPT ? NULL : "FSK_WITH_MESHOPT is off, so " IMPORT_IT},
    {"KHR_texture_basisu", WITH_PLAIN_TEXTURES},
    {"EXT_texture_webp", FSK_WITH_WEBP ? NULL : "FSK_WITH_WEBP is off, so " WITH_PLAIN_TEXTURES},
    {"EXT_texture_avif", WITH_PLAIN_TEXTURES},
};

static const char *advice_for(const char *name) {
    for (size_t i = 0; i < FSK_COUNT_OF(EXTENSIONS); i++) {
        if (strcmp(name, EXTENSIONS[i].name) == 0) {
            return EXTENSIONS[i].advice;
        }
    }
    return "export it again without that extension";
}

bool fsk_gltf_ignores_material_extension(const char *name) {
    return strstr(name, "_materials_") && advice_for(name);
}

void fsk_gltf_require_extension(fsk_gltf *gltf, const char *name) {
    const bool is_left_to_caller = gltf->caller_decodes_draco && strcmp(name, FSK_GLTF_DRACO) == 0;
    if (advice_for(name) && !is_left_to_caller && !fsk_gltf_ignores_material_extension(name)) {
        fsk_gltf_fail(gltf, FSK_ERROR_UNSUPPORTED, NULL,
                      "requires the extension %.80s, which facesticker lacks; %s", name,
                      advice_for(name));
    }
}

void fsk_gltf_check_required_extensions(fsk_gltf *gltf) {
    const cJSON *required = fsk_gltf_array(gltf, gltf->root, "extensionsRequired");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, required) {
        fsk_gltf_require_extension(gltf, cJSON_IsString(item) ? item->valuestring : "");
    }
}
