#include "gltf/accessor.h"

#include "gltf/fields.h"

#include <math.h>
#include <string.h>

static const char *const TYPE_NAMES[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
static const uint8_t TYPE_WIDTHS[] = {1, 2, 3, 4, 4, 9, 16};

static const struct {
    uint8_t size_bytes;
    float one; ///< The value that stands for 1 when normalised.
} COMPONENTS[] = {{1, INT8_MAX}, {1, UINT8_MAX},         {2, INT16_MAX}, {2, UINT16_MAX},
                  {0, 0},        {4, (float)UINT32_MAX}, {4, 1}};

uint32_t fsk_gltf_component_bytes(fsk_gltf_component component) {
    return COMPONENTS[component - FSK_GLTF_INT8].size_bytes;
}

static bool is_unsigned(fsk_gltf_component component) {
    return component == FSK_GLTF_UINT8 || component == FSK_GLTF_UINT16 ||
           component == FSK_GLTF_UINT32;
}

static uint32_t load_unsigned(const uint8_t *at, fsk_gltf_component component) {
    if (fsk_gltf_component_bytes(component) == 4) {
        uint32_t value = 0;
        memcpy(&value, at, sizeof value);
        return value;
    }
    return fsk_gltf_component_bytes(component) == 2 ? at[0] | (uint32_t)at[1] << 8 : at[0];
}

static fsk_gltf_component read_component(fsk_gltf *gltf, const cJSON *owner) {
    const cJSON *field = fsk_gltf_required(gltf, owner, "componentType");
    const uint32_t code = fsk_gltf_integer(gltf, owner, "componentType", FSK_GLTF_FLOAT);
    if (code < FSK_GLTF_INT8 || code > FSK_GLTF_FLOAT || fsk_gltf_component_bytes(code) == 0) {
        FSK_GLTF_REFUSE(gltf, field, "is %u, but must be 5120 to 5123, 5125 or 5126", code);
        return FSK_GLTF_FLOAT;
    }
    return code;
}

// Finds `size_bytes` at the `byteOffset` of `owner`, within its `bufferView`.
static const uint8_t *locate(fsk_gltf *gltf, const cJSON *owner, uint64_t size_bytes) {
    fsk_gltf_required(gltf, owner, "bufferView");
    const uint32_t offset = fsk_gltf_integer(gltf, owner, "byteOffset", 0);
    const int32_t index = fsk_gltf_reference(gltf, owner, "bufferView", FSK_GLTF_VIEWS);
    if (index == FSK_GLTF_NONE) {
        return NULL;
    }
    const fsk_gltf_bytes view = gltf->views[index].bytes;
    if (offset + size_bytes > view.size) {
        FSK_GLTF_REFUSE(gltf, owner,
                        "ends at byte %llu, outside bufferViews[%d], which has %zu; export the "
                        "model again",
                        (unsigned long long)(offset + size_bytes), index, view.size);
        return NULL;
    }
    return view.data + offset;
}

static void locate_sparse(fsk_gltf *gltf, const cJSON *sparse, fsk_gltf_accessor *accessor) {
    const cJSON *indices = fsk_gltf_required(gltf, sparse, "indices");
    const cJSON *values = fsk_gltf_required(gltf, sparse, "values");
    const uint64_t count = fsk_gltf_integer(gltf, sparse, "count", 0);
    const fsk_gltf_component component = read_component(gltf, indices);
    if (!is_unsigned(component)) {
        FSK_GLTF_REFUSE(gltf, indices, "must be unsigned integers");
    }
    if (count > accessor->count) {
        FSK_GLTF_REFUSE(gltf, sparse, "replaces %u elements, but the accessor has only %u",
                        (uint32_t)count, accessor->count);
    }
    accessor->sparse_count = (uint32_t)count;
    accessor->sparse_index_component = component;
    accessor->sparse_indices = locate(gltf, indices, count * fsk_gltf_component_bytes(component));
    accessor->sparse_data = locate(gltf, values, count * accessor->element_bytes);
}

static void locate_accessor(fsk_gltf *gltf, const cJSON *json, fsk_gltf_accessor *accessor) {
    fsk_gltf_required(gltf, json, "count");
    fsk_gltf_required(gltf, json, "type");
    accessor->json = json;
    accessor->count = fsk_gltf_integer(gltf, json, "count", 0);
    accessor->width = TYPE_WIDTHS[fsk_gltf_choice(gltf, json, "type", TYPE_NAMES)];
    accessor->component = read_component(gltf, json);
    accessor->normalized = cJSON_IsTrue(fsk_json_member(json, "normalized"));
    accessor->element_bytes = accessor->width * fsk_gltf_component_bytes(accessor->component);

    const int32_t view = fsk_gltf_reference(gltf, json, "bufferView", FSK_GLTF_VIEWS);
    if (view != FSK_GLTF_NONE && accessor->count > 0) {
        const uint32_t stride = gltf->views[view].stride_bytes;
        if (stride != 0 && stride < accessor->element_bytes) {
            FSK_GLTF_REFUSE(gltf, json,
                            "has elements of %u bytes, but the byteStride of bufferViews[%d] is %u",
                            accessor->element_bytes, view, stride);
        }
        accessor->stride_bytes = stride ? stride : accessor->element_bytes;
        accessor->data = locate(gltf, json,
                                (uint64_t)accessor->stride_bytes * (accessor->count - 1) +
                                    accessor->element_bytes);
    }
    const cJSON *sparse = fsk_json_member(json, "sparse");
    if (sparse) {
        locate_sparse(gltf, sparse, accessor);
    }
}

void fsk_gltf_locate_accessors(fsk_gltf *gltf) {
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_ACCESSORS];
    gltf->accessors = FSK_GLTF_NEW(gltf, &gltf->scratch, fsk_gltf_accessor, items->count);
    for (uint32_t i = 0; i < items->count && fsk_gltf_count_work(gltf, items->at[i], 16); i++) {
        locate_accessor(gltf, items->at[i], &gltf->accessors[i]);
    }
}

