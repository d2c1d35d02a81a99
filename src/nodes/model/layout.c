#include "nodes/model/layout.h"

#include "core/error.h"
#include "core/materials.h"
#include "gltf/model_source.h"
#include "image/color.h"
#include "nodes/model/shading.h"

#include <math.h>
#include <string.h>

enum {
    MAX_PART_VERTICES = UINT16_MAX // WebGL 2 and ES 3 reserve the last index.
};

/// What a primitive's vertex buffers hold. Neighbours with equal bits share them.
enum {
    DEFORMS = 1 << 0,
    HAS_SURFACE = 1 << 1,
    HAS_DETAILS = 1 << 2,
    DETAILS_DEFORM = 1 << 3,
    SHARES_NONE = 1 << 4,
};

// The arrays are scratch.
typedef struct layout {
    fsk_asset *asset;
    fsk_resources *resources;

    // The vertex buffers that are being filled, for the parts from `first_part` on:
    unsigned format;
    size_t first_part;
    uint32_t vertex_count;
    fsk_part_vertices vertices;
    fsk_surface_vertex *surface;
} layout;

/// Takes one primitive's triangles, a part at a time.
typedef struct splitter {
    const fsk_primitive *primitive;
    uint32_t index;
    fsk_part_vertices resting; // The whole primitive's.
    uint32_t *part_indices;    // For each of its vertices, 1 + its index in the part, or 0.

    // The current part:
    uint32_t *vertices;
    uint16_t *indices;
    uint32_t vertex_count, index_count;
} splitter;

static uint8_t to_byte(float fraction) {
    return (uint8_t)lroundf(fminf(fmaxf(fraction, 0.0f), 1.0f) * 255.0f);
}

static fsk_surface_vertex surface_of(const fsk_primitive *primitive, size_t vertex) {
    fsk_surface_vertex surface = {.color = {255, 255, 255, 255}};
    if (primitive->uvs) {
        memcpy(surface.uv, &primitive->uvs[vertex * 2], sizeof surface.uv);
    }
    for (size_t channel = 0; channel < 4 && primitive->colors; channel++) {
        const float linear = primitive->colors[vertex * 4 + channel];
        surface.color[channel] = to_byte(channel < 3 ? fsk_srgb_from_linear(linear) : linear);
    }
    return surface;
}

static unsigned format_of(const fsk_asset *asset, uint32_t index) {
    const fsk_primitive *primitive = fsk_model_get_primitive(asset->model, index);
    const bool deforms = fsk_asset_deforms(asset, primitive);
    const bool has_details = fsk_features_need_details(fsk_shading_of(primitive).features);
    // Equal buffers are stored once, and solidity.c looks at the alphas of a whole buffer.
    const bool is_alone = fsk_model_repeats_mesh(asset->model, index) ||
                          primitive->material->alpha_mode == FSK_ALPHA_BLEND ||
                          primitive->vertex_count > MAX_PART_VERTICES;
    return (deforms ? DEFORMS : 0) | (primitive->uvs || primitive->colors ? HAS_SURFACE : 0) |
           (has_details ? HAS_DETAILS : 0) | (is_alone ? SHARES_NONE : 0) |
           (has_details && deforms && fsk_primitive_needs_tangents(primitive) ? DETAILS_DEFORM : 0);
}

static bool add_buffer(const layout *lay, bool is_wanted, const void *vertices, size_t vertex_bytes,
                       int32_t *buffer) {
    *buffer = is_wanted ? fsk_resources_add_buffer(lay->resources, vertices,
                                                   lay->vertex_count * vertex_bytes, false)
                        : FSK_NONE;
    return !is_wanted || *buffer != FSK_NONE;
}

