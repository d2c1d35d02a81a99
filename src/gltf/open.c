#include "gltf/open.h"

#include "gltf/accessor.h"
#include "gltf/extensions.h"
#include "gltf/fields.h"
#include "gltf/glb.h"
#include "gltf/limits.h"
#include "gltf/meshopt.h"
#include "gltf/uri.h"

#include <string.h>

static const struct {
    const char *key;
    uint32_t limit;
} LISTS[FSK_GLTF_LIST_COUNT] = {
    [FSK_GLTF_ACCESSORS] = {"accessors", UINT32_MAX},
    [FSK_GLTF_ANIMATIONS] = {"animations", FSK_GLTF_MAX_CLIPS},
    [FSK_GLTF_BUFFERS] = {"buffers", FSK_GLTF_MAX_FILES},
    [FSK_GLTF_VIEWS] = {"bufferViews", UINT32_MAX},
    [FSK_GLTF_IMAGES] = {"images", FSK_GLTF_MAX_FILES},
    [FSK_GLTF_MATERIALS] = {"materials", UINT32_MAX},
    [FSK_GLTF_MESHES] = {"meshes", UINT32_MAX},
    [FSK_GLTF_NODES] = {"nodes", FSK_GLTF_MAX_NODES},
    [FSK_GLTF_SAMPLERS] = {"samplers", UINT32_MAX},
    [FSK_GLTF_SCENES] = {"scenes", UINT32_MAX},
    [FSK_GLTF_SKINS] = {"skins", UINT32_MAX},
    [FSK_GLTF_TEXTURES] = {"textures", UINT32_MAX},
};

static void refuse_truncated(fsk_gltf *gltf, size_t size, uint64_t needed) {
    FSK_GLTF_REFUSE(gltf, NULL, "is truncated: it has %zu bytes of %llu; copy or export it again",
                    size, (unsigned long long)needed);
}

// Finds the JSON and binary chunks of a .glb. A .gltf is all JSON, and is left as it is.
static void split_glb(fsk_gltf *gltf, fsk_gltf_bytes *json, fsk_gltf_bytes *binary) {
    const fsk_gltf_bytes file = *json;
    fsk_glb_header header = {.size_bytes = sizeof header};
    if (file.size >= sizeof header.magic) {
        memcpy(&header, file.data, file.size < sizeof header ? sizeof header.magic : sizeof header);
    }
    if (header.magic != FSK_GLB_MAGIC) {
        return;
    }
    *json = (fsk_gltf_bytes){0};
    if (header.size_bytes > file.size) {
        refuse_truncated(gltf, file.size, header.size_bytes);
    } else if (header.version != 2) {
        fsk_gltf_fail(gltf, FSK_ERROR_UNSUPPORTED, NULL,
                      "is binary glTF version %u; export it as glTF 2.0", header.version);
    }
    fsk_glb_chunk chunk;
    for (uint64_t at = sizeof header;
         !fsk_gltf_failed(gltf) && at + sizeof chunk <= header.size_bytes; at += chunk.size_bytes) {
        memcpy(&chunk, file.data + at, sizeof chunk);
        at += sizeof chunk;
        fsk_gltf_bytes *wanted = chunk.type == FSK_GLB_JSON ? json : binary;
        if (at + chunk.size_bytes > file.size) {
            refuse_truncated(gltf, file.size, at + chunk.size_bytes);
        } else if (!wanted->data && (wanted == json || chunk.type == FSK_GLB_BINARY)) {
            *wanted = (fsk_gltf_bytes){file.data + at, chunk.size_bytes};
        }
    }
    if (!json->data) {
        FSK_GLTF_REFUSE(gltf, NULL, "has no JSON chunk; export it again");
    }
}

static void parse_json(fsk_gltf *gltf, fsk_gltf_bytes json) {
    if (fsk_gltf_failed(gltf)) {
        return;
    }
    if (json.size > 0 && !memchr(json.data, '{', json.size < 16 ? json.size : 16) &&
        json.data[0] > ' ') {
        FSK_GLTF_REFUSE(gltf, NULL, "is not glTF; convert other formats with `facesticker import`");
        return;
    }
    gltf->result = fsk_json_load((const char *)json.data, json.size, gltf->file_name,
                                 &gltf->scratch.allocator, &gltf->json, gltf->error);
    gltf->root = gltf->json.root;
}

static void check_version(fsk_gltf *gltf) {
    const cJSON *asset = fsk_gltf_required(gltf, gltf->root, "asset");
    const cJSON *version = fsk_gltf_required(gltf, asset, "version");
    const char *text = fsk_gltf_text(gltf, asset, "version", "");
    if (text[0] != '2' || (text[1] != '.' && text[1] != '\0')) {
        fsk_gltf_fail(gltf, FSK_ERROR_UNSUPPORTED, version,
                      "is \"%.20s\"; export the model as glTF 2.0", text);
    }
}

