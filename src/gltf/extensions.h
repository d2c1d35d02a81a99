// The glTF extensions that the loader supports.
#pragma once

#include "gltf/document.h"

/// Fails if the extension is not supported, with advice on how to export without it.
void fsk_gltf_require_extension(fsk_gltf *gltf, const char *name);

/// The same for each name in `extensionsRequired`.
void fsk_gltf_check_required_extensions(fsk_gltf *gltf);
