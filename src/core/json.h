// Parses JSON text into a cJSON tree, with errors that name the line.
#pragma once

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

/// As fsk_json_parse, but counted by the meter of `allocator`. Release `json` even after a failure.
fsk_result fsk_json_load(const char *text, size_t size, const char *file_name,
                         const fsk_allocator *allocator, fsk_json *json, fsk_error *error);
void fsk_json_release(fsk_json *json);

/// The member of an object, or NULL if it is absent or null. Accepts a NULL object.
const cJSON *fsk_json_member(const cJSON *object, const char *key);

/// Prefixes the message with the path to `target`, such as "nodes[3].mesh". It searches the tree,
/// so readers need not track their path. False if `target` is not below `root`.
bool fsk_json_prefix_path(const cJSON *root, const cJSON *target, fsk_error *error);

/// Writes a value without spaces, and with a decimal point in any locale. False if it is too long.
bool fsk_json_print(const cJSON *value, char *text, size_t size);

/// Overwrites comments and trailing commas with spaces, so line and column numbers do not change.
void fsk_json_blank_comments_and_commas(char *text, size_t size);
