// The `uri` of a buffer or an image: data inside the JSON, or a file in the model's folder.
#pragma once

#include "gltf/document.h"

bool fsk_gltf_is_data_uri(const char *uri);

/// The bytes last as long as the document. No data on failure.
fsk_gltf_bytes fsk_gltf_read_uri(fsk_gltf *gltf, const cJSON *owner);

/// The same for an image, which may have a view instead.
fsk_gltf_bytes fsk_gltf_read_image(fsk_gltf *gltf, const cJSON *image);

/// Refuses a uri that leaves the model's folder, without reading anything.
void fsk_gltf_check_uri(fsk_gltf *gltf, const cJSON *owner);
