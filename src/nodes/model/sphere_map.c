#include "nodes/model/sphere_map.h"

#include <cglm/util.h>

enum {
    SAMPLE_COUNT = 48,
    WORK_PER_TEXEL = 128,
    WORK_PER_SAMPLE = 24,
};

// x and y run from -1 to 1, with y up. Beyond the circle is the direction away from the viewer.
static fsk_lanes direction_at(float x, float y) {
    const float squared = glm_min(x * x + y * y, 1);
    const float scale = 2 * sqrtf(1 - squared);
    return (fsk_lanes){x * scale, y * scale, 1 - 2 * squared};
}

static fsk_lanes direction_of_texel(int texel, int side_px, int margin_px) {
    const int row = texel / side_px;
    const float scale = 1 / (float)(side_px - 2 * margin_px);
    return direction_at((float)(2 * (texel % side_px) + 1 - side_px) * scale,
                        (float)(side_px - 2 * row - 1) * scale);
}

static int last_level(const fsk_sphere_map *map) {
    return __builtin_ctz((unsigned)map->side_px) - 2;
}

bool fsk_sphere_map_make(fsk_radiance *radiance, const void *user, int side_px, fsk_arena *arena,
                         fsk_sphere_map *map) {
    map->side_px = side_px;
    map->meter = fsk_meter_of(&arena->allocator);
    const size_t texel_count = (size_t)side_px * side_px;
    // 32-bit systems align blocks to 8 bytes only.
    char *bytes = fsk_arena_alloc(arena, texel_count * 4 / 3 + 1, sizeof(fsk_lanes));
    if (!bytes) {
        return false;
    }
    fsk_lanes *texel = map->levels[0] = (void *)(bytes + -(uintptr_t)bytes % sizeof(fsk_lanes));
    for (size_t i = 0; i < texel_count; i++) {
        *texel++ = radiance(user, direction_of_texel((int)i, side_px, 0));
        fsk_meter_advance(map->meter, WORK_PER_TEXEL);
    }
    for (int level = 1; level <= last_level(map); level++) {
        const int side = side_px >> level;
        map->levels[level] = texel;
        for (int i = 0; i < side * side; i++) {
            const fsk_lanes *first = &map->levels[level - 1][4 * (i - i % side) + 2 * (i % side)];
            *texel++ = (first[0] + first[1] + first[2 * side] + first[2 * side + 1]) * 0.25f;
        }
    }
    return true;
}

// Light from the direction d gives a surface 3/32 + c/2 + 15c²/32, where c is d's cosine with it.
void fsk_sphere_map_add_irradiance(const fsk_sphere_map *map, fsk_draw_light *light) {
    fsk_lanes sums[3][3] = {0};
    int count = 0;
    for (int i = 0; i < map->side_px * map->side_px; i++) {
        const fsk_lanes d = direction_of_texel(i, map->side_px, 0);
        for (int axis = 0; axis < 3 && d[2] > -1; axis++) {
            sums[0][axis] += map->levels[0][i] * (d[axis] / 2);
            sums[1][axis] += map->levels[0][i] * (d[axis] * d[(axis + 1) % 3] * 15 / 16);
            sums[2][axis] += map->levels[0][i] * ((3 + 15 * d[axis] * d[axis]) / 32);
        }
        count += d[2] > -1;
    }
    for (int i = 0; i < 27; i++) {
        light->irradiance[i / 9][i % 9] += sums[i / 9][i % 9 / 3][i % 3] * 4 / (float)count;
    }
}

static fsk_lanes read_level(const fsk_sphere_map *map, int level, fsk_lanes direction) {
    const int side = map->side_px >> level;
    const float half = 0.5f * (float)side;
    const float scale = half / sqrtf(glm_max(2 + 2 * direction[2], 1e-6f));
    // Straight back is the whole circle, so any place on it will do.
    const float u = direction[2] < -0.99999f ? half : direction[0] * scale;
    const float x = glm_clamp(half - 0.5f + u, 0, 2 * half - 1.001f);
    const float y = glm_clamp(half - 0.5f - direction[1] * scale, 0, 2 * half - 1.001f);
    const fsk_lanes *first = &map->levels[level][(int)y * side + (int)x];
    const float right = x - (float)(int)x;
    const fsk_lanes top = first[0] + (first[1] - first[0]) * right;
    const fsk_lanes bottom = first[side] + (first[side + 1] - first[side]) * right;
    return top + (bottom - top) * (y - (float)(int)y);
}

