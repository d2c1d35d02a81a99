// A model's size on the head. Models come in any unit, and one that is too large draws nothing.
#pragma once

#include "nodes/model/binding.h"

/// Sets the node's `size_m`, and warns if the model cannot be meant to sit as it does.
void fsk_fit_check(fsk_model_node *model, const fsk_config *config, fsk_problems *problems);
