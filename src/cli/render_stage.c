#include "render_stage.h"

#include "toolkit/paint.h"
#include "toolkit/points.h"

#include <math.h>

static const uint32_t empty_stage_color = 0x606870FF; // Both white and black stickers show on it.

fsk_result stage_open(const stage_options *options, const playback *play, const picture *backdrop,
                      stage *opened, fsk_error *error) {
    *opened = (stage){.options = *options, .view = playback_view(play)};
    fsk_view *view = &opened->view;
    view->picture_width_px = backdrop->pixels ? backdrop->width_px : view->width_px;
    view->picture_height_px = backdrop->pixels ? backdrop->height_px : view->height_px;
    view->width_px = options->width_px ? options->width_px : view->picture_width_px;
    view->height_px = options->height_px ? options->height_px : view->picture_height_px;
    view->mirrored ^= options->mirrored;

    TRY(picture_create(view->width_px, view->height_px, &opened->result, error));
    TRY(gl_context_create(2, view->width_px, view->height_px, &opened->gl, error));
    return fsk_renderer_create(NULL, &opened->renderer, error);
}

void stage_close(stage *scene) {
    fsk_renderer_destroy(scene->renderer);
    gl_context_destroy(&scene->gl);
    picture_destroy(&scene->result);
}

static fsk_result draw_backdrop(stage *scene, const playback *play, const picture *backdrop,
                                fsk_error *error) {
    if (!backdrop->pixels) {
        gl_context_clear(&scene->gl, scene->options.opaque ? empty_stage_color : 0);
        return FSK_OK;
    }
    // A plain copy keeps the alpha that a camera's picture does not have.
    if (!scene->options.opaque && !scene->options.mirrored &&
        backdrop->width_px == scene->view.width_px &&
        backdrop->height_px == scene->view.height_px) {
        gl_context_write(&scene->gl, backdrop);
        return FSK_OK;
    }
    const fsk_camera_frame frame = FSK_INIT(
        fsk_camera_frame, .width_px = backdrop->width_px, .height_px = backdrop->height_px,
        .planes = {{.bytes = backdrop->pixels}}, .mirrored = play->recording.frames[0].mirrored);
    return fsk_renderer_draw_camera(scene->renderer, &frame, play->list, error);
}

static void paint_landmark(void *user, float x_px, float y_px) {
    picture *canvas = user;
    const float radius_px = fmaxf(1, (float)(canvas->width_px + canvas->height_px) / 1000);
    paint_dot(canvas, x_px, y_px, radius_px + 0.6f, 0x00000080);
    paint_dot(canvas, x_px, y_px, radius_px, 0x00FF60FF);
}

fsk_result stage_draw(stage *scene, const playback *play, const picture *backdrop,
                      fsk_error *error) {
    TRY(fsk_player_build(play->player, &scene->view, play->list, error));
    TRY(draw_backdrop(scene, play, backdrop, error));
    TRY(fsk_renderer_draw(scene->renderer, play->list, error));
    gl_context_read(&scene->gl, &scene->result);
    picture_unpremultiply(&scene->result);
    if (scene->options.shows_landmarks && playback_frame(play)) {
        points_visit(playback_frame(play), play->list, paint_landmark, &scene->result);
    }
    return FSK_OK;
}
