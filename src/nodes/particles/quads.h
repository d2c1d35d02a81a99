// Writes the living particles of one emitter into the list.
#pragma once

#include "nodes/node.h"

void fsk_particles_draw(const fsk_node_state *state, fsk_draw_context *context);
