// Measures the camera picture's light for `matchCamera`. The result is a texture that meshes read,
// so nothing waits for the GPU.
#pragma once

#include "gl/renderer.h"

/// For a frame that has been checked and uploaded. Leaves the host's framebuffer bound.
fsk_result fsk_gl_probe_light(fsk_renderer *renderer, const fsk_camera_frame *frame,
                              const fsk_draw_list *list, fsk_error *error);

/// Returns the texture and sets the shader's `u_probe_scales`; or returns 0, if no camera picture
/// was drawn for the list's player.
GLuint fsk_gl_find_probe(const fsk_renderer *renderer, const fsk_draw_list *list, float scales[2]);
