// The nodes' rest transforms and morph weights, as an fsk_skeleton.
#include "gltf/fields.h"
#include "gltf/limits.h"
#include "gltf/loader.h"

#include <cglm/cglm.h>

// An axis with zero scale has no direction. Any direction that is perpendicular to the other axes
// gives the same matrix.
static void complete_axes(mat3 axes, const float scale[3]) {
    int first = 0;
    while (first < 3 && scale[first] == 0) {
        first++;
    }
    if (first == 3) {
        glm_mat3_identity(axes);
        return;
    }
    const int second = (first + 1) % 3;
    const int third = (first + 2) % 3;
    if (scale[second] == 0 && scale[third] == 0) {
        glm_vec3_crossn(axes[first], fabsf(axes[first][0]) < 0.5f ? GLM_XUP : GLM_YUP, axes[third]);
    }
    if (scale[second] == 0) {
        glm_vec3_cross(axes[third], axes[first], axes[second]);
    } else if (scale[third] == 0) {
        glm_vec3_cross(axes[first], axes[second], axes[third]);
    }
}

// glm_decompose divides by the scales, and zero is how exporters hide a node.
static void decompose(mat4 matrix, fsk_transform *transform) {
    mat3 axes;
    for (int i = 0; i < 3; i++) {
        const float length = hypotf(hypotf(matrix[i][0], matrix[i][1]), matrix[i][2]);
        transform->scale[i] = length;
        glm_vec3_divs(matrix[i], length > 0 ? length : 1, axes[i]);
    }
    complete_axes(axes, transform->scale);
    if (glm_mat3_det(axes) < 0) {
        transform->scale[0] = -transform->scale[0];
        glm_vec3_negate(axes[0]);
    }
    glm_mat3_quat(axes, transform->rotation);
    glm_vec3_copy(matrix[3], transform->translation);
}

static fsk_transform read_transform(fsk_gltf *gltf, const cJSON *node) {
    fsk_transform transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    mat4 matrix;
    if (fsk_gltf_numbers(gltf, node, "matrix", (float *)matrix, 16)) {
        decompose(matrix, &transform);
    } else {
        fsk_gltf_numbers(gltf, node, "translation", transform.translation, 3);
        fsk_gltf_numbers(gltf, node, "rotation", transform.rotation, 4);
        fsk_gltf_numbers(gltf, node, "scale", transform.scale, 3);
    }
    glm_quat_normalize(transform.rotation);
    return transform;
}

static void read_target_names(fsk_gltf_loader *loader, const cJSON *json, fsk_gltf_mesh *mesh) {
    // `extras.targetNames` is not in the specification, but Blender and other exporters use it.
    const cJSON *names = fsk_json_member(fsk_json_member(json, "extras"), "targetNames");
    const cJSON *name = names ? names->child : NULL;
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        mesh->target_names[i] =
            fsk_gltf_copy_text(&loader->gltf, &loader->model->arena, cJSON_GetStringValue(name));
        name = name ? name->next : NULL;
    }
}

// Reads only a mesh's primitive list and morph weights, not its vertices.
static fsk_gltf_mesh *mesh_of(fsk_gltf_loader *loader, const cJSON *node) {
    fsk_gltf *gltf = &loader->gltf;
    const int32_t index = fsk_gltf_reference(gltf, node, "mesh", FSK_GLTF_MESHES);
    if (index == FSK_GLTF_NONE) {
        return NULL;
    }
    fsk_gltf_mesh *mesh = &loader->meshes[index];
    if (mesh->weights) {
        return mesh;
    }
    const cJSON *json = gltf->lists[FSK_GLTF_MESHES].at[index];
    mesh->primitives = fsk_gltf_objects(gltf, json, "primitives", FSK_GLTF_MAX_PRIMITIVES);
    for (uint32_t i = 0; i < mesh->primitives.count; i++) {
        const cJSON *targets = fsk_gltf_array(gltf, mesh->primitives.at[i], "targets");
        const uint32_t count = (uint32_t)cJSON_GetArraySize(targets);
        fsk_gltf_within(gltf, targets, count, FSK_MAX_MORPH_TARGETS, "morph targets");
        mesh->target_count = count > mesh->target_count ? count : mesh->target_count;
    }
    mesh->weights = FSK_GLTF_NEW(gltf, &gltf->scratch, float, mesh->target_count);
    mesh->target_names = FSK_GLTF_NEW(gltf, &gltf->scratch, const char *, mesh->target_count);
    if (!mesh->weights || !mesh->target_names) {
        return NULL;
    }
    if (mesh->target_count > 0) {
        fsk_gltf_numbers(gltf, json, "weights", mesh->weights, mesh->target_count);
        read_target_names(loader, json, mesh);
    }
    return mesh;
}

