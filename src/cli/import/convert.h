// Converts FBX and other authoring formats to glTF.
#ifndef CLI_IMPORT_CONVERT_H
#define CLI_IMPORT_CONVERT_H

#include <facesticker/core.h>

/// Makes a .glb in metres, which names its textures relative to `path`. free() it.
fsk_result convert_to_glb(const char *path, char **glb, size_t *size, fsk_error *error);

#endif
