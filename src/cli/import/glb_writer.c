#include "import/glb_writer.h"

#include "core/hash.h"
#include "gltf/fields.h"
#include "gltf/glb.h"

#include <stdlib.h>
#include <string.h>

enum {
    WRITTEN_SLOTS = 1 << 14,
    MAX_POOL_BYTES = 1 << 30,
};

typedef struct pool {
    data_use use;
    uint32_t stride_bytes; ///< Only for vertices.
    bool holds_image;
    uint8_t *bytes;
    size_t size, capacity;
} pool;

// A cache by hash: a collision only misses a chance to share.
typedef struct written_floats {
    const float *floats;
    uint32_t count, width, accessor;
} written_floats;

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

static void fail_memory(fsk_gltf *gltf) {
    fsk_gltf_fail(gltf, FSK_ERROR_MEMORY, NULL, "does not fit in memory");
}

static void set_number(cJSON *object, const char *key, double number) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddNumberToObject(object, key, number);
}

static pool *pool_for(glb_writer *writer, pool wanted) {
    for (size_t i = 0; i < writer->pool_count && !wanted.holds_image; i++) {
        pool *known = &writer->pools[i];
        if (!known->holds_image && known->use == wanted.use &&
            known->stride_bytes == wanted.stride_bytes) {
            return known;
        }
    }
    pool *pools = fsk_grow(NULL, writer->pools, &writer->pool_capacity, writer->pool_count + 1,
                           sizeof *pools);
    if (!pools) {
        return NULL;
    }
    writer->pools = pools;
    pools[writer->pool_count] = wanted;
    return &pools[writer->pool_count++];
}

// Reserves zeroed bytes in a pool like `wanted` and points `owner` to them. NULL on failure.
static uint8_t *reserve(glb_writer *writer, cJSON *owner, pool wanted, uint64_t size) {
    pool *to = pool_for(writer, wanted);
    const size_t offset = to ? padded(to->size) : 0;
    if (!fsk_gltf_within(writer->gltf, NULL, offset + size, MAX_POOL_BYTES, "bytes of data")) {
        return NULL;
    }
    uint8_t *bytes = to ? fsk_grow(NULL, to->bytes, &to->capacity, offset + (size_t)size, 1) : NULL;
    if (!bytes) {
        fail_memory(writer->gltf);
        return NULL;
    }
    to->bytes = bytes;
    to->size = offset + (size_t)size;
    set_number(owner, "bufferView", (double)(to - writer->pools));
    cJSON_DeleteItemFromObjectCaseSensitive(owner, "byteOffset");
    if (offset > 0) {
        set_number(owner, "byteOffset", (double)offset);
    }
    return bytes + offset;
}

static void append(glb_writer *writer, cJSON *owner, pool wanted, const void *bytes, size_t size) {
    uint8_t *target = reserve(writer, owner, wanted, size);
    if (target) {
        memcpy(target, bytes, size);
    }
}

static cJSON *add_accessor(glb_writer *writer, cJSON *json) {
    writer->accessors = writer->accessors ? writer->accessors : cJSON_CreateArray();
    if (!cJSON_AddItemToArray(writer->accessors, json)) {
        cJSON_Delete(json);
        fail_memory(writer->gltf);
        return NULL;
    }
    writer->accessor_count++;
    return json;
}

static void copy_data(glb_writer *writer, cJSON *json, const fsk_gltf_accessor *from,
                      data_use use) {
    cJSON_DeleteItemFromObjectCaseSensitive(json, "bufferView");
    // Vertices must start on multiples of four bytes.
    const uint32_t stride = use == USE_VERTICES ? (uint32_t)padded(from->element_bytes) : 0;
    const size_t step = stride ? stride : from->element_bytes;
    uint8_t *target = from->data ? reserve(writer, json, (pool){.use = use, .stride_bytes = stride},
                                           (uint64_t)from->count * step)
                                 : NULL;
    for (size_t i = 0; target && i < from->count; i++) {
        memcpy(target + i * step, from->data + i * from->stride_bytes, from->element_bytes);
    }
    cJSON *sparse = cJSON_GetObjectItemCaseSensitive(json, "sparse");
    if (from->sparse_data) {
        const size_t count = from->sparse_count;
        append(writer, cJSON_GetObjectItemCaseSensitive(sparse, "indices"), (pool){0},
               from->sparse_indices,
               count * fsk_gltf_component_bytes(from->sparse_index_component));
        append(writer, cJSON_GetObjectItemCaseSensitive(sparse, "values"), (pool){0},
               from->sparse_data, count * from->element_bytes);
    }
}

void glb_writer_copy(glb_writer *writer, cJSON *reference, data_use use) {
    fsk_gltf *gltf = writer->gltf;
    const fsk_gltf_items *items = &gltf->lists[FSK_GLTF_ACCESSORS];
    if (!writer->copies) {
        writer->copies = FSK_GLTF_NEW(gltf, &gltf->scratch, uint32_t, items->count);
    }
    const int32_t index = fsk_gltf_index(gltf, cJSON_IsNull(reference) ? NULL : reference, items);
    if (index == FSK_GLTF_NONE || !writer->copies) {
        return;
    }
    if (writer->copies[index] == 0) {
        cJSON *json = add_accessor(writer, cJSON_Duplicate(items->at[index], true));
        writer->copies[index] = writer->accessor_count;
        copy_data(writer, json, &gltf->accessors[index], use);
    }
    cJSON_SetNumberHelper(reference, writer->copies[index] - 1.0);
}

