// Gathers a document's data into one buffer, with as few views as glTF allows, and writes the .glb.
// Failures go to the document.
#pragma once

#include "gltf/accessor.h"

/// In glTF, each view has one use. The last two are the values of its `target`.
typedef enum data_use {
    USE_OTHER = 0,
    USE_BIND_MATRICES,
    USE_INSTANCES,
    USE_VERTICES = 34962,
    USE_INDICES = 34963,
} data_use;

/// Start one as `(glb_writer){.gltf = ...}`; glb_writer_finish releases it.
typedef struct glb_writer {
    fsk_gltf *gltf;
    cJSON *accessors;
    uint32_t accessor_count;
    uint32_t *copies; ///< For each of the document's accessors, its new index plus 1, or 0.
    struct written_floats *written;
    struct pool *pools; ///< One for each new view.
    size_t pool_count, pool_capacity;
} glb_writer;

/// Copies the accessor whose index is `reference`, if not NULL, and renumbers that.
void glb_writer_copy(glb_writer *writer, cJSON *reference, data_use use);

/// Points `reference` to an accessor of these floats, `width` to an element; equal ones are shared.
/// They must last as long as the writer.
void glb_writer_add_floats(glb_writer *writer, cJSON *reference, const float *floats,
                           uint32_t count, uint32_t width);

/// Gives the image a view of these bytes.
void glb_writer_add_image(glb_writer *writer, cJSON *image, fsk_gltf_bytes bytes);

/// Replaces the document's accessors, views and buffers. Returns a file to free(), or NULL.
char *glb_writer_finish(glb_writer *writer, size_t *size);
