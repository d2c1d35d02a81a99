// Opens a .glb or .gltf as a document: parses its JSON and locates its buffers and accessors.
#pragma once

#include "gltf/document.h"

/// The caller fills the fields of `gltf` above `root`, and closes the document whether or not this
/// fails. `file` is a .glb or .gltf, and must outlive the document.
void fsk_gltf_open(fsk_gltf *gltf, fsk_gltf_bytes file);
void fsk_gltf_close(fsk_gltf *gltf);
