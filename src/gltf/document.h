// A glTF file being read: its JSON, its buffers, and its error state, memory and work count.
//
// Only the first failure is kept. After it, readers return harmless values (the fallback, NULL or
// FSK_GLTF_NONE), so a caller can read several fields and check fsk_gltf_failed once.
#pragma once

#include "core/error.h"
#include "core/json.h"
#include "core/memory.h"

enum {
    FSK_GLTF_NONE = -1
};

typedef enum fsk_gltf_list {
    FSK_GLTF_ACCESSORS,
    FSK_GLTF_ANIMATIONS,
    FSK_GLTF_BUFFERS,
    FSK_GLTF_VIEWS,
    FSK_GLTF_IMAGES,
    FSK_GLTF_MATERIALS,
    FSK_GLTF_MESHES,
    FSK_GLTF_NODES,
    FSK_GLTF_SAMPLERS,
    FSK_GLTF_SCENES,
    FSK_GLTF_SKINS,
    FSK_GLTF_TEXTURES,
    FSK_GLTF_LIST_COUNT
} fsk_gltf_list;

/// cJSON keeps an array as a linked list, so anything referred to by index is copied into this.
typedef struct fsk_gltf_items {
    const char *key;
    const cJSON **at;
    uint32_t count;
} fsk_gltf_items;

typedef struct fsk_gltf_bytes {
    const uint8_t *data;
    size_t size;
} fsk_gltf_bytes;

/// Where the files that a .gltf names come from.
typedef struct fsk_gltf_files {
    /// `path` is relative to the model's folder and stays inside it. The bytes may lie in `arena`.
    fsk_result (*fetch)(const void *user, const char *path, fsk_arena *arena, fsk_gltf_bytes *bytes,
                        fsk_error *error);
    const void *user;
} fsk_gltf_files;

typedef struct fsk_gltf_view {
    fsk_gltf_bytes bytes;
    uint32_t stride_bytes;
} fsk_gltf_view;

typedef struct fsk_gltf {
    const char *file_name;
    fsk_gltf_files files;
    fsk_error *error;
    bool caller_decodes_draco;
    fsk_result result;
    fsk_arena scratch; ///< Released with the document.
    uint64_t work;     ///< See fsk_gltf_count_work.

    cJSON *root; ///< That of `json`.
    fsk_json json;
    fsk_gltf_items lists[FSK_GLTF_LIST_COUNT];
    fsk_gltf_view *views;
    struct fsk_gltf_accessor *accessors;
} fsk_gltf;

/// Records a failure. The message is put after the JSON path of `where`, so start it with a verb.
FSK_PRINTF(4)
void fsk_gltf_fail(fsk_gltf *gltf, fsk_result code, const cJSON *where, const char *format, ...);
#define FSK_GLTF_REFUSE(gltf, ...) fsk_gltf_fail(gltf, FSK_ERROR_FORMAT, __VA_ARGS__)

/// Records the result of a call that was given `gltf->error`, and adds the JSON path to its
/// message.
bool fsk_gltf_check(fsk_gltf *gltf, const cJSON *where, fsk_result result);

/// Fails if `count` is above `limit`. Returns false after any failure. `things` is a plural noun.
bool fsk_gltf_within(fsk_gltf *gltf, const cJSON *where, uint64_t count, uint32_t limit,
                     const char *things);

/// Zeroed memory for an array, or NULL after any failure.
void *fsk_gltf_alloc(fsk_gltf *gltf, fsk_arena *arena, size_t count, size_t item_size);
#define FSK_GLTF_NEW(gltf, arena, type, count)                                                     \
    ((type *)fsk_gltf_alloc(gltf, arena, count, sizeof(type)))

/// A copy, or "" for NULL and after any failure.
const char *fsk_gltf_copy_text(fsk_gltf *gltf, fsk_arena *arena, const char *text);

/// Counts numbers about to be decoded or computed, and returns false past the limit. An accessor
/// can be used any number of times, so neither file size nor memory limits the time of a load.
bool fsk_gltf_count_work(fsk_gltf *gltf, const cJSON *where, uint64_t number_count);

static inline bool fsk_gltf_failed(const fsk_gltf *gltf) {
    return gltf->result != FSK_OK;
}
