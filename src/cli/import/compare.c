#include "import/compare.h"

#include "toolkit/failure.h"

#include <cglm/cglm.h>

#include <stdlib.h>

// One of the two models, posed.
typedef struct side {
    const fsk_model *model;
    fsk_instance *instance;
    vec3 *points;
} side;

fsk_result measure_extents(const fsk_model *model, double *extent, double *node_extents,
                           fsk_error *error) {
    fsk_instance *instance = NULL;
    TRY(fsk_instance_create(model, NULL, &instance, error));
    fsk_model_info info = *fsk_model_get_info(model);
    fsk_matrix *matrices = fsk_instance_matrices(instance);
    const uint32_t joint_count = fsk_skeleton_joint_count(info.skeleton);
    for (uint32_t i = 0; info.primitive_count == 0 && i < joint_count; i++) {
        glm_vec3_minv(info.bounds_min, &matrices[i].m[12], info.bounds_min);
        glm_vec3_maxv(info.bounds_max, &matrices[i].m[12], info.bounds_max);
    }
    *extent = glm_vec3_distance(info.bounds_min, info.bounds_max);
    for (uint32_t node = 0; node < joint_count; node++) {
        const int32_t parent =
            fsk_skeleton_parent(info.skeleton, fsk_model_node_joint(model, node));
        vec3 scales = {1, 1, 1};
        if (parent != FSK_NO_JOINT) {
            glm_decompose_scalev((vec4 *)matrices[parent].m, scales);
        }
        node_extents[node] = glm_vec3_max(scales) > 0 ? *extent / glm_vec3_max(scales) : 0;
    }
    fsk_instance_destroy(instance);
    return FSK_OK;
}

static fsk_result open_side(side *opened, fsk_error *error) {
    opened->points = calloc(fsk_model_get_info(opened->model)->max_vertex_count + 1, sizeof(vec3));
    return opened->points ? fsk_instance_create(opened->model, NULL, &opened->instance, error)
                          : OUT_OF_MEMORY(error);
}

// Raises `*squared` to the largest squared distance at this time.
static fsk_result compare_at(const side sides[2], uint32_t clip, float time_s, float *squared,
                             fsk_error *error) {
    for (const side *each = sides; each < sides + 2; each++) {
        TRY(fsk_clip_sample(fsk_model_get_clip(each->model, clip), time_s,
                            fsk_instance_pose(each->instance), error));
        fsk_instance_update(each->instance);
    }
    const fsk_model_info *info = fsk_model_get_info(sides[0].model);
    for (uint32_t i = 0; i < fsk_skeleton_joint_count(info->skeleton); i++) {
        *squared =
            fmaxf(*squared, glm_vec3_distance2(&fsk_instance_matrices(sides[0].instance)[i].m[12],
                                               &fsk_instance_matrices(sides[1].instance)[i].m[12]));
    }
    for (uint32_t primitive = 0; primitive < info->primitive_count; primitive++) {
        for (const side *each = sides; each < sides + 2; each++) {
            const fsk_vertex_output output = FSK_INIT(
                fsk_vertex_output, .positions = each->points[0], .stride_bytes = sizeof(vec3));
            TRY(fsk_instance_deform(each->instance, primitive, &output, error));
        }
        const uint32_t count = fsk_model_get_primitive(sides[0].model, primitive)->vertex_count;
        for (uint32_t i = 0; i < count; i++) {
            *squared =
                glm_max(glm_vec3_distance2(sides[0].points[i], sides[1].points[i]), *squared);
        }
    }
    return FSK_OK;
}

static int compare_times(const void *first, const void *second) {
    return (*(const float *)first > *(const float *)second) -
           (*(const float *)first < *(const float *)second);
}

fsk_result measure_clip_error(const fsk_model *before, const fsk_model *after, uint32_t clip,
                              float *times_s, size_t time_count, double *distance,
                              fsk_error *error) {
    *distance = 0;
    if (time_count == 0) {
        return FSK_OK;
    }
    qsort(times_s, time_count, sizeof *times_s, compare_times);
    side sides[2] = {{.model = before}, {.model = after}};
    fsk_result result = open_side(&sides[0], error);
    if (result == FSK_OK) {
        result = open_side(&sides[1], error);
    }
    float squared = 0;
    for (size_t i = 1; result == FSK_OK && i < time_count; i++) {
        if (times_s[i] == times_s[i - 1]) {
            continue;
        }
        result = compare_at(sides, clip, (times_s[i - 1] + times_s[i]) / 2, &squared, error);
        if (result == FSK_OK) {
            result = compare_at(sides, clip, times_s[i], &squared, error);
        }
    }
    for (const side *each = sides; each < sides + 2; each++) {
        fsk_instance_destroy(each->instance);
        free(each->points);
    }
    *distance = sqrtf(squared);
    return result;
}
