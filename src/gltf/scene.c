// The primitives of the default scene: which node shows which geometry, under which skin.
#include "gltf/accessor.h"
#include "gltf/fields.h"
#include "gltf/limits.h"
#include "gltf/loader.h"

#include <string.h>

static void read_skin(fsk_gltf_loader *loader, const cJSON *json, fsk_model_skin *skin) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_gltf_required(gltf, json, "joints");
    const cJSON *joints = fsk_gltf_array(gltf, json, "joints");
    const uint32_t count = (uint32_t)cJSON_GetArraySize(joints);
    fsk_gltf_within(gltf, joints, count, FSK_MAX_JOINTS, "joints");
    skin->joints = FSK_GLTF_NEW(gltf, &loader->model->arena, int32_t, count);
    skin->lowest_joint = FSK_MAX_JOINTS;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, joints) {
        const int32_t node = fsk_gltf_index(gltf, item, &gltf->lists[FSK_GLTF_NODES]);
        if (node == FSK_GLTF_NONE || !skin->joints) {
            return;
        }
        const int32_t joint = loader->nodes[node].joint;
        skin->lowest_joint = joint < skin->lowest_joint ? joint : skin->lowest_joint;
        skin->highest_joint = joint > skin->highest_joint ? joint : skin->highest_joint;
        skin->joints[skin->joint_count++] = joint;
    }
    const cJSON *field = fsk_json_member(json, "inverseBindMatrices");
    const fsk_gltf_accessor *matrices = fsk_gltf_accessor_at(gltf, field, 16, 0);
    if (matrices && matrices->count < count) {
        FSK_GLTF_REFUSE(gltf, field, "has %u matrices for %u joints", matrices->count, count);
    }
    skin->inverse_binds =
        (const fsk_matrix *)fsk_gltf_floats(gltf, &loader->model->arena, matrices);
}

static bool are_equal(const fsk_model_skin *a, const fsk_model_skin *b) {
    return a->joint_count == b->joint_count && a->inverse_binds && b->inverse_binds &&
           memcmp(a->joints, b->joints, a->joint_count * sizeof *a->joints) == 0 &&
           memcmp((const void *)a->inverse_binds, (const void *)b->inverse_binds,
                  a->joint_count * sizeof *a->inverse_binds) == 0;
}

// Some exporters repeat a skin for each mesh. Those that follow each other share a palette.
static fsk_model_skin *skin_of(fsk_gltf_loader *loader, const cJSON *node) {
    const int32_t index = fsk_gltf_reference(&loader->gltf, node, "skin", FSK_GLTF_SKINS);
    if (index == FSK_GLTF_NONE) {
        return NULL;
    }
    fsk_model_skin *skin = &loader->skins[index];
    if (!skin->joints) {
        read_skin(loader, loader->gltf.lists[FSK_GLTF_SKINS].at[index], skin);
    }
    if (fsk_gltf_failed(&loader->gltf) || !loader->last_skin ||
        !are_equal(loader->last_skin, skin)) {
        loader->last_skin = skin;
    }
    return loader->last_skin;
}

static const fsk_gltf_geometry *geometries_of(fsk_gltf_loader *loader, fsk_gltf_mesh *mesh,
                                              bool has_skin) {
    fsk_gltf *gltf = &loader->gltf;
    if (!mesh->geometries[has_skin]) {
        fsk_gltf_geometry *geometries =
            FSK_GLTF_NEW(gltf, &gltf->scratch, fsk_gltf_geometry, mesh->primitives.count);
        for (uint32_t i = 0; geometries && i < mesh->primitives.count; i++) {
            fsk_gltf_read_geometry(loader, mesh->primitives.at[i], has_skin, &geometries[i]);
        }
        mesh->geometries[has_skin] = geometries;
    }
    return fsk_gltf_failed(gltf) ? NULL : mesh->geometries[has_skin];
}

static void add_parts(fsk_gltf_loader *loader, uint32_t node_index) {
    fsk_model *model = loader->model;
    const fsk_gltf_node *node = &loader->nodes[node_index];
    fsk_model_skin *skin = skin_of(loader, loader->gltf.lists[FSK_GLTF_NODES].at[node_index]);
    const fsk_gltf_geometry *geometries = geometries_of(loader, node->mesh, skin != NULL);
    for (uint32_t i = 0; geometries && i < node->mesh->primitives.count; i++) {
        const fsk_gltf_geometry *geometry = &geometries[i];
        if (!geometry->primitive.mesh) {
            continue;
        }
        loader->part_geometries[model->info.primitive_count] = geometry;
        fsk_model_part *part = &model->parts[model->info.primitive_count++];
        part->mesh = geometry->mesh;
        model->meshes[part->mesh].user_count++;
        part->primitive = geometry->primitive;
        part->primitive.node = node_index;
        part->primitive.index_in_mesh = i;
        part->primitive.joint = node->joint;
        part->primitive.first_weight = node->first_weight;
        part->palette_joints = &part->primitive.joint;
        if (!skin || !part->primitive.skinned) {
            continue;
        }
        part->skin = skin;
        part->palette_joints = skin->joints;
        part->inverse_binds = skin->inverse_binds;
        const uint32_t palette_count = model->meshes[part->mesh].palette_count;
        skin->used_count = palette_count > skin->used_count ? palette_count : skin->used_count;
        if (palette_count > skin->joint_count) {
            FSK_GLTF_REFUSE(&loader->gltf, geometry->json,
                            "uses the joint index %u, but skins[%td] has only %u joints",
                            palette_count - 1, skin - loader->skins, skin->joint_count);
        }
    }
}

void fsk_gltf_read_scene(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model *model = loader->model;
    const uint32_t node_count = gltf->lists[FSK_GLTF_NODES].count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        count += loader->nodes[i].mesh ? loader->nodes[i].mesh->primitives.count : 0;
    }
    fsk_gltf_within(gltf, NULL, count, FSK_GLTF_MAX_PRIMITIVES, "primitives in its scene");
    model->parts = FSK_GLTF_NEW(gltf, &model->arena, fsk_model_part, count);
    model->meshes = FSK_GLTF_NEW(gltf, &model->arena, fsk_model_mesh, count);
    loader->part_geometries = FSK_GLTF_NEW(gltf, &gltf->scratch, const fsk_gltf_geometry *, count);
    for (uint32_t joint = 0; joint < node_count && !fsk_gltf_failed(gltf); joint++) {
        if (loader->nodes[loader->joint_nodes[joint]].mesh) {
            add_parts(loader, loader->joint_nodes[joint]);
        }
    }
}
