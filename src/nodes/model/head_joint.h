// An avatar whose head follows the user's while its body stays upright.
#pragma once

#include "nodes/model/instance.h"

/// A model is placed as a whole, turned with the user's head. This turns all of it back about the
/// head joint, apart from that joint and those below it. Updates the instance's matrices.
void fsk_keep_body_upright(const fsk_model_instance *instance, fsk_head_placement *place);
