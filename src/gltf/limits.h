// The loader's limits, beside those of anim.h. docs/limits.md states them.
#pragma once

#include <facesticker/anim.h>

enum {
    FSK_GLTF_DEFAULT_MAX_BYTES = 512 << 20,
    FSK_GLTF_MAX_KEYS = 256, ///< Of one object, since cJSON finds a key by walking through them.
    FSK_GLTF_WORK_PER_NUMBER = 64, ///< Decoded or computed, in the steps of FSK_MAX_WORK.
    FSK_GLTF_WORK_PER_BYTE = 16,   ///< Of the files that are read.
    FSK_GLTF_MAX_FILES = 4096,     ///< Buffers, and images.
    FSK_GLTF_MAX_NODES = FSK_MAX_JOINTS,
    FSK_GLTF_MAX_CLIPS = 1024,
    FSK_GLTF_MAX_PRIMITIVES = 1 << 16,     ///< In the scene, counting each use.
    FSK_GLTF_MAX_SCENE_VERTICES = 1 << 23, ///< Likewise.
};
