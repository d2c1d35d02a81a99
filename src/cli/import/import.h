// Converts what artists have to what a pack holds.
#pragma once

#include <facesticker/core.h>

#define IMPORT_DEFAULT_TOLERANCE 2e-4

/// Writes one compact .glb. With `reports`, prints its size and how far vertices have moved.
fsk_result import_model(const char *path, const char *output_path, double tolerance, bool reports,
                        fsk_error *error);

/// From a Radiance .hdr file to a PNG for `lighting.environment`.
fsk_result import_environment(const char *path, const char *output_path, fsk_error *error);
