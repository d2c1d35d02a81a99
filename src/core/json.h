// JSON text into a cJSON tree, with errors that name the line.
#ifndef FSK_CORE_JSON_H
#define FSK_CORE_JSON_H

#include <facesticker/core.h>

#include <cJSON.h>

/// Parses UTF-8 JSON, with or without a byte-order mark. `text` need not end in NUL.
/// Release the tree with cJSON_Delete.
fsk_result fsk_json_parse(const char *text, size_t size, const char *file_name, cJSON **root,
                          fsk_error *error);

/// Overwrites comments and trailing commas with spaces, so that lines and columns stay put.
void fsk_json_blank_extras(char *text, size_t size);

#endif
