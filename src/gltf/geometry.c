// Converts one glTF primitive to an fsk_mesh, with indices, UVs and colours in the mesh's order.
#include "gltf/extensions.h"
#include "gltf/fields.h"
#include "gltf/limits.h"
#include "gltf/loader.h"
#include "gltf/normals.h"

#include <cglm/cglm.h>

static void read_normals(fsk_gltf_raw_primitive *raw) {
    fsk_gltf *gltf = raw->gltf;
    raw->normals = (vec3 *)fsk_gltf_shading_floats(
        gltf, &raw->arena, fsk_gltf_attribute(raw, raw->attributes, "NORMAL", 3));
    // For a deformed mesh, flat normals would triple the vertices and be wrong after deformation.
    const bool deforms =
        raw->influence_count > 0 || cJSON_GetArraySize(fsk_json_member(raw->json, "targets")) > 0;
    if (raw->normals) {
        raw->tangents = fsk_gltf_shading_floats(
            gltf, &raw->arena, fsk_gltf_attribute(raw, raw->attributes, "TANGENT", 4));
    } else if (deforms || raw->vertex_count + 3ULL * raw->triangle_count > FSK_MAX_VERTICES) {
        const fsk_gltf_smoother smoother = fsk_gltf_smoother_for(raw);
        raw->normals = FSK_GLTF_NEW(gltf, &raw->arena, vec3, raw->vertex_count);
        fsk_gltf_smooth_normals(&smoother, raw->positions, raw->normals);
    } else {
        fsk_gltf_make_flat_normals(raw);
    }
    // A shader would divide by the length.
    for (uint32_t i = 0; raw->normals && i < raw->vertex_count; i++) {
        if (glm_vec3_eq(raw->normals[i], 0)) {
            glm_vec3_copy(GLM_ZUP, raw->normals[i]);
        }
    }
}

static void make_mesh(fsk_model *model, const fsk_gltf_raw_primitive *raw,
                      fsk_gltf_geometry *geometry) {
    const fsk_mesh_desc desc = FSK_INIT(
        fsk_mesh_desc, .vertex_count = raw->vertex_count, .positions = (float *)raw->positions,
        .normals = (float *)raw->normals, .tangents = raw->tangents,
        .influence_count = raw->influence_count, .joints = raw->joints, .weights = raw->weights,
        .target_count = raw->target_count, .targets = raw->targets);
    fsk_mesh *mesh = NULL;
    if (!fsk_gltf_check(raw->gltf, raw->json,
                        fsk_mesh_create(&desc, &model->arena.allocator, &mesh, raw->gltf->error))) {
        return;
    }
    geometry->mesh = model->mesh_count++;
    model->meshes[geometry->mesh] = (fsk_model_mesh){
        .mesh = mesh, .palette_count = raw->palette_count, .morphed = raw->target_count > 0};
    geometry->primitive = (fsk_primitive){
        .mesh = mesh,
        .skinned = raw->influence_count > 0,
        .weight_count = raw->target_count,
        .has_tangents = raw->tangents != NULL,
        .vertex_count = raw->vertex_count,
        .file_vertex_count = raw->file_vertex_count,
        .triangle_count = raw->triangle_count,
    };
}

static void measure_boxes(const fsk_gltf_raw_primitive *raw, fsk_gltf_geometry *geometry) {
    geometry->boxes =
        fsk_gltf_alloc(raw->gltf, &raw->gltf->scratch, raw->palette_count, sizeof *geometry->boxes);
    if (!geometry->boxes) {
        return;
    }
    for (uint32_t i = 0; i < raw->palette_count; i++) {
        glm_aabb_invalidate(geometry->boxes[i]);
    }
    for (uint32_t vertex = 0; vertex < raw->vertex_count; vertex++) {
        // Joints with a weight come first. The first joint counts even if its weight is zero.
        size_t slot = (size_t)vertex * raw->influence_count;
        const size_t end = slot + raw->influence_count;
        do {
            vec3 *box = geometry->boxes[raw->joints ? raw->joints[slot] : 0];
            glm_vec3_minv(box[0], raw->positions[vertex], box[0]);
            glm_vec3_maxv(box[1], raw->positions[vertex], box[1]);
        } while (++slot < end && raw->weights[slot] > 0);
    }
}

static void reorder(fsk_gltf_raw_primitive *raw, fsk_arena *arena, fsk_primitive *primitive) {
    const uint32_t *order = fsk_mesh_vertex_order(primitive->mesh);
    const size_t index_count = (size_t)raw->triangle_count * 3;
    uint32_t *new_indices = FSK_GLTF_NEW(raw->gltf, &raw->arena, uint32_t, raw->vertex_count);
    uint32_t *file_vertices = FSK_GLTF_NEW(raw->gltf, arena, uint32_t, raw->vertex_count);
    uint32_t *indices = FSK_GLTF_NEW(raw->gltf, arena, uint32_t, index_count);
    if (!new_indices || !file_vertices || !indices) {
        return;
    }
    for (uint32_t i = 0; i < raw->vertex_count; i++) {
        new_indices[order[i]] = i;
        file_vertices[i] = raw->file_vertices ? raw->file_vertices[order[i]] : order[i];
    }
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = new_indices[raw->indices[i]];
    }
    primitive->file_vertices = file_vertices;
    primitive->indices = indices;
}

