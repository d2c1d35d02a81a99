#include "core/error.h"
#include "core/sized.h"
#include "gltf/model_data.h"

#include <string.h>

struct fsk_instance {
    fsk_arena arena;
    const fsk_model *model;
    fsk_pose *pose;
    fsk_matrix *matrices;
    /// A skin's primitives share its palette. The caller may edit `matrices` at any time, so those
    /// that the palette was built from are kept to compare with.
    fsk_skin_matrix *palette;
    const fsk_model_skin *palette_skin;
    fsk_matrix *palette_matrices;
    /// One for each of the model's meshes that is morphed. Nodes with the same mesh share it.
    fsk_morphed **morphed;
};

static fsk_result make_buffers(fsk_instance *instance, fsk_error *error) {
    const fsk_model *model = instance->model;
    fsk_arena *arena = &instance->arena;
    instance->morphed = FSK_ARENA_NEW(arena, fsk_morphed *, model->mesh_count);
    if (!instance->morphed) {
        return FSK_FAIL_MEMORY(error);
    }
    uint32_t palette_count = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const fsk_model_mesh *mesh = &model->meshes[i];
        palette_count = mesh->palette_count > palette_count ? mesh->palette_count : palette_count;
        if (mesh->morphed) {
            FSK_TRY(
                fsk_morphed_create(mesh->mesh, &arena->allocator, &instance->morphed[i], error));
        }
    }
    instance->palette = FSK_ARENA_NEW(arena, fsk_skin_matrix, palette_count);
    instance->matrices =
        FSK_ARENA_NEW(arena, fsk_matrix, fsk_skeleton_joint_count(model->skeleton));
    instance->palette_matrices =
        FSK_ARENA_NEW(arena, fsk_matrix, fsk_skeleton_joint_count(model->skeleton));
    if (!instance->palette || !instance->matrices || !instance->palette_matrices) {
        return FSK_FAIL_MEMORY(error);
    }
    return fsk_pose_create(model->skeleton, &arena->allocator, &instance->pose, error);
}

fsk_result fsk_instance_create(const fsk_model *model, const fsk_allocator *allocator,
                               fsk_instance **instance, fsk_error *error) {
    FSK_REQUIRE(error, instance);
    *instance = NULL;
    FSK_REQUIRE(error, model);
    fsk_arena arena = {.allocator = allocator ? *allocator : (fsk_allocator){0}};
    fsk_instance *made = FSK_ARENA_NEW(&arena, fsk_instance, 1);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    *made = (fsk_instance){.arena = arena, .model = model};
    const fsk_result result = make_buffers(made, error);
    if (result != FSK_OK) {
        fsk_instance_destroy(made);
        return result;
    }
    fsk_instance_update(made);
    *instance = made;
    return FSK_OK;
}

void fsk_instance_destroy(fsk_instance *instance) {
    if (!instance) {
        return;
    }
    for (uint32_t i = 0; instance->morphed && i < instance->model->mesh_count; i++) {
        fsk_morphed_destroy(instance->morphed[i]);
    }
    fsk_pose_destroy(instance->pose);
    fsk_arena_release(&instance->arena);
}

fsk_pose *fsk_instance_pose(fsk_instance *instance) {
    return instance->pose;
}

void fsk_instance_update(fsk_instance *instance) {
    fsk_pose_to_model(instance->pose, instance->matrices);
}

fsk_matrix *fsk_instance_matrices(fsk_instance *instance) {
    return instance->matrices;
}

static void update_palette(fsk_instance *instance, const fsk_model_part *part, uint32_t count) {
    const fsk_model_skin *skin = part->skin;
    const uint32_t range = (uint32_t)(skin->highest_joint - skin->lowest_joint + 1);
    const fsk_matrix *matrices = instance->matrices + skin->lowest_joint;
    if (range + skin->used_count > 16 * count + 256) {
        instance->palette_skin = NULL; // Its few joints take less time than comparing all.
    } else if (instance->palette_skin == skin &&
               memcmp((const void *)instance->palette_matrices, (const void *)matrices,
                      range * sizeof *matrices) == 0) {
        return;
    } else {
        instance->palette_skin = skin;
        memcpy(instance->palette_matrices, matrices, range * sizeof *matrices);
        count = skin->used_count;
    }
    fsk_palette_build(instance->matrices, skin->joints, skin->inverse_binds, count,
                      instance->palette);
}

fsk_result fsk_instance_deform(fsk_instance *instance, uint32_t primitive,
                               const fsk_vertex_output *output, fsk_error *error) {
    FSK_REQUIRE(error, instance);
    FSK_REQUIRE(error, output);
    const fsk_model *model = instance->model;
    if (primitive >= model->info.primitive_count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "there is no primitive %u: the model has %u",
                        primitive, model->info.primitive_count);
    }
    fsk_vertex_output to;
    FSK_TRY(FSK_SIZED_READ(fsk_vertex_output, &to, output, error));

    const fsk_model_part *part = &model->parts[primitive];
    const fsk_model_mesh *mesh = &model->meshes[part->mesh];
    fsk_morphed *morphed = instance->morphed[part->mesh];
    if (morphed) {
        fsk_morphed_update(morphed,
                           fsk_pose_weights(instance->pose) + part->primitive.first_weight);
    }
    fsk_skin_matrix of_node;
    if (part->skin) {
        update_palette(instance, part, mesh->palette_count);
    } else {
        fsk_palette_build(instance->matrices, part->palette_joints, NULL, 1, &of_node);
    }
    const fsk_skin_job job =
        FSK_INIT(fsk_skin_job, .palette_count = mesh->palette_count,
                 .palette = part->skin ? instance->palette : &of_node, .morphed = morphed,
                 .positions = to.positions, .normals = to.normals, .tangents = to.tangents,
                 .stride_bytes = to.stride_bytes);
    return fsk_mesh_skin(mesh->mesh, &job, error);
}
