// Models inside packs.
#pragma once

#include "core/source.h"

#include <facesticker/model.h>

/// As fsk_model_open, for the file at `path` in `source`. The source may be closed later.
fsk_result fsk_model_open_source(fsk_source *source, const char *path,
                                 const fsk_model_options *options, fsk_model **model,
                                 fsk_error *error);
