#include "nodes/model/asset.h"

#include "core/error.h"
#include "core/materials.h"
#include "image/color.h"
#include "nodes/model/shading.h"

#include <cglm/cglm.h>

#include <string.h>

enum {
    MAX_PART_VERTICES = UINT16_MAX // WebGL 2 and ES 3 reserve the last index.
};

static bool is_rigid(const fsk_primitive *primitive) {
    return !primitive->skinned && primitive->weight_count == 0;
}

bool fsk_asset_deforms(const fsk_asset *asset, const fsk_primitive *primitive) {
    return asset->moves && !is_rigid(primitive) && primitive->triangle_count > 0;
}

static bool needs_tangents(const fsk_primitive *primitive) {
    return primitive->has_tangents && primitive->material->normal_texture.image >= 0;
}

size_t fsk_deformed_count(const fsk_primitive *primitive) {
    return (size_t)primitive->vertex_count * (1 + needs_tangents(primitive));
}

static float *tangents_after(const fsk_primitive *primitive, fsk_shape_vertex *vertices) {
    _Static_assert(sizeof(fsk_detail_vertex) == sizeof *vertices, "skinning has one stride");
    return needs_tangents(primitive) ? (float *)(vertices + primitive->vertex_count) : NULL;
}

void fsk_gather_details(const fsk_primitive *primitive, const fsk_shape_vertex *deformed,
                        const uint32_t *chosen, size_t count, fsk_detail_vertex *to) {
    for (size_t i = 0; i < count; i++) {
        const size_t vertex = chosen ? chosen[i] : i;
        to[i] = (fsk_detail_vertex){0};
        if (needs_tangents(primitive)) {
            memcpy(to[i].tangent, &deformed[primitive->vertex_count + vertex], sizeof to->tangent);
        }
        if (primitive->second_uvs) {
            memcpy(to[i].second_uv, &primitive->second_uvs[2 * vertex], sizeof to->second_uv);
        }
    }
}

void fsk_deform_primitive(const fsk_asset *asset, fsk_instance *instance, uint32_t primitive,
                          fsk_shape_vertex *vertices) {
    const fsk_vertex_output output = FSK_INIT(
        fsk_vertex_output, .positions = vertices->position, .normals = vertices->normal,
        .tangents = tangents_after(fsk_model_get_primitive(asset->model, primitive), vertices),
        .stride_bytes = sizeof *vertices);
    fsk_instance_deform(instance, primitive, &output, NULL);
}

void fsk_gather_shape(const fsk_shape_vertex *from, const uint32_t *chosen, size_t count,
                      fsk_shape_vertex *to, float bounds[2][3]) {
    // Four lanes, the last of them unused, so that the compiler uses one vector for each bound.
    vec4 low = {INFINITY, INFINITY, INFINITY, INFINITY};
    vec4 high = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const fsk_shape_vertex *vertex = &from[chosen ? chosen[i] : i];
        vec4 position;
        memcpy(position, vertex, sizeof position);
        glm_vec4_minv(position, low, low);
        glm_vec4_maxv(position, high, high);
        to[i] = *vertex;
    }
    glm_vec3(low, bounds[0]);
    glm_vec3(high, bounds[1]);
}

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

// Splits one primitive into parts. The arrays are scratch.
typedef struct splitter {
    fsk_asset *asset;
    fsk_resources *resources;
    const fsk_primitive *primitive;
    fsk_shape_vertex *resting; // The whole primitive's.
    uint32_t *part_indices;    // For each of its vertices, 1 + its index in the part, or 0.

    // The current part:
    uint32_t *vertices;
    uint16_t *indices;
    fsk_shape_vertex *shape;
    fsk_surface_vertex *surface;
    fsk_detail_vertex *details;
    uint32_t vertex_count, index_count;
} splitter;

static uint16_t take_vertex(splitter *split, uint32_t vertex) {
    if (split->part_indices[vertex] == 0) {
        split->vertices[split->vertex_count++] = vertex;
        split->part_indices[vertex] = split->vertex_count;
    }
    return (uint16_t)(split->part_indices[vertex] - 1);
}

// Returns how many triangles fitted.
static uint32_t take_triangles(splitter *split, uint32_t first) {
    const fsk_primitive *primitive = split->primitive;
    for (uint32_t i = 0; i < split->vertex_count; i++) {
        split->part_indices[split->vertices[i]] = 0;
    }
    split->vertex_count = split->index_count = 0;

    // A primitive that fits keeps its order, so that drawing it copies one block.
    const bool whole = primitive->vertex_count <= MAX_PART_VERTICES;
    for (uint32_t vertex = 0; whole && vertex < primitive->vertex_count; vertex++) {
        take_vertex(split, vertex);
    }
    uint32_t triangle = first;
    while (triangle < primitive->triangle_count &&
           (whole || split->vertex_count + 3 <= MAX_PART_VERTICES)) {
        for (size_t corner = 0; corner < 3; corner++) {
            split->indices[split->index_count++] =
                take_vertex(split, primitive->indices[(size_t)triangle * 3 + corner]);
        }
        triangle++;
    }
    return triangle - first;
}

static bool lay_out_shape(splitter *split, fsk_part *part) {
    if (!fsk_asset_deforms(split->asset, split->primitive)) {
        fsk_gather_shape(split->resting, split->vertices, split->vertex_count, split->shape,
                         part->bounds);
        part->mesh.shape_buffer = fsk_resources_add_buffer(
            split->resources, split->shape, split->vertex_count * sizeof *split->shape, false);
        return part->mesh.shape_buffer != FSK_NONE;
    }
    part->first_deformed = split->asset->deformed_count;
    split->asset->copied_count += split->vertex_count;
    if (split->primitive->vertex_count <= MAX_PART_VERTICES) {
        return true;
    }
    uint32_t *chosen = FSK_ARENA_NEW(&split->resources->arena, uint32_t, split->vertex_count);
    part->vertices = chosen;
    return chosen && memcpy(chosen, split->vertices, split->vertex_count * sizeof *chosen);
}

