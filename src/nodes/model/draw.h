// Draws a model node, and the occluder, into the depth layer of a face.
#pragma once

#include "nodes/node.h"

void fsk_model_capacity(const fsk_node *node, size_t *capacity);
void fsk_model_draw(const fsk_node_state *state, fsk_draw_context *context);
