// One primitive of the file into an fsk_mesh, and into the arrays that go with its vertex order.
#include "gltf/fields.h"
#include "gltf/limits.h"
#include "gltf/loader.h"
#include "gltf/normals.h"

#include <cglm/cglm.h>

static void read_normals(fsk_gltf_draft *draft) {
    fsk_gltf *gltf = draft->gltf;
    draft->normals = (vec3 *)fsk_gltf_shading_floats(
        gltf, &draft->arena, fsk_gltf_attribute(draft, draft->attributes, "NORMAL", 3));
    // Flat normals would triple the vertices to be deformed, and go wrong as the faces bend.
    const bool bends = draft->influence_count > 0 ||
                       cJSON_GetArraySize(fsk_gltf_field(draft->json, "targets")) > 0;
    if (draft->normals) {
        draft->tangents = fsk_gltf_shading_floats(
            gltf, &draft->arena, fsk_gltf_attribute(draft, draft->attributes, "TANGENT", 4));
    } else if (bends || draft->vertex_count + 3ULL * draft->triangle_count > FSK_MAX_VERTICES) {
        const fsk_gltf_smoother smoother = fsk_gltf_smoother_for(draft);
        draft->normals = FSK_GLTF_NEW(gltf, &draft->arena, vec3, draft->vertex_count);
        fsk_gltf_smooth_normals(&smoother, draft->positions, draft->normals);
    } else {
        fsk_gltf_make_flat_normals(draft);
    }
    // A shader would divide by the length.
    for (uint32_t i = 0; draft->normals && i < draft->vertex_count; i++) {
        if (glm_vec3_eq(draft->normals[i], 0)) {
            glm_vec3_copy(GLM_ZUP, draft->normals[i]);
        }
    }
}

static void make_mesh(fsk_model *model, const fsk_gltf_draft *draft, fsk_gltf_geometry *geometry) {
    const fsk_mesh_desc desc = FSK_INIT(
        fsk_mesh_desc, .vertex_count = draft->vertex_count, .positions = (float *)draft->positions,
        .normals = (float *)draft->normals, .tangents = draft->tangents,
        .influence_count = draft->influence_count, .joints = draft->joints,
        .weights = draft->weights, .target_count = draft->target_count, .targets = draft->targets);
    fsk_mesh *mesh = NULL;
    if (!fsk_gltf_check(
            draft->gltf, draft->json,
            fsk_mesh_create(&desc, &model->arena.allocator, &mesh, draft->gltf->error))) {
        return;
    }
    geometry->mesh = model->mesh_count++;
    model->meshes[geometry->mesh] = (fsk_model_mesh){
        .mesh = mesh, .palette_count = draft->palette_count, .morphed = draft->target_count > 0};
    geometry->primitive = (fsk_primitive){
        .mesh = mesh,
        .skinned = draft->influence_count > 0,
        .weight_count = draft->target_count,
        .has_tangents = draft->tangents != NULL,
        .vertex_count = draft->vertex_count,
        .file_vertex_count = draft->file_vertex_count,
        .triangle_count = draft->triangle_count,
    };
}

static void measure_boxes(const fsk_gltf_draft *draft, fsk_gltf_geometry *geometry) {
    geometry->boxes = fsk_gltf_alloc(draft->gltf, &draft->gltf->scratch, draft->palette_count,
                                     sizeof *geometry->boxes);
    if (!geometry->boxes) {
        return;
    }
    for (uint32_t i = 0; i < draft->palette_count; i++) {
        glm_aabb_invalidate(geometry->boxes[i]);
    }
    for (uint32_t vertex = 0; vertex < draft->vertex_count; vertex++) {
        // The joints with weight come first, and the first counts even without.
        size_t slot = (size_t)vertex * draft->influence_count;
        const size_t end = slot + draft->influence_count;
        do {
            vec3 *box = geometry->boxes[draft->joints ? draft->joints[slot] : 0];
            glm_vec3_minv(box[0], draft->positions[vertex], box[0]);
            glm_vec3_maxv(box[1], draft->positions[vertex], box[1]);
        } while (++slot < end && draft->weights[slot] > 0);
    }
}

static void reorder(fsk_gltf_draft *draft, fsk_arena *arena, fsk_primitive *primitive) {
    const uint32_t *order = fsk_mesh_vertex_order(primitive->mesh);
    const size_t index_count = (size_t)draft->triangle_count * 3;
    uint32_t *places = FSK_GLTF_NEW(draft->gltf, &draft->arena, uint32_t, draft->vertex_count);
    uint32_t *file_vertices = FSK_GLTF_NEW(draft->gltf, arena, uint32_t, draft->vertex_count);
    uint32_t *indices = FSK_GLTF_NEW(draft->gltf, arena, uint32_t, index_count);
    if (!places || !file_vertices || !indices) {
        return;
    }
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        places[order[i]] = i;
        file_vertices[i] = draft->file_vertices ? draft->file_vertices[order[i]] : order[i];
    }
    for (size_t i = 0; i < index_count; i++) {
        indices[i] = places[draft->indices[i]];
    }
    primitive->file_vertices = file_vertices;
    primitive->indices = indices;
}

