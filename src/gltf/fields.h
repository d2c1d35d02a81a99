// Typed reading of glTF's JSON, with errors that give the path: "a.glb: nodes[3].mesh is 7, ...".
// A NULL parent is an empty one, and null counts as absent.
#pragma once

#include "gltf/document.h"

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
