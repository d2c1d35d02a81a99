// A list is plain data that a host may edit or make, and a wrong index can crash the GL driver.
#include "core/error.h"
#include "gl/commands.h"
#include "gl/renderer.h"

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

static const char *triangles_problem(const fsk_draw_list *list, uint32_t first_vertex,
                                     uint64_t end_index) {
    return end_index > list->index_count || first_vertex > list->vertex_count || !list->vertices ||
                   !list->indices
               ? "its vertices or indices are not in the list"
               : NULL;
}

static const char *sprites_problem(const fsk_draw_list *list, const fsk_draw_sprites *sprites,
                                   bool has_texture) {
    if (!has_texture) {
        return "its texture is not in the list";
    }
    const char *problem = triangles_problem(list, sprites->first_vertex,
                                            (uint64_t)sprites->first_index + sprites->index_count);
    return problem ? problem : blend_problem(sprites->blend);
}

static const char *mask_problem(const fsk_draw_list *list, fsk_draw_mask mask) {
    return !fsk_gl_list_has_effects(list) || (mask.within | mask.behind) >> list->masks.count
               ? "its mask is not in the list"
               : NULL;
}

static const char *pass_problem(const fsk_draw_list *list, const fsk_draw_pass *pass) {
    bool is_known = (unsigned)pass->shader < FSK_PASS_SHADER_COUNT &&
                    (unsigned)pass->write <= FSK_WRITE_ALPHA && pass->output > FSK_IMAGE_NONE &&
                    pass->output < FSK_IMAGE_TEXTURE;
    for (int i = 0; i < 3; i++) {
        is_known &=
            (unsigned)pass->inputs[i] < FSK_IMAGE_TEXTURE
                ? pass->inputs[i] != pass->output
                : pass->inputs[i] == FSK_IMAGE_TEXTURE && texture_is_usable(list, pass->texture);
    }
    const fsk_rect area = pass->area;
    if (!is_known || !(area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
                       area.x + area.width < 2 && area.y + area.height < 2)) {
        return "its shader, an image or its area is not valid";
    }
    const char *problem = triangles_problem(list, pass->first_vertex,
                                            (uint64_t)pass->first_index + pass->index_count);
    return problem ? problem : mask_problem(list, pass->mask);
}

static fsk_result check_effects(const fsk_draw_list *list, fsk_error *error) {
    if ((unsigned)list->picture_image >= FSK_IMAGE_TEXTURE || list->masks.count > FSK_MAX_MASKS) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "list.picture_image is no image, or there are more than %d list.masks",
                        FSK_MAX_MASKS);
    }
    for (uint32_t i = 0; i < list->passes.count; i++) {
        const char *problem = pass_problem(list, FSK_ITEM(fsk_draw_pass, list->passes, i));
        if (problem) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "list.passes[%u]: %s", i, problem);
        }
    }
    return FSK_OK;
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
        return sprites_problem(list, &command->sprites,
                               texture_is_usable(list, command->sprites.texture));
    case FSK_COMMAND_PICTURE_SPRITES:
        return sprites_problem(list, &command->sprites,
                               fsk_gl_list_has_effects(list) &&
                                   list->picture_image != FSK_IMAGE_NONE);
    case FSK_COMMAND_MASK:
        return mask_problem(list, command->mask);
    case FSK_COMMAND_BEGIN_LAYER:
        return blend_problem(command->layer.blend);
    case FSK_COMMAND_MESH:
        return mesh_problem(list, &command->mesh);
    default:
        return NULL;
    }
}

fsk_result fsk_gl_check_list(const fsk_draw_list *list, fsk_error *error) {
    FSK_TRY(fsk_gl_list_has_effects(list) ? check_effects(list, error) : FSK_OK);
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
