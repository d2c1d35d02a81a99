#include "pack/3d/textures.h"

#include "core/hash.h"
#include "image/image.h"
#include "pack/3d/padding.h"

#include <string.h>

enum {
    WORK_PER_TEXEL = 16 ///< Scaling, padding and hashing.
};

/// Where one texture comes from.
typedef struct origin {
    const fsk_asset *asset;
    const fsk_model_image *image;
    int number; ///< As the asset's parts name it so far.
    uint64_t file_hash;
    /// Whether it is padded if it turns out all opaque, and if all transparent.
    bool pads[2];
} origin;

typedef struct texture_loader {
    struct fsk_pack_models *models;
    fsk_loader *of_pack;
    origin *origins; ///< One for each of the models' textures.
    int *textures_of_images;
    uint64_t decoding_work;
    fsk_error *error;
} texture_loader;

static fsk_result name_failure(const origin *from, fsk_result result, fsk_error *error) {
    if (result != FSK_OK) {
        fsk_error_prefix(error, "%s: %s: ", from->asset->path, from->image->name);
    }
    return result;
}

static int nearest_power_of_two(int length, int most) {
    int power = 1;
    while (power * 3 / 2 < length && power * 2 <= most) {
        power *= 2;
    }
    return power;
}

static size_t size_of(const fsk_draw_texture *texture) {
    return (size_t)texture->width_px * (size_t)texture->height_px * 4;
}

// Halves the largest texture until all fit.
static void shrink_to_budget(const texture_loader *load, size_t budget_bytes) {
    struct fsk_pack_models *models = load->models;
    while (fsk_meter_spend(load->of_pack->meter, models->texture_count * 8)) {
        uint64_t total = 0;
        fsk_draw_texture *largest = models->textures;
        for (size_t index = 0; index < models->texture_count; index++) {
            fsk_draw_texture *texture = &models->textures[index];
            total += size_of(texture);
            largest = size_of(texture) > size_of(largest) ? texture : largest;
        }
        if (total + total * 4 / 3 <= budget_bytes || size_of(largest) <= 4) {
            return;
        }
        largest->width_px = (largest->width_px + 1) / 2;
        largest->height_px = (largest->height_px + 1) / 2;
    }
}

static fsk_result decode(const origin *from, fsk_arena *arena, fsk_draw_texture *texture,
                         fsk_error *error) {
    const fsk_image scaled = {texture->width_px, texture->height_px,
                              fsk_arena_alloc(arena, size_of(texture), 1)};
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
    texture->id = fsk_hash((uint64_t)texture->width_px, scaled.pixels, size_of(texture));
    texture->generation = texture->id;
    return FSK_OK;
}

static origin origin_of(const fsk_asset *asset, uint32_t image) {
    origin from = {.asset = asset,
                   .image = fsk_model_get_image(asset->model, image),
                   .number = asset->first_texture + (int)image};
    from.file_hash = fsk_hash(0, from.image->bytes, from.image->size_bytes);
    for (int i = 0; i < 2; i++) {
        uint8_t texel[4] = {[3] = i ? 0 : UINT8_MAX};
        from.pads[i] = fsk_texture_wants_padding(asset, from.number, &(fsk_image){1, 1, texel});
    }
    return from;
}

// Where the padding depends on the pixels, it cannot be told yet.
static bool give_equal_textures(const origin *a, const origin *b) {
    const size_t size = a->image->size_bytes;
    return a->file_hash == b->file_hash && a->pads[0] == a->pads[1] &&
           memcmp(a->pads, b->pads, sizeof a->pads) == 0 && b->image->size_bytes == size &&
           memcmp(a->image->bytes, b->image->bytes, size) == 0;
}

