// `swing`: a sticker turns about a pivot as the head moves, and springs back.
#pragma once

#include "nodes/anchor.h"

typedef struct fsk_swing {
    float stiffness, damping;
    float pivot[2]; ///< In half-sizes from the picture's middle; NAN for the anchor.
    bool is_on;
} fsk_swing;

fsk_read fsk_read_swing; ///< fsk_swing
extern const fsk_key fsk_swing_keys[];

/// For a kind whose `own` state is its swing.
fsk_result fsk_swing_create(fsk_node_state *state, fsk_arena *arena);
void fsk_swing_copy(const fsk_node_state *from, fsk_node_state *to);
void fsk_swing_update(const fsk_swing *swing, const fsk_anchor *anchor, fsk_node_state *state,
                      const fsk_update_context *context);

/// The angle on the context's face, clockwise. `arm` runs from the pivot to the sticker's middle,
/// in pixels along the head's axes.
float fsk_swing_angle(const fsk_node_state *state, const fsk_draw_context *context, const vec2 arm);
