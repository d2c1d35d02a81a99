// Morph targets, stored as offsets for only the vertex blocks that they move, and morphed meshes.
#include "anim/checks.h"
#include "anim/mesh.h"
#include "core/sized.h"

#include <string.h>

enum {
    MORPHED_ATTRIBUTES = 3 ///< Position, normal and tangent, 3 rows each.
};

typedef struct morph_builder {
    fsk_mesh *mesh;
    uint32_t *slot_of_vertex;
    /// For each attribute of each block: 0, or one more than its patch's index in this target.
    uint32_t *patch_numbers;
    uint64_t offset_count;
} morph_builder;

/// First pass, without `morph->patches`: marks the patches needed. Second pass: fills them.
static fsk_result visit_offsets(const morph_builder *builder, const fsk_morph_target *target,
                                uint32_t attribute, fsk_morph *morph, fsk_error *error) {
    const fsk_mesh *mesh = builder->mesh;
    const float *const attributes[] = {target->positions, target->normals, target->tangents};
    const float *offset = attributes[attribute];
    const uint32_t count = target->indices ? target->index_count : mesh->vertex_count;
    for (uint32_t i = 0; offset && i < count; i++, offset += 3) {
        const uint32_t vertex = target->indices ? target->indices[i] : i;
        if (vertex >= mesh->vertex_count) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT, "it moves vertex %u, but there are %u", vertex,
                            mesh->vertex_count);
        }
        if (offset[0] == 0 && offset[1] == 0 && offset[2] == 0) {
            continue;
        }
        if (!fsk_all_finite(offset, 3)) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT, "its offset for vertex %u is not finite",
                            vertex);
        }
        const uint32_t slot = builder->slot_of_vertex[vertex];
        uint32_t *number =
            &builder->patch_numbers[slot / FSK_BLOCK * MORPHED_ATTRIBUTES + attribute];
        if (!morph->patches) {
            morph->patch_count += !*number;
            *number = 1;
            continue;
        }
        for (int row = 0; row < 3; row++) {
            morph->patches[*number - 1].rows[row][slot % FSK_BLOCK] += offset[row];
        }
    }
    return FSK_OK;
}

static fsk_result visit_target(const morph_builder *builder, const fsk_morph_target *target,
                               fsk_morph *morph, fsk_error *error) {
    for (uint32_t attribute = 0; attribute < builder->mesh->row_count / 3; attribute++) {
        FSK_TRY(visit_offsets(builder, target, attribute, morph, error));
    }
    return FSK_OK;
}

static fsk_result build_morph(morph_builder *builder, const void *described, fsk_morph *morph,
                              fsk_error *error) {
    fsk_mesh *mesh = builder->mesh;
    fsk_morph_target target;
    FSK_TRY(FSK_SIZED_READ(fsk_morph_target, &target, described, error));
    const uint32_t place_count = fsk_block_count(mesh->vertex_count) * MORPHED_ATTRIBUTES;
    memset(builder->patch_numbers, 0, place_count * sizeof *builder->patch_numbers);
    FSK_TRY(visit_target(builder, &target, morph, error));
    builder->offset_count += (uint64_t)morph->patch_count * FSK_BLOCK;
    FSK_TRY(fsk_check_count(builder->offset_count, FSK_MAX_MORPH_OFFSETS, "morph offsets so far",
                            error));

    morph->offsets = FSK_ARENA_NEW(&mesh->arena, uint32_t, morph->patch_count);
    morph->patches = FSK_ARENA_NEW(&mesh->arena, fsk_morph_patch, morph->patch_count);
    if (!morph->offsets || !morph->patches) {
        return FSK_FAIL_MEMORY(error);
    }
    for (uint32_t place = 0, count = 0; place < place_count; place++) {
        if (builder->patch_numbers[place]) {
            const uint32_t row =
                place / MORPHED_ATTRIBUTES * mesh->row_count + place % MORPHED_ATTRIBUTES * 3;
            morph->offsets[count++] = row * FSK_BLOCK;
            builder->patch_numbers[place] = count;
        }
    }
    return visit_target(builder, &target, morph, error);
}

