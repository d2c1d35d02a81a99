// Accessors: typed arrays inside buffers, which may be strided, normalised or sparse.
#pragma once

#include "gltf/document.h"

typedef enum fsk_gltf_component {
    FSK_GLTF_INT8 = 5120,
    FSK_GLTF_UINT8 = 5121,
    FSK_GLTF_INT16 = 5122,
    FSK_GLTF_UINT16 = 5123,
    FSK_GLTF_UINT32 = 5125,
    FSK_GLTF_FLOAT = 5126,
} fsk_gltf_component;

uint32_t fsk_gltf_component_bytes(fsk_gltf_component component);

/// Its pointers have been checked against the bounds of their buffers.
typedef struct fsk_gltf_accessor {
    const cJSON *json;
    uint32_t count;
    uint32_t width; ///< Components in an element.
    fsk_gltf_component component;
    bool normalized;
    uint32_t element_bytes;
    uint32_t stride_bytes;
    const uint8_t *data; ///< NULL means all zero.

    uint32_t sparse_count;
    fsk_gltf_component sparse_index_component;
    const uint8_t *sparse_indices;
    const uint8_t *sparse_data;
} fsk_gltf_accessor;

/// Checks every accessor against its views, and fills `gltf->accessors`.
void fsk_gltf_locate_accessors(fsk_gltf *gltf);

/// The accessor whose index is `value`, which must have `width` components and, unless that is 0,
/// `count` elements. NULL for a NULL value, and after any failure.
const fsk_gltf_accessor *fsk_gltf_accessor_at(fsk_gltf *gltf, const cJSON *value, uint32_t width,
                                              uint64_t count);

/// These decode into `arena`. They return NULL for a NULL accessor, and after any failure.
/// fsk_gltf_floats refuses NaN and infinity. fsk_gltf_shading_floats turns them into zero:
/// exporters leave them in the normals, tangents and UVs of degenerate triangles, where they do no
/// harm.
float *fsk_gltf_floats(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor);
float *fsk_gltf_shading_floats(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor);
uint32_t *fsk_gltf_integers(fsk_gltf *gltf, fsk_arena *arena, const fsk_gltf_accessor *accessor);
