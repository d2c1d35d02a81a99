// Light from all directions as an equal-area map, and its filtering for rough surfaces.
// shaders/reflection.glsl describes the map and the texture.
#pragma once

#include "core/memory.h"
#include "core/meter.h"
#include "face/lanes.h"

#include <facesticker/draw_list.h>

enum {
    FSK_ENVIRONMENT_SIDE_PX = 256, ///< The texture's height, and half its width.
    FSK_ENVIRONMENT_LEVELS = 5,
};

typedef struct fsk_sphere_map {
    fsk_lanes *levels[7]; ///< Linear RGB. Each has half the side of the one before.
    int side_px;          ///< Of the first.
    fsk_meter *meter;     ///< Of the load, which is told of progress; or NULL.
} fsk_sphere_map;

/// The light that comes from a unit direction.
typedef fsk_lanes fsk_radiance(const void *user, fsk_lanes direction);

/// `side_px` is a power of two from 64 to 256. Fails only for lack of memory.
bool fsk_sphere_map_make(fsk_radiance *radiance, const void *user, int side_px, fsk_arena *arena,
                         fsk_sphere_map *map);

/// By the first nine spherical harmonics.
void fsk_sphere_map_add_irradiance(const fsk_sphere_map *map, fsk_draw_light *light);

/// Paints one of the texture's squares.
void fsk_sphere_map_filter(const fsk_sphere_map *map, int level, uint8_t *pixels);