static const float *read_uvs(fsk_gltf_draft *draft, fsk_arena *arena,
                             const fsk_primitive *primitive, const fsk_gltf_material *material) {
    const vec2 *read = (const vec2 *)fsk_gltf_shading_floats(
        draft->gltf, &draft->arena, fsk_gltf_attribute_set(draft, "TEXCOORD", material->uv_set, 2));
    vec2 *uvs = read ? FSK_GLTF_NEW(draft->gltf, arena, vec2, primitive->vertex_count) : NULL;
    for (uint32_t i = 0; uvs && i < primitive->vertex_count; i++) {
        const float *uv = read[primitive->file_vertices[i]];
        for (int axis = 0; axis < 2; axis++) {
            const float *row = material->uv_transform[axis];
            uvs[i][axis] = row[0] * uv[0] + row[1] * uv[1] + row[2];
        }
    }
    return (const float *)uvs;
}

static const float *read_colors(fsk_gltf_draft *draft, fsk_arena *arena,
                                const fsk_primitive *primitive) {
    fsk_gltf *gltf = draft->gltf;
    const int32_t index =
        fsk_gltf_reference(gltf, draft->attributes, "COLOR_0", FSK_GLTF_ACCESSORS);
    const uint32_t width = index != FSK_GLTF_NONE && gltf->accessors[index].width == 3 ? 3 : 4;
    const float *read = fsk_gltf_shading_floats(gltf, &draft->arena,
                                                fsk_gltf_attribute_set(draft, "COLOR", 0, width));
    float *colors = read ? FSK_GLTF_NEW(gltf, arena, float, primitive->vertex_count * 4) : NULL;
    for (uint32_t i = 0; colors && i < primitive->vertex_count * 4; i++) {
        const uint32_t channel = i % 4;
        colors[i] = channel < width
                        ? glm_clamp_zo(read[primitive->file_vertices[i / 4] * width + channel])
                        : 1;
    }
    return colors;
}

// Returns false also for a primitive without positions, which glTF says to pass over.
static bool read_vertices(fsk_gltf_draft *draft, bool has_skin) {
    fsk_gltf *gltf = draft->gltf;
    draft->attributes = fsk_gltf_required(gltf, draft->json, "attributes");
    fsk_gltf_within(gltf, draft->attributes, (uint32_t)cJSON_GetArraySize(draft->attributes),
                    FSK_GLTF_MAX_KEYS, "keys");
    const fsk_gltf_accessor *positions =
        fsk_gltf_attribute(draft, draft->attributes, "POSITION", 3);
    if (!positions || positions->count == 0 ||
        !fsk_gltf_within(gltf, draft->json, positions->count, FSK_MAX_VERTICES, "vertices")) {
        return false;
    }
    const char *const compression = "KHR_draco_mesh_compression";
    if (!positions->data && fsk_gltf_extension(draft->json, compression)) {
        fsk_gltf_require_extension(gltf, compression);
    }
    draft->file_vertex_count = draft->vertex_count = positions->count;
    // Sorting and packing a vertex costs far more than decoding it.
    fsk_gltf_charge(gltf, draft->json, 16ULL * positions->count);
    draft->positions = (vec3 *)fsk_gltf_floats(gltf, &draft->arena, positions);
    fsk_gltf_read_triangles(draft);
    if (has_skin) {
        fsk_gltf_read_influences(draft);
    }
    read_normals(draft);
    fsk_gltf_read_targets(draft);
    return !fsk_gltf_failed(gltf);
}

void fsk_gltf_read_geometry(fsk_gltf_loader *loader, const cJSON *primitive, bool has_skin,
                            fsk_gltf_geometry *geometry) {
    fsk_arena *arena = &loader->model->arena;
    fsk_gltf_draft draft = {.gltf = &loader->gltf,
                            .arena = {.allocator = arena->allocator},
                            .json = primitive,
                            .palette_count = 1};
    geometry->json = primitive;
    const fsk_gltf_material *material = fsk_gltf_material_of(loader, primitive);
    if (material && read_vertices(&draft, has_skin)) {
        make_mesh(loader->model, &draft, geometry);
    }
    if (material && geometry->primitive.mesh) {
        measure_boxes(&draft, geometry);
        reorder(&draft, arena, &geometry->primitive);
    }
    if (material && geometry->primitive.file_vertices) {
        geometry->primitive.material = &material->material;
        geometry->primitive.uvs = read_uvs(&draft, arena, &geometry->primitive, material);
        geometry->primitive.colors = read_colors(&draft, arena, &geometry->primitive);
    }
    fsk_arena_release(&draft.arena);
}