static bool finish_buffers(layout *lay) {
    fsk_asset *asset = lay->asset;
    if (lay->first_part == asset->part_count) {
        return true;
    }
    int32_t shape = FSK_NONE;
    int32_t surface = FSK_NONE;
    int32_t details = FSK_NONE;
    if (!add_buffer(lay, !(lay->format & DEFORMS), lay->vertices.shape, sizeof(fsk_shape_vertex),
                    &shape) ||
        !add_buffer(lay, lay->format & HAS_SURFACE, lay->surface, sizeof *lay->surface, &surface) ||
        !add_buffer(lay, (lay->format & (HAS_DETAILS | DETAILS_DEFORM)) == HAS_DETAILS,
                    lay->vertices.details, sizeof(fsk_detail_vertex), &details)) {
        return false;
    }
    asset->parts[lay->first_part].shared_vertex_count = lay->vertex_count;
    for (; lay->first_part < asset->part_count; lay->first_part++) {
        fsk_draw_mesh *mesh = &asset->parts[lay->first_part].mesh;
        mesh->shape_buffer = shape;
        mesh->surface_buffer = surface;
        mesh->material.detail_buffer = lay->format & HAS_DETAILS ? details : 0;
    }
    asset->copied_count += (size_t)lay->vertex_count *
                           (size_t)__builtin_popcount(lay->format & (DEFORMS | DETAILS_DEFORM));
    lay->vertex_count = 0;
    return true;
}

static uint32_t take_vertex(splitter *split, uint32_t vertex) {
    if (split->part_indices[vertex] == 0) {
        split->vertices[split->vertex_count++] = vertex;
        split->part_indices[vertex] = split->vertex_count;
    }
    return split->part_indices[vertex] - 1;
}

// Returns how many triangles fitted. Indices count from `first_vertex`.
static uint32_t take_triangles(splitter *split, uint32_t first, uint32_t first_vertex) {
    const fsk_primitive *primitive = split->primitive;
    for (uint32_t i = 0; i < split->vertex_count; i++) {
        split->part_indices[split->vertices[i]] = 0;
    }
    split->vertex_count = split->index_count = 0;

    // A primitive that fits keeps its order, so that it is skinned straight into a draw list.
    const bool whole = primitive->vertex_count <= MAX_PART_VERTICES;
    for (uint32_t vertex = 0; whole && vertex < primitive->vertex_count; vertex++) {
        take_vertex(split, vertex);
    }
    uint32_t triangle = first;
    while (triangle < primitive->triangle_count &&
           (whole || split->vertex_count + 3 <= MAX_PART_VERTICES)) {
        for (size_t corner = 0; corner < 3; corner++) {
            const uint32_t vertex = primitive->indices[(size_t)triangle * 3 + corner];
            split->indices[split->index_count++] =
                (uint16_t)(first_vertex + take_vertex(split, vertex));
        }
        triangle++;
    }
    return triangle - first;
}

static void append_vertices(layout *lay, const splitter *split, fsk_part *part) {
    const fsk_part_vertices to = {
        lay->vertices.shape + lay->vertex_count,
        lay->format & HAS_DETAILS ? lay->vertices.details + lay->vertex_count : NULL};
    fsk_gather_vertices(split->resting, split->vertices, split->vertex_count, to);
    fsk_measure_shape(to.shape, split->vertex_count, part->bounds);
    for (uint32_t i = 0; lay->format & HAS_SURFACE && i < split->vertex_count; i++) {
        lay->surface[lay->vertex_count + i] = surface_of(split->primitive, split->vertices[i]);
    }
    lay->vertex_count += split->vertex_count;
}

static bool add_part(layout *lay, const splitter *split) {
    fsk_asset *asset = lay->asset;
    fsk_arena *arena = &lay->resources->arena;
    fsk_part *parts = fsk_grow(&arena->allocator, asset->parts, &asset->part_capacity,
                               asset->part_count + 1, sizeof *parts);
    if (!parts) {
        return false;
    }
    asset->parts = parts;
    fsk_part *part = &parts[asset->part_count++];
    *part = (fsk_part){
        .primitive = split->primitive,
        .primitive_index = split->index,
        .follows_joint = fsk_primitive_is_rigid(split->primitive),
        .first_vertex = lay->vertex_count,
        .vertex_count = split->vertex_count,
        .mesh = {.index_buffer =
                     fsk_resources_add_buffer(lay->resources, split->indices,
                                              split->index_count * sizeof *split->indices, true),
                 .index_count = split->index_count,
                 .material = fsk_shading_of(split->primitive)},
    };
    append_vertices(lay, split, part);
    if (lay->format & DEFORMS && split->primitive->vertex_count > MAX_PART_VERTICES) {
        uint32_t *chosen = FSK_ARENA_NEW(arena, uint32_t, split->vertex_count);
        if (!chosen) {
            return false;
        }
        part->vertices = memcpy(chosen, split->vertices, split->vertex_count * sizeof *chosen);
        const size_t scratch_count =
            (size_t)split->primitive->vertex_count * (lay->format & DETAILS_DEFORM ? 2 : 1);
        asset->scratch_count =
            scratch_count > asset->scratch_count ? scratch_count : asset->scratch_count;
    }
    return part->mesh.index_buffer != FSK_NONE &&
           (!(lay->format & SHARES_NONE) || finish_buffers(lay));
}