typedef struct sample {
    float direction[3]; ///< With z along the reflection.
    int level;          ///< Whose texels are about as large as the sample's share of the lobe.
} sample;

// Draws directions from the GGX distribution, and returns how many lie above the surface.
static int make_samples(const fsk_sphere_map *map, float roughness, sample samples[SAMPLE_COUNT]) {
    const float a2 = roughness * roughness * roughness * roughness;
    const int wanted = roughness > 0 ? SAMPLE_COUNT : 1;
    int count = 0;
    for (int i = 0; i < wanted; i++) {
        const float share = ((float)i + 0.5f) / (float)wanted;
        const float cos2 = (1 - share) / (1 + (a2 - 1) * share);
        const float across = 2 * sqrtf(glm_max(cos2 * (1 - cos2), 0));
        const float angle = (float)i * 2.39996f; // The golden angle.
        const float spread = 1 + (a2 - 1) * cos2;
        const float solid_angle =
            4 * GLM_PIf * spread * spread / (glm_max(a2, 1e-9f) * (float)wanted);
        const float texels = solid_angle * (float)(map->side_px * map->side_px) / 16;
        const int level = (int)lroundf(0.5f * log2f(glm_max(texels, 1)));
        samples[count] = (sample){{across * cosf(angle), across * sinf(angle), 2 * cos2 - 1},
                                  FSK_MIN(level, last_level(map))};
        count += cos2 > 0.5f;
    }
    return count;
}

static fsk_lanes gather(const fsk_sphere_map *map, const sample *samples, int count, fsk_lanes n) {
    // These two are at right angles to n, and turn smoothly with it.
    const float k = -1 / glm_max(1 + n[2], 1e-4f);
    const fsk_lanes x = {1 + n[0] * n[0] * k, n[0] * n[1] * k, -n[0]};
    const fsk_lanes y = {n[0] * n[1] * k, 1 + n[1] * n[1] * k, -n[1]};
    fsk_lanes sum = {0};
    float weight = 0;
    for (const sample *each = samples; each < samples + count; each++) {
        const float *d = each->direction;
        sum += read_level(map, each->level, x * d[0] + y * d[1] + n * d[2]) * d[2];
        weight += d[2];
    }
    return sum / weight;
}

static void encode(fsk_lanes light, uint8_t texel[4]) {
    float roots[3];
    float largest = 16; // A constant multiplier filters exactly, so up to white it is.
    for (int channel = 0; channel < 3; channel++) {
        roots[channel] = glm_min(sqrtf(glm_max(light[channel], 0)) / 16, 1) * 255;
        largest = glm_max(largest, ceilf(roots[channel]));
    }
    for (int channel = 0; channel < 3; channel++) {
        texel[channel] = (uint8_t)(roots[channel] * 255 / largest + 0.5f);
    }
    texel[3] = (uint8_t)largest;
}

void fsk_sphere_map_filter(const fsk_sphere_map *map, int level, uint8_t *pixels) {
    sample samples[SAMPLE_COUNT];
    const int count = make_samples(map, (float)level / (float)FSK_ENVIRONMENT_LEVELS, samples);
    const int side = FSK_ENVIRONMENT_SIDE_PX >> level;
    const fsk_lanes behind = gather(map, samples, count, (fsk_lanes){0, 0, -1});
    for (int i = 0; i < side * side; i++) {
        const fsk_lanes direction = direction_of_texel(i, side, 1);
        encode(direction[2] > -1 ? gather(map, samples, count, direction) : behind,
               &pixels[4 * (i / side * 2 * FSK_ENVIRONMENT_SIDE_PX + side + i % side)]);
        fsk_meter_advance(map->meter, (uint64_t)count * WORK_PER_SAMPLE);
    }
}
