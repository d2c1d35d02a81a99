// The shapes of the skin and of each kind of makeup, as textures on one half of the mask's
// template.
#pragma once

#include "nodes/effects/effect.h"

/// The first are the values of a makeup's `region`.
typedef enum fsk_paint_region {
    FSK_PAINT_LIPS,
    FSK_PAINT_CHEEKS,
    FSK_PAINT_EYESHADOW,
    FSK_PAINT_EYELINER,
    FSK_PAINT_BROWS,
    FSK_PAINT_IRIS, ///< Not on the template: the iris has its centre at (0.5, 0.5) and a radius of
                    ///< 0.1.
    FSK_PAINT_SKIN,
} fsk_paint_region;

/// What the texture covers, as fsk_skin_draw takes it.
fsk_box fsk_paint_box(fsk_paint_region region);

/// The scale and the offset from (|u - 0.5|, v) into the texture.
void fsk_paint_transform(fsk_paint_region region, float transform[4]);

/// Gives the node its texture. makeup.frag says what the channels are.
fsk_result fsk_paint_load(fsk_effect *effect, fsk_paint_region region,
                          const fsk_load_context *context);
