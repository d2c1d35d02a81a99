#include "import/convert.h"

#include "gltf/files.h"
#include "toolkit/failure.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What follows the first folder of a path, or NULL.
static const char *after_folder(const char *path) {
    const char *separator = strpbrk(path, "/\\");
    return separator ? separator + 1 : NULL;
}

static const char *file_name_of(const char *path) {
    while (after_folder(path)) {
        path = after_folder(path);
    }
    return path;
}

static bool is_embedded(const struct aiScene *scene, const char *texture) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(file_name_of(scene->mTextures[i]->mFilename.data), file_name_of(texture)) == 0) {
            return true;
        }
    }
    return texture[0] == '*';
}

// Authoring files name textures by their paths on the artist's disk. Returns the longest suffix of
// such a path that names a file in the model's folder, or NULL.
static const char *find_texture(const char *model_path, const char *texture) {
    for (; texture; texture = after_folder(texture)) {
        fsk_arena arena = {0};
        fsk_gltf_bytes bytes;
        const bool found =
            texture[0] != '/' && !strstr(texture, "../") &&
            fsk_gltf_fetch_beside(model_path, texture, &arena, &bytes, NULL) == FSK_OK;
        fsk_arena_release(&arena);
        if (found) {
            break;
        }
    }
    return texture;
}

// Assimp's C interface cannot set a material's property, so the path is shortened in place. It
// follows a 32-bit length.
static void relink_texture(const char *model_path, const struct aiScene *scene,
                           struct aiMaterialProperty *property) {
    char *texture = property->mData + sizeof(uint32_t);
    if (is_embedded(scene, texture)) {
        return;
    }
    for (char *backslash = texture; (backslash = strchr(backslash, '\\'));) {
        *backslash = '/';
    }
    const char *found = find_texture(model_path, texture);
    if (!found) {
        fsk_error warning;
        (void)FAILURE(&warning, FSK_ERROR_FILE,
                      "%s: the texture %s is left out; to keep it, put it beside the model",
                      model_path, texture);
        fprintf(stderr, "facesticker: warning: %s\n", warning.message);
        property->mKey.data[0] = '-'; // No longer a key that the exporter knows.
        return;
    }
    const uint32_t length = (uint32_t)strlen(found);
    memmove(texture, found, length + 1);
    memcpy(property->mData, &length, sizeof length);
    property->mDataLength = sizeof length + length + 1;
}

static void relink_textures(const char *model_path, const struct aiScene *scene) {
    for (unsigned material = 0; material < scene->mNumMaterials; material++) {
        for (unsigned i = 0; i < scene->mMaterials[material]->mNumProperties; i++) {
            struct aiMaterialProperty *property = scene->mMaterials[material]->mProperties[i];
            if (property->mType == aiPTI_String &&
                strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0) {
                relink_texture(model_path, scene, property);
            }
        }
    }
}

// Authoring programs normalise weights when they draw; glTF requires normalised weights.
static bool normalize_weights(const struct aiMesh *mesh) {
    double *sums = calloc(mesh->mNumVertices + 1, sizeof *sums);
    if (!sums) {
        return false;
    }
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            const struct aiVertexWeight *weight = &mesh->mBones[bone]->mWeights[i];
            sums[weight->mVertexId] += weight->mWeight;
        }
    }
    for (unsigned bone = 0; bone < mesh->mNumBones; bone++) {
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            struct aiVertexWeight *weight = &mesh->mBones[bone]->mWeights[i];
            const double sum = sums[weight->mVertexId];
            weight->mWeight = sum > 0 ? (float)(weight->mWeight / sum) : 0;
        }
    }
    free(sums);
    return true;
}

static const struct aiScene *read_scene(const char *path) {
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    // Pivots would become up to a dozen nodes for each joint.
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_SortByPType | aiProcess_LimitBoneWeights |
                           aiProcess_GlobalScale;
    const struct aiScene *scene = aiImportFileExWithProperties(path, steps, NULL, properties);
    aiReleasePropertyStore(properties);
    return scene;
}

fsk_result convert_to_glb(const char *path, char **glb, size_t *size, fsk_error *error) {
    const struct aiScene *scene = read_scene(path);
    if (!scene) {
        return FAILURE(error, FSK_ERROR_FORMAT, "%s: Assimp cannot read it: %s", path,
                       aiGetErrorString());
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (!normalize_weights(scene->mMeshes[i])) {
            aiReleaseImport(scene);
            return OUT_OF_MEMORY(error);
        }
    }
    relink_textures(path, scene);
    const struct aiExportDataBlob *blob = aiExportSceneToBlob(scene, "glb2", 0);
    aiReleaseImport(scene);
    if (!blob) {
        return FAILURE(error, FSK_ERROR_FORMAT,
                       "%s: Assimp cannot turn it into glTF; export a .glb from the program that "
                       "made it",
                       path);
    }
    *size = blob->size;
    *glb = malloc(blob->size);
    if (*glb) {
        memcpy(*glb, blob->data, blob->size);
    }
    aiReleaseExportBlob(blob);
    return *glb ? FSK_OK : OUT_OF_MEMORY(error);
}
