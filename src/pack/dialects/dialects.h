// The formats that a config can be written in: config.json, and CainCamera's `json`.
#pragma once

#include "config/reader.h"

/// The top-level keys of each. They fill an fsk_config.
extern const fsk_key fsk_config_keys[];
extern const fsk_key fsk_cain_keys[];

/// Returns the keys of the dialect that `root` is in. For any other format, reports it and returns
/// NULL.
const fsk_key *fsk_choose_dialect(fsk_reader *reader, const cJSON *root);
