#include "nodes/model/textures.h"

#include "core/hash.h"
#include "image/image.h"
#include "nodes/model/padding.h"
#include "nodes/model/shading.h"

#include <string.h>

enum {
    WORK_PER_TEXEL = 16 ///< Scaling, padding and hashing.
};

/// Where one texture comes from.
typedef struct origin {
    const fsk_asset *asset;
    const fsk_model_image *image;
    int number; ///< Among the asset's images.
    uint64_t file_hash;
    /// Whether it is padded if it turns out all opaque, and if all transparent.
    bool pads[2];
} origin;

typedef struct texture_loader {
    fsk_loader *loader;
    fsk_resources *resources;
    size_t first, count; ///< Of the models' textures among the resources.
    origin *origins;     ///< One for each of those.
    uint64_t decoding_work;
    fsk_error *error;
} texture_loader;

static fsk_draw_texture *texture_at(const texture_loader *load, size_t index) {
    return &load->resources->textures[load->first + index];
}

static fsk_result name_failure(const origin *from, fsk_result result, fsk_error *error) {
    if (result != FSK_OK) {
        fsk_error_prefix(error, "%s: %s: ", from->asset->path, from->image->name);
    }
    return result;
}

// Halves the largest texture until all fit.
static void shrink_to_budget(const texture_loader *load, size_t budget_bytes) {
    while (fsk_meter_spend(load->loader->meter, load->count * 8)) {
        uint64_t total = 0;
        fsk_draw_texture *largest = NULL;
        for (size_t index = 0; index < load->count; index++) {
            fsk_draw_texture *texture = texture_at(load, index);
            total += fsk_texture_bytes(texture);
            largest = !largest || fsk_texture_bytes(texture) > fsk_texture_bytes(largest) ? texture
                                                                                          : largest;
        }
        if (!largest || total + total * 4 / 3 <= budget_bytes || fsk_texture_bytes(largest) <= 4) {
            return;
        }
        largest->width_px = (largest->width_px + 1) / 2;
        largest->height_px = (largest->height_px + 1) / 2;
    }
}

static fsk_result decode(const origin *from, fsk_arena *arena, fsk_draw_texture *texture,
                         fsk_error *error) {
    const fsk_image scaled = {texture->width_px, texture->height_px,
                              fsk_arena_alloc(arena, fsk_texture_bytes(texture), 1)};
    if (!scaled.pixels) {
        return FSK_FAIL_MEMORY(error);
    }
    FSK_TRY(fsk_image_decode_scaled(from->image->bytes, from->image->size_bytes, FSK_ALPHA_STRAIGHT,
                                    &arena->allocator, &scaled, error));
    if (fsk_texture_wants_padding(from->asset, from->number, &scaled) &&
        !fsk_image_pad_colors(&scaled, &arena->allocator)) {
        return FSK_FAIL_MEMORY(error);
    }

    texture->pixels = scaled.pixels;
    texture->rows_due = texture->height_px;
    texture->id = fsk_hash((uint64_t)texture->width_px, scaled.pixels, fsk_texture_bytes(texture));
    texture->generation = texture->id;
    return FSK_OK;
}

static origin origin_of(const fsk_asset *asset, uint32_t image) {
    origin from = {
        .asset = asset, .image = fsk_model_get_image(asset->model, image), .number = (int)image};
    from.file_hash = fsk_hash(0, from.image->bytes, from.image->size_bytes);
    for (int i = 0; i < 2; i++) {
        uint8_t texel[4] = {[3] = i ? 0 : UINT8_MAX};
        from.pads[i] = fsk_texture_wants_padding(asset, from.number, &(fsk_image){1, 1, texel});
    }
    return from;
}

// Images whose padding depends on their pixels count as different, since those are not decoded yet.
static bool give_equal_textures(const origin *a, const origin *b) {
    const size_t size = a->image->size_bytes;
    return a->file_hash == b->file_hash && a->pads[0] == a->pads[1] &&
           memcmp(a->pads, b->pads, sizeof a->pads) == 0 && b->image->size_bytes == size &&
           memcmp(a->image->bytes, b->image->bytes, size) == 0;
}

