#include "import/convert.h"

#include "toolkit/failure.h"

fsk_result convert_to_glb(const char *path, char **glb, size_t *size, fsk_error *error) {
    *glb = NULL;
    *size = 0;
    return FAILURE(error, FSK_ERROR_UNSUPPORTED,
                   "%s: this tool was built without Assimp, so it imports only .glb and .gltf; "
                   "export one of those, or install Assimp and build again",
                   path);
}
