#include "pack/3d/textures.h"

#include "core/hash.h"
#include "core/image.h"

typedef struct picture_file {
    const fsk_asset *asset;
    const fsk_model_image *image;
} picture_file;

static picture_file file_of(const struct fsk_pack_models *models, size_t texture) {
    const fsk_asset *asset = &models->assets[models->asset_count - 1];
    while ((size_t)asset->first_texture > texture) {
        asset--;
    }
    const uint32_t image = (uint32_t)(texture - (size_t)asset->first_texture);
    return (picture_file){asset, fsk_model_get_image(asset->model, image)};
}

static fsk_result name_failure(picture_file file, fsk_result result, fsk_error *error) {
    if (result != FSK_OK) {
        fsk_error_prefix(error, "%s: %s: ", file.asset->path, file.image->name);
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
static void shrink_to_budget(struct fsk_pack_models *models, size_t budget_bytes) {
    for (;;) {
        uint64_t total = 0;
        fsk_draw_texture *largest = models->textures;
        for (size_t index = 0; index < models->texture_count; index++) {
            fsk_draw_texture *texture = &models->textures[index];
            total += size_of(texture);
            largest = size_of(texture) > size_of(largest) ? texture : largest;
        }
        if (total + total * 4 / 3 <= budget_bytes || size_of(largest) == 4) {
            return;
        }
        largest->width_px = (largest->width_px + 1) / 2;
        largest->height_px = (largest->height_px + 1) / 2;
    }
}

// Opaque surfaces and emission ignore alpha, and so show the colour of transparent texels.
static bool hides_transparent_texels(const fsk_asset *asset, int texture) {
    for (size_t index = 0; index < asset->part_count; index++) {
        const fsk_draw_material *material = &asset->parts[index].mesh.material;
        if (material->emission_texture == texture ||
            (material->base_texture == texture && material->surface == FSK_SURFACE_OPAQUE)) {
            return false;
        }
    }
    return true;
}

static fsk_result decode(const fsk_model_image *file, bool pads, fsk_arena *arena,
                         fsk_draw_texture *texture, fsk_error *error) {
    const fsk_image scaled = {texture->width_px, texture->height_px,
                              fsk_arena_alloc(arena, size_of(texture), 1)};
    if (!scaled.pixels) {
        return FSK_FAIL_MEMORY(error);
    }
    fsk_image decoded;
    FSK_TRY(fsk_image_decode(file->bytes, file->size_bytes, FSK_ALPHA_STRAIGHT, &arena->allocator,
                             &decoded, error));
    fsk_image_scale(&decoded, FSK_ALPHA_STRAIGHT, &scaled);
    fsk_free(&arena->allocator, decoded.pixels);
    if (pads && !fsk_image_pad_colors(&scaled, &arena->allocator)) {
        return FSK_FAIL_MEMORY(error);
    }

    texture->pixels = scaled.pixels;
    texture->rows_due = texture->height_px;
    texture->id = fsk_hash((uint64_t)texture->width_px, scaled.pixels, size_of(texture));
    texture->generation = texture->id;
    return FSK_OK;
}

fsk_result fsk_model_textures_plan(struct fsk_pack_models *models, int max_side_px,
                                   size_t budget_bytes, size_t *gpu_bytes, fsk_error *error) {
    models->textures = FSK_ARENA_NEW(&models->arena, fsk_draw_texture, models->texture_count);
    if (!models->textures) {
        return FSK_FAIL_MEMORY(error);
    }
    for (size_t index = 0; index < models->texture_count; index++) {
        const picture_file file = file_of(models, index);
        const size_t size = file.image->size_bytes;
        fsk_image_header header;
        FSK_TRY(name_failure(file, fsk_image_measure(file.image->bytes, size, size, &header, error),
                             error));
        models->textures[index] = (fsk_draw_texture){
            .width_px = nearest_power_of_two(header.width_px, max_side_px),
            .height_px = nearest_power_of_two(header.height_px, max_side_px),
            .for_meshes = true,
        };
    }
    shrink_to_budget(models, budget_bytes);
    for (size_t index = 0; index < models->texture_count; index++) {
        *gpu_bytes += size_of(&models->textures[index]) * 4 / 3;
    }
    return FSK_OK;
}

fsk_result fsk_model_texture_decode(struct fsk_pack_models *models, size_t index,
                                    fsk_error *error) {
    const picture_file file = file_of(models, index);
    const bool pads = hides_transparent_texels(file.asset, (int)index);
    return name_failure(
        file, decode(file.image, pads, &models->arena, &models->textures[index], error), error);
}