static bool lay_out_surface(splitter *split, fsk_part *part) {
    if (!split->primitive->uvs && !split->primitive->colors) {
        return true;
    }
    for (uint32_t i = 0; i < split->vertex_count; i++) {
        split->surface[i] = surface_of(split->primitive, split->vertices[i]);
    }
    part->mesh.surface_buffer = fsk_resources_add_buffer(
        split->resources, split->surface, split->vertex_count * sizeof *split->surface, false);
    return part->mesh.surface_buffer != FSK_NONE;
}

static bool lay_out_details(splitter *split, fsk_part *part) {
    fsk_draw_material *material = &part->mesh.material;
    if (!fsk_features_need_details(material->features)) {
        return true;
    }
    if (fsk_asset_deforms(split->asset, split->primitive) && needs_tangents(split->primitive)) {
        material->detail_buffer = FSK_NONE;
        split->asset->copied_count += split->vertex_count;
        return true;
    }
    fsk_gather_details(split->primitive, split->resting, split->vertices, split->vertex_count,
                       split->details);
    material->detail_buffer = fsk_resources_add_buffer(
        split->resources, split->details, split->vertex_count * sizeof *split->details, false);
    return material->detail_buffer != FSK_NONE;
}

static bool add_part(splitter *split) {
    fsk_asset *asset = split->asset;
    fsk_part *parts = fsk_grow(&split->resources->arena.allocator, asset->parts,
                               &asset->part_capacity, asset->part_count + 1, sizeof *parts);
    if (!parts) {
        return false;
    }
    asset->parts = parts;
    fsk_part *part = &parts[asset->part_count++];
    *part = (fsk_part){
        .primitive = split->primitive,
        .follows_joint = is_rigid(split->primitive),
        .vertex_count = split->vertex_count,
        .mesh = {.shape_buffer = FSK_NONE,
                 .surface_buffer = FSK_NONE,
                 .index_buffer =
                     fsk_resources_add_buffer(split->resources, split->indices,
                                              split->index_count * sizeof *split->indices, true),
                 .index_count = split->index_count,
                 .material = fsk_shading_of(split->primitive)},
    };
    return part->mesh.index_buffer != FSK_NONE && lay_out_shape(split, part) &&
           lay_out_surface(split, part) && lay_out_details(split, part);
}

static bool split_primitive(fsk_asset *asset, uint32_t index, fsk_resources *resources,
                            fsk_arena *scratch) {
    const fsk_primitive *primitive = fsk_model_get_primitive(asset->model, index);
    const size_t most =
        primitive->vertex_count < MAX_PART_VERTICES ? primitive->vertex_count : MAX_PART_VERTICES;
    splitter split = {
        .asset = asset,
        .resources = resources,
        .primitive = primitive,
        .resting = FSK_ARENA_NEW(scratch, fsk_shape_vertex, fsk_deformed_count(primitive)),
        .part_indices = FSK_ARENA_NEW(scratch, uint32_t, primitive->vertex_count),
        .vertices = FSK_ARENA_NEW(scratch, uint32_t, most),
        .indices = FSK_ARENA_NEW(scratch, uint16_t, (size_t)primitive->triangle_count * 3),
        .shape = FSK_ARENA_NEW(scratch, fsk_shape_vertex, most),
        .surface = FSK_ARENA_NEW(scratch, fsk_surface_vertex, most),
        .details = FSK_ARENA_NEW(scratch, fsk_detail_vertex,
                                 needs_tangents(primitive) || primitive->second_uvs ? most : 0),
    };
    if (!split.resting || !split.part_indices || !split.vertices || !split.indices ||
        !split.shape || !split.surface || !split.details) {
        return false;
    }
    if (is_rigid(primitive)) {
        const fsk_skin_job unmoved = FSK_INIT(fsk_skin_job, .positions = split.resting->position,
                                              .normals = split.resting->normal,
                                              .tangents = tangents_after(primitive, split.resting),
                                              .stride_bytes = sizeof *split.resting);
        fsk_mesh_skin(primitive->mesh, &unmoved, NULL);
    } else {
        fsk_deform_primitive(asset, asset->at_rest, index, split.resting);
    }
    for (uint32_t triangle = 0; triangle < primitive->triangle_count;) {
        triangle += take_triangles(&split, triangle);
        if (!add_part(&split)) {
            return false;
        }
    }
    asset->deformed_count +=
        fsk_asset_deforms(asset, primitive) ? fsk_deformed_count(primitive) : 0;
    return true;
}

fsk_result fsk_asset_lay_out(fsk_asset *asset, fsk_resources *resources) {
    const fsk_allocator *allocator = &resources->arena.allocator;
    FSK_TRY(fsk_instance_create(asset->model, allocator, &asset->at_rest, NULL));
    for (uint32_t index = 0; index < fsk_model_get_info(asset->model)->primitive_count; index++) {
        fsk_arena scratch = {.allocator = *allocator};
        const bool done = split_primitive(asset, index, resources, &scratch);
        fsk_arena_release(&scratch);
        if (!done) {
            return FSK_ERROR_MEMORY;
        }
    }
    return FSK_OK;
}

void fsk_asset_release(fsk_asset *asset, const fsk_allocator *allocator) {
    fsk_free(allocator, asset->parts);
    fsk_instance_destroy(asset->at_rest);
    fsk_model_destroy(asset->model);
}
