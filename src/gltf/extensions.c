#include "gltf/extensions.h"

#include "gltf/fields.h"

#include <string.h>

#define WITHOUT_COMPRESSION                                                                        \
    "export it again with compression off, or decompress it with `gltf-transform copy in.glb "     \
    "out.glb`"
#define WITH_PLAIN_TEXTURES "export it again with PNG or JPEG textures"

// Extensions that a file may require. `advice` is NULL for the supported ones.
static const struct {
    const char *name;
    const char *advice;
} EXTENSIONS[] = {
    {"KHR_mesh_quantization", NULL},
    {"KHR_texture_transform", NULL},
    {"KHR_materials_unlit", NULL},
    {"KHR_materials_emissive_strength", NULL},
    {"KHR_materials_pbrSpecularGlossiness", NULL},
    {"KHR_draco_mesh_compression", WITHOUT_COMPRESSION},
    {"EXT_meshopt_compression", WITHOUT_COMPRESSION},
    {"KHR_meshopt_compression", WITHOUT_COMPRESSION},
    {"KHR_texture_basisu", WITH_PLAIN_TEXTURES},
    {"EXT_texture_webp", WITH_PLAIN_TEXTURES},
    {"EXT_texture_avif", WITH_PLAIN_TEXTURES},
};

void fsk_gltf_require_extension(fsk_gltf *gltf, const char *name) {
    const char *advice = "export it again without that extension";
    for (size_t i = 0; i < FSK_COUNT_OF(EXTENSIONS); i++) {
        advice = strcmp(name, EXTENSIONS[i].name) == 0 ? EXTENSIONS[i].advice : advice;
    }
    if (advice) {
        fsk_gltf_fail(gltf, FSK_ERROR_UNSUPPORTED, NULL,
                      "requires the extension %.80s, which facesticker lacks; %s", name, advice);
    }
}

void fsk_gltf_check_required_extensions(fsk_gltf *gltf) {
    const cJSON *required = fsk_gltf_array(gltf, gltf->root, "extensionsRequired");
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, required) {
        fsk_gltf_require_extension(gltf, cJSON_IsString(item) ? item->valuestring : "");
    }
}
