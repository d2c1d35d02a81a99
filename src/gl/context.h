// Keeps the renderer's objects valid when the host changes or loses its GL context.
#pragma once

#include <facesticker/renderer.h>

/// Detaches from the old context, if any, and starts with no objects in the current one.
fsk_result fsk_gl_attach_context(fsk_renderer *renderer, fsk_error *error);
/// Deletes those of our objects that the current context has, if any, and forgets all names.
void fsk_gl_detach_context(fsk_renderer *renderer);

/// Starts a public call: checks the list's size and makes sure that our objects belong to the
/// current context. fsk_gl_restore ends the call.
fsk_result fsk_gl_begin_call(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error);
/// Deletes the objects for 3D and for camera planes, each once it has been idle for long.
void fsk_gl_delete_idle_objects(fsk_renderer *renderer);
