#include "gl/masks.h"

#include "core/error.h"

const fsk_gl_camera_draw *fsk_gl_find_camera_draw(const fsk_renderer *renderer,
                                                  const fsk_draw_list *list) {
    for (int i = 0; i < FSK_GL_REMEMBERED_LISTS; i++) {
        const fsk_gl_camera_draw *drawn = &renderer->objects.camera_draws[i];
        if (drawn->list == list && drawn->serial == list->serial) {
            return drawn;
        }
    }
    return NULL;
}

fsk_result fsk_gl_clear_masks(fsk_renderer *renderer, int32_t width_px, int32_t height_px,
                              fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    FSK_TRY(fsk_gl_reserve_target(renderer, &renderer->objects.targets[FSK_GL_MASKS_TARGET],
                                  width_px, height_px, error));
    fsk_gl_save(&renderer->state, FSK_GL_DRAWING | FSK_GL_CLEAR_COLOR);
    fsk_gl_enable_only(&renderer->state, 0);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    return FSK_OK;
}

fsk_result fsk_gl_prepare_masked_sprites(fsk_renderer *renderer, const fsk_draw_list *list,
                                         fsk_error *error) {
    const fsk_draw_mask any = {1, 0};
    FSK_TRY(fsk_gl_build_program(
        renderer, fsk_gl_masked((fsk_gl_variant){FSK_GL_SPRITE_SHADER, 0}, any), error));
    FSK_TRY(fsk_gl_build_program(renderer, fsk_gl_masked(FSK_GL_TINTED_SPRITES, any), error));
    if (!fsk_gl_find_camera_draw(renderer, list) ||
        !renderer->objects.targets[FSK_GL_MASKS_TARGET].framebuffer) {
        // No masks have come with this list, so all of it is outside them.
        FSK_TRY(fsk_gl_clear_masks(renderer, 1, 1, error));
        renderer->device.api.BindFramebuffer(GL_FRAMEBUFFER,
                                             renderer->state.saved.draw_framebuffer);
    }
    return FSK_OK;
}

void fsk_gl_use_masked_program(fsk_renderer *renderer, const fsk_draw_list *list,
                               fsk_gl_variant variant, fsk_draw_mask mask,
                               const float *parameters) {
    static const fsk_gl_camera_draw without_camera = {
        .picture_from_clip = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    float channels[2][FSK_MAX_MASKS];
    fsk_gl_masked_uniforms uniforms = {channels[0], channels[1], .parameters = parameters};
    if (mask.within || mask.behind) {
        for (int i = 0; i < FSK_MAX_MASKS; i++) {
            channels[0][i] = (float)(mask.within >> i & 1U);
            channels[1][i] = (float)(mask.behind >> i & 1U);
        }
        const fsk_gl_camera_draw *drawn = fsk_gl_find_camera_draw(renderer, list);
        uniforms.picture_from_clip =
            (const float *)(drawn ? drawn : &without_camera)->picture_from_clip;
        fsk_gl_bind_texture(&renderer->state, FSK_GL_MASKS_UNIT,
                            renderer->objects.targets[FSK_GL_MASKS_TARGET].texture.name);
    }
    fsk_gl_use_program(renderer, fsk_gl_masked(variant, mask), &uniforms);
}
