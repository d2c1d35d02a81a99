// fsk_renderer_draw_camera: the camera's picture goes straight into the target or, with effects,
// through the list's passes first.
#include "core/camera_masks.h"
#include "core/error.h"
#include "gl/camera.h"
#include "gl/commands.h"
#include "gl/context.h"
#include "gl/masks.h"
#include "gl/passes.h"
#include "gl/probe.h"

#include <math.h>

static fsk_draw_list whole_image(const float size_px[2], float scale) {
    return fsk_gl_whole_image((int32_t)fmaxf(roundf(size_px[0] * scale), 1),
                              (int32_t)fmaxf(roundf(size_px[1] * scale), 1));
}

static fsk_result draw_mask(fsk_renderer *renderer, const fsk_camera_mask *mask, int index,
                            const fsk_draw_list *image, fsk_error *error) {
    if ((unsigned)mask->format > FSK_MASK_TEXTURE || mask->rotation_degrees % 90 != 0) {
        return FSK_FAIL(
            error, FSK_ERROR_ARGUMENT,
            "its format must be an fsk_mask_format, and its rotation_degrees a multiple of 90");
    }
    const bool in_memory = mask->format != FSK_MASK_TEXTURE;
    fsk_gl_texture *plane = &renderer->objects.mask_planes[index];
    FSK_TRY(in_memory ? fsk_gl_upload_mask(renderer, mask, plane, error) : FSK_OK);
    const fsk_camera_frame frame = {.format = FSK_CAMERA_TEXTURE_2D,
                                    .width_px = mask->width_px,
                                    .height_px = mask->height_px,
                                    .textures = {in_memory ? plane->name : mask->texture},
                                    .texture_matrix = in_memory ? NULL : mask->texture_matrix,
                                    .rotation_degrees = mask->rotation_degrees,
                                    .mirrored = mask->mirrored};
    return fsk_gl_draw_frame(
        renderer, &frame, &(fsk_gl_frame_job){image, in_memory, .channel_bit = 1U << index}, error);
}

static fsk_result draw_masks(fsk_renderer *renderer, const fsk_camera_frame *frame,
                             const fsk_draw_list *list, const fsk_draw_list *image,
                             fsk_error *error) {
    FSK_TRY(fsk_gl_clear_masks(renderer, image->width_px, image->height_px, error));
    for (int i = 0; i < (int)list->masks.count; i++) {
        fsk_camera_mask mask;
        FSK_TRY(fsk_camera_find_mask(frame, FSK_ITEM(fsk_mask_name, list->masks, i)->text, &mask,
                                     error));
        const fsk_result result = mask.name ? draw_mask(renderer, &mask, i, image, error) : FSK_OK;
        if (result != FSK_OK) {
            fsk_error_prefix(error, "the mask \"%s\": ", mask.name);
            return result;
        }
    }
    return FSK_OK;
}

static void remember(fsk_renderer *renderer, const fsk_camera_frame *shown,
                     const fsk_draw_list *list) {
    fsk_gl_camera_draw *draws = renderer->objects.camera_draws;
    memmove(draws + 1, draws, (FSK_GL_REMEMBERED_LISTS - 1) * sizeof *draws);
    const fsk_gl_camera_quad quad = fsk_gl_place_camera(shown, list);
    *draws = (fsk_gl_camera_draw){list, list->serial, {[2][2] = 1}};
    // The picture's sides lie along the target's, so each is found by projecting onto it.
    const float *origin = quad.corners[0].position;
    for (int side = 0; side < 2; side++) {
        const float x = quad.corners[1 + side].position[0] - origin[0];
        const float y = quad.corners[1 + side].position[1] - origin[1];
        draws->picture_from_clip[0][side] = x / (x * x + y * y);
        draws->picture_from_clip[1][side] = y / (x * x + y * y);
        draws->picture_from_clip[2][side] = -(origin[0] * x + origin[1] * y) / (x * x + y * y);
    }
}

// Leaves in `frame` the one that was drawn into the target.
static fsk_result draw_with_effects(fsk_renderer *renderer, fsk_camera_frame *frame,
                                    const fsk_draw_list *list, fsk_error *error) {
    FSK_TRY(fsk_gl_check_list(list, error));
    float size_px[2];
    fsk_gl_measure_camera(frame, list, size_px);
    const float scale =
        fminf((float)renderer->device.largest_target_px / fmaxf(size_px[0], size_px[1]), 1);
    if (list->masks.count > 0) {
        const fsk_draw_list half = whole_image(size_px, scale / 2);
        FSK_TRY(draw_masks(renderer, frame, list, &half, error));
    }
    if (list->picture_image == FSK_IMAGE_NONE) {
        renderer->device.api.BindFramebuffer(GL_FRAMEBUFFER,
                                             renderer->state.saved.draw_framebuffer);
        return fsk_gl_draw_frame(renderer, frame, &(fsk_gl_frame_job){.list = list}, error);
    }
    const fsk_draw_list image = whole_image(size_px, scale);
    fsk_gl_target *targets = renderer->objects.targets;
    FSK_TRY(fsk_gl_reserve_target(renderer, &targets[FSK_IMAGE_PICTURE], image.width_px,
                                  image.height_px, error));
    FSK_TRY(fsk_gl_draw_frame(renderer, frame, &(fsk_gl_frame_job){.list = &image}, error));
    *frame = (fsk_camera_frame){
        .format = FSK_CAMERA_TEXTURE_2D, .width_px = image.width_px, .height_px = image.height_px};
    return fsk_gl_run_passes(renderer, list, frame, error);
}

static fsk_result draw_camera(fsk_renderer *renderer, fsk_camera_frame *frame,
                              const fsk_draw_list *list, fsk_error *error) {
    FSK_TRY(fsk_gl_check_frame(renderer, frame, error));
    FSK_TRY(fsk_gl_upload_frame(renderer, frame, error));
#if FSK_WITH_3D
    if (fsk_gl_list_has_lights(list) && list->light_probe.wanted) {
        FSK_TRY(fsk_gl_probe_light(renderer, frame, list, error));
    }
#endif
    if (!fsk_gl_list_has_effects(list) ||
        (list->picture_image == FSK_IMAGE_NONE && list->masks.count == 0)) {
        return fsk_gl_draw_frame(renderer, frame, &(fsk_gl_frame_job){.list = list}, error);
    }
    FSK_TRY(draw_with_effects(renderer, frame, list, error));
    remember(renderer, frame, list);
    return FSK_OK;
}

fsk_result fsk_renderer_draw_camera(fsk_renderer *renderer, const fsk_camera_frame *frame,
                                    const fsk_draw_list *list, fsk_error *error) {
    FSK_REQUIRE(error, renderer);
    FSK_REQUIRE(error, frame);
    FSK_REQUIRE(error, list);
    fsk_camera_frame ours;
    FSK_TRY(FSK_SIZED_READ(fsk_camera_frame, &ours, frame, error));
    FSK_TRY(fsk_gl_begin_call(renderer, list, error));
    const fsk_result result = draw_camera(renderer, &ours, list, error);
    fsk_gl_restore(&renderer->state);
    return result;
}