static fsk_gltf_bytes read_buffer(fsk_gltf *gltf, const cJSON *json, fsk_gltf_bytes without_uri) {
    fsk_gltf_required(gltf, json, "byteLength");
    const uint32_t size = fsk_gltf_integer(gltf, json, "byteLength", 0);
    // Such a buffer has the same data uncompressed, and its file need not be there.
    if (FSK_WITH_MESHOPT && cJSON_IsTrue(fsk_json_member(fsk_gltf_meshopt_of(json), "fallback"))) {
        return (fsk_gltf_bytes){0};
    }
    const fsk_gltf_bytes bytes =
        fsk_json_member(json, "uri") ? fsk_gltf_read_uri(gltf, json) : without_uri;
    if (bytes.data && bytes.size < size) {
        FSK_GLTF_REFUSE(gltf, json,
                        "is truncated: it has %zu bytes, but its byteLength is %u; copy or export "
                        "the model again",
                        bytes.size, size);
    }
    return (fsk_gltf_bytes){bytes.data, size};
}

// For a view, or for its extension.
static fsk_gltf_bytes locate_bytes(fsk_gltf *gltf, const cJSON *json,
                                   const fsk_gltf_bytes *buffers) {
    fsk_gltf_required(gltf, json, "buffer");
    fsk_gltf_required(gltf, json, "byteLength");
    const uint32_t offset = fsk_gltf_integer(gltf, json, "byteOffset", 0);
    const uint32_t size = fsk_gltf_integer(gltf, json, "byteLength", 0);
    const int32_t index = fsk_gltf_reference(gltf, json, "buffer", FSK_GLTF_BUFFERS);
    if (index == FSK_GLTF_NONE) {
        return (fsk_gltf_bytes){0};
    }
    const uint64_t end = (uint64_t)offset + size;
    if (!buffers[index].data) {
        FSK_GLTF_REFUSE(gltf, json, "uses buffers[%d], which has neither a uri nor a .glb's data",
                        index);
    } else if (end > buffers[index].size) {
        FSK_GLTF_REFUSE(gltf, json, "ends at byte %llu, outside buffers[%d], which has %zu",
                        (unsigned long long)end, index, buffers[index].size);
    } else {
        return (fsk_gltf_bytes){buffers[index].data + offset, size};
    }
    return (fsk_gltf_bytes){0};
}

static fsk_gltf_bytes read_view(fsk_gltf *gltf, const cJSON *json, const fsk_gltf_bytes *buffers) {
#if FSK_WITH_MESHOPT
    const cJSON *compressed = fsk_gltf_meshopt_of(json);
    if (compressed) {
        return fsk_gltf_decode_meshopt(gltf, compressed, locate_bytes(gltf, compressed, buffers));
    }
#endif
    return locate_bytes(gltf, json, buffers);
}

static void read_views(fsk_gltf *gltf, fsk_gltf_bytes binary_chunk) {
    const fsk_gltf_items *buffers = &gltf->lists[FSK_GLTF_BUFFERS];
    const fsk_gltf_items *views = &gltf->lists[FSK_GLTF_VIEWS];
    fsk_gltf_bytes *bytes = FSK_GLTF_NEW(gltf, &gltf->scratch, fsk_gltf_bytes, buffers->count);
    gltf->views = FSK_GLTF_NEW(gltf, &gltf->scratch, fsk_gltf_view, views->count);
    if (!bytes || !gltf->views) {
        return;
    }
    for (uint32_t i = 0; i < buffers->count; i++) {
        bytes[i] = read_buffer(gltf, buffers->at[i], i == 0 ? binary_chunk : (fsk_gltf_bytes){0});
    }
    for (uint32_t i = 0; i < views->count && fsk_gltf_count_work(gltf, views->at[i], 16); i++) {
        gltf->views[i].bytes = read_view(gltf, views->at[i], bytes);
        gltf->views[i].stride_bytes = fsk_gltf_integer(gltf, views->at[i], "byteStride", 0);
    }
}

void fsk_gltf_open(fsk_gltf *gltf, fsk_gltf_bytes file) {
    fsk_gltf_bytes binary_chunk = {0};
    split_glb(gltf, &file, &binary_chunk);
    parse_json(gltf, file);
    check_version(gltf);
    fsk_gltf_check_required_extensions(gltf);
    for (size_t i = 0; i < FSK_GLTF_LIST_COUNT; i++) {
        gltf->lists[i] = fsk_gltf_objects(gltf, gltf->root, LISTS[i].key, LISTS[i].limit);
    }
    read_views(gltf, binary_chunk);
    fsk_gltf_locate_accessors(gltf);
}

void fsk_gltf_close(fsk_gltf *gltf) {
    fsk_json_release(&gltf->json);
    fsk_arena_release(&gltf->scratch);
}
