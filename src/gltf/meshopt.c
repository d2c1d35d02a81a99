#include "gltf/meshopt.h"

#include "gltf/fields.h"

const cJSON *fsk_gltf_meshopt_of(const cJSON *owner) {
    const cJSON *extension = fsk_gltf_extension(owner, "EXT_meshopt_compression");
    return extension ? extension : fsk_gltf_extension(owner, "KHR_meshopt_compression");
}

#if FSK_WITH_MESHOPT

#include <meshoptimizer.h>

static const char *const MODE_NAMES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const FILTER_NAMES[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

enum {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
};
enum {
    NO_FILTER,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL
};

// meshoptimizer asserts these, and so would abort the app.
static bool is_valid(uint32_t mode, uint32_t filter, uint32_t count, uint32_t stride) {
    if (mode != ATTRIBUTES) {
        return filter == NO_FILTER && (stride == 2 || stride == 4) &&
               (mode == INDICES || count % 3 == 0);
    }
    return stride > 0 && stride <= 256 && stride % 4 == 0 &&
           (filter != OCTAHEDRAL || stride <= 8) && (filter != QUATERNION || stride == 8);
}

fsk_gltf_bytes fsk_gltf_decode_meshopt(fsk_gltf *gltf, const cJSON *extension,
                                       fsk_gltf_bytes compressed) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    const uint32_t mode = fsk_gltf_choice(gltf, extension, "mode", MODE_NAMES);
    const uint32_t filter = fsk_gltf_choice(gltf, extension, "filter", FILTER_NAMES);
    const uint32_t count = fsk_gltf_integer(gltf, extension, "count", 0);
    const uint32_t stride = fsk_gltf_integer(gltf, extension, "byteStride", 0);
    if (!is_valid(mode, filter, count, stride)) {
        FSK_GLTF_REFUSE(gltf, extension,
                        "has a count or byteStride that its mode and filter do not allow");
    }
    fsk_gltf_count_work(gltf, extension, (uint64_t)count * stride / 4);
    uint8_t *bytes = fsk_gltf_alloc(gltf, &gltf->scratch, count, stride);
    if (!bytes) {
        return (fsk_gltf_bytes){0};
    }
    if (decoders[mode](bytes, count, stride, compressed.data, compressed.size) != 0) {
        FSK_GLTF_REFUSE(gltf, extension,
                        "is damaged, or of a later version; make it with `gltfpack -c`");
        return (fsk_gltf_bytes){0};
    }
    if (filter != NO_FILTER) {
        filters[filter](bytes, count, stride);
    }
    return (fsk_gltf_bytes){bytes, (size_t)count * stride};
}

#endif
