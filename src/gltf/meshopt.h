// Buffer views that gltfpack has compressed.
#pragma once

#include "gltf/document.h"

/// The extension of a view or a buffer, or NULL.
const cJSON *fsk_gltf_meshopt_of(const cJSON *owner);

/// Decodes into the document's scratch. Empty after any failure.
fsk_gltf_bytes fsk_gltf_decode_meshopt(fsk_gltf *gltf, const cJSON *extension,
                                       fsk_gltf_bytes compressed);
