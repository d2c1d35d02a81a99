// Draws a playback's last update over a backdrop, through the real renderer, into a picture.
#ifndef CLI_RENDER_STAGE_H
#define CLI_RENDER_STAGE_H

#include "playback.h"
#include "toolkit/gl_context.h"

#include <facesticker/renderer.h>

typedef struct stage_options {
    int width_px, height_px; ///< By default the backdrop's, or else the track's.
    bool mirrored;
    bool shows_landmarks;
    bool opaque; ///< For a format without alpha.
} stage_options;

typedef struct stage {
    stage_options options;
    fsk_view view;
    gl_context gl;
    fsk_renderer *renderer;
    picture result;
} stage;

/// A zeroed `backdrop` means none. Close the stage also after a failure.
fsk_result stage_open(const stage_options *options, const playback *play, const picture *backdrop,
                      stage *opened, fsk_error *error);
void stage_close(stage *scene);

/// Fills `result`. The backdrop is premultiplied.
fsk_result stage_draw(stage *scene, const playback *play, const picture *backdrop,
                      fsk_error *error);

#endif
