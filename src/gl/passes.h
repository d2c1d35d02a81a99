// Runs a list's passes on the camera picture.
#pragma once

#include <facesticker/renderer.h>

/// Runs them, and draws the result into the host's target. FSK_IMAGE_PICTURE has the camera
/// picture, and `picture` describes it as a frame.
fsk_result fsk_gl_run_passes(fsk_renderer *renderer, const fsk_draw_list *list,
                             fsk_camera_frame *picture, fsk_error *error);
