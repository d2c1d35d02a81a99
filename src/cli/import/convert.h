// Converts FBX and other authoring formats to glTF.
#pragma once

#include <facesticker/core.h>

/// Makes a .glb in metres, which names its textures relative to `path`. free() it.
fsk_result convert_to_glb(const char *path, char **glb, size_t *size, fsk_error *error);
