#include "anim/step.h"

#include <math.h>

static bool piece_passes(const fsk_clip_step *step, uint32_t index, float time_s) {
    const fsk_step_piece piece = fsk_step_piece_at(step, index);
    return time_s >= fminf(piece.from_s, piece.to_s) && time_s <= fmaxf(piece.from_s, piece.to_s) &&
           (time_s != piece.from_s || index > 0 || step->includes_start);
}

uint32_t fsk_clip_step_passes(const fsk_clip_step *step, float time_s) {
    if (step->loop_end_s > step->loop_start_s) {
        time_s = fminf(fmaxf(time_s, step->loop_start_s), step->loop_end_s);
    }
    const uint32_t first = piece_passes(step, 0, time_s);
    return step->loop_count == 0
               ? first
               : first + (step->loop_count - 1) + piece_passes(step, step->loop_count, time_s);
}
