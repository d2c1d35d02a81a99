// Filtering mixes in the colour of transparent texels, often black, as a fringe around cut-outs.
// Padding gives those texels their visible neighbours' colour, which is right only if none shows.
#pragma once

#include "image/image.h"
#include "nodes/model/asset.h"

/// Whether a masked or blended part has the model's image `texture` as its base colour, and no part
/// that ignores its alpha lies on a transparent texel of `image`.
bool fsk_texture_wants_padding(const fsk_asset *asset, int texture, const fsk_image *image);