static fsk_result build_morphs(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_arena *scratch,
                               fsk_error *error) {
    morph_builder builder = {.mesh = mesh};
    builder.slot_of_vertex = FSK_ARENA_NEW(scratch, uint32_t, mesh->vertex_count);
    builder.patch_numbers =
        FSK_ARENA_NEW(scratch, uint32_t, fsk_block_count(mesh->vertex_count) * MORPHED_ATTRIBUTES);
    mesh->morphs = FSK_ARENA_NEW(&mesh->arena, fsk_morph, desc->target_count);
    if (!builder.slot_of_vertex || !builder.patch_numbers || !mesh->morphs) {
        return FSK_FAIL_MEMORY(error);
    }
    for (uint32_t slot = 0; slot < mesh->vertex_count; slot++) {
        builder.slot_of_vertex[mesh->order[slot]] = slot;
    }
    mesh->morph_count = desc->target_count;
    for (uint32_t i = 0; i < desc->target_count; i++) {
        const fsk_result result =
            build_morph(&builder, fsk_sized_item(desc->targets, i), &mesh->morphs[i], error);
        if (result != FSK_OK) {
            fsk_error_prefix(error, "morph target %u: ", i);
            return result;
        }
    }
    return FSK_OK;
}

fsk_result fsk_mesh_add_morphs(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_error *error) {
    fsk_arena scratch = {.allocator = mesh->arena.allocator};
    const fsk_result result =
        desc->target_count ? build_morphs(mesh, desc, &scratch, error) : FSK_OK;
    fsk_arena_release(&scratch);
    return result;
}

fsk_result fsk_morphed_create(const fsk_mesh *mesh, const fsk_allocator *allocator,
                              fsk_morphed **morphed, fsk_error *error) {
    FSK_REQUIRE(error, mesh);
    FSK_REQUIRE(error, morphed);
    fsk_arena arena = {.allocator = allocator ? *allocator : (fsk_allocator){0}};
    fsk_morphed *made = FSK_ARENA_NEW(&arena, fsk_morphed, 1);
    float *weights = FSK_ARENA_NEW(&arena, float, mesh->morph_count);
    float *vertices = FSK_ARENA_NEW(&arena, float, fsk_mesh_value_count(mesh));
    if (!made || !weights || !vertices) {
        fsk_arena_release(&arena);
        return FSK_FAIL_MEMORY(error);
    }
    memcpy(vertices, mesh->vertices, fsk_mesh_value_count(mesh) * sizeof *vertices);
    *made = (fsk_morphed){mesh, vertices, weights, arena};
    *morphed = made;
    return FSK_OK;
}

void fsk_morphed_destroy(fsk_morphed *morphed) {
    if (morphed) {
        fsk_arena_release(&morphed->arena);
    }
}

/// Copies the base back, because subtracting the last weights would accumulate rounding errors.
static void restore_base(fsk_morphed *morphed) {
    const fsk_mesh *mesh = morphed->mesh;
    const size_t whole_bytes = fsk_mesh_value_count(mesh) * sizeof(float);
    size_t patched_bytes = 0;
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        if (morphed->weights[i] != 0) {
            patched_bytes += mesh->morphs[i].patch_count * sizeof(fsk_morph_patch);
        }
    }
    if (patched_bytes > whole_bytes / 2) {
        memcpy(morphed->vertices, mesh->vertices, whole_bytes);
        return;
    }
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        const fsk_morph *morph = &mesh->morphs[i];
        const uint32_t count = morphed->weights[i] != 0 ? morph->patch_count : 0;
        for (uint32_t patch = 0; patch < count; patch++) {
            const uint32_t offset = morph->offsets[patch];
            memcpy(morphed->vertices + offset, mesh->vertices + offset, sizeof(fsk_morph_patch));
        }
    }
}

void fsk_morphed_update(fsk_morphed *morphed, const float *weights) {
    const fsk_mesh *mesh = morphed->mesh;
    uint32_t unchanged = 0;
    while (unchanged < mesh->morph_count && weights[unchanged] == morphed->weights[unchanged]) {
        unchanged++;
    }
    if (unchanged == mesh->morph_count) {
        return;
    }
    restore_base(morphed);
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        morphed->weights[i] = isfinite(weights[i]) ? weights[i] : 0;
        if (morphed->weights[i] != 0) {
            mesh->kernels->morph(&mesh->morphs[i], morphed->weights[i], morphed->vertices);
        }
    }
}
