// The dense surface fitted to a head's 106 landmarks.
//
// The mean surface is turned and scaled onto the head. Each landmark is then some way from its
// place on that surface, and the vertices round it move with it, as a thin plate would.
#pragma once

#include "face/head.h"
#include "face/lanes.h"

#include <facesticker/surface.h>

enum {
    FSK_BRIDGE_LANDMARK = 43,   ///< Between the eyes. Depth counts from here.
    FSK_LEFT_SIDE_VERTEX = 234, ///< In front of the ear, at landmark 2.
    FSK_RIGHT_SIDE_VERTEX = 454,
};

/// The mean face laid on a head.
typedef struct fsk_head_frame {
    fsk_lanes axes[3]; ///< In pixels, a step of one metre along the head's x, y and z.
    fsk_lanes origin;
} fsk_head_frame;

fsk_head_frame fsk_head_frame_of(const fsk_head *head);

/// A step on the mean face, in metres, as a step in the picture.
static inline fsk_lanes fsk_head_frame_turn(const fsk_head_frame *frame, fsk_lanes step) {
    return frame->axes[0] * step[0] + frame->axes[1] * step[1] + frame->axes[2] * step[2];
}

/// A vertex of the mean surface, in metres.
fsk_lanes fsk_mean_surface_vertex(int vertex);

/// x, y and z as in fsk_face_surface.
void fsk_surface_fit(const fsk_head *head, float positions[FSK_SURFACE_VERTEX_COUNT][3]);

/// One of those positions, at a fraction of the cost.
fsk_lanes fsk_surface_fit_vertex(const fsk_head *head, int vertex);
