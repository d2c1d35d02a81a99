#include "anim/mesh.h"

#include "anim/checks.h"
#include "core/sized.h"

#include <string.h>

static fsk_result check_desc(const fsk_mesh_desc *desc, fsk_error *error) {
    FSK_TRY(fsk_check_count(desc->vertex_count, FSK_MAX_VERTICES, "vertices", error));
    FSK_TRY(fsk_check_count(desc->influence_count, FSK_MAX_INFLUENCES, "joints per vertex", error));
    FSK_TRY(fsk_check_count(desc->target_count, FSK_MAX_MORPH_TARGETS, "morph targets", error));
    if (!desc->vertex_count || !desc->positions) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "the mesh has no positions");
    }
    if (desc->influence_count && (!desc->joints || !desc->weights)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "influence_count is %u, but joints or weights is NULL",
                        desc->influence_count);
    }
    if (desc->target_count && !desc->targets) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "target_count is %u, but targets is NULL",
                        desc->target_count);
    }
    return FSK_OK;
}

static fsk_result copy_vertices(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_error *error) {
    const struct {
        const char *name;
        const float *values;
        uint32_t width;
    } attributes[] = {
        {"position", desc->positions, 3},
        {"normal", desc->normals, 3},
        {"tangent", desc->tangents, 4},
    };
    size_t attribute_count = 0;
    while (attribute_count < FSK_COUNT_OF(attributes) && attributes[attribute_count].values) {
        mesh->row_count += attributes[attribute_count++].width;
    }
    mesh->vertices = FSK_ARENA_NEW(&mesh->arena, float, fsk_mesh_value_count(mesh));
    if (!mesh->vertices) {
        return FSK_FAIL_MEMORY(error);
    }
    for (uint32_t slot = 0; slot < mesh->vertex_count; slot++) {
        const uint32_t vertex = mesh->order[slot];
        size_t offset = fsk_block_offset(slot, mesh->row_count);
        for (size_t a = 0; a < attribute_count; a++) {
            const float *values = attributes[a].values + (size_t)vertex * attributes[a].width;
            if (!fsk_all_finite(values, attributes[a].width)) {
                return FSK_FAIL(error, FSK_ERROR_FORMAT, "vertex %u has a %s that is not finite",
                                vertex, attributes[a].name);
            }
            for (uint32_t i = 0; i < attributes[a].width; i++, offset += FSK_BLOCK) {
                mesh->vertices[offset] = values[i];
            }
        }
    }
    return FSK_OK;
}

static fsk_result fill(fsk_mesh *mesh, const fsk_mesh_desc *desc, fsk_error *error) {
    FSK_TRY(fsk_mesh_plan_runs(mesh, desc, error));
    FSK_TRY(copy_vertices(mesh, desc, error));
    return fsk_mesh_add_morphs(mesh, desc, error);
}

fsk_result fsk_mesh_create(const fsk_mesh_desc *desc, const fsk_allocator *allocator,
                           fsk_mesh **mesh, fsk_error *error) {
    FSK_REQUIRE(error, desc);
    FSK_REQUIRE(error, mesh);
    fsk_mesh_desc given;
    FSK_TRY(FSK_SIZED_READ(fsk_mesh_desc, &given, desc, error));
    FSK_TRY(check_desc(&given, error));

    fsk_arena arena = {.allocator = allocator ? *allocator : (fsk_allocator){0}};
    fsk_mesh *made = FSK_ARENA_NEW(&arena, fsk_mesh, 1);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    *made = (fsk_mesh){.kernels = fsk_kernels_best(),
                       .vertex_count = given.vertex_count,
                       .has_influences = given.influence_count > 0,
                       .arena = arena};
    const fsk_result result = fill(made, &given, error);
    if (result != FSK_OK) {
        fsk_mesh_destroy(made);
        return result;
    }
    *mesh = made;
    return FSK_OK;
}

void fsk_mesh_destroy(fsk_mesh *mesh) {
    if (mesh) {
        fsk_arena_release(&mesh->arena);
    }
}

const uint32_t *fsk_mesh_vertex_order(const fsk_mesh *mesh) {
    return mesh->order;
}

size_t fsk_mesh_size_bytes(const fsk_mesh *mesh) {
    return mesh->arena.size_bytes;
}

