// The textures and buffers that a pack's nodes load for themselves, apart from frames. They never
// change, and every draw list of the pack names them.
#pragma once

#include "core/memory.h"

#include <facesticker/draw_list.h>

/// Start one as `{.arena.allocator = ...}`.
typedef struct fsk_resources {
    fsk_arena arena; ///< For their bytes, and anything else that lasts as long as the pack.
    fsk_draw_texture *textures;
    size_t texture_count, texture_capacity;
    fsk_draw_buffer *buffers;
    size_t buffer_count, buffer_capacity;

    uint32_t *mesh_needs; ///< As in a draw list.
    size_t mesh_need_count;

    size_t budget_bytes;    ///< For CPU and GPU memory together.
    size_t other_cpu_bytes; ///< What the nodes and one player of them hold outside the arena.
    size_t gpu_bytes;       ///< Whoever adds a texture adds its size here.
} fsk_resources;

/// Both return the index, or FSK_NONE for lack of memory. A buffer is copied, and equal ones are
/// stored once.
int fsk_resources_add_texture(fsk_resources *resources, fsk_draw_texture texture);
int fsk_resources_add_buffer(fsk_resources *resources, const void *bytes, size_t size_bytes,
                             bool holds_indices);

static inline size_t fsk_texture_bytes(const fsk_draw_texture *texture) {
    return (size_t)texture->width_px * (size_t)texture->height_px * 4;
}

static inline size_t fsk_resources_used_bytes(const fsk_resources *resources) {
    return resources->arena.size_bytes + resources->other_cpu_bytes + resources->gpu_bytes;
}

static inline size_t fsk_resources_spare_bytes(const fsk_resources *resources) {
    const size_t used = fsk_resources_used_bytes(resources);
    return resources->budget_bytes > used ? resources->budget_bytes - used : 0;
}

void fsk_resources_release(fsk_resources *resources);
