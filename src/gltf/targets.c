// Reads morph targets. Each is decoded in full and then reduced to the vertices that it changes, so
// that hundreds of sparse targets never take the memory of dense ones.
#include "gltf/fields.h"
#include "gltf/normals.h"

#include <cglm/cglm.h>

enum {
    POSITIONS,
    NORMALS,
    TANGENTS,
    KIND_COUNT
};

static const char *const ATTRIBUTES[KIND_COUNT] = {"POSITION", "NORMAL", "TANGENT"};

/// A normal that turns by less than this, a quarter of a degree, is not worth an offset.
static const float MIN_TURN = 0.004f;

// State for computing normal offsets; set up by the first target that lacks them.
typedef struct normal_maker {
    fsk_gltf_smoother smoother;
    vec3 *at_rest;
} normal_maker;

// How the smooth normals change between the base and the target.
static vec3 *make_normal_offsets(fsk_gltf_raw_primitive *raw, normal_maker *maker, fsk_arena *arena,
                                 vec3 *position_offsets) {
    if (!maker->at_rest) {
        maker->smoother = fsk_gltf_smoother_for(raw);
        maker->at_rest = FSK_GLTF_NEW(raw->gltf, &raw->arena, vec3, raw->vertex_count);
        fsk_gltf_smooth_normals(&maker->smoother, raw->positions, maker->at_rest);
    }
    vec3 *moved = FSK_GLTF_NEW(raw->gltf, arena, vec3, raw->vertex_count);
    vec3 *offsets = FSK_GLTF_NEW(raw->gltf, arena, vec3, raw->vertex_count);
    if (!maker->at_rest || !moved || !offsets) {
        return NULL;
    }
    for (uint32_t i = 0; i < raw->vertex_count; i++) {
        glm_vec3_add(raw->positions[i], position_offsets[i], moved[i]);
    }
    fsk_gltf_smooth_normals(&maker->smoother, moved, offsets);
    for (uint32_t i = 0; i < raw->vertex_count; i++) {
        glm_vec3_sub(offsets[i], maker->at_rest[i], offsets[i]);
        if (glm_vec3_norm2(offsets[i]) < MIN_TURN * MIN_TURN) {
            glm_vec3_zero(offsets[i]);
        }
    }
    return offsets;
}

static bool changes(vec3 *const offsets[KIND_COUNT], uint32_t vertex) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (offsets[kind] && !glm_vec3_eq(offsets[kind][vertex], 0)) {
            return true;
        }
    }
    return false;
}

static fsk_morph_target make_sparse(fsk_gltf_raw_primitive *raw, vec3 *const offsets[KIND_COUNT]) {
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < raw->vertex_count; vertex++) {
        count += changes(offsets, vertex);
    }
    uint32_t *indices = FSK_GLTF_NEW(raw->gltf, &raw->arena, uint32_t, count);
    for (uint32_t vertex = 0, at = 0; indices && at < count; vertex++) {
        indices[at] = vertex;
        at += changes(offsets, vertex);
    }
    vec3 *kept[KIND_COUNT] = {0};
    for (int kind = 0; indices && count > 0 && kind < KIND_COUNT; kind++) {
        kept[kind] = offsets[kind] ? FSK_GLTF_NEW(raw->gltf, &raw->arena, vec3, count) : NULL;
        for (uint32_t i = 0; kept[kind] && i < count; i++) {
            glm_vec3_copy(offsets[kind][indices[i]], kept[kind][i]);
        }
    }
    return FSK_INIT(fsk_morph_target, .index_count = count, .indices = indices,
                    .positions = (float *)kept[POSITIONS], .normals = (float *)kept[NORMALS],
                    .tangents = (float *)kept[TANGENTS]);
}

static fsk_morph_target read_target(fsk_gltf_raw_primitive *raw, const cJSON *json,
                                    normal_maker *maker) {
    fsk_arena arena = {.allocator = raw->arena.allocator};
    vec3 *offsets[KIND_COUNT] = {0};
    for (int kind = 0; kind < (raw->tangents ? KIND_COUNT : TANGENTS); kind++) {
        const fsk_gltf_accessor *accessor = fsk_gltf_attribute(raw, json, ATTRIBUTES[kind], 3);
        offsets[kind] = (vec3 *)(kind == POSITIONS ? fsk_gltf_floats : fsk_gltf_shading_floats)(
            raw->gltf, &arena, accessor);
    }
    if (offsets[POSITIONS] && !offsets[NORMALS] && raw->triangle_count > 0) {
        offsets[NORMALS] = make_normal_offsets(raw, maker, &arena, offsets[POSITIONS]);
    }
    const fsk_morph_target target = make_sparse(raw, offsets);
    fsk_arena_release(&arena);
    return target;
}

void fsk_gltf_read_targets(fsk_gltf_raw_primitive *raw) {
    fsk_gltf *gltf = raw->gltf;
    const fsk_gltf_items items =
        fsk_gltf_objects(gltf, raw->json, "targets", FSK_MAX_MORPH_TARGETS);
    raw->targets = FSK_GLTF_NEW(gltf, &raw->arena, fsk_morph_target, items.count);
    normal_maker maker = {0};
    for (uint32_t i = 0; i < items.count && fsk_gltf_count_work(gltf, raw->json, raw->vertex_count);
         i++) {
        raw->targets[raw->target_count++] = read_target(raw, items.at[i], &maker);
    }
}