void fsk_palette_build(const fsk_matrix *models, const int32_t *joints,
                       const fsk_matrix *inverse_binds, uint32_t count, fsk_skin_matrix *palette) {
    fsk_kernels_best()->build_palette(models, joints, inverse_binds, count, palette);
}

static fsk_result check_job(const fsk_mesh *mesh, const fsk_skin_job *job, fsk_error *error) {
    const uint32_t given = job->palette ? job->palette_count : 0;
    if ((job->palette || mesh->has_influences) && given < mesh->palette_count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the mesh uses joint %u, but the palette has %u matrices",
                        mesh->palette_count - 1, given);
    }
    if (job->morphed && job->morphed->mesh != mesh) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "the morphed mesh was made for another mesh");
    }
    if (!job->positions) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "fsk_skin_job.positions is NULL");
    }
    const size_t least_bytes = (job->tangents ? 4 : 3) * sizeof(float);
    if (job->stride_bytes < least_bytes || job->stride_bytes % sizeof(float)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "stride_bytes is %zu, but must be a multiple of 4 and at least %zu",
                        job->stride_bytes, least_bytes);
    }
    return FSK_OK;
}

static bool is_stretched(const fsk_skin_matrix *palette, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (palette[i].normal_rows[1][3] > 0) {
            return true;
        }
    }
    return false;
}

/// Kernels write whole blocks, so the one that is not full is written through a buffer.
static void skin_last_block(const fsk_mesh *mesh, const fsk_skin_task *task) {
    float buffer[FSK_BLOCK][FSK_VERTEX_ROWS];
    fsk_skin_task buffered = *task;
    buffered.positions = (char *)buffer;
    buffered.normals = task->normals ? (char *)buffer + FSK_ROW_NORMAL * sizeof(float) : NULL;
    buffered.tangents = task->tangents ? (char *)buffer + FSK_ROW_TANGENT * sizeof(float) : NULL;
    buffered.stride_bytes = sizeof buffer[0];
    const fsk_skin_run *run = &mesh->runs[mesh->run_count - 1];
    mesh->kernels->skin(&buffered, run, 1);
    for (uint32_t lane = 0; lane < mesh->vertex_count % FSK_BLOCK; lane++) {
        const size_t at = (run->first_block * FSK_BLOCK + lane) * task->stride_bytes;
        memcpy(task->positions + at, buffer[lane], 3 * sizeof(float));
        if (task->normals) {
            memcpy(task->normals + at, &buffer[lane][FSK_ROW_NORMAL], 3 * sizeof(float));
        }
        if (task->tangents) {
            memcpy(task->tangents + at, &buffer[lane][FSK_ROW_TANGENT], 4 * sizeof(float));
        }
    }
}

fsk_result fsk_mesh_skin(const fsk_mesh *mesh, const fsk_skin_job *job, fsk_error *error) {
    static const fsk_skin_matrix identity = {.rows = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    FSK_REQUIRE(error, mesh);
    FSK_REQUIRE(error, job);
    fsk_skin_job given;
    FSK_TRY(FSK_SIZED_READ(fsk_skin_job, &given, job, error));
    given.normals = mesh->row_count > FSK_ROW_NORMAL ? given.normals : NULL;
    given.tangents = mesh->row_count > FSK_ROW_TANGENT && given.normals ? given.tangents : NULL;
    FSK_TRY(check_job(mesh, &given, error));

    const fsk_skin_matrix *palette = given.palette ? given.palette : &identity;
    const fsk_skin_task task = {
        .vertices = given.morphed ? given.morphed->vertices : mesh->vertices,
        .row_count = mesh->row_count,
        .joints = mesh->joints,
        .weights = mesh->weights,
        .palette = palette,
        .stretched = given.normals && is_stretched(palette, mesh->palette_count),
        .positions = (char *)given.positions,
        .normals = (char *)given.normals,
        .tangents = (char *)given.tangents,
        .stride_bytes = given.stride_bytes,
    };
    const bool has_remainder = mesh->vertex_count % FSK_BLOCK;
    mesh->kernels->skin(&task, mesh->runs, mesh->run_count - has_remainder);
    if (has_remainder) {
        skin_last_block(mesh, &task);
    }
    return FSK_OK;
}
