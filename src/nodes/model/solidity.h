// Exporters mark many materials as blended whose alpha is 1 all over, or nearly all over. Blended
// surfaces write no depth, so the back of such a mesh would show through its front.
#pragma once

#include "nodes/model/asset.h"

/// Makes the blended parts that nothing shows through opaque, and sets `partly_solid` on those
/// that have some full alpha. The textures must be decoded. Fails only for lack of memory.
fsk_result fsk_find_solid_parts(fsk_asset *assets, size_t count, const fsk_resources *resources,
                                fsk_error *error);