const fsk_gltf_accessor *fsk_gltf_accessor_at(fsk_gltf *gltf, const cJSON *value, uint32_t width,
                                              uint64_t count) {
    const int32_t index = fsk_gltf_index(gltf, value, &gltf->lists[FSK_GLTF_ACCESSORS]);
    if (index == FSK_GLTF_NONE) {
        return NULL;
    }
    const fsk_gltf_accessor *accessor = &gltf->accessors[index];
    if (accessor->width != width) {
        FSK_GLTF_REFUSE(gltf, value,
                        "needs elements of %u numbers, but those of accessors[%d] have %u", width,
                        index, accessor->width);
    } else if (count != 0 && accessor->count != count) {
        FSK_GLTF_REFUSE(gltf, value, "needs %llu elements, but accessors[%d] has %u",
                        (unsigned long long)count, index, accessor->count);
    }
    return fsk_gltf_failed(gltf) ? NULL : accessor;
}

// Copies each component into 32 bits without sign extension. Floats keep their bits.
static void widen(const fsk_gltf_accessor *accessor, const uint8_t *from, uint32_t *to) {
    const uint32_t size = fsk_gltf_component_bytes(accessor->component);
    for (uint32_t i = 0; i < accessor->width; i++) {
        const uint32_t value = load_unsigned(from + i * size, accessor->component);
        memcpy(&to[i], &value, sizeof value);
    }
}

static void *decode(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor) {
    if (!accessor ||
        !fsk_gltf_count_work(gltf, accessor->json, (uint64_t)accessor->count * accessor->width)) {
        return NULL;
    }
    uint32_t *words = fsk_gltf_alloc(gltf, arena, accessor->count, accessor->width * sizeof *words);
    if (!words) {
        return NULL;
    }
    for (size_t i = 0; accessor->data && i < accessor->count; i++) {
        widen(accessor, accessor->data + i * accessor->stride_bytes, words + i * accessor->width);
    }
    const fsk_gltf_component component = accessor->sparse_index_component;
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        const size_t at = load_unsigned(
            accessor->sparse_indices + i * fsk_gltf_component_bytes(component), component);
        if (at >= accessor->count) {
            FSK_GLTF_REFUSE(gltf, accessor->json, "has the sparse index %zu, but only %u elements",
                            at, accessor->count);
            return NULL;
        }
        widen(accessor, accessor->sparse_data + i * accessor->element_bytes,
              words + at * accessor->width);
    }
    return words;
}

static float to_float(uint32_t word, const fsk_gltf_accessor *accessor) {
    float value = (float)word;
    const float one = COMPONENTS[accessor->component - FSK_GLTF_INT8].one;
    if (value > one) { // The sign bit of a signed type.
        value -= 2 * (one + 1);
    }
    if (!accessor->normalized) {
        return value;
    }
    return value < -one ? -1 : value / one;
}

static float *decode_floats(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor,
                            bool replace_non_finite) {
    float *floats = decode(gltf, arena, accessor);
    const size_t count = floats ? (size_t)accessor->count * accessor->width : 0;
    for (size_t i = 0; i < count; i++) {
        if (accessor->component != FSK_GLTF_FLOAT) {
            uint32_t word = 0;
            memcpy(&word, &floats[i], sizeof word);
            floats[i] = to_float(word, accessor);
        } else if (!isfinite(floats[i])) {
            if (!replace_non_finite) {
                FSK_GLTF_REFUSE(gltf, accessor->json,
                                "has %s in element %zu; every number must be finite",
                                isnan(floats[i]) ? "NaN" : "infinity", i / accessor->width);
                return NULL;
            }
            floats[i] = 0;
        }
    }
    return floats;
}

float *fsk_gltf_floats(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor) {
    return decode_floats(gltf, arena, accessor, false);
}

float *fsk_gltf_shading_floats(fsk_gltf *gltf, fsk_arena *arena,
                               const fsk_gltf_accessor *accessor) {
    return decode_floats(gltf, arena, accessor, true);
}

uint32_t *fsk_gltf_integers(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor) {
    if (accessor && !is_unsigned(accessor->component)) {
        FSK_GLTF_REFUSE(gltf, accessor->json, "holds indices, so it must be of unsigned integers");
    }
    return decode(gltf, arena, accessor);
}
