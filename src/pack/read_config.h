// Reads a config from its text.
#pragma once

#include "config/reader.h"

/// Reads either dialect, and overwrites `text`. All that `config` points to lies in `arena`.
/// Returns the code of the first error. After FSK_ERROR_FORMAT, `config` still has its nodes, so
/// that the files of those that are loadable can be checked too.
fsk_result fsk_config_read(char *text, size_t size, const char *file_name, fsk_arena *arena,
                           fsk_problems *problems, fsk_config *config);

/// The last step of that: resolves `after` and `attach`, and orders the nodes' updates.
void fsk_link_nodes(fsk_reader *reader);
