// Textured triangles, straight into the host's framebuffer.
#include "gl/renderer.h"

void fsk_gl_aim_at_target(fsk_renderer *renderer, const fsk_draw_list *list, fsk_area area,
                          unsigned switches) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_borrow(&renderer->guest, FSK_GL_DRAWING);
    fsk_gl_set_viewport(&renderer->guest, 0, 0, list->width_px, list->height_px);
    if (area.x > 0 || area.y > 0 || (int64_t)area.x + area.width < list->width_px ||
        (int64_t)area.y + area.height < list->height_px) {
        fsk_gl_borrow(&renderer->guest, FSK_GL_SCISSOR_BOX);
        gl->Scissor(area.x, area.y, area.width > 0 ? area.width : 0,
                    area.height > 0 ? area.height : 0);
        switches |= FSK_GL_SCISSOR;
    }
    fsk_gl_set_switches(&renderer->guest, switches);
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

// New storage each time, so that the upload does not wait for the GPU to finish with the old.
static void stream(fsk_renderer *renderer, GLenum target, GLuint *name, const void *bytes,
                   size_t size_bytes) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_borrow(&renderer->guest, FSK_GL_BUFFERS);
    gl->BindBuffer(target, fsk_gl_make(renderer, FSK_GL_BUFFER_OBJECT, name));
    gl->BufferData(target, (GLsizeiptr)size_bytes, bytes, GL_STREAM_DRAW);
}

static void point_at_vertices(fsk_renderer *renderer, GLuint buffer, uint32_t first_vertex) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_guest *guest = &renderer->guest;
    if (guest->sprites.buffer == buffer && guest->sprites.first_vertex == first_vertex) {
        return;
    }
    guest->sprites.buffer = buffer;
    guest->sprites.first_vertex = first_vertex;
    const GLsizei stride = sizeof(fsk_sprite_vertex);
    const size_t start = (size_t)first_vertex * stride;
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->EnableVertexAttribArray(0);
    gl->EnableVertexAttribArray(1);
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, stride,
                            fsk_gl_offset(start + offsetof(fsk_sprite_vertex, position)));
    gl->VertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride,
                            fsk_gl_offset(start + offsetof(fsk_sprite_vertex, uv)));
}

void fsk_gl_upload_sprites(fsk_renderer *renderer, const fsk_draw_list *list) {
    if (list->index_count) {
        stream(renderer, GL_ARRAY_BUFFER, &renderer->objects.sprite_vertices, list->vertices,
               list->vertex_count * sizeof *list->vertices);
        stream(renderer, GL_ELEMENT_ARRAY_BUFFER, &renderer->objects.sprite_indices, list->indices,
               list->index_count * sizeof *list->indices);
    }
}

uint32_t fsk_gl_draw_sprites(fsk_renderer *renderer, const fsk_draw_list *list, uint32_t first) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_aim_at_target(renderer, list, list->area, FSK_GL_BLEND);
    const fsk_gl_uniforms *uniforms = fsk_gl_use_program(renderer, FSK_GL_SPRITE);
    fsk_gl_borrow(&renderer->guest, FSK_GL_BUFFERS);

    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->objects.sprite_indices);

    uint32_t index = first;
    for (; index < list->commands.count; index++) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, index);
        if (command->type != FSK_COMMAND_SPRITES) {
            break;
        }
        const fsk_draw_sprites *sprites = &command->sprites;
        const fsk_gl_place *texture = &renderer->places[sprites->texture];
        if (texture->name && sprites->index_count) {
            fsk_gl_bind_texture(&renderer->guest, FSK_GL_FIRST_TEXTURE, texture->name);
            gl->Uniform2f(uniforms->padding, texture->padding[0], texture->padding[1]);
            fsk_gl_set_blend(gl, sprites->blend);
            point_at_vertices(renderer, renderer->objects.sprite_vertices, sprites->first_vertex);
            gl->DrawElements(GL_TRIANGLES, (GLsizei)sprites->index_count, GL_UNSIGNED_SHORT,
                             fsk_gl_offset(sprites->first_index * sizeof *list->indices));
            renderer->stats.draw_calls++;
        }
    }
    return index;
}

void fsk_gl_draw_quad(fsk_renderer *renderer, const fsk_sprite_vertex corners[4]) {
    const fsk_gl_api *gl = &renderer->device.api;
    stream(renderer, GL_ARRAY_BUFFER, &renderer->objects.quad_vertices, corners,
           4 * sizeof *corners);
    point_at_vertices(renderer, renderer->objects.quad_vertices, 0);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    renderer->stats.draw_calls++;
}
