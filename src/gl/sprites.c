// Draws textured triangles directly into the host's framebuffer.
#include "gl/commands.h"
#include "gl/masks.h"
#include "gl/renderer.h"
#include "gl/shaders.h"

void fsk_gl_set_target(fsk_renderer *renderer, const fsk_draw_list *list, fsk_area area,
                       unsigned capabilities) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_save(&renderer->state, FSK_GL_DRAWING);
    fsk_gl_set_viewport(&renderer->state, (GLint[]){0, 0, list->width_px, list->height_px});
    if (area.x > 0 || area.y > 0 || (int64_t)area.x + area.width < list->width_px ||
        (int64_t)area.y + area.height < list->height_px) {
        fsk_gl_save(&renderer->state, FSK_GL_SCISSOR_BOX);
        gl->Scissor(area.x, area.y, area.width > 0 ? area.width : 0,
                    area.height > 0 ? area.height : 0);
        capabilities |= FSK_GL_SCISSOR;
    }
    fsk_gl_enable_only(&renderer->state, capabilities);
}

void fsk_gl_set_blend(const fsk_gl_api *gl, fsk_blend blend) {
    static const GLenum factors[][2] = {
        [FSK_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [FSK_BLEND_ADD] = {GL_ONE, GL_ONE},
        [FSK_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [FSK_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
    };
    gl->BlendFuncSeparate(factors[blend][0], factors[blend][1], GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void fsk_gl_set_tinting(const fsk_gl_api *gl) {
    gl->BlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
}

static void set_attributes(fsk_renderer *renderer, GLuint buffer, uint32_t first_vertex) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_state *state = &renderer->state;
    if (state->sprite_buffer == buffer && state->first_sprite_vertex == first_vertex) {
        return;
    }
    state->sprite_buffer = buffer;
    state->first_sprite_vertex = first_vertex;
    const GLsizei stride = sizeof(fsk_sprite_vertex);
    const size_t start = (size_t)first_vertex * stride;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride, fsk_gl_offset(start));
    gl->VertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride,
                            fsk_gl_offset(start + offsetof(fsk_sprite_vertex, uv)));
}

// A list that a program of release 1.0 has made itself ends before the tints.
static const uint8_t *tints_of(const fsk_draw_list *list) {
    return list->struct_size > offsetof(fsk_draw_list, vertex_tints) ? list->vertex_tints : NULL;
}

void fsk_gl_upload_sprites(fsk_renderer *renderer, const fsk_draw_list *list) {
    if (list->index_count) {
        fsk_gl_fill_buffer(renderer, GL_ARRAY_BUFFER, &renderer->objects.sprite_vertices,
                           list->vertices, list->vertex_count * sizeof *list->vertices,
                           GL_STREAM_DRAW);
        fsk_gl_fill_buffer(renderer, GL_ELEMENT_ARRAY_BUFFER, &renderer->objects.sprite_indices,
                           list->indices, list->index_count * sizeof *list->indices,
                           GL_STREAM_DRAW);
    }
    if (list->index_count && tints_of(list)) {
        fsk_gl_fill_buffer(renderer, GL_ARRAY_BUFFER, &renderer->objects.sprite_tints,
                           list->vertex_tints, (size_t)list->vertex_count * 4, GL_STREAM_DRAW);
    }
}

void fsk_gl_use_sprite_program(fsk_renderer *renderer, const fsk_draw_list *list, bool tinted) {
    fsk_gl_variant variant =
        tinted ? FSK_GL_TINTED_SPRITES : (fsk_gl_variant){FSK_GL_SPRITE_SHADER, 0};
    fsk_gl_use_masked_program(renderer, list, variant, renderer->mask, NULL);
}

void fsk_gl_draw_triangles(fsk_renderer *renderer, uint32_t first_vertex, uint32_t first_index,
                           uint32_t index_count) {
    set_attributes(renderer, renderer->objects.sprite_vertices, first_vertex);
    renderer->device.api.DrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_SHORT,
                                      fsk_gl_offset(first_index * sizeof(uint16_t)));
    renderer->stats.draw_calls++;
}

uint32_t fsk_gl_draw_sprites(fsk_renderer *renderer, const fsk_draw_list *list, uint32_t first) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_set_target(renderer, list, list->area, FSK_GL_BLEND);
    fsk_gl_use_sprite_program(renderer, list, tints_of(list));
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->objects.sprite_indices);

    uint32_t index = first;
    for (; index < list->commands.count; index++) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, index);
        const bool copies_picture = command->type == FSK_COMMAND_PICTURE_SPRITES;
        if (command->type != FSK_COMMAND_SPRITES && !copies_picture) {
            break;
        }
        const fsk_draw_sprites *sprites = &command->sprites;
        const GLuint texture = copies_picture
                                   ? renderer->objects.targets[list->picture_image].texture.name
                                   : renderer->resources[sprites->texture].name;
        if (texture && sprites->index_count) {
            fsk_gl_bind_texture(&renderer->state, 0, texture);
            fsk_gl_set_blend(gl, sprites->blend);
            if (tints_of(list)) {
                gl->BindBuffer(GL_ARRAY_BUFFER, renderer->objects.sprite_tints);
                gl->VertexAttribPointer(2, 3, GL_UNSIGNED_BYTE, GL_TRUE, 4,
                                        fsk_gl_offset((size_t)sprites->first_vertex * 4));
            }
            fsk_gl_draw_triangles(renderer, sprites->first_vertex, sprites->first_index,
                                  sprites->index_count);
        }
    }
    return index;
}

void fsk_gl_draw_quad(fsk_renderer *renderer, const fsk_sprite_vertex corners[4]) {
    fsk_gl_fill_buffer(renderer, GL_ARRAY_BUFFER, &renderer->objects.quad_vertices, corners,
                       4 * sizeof *corners, GL_STREAM_DRAW);
    set_attributes(renderer, renderer->objects.quad_vertices, 0);
    renderer->device.api.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    renderer->stats.draw_calls++;
}

void fsk_gl_fill_target(fsk_renderer *renderer, const fsk_gl_texture *target,
                        const float uv_range[2]) {
    fsk_sprite_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float x = (float)(i & 1);
        const float y = (float)(i >> 1);
        corners[i] = (fsk_sprite_vertex){
            {2 * x - 1, 2 * y - 1, 0, 1}, {x * uv_range[0], y * uv_range[1]}, 1};
    }
    fsk_gl_set_viewport(&renderer->state, (GLint[]){0, 0, target->width_px, target->height_px});
    fsk_gl_enable_only(&renderer->state, 0);
    fsk_gl_draw_quad(renderer, corners);
}
