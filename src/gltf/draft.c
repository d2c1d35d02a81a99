#include "gltf/draft.h"

#include "gltf/fields.h"

#include <stdio.h>

// The primitive modes that have a surface. Those below are points and lines.
enum {
    TRIANGLES = 4,
    TRIANGLE_STRIP = 5,
    TRIANGLE_FAN = 6,
};

const fsk_gltf_accessor *fsk_gltf_attribute(fsk_gltf_draft *draft, const cJSON *owner,
                                            const char *name, uint32_t width) {
    return fsk_gltf_accessor_at(draft->gltf, fsk_gltf_field(owner, name), width,
                                draft->file_vertex_count);
}

const fsk_gltf_accessor *fsk_gltf_attribute_set(fsk_gltf_draft *draft, const char *name,
                                                uint32_t set, uint32_t width) {
    char key[32];
    snprintf(key, sizeof key, "%s_%u", name, set);
    return fsk_gltf_attribute(draft, draft->attributes, key, width);
}

// The vertices in the order in which they are drawn, or NULL.
static uint32_t *read_sequence(fsk_gltf_draft *draft, uint32_t *count) {
    fsk_gltf *gltf = draft->gltf;
    const cJSON *field = fsk_gltf_field(draft->json, "indices");
    const fsk_gltf_accessor *accessor = fsk_gltf_accessor_at(gltf, field, 1, 0);
    *count = accessor ? accessor->count : draft->vertex_count;
    uint32_t *sequence = accessor ? fsk_gltf_integers(gltf, &draft->arena, accessor)
                                  : FSK_GLTF_NEW(gltf, &draft->arena, uint32_t, *count);
    for (uint32_t i = 0; sequence && i < *count; i++) {
        sequence[i] = accessor ? sequence[i] : i;
        if (sequence[i] >= draft->vertex_count) {
            FSK_GLTF_REFUSE(gltf, field,
                            "has the vertex index %u in element %u, but there are only %u vertices",
                            sequence[i], i, draft->vertex_count);
            return NULL;
        }
    }
    return sequence;
}

void fsk_gltf_read_triangles(fsk_gltf_draft *draft) {
    const uint32_t mode = fsk_gltf_integer(draft->gltf, draft->json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) {
        FSK_GLTF_REFUSE(draft->gltf, fsk_gltf_field(draft->json, "mode"),
                        "is %u, but modes run from 0 to 6", mode);
    }
    uint32_t count = 0;
    uint32_t *sequence = read_sequence(draft, &count);
    if (!sequence || mode < TRIANGLES || count < 3) {
        return;
    }
    if (mode == TRIANGLES) {
        draft->indices = sequence;
        draft->triangle_count = count / 3;
        return;
    }
    draft->indices = fsk_gltf_alloc(draft->gltf, &draft->arena, count - 2, 3 * sizeof(uint32_t));
    draft->triangle_count = draft->indices ? count - 2 : 0;
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        // Every other triangle of a strip is turned over, so that all face the same way.
        const uint32_t turned = mode == TRIANGLE_STRIP ? i % 2 : 0;
        draft->indices[3 * i] = sequence[mode == TRIANGLE_FAN ? 0 : i];
        draft->indices[3 * i + 1] = sequence[i + 1 + turned];
        draft->indices[3 * i + 2] = sequence[i + 2 - turned];
    }
}

// Appends one set's joints that have weight to those that each vertex has so far.
static void add_influences(fsk_gltf_draft *draft, const uint32_t *joints, const float *weights,
                           uint8_t *used) {
    for (size_t i = 0; i < (size_t)draft->vertex_count * 4; i++) {
        const size_t vertex = i / 4;
        if (weights[i] == 0) {
            continue;
        }
        if (weights[i] < 0) {
            FSK_GLTF_REFUSE(draft->gltf, draft->attributes,
                            "gives vertex %zu the weight %g, but weights cannot be negative",
                            vertex, weights[i]);
            return;
        }
        if (used[vertex] == draft->influence_count) {
            fsk_gltf_fail(draft->gltf, FSK_ERROR_LIMIT, draft->attributes,
                          "gives vertex %zu more than the limit of %d joints; limit the influences "
                          "when exporting",
                          vertex, FSK_MAX_INFLUENCES);
            return;
        }
        const size_t slot = vertex * draft->influence_count + used[vertex]++;
        draft->joints[slot] = (uint16_t)joints[i];
        draft->weights[slot] = weights[i];
    }
}

static void read_influence_set(fsk_gltf_draft *draft, uint32_t set, uint8_t *used) {
    fsk_gltf *gltf = draft->gltf;
    const fsk_gltf_accessor *accessor = fsk_gltf_attribute_set(draft, "JOINTS", set, 4);
    const uint32_t *joints = fsk_gltf_integers(gltf, &draft->arena, accessor);
    const float *weights =
        fsk_gltf_floats(gltf, &draft->arena, fsk_gltf_attribute_set(draft, "WEIGHTS", set, 4));
    if (!joints || !weights) {
        FSK_GLTF_REFUSE(gltf, draft->attributes, "has JOINTS_%u but no WEIGHTS_%u", set, set);
        return;
    }
    for (size_t i = 0; i < (size_t)draft->vertex_count * 4; i++) {
        if (joints[i] >= FSK_MAX_JOINTS && weights[i] != 0) {
            FSK_GLTF_REFUSE(gltf, accessor->json, "has the joint index %u, which no skin has",
                            joints[i]);
            return;
        }
    }
    // A vertex that no set gives any weight follows its first joint.
    for (size_t vertex = 0; set == 0 && vertex < draft->vertex_count; vertex++) {
        const uint32_t first = joints[vertex * 4];
        draft->joints[vertex * draft->influence_count] =
            first < FSK_MAX_JOINTS ? (uint16_t)first : 0;
    }
    add_influences(draft, joints, weights, used);
}

void fsk_gltf_read_influences(fsk_gltf_draft *draft) {
    fsk_gltf *gltf = draft->gltf;
    uint32_t set_count = 0;
    while (fsk_gltf_attribute_set(draft, "JOINTS", set_count, 4)) {
        set_count++;
    }
    if (set_count == 0) {
        return;
    }
    draft->influence_count = set_count == 1 ? 4 : FSK_MAX_INFLUENCES;
    const size_t slot_count = (size_t)draft->vertex_count * draft->influence_count;
    draft->joints = FSK_GLTF_NEW(gltf, &draft->arena, uint16_t, slot_count);
    draft->weights = FSK_GLTF_NEW(gltf, &draft->arena, float, slot_count);
    uint8_t *used = FSK_GLTF_NEW(gltf, &draft->arena, uint8_t, draft->vertex_count);
    for (uint32_t set = 0; set < set_count && !fsk_gltf_failed(gltf); set++) {
        read_influence_set(draft, set, used);
    }
    for (size_t i = 0; !fsk_gltf_failed(gltf) && i < slot_count; i++) {
        if (draft->joints[i] >= draft->palette_count) {
            draft->palette_count = draft->joints[i] + 1U;
        }
    }
}
