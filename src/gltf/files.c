#include "gltf/files.h"

#include <facesticker/model.h>

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static uint8_t *allocate_bytes(fsk_arena *arena, uint64_t size, fsk_gltf_bytes *bytes) {
    // Clamp a size that does not fit in size_t, so that the allocator refuses it.
    bytes->size = size < SIZE_MAX / 2 ? (size_t)size : SIZE_MAX / 2;
    uint8_t *data = fsk_arena_alloc(arena, bytes->size, 1);
    bytes->data = data;
    return data;
}

static fsk_result fail_to_read(const char *path, fsk_error *error) {
    return FSK_FAIL(error, FSK_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
}

fsk_result fsk_gltf_read_file(const char *path, fsk_arena *arena, fsk_gltf_bytes *bytes,
                              fsk_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_to_read(path, error);
    }
    if (!S_ISREG(status.st_mode)) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "cannot read %s: it is not a file", path);
    }
    uint8_t *data = allocate_bytes(arena, (uint64_t)status.st_size, bytes);
    if (!data) {
        return FSK_FAIL_MEMORY(error);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_to_read(path, error);
    }
    bytes->size = fread(data, 1, bytes->size, file);
    const fsk_result result = ferror(file) ? fail_to_read(path, error) : FSK_OK;
    fclose(file);
    return result;
}

// Joins the folder of `model_path` and `path`.
static const char *path_beside(const char *model_path, const char *path, fsk_arena *arena) {
    const char *slash = strrchr(model_path, '/');
    const int folder_size = slash ? (int)(slash + 1 - model_path) : 0;
    const size_t size = folder_size + strlen(path) + 1;
    char *joined = fsk_arena_alloc(arena, size, 1);
    if (joined) {
        snprintf(joined, size, "%.*s%s", folder_size, model_path, path);
    }
    return joined;
}

// Changes `*name` to the spelling of the matching entry in `folder`, if there is one.
static fsk_result respell_name(const char *folder, const char **name, fsk_arena *arena,
                               fsk_error *error) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return FSK_OK;
    }
    fsk_path_key wanted;
    fsk_path_make_key(*name, &wanted);
    fsk_path_choice choice = {.wanted = *name};
    bool has_memory = true;
    for (const struct dirent *entry; has_memory && (entry = readdir(entries));) {
        fsk_path_key key;
        fsk_path_make_key(entry->d_name, &key);
        if (fsk_path_compare(key.text, wanted.text, SIZE_MAX) == 0) {
            const char *spelling = fsk_arena_text(arena, entry->d_name);
            has_memory = spelling != NULL;
            if (spelling) {
                fsk_path_consider(&choice, spelling);
            }
        }
    }
    closedir(entries);
    *name = choice.closest ? choice.closest : *name;
    return has_memory ? fsk_path_check_choice(&choice, error) : FSK_FAIL_MEMORY(error);
}

// Adds `path` to the folder in `found`, with each name spelled as it is on the disk.
static fsk_result find_spelling(char found[PATH_MAX], const char *path, fsk_arena *arena,
                                fsk_error *error) {
    while (*path) {
        char part[FSK_MAX_PATH_BYTES + 1] = "";
        const size_t size = strcspn(path, "/");
        const char *name = strncat(part, path, size);
        path += size + (path[size] ? 1 : 0);
        FSK_TRY(respell_name(found, &name, arena, error));
        const size_t used = strlen(found);
        if (snprintf(found + used, PATH_MAX - used, "/%s", name) >= (int)(PATH_MAX - used)) {
            return FSK_FAIL(error, FSK_ERROR_LIMIT, "the path of %s is too long", name);
        }
    }
    return FSK_OK;
}

fsk_result fsk_gltf_find_beside(const char *model_path, const char *path, fsk_arena *arena,
                                char *found, fsk_error *error) {
    const char *folder = path_beside(model_path, ".", arena);
    const char *file = path_beside(model_path, path, arena);
    if (!folder || !file) {
        return FSK_FAIL_MEMORY(error);
    }
    if (realpath(file, found)) {
        return FSK_OK;
    }
    char respelled[PATH_MAX];
    if (!realpath(folder, respelled)) {
        return fail_to_read(file, error);
    }
    FSK_TRY(find_spelling(respelled, path, arena, error));
    return realpath(respelled, found) ? FSK_OK : fail_to_read(file, error);
}

fsk_result fsk_gltf_fetch_beside(const void *model_path, const char *path, fsk_arena *arena,
                                 fsk_gltf_bytes *bytes, fsk_error *error) {
    char real_folder[PATH_MAX];
    char real_file[PATH_MAX];
    FSK_TRY(fsk_gltf_find_beside(model_path, path, arena, real_file, error));
    FSK_TRY(fsk_gltf_find_beside(model_path, ".", arena, real_folder, error));
    const size_t size = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    if (strncmp(real_file, real_folder, size) != 0 || real_file[size] != '/') {
        return FSK_FAIL(error, FSK_ERROR_FILE,
                        "%s is a link that leaves the model's folder; copy the file there instead",
                        path);
    }
    return fsk_gltf_read_file(real_file, arena, bytes, error);
}

fsk_result fsk_gltf_fetch_from_source(const void *place, const char *path, fsk_arena *arena,
                                      fsk_gltf_bytes *bytes, fsk_error *error) {
    const fsk_gltf_source_place *from = place;
    const char *joined = path_beside(from->model_path, path, arena);
    if (!joined) {
        return FSK_FAIL_MEMORY(error);
    }
    const fsk_source_file *file = NULL;
    FSK_TRY(fsk_source_look_up(from->source, joined, &file, error));
    if (!file) {
        return FSK_FAIL(error, FSK_ERROR_FILE, "there is no file %s; check its spelling", joined);
    }
    uint8_t *data = allocate_bytes(arena, file->size_bytes, bytes);
    return data ? fsk_source_read(from->source, file, data, bytes->size, error)
                : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_gltf_fetch_from_host(const void *options, const char *path, fsk_arena *arena,
                                    fsk_gltf_bytes *bytes, fsk_error *error) {
    (void)arena;
    const fsk_model_options *host = options;
    if (!host->find_file) {
        return FSK_FAIL(error, FSK_ERROR_FILE,
                        "%s is a separate file; set fsk_model_options.find_file, or use a .glb",
                        path);
    }
    bytes->data = host->find_file(host->user, path, &bytes->size);
    return bytes->data ? FSK_OK : FSK_FAIL(error, FSK_ERROR_FILE, "find_file has no file %s", path);
}
