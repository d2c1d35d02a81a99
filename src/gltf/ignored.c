// Says what a model's materials use that is not read.
#include "gltf/extensions.h"
#include "gltf/fields.h"
#include "gltf/loader.h"

#include <string.h>

// Of these extensions, the rest is read.
static const char *part_that_is_ignored(const char *name) {
    return strcmp(name, "KHR_materials_volume") == 0 ? "the refraction of KHR_materials_volume"
           : strcmp(name, "KHR_materials_pbrSpecularGlossiness") == 0
               ? "the specular colour of KHR_materials_pbrSpecularGlossiness"
               : name;
}

static bool add_names(fsk_gltf *gltf, const char *key, fsk_error *list, int *count) {
    bool has_any = false;
    const cJSON *names = fsk_json_member(gltf->root, key);
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, names) {
        if (cJSON_IsString(item) && fsk_gltf_ignores_material_extension(item->valuestring)) {
            has_any = true;
            if (!strstr(list->message, item->valuestring)) {
                fsk_error_append_name(list, part_that_is_ignored(item->valuestring), count);
            }
        }
    }
    return has_any;
}

void fsk_gltf_list_ignored(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model *model = loader->model;
    fsk_error list = {0};
    int count = 0;
    model->info.requires_ignored = add_names(gltf, "extensionsRequired", &list, &count);
    add_names(gltf, "extensionsUsed", &list, &count);
    if (loader->has_third_mapping) {
        fsk_error_append_name(&list, "a material's third UV set or transform", &count);
    }
    model->info.ignored = fsk_gltf_copy_text(gltf, &model->arena, list.message);
}
