// Typed reading of glTF's JSON, with errors that name the place: "a.glb: nodes[3].mesh is 7, ...".
// A NULL parent is an empty one, and null counts as absent.
#ifndef FSK_GLTF_FIELDS_H
#define FSK_GLTF_FIELDS_H

#include "gltf/document.h"

/// The message follows the path to `where` and a space, so it starts with a verb.
FSK_PRINTF(4)
void fsk_gltf_fail(fsk_gltf *gltf, fsk_result code, const cJSON *where, const char *format, ...);
#define FSK_GLTF_REFUSE(gltf, ...) fsk_gltf_fail(gltf, FSK_ERROR_FORMAT, __VA_ARGS__)

/// Takes on the result of a call that was given `gltf->error`, and adds the place to its message.
bool fsk_gltf_check(fsk_gltf *gltf, const cJSON *where, fsk_result result);

/// False after any failure. `things` is a plural noun.
bool fsk_gltf_within(fsk_gltf *gltf, const cJSON *where, uint64_t count, uint32_t limit,
                     const char *things);

const cJSON *fsk_gltf_field(const cJSON *parent, const char *key);
const cJSON *fsk_gltf_required(fsk_gltf *gltf, const cJSON *parent, const char *key);
const cJSON *fsk_gltf_extension(const cJSON *parent, const char *name);
const cJSON *fsk_gltf_array(fsk_gltf *gltf, const cJSON *parent, const char *key);
fsk_gltf_items fsk_gltf_objects(fsk_gltf *gltf, const cJSON *parent, const char *key,
                                uint32_t limit);

const char *fsk_gltf_text(fsk_gltf *gltf, const cJSON *parent, const char *key,
                          const char *fallback);
uint32_t fsk_gltf_integer(fsk_gltf *gltf, const cJSON *parent, const char *key, uint32_t fallback);
float fsk_gltf_number(fsk_gltf *gltf, const cJSON *parent, const char *key, float fallback);

/// Reads an array of exactly `count` numbers. Returns false, with `numbers` kept, if it is absent.
bool fsk_gltf_numbers(fsk_gltf *gltf, const cJSON *parent, const char *key, float *numbers,
                      uint32_t count);

/// The position of a field's text in `names`, which end with NULL; 0 if the field is absent.
uint32_t fsk_gltf_choice(fsk_gltf *gltf, const cJSON *parent, const char *key,
                         const char *const *names);

/// A checked index into `items`, or FSK_GLTF_NONE for a NULL value.
int32_t fsk_gltf_index(fsk_gltf *gltf, const cJSON *value, const fsk_gltf_items *items);
int32_t fsk_gltf_reference(fsk_gltf *gltf, const cJSON *parent, const char *key,
                           fsk_gltf_list list);

/// The object that such a reference leads to, or NULL.
const cJSON *fsk_gltf_referred(fsk_gltf *gltf, const cJSON *parent, const char *key,
                               fsk_gltf_list list);

#endif
