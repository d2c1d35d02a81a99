// The light on a pack's models: from its `environment`, or from a built-in studio.
#pragma once

#include "nodes/model/asset.h"
#include "nodes/node.h"

/// Makes the texture only as far as the assets' materials reflect it. Leaves `error` as it is for a
/// failure that it has reported.
fsk_result fsk_environment_load(const fsk_asset *assets, size_t count,
                                const fsk_load_context *context, fsk_draw_light *light,
                                fsk_error *error);
