// Maps a track's points to pixels of the output, for drawing them.
#pragma once

#include <facesticker/draw_list.h>
#include <facesticker/tracking.h>

/// In pixels of the target; y counts from its first row.
typedef void (*point_visitor)(void *user, float x_px, float y_px);

/// Visits those points of a track's frame that the list's view shows.
void points_visit(const fsk_tracking *frame, const fsk_draw_list *list, point_visitor visit,
                  void *user);
