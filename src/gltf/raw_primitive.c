#include "gltf/raw_primitive.h"

#include "gltf/fields.h"

#include <stdio.h>

// The primitive modes that have a surface. Those below are points and lines.
enum {
    TRIANGLES = 4,
    TRIANGLE_STRIP = 5,
    TRIANGLE_FAN = 6,
};

const fsk_gltf_accessor *fsk_gltf_attribute(fsk_gltf_raw_primitive *raw, const cJSON *owner,
                                            const char *name, uint32_t width) {
    return fsk_gltf_accessor_at(raw->gltf, fsk_json_member(owner, name), width,
                                raw->file_vertex_count);
}

const fsk_gltf_accessor *fsk_gltf_attribute_set(fsk_gltf_raw_primitive *raw, const char *name,
                                                uint32_t set, uint32_t width) {
    char key[32];
    snprintf(key, sizeof key, "%s_%u", name, set);
    return fsk_gltf_attribute(raw, raw->attributes, key, width);
}

// The vertices in the order in which they are drawn, or NULL.
static uint32_t *read_vertex_order(fsk_gltf_raw_primitive *raw, uint32_t *count) {
    fsk_gltf *gltf = raw->gltf;
    const cJSON *field = fsk_json_member(raw->json, "indices");
    const fsk_gltf_accessor *accessor = fsk_gltf_accessor_at(gltf, field, 1, 0);
    *count = accessor ? accessor->count : raw->vertex_count;
    uint32_t *sequence = accessor ? fsk_gltf_integers(gltf, &raw->arena, accessor)
                                  : FSK_GLTF_NEW(gltf, &raw->arena, uint32_t, *count);
    for (uint32_t i = 0; sequence && i < *count; i++) {
        sequence[i] = accessor ? sequence[i] : i;
        if (sequence[i] >= raw->vertex_count) {
            FSK_GLTF_REFUSE(gltf, field,
                            "has the vertex index %u in element %u, but there are only %u vertices",
                            sequence[i], i, raw->vertex_count);
            return NULL;
        }
    }
    return sequence;
}

void fsk_gltf_read_triangles(fsk_gltf_raw_primitive *raw) {
    const uint32_t mode = fsk_gltf_integer(raw->gltf, raw->json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) {
        FSK_GLTF_REFUSE(raw->gltf, fsk_json_member(raw->json, "mode"),
                        "is %u, but modes run from 0 to 6", mode);
    }
    uint32_t count = 0;
    uint32_t *sequence = read_vertex_order(raw, &count);
    if (!sequence || mode < TRIANGLES || count < 3) {
        return;
    }
    if (mode == TRIANGLES) {
        raw->indices = sequence;
        raw->triangle_count = count / 3;
        return;
    }
    raw->indices = fsk_gltf_alloc(raw->gltf, &raw->arena, count - 2, 3 * sizeof(uint32_t));
    raw->triangle_count = raw->indices ? count - 2 : 0;
    for (uint32_t i = 0; i < raw->triangle_count; i++) {
        // Every other triangle of a strip is reversed, so that all have the same winding.
        const uint32_t reversed = mode == TRIANGLE_STRIP ? i % 2 : 0;
        raw->indices[3 * i] = sequence[mode == TRIANGLE_FAN ? 0 : i];
        raw->indices[3 * i + 1] = sequence[i + 1 + reversed];
        raw->indices[3 * i + 2] = sequence[i + 2 - reversed];
    }
}

// Appends the joints of one JOINTS_n set, except those with zero weight, to each vertex's list.
static void add_influences(fsk_gltf_raw_primitive *raw, const uint32_t *joints,
                           const float *weights, uint8_t *used) {
    for (size_t i = 0; i < (size_t)raw->vertex_count * 4; i++) {
        const size_t vertex = i / 4;
        if (weights[i] == 0) {
            continue;
        }
        if (weights[i] < 0) {
            FSK_GLTF_REFUSE(raw->gltf, raw->attributes,
                            "gives vertex %zu the weight %g, but weights cannot be negative",
                            vertex, weights[i]);
            return;
        }
        if (used[vertex] == raw->influence_count) {
            fsk_gltf_fail(raw->gltf, FSK_ERROR_LIMIT, raw->attributes,
                          "gives vertex %zu more than the limit of %d joints; limit the influences "
                          "when exporting",
                          vertex, FSK_MAX_INFLUENCES);
            return;
        }
        const size_t slot = vertex * raw->influence_count + used[vertex]++;
        raw->joints[slot] = (uint16_t)joints[i];
        raw->weights[slot] = weights[i];
    }
}

static void read_influence_set(fsk_gltf_raw_primitive *raw, uint32_t set, uint8_t *used) {
    fsk_gltf *gltf = raw->gltf;
    const fsk_gltf_accessor *accessor = fsk_gltf_attribute_set(raw, "JOINTS", set, 4);
    const uint32_t *joints = fsk_gltf_integers(gltf, &raw->arena, accessor);
    const float *weights =
        fsk_gltf_floats(gltf, &raw->arena, fsk_gltf_attribute_set(raw, "WEIGHTS", set, 4));
    if (!joints || !weights) {
        FSK_GLTF_REFUSE(gltf, raw->attributes, "has JOINTS_%u but no WEIGHTS_%u", set, set);
        return;
    }
    for (size_t i = 0; i < (size_t)raw->vertex_count * 4; i++) {
        if (joints[i] >= FSK_MAX_JOINTS && weights[i] != 0) {
            FSK_GLTF_REFUSE(gltf, accessor->json, "has the joint index %u, which no skin has",
                            joints[i]);
            return;
        }
    }
    // A vertex whose weights are all zero follows its first joint.
    for (size_t vertex = 0; set == 0 && vertex < raw->vertex_count; vertex++) {
        const uint32_t first = joints[vertex * 4];
        raw->joints[vertex * raw->influence_count] = first < FSK_MAX_JOINTS ? (uint16_t)first : 0;
    }
    add_influences(raw, joints, weights, used);
}

void fsk_gltf_read_influences(fsk_gltf_raw_primitive *raw) {
    fsk_gltf *gltf = raw->gltf;
    uint32_t set_count = 0;
    while (fsk_gltf_attribute_set(raw, "JOINTS", set_count, 4)) {
        set_count++;
    }
    if (set_count == 0) {
        return;
    }
    raw->influence_count = set_count == 1 ? 4 : FSK_MAX_INFLUENCES;
    const size_t slot_count = (size_t)raw->vertex_count * raw->influence_count;
    raw->joints = FSK_GLTF_NEW(gltf, &raw->arena, uint16_t, slot_count);
    raw->weights = FSK_GLTF_NEW(gltf, &raw->arena, float, slot_count);
    uint8_t *used = FSK_GLTF_NEW(gltf, &raw->arena, uint8_t, raw->vertex_count);
    for (uint32_t set = 0; set < set_count && !fsk_gltf_failed(gltf); set++) {
        read_influence_set(raw, set, used);
    }
    for (size_t i = 0; !fsk_gltf_failed(gltf) && i < slot_count; i++) {
        if (raw->joints[i] >= raw->palette_count) {
            raw->palette_count = raw->joints[i] + 1U;
        }
    }
}
