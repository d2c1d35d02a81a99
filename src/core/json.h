// JSON text into a cJSON tree, with errors that name the line.
#ifndef FSK_CORE_JSON_H
#define FSK_CORE_JSON_H

#include "core/meter.h"

#include <cJSON.h>

/// Parses UTF-8 JSON, with or without a byte-order mark. `text` need not end in NUL.
/// Release the tree with cJSON_Delete.
fsk_result fsk_json_parse(const char *text, size_t size, const char *file_name, cJSON **root,
                          fsk_error *error);

/// A tree whose memory a meter counts, although cJSON takes it from malloc.
typedef struct fsk_json {
    cJSON *root;
    size_t size_bytes;
    fsk_meter *meter;
} fsk_json;

/// As fsk_json_parse, as a step of the load that `allocator` serves. Release `json` either way.
fsk_result fsk_json_load(const char *text, size_t size, const char *file_name,
                         const fsk_allocator *allocator, fsk_json *json, fsk_error *error);
void fsk_json_release(fsk_json *json);

/// Writes a value without spaces, and with a decimal point in any locale. False if it is too long.
bool fsk_json_print(const cJSON *value, char *text, size_t size);

/// Overwrites comments and trailing commas with spaces, so that lines and columns stay put.
void fsk_json_blank_comments_and_commas(char *text, size_t size);

#endif
