#include "nodes/model/asset.h"

#include <cglm/cglm.h>

#include <string.h>

bool fsk_primitive_is_rigid(const fsk_primitive *primitive) {
    return !primitive->skinned && primitive->weight_count == 0;
}

bool fsk_asset_deforms(const fsk_asset *asset, const fsk_primitive *primitive) {
    return asset->moves && !fsk_primitive_is_rigid(primitive) && primitive->triangle_count > 0;
}

bool fsk_primitive_needs_tangents(const fsk_primitive *primitive) {
    return primitive->has_tangents && primitive->material->normal_texture.image >= 0;
}

void fsk_write_primitive(const fsk_asset *asset, fsk_instance *posed, uint32_t index,
                         fsk_part_vertices to) {
    _Static_assert(sizeof *to.details == sizeof *to.shape, "skinning has one stride");
    const fsk_primitive *primitive = fsk_model_get_primitive(asset->model, index);
    for (size_t i = 0; to.details && i < primitive->vertex_count; i++) {
        to.details[i] = (fsk_detail_vertex){0};
        if (primitive->second_uvs) {
            memcpy(to.details[i].second_uv, &primitive->second_uvs[2 * i], sizeof(vec2));
        }
    }
    const fsk_vertex_output output = FSK_INIT(
        fsk_vertex_output, .positions = to.shape->position, .normals = to.shape->normal,
        .tangents =
            to.details && fsk_primitive_needs_tangents(primitive) ? to.details->tangent : NULL,
        .stride_bytes = sizeof *to.shape);
    if (fsk_primitive_is_rigid(primitive)) {
        const fsk_skin_job unmoved =
            FSK_INIT(fsk_skin_job, .positions = output.positions, .normals = output.normals,
                     .tangents = output.tangents, .stride_bytes = output.stride_bytes);
        fsk_mesh_skin(primitive->mesh, &unmoved, NULL);
    } else {
        fsk_instance_deform(posed, index, &output, NULL);
    }
}

void fsk_gather_vertices(fsk_part_vertices from, const uint32_t *chosen, size_t count,
                         fsk_part_vertices to) {
    for (size_t i = 0; i < count; i++) {
        to.shape[i] = from.shape[chosen[i]];
        if (to.details) {
            to.details[i] = from.details[chosen[i]];
        }
    }
}

static inline void include_vertex(const fsk_shape_vertex *vertex, vec4 bounds[2]) {
    // Four lanes, the last of them unused, so that the compiler uses one vector for each bound.
    vec4 position;
    memcpy(position, vertex, sizeof position);
    glm_vec4_minv(bounds[0], position, bounds[0]);
    glm_vec4_maxv(bounds[1], position, bounds[1]);
}

void fsk_measure_shape(const fsk_shape_vertex *vertices, size_t count, float bounds[2][3]) {
    // From both ends at once, since each minimum waits for the one before it.
    vec4 front[2] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    vec4 back[2] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; 2 * i < count; i++) {
        include_vertex(&vertices[i], front);
        include_vertex(&vertices[count - 1 - i], back);
    }
    glm_vec3_minv(front[0], back[0], bounds[0]);
    glm_vec3_maxv(front[1], back[1], bounds[1]);
}

void fsk_asset_release(fsk_asset *asset, const fsk_allocator *allocator) {
    fsk_free(allocator, asset->parts);
    fsk_instance_destroy(asset->at_rest);
    fsk_model_destroy(asset->model);
}