static void read_weights(fsk_gltf_loader *loader, fsk_skeleton_desc *desc) {
    fsk_gltf *gltf = &loader->gltf;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_NODES];
    for (uint32_t i = 0; i < items->count; i++) {
        fsk_gltf_node *node = &loader->nodes[i];
        node->mesh = node->in_scene ? mesh_of(loader, items->at[i]) : NULL;
        node->first_weight = desc->weight_count;
        desc->weight_count += node->mesh ? node->mesh->target_count : 0;
    }
    fsk_gltf_within(gltf, NULL, desc->weight_count, FSK_MAX_MORPH_WEIGHTS, "morph weights");
    float *weights = FSK_GLTF_NEW(gltf, &gltf->scratch, float, desc->weight_count);
    const char **names =
        FSK_GLTF_NEW(gltf, &loader->model->arena, const char *, desc->weight_count);
    for (uint32_t i = 0; weights && names && i < items->count; i++) {
        const fsk_gltf_node *node = &loader->nodes[i];
        if (!node->mesh || node->mesh->target_count == 0) {
            continue;
        }
        for (uint32_t target = 0; target < node->mesh->target_count; target++) {
            weights[node->first_weight + target] = node->mesh->weights[target];
            names[node->first_weight + target] = node->mesh->target_names[target];
        }
        fsk_gltf_numbers(gltf, items->at[i], "weights", weights + node->first_weight,
                         node->mesh->target_count);
    }
    desc->rest_weights = weights;
    loader->model->weight_names = names;
}

void fsk_gltf_read_skeleton(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model *model = loader->model;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_NODES];
    int32_t *parents = FSK_GLTF_NEW(gltf, &gltf->scratch, int32_t, items->count);
    fsk_transform *rest = FSK_GLTF_NEW(gltf, &gltf->scratch, fsk_transform, items->count);
    const char **names = FSK_GLTF_NEW(gltf, &gltf->scratch, const char *, items->count);
    model->node_joints = FSK_GLTF_NEW(gltf, &model->arena, int32_t, items->count);
    for (uint32_t i = 0; i < items->count && !fsk_gltf_failed(gltf); i++) {
        const fsk_gltf_node *node = &loader->nodes[i];
        model->node_joints[i] = node->joint;
        parents[node->joint] =
            node->parent == FSK_GLTF_NONE ? FSK_NO_JOINT : loader->nodes[node->parent].joint;
        rest[node->joint] = read_transform(gltf, items->at[i]);
        names[node->joint] = fsk_gltf_text(gltf, items->at[i], "name", NULL);
    }
    fsk_skeleton_desc desc = FSK_INIT(fsk_skeleton_desc, .joint_count = items->count,
                                      .parents = parents, .rest = rest, .names = names);
    read_weights(loader, &desc);
    if (!fsk_gltf_failed(gltf)) {
        fsk_gltf_check(
            gltf, NULL,
            fsk_skeleton_create(&desc, &model->arena.allocator, &model->skeleton, gltf->error));
        model->info.skeleton = model->skeleton;
    }
}
