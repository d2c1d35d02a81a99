// The glTF extensions that the loader supports.
#pragma once

#include "gltf/document.h"

#define FSK_GLTF_DRACO "KHR_draco_mesh_compression"

/// Such an extension only refines a material, so a file that requires it opens all the same.
bool fsk_gltf_ignores_material_extension(const char *name);

/// Fails if the extension is not supported, with advice on how to export without it.
void fsk_gltf_require_extension(fsk_gltf *gltf, const char *name);

/// The same for each name in `extensionsRequired`.
void fsk_gltf_check_required_extensions(fsk_gltf *gltf);
