// The names of the app's masks that a config uses.
#pragma once

#include "config/reader.h"

/// Returns the mask's bit among the config's, or zero after an error.
uint32_t fsk_use_mask(fsk_reader *reader, const char *name);

fsk_read fsk_read_mask; ///< uint32_t: that bit
