// A list is plain data that a host may edit or make, and a wrong index can crash the GL driver.
#include "core/error.h"
#include "gl/commands.h"

static bool texture_is_usable(const fsk_draw_list *list, int32_t index) {
    return index >= 0 && (uint32_t)index < list->textures.count &&
           FSK_ITEM(fsk_draw_texture, list->textures, index)->id != 0;
}

static bool buffer_is_usable(const fsk_draw_list *list, int32_t index, bool holds_indices,
                             uint64_t least_bytes) {
    if (index < 0 || (uint32_t)index >= list->buffers.count) {
        return false;
    }
    const fsk_draw_buffer *buffer = FSK_ITEM(fsk_draw_buffer, list->buffers, index);
    return buffer->holds_indices == holds_indices && buffer->size_bytes >= least_bytes;
}

static const char *blend_problem(fsk_blend blend) {
    return (unsigned)blend > FSK_BLEND_SCREEN ? "its blend mode is unknown" : NULL;
}

static const char *sprites_problem(const fsk_draw_list *list, const fsk_draw_sprites *sprites) {
    if (!texture_is_usable(list, sprites->texture)) {
        return "its texture is not in the list";
    }
    if ((uint64_t)sprites->first_index + sprites->index_count > list->index_count ||
        sprites->first_vertex > list->vertex_count || !list->vertices || !list->indices) {
        return "its vertices or indices are not in the list";
    }
    return blend_problem(sprites->blend);
}

static const char *mesh_problem(const fsk_draw_list *list, const fsk_draw_mesh *mesh) {
    const fsk_draw_material *material = &mesh->material;
    if (!buffer_is_usable(list, mesh->shape_buffer, false, 0) ||
        !buffer_is_usable(list, mesh->index_buffer, true,
                          sizeof(uint16_t) * (uint64_t)mesh->index_count) ||
        (mesh->surface_buffer >= 0 && !buffer_is_usable(list, mesh->surface_buffer, false, 0))) {
        return "a buffer of its mesh is missing, too short or of the wrong kind";
    }
    if ((material->base_texture >= 0 && !texture_is_usable(list, material->base_texture)) ||
        (material->emission_texture >= 0 && !texture_is_usable(list, material->emission_texture))) {
        return "a texture of its material is not in the list";
    }
    if ((unsigned)material->wrap[0] > FSK_WRAP_MIRROR ||
        (unsigned)material->wrap[1] > FSK_WRAP_MIRROR) {
        return "its wrap mode is unknown";
    }
    return NULL;
}

static const char *command_problem(const fsk_draw_list *list, const fsk_draw_command *command) {
    switch (command->type) {
    case FSK_COMMAND_SPRITES:
        return sprites_problem(list, &command->sprites);
    case FSK_COMMAND_BEGIN_LAYER:
        return blend_problem(command->layer.blend);
    case FSK_COMMAND_MESH:
        return mesh_problem(list, &command->mesh);
    default:
        return NULL;
    }
}

fsk_result fsk_gl_check_list(const fsk_draw_list *list, fsk_error *error) {
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const fsk_draw_texture *texture = FSK_ITEM(fsk_draw_texture, list->textures, i);
        if (texture->id && texture->rows_due > 0 &&
            (!texture->pixels || texture->width_px <= 0 ||
             texture->rows_due > texture->height_px)) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                            "list.textures[%u] has %d rows due, but not their pixels", i,
                            texture->rows_due);
        }
    }
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *buffer = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (buffer->size_bytes && !buffer->bytes) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "list.buffers[%u].bytes is NULL", i);
        }
    }
    for (uint32_t i = 0; i < list->commands.count; i++) {
        const char *problem = command_problem(list, FSK_ITEM(fsk_draw_command, list->commands, i));
        if (problem) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "list.commands[%u]: %s", i, problem);
        }
    }
    return FSK_OK;
}
