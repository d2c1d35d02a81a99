// Google's Draco decoder, for C.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh draco_mesh;

/// NULL if the bytes are damaged.
draco_mesh *draco_decode(const void *bytes, size_t size_bytes);
void draco_destroy(draco_mesh *mesh);

uint32_t draco_vertex_count(const draco_mesh *mesh);
uint32_t draco_index_count(const draco_mesh *mesh);
void draco_read_indices(const draco_mesh *mesh, uint32_t *indices);

/// Writes `width` numbers of a glTF component type for each vertex. False if it has no such data.
bool draco_read_attribute(const draco_mesh *mesh, uint32_t id, uint32_t component, uint32_t width,
                          void *values);

#ifdef __cplusplus
}
#endif
