#pragma once

#include <facesticker/anim/step.h>

/// A part of a step without a jump.
typedef struct fsk_step_piece {
    float from_s, to_s;
} fsk_step_piece;

/// Pieces run from 0 to the step's `loop_count`. Those between are whole passes of the loop.
static inline fsk_step_piece fsk_step_piece_at(const fsk_clip_step *step, uint32_t index) {
    const float entry_s = step->backwards ? step->loop_end_s : step->loop_start_s;
    const float exit_s = step->backwards ? step->loop_start_s : step->loop_end_s;
    return (fsk_step_piece){index == 0 ? step->from_s : entry_s,
                            index == step->loop_count ? step->to_s : exit_s};
}
