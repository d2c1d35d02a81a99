#include "gltf/normals.h"

#include "core/hash.h"

#include <cglm/cglm.h>

#include <string.h>

enum {
    MAX_PROBES = 32 ///< Stop looking for an equal vertex here, so time stays linear.
};

// In double, since the faces of a model in metres can be small enough to underflow when squared.
static void normalize(vec3 normal) {
    const double length = sqrt((double)normal[0] * normal[0] + (double)normal[1] * normal[1] +
                               (double)normal[2] * normal[2]);
    if (length > 0 && isfinite(length)) {
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] = (float)(normal[axis] / length);
        }
    } else {
        glm_vec3_copy(GLM_ZUP, normal);
    }
}

// The normal's length is twice the triangle's area.
static void face_normal(vec3 *positions, const uint32_t corners[3], vec3 normal) {
    vec3 first;
    vec3 second;
    glm_vec3_sub(positions[corners[1]], positions[corners[0]], first);
    glm_vec3_sub(positions[corners[2]], positions[corners[0]], second);
    glm_vec3_cross(first, second, normal);
}

void fsk_gltf_make_flat_normals(fsk_gltf_raw_primitive *raw) {
    const size_t capacity = raw->vertex_count + (size_t)raw->triangle_count * 3;
    vec3 *positions = FSK_GLTF_NEW(raw->gltf, &raw->arena, vec3, capacity);
    vec3 *normals = FSK_GLTF_NEW(raw->gltf, &raw->arena, vec3, capacity);
    uint32_t *file_vertices = FSK_GLTF_NEW(raw->gltf, &raw->arena, uint32_t, capacity);
    if (!positions || !normals || !file_vertices) {
        return;
    }
    for (uint32_t i = 0; i < raw->vertex_count; i++) {
        glm_vec3_copy(raw->positions[i], positions[i]);
        file_vertices[i] = i;
    }
    for (size_t i = 0; i < raw->triangle_count; i++) {
        uint32_t *corners = &raw->indices[3 * i];
        vec3 normal;
        face_normal(positions, corners, normal);
        normalize(normal);
        for (uint32_t *corner = corners; corner < corners + 3; corner++) {
            const bool taken = glm_vec3_norm2(normals[*corner]) > 0;
            if (taken && glm_vec3_dot(normals[*corner], normal) > 0.99999f) {
                continue;
            }
            if (taken) {
                glm_vec3_copy(positions[*corner], positions[raw->vertex_count]);
                file_vertices[raw->vertex_count] = *corner;
                *corner = raw->vertex_count++;
            }
            glm_vec3_copy(normal, normals[*corner]);
        }
    }
    raw->positions = positions;
    raw->normals = normals;
    raw->file_vertices = file_vertices;
}

static bool are_equal(const fsk_gltf_raw_primitive *raw, uint32_t first, uint32_t second) {
    return glm_vec3_eqv(raw->positions[first], raw->positions[second]) &&
           (!raw->normals || glm_vec3_eqv(raw->normals[first], raw->normals[second]));
}

fsk_gltf_smoother fsk_gltf_smoother_for(fsk_gltf_raw_primitive *raw) {
    const uint32_t count = raw->vertex_count;
    const uint32_t slot_count = 2 * count + MAX_PROBES;
    uint32_t *slots = FSK_GLTF_NEW(raw->gltf, &raw->arena, uint32_t, slot_count);
    const fsk_gltf_smoother smoother = {
        .raw = raw,
        .first_equal = FSK_GLTF_NEW(raw->gltf, &raw->arena, uint32_t, count),
        .equal_sums = FSK_GLTF_NEW(raw->gltf, &raw->arena, vec3, count),
    };
    for (uint32_t i = 0; slots && smoother.first_equal && i < count; i++) {
        vec3 key;
        glm_vec3_adds(raw->positions[i], 0, key); // Makes -0 hash as 0.
        uint32_t *slot = &slots[(fsk_hash(0, key, sizeof key) >> 8) % (2 * (uint64_t)count)];
        const uint32_t *last = slot + MAX_PROBES - 1;
        while (slot < last && *slot && !are_equal(raw, *slot - 1, i)) {
            slot++;
        }
        *slot = *slot && slot < last ? *slot : i + 1;
        smoother.first_equal[i] = *slot - 1;
    }
    return smoother;
}