// Key times must state their range.
static void add_range(cJSON *json, const float *floats, uint32_t count) {
    float range[2] = {floats[0], floats[0]};
    for (uint32_t i = 1; i < count; i++) {
        range[0] = floats[i] < range[0] ? floats[i] : range[0];
        range[1] = floats[i] > range[1] ? floats[i] : range[1];
    }
    cJSON_AddItemToObject(json, "min", cJSON_CreateFloatArray(&range[0], 1));
    cJSON_AddItemToObject(json, "max", cJSON_CreateFloatArray(&range[1], 1));
}

void glb_writer_add_floats(glb_writer *writer, cJSON *reference, const float *floats,
                           uint32_t count, uint32_t width) {
    static const char *const types[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};
    fsk_gltf *gltf = writer->gltf;
    if (!writer->written) {
        writer->written = FSK_GLTF_NEW(gltf, &gltf->scratch, written_floats, WRITTEN_SLOTS);
    }
    if (!writer->written) {
        return;
    }
    const size_t size = (size_t)count * width * sizeof *floats;
    written_floats *slot = &writer->written[(fsk_hash(0, floats, size) >> 8) % WRITTEN_SLOTS];
    if (slot->count != count || slot->width != width ||
        memcmp((const void *)slot->floats, (const void *)floats, size) != 0) {
        *slot = (written_floats){floats, count, width, writer->accessor_count};
        cJSON *json = add_accessor(writer, cJSON_CreateObject());
        append(writer, json, (pool){0}, floats, size);
        set_number(json, "componentType", FSK_GLTF_FLOAT);
        set_number(json, "count", count);
        cJSON_AddStringToObject(json, "type", types[width]);
        if (width == 1) {
            add_range(json, floats, count);
        }
    }
    cJSON_SetNumberHelper(reference, slot->accessor);
}

void glb_writer_add_image(glb_writer *writer, cJSON *image, fsk_gltf_bytes bytes) {
    append(writer, image, (pool){.holds_image = true}, bytes.data, bytes.size);
}

// Returns the size of the buffer.
static size_t describe_data(glb_writer *writer) {
    cJSON *root = writer->gltf->root;
    cJSON_DeleteItemFromObjectCaseSensitive(root, "accessors");
    cJSON_DeleteItemFromObjectCaseSensitive(root, "bufferViews");
    cJSON_DeleteItemFromObjectCaseSensitive(root, "buffers");
    if (cJSON_AddItemToObject(root, "accessors", writer->accessors)) {
        writer->accessors = NULL;
    }
    if (writer->pool_count == 0) {
        return 0; // glTF allows no empty arrays.
    }
    cJSON *views = cJSON_AddArrayToObject(root, "bufferViews");
    size_t size = 0;
    for (const pool *each = writer->pools; each < writer->pools + writer->pool_count; each++) {
        cJSON *view = cJSON_CreateObject();
        cJSON_AddItemToArray(views, view);
        set_number(view, "buffer", 0);
        set_number(view, "byteOffset", (double)size);
        set_number(view, "byteLength", (double)each->size);
        if (each->stride_bytes) {
            set_number(view, "byteStride", each->stride_bytes);
        }
        if (each->use >= USE_VERTICES) {
            set_number(view, "target", each->use);
        }
        size += padded(each->size);
    }
    cJSON *buffer = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(root, "buffers"), buffer);
    set_number(buffer, "byteLength", (double)size);
    return size;
}

static char *put(char *at, const void *bytes, size_t size, char padding) {
    memcpy(at, bytes, size);
    memset(at + size, padding, padded(size) - size);
    return at + padded(size);
}

static char *assemble(const glb_writer *writer, const char *json, size_t data_size, size_t *size) {
    const fsk_glb_chunk json_chunk = {(uint32_t)padded(strlen(json)), FSK_GLB_JSON};
    const fsk_glb_chunk data_chunk = {(uint32_t)data_size, FSK_GLB_BINARY};
    *size = sizeof(fsk_glb_header) + sizeof json_chunk + json_chunk.size_bytes +
            (data_size ? sizeof data_chunk + data_size : 0);
    const fsk_glb_header header = {FSK_GLB_MAGIC, 2, (uint32_t)*size};
    char *file = *size == header.size_bytes ? malloc(*size) : NULL;
    if (!file) {
        return NULL;
    }
    char *at = put(file, &header, sizeof header, 0);
    at = put(at, &json_chunk, sizeof json_chunk, 0);
    at = put(at, json, strlen(json), ' ');
    if (data_size) {
        at = put(at, &data_chunk, sizeof data_chunk, 0);
    }
    for (size_t i = 0; i < writer->pool_count; i++) {
        at = put(at, writer->pools[i].bytes, writer->pools[i].size, 0);
    }
    return file;
}

char *glb_writer_finish(glb_writer *writer, size_t *size) {
    char *file = NULL;
    if (!fsk_gltf_failed(writer->gltf)) {
        const size_t data_size = describe_data(writer);
        char *json = cJSON_PrintUnformatted(writer->gltf->root);
        file = json ? assemble(writer, json, data_size, size) : NULL;
        cJSON_free(json);
    }
    if (!file) {
        fail_memory(writer->gltf);
    }
    for (size_t i = 0; i < writer->pool_count; i++) {
        free(writer->pools[i].bytes);
    }
    free(writer->pools);
    cJSON_Delete(writer->accessors);
    return file;
}
