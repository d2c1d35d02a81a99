#include "gltf/loader.h"

#include "gltf/uri.h"

static void make_tables(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_arena *scratch = &gltf->scratch;
    const fsk_gltf_items *lists = gltf->lists;
    loader->nodes = FSK_GLTF_NEW(gltf, scratch, fsk_gltf_node, lists[FSK_GLTF_NODES].count);
    loader->joint_nodes = FSK_GLTF_NEW(gltf, scratch, uint32_t, lists[FSK_GLTF_NODES].count);
    loader->meshes = FSK_GLTF_NEW(gltf, scratch, fsk_gltf_mesh, lists[FSK_GLTF_MESHES].count);
    loader->skins =
        FSK_GLTF_NEW(gltf, &loader->model->arena, fsk_model_skin, lists[FSK_GLTF_SKINS].count);
    // The extra entry is for the default material.
    loader->materials =
        FSK_GLTF_NEW(gltf, scratch, const fsk_gltf_material *, lists[FSK_GLTF_MATERIALS].count + 1);
    loader->image_numbers = FSK_GLTF_NEW(gltf, scratch, uint32_t, lists[FSK_GLTF_IMAGES].count);
    loader->model->images =
        FSK_GLTF_NEW(gltf, &loader->model->arena, fsk_model_image, lists[FSK_GLTF_IMAGES].count);
}

// Checks unused images too, so that the options do not change which files are accepted.
static void check_image_uris(fsk_gltf_loader *loader) {
    const fsk_gltf_items *images = &loader->gltf.lists[FSK_GLTF_IMAGES];
    for (uint32_t i = 0; i < images->count; i++) {
        fsk_gltf_check_uri(&loader->gltf, images->at[i]);
    }
}

void fsk_gltf_load(fsk_gltf_loader *loader) {
    static void (*const steps[])(fsk_gltf_loader *) = {
        make_tables,         check_image_uris,       fsk_gltf_read_tree,  fsk_gltf_read_skeleton,
        fsk_gltf_read_scene, fsk_gltf_measure_scene, fsk_gltf_read_clips, fsk_gltf_list_ignored,
    };
    for (size_t i = 0; i < FSK_COUNT_OF(steps) && !fsk_gltf_failed(&loader->gltf); i++) {
        steps[i](loader);
    }
}
