// Turns the files of a source into a pack.
#pragma once

#include "pack/pack.h"

/// Call it after fsk_loader_start, with `loader->source` opened with the loader's allocator or else
/// `source_failure` saying why not. The pack takes the source, which is closed on failure too.
fsk_result fsk_pack_load(fsk_loader *loader, const fsk_error *source_failure, fsk_pack **pack,
                         fsk_error *error);

// Its steps:

/// Finds the config, sets `loader->folder` and reads the config.
fsk_result fsk_load_config(fsk_loader *loader);
fsk_result fsk_load_icon(fsk_loader *loader, fsk_pack_file *icon);
fsk_result fsk_load_sounds(fsk_loader *loader, fsk_pack_file *sounds, size_t *total_bytes);
