// What the kinds that change the camera picture share.
#pragma once

#include "nodes/node.h"

/// Their settings structs start with this one.
typedef struct fsk_effect {
    fsk_node node;
    float strength;
    int texture; ///< Among the pack's resources, if it has one.
} fsk_effect;

extern const fsk_key fsk_effect_keys[];

/// Its strength, with its opacity and fades.
static inline float fsk_effect_amount(const fsk_draw_context *context) {
    const fsk_effect *effect = context->appearance->settings;
    return effect->strength * context->appearance->opacity;
}

/// Returns the pixels of a new, empty texture, or NULL after reporting why there is none.
uint8_t *fsk_effect_start_texture(const fsk_effect *effect, const fsk_load_context *context,
                                  int width_px, int height_px, fsk_draw_texture *texture);

/// Adds it to the resources once it is painted.
fsk_result fsk_effect_finish_texture(fsk_effect *effect, const fsk_load_context *context,
                                     fsk_draw_texture texture);
