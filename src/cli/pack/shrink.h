// Makes a pack's frames smaller, and leaves its picture as it is.
#pragma once

#include "pack/pack_files.h"

/// Cuts off the margin that all frames of a node have, and encodes them anew where that saves
/// bytes. `webp_quality` is 0 for PNG. Rewrites config.json if it must.
fsk_result shrink_frames(pack_files *files, int webp_quality, fsk_error *error);
