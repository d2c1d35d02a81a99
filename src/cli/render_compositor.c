#include "render_compositor.h"

#include "toolkit/paint.h"
#include "toolkit/points.h"

#include <math.h>
#include <stdio.h>

static const uint32_t default_background = 0x606870FF; // Both white and black stickers show on it.

fsk_result compositor_open(const compositor_options *options, const playback *play,
                           const picture *background, compositor *opened, fsk_error *error) {
    *opened = (compositor){.options = *options, .view = playback_view(play)};
    fsk_view *view = &opened->view;
    view->picture_width_px = background->pixels ? background->width_px : view->width_px;
    view->picture_height_px = background->pixels ? background->height_px : view->height_px;
    view->width_px = options->width_px ? options->width_px : view->picture_width_px;
    view->height_px = options->height_px ? options->height_px : view->picture_height_px;
    view->no_passes = !background->pixels;
    view->mirrored ^= options->mirrored;

    TRY(picture_create(view->width_px, view->height_px, &opened->result, error));
    TRY(gl_context_create(2, view->width_px, view->height_px, &opened->gl, error));
    return fsk_renderer_create(NULL, &opened->renderer, error);
}

void compositor_close(compositor *scene) {
    fsk_renderer_destroy(scene->renderer);
    gl_context_destroy(&scene->gl);
    picture_destroy(&scene->result);
}

static fsk_camera_frame frame_of(const playback *play, const picture *image) {
    return FSK_INIT(fsk_camera_frame, .width_px = image->width_px, .height_px = image->height_px,
                    .planes = {{.bytes = image->pixels}},
                    .mirrored = play->recording.frames[0].mirrored);
}

// Leaves the background's alpha, scaled and mirrored, in the red of `alpha`.
static fsk_result draw_alpha(compositor *scene, const playback *play, const picture *background,
                             picture *alpha, fsk_error *error) {
    picture as_red;
    TRY(picture_create(background->width_px, background->height_px, &as_red, error));
    for (size_t at = 0; at < picture_size_bytes(background); at += 4) {
        as_red.pixels[at] = background->pixels[at + 3];
    }
    fsk_draw_list plain = *play->list;
    plain.picture_image = FSK_IMAGE_NONE;
    plain.masks.count = 0;
    plain.light_probe.wanted = false;
    const fsk_camera_frame frame = frame_of(play, &as_red);
    const fsk_result result = fsk_renderer_draw_camera(scene->renderer, &frame, &plain, error);
    picture_destroy(&as_red);
    gl_context_read(&scene->gl, alpha);
    return result;
}

// A camera's picture has no alpha, so that is drawn as a second picture and put back.
static fsk_result restore_alpha(compositor *scene, const playback *play, const picture *background,
                                fsk_error *error) {
    picture *color = &scene->result;
    picture alpha;
    TRY(picture_create(color->width_px, color->height_px, &alpha, error));
    gl_context_read(&scene->gl, color);
    const fsk_result result = draw_alpha(scene, play, background, &alpha, error);
    for (size_t at = 0; at < picture_size_bytes(color); at += 4) {
        color->pixels[at + 3] = alpha.pixels[at];
    }
    picture_destroy(&alpha);
    gl_context_write(&scene->gl, color);
    return result;
}

static void warn_of_lacks(const compositor *scene, const playback *play,
                          const fsk_camera_frame *frame) {
    fsk_node_info info = FSK_INIT(fsk_node_info);
    for (int slot = 0; slot < FSK_SLOT_COUNT; slot++) {
        for (size_t node = 0; fsk_pack_get_node(play->packs[slot], node, &info); node++) {
            const fsk_node_status status =
                fsk_player_node_status_in_view(play->player, &scene->view, frame, slot, node);
            if (status == FSK_NODE_NO_PASSES || status == FSK_NODE_NO_MASK) {
                fprintf(stderr, "facesticker: warning: node %zu (%s) of slot %d needs %s\n", node,
                        info.kind, slot,
                        status == FSK_NODE_NO_MASK
                            ? "a mask that no --mask gives; `check` lists them"
                            : "a picture; give --input");
            }
        }
    }
}

// Masks come with a camera frame, so without an input they get an empty one.
static fsk_result draw_masks_alone(compositor *scene, const playback *play, fsk_camera_frame frame,
                                   fsk_error *error) {
    picture empty;
    frame.width_px = scene->view.picture_width_px;
    frame.height_px = scene->view.picture_height_px;
    TRY(picture_create(frame.width_px, frame.height_px, &empty, error));
    frame.planes[0].bytes = empty.pixels;
    play->list->light_probe.wanted = false; // Black is not the room's light.
    const fsk_result result = fsk_renderer_draw_camera(scene->renderer, &frame, play->list, error);
    picture_destroy(&empty);
    return result;
}

static fsk_result draw_background(compositor *scene, const playback *play,
                                  const picture *background, fsk_error *error) {
    fsk_camera_frame frame = frame_of(play, background);
    fsk_camera_mask masks[FSK_MAX_MASKS];
    frame.masks = masks;
    for (; frame.mask_count < scene->options.masks->count; frame.mask_count++) {
        masks[frame.mask_count] = scene->options.masks->masks[frame.mask_count];
        masks[frame.mask_count].mirrored = frame.mirrored;
    }
    if (!scene->has_warned) {
        warn_of_lacks(scene, play, &frame);
        scene->has_warned = true;
    }
    if (!background->pixels) {
        TRY(frame.mask_count ? draw_masks_alone(scene, play, frame, error) : FSK_OK);
        gl_context_clear(&scene->gl, scene->options.opaque ? default_background : 0);
        return FSK_OK;
    }
    TRY(fsk_renderer_draw_camera(scene->renderer, &frame, play->list, error));
    return scene->options.opaque ? FSK_OK : restore_alpha(scene, play, background, error);
}

static void paint_landmark(void *user, float x_px, float y_px) {
    picture *canvas = user;
    const float radius_px = fmaxf(1, (float)(canvas->width_px + canvas->height_px) / 1000);
    paint_dot(canvas, x_px, y_px, radius_px + 0.6f, 0x00000080);
    paint_dot(canvas, x_px, y_px, radius_px, 0x00FF60FF);
}

fsk_result compositor_draw(compositor *scene, const playback *play, const picture *background,
                           fsk_error *error) {
    TRY(fsk_player_build(play->player, &scene->view, play->list, error));
    TRY(draw_background(scene, play, background, error));
    TRY(fsk_renderer_draw(scene->renderer, play->list, error));
    gl_context_read(&scene->gl, &scene->result);
    picture_unpremultiply(&scene->result);
    if (scene->options.shows_landmarks && playback_frame(play)) {
        points_visit(playback_frame(play), play->list, paint_landmark, &scene->result);
    }
    return FSK_OK;
}
