// Primitives that Draco has compressed.
#pragma once

#include "gltf/document.h"

/// Gives the primitive's accessors their data, if they have it only in Draco's form.
void decompress_primitive(fsk_gltf *gltf, const cJSON *primitive);
