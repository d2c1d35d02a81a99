// Draws a playback's last update over a background, through the real renderer, into a picture.
#pragma once

#include "playback.h"
#include "render_masks.h"
#include "toolkit/gl_context.h"

#include <facesticker/renderer.h>

typedef struct compositor_options {
    int width_px, height_px; ///< By default the background's, or else the track's.
    bool mirrored;
    bool shows_landmarks;
    bool opaque; ///< For a format without alpha.
    const mask_files *masks;
} compositor_options;

typedef struct compositor {
    compositor_options options;
    fsk_view view;
    gl_context gl;
    fsk_renderer *renderer;
    picture result;
    bool has_warned;
} compositor;

/// A zeroed `background` means none. Close the compositor even after a failure.
fsk_result compositor_open(const compositor_options *options, const playback *play,
                           const picture *background, compositor *opened, fsk_error *error);
void compositor_close(compositor *scene);

/// Fills `result`. The background is premultiplied.
fsk_result compositor_draw(compositor *scene, const playback *play, const picture *background,
                           fsk_error *error);
