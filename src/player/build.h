// Builds a draw list from what the slots show, for one view.
#pragma once

#include "player/slot.h"

/// The faces that a view draws on, still in their tracker's picture.
typedef struct fsk_view_faces {
    uint32_t size_px[2]; ///< Of that picture.
    int count;
    fsk_view_face faces[FSK_MAX_FACES];
    uint64_t serials[FSK_MAX_FACES]; ///< Of the live face whose animation each shows, or zero.
    bool is_newcomer[FSK_MAX_FACES]; ///< On a photo: it is not the person of that live face.
} fsk_view_faces;

/// Moves `faces` into picture space.
fsk_result fsk_build_view(const fsk_slots *shown, const fsk_view *view, fsk_view_faces *faces,
                          fsk_draw_list *list, fsk_error *error);

/// On the tracked faces.
fsk_result fsk_build_live_view(const fsk_slots *shown, const fsk_view *view, fsk_draw_list *list,
                               fsk_error *error);