// Gives the index of the texture for one of an asset's images, and adds it if it is new.
static fsk_result plan(texture_loader *load, const fsk_asset *asset, uint32_t image, int *texture) {
    const origin from = origin_of(asset, image);
    const size_t size = from.image->size_bytes;
    FSK_TRY(fsk_loader_spend(load->loader, size + 16 * (load->count + asset->part_count)));
    size_t index = 0;
    while (index < load->count && !give_equal_textures(&load->origins[index], &from)) {
        index++;
    }
    *texture = (int)(load->first + index);
    if (index < load->count) {
        return FSK_OK;
    }
    fsk_image_header header;
    FSK_TRY(name_failure(&from,
                         fsk_image_measure(from.image->bytes, size, size, &header, load->error),
                         load->error));
    fsk_loader_allow_picture(load->loader, header.width_px, header.height_px);
    load->decoding_work += header.work;
    load->origins[load->count++] = from;
    const int max_side_px = load->loader->options.max_texture_size_px;
    const fsk_draw_texture planned = {
        .width_px = fsk_nearest_power_of_two(header.width_px, max_side_px),
        .height_px = fsk_nearest_power_of_two(header.height_px, max_side_px),
        .for_meshes = true,
    };
    return fsk_resources_add_texture(load->resources, planned) == FSK_NONE
               ? FSK_FAIL_MEMORY(load->error)
               : FSK_OK;
}

static fsk_result decode_all(texture_loader *load) {
    fsk_loader *loader = load->loader;
    for (size_t index = 0; index < load->count; index++) {
        load->resources->gpu_bytes += fsk_texture_bytes(texture_at(load, index)) * 4 / 3;
        load->decoding_work +=
            (uint64_t)fsk_texture_bytes(texture_at(load, index)) / 4 * WORK_PER_TEXEL;
    }
    FSK_TRY(fsk_loader_spend(loader, load->decoding_work));
    for (size_t index = 0; index < load->count; index++) {
        const origin *from = &load->origins[index];
        FSK_TRY(fsk_loader_progress(loader,
                                    0.5f + 0.5f * (float)(index + 1) / (float)(load->count + 1)));
        loader->current_file = from->asset->path;
        FSK_TRY(name_failure(
            from, decode(from, &load->resources->arena, texture_at(load, index), load->error),
            load->error));
        loader->current_file = NULL;
    }
    return FSK_OK;
}

static uint32_t image_count(const fsk_asset *asset) {
    return fsk_model_get_info(asset->model)->image_count;
}

static void renumber(const int *textures_of_images, fsk_draw_material *material) {
    int32_t *textures[FSK_MAP_COUNT + 2];
    for (int i = fsk_shading_textures(material, textures); i-- > 0;) {
        *textures[i] = textures_of_images[*textures[i]];
    }
}

// `textures` has a place for each image of each asset.
static fsk_result load_all(texture_loader *load, fsk_asset *assets, size_t count, int *textures) {
    int *next = textures;
    for (const fsk_asset *asset = assets; asset != assets + count; asset++) {
        for (uint32_t image = 0; image < image_count(asset); image++) {
            FSK_TRY(plan(load, asset, image, next++));
        }
    }
    shrink_to_budget(load, fsk_resources_spare_bytes(load->resources));
    FSK_TRY(decode_all(load));
    for (const fsk_asset *asset = assets; asset != assets + count;
         textures += image_count(asset++)) {
        for (size_t part = 0; part < asset->part_count; part++) {
            renumber(textures, &asset->parts[part].mesh.material);
        }
    }
    return FSK_OK;
}

fsk_result fsk_model_textures_load(fsk_asset *assets, size_t count, const fsk_load_context *context,
                                   fsk_error *error) {
    size_t images = 0;
    for (size_t i = 0; i < count; i++) {
        images += image_count(&assets[i]);
    }
    fsk_arena scratch = {.allocator = context->resources->arena.allocator};
    texture_loader load = {.loader = context->loader,
                           .resources = context->resources,
                           .first = context->resources->texture_count,
                           .origins = FSK_ARENA_NEW(&scratch, origin, images),
                           .error = error};
    int *textures = FSK_ARENA_NEW(&scratch, int, images);
    const fsk_result result = load.origins && textures ? load_all(&load, assets, count, textures)
                                                       : FSK_FAIL_MEMORY(error);
    fsk_arena_release(&scratch);
    return result;
}
