#include "nodes/model/solidity.h"

#include "core/error.h"
#include "draw/mesh_order.h"

// Which alphas occur in a texture or in vertex colours; zero until they have been looked at.
enum {
    HAS_FULL_ALPHA = 1 << 0,
    HAS_LOWER_ALPHA = 1 << 1,
};

static uint8_t find_alphas(const uint8_t *first, size_t stride_bytes, size_t count) {
    uint8_t found = 0;
    for (size_t i = 0; i < count && found != (HAS_FULL_ALPHA | HAS_LOWER_ALPHA); i++) {
        found |= first[i * stride_bytes] == UINT8_MAX ? HAS_FULL_ALPHA : HAS_LOWER_ALPHA;
    }
    return found;
}

// Many parts share textures and buffers, so each is read only once.
typedef struct known_alphas {
    uint8_t *of_textures, *of_buffers;
} known_alphas;

static uint8_t texture_alphas(const fsk_resources *resources, int index, uint8_t *known) {
    if (index == FSK_NONE) {
        return HAS_FULL_ALPHA;
    }
    const fsk_draw_texture *texture = &resources->textures[index];
    if (!known[index]) {
        known[index] = find_alphas(texture->pixels + 3, 4,
                                   (size_t)texture->width_px * (size_t)texture->height_px);
    }
    return known[index];
}

static uint8_t vertex_alphas(const fsk_resources *resources, int index, uint8_t *known) {
    if (index == FSK_NONE) {
        return HAS_FULL_ALPHA;
    }
    const fsk_draw_buffer *buffer = &resources->buffers[index];
    if (!known[index]) {
        known[index] = find_alphas(
            (const uint8_t *)buffer->bytes + offsetof(fsk_surface_vertex, color) + 3,
            sizeof(fsk_surface_vertex), buffer->size_bytes / sizeof(fsk_surface_vertex));
    }
    return known[index];
}

static void classify(const fsk_resources *resources, known_alphas known, fsk_part *part) {
    fsk_draw_material *material = &part->mesh.material;
    if (material->features & FSK_MESH_GLASS) {
        // Often one mesh has the frame and the lenses, and a map tells them apart.
        part->partly_solid = material->features & (FSK_MESH_TRANSMISSION_MAP | FSK_MESH_METAL_MAP);
        return;
    }
    if (material->surface != FSK_SURFACE_BLENDED || material->base_color[3] < FSK_FULL_ALPHA) {
        return;
    }
    const uint8_t texels = texture_alphas(resources, material->base_texture, known.of_textures);
    const uint8_t vertices = vertex_alphas(resources, part->mesh.surface_buffer, known.of_buffers);
    if ((texels | vertices) & HAS_LOWER_ALPHA) {
        part->partly_solid = texels & vertices & HAS_FULL_ALPHA;
    } else {
        material->surface = FSK_SURFACE_OPAQUE;
    }
}

fsk_result fsk_find_solid_parts(fsk_asset *assets, size_t count, const fsk_resources *resources,
                                fsk_error *error) {
    const fsk_allocator *allocator = &resources->arena.allocator;
    uint8_t *flags =
        fsk_alloc_zeroed(allocator, resources->texture_count + resources->buffer_count, 1);
    if (!flags) {
        return FSK_FAIL_MEMORY(error);
    }
    const known_alphas known = {flags, flags + resources->texture_count};
    for (size_t asset = 0; asset < count; asset++) {
        for (size_t part = 0; part < assets[asset].part_count; part++) {
            classify(resources, known, &assets[asset].parts[part]);
        }
    }
    fsk_free(allocator, flags);
    return FSK_OK;
}
