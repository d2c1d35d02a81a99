// Measures the model at rest. Baking derives its tolerance from these sizes.
#include "gltf/fields.h"
#include "gltf/limits.h"
#include "gltf/loader.h"

#include <cglm/cglm.h>

static float reach_of(const fsk_model_part *part, const fsk_gltf_geometry *geometry,
                      uint32_t palette_count, const fsk_matrix *matrices) {
    float reach = 0;
    for (uint32_t i = 0; i < palette_count; i++) {
        vec3 *box = geometry->boxes[i];
        if (!glm_aabb_isvalid(box)) {
            continue;
        }
        fsk_skin_matrix matrix;
        fsk_palette_build(matrices, &part->palette_joints[i],
                          part->inverse_binds ? &part->inverse_binds[i] : NULL, 1, &matrix);
        const float *origin = &matrices[part->palette_joints[i]].m[12];
        for (int corner = 0; corner < 8; corner++) {
            vec4 point = {box[corner & 1][0], box[corner >> 1 & 1][1], box[corner >> 2][2], 1};
            vec3 offset;
            for (int axis = 0; axis < 3; axis++) {
                offset[axis] = glm_vec4_dot(matrix.rows[axis], point) - origin[axis];
            }
            reach = fmaxf(reach, glm_vec3_norm(offset));
        }
    }
    return reach;
}

static void count_vertices(fsk_gltf_loader *loader) {
    fsk_model *model = loader->model;
    uint64_t total = 0;
    for (uint32_t i = 0; i < model->info.primitive_count; i++) {
        const fsk_primitive *primitive = &model->parts[i].primitive;
        const uint64_t count = primitive->vertex_count;
        total += count;
        if (count > model->info.max_vertex_count) {
            model->info.max_vertex_count = primitive->vertex_count;
        }
        const uint64_t palette_count = model->meshes[model->parts[i].mesh].palette_count;
        fsk_gltf_count_work(&loader->gltf, loader->part_geometries[i]->json,
                            count * primitive->weight_count / 8 + palette_count * 16);
    }
    fsk_gltf_within(&loader->gltf, NULL, total, FSK_GLTF_MAX_SCENE_VERTICES,
                    "vertices in its scene");
}

static void measure_part(fsk_gltf_loader *loader, fsk_instance *instance, uint32_t index,
                         vec3 *points) {
    fsk_gltf *gltf = &loader->gltf;
    fsk_model *model = loader->model;
    const fsk_model_part *part = &model->parts[index];
    const fsk_vertex_output output =
        FSK_INIT(fsk_vertex_output, .positions = points[0], .stride_bytes = sizeof *points);
    if (!fsk_gltf_check(gltf, NULL, fsk_instance_deform(instance, index, &output, gltf->error))) {
        return;
    }
    if (index == 0) {
        glm_vec3_copy(points[0], model->info.bounds_min);
        glm_vec3_copy(points[0], model->info.bounds_max);
    }
    // Distances get squared, so these are the largest that still give finite results.
    const float max_coordinate = 1e18f;
    for (uint32_t i = 0; i < part->primitive.vertex_count; i++) {
        glm_vec3_minv(points[i], model->info.bounds_min, model->info.bounds_min);
        glm_vec3_maxv(points[i], model->info.bounds_max, model->info.bounds_max);
        if (!(glm_vec3_norm_one(points[i]) < max_coordinate)) {
            fsk_gltf_fail(gltf, FSK_ERROR_LIMIT,
                          gltf->lists[FSK_GLTF_NODES].at[part->primitive.node],
                          "has a vertex past the limit of %g units from the origin; check its "
                          "scale and positions",
                          max_coordinate);
            return;
        }
    }
    loader->reach = fmaxf(loader->reach, reach_of(part, loader->part_geometries[index],
                                                  model->meshes[part->mesh].palette_count,
                                                  fsk_instance_matrices(instance)));
}

void fsk_gltf_measure_scene(fsk_gltf_loader *loader) {
    fsk_gltf *gltf = &loader->gltf;
    const fsk_model *model = loader->model;
    count_vertices(loader);
    vec3 *points = FSK_GLTF_NEW(gltf, &gltf->scratch, vec3, model->info.max_vertex_count);
    if (!points) {
        return;
    }
    fsk_instance *instance = NULL;
    fsk_gltf_check(gltf, NULL,
                   fsk_instance_create(model, &model->arena.allocator, &instance, gltf->error));
    for (uint32_t i = 0; i < model->info.primitive_count && !fsk_gltf_failed(gltf); i++) {
        measure_part(loader, instance, i, points);
    }
    fsk_instance_destroy(instance);
}
