#include "draw/resources.h"

#include "config/config.h"
#include "core/hash.h"

#include <string.h>

int fsk_resources_add_texture(fsk_resources *resources, fsk_draw_texture texture) {
    fsk_draw_texture *textures =
        fsk_grow(&resources->arena.allocator, resources->textures, &resources->texture_capacity,
                 resources->texture_count + 1, sizeof *textures);
    if (!textures) {
        return FSK_NONE;
    }
    resources->textures = textures;
    textures[resources->texture_count] = texture;
    return (int)resources->texture_count++;
}

int fsk_resources_add_buffer(fsk_resources *resources, const void *bytes, size_t size_bytes,
                             bool holds_indices) {
    const uint64_t id = fsk_hash(holds_indices, bytes, size_bytes);
    for (size_t index = 0; index < resources->buffer_count; index++) {
        if (resources->buffers[index].id == id) {
            return (int)index;
        }
    }
    fsk_draw_buffer *buffers =
        fsk_grow(&resources->arena.allocator, resources->buffers, &resources->buffer_capacity,
                 resources->buffer_count + 1, sizeof *buffers);
    if (!buffers) {
        return FSK_NONE;
    }
    resources->buffers = buffers;
    void *copy = fsk_arena_alloc(&resources->arena, size_bytes, 1);
    if (!copy) {
        return FSK_NONE;
    }
    buffers[resources->buffer_count] =
        (fsk_draw_buffer){id, memcpy(copy, bytes, size_bytes), size_bytes, holds_indices};
    resources->gpu_bytes += size_bytes;
    return (int)resources->buffer_count++;
}

void fsk_resources_release(fsk_resources *resources) {
    fsk_free(&resources->arena.allocator, resources->textures);
    fsk_free(&resources->arena.allocator, resources->buffers);
    fsk_arena_release(&resources->arena);
}
