#include "gl/passes.h"

#include "core/error.h"
#include "gl/camera.h"
#include "gl/commands.h"
#include "gl/masks.h"

#include <math.h>

static fsk_result bind_output(fsk_renderer *renderer, const fsk_draw_pass *pass, fsk_error *error) {
    fsk_gl_target *targets = renderer->objects.targets;
    const fsk_gl_texture picture = targets[FSK_IMAGE_PICTURE].texture;
    const bool is_small = pass->output >= FSK_IMAGE_SMALL_A;
    const fsk_draw_list size = {.width_px = is_small ? FSK_SMALL_IMAGE_SIDE_PX : picture.width_px,
                                .height_px =
                                    is_small ? FSK_SMALL_IMAGE_SIDE_PX : picture.height_px};
    FSK_TRY(fsk_gl_reserve_target(renderer, &targets[pass->output], size.width_px, size.height_px,
                                  error));
    // A tiled GPU then loads and stores only the tiles within the area.
    const fsk_rect area = pass->area;
    const int32_t x = (int32_t)(area.x * (float)size.width_px);
    const int32_t y = (int32_t)(area.y * (float)size.height_px);
    fsk_gl_set_target(
        renderer, &size,
        (fsk_area){x, y, (int32_t)ceilf((area.x + area.width) * (float)size.width_px) - x,
                   (int32_t)ceilf((area.y + area.height) * (float)size.height_px) - y},
        pass->write == FSK_WRITE_OVER ? FSK_GL_BLEND : 0);
    return FSK_OK;
}

static fsk_result use_pass(fsk_renderer *renderer, const fsk_draw_list *list,
                           const fsk_draw_pass *pass, fsk_error *error) {
    const fsk_gl_variant variant = fsk_gl_pass_variant(pass->shader, 0);
    FSK_TRY(fsk_gl_build_program(renderer, fsk_gl_masked(variant, pass->mask), error));
    fsk_gl_use_masked_program(renderer, list, variant, pass->mask, (const float *)pass->parameters);
    for (int unit = 0; unit < 3 && pass->inputs[unit] != FSK_IMAGE_NONE; unit++) {
        fsk_gl_bind_texture(&renderer->state, unit,
                            pass->inputs[unit] == FSK_IMAGE_TEXTURE
                                ? renderer->resources[pass->texture].name
                                : renderer->objects.targets[pass->inputs[unit]].texture.name);
    }
    return FSK_OK;
}

static fsk_result run_pass(fsk_renderer *renderer, const fsk_draw_list *list,
                           const fsk_draw_pass *pass, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    FSK_TRY(bind_output(renderer, pass, error));
    FSK_TRY(use_pass(renderer, list, pass, error));
    const GLboolean writes_color = pass->write != FSK_WRITE_ALPHA;
    gl->ColorMask(writes_color, writes_color, writes_color, GL_TRUE);
    fsk_gl_draw_triangles(renderer, pass->first_vertex, pass->first_index, pass->index_count);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    return FSK_OK;
}

// A last colour table can be drawn straight into the target, which saves a pass over all pixels.
// That will not do if the picture is shown small, or is copied afterwards.
static bool ends_in_target(const fsk_draw_list *list, const fsk_gl_camera_quad *quad) {
    bool is_copied = false;
    for (uint32_t i = 0; i < list->commands.count; i++) {
        is_copied |=
            FSK_ITEM(fsk_draw_command, list->commands, i)->type == FSK_COMMAND_PICTURE_SPRITES;
    }
    return !is_copied && !quad->is_reduced && list->passes.count > 0 &&
           FSK_ITEM(fsk_draw_pass, list->passes, list->passes.count - 1)->shader == FSK_PASS_LOOKUP;
}

fsk_result fsk_gl_run_passes(fsk_renderer *renderer, const fsk_draw_list *list,
                             fsk_camera_frame *picture, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    FSK_TRY(fsk_gl_update_textures(renderer, list, error));
    fsk_gl_upload_sprites(renderer, list);
    fsk_gl_set_blend(gl, FSK_BLEND_NORMAL);
    const fsk_gl_camera_quad quad = fsk_gl_place_camera(picture, list);
    const uint32_t count = list->passes.count - ends_in_target(list, &quad);
    for (uint32_t i = 0; i < count; i++) {
        FSK_TRY(run_pass(renderer, list, FSK_ITEM(fsk_draw_pass, list->passes, i), error));
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->state.saved.draw_framebuffer);
    if (count == list->passes.count) {
        picture->textures[0] = renderer->objects.targets[list->picture_image].texture.name;
        return fsk_gl_draw_frame(renderer, picture, &(fsk_gl_frame_job){list, .is_ours = true},
                                 error);
    }
    FSK_TRY(use_pass(renderer, list, FSK_ITEM(fsk_draw_pass, list->passes, count), error));
    fsk_gl_clear_camera_target(renderer);
    fsk_gl_set_target(renderer, list, quad.area, 0);
    fsk_gl_draw_quad(renderer, quad.corners);
    return FSK_OK;
}