// `file_vertices` is NULL for the file's own order.
static vec2 *read_uvs(fsk_gltf_raw_primitive *raw, fsk_arena *arena, const uint32_t *file_vertices,
                      const fsk_gltf_uv_mapping *mapping) {
    const vec2 *read = (const vec2 *)fsk_gltf_shading_floats(
        raw->gltf, &raw->arena, fsk_gltf_attribute_set(raw, "TEXCOORD", mapping->set, 2));
    vec2 *uvs = read ? FSK_GLTF_NEW(raw->gltf, arena, vec2, raw->vertex_count) : NULL;
    for (uint32_t i = 0; uvs && i < raw->vertex_count; i++) {
        const float *uv = read[file_vertices ? file_vertices[i] : i];
        for (int axis = 0; axis < 2; axis++) {
            const float *row = mapping->transform[axis];
            uvs[i][axis] = row[0] * uv[0] + row[1] * uv[1] + row[2];
        }
    }
    return uvs;
}

static void add_missing_tangents(fsk_gltf_raw_primitive *raw, const fsk_gltf_material *material) {
    const fsk_model_texture *normals = &material->material.normal_texture;
    if (normals->image >= 0 && !raw->tangents) {
        fsk_gltf_make_tangents(raw, read_uvs(raw, &raw->arena, raw->file_vertices,
                                             &material->mappings[normals->uses_second_uvs]));
    }
}

static const float *read_colors(fsk_gltf_raw_primitive *raw, fsk_arena *arena,
                                const fsk_primitive *primitive) {
    fsk_gltf *gltf = raw->gltf;
    const int32_t index = fsk_gltf_reference(gltf, raw->attributes, "COLOR_0", FSK_GLTF_ACCESSORS);
    const uint32_t width = index != FSK_GLTF_NONE && gltf->accessors[index].width == 3 ? 3 : 4;
    const float *read =
        fsk_gltf_shading_floats(gltf, &raw->arena, fsk_gltf_attribute_set(raw, "COLOR", 0, width));
    float *colors = read ? FSK_GLTF_NEW(gltf, arena, float, primitive->vertex_count * 4) : NULL;
    for (uint32_t i = 0; colors && i < primitive->vertex_count * 4; i++) {
        const uint32_t channel = i % 4;
        colors[i] = channel < width
                        ? glm_clamp_zo(read[primitive->file_vertices[i / 4] * width + channel])
                        : 1;
    }
    return colors;
}

// Returns false also for a primitive without positions, which glTF says to skip.
static bool read_vertices(fsk_gltf_raw_primitive *raw, const fsk_gltf_material *material,
                          bool has_skin) {
    fsk_gltf *gltf = raw->gltf;
    raw->attributes = fsk_gltf_required(gltf, raw->json, "attributes");
    fsk_gltf_within(gltf, raw->attributes, (uint32_t)cJSON_GetArraySize(raw->attributes),
                    FSK_GLTF_MAX_KEYS, "keys");
    const fsk_gltf_accessor *positions = fsk_gltf_attribute(raw, raw->attributes, "POSITION", 3);
    if (!positions || positions->count == 0 ||
        !fsk_gltf_within(gltf, raw->json, positions->count, FSK_MAX_VERTICES, "vertices")) {
        return false;
    }
    if (!positions->data && fsk_gltf_extension(raw->json, FSK_GLTF_DRACO)) {
        fsk_gltf_require_extension(gltf, FSK_GLTF_DRACO);
    }
    raw->file_vertex_count = raw->vertex_count = positions->count;
    // Sorting and packing a vertex costs far more than decoding it.
    fsk_gltf_count_work(gltf, raw->json, 16ULL * positions->count);
    raw->positions = (vec3 *)fsk_gltf_floats(gltf, &raw->arena, positions);
    fsk_gltf_read_triangles(raw);
    if (has_skin) {
        fsk_gltf_read_influences(raw);
    }
    read_normals(raw);
    fsk_gltf_read_targets(raw);
    add_missing_tangents(raw, material);
    return !fsk_gltf_failed(gltf);
}

void fsk_gltf_read_geometry(fsk_gltf_loader *loader, const cJSON *primitive, bool has_skin,
                            fsk_gltf_geometry *geometry) {
    fsk_arena *arena = &loader->model->arena;
    fsk_gltf_raw_primitive raw = {.gltf = &loader->gltf,
                                  .arena = {.allocator = arena->allocator},
                                  .json = primitive,
                                  .palette_count = 1};
    geometry->json = primitive;
    const fsk_gltf_material *material = fsk_gltf_material_of(loader, primitive);
    if (material && read_vertices(&raw, material, has_skin)) {
        make_mesh(loader->model, &raw, geometry);
    }
    if (material && geometry->primitive.mesh) {
        measure_boxes(&raw, geometry);
        reorder(&raw, arena, &geometry->primitive);
    }
    if (material && geometry->primitive.file_vertices) {
        fsk_primitive *made = &geometry->primitive;
        made->material = &material->material;
        made->uvs = (float *)read_uvs(&raw, arena, made->file_vertices, &material->mappings[0]);
        if (material->mapping_count > 1) {
            made->second_uvs =
                (float *)read_uvs(&raw, arena, made->file_vertices, &material->mappings[1]);
        }
        made->colors = read_colors(&raw, arena, made);
    }
    fsk_arena_release(&raw.arena);
}
