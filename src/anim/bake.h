// Chooses the fastest form of a clip that meets its tolerance.
#pragma once

#include "anim/curves.h"

typedef struct fsk_baked {
    fsk_strip *strips; ///< NULL for FSK_CLIP_EXACT.
    fsk_clip_form form;
    float max_error;
} fsk_baked;

/// Baking is only an optimisation, so it is abandoned if it takes too much work, for this clip or
/// for all clips of the load that uses `allocator`. Returns false when out of memory, or when that
/// load has been stopped.
bool fsk_bake(const fsk_skeleton *skeleton, const fsk_curves *curves, float tolerance, float reach,
              const fsk_allocator *allocator, fsk_baked *baked);
