// A list is plain data that a host may edit or make, and a wrong index can crash the GL driver.
#include "core/error.h"
#include "core/materials.h"
#include "core/memory.h"
#include "gl/commands.h"
#include "gl/renderer.h"

#include <string.h>

fsk_draw_command fsk_gl_read_command(const fsk_draw_list *list, uint32_t index) {
    fsk_draw_command command = {0};
    memcpy(&command, FSK_ITEM(fsk_draw_command, list->commands, index),
           FSK_MIN(sizeof command, list->commands.stride_bytes));
    return command;
}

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

static bool is_wrap(const fsk_wrap wrap[2]) {
    return (unsigned)wrap[0] <= FSK_WRAP_MIRROR && (unsigned)wrap[1] <= FSK_WRAP_MIRROR;
}

static const char *shading_problem(const fsk_draw_list *list, const fsk_draw_material *material) {
    const uint32_t features = material->features;
    bool has_textures = (!(fsk_material_features(material) & FSK_MESH_BASE_MAP) ||
                         texture_is_usable(list, material->base_texture)) &&
                        (!(fsk_material_features(material) & FSK_MESH_EMISSION_MAP) ||
                         texture_is_usable(list, material->emission_texture));
    bool has_wraps = is_wrap(material->wrap);
    for (int kind = 0; kind < FSK_MAP_COUNT; kind++) {
        if (features >> kind & 1U) {
            has_textures &= texture_is_usable(list, material->maps[kind].texture);
            has_wraps &= is_wrap(material->maps[kind].wrap);
        }
    }
    if (!has_textures || !has_wraps) {
        return has_textures ? "its wrap mode is unknown"
                            : "a texture of its material is not in the list";
    }
    if (!fsk_gl_list_has_lights(list) || list->lights.count == 0) {
        return features & FSK_MESH_MATCHED ? "its light is not in the list" : NULL;
    }
    if ((uint32_t)material->light >= list->lights.count) {
        return "its light is not in the list";
    }
    const int32_t environment =
        FSK_ITEM(fsk_draw_light, list->lights, material->light)->environment_texture;
    return environment < 0 || texture_is_usable(list, environment)
               ? NULL
               : "the texture of its light is not in the list";
}

static const char *layer_problem(const fsk_draw_list *list, const fsk_draw_layer *layer) {
    const fsk_draw_shadow *shadow = &layer->shadow;
    if (shadow->strength > 0 &&
        (!buffer_is_usable(list, shadow->shape_buffer, false, 1) ||
         !buffer_is_usable(list, shadow->surface_buffer, false, 1) ||
         !buffer_is_usable(list, shadow->index_buffer, true,
                           sizeof(uint16_t) * (uint64_t)shadow->index_count))) {
        return "a buffer of its shadow is missing, too short or of the wrong kind";
    }
    return blend_problem(layer->blend);
}

static const char *mesh_problem(const fsk_draw_list *list, const fsk_draw_mesh *mesh) {
    const fsk_draw_material *material = &mesh->material;
    if (!buffer_is_usable(list, mesh->shape_buffer, false, 0) ||
        !buffer_is_usable(list, mesh->index_buffer, true,
                          sizeof(uint16_t) * (uint64_t)mesh->index_count) ||
        (mesh->surface_buffer >= 0 && !buffer_is_usable(list, mesh->surface_buffer, false, 0)) ||
        (fsk_features_need_details(material->features) &&
         !buffer_is_usable(list, material->detail_buffer, false, 1))) {
        return "a buffer of its mesh is missing, too short or of the wrong kind";
    }
    return shading_problem(list, material);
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
        return layer_problem(list, &command->layer);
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
        const fsk_draw_command command = fsk_gl_read_command(list, i);
        const char *problem = command_problem(list, &command);
        if (problem) {
            return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "list.commands[%u]: %s", i, problem);
        }
    }
    return FSK_OK;
}
