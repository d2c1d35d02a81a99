#include "nodes/effects/effect.h"

#include "core/hash.h"

// clang-format off
const fsk_key fsk_effect_keys[] = {
    {"strength", fsk_read_float,        FSK_FIELD(fsk_effect, strength), .max = 1, .changes = true},
    {"duration", fsk_read_duration,     FSK_DURATION_RANGE},
    {0},
};
// clang-format on

uint8_t *fsk_effect_start_texture(const fsk_effect *effect, const fsk_load_context *context,
                                  int width_px, int height_px, fsk_draw_texture *texture) {
    *texture =
        (fsk_draw_texture){.width_px = width_px, .height_px = height_px, .rows_due = height_px};
    if (2 * fsk_texture_bytes(texture) > fsk_resources_spare_bytes(context->resources)) {
        fsk_problems_error(&context->loader->problems, FSK_ERROR_LIMIT,
                           "%s: needs %zu KiB, which the pack's memory budget does not leave",
                           effect->node.label, 2 * fsk_texture_bytes(texture) >> 10);
        return NULL;
    }
    uint8_t *pixels = fsk_arena_alloc(&context->resources->arena, fsk_texture_bytes(texture), 1);
    if (!pixels) {
        fsk_loader_out_of_memory(context->loader);
    }
    texture->pixels = pixels;
    return pixels;
}

fsk_result fsk_effect_finish_texture(fsk_effect *effect, const fsk_load_context *context,
                                     fsk_draw_texture texture) {
    texture.id = texture.generation =
        fsk_hash((uint64_t)texture.width_px, texture.pixels, fsk_texture_bytes(&texture));
    context->resources->gpu_bytes += fsk_texture_bytes(&texture);
    effect->texture = fsk_resources_add_texture(context->resources, texture);
    return effect->texture == FSK_NONE ? fsk_loader_out_of_memory(context->loader) : FSK_OK;
}
