// What a layer of models needs of its face to be lit: the eye, the shadow and the light probe.
#pragma once

#include "nodes/model/model_set.h"

/// Lays out the face that takes the shadow. Fails only for lack of memory.
fsk_result fsk_shadow_lay_out(fsk_model_set *set, fsk_resources *resources);

/// Returns the index of the set's light in the list.
int fsk_lighting_add(const fsk_model_set *set, fsk_draw_context *context);

/// Lets the layer cast the set's shadow, if it has one, on the face of this occluder.
void fsk_shadow_add(const fsk_model_set *set, const fsk_draw_mesh *head, fsk_draw_context *context);
