// Reads a model's files from a folder, a pack or the host. Each is a `fetch` of fsk_gltf_files.
#pragma once

#include "core/source.h"
#include "gltf/document.h"

/// Reads a whole regular file into the arena.
fsk_result fsk_gltf_read_file(const char *path, fsk_arena *arena, fsk_gltf_bytes *bytes,
                              fsk_error *error);

/// The real path of the file that a model refers to as `path`. Names match as in a pack: in any
/// letter case and Unicode form. `found` must hold PATH_MAX bytes.
fsk_result fsk_gltf_find_beside(const char *model_path, const char *path, fsk_arena *arena,
                                char *found, fsk_error *error);

/// `model_path` is the model's own file. Links are followed only while they stay in its folder.
fsk_result fsk_gltf_fetch_beside(const void *model_path, const char *path, fsk_arena *arena,
                                 fsk_gltf_bytes *bytes, fsk_error *error);

typedef struct fsk_gltf_source_place {
    fsk_source *source;
    const char *model_path;
} fsk_gltf_source_place;

/// `place` is an fsk_gltf_source_place.
fsk_result fsk_gltf_fetch_from_source(const void *place, const char *path, fsk_arena *arena,
                                      fsk_gltf_bytes *bytes, fsk_error *error);

/// `options` is an fsk_model_options.
fsk_result fsk_gltf_fetch_from_host(const void *options, const char *path, fsk_arena *arena,
                                    fsk_gltf_bytes *bytes, fsk_error *error);
