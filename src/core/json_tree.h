// cJSON's parser, made independent of the host's locale, and interruptible.
#pragma once

#include "core/meter.h"

#include <cJSON.h>

/// Parses the first value of the text; the caller has checked its nesting depth. Sets `end` to the
/// end of the value. Returns NULL if `meter` stops, or for a syntax error, with `end` at the error.
cJSON *fsk_json_build_tree(const char *text, size_t size, fsk_meter *meter, const char **end);