void fsk_gltf_smooth_normals(const fsk_gltf_smoother *smoother, vec3 *positions, vec3 *normals) {
    const fsk_gltf_raw_primitive *raw = smoother->raw;
    const uint64_t work = 3 * ((uint64_t)raw->triangle_count + raw->vertex_count);
    if (!fsk_gltf_count_work(raw->gltf, raw->json, work)) {
        return;
    }
    memset(normals, 0, raw->vertex_count * sizeof(vec3));
    memset(smoother->equal_sums, 0, raw->vertex_count * sizeof(vec3));
    for (size_t i = 0; i < raw->triangle_count; i++) {
        const uint32_t *corners = &raw->indices[3 * i];
        vec3 normal;
        face_normal(positions, corners, normal);
        for (int corner = 0; corner < 3; corner++) {
            glm_vec3_add(normals[corners[corner]], normal, normals[corners[corner]]);
        }
    }
    for (uint32_t i = 0; i < raw->vertex_count; i++) {
        float *sum = smoother->equal_sums[smoother->first_equal[i]];
        glm_vec3_add(sum, normals[i], sum);
    }
    for (uint32_t i = 0; i < raw->vertex_count; i++) {
        // The two sides of a thin sheet have equal vertices whose normals cancel; keep each side's.
        float *sum = smoother->equal_sums[smoother->first_equal[i]];
        if (glm_vec3_dot(sum, normals[i]) >= 0.1f * glm_vec3_norm2(normals[i])) {
            glm_vec3_copy(sum, normals[i]);
        }
        normalize(normals[i]);
    }
}

// Adds a triangle's directions of u and of falling v, which is up in a texture, to its corners.
static void add_texture_axes(vec3 *positions, vec2 *uvs, const uint32_t corners[3],
                             vec3 (*sums)[2]) {
    vec3 edges[2];
    vec2 steps[2];
    for (int i = 0; i < 2; i++) {
        glm_vec3_sub(positions[corners[i + 1]], positions[corners[0]], edges[i]);
        glm_vec2_sub(uvs[corners[i + 1]], uvs[corners[0]], steps[i]);
    }
    const float winding = glm_signf(glm_vec2_cross(steps[0], steps[1]));
    for (int corner = 0; corner < 3; corner++) {
        for (int axis = 0; axis < 2; axis++) {
            glm_vec3_muladds(edges[0], winding * steps[1][!axis], sums[corners[corner]][axis]);
            glm_vec3_muladds(edges[1], -winding * steps[0][!axis], sums[corners[corner]][axis]);
        }
    }
}

void fsk_gltf_make_tangents(fsk_gltf_raw_primitive *raw, vec2 *uvs) {
    if (!uvs || !fsk_gltf_count_work(raw->gltf, raw->json, 6ULL * raw->triangle_count)) {
        return;
    }
    vec3(*sums)[2] = fsk_gltf_alloc(raw->gltf, &raw->arena, raw->vertex_count, sizeof *sums);
    float *tangents = FSK_GLTF_NEW(raw->gltf, &raw->arena, float, raw->vertex_count * 4ULL);
    for (size_t i = 0; tangents && i < raw->triangle_count; i++) {
        add_texture_axes(raw->positions, uvs, &raw->indices[3 * i], sums);
    }
    for (size_t i = 0; tangents && i < raw->vertex_count; i++) {
        vec3 bitangent;
        glm_vec3_cross(raw->normals[i], sums[i][0], bitangent);
        normalize(bitangent);
        glm_vec3_cross(bitangent, raw->normals[i], &tangents[4 * i]);
        normalize(&tangents[4 * i]);
        tangents[4 * i + 3] = glm_vec3_dot(bitangent, sums[i][1]) < 0 ? -1 : 1;
    }
    raw->tangents = tangents;
}