static bool add_primitive(layout *lay, uint32_t index, fsk_arena *scratch) {
    const fsk_primitive *primitive = fsk_model_get_primitive(lay->asset->model, index);
    const uint32_t count = primitive->vertex_count;
    const unsigned format = format_of(lay->asset, index);
    if ((format != lay->format || lay->vertex_count + count > MAX_PART_VERTICES) &&
        !finish_buffers(lay)) {
        return false;
    }
    lay->format = format;
    splitter split = {
        .primitive = primitive,
        .index = index,
        .resting = {FSK_ARENA_NEW(scratch, fsk_shape_vertex, count),
                    format & HAS_DETAILS ? FSK_ARENA_NEW(scratch, fsk_detail_vertex, count) : NULL},
        .part_indices = FSK_ARENA_NEW(scratch, uint32_t, count),
        .vertices =
            FSK_ARENA_NEW(scratch, uint32_t, count < MAX_PART_VERTICES ? count : MAX_PART_VERTICES),
        .indices = FSK_ARENA_NEW(scratch, uint16_t, (size_t)primitive->triangle_count * 3),
    };
    if (!split.resting.shape || (format & HAS_DETAILS && !split.resting.details) ||
        !split.part_indices || !split.vertices || !split.indices) {
        return false;
    }
    fsk_write_primitive(lay->asset, lay->asset->at_rest, index, split.resting);
    for (uint32_t triangle = 0; triangle < primitive->triangle_count;) {
        triangle += take_triangles(&split, triangle, lay->vertex_count);
        if (!add_part(lay, &split)) {
            return false;
        }
    }
    lay->asset->deformed_count += format & DEFORMS ? count * (1U + primitive->has_tangents) : 0;
    return true;
}

static bool add_primitives(layout *lay, fsk_arena *arena) {
    const fsk_model *model = lay->asset->model;
    const uint32_t count = fsk_model_get_info(model)->primitive_count;
    size_t most = 0;
    unsigned formats = 0;
    for (uint32_t index = 0; index < count; index++) {
        most += fsk_model_get_primitive(model, index)->vertex_count;
        formats |= format_of(lay->asset, index);
    }
    most = most < MAX_PART_VERTICES ? most : MAX_PART_VERTICES;
    lay->vertices.shape = FSK_ARENA_NEW(arena, fsk_shape_vertex, most);
    lay->vertices.details =
        FSK_ARENA_NEW(arena, fsk_detail_vertex, formats & HAS_DETAILS ? most : 0);
    lay->surface = FSK_ARENA_NEW(arena, fsk_surface_vertex, formats & HAS_SURFACE ? most : 0);
    bool ok = lay->vertices.shape && lay->vertices.details && lay->surface;
    for (uint32_t index = 0; ok && index < count; index++) {
        fsk_arena scratch = {.allocator = arena->allocator};
        ok = add_primitive(lay, index, &scratch);
        fsk_arena_release(&scratch);
    }
    return ok && finish_buffers(lay);
}

fsk_result fsk_asset_lay_out(fsk_asset *asset, fsk_resources *resources) {
    fsk_arena scratch = {.allocator = resources->arena.allocator};
    FSK_TRY(fsk_instance_create(asset->model, &scratch.allocator, &asset->at_rest, NULL));
    const bool ok = add_primitives(&(layout){.asset = asset, .resources = resources}, &scratch);
    fsk_arena_release(&scratch);
    return ok ? FSK_OK : FSK_ERROR_MEMORY;
}
