// The renderer's life, its tie to a context, and the walk through a list's commands.
#include "gl/renderer.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/sized.h"

#include <stdio.h>
#include <string.h>

// GL gives the same names out again in a new context, so a name alone proves nothing. The marker's
// source does, and reading it needs no binding.
static bool context_is_ours(const fsk_renderer *renderer) {
    const fsk_gl_api *gl = &renderer->device.api;
    const GLuint marker = renderer->objects.marker;
    if (!marker || !fsk_gl_is_callable() || !gl->IsShader(marker)) {
        return false;
    }
    char text[sizeof renderer->marker_text] = {0};
    gl->GetShaderSource(marker, sizeof text, NULL, text);
    return strcmp(text, renderer->marker_text) == 0;
}

void fsk_renderer_forget_context(fsk_renderer *renderer) {
    if (renderer) {
        renderer->objects = (fsk_gl_objects){0};
        renderer->guest =
            (fsk_gl_guest){.device = &renderer->device, .restores = renderer->guest.restores};
    }
}

static fsk_result adopt_context(fsk_renderer *renderer, fsk_error *error) {
    // With no context at all, ours may only be paused; so nothing is forgotten before this.
    FSK_TRY(fsk_gl_load(&renderer->device, error));
    fsk_renderer_forget_context(renderer);
    FSK_TRY(fsk_gl_build_program(renderer, FSK_GL_SPRITE, error));

    const fsk_gl_api *gl = &renderer->device.api;
    const char *text = renderer->marker_text;
    (void)snprintf(renderer->marker_text, sizeof renderer->marker_text, "// facesticker %p %u",
                   (void *)renderer, ++renderer->contexts_met);
    renderer->objects.marker = gl->CreateShader(GL_VERTEX_SHADER);
    renderer->objects.count++;
    gl->ShaderSource(renderer->objects.marker, 1, &text, NULL);
    if (renderer->device.GenVertexArrays) {
        fsk_gl_make(renderer, FSK_GL_VERTEX_ARRAY_OBJECT, &renderer->guest.vertex_array);
    }
    return FSK_OK;
}

fsk_result fsk_gl_enter(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    if (list->width_px <= 0 || list->height_px <= 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the draw list is %d×%d px; fill it with fsk_player_build first",
                        list->width_px, list->height_px);
    }
    return context_is_ours(renderer) ? FSK_OK : adopt_context(renderer, error);
}

fsk_result fsk_renderer_create(const fsk_renderer_options *options, fsk_renderer **renderer,
                               fsk_error *error) {
    FSK_REQUIRE(error, renderer);
    *renderer = NULL;
    fsk_renderer_options ours;
    FSK_TRY(FSK_SIZED_READ(fsk_renderer_options, &ours, options, error));
    fsk_renderer *made = fsk_alloc_zeroed(&ours.allocator, 1, sizeof *made);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    made->allocator = ours.allocator;
    made->device.get_proc_address = ours.get_proc_address;
    made->guest.restores = !ours.skip_state_restore;
    const fsk_result result = adopt_context(made, error);
    if (result != FSK_OK) {
        fsk_renderer_destroy(made);
        return result;
    }
    *renderer = made;
    return FSK_OK;
}

static void delete_layer_objects(fsk_renderer *renderer) {
    fsk_gl_objects *objects = &renderer->objects;
    fsk_gl_delete(renderer, FSK_GL_FRAMEBUFFER_OBJECT, &objects->layer_framebuffer);
    fsk_gl_delete(renderer, FSK_GL_RENDERBUFFER_OBJECT, &objects->layer_depth);
    fsk_gl_delete(renderer, FSK_GL_TEXTURE_OBJECT, &objects->layer_color.name);
    fsk_gl_delete(renderer, FSK_GL_TEXTURE_OBJECT, &objects->white.name);
}

static void delete_camera_planes(fsk_renderer *renderer) {
    fsk_gl_delete(renderer, FSK_GL_TEXTURE_OBJECT, &renderer->objects.camera_planes[0].name);
    fsk_gl_delete(renderer, FSK_GL_TEXTURE_OBJECT, &renderer->objects.camera_planes[1].name);
}

static void delete_objects(fsk_renderer *renderer) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_objects *objects = &renderer->objects;
    fsk_gl_delete(renderer, FSK_GL_VERTEX_ARRAY_OBJECT, &renderer->guest.vertex_array);
    fsk_gl_empty_cache(renderer);
    delete_layer_objects(renderer);
    delete_camera_planes(renderer);
    GLuint *buffers[] = {&objects->sprite_vertices, &objects->sprite_indices,
                         &objects->quad_vertices, &objects->passing_buffers[0],
                         &objects->passing_buffers[1]};
    for (size_t i = 0; i < FSK_COUNT_OF(buffers); i++) {
        fsk_gl_delete(renderer, FSK_GL_BUFFER_OBJECT, buffers[i]);
    }
    for (int kind = 0; kind < FSK_GL_PROGRAM_COUNT; kind++) {
        gl->DeleteProgram(objects->programs[kind].name);
    }
    gl->DeleteShader(objects->marker);
}

void fsk_renderer_destroy(fsk_renderer *renderer) {
    if (!renderer) {
        return;
    }
    if (context_is_ours(renderer)) {
        delete_objects(renderer);
    }
    fsk_gl_unload(&renderer->device);
    fsk_free(&renderer->allocator, renderer->cached);
    fsk_free(&renderer->allocator, renderer->places);
    fsk_free(&renderer->allocator, renderer->scratch);
    fsk_free(&renderer->allocator, renderer);
}

static fsk_result draw_list(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    FSK_TRY(fsk_gl_update_cache(renderer, list, error));
    fsk_gl_upload_sprites(renderer, list);
    for (uint32_t index = 0; index < list->commands.count;) {
        switch (FSK_ITEM(fsk_draw_command, list->commands, index)->type) {
        case FSK_COMMAND_SPRITES:
            index = fsk_gl_draw_sprites(renderer, list, index);
            break;
#if FSK_WITH_3D
        case FSK_COMMAND_BEGIN_LAYER:
            FSK_TRY(fsk_gl_draw_layer(renderer, list, &index, error));
            break;
#endif
        default:
            index++;
        }
    }
    return FSK_OK;
}

fsk_result fsk_renderer_draw(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    FSK_REQUIRE(error, renderer);
    FSK_REQUIRE(error, list);
    FSK_TRY(fsk_gl_check_list(list, error));
    FSK_TRY(fsk_gl_enter(renderer, list, error));
    renderer->draws++;
    const fsk_result result = draw_list(renderer, list, error);
    fsk_gl_give_back(&renderer->guest);

    if (renderer->draws - renderer->objects.last_layer_draw == FSK_GL_IDLE_DRAWS) {
        delete_layer_objects(renderer);
    }
    if (renderer->draws - renderer->objects.last_camera_draw == FSK_GL_IDLE_DRAWS) {
        delete_camera_planes(renderer);
    }
    return result;
}

void fsk_renderer_get_stats(const fsk_renderer *renderer, fsk_renderer_stats *stats) {
    if (renderer && stats) {
        fsk_renderer_stats ours = renderer->stats;
        ours.gl_objects = renderer->objects.count;
        fsk_sized_write(stats, &ours, sizeof ours);
    }
}
