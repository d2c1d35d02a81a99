#include "nodes/model/environment.h"

#include "core/hash.h"
#include "core/materials.h"
#include "image/color.h"
#include "image/image.h"
#include "nodes/model/sphere_map.h"

enum {
    MAX_FILE_BYTES = 32 << 20,
    PICTURE_WIDTH_PX = 512,
    FILTERING_WORK = 1 << 25,
};

/// A rectangle of light with soft edges. Its half sizes are tangents of angles.
typedef struct panel {
    fsk_lanes axes[3]; ///< Across it, up it, and towards it.
    float half_size[2];
    fsk_lanes color;
} panel;

typedef struct surroundings {
    fsk_image picture; ///< Without pixels for the studio.
    float linear[256]; ///< By level of sRGB.
    fsk_lanes ambient;
    panel panels[5]; ///< The main light, and then the studio's.
    int panel_count;
} surroundings;

static panel make_panel(const float direction[3], float half_width, float half_height,
                        fsk_lanes color) {
    vec3 axes[3] = {
        {direction[2] + 1e-6f, 0, -direction[0]}, [2] = {direction[0], direction[1], direction[2]}};
    glm_vec3_normalize(axes[0]);
    glm_vec3_normalize(axes[2]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
    return (panel){{fsk_lanes_load3(axes[0]), fsk_lanes_load3(axes[1]), fsk_lanes_load3(axes[2])},
                   {half_width, half_height},
                   color};
}

static fsk_lanes light_of_panel(const panel *light, fsk_lanes direction) {
    const float towards = fsk_lanes_sum(direction * light->axes[2]);
    float share = (float)(towards > 0.7f);
    for (int axis = 0; axis < 2 && share > 0; axis++) {
        const float place =
            fsk_lanes_sum(direction * light->axes[axis]) / (towards * light->half_size[axis]);
        share *= glm_smoothstep(1.15f, 0.85f, fabsf(place));
    }
    return light->color * share;
}

static fsk_lanes read_picture(const void *user, fsk_lanes direction) {
    const surroundings *around = user;
    const fsk_image *picture = &around->picture;
    const float x =
        (atan2f(direction[2], direction[0]) / (2 * GLM_PIf) + 1.5f) * (float)picture->width_px -
        0.5f;
    const float y =
        acosf(glm_clamp(direction[1], -1, 1)) / GLM_PIf * (float)picture->height_px + 0.5f;
    const float right = x - floorf(x);
    const float down = y - floorf(y);
    fsk_lanes sum = {0};
    for (int corner = 0; corner < 4; corner++) {
        const int row = FSK_MIN(FSK_MAX((int)y - 1 + (corner >> 1), 0), picture->height_px - 1);
        const uint8_t *texel = &picture->pixels[4 * (row * picture->width_px +
                                                     ((int)x + (corner & 1)) % picture->width_px)];
        const float gain =
            texel[3] < 128 ? 1 : exp2f((float)(255 - texel[3]) / FSK_ALPHA_LEVELS_A_STOP);
        sum += (fsk_lanes){around->linear[texel[0]], around->linear[texel[1]],
                           around->linear[texel[2]]} *
               (gain * (corner & 1 ? right : 1 - right) * (corner >> 1 ? down : 1 - down));
    }
    return sum;
}

static fsk_lanes radiance(const void *user, fsk_lanes direction) {
    const surroundings *around = user;
    // The studio's floor is dark below a clear horizon, which is what makes chrome look like
    // chrome.
    const float up = direction[1];
    fsk_lanes sum = around->picture.pixels
                        ? read_picture(around, direction) + around->ambient
                        : around->ambient * glm_lerp(0.3f - 0.6f * up, 1.2f + 0.5f * up,
                                                     glm_smoothstep(-0.3f, -0.15f, up));
    for (int i = 0; i < around->panel_count; i++) {
        sum += light_of_panel(&around->panels[i], direction);
    }
    return sum;
}

static void set_up_lights(const float color[3], const float ambient[3],
                          const fsk_lighting *lighting, surroundings *around) {
    around->ambient = fsk_lanes_load3(ambient);
    // A panel of a third of a steradian needs this much light to give `color` to what faces it.
    around->panels[0] =
        make_panel(lighting->direction, 0.4f, 0.23f, fsk_lanes_load3(color) * 3 * GLM_PIf);
    around->panels[1] = make_panel((float[]){-1, 0.15f, 0.1f}, 0.16f, 0.6f, around->ambient * 8);
    around->panels[2] = make_panel((float[]){1, 0.2f, -0.2f}, 0.2f, 0.6f, around->ambient * 8);
    around->panels[3] = make_panel((float[]){0.55f, 0.12f, 1}, 0.07f, 0.3f, around->ambient * 6);
    around->panels[4] = make_panel((float[]){-0.6f, 0.05f, 1}, 0.12f, 0.22f, around->ambient * 3);
    around->panel_count = lighting->environment ? 1 : 5;
}

static fsk_result decode(const fsk_loaded_file *file, fsk_loader *loader, fsk_arena *scratch,
                         fsk_image *picture, fsk_error *error) {
    if (file->size_bytes > 2 && memcmp(file->bytes, "#?", 2) == 0) {
        return FSK_FAIL(
            error, FSK_ERROR_FORMAT,
            "is a Radiance file; convert it with `facesticker import FILE.hdr -o FILE.png`");
    }
    fsk_image_header header;
    FSK_TRY(fsk_image_measure(file->bytes, file->size_bytes, file->size_bytes, &header, error));
    if (abs(header.width_px - 2 * header.height_px) > header.width_px / 8) {
        fsk_problems_warn(&loader->problems,
                          "%s: is %dx%d, but an equirectangular picture is twice as wide as high",
                          file->path, header.width_px, header.height_px);
    }
    fsk_loader_allow_picture(loader, header.width_px, header.height_px);
    FSK_TRY(fsk_loader_spend(loader, header.work));
    picture->width_px = FSK_MIN(header.width_px, PICTURE_WIDTH_PX);
    picture->height_px = FSK_MIN(header.height_px, PICTURE_WIDTH_PX / 2);
    picture->pixels = fsk_arena_alloc(scratch, (size_t)picture->width_px * picture->height_px, 4);
    return picture->pixels
               ? fsk_image_decode_scaled(file->bytes, file->size_bytes, FSK_ALPHA_STRAIGHT,
                                         &scratch->allocator, picture, error)
               : FSK_FAIL_MEMORY(error);
}

static fsk_result load_picture(fsk_loader *loader, fsk_arena *scratch, surroundings *around,
                               fsk_error *error) {
    fsk_loaded_file file;
    FSK_TRY(
        fsk_loader_read_file(loader, "lighting.environment",
                             fsk_loader_path(loader, NULL, loader->config->lighting.environment),
                             MAX_FILE_BYTES, &file));
    const fsk_result result = decode(&file, loader, scratch, &around->picture, error);
    fsk_free(&loader->options.allocator, file.bytes);
    if (error->code != FSK_OK) {
        fsk_error_prefix(error, "lighting.environment: %s: ", file.path);
    }
    for (int level = 0; level < 256; level++) {
        around->linear[level] = fsk_linear_from_srgb((float)level / 255);
    }
    return result;
}

// Returns a bit for each square of the texture that some material reads.
static unsigned find_levels(const fsk_asset *assets, size_t count) {
    unsigned levels = 0;
    for (const fsk_asset *asset = assets; asset != assets + count; asset++) {
        for (size_t i = 0; i < asset->part_count; i++) {
            const fsk_draw_material *material = &asset->parts[i].mesh.material;
            const int level =
                FSK_MIN((int)(material->roughness * (float)FSK_ENVIRONMENT_LEVELS), 3);
            if (material->features & FSK_MESH_GLOSSY) {
                levels |= material->features & FSK_MESH_METAL_MAP ? (4U << level) - 1 : 3U << level;
            }
        }
    }
    return levels;
}

static fsk_result make_texture(const surroundings *around, unsigned levels,
                               fsk_resources *resources, fsk_arena *scratch,
                               fsk_draw_light *light) {
    const int side_px = FSK_ENVIRONMENT_SIDE_PX;
    fsk_draw_texture texture = {.width_px = 2 * side_px, .height_px = side_px, .rows_due = side_px};
    uint8_t *pixels = fsk_arena_alloc(&resources->arena, fsk_texture_bytes(&texture), 1);
    fsk_sphere_map map;
    if (!pixels ||
        !fsk_sphere_map_make(radiance, around,
                             levels & 1U || around->picture.pixels ? side_px : side_px / 2, scratch,
                             &map)) {
        return FSK_ERROR_MEMORY;
    }
    for (; levels; levels &= levels - 1) {
        fsk_sphere_map_filter(&map, __builtin_ctz(levels), pixels);
    }
    texture.pixels = pixels;
    texture.id = texture.generation = fsk_hash(0, pixels, fsk_texture_bytes(&texture));
    resources->gpu_bytes += fsk_texture_bytes(&texture);
    light->environment_texture = fsk_resources_add_texture(resources, texture);
    return light->environment_texture == FSK_NONE ? FSK_ERROR_MEMORY : FSK_OK;
}

static fsk_result add_picture(fsk_loader *loader, fsk_arena *scratch, surroundings *around,
                              fsk_draw_light *light, fsk_error *error) {
    FSK_TRY(load_picture(loader, scratch, around, error));
    fsk_arena own = {.allocator = scratch->allocator};
    fsk_sphere_map map;
    const bool made =
        fsk_sphere_map_make(read_picture, around, FSK_ENVIRONMENT_SIDE_PX, &own, &map);
    if (made) {
        fsk_sphere_map_add_irradiance(&map, light);
    }
    fsk_arena_release(&own);
    return made ? FSK_OK : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_environment_load(const fsk_asset *assets, size_t count,
                                const fsk_load_context *context, fsk_draw_light *light,
                                fsk_error *error) {
    static const float none[3] = {0};
    fsk_loader *loader = context->loader;
    const fsk_lighting *lighting = &loader->config->lighting;
    const float *color = !lighting->environment || lighting->has_light ? lighting->color : none;
    const float *ambient =
        !lighting->environment || lighting->has_ambient ? lighting->ambient : none;
    *light = (fsk_draw_light){.environment_texture = FSK_NONE};
    fsk_light_add(light, lighting->direction, color, ambient);
    surroundings around = {0};
    set_up_lights(color, ambient, lighting, &around);

    const unsigned levels = find_levels(assets, count);
    fsk_arena scratch = {.allocator = loader->options.allocator};
    fsk_result result = fsk_loader_spend(loader, levels ? FILTERING_WORK : 0);
    if (result == FSK_OK && lighting->environment) {
        result = add_picture(loader, &scratch, &around, light, error);
    }
    if (result == FSK_OK && levels &&
        make_texture(&around, levels, context->resources, &scratch, light) != FSK_OK) {
        result = FSK_FAIL_MEMORY(error);
    }
    fsk_arena_release(&scratch);
    return result;
}
