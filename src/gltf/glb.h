// The layout of a .glb: a header, then a JSON chunk and an optional binary one. Little-endian.
#pragma once

#include <stdint.h>

enum {
    FSK_GLB_MAGIC = 0x46546C67,  // "glTF"
    FSK_GLB_JSON = 0x4E4F534A,   // "JSON"
    FSK_GLB_BINARY = 0x004E4942, // "BIN"
};

typedef struct fsk_glb_header {
    uint32_t magic;
    uint32_t version;
    uint32_t size_bytes; ///< Of the whole file.
} fsk_glb_header;

typedef struct fsk_glb_chunk {
    uint32_t size_bytes; ///< Of what follows.
    uint32_t type;
} fsk_glb_chunk;
