// Creates and destroys the renderer, and draws a list.
#include "gl/renderer.h"

#include "core/error.h"
#include "core/memory.h"
#include "core/sized.h"
#include "gl/commands.h"
#include "gl/context.h"
#include "gl/masks.h"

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
    made->state.restores = !ours.skip_state_restore;
    made->state.host_framebuffer = -1;
    const fsk_result result = fsk_gl_attach_context(made, error);
    if (result != FSK_OK) {
        fsk_renderer_destroy(made);
        return result;
    }
    *renderer = made;
    return FSK_OK;
}

void fsk_renderer_destroy(fsk_renderer *renderer) {
    if (!renderer) {
        return;
    }
    fsk_gl_detach_context(renderer);
    fsk_gl_unload(&renderer->device);
    fsk_free(&renderer->allocator, renderer->programs);
    fsk_free(&renderer->allocator, renderer->cached);
    fsk_free(&renderer->allocator, renderer->resources);
    fsk_free(&renderer->allocator, renderer->scratch);
    fsk_free(&renderer->allocator, renderer);
}

void fsk_renderer_set_framebuffer(fsk_renderer *renderer, int64_t name) {
    if (renderer) {
        renderer->state.host_framebuffer = name;
    }
}

static fsk_result draw_list(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    FSK_TRY(fsk_gl_update_cache(renderer, list, error));
    fsk_gl_upload_sprites(renderer, list);
    renderer->mask = (fsk_draw_mask){0};
    for (uint32_t index = 0; index < list->commands.count;) {
        const fsk_draw_command *command = FSK_ITEM(fsk_draw_command, list->commands, index);
        switch (command->type) {
        case FSK_COMMAND_MASK:
            FSK_TRY(fsk_gl_prepare_masked_sprites(renderer, list, error));
            renderer->mask = command->mask;
            index++;
            break;
        case FSK_COMMAND_SPRITES:
        case FSK_COMMAND_PICTURE_SPRITES:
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
    if (fsk_gl_list_has_effects(list) && list->picture_image != FSK_IMAGE_NONE &&
        !fsk_gl_find_camera_draw(renderer, list)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the list has effects on the camera picture, which did not run; call "
                        "fsk_renderer_draw_camera with it first, or set the view's no_passes");
    }
    return fsk_gl_build_ahead(renderer, list, error);
}

fsk_result fsk_renderer_draw(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    FSK_REQUIRE(error, renderer);
    FSK_REQUIRE(error, list);
    FSK_TRY(fsk_gl_check_list(list, error));
    FSK_TRY(fsk_gl_begin_call(renderer, list, error));
    renderer->draws++;
    const fsk_result result = draw_list(renderer, list, error);
    fsk_gl_restore(&renderer->state);
    fsk_gl_delete_idle_objects(renderer);
    return result;
}

void fsk_renderer_get_stats(const fsk_renderer *renderer, fsk_renderer_stats *stats) {
    if (renderer && stats) {
        fsk_renderer_stats ours = renderer->stats;
        ours.gl_objects = renderer->objects.context_lost ? 0 : renderer->objects.count;
        fsk_sized_write(stats, &ours, sizeof ours);
    }
}
