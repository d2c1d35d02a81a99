// The invisible head that hides what lies behind the real one.
#pragma once

#include "nodes/model/asset.h"

/// In the space of fsk_mean_face. Fails only for lack of memory.
fsk_result fsk_occluder_lay_out(fsk_part *part, fsk_resources *resources);