static fsk_result plan(texture_loader *load, const fsk_asset *asset, uint32_t image) {
    struct fsk_pack_models *models = load->models;
    const origin from = origin_of(asset, image);
    const size_t size = from.image->size_bytes;
    FSK_TRY(
        fsk_loader_spend(load->of_pack, size + 16 * (models->texture_count + asset->part_count)));
    size_t index = 0;
    while (index < models->texture_count && !give_equal_textures(&load->origins[index], &from)) {
        index++;
    }
    load->textures_of_images[from.number] = (int)index;
    if (index < models->texture_count) {
        return FSK_OK;
    }
    fsk_image_header header;
    FSK_TRY(name_failure(&from,
                         fsk_image_measure(from.image->bytes, size, size, &header, load->error),
                         load->error));
    fsk_loader_allow_picture(load->of_pack, (fsk_extent){header.width_px, header.height_px});
    load->decoding_work += header.work;
    const int max_side_px = load->of_pack->pack->limits.texture_side_px;
    load->origins[models->texture_count++] = from;
    models->textures[index] = (fsk_draw_texture){
        .width_px = nearest_power_of_two(header.width_px, max_side_px),
        .height_px = nearest_power_of_two(header.height_px, max_side_px),
        .for_meshes = true,
    };
    return FSK_OK;
}

static fsk_result decode_all(const texture_loader *load) {
    struct fsk_pack_models *models = load->models;
    fsk_loader *of_pack = load->of_pack;
    for (size_t index = 0; index < models->texture_count; index++) {
        const origin *from = &load->origins[index];
        const float share = 0.5f + 0.5f * (float)(index + 1) / (float)(models->texture_count + 1);
        FSK_TRY(fsk_loader_progress_between(of_pack, FSK_PROGRESS_MEASURED,
                                            of_pack->progress_after_models, share));
        // The asset's own copy of the path does not outlive a failure.
        of_pack->file_in_hand = fsk_source_find(of_pack->source, from->asset->path)->path;
        FSK_TRY(name_failure(from,
                             decode(from, &models->arena, &models->textures[index], load->error),
                             load->error));
        of_pack->file_in_hand = NULL;
    }
    return FSK_OK;
}

static void renumber(const texture_loader *load, int32_t *texture) {
    *texture = *texture == FSK_NONE ? FSK_NONE : load->textures_of_images[*texture];
}

static fsk_result load_all(texture_loader *load, size_t budget_bytes, size_t *gpu_bytes) {
    struct fsk_pack_models *models = load->models;
    const fsk_asset *end = models->assets + models->asset_count;
    models->texture_count = 0;
    for (const fsk_asset *asset = models->assets; asset != end; asset++) {
        for (uint32_t image = 0; image < fsk_model_get_info(asset->model)->image_count; image++) {
            FSK_TRY(plan(load, asset, image));
        }
    }
    shrink_to_budget(load, budget_bytes);
    for (size_t index = 0; index < models->texture_count; index++) {
        *gpu_bytes += size_of(&models->textures[index]) * 4 / 3;
        load->decoding_work += (uint64_t)size_of(&models->textures[index]) / 4 * WORK_PER_TEXEL;
    }
    FSK_TRY(fsk_loader_spend(load->of_pack, load->decoding_work));
    FSK_TRY(decode_all(load));
    for (const fsk_asset *asset = models->assets; asset != end; asset++) {
        for (size_t part = 0; part < asset->part_count; part++) {
            renumber(load, &asset->parts[part].mesh.material.base_texture);
            renumber(load, &asset->parts[part].mesh.material.emission_texture);
        }
    }
    return FSK_OK;
}

fsk_result fsk_model_textures_load(struct fsk_pack_models *models, fsk_loader *loader,
                                   size_t budget_bytes, size_t *gpu_bytes, fsk_error *error) {
    const size_t count = models->texture_count;
    fsk_arena scratch = {.allocator = models->arena.allocator};
    texture_loader load = {.models = models,
                           .of_pack = loader,
                           .origins = FSK_ARENA_NEW(&scratch, origin, count),
                           .textures_of_images = FSK_ARENA_NEW(&scratch, int, count),
                           .error = error};
    models->textures = FSK_ARENA_NEW(&models->arena, fsk_draw_texture, count);
    const fsk_result result = models->textures && load.origins && load.textures_of_images
                                  ? load_all(&load, budget_bytes, gpu_bytes)
                                  : FSK_FAIL_MEMORY(error);
    fsk_arena_release(&scratch);
    return result;
}
