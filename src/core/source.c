// The listing that every kind of source fills, and the look-ups in it.
#include "core/source_kind.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

bool fsk_source_is_ignored(const char *path) {
    static const char *const names[] = {"__MACOSX", "Thumbs.db", "desktop.ini"};
    while (*path) {
        const size_t size = strcspn(path, "/");
        for (size_t i = 0; i < FSK_COUNT_OF(names); i++) {
            if (path[0] == '.' || (size == strlen(names[i]) && !strncmp(path, names[i], size))) {
                return true;
            }
        }
        path += size + (path[size] ? 1 : 0);
    }
    return false;
}

static fsk_result check_entry(fsk_source *source, const char *path, char *normal,
                              fsk_error *error) {
    if (++source->entry_count > FSK_MAX_SOURCE_ENTRIES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "holds more than the limit of %d files and folders",
                        FSK_MAX_SOURCE_ENTRIES);
    }
    if (strlen(path) > FSK_MAX_PATH_BYTES) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "the path %.80s... is past the limit of %d bytes",
                        path, FSK_MAX_PATH_BYTES);
    }
    if (!fsk_path_normalise(path, normal)) {
        return FSK_FAIL(error, FSK_ERROR_FORMAT,
                        "the name \"%s\" leads outside the pack; zip the pack's folder again",
                        path);
    }
    int depth = 0;
    for (const char *at = normal; *at; at++) {
        depth += *at == '/';
    }
    if (depth > FSK_MAX_SOURCE_DEPTH) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "%s lies deeper than the limit of %d folders",
                        normal, FSK_MAX_SOURCE_DEPTH);
    }
    return FSK_OK;
}

fsk_result fsk_source_add(fsk_source *source, fsk_entry_type type, fsk_source_file file,
                          fsk_error *error) {
    char normal[FSK_MAX_PATH_BYTES + 1];
    FSK_TRY(check_entry(source, file.path, normal, error));
    if (type == FSK_ENTRY_FOLDER || !normal[0] || fsk_source_is_ignored(normal)) {
        return FSK_OK;
    }
    file.path = fsk_arena_text(&source->arena, normal);
    if (!file.path) {
        return FSK_FAIL_MEMORY(error);
    }
    if (type == FSK_ENTRY_SPECIAL) {
        source->skipped_path = file.path;
        return FSK_OK;
    }
    fsk_path_key key;
    fsk_path_make_key(normal, &key);
    file.key = strcmp(key.text, normal) == 0 ? file.path : fsk_arena_text(&source->arena, key.text);
    if (!file.key) {
        return FSK_FAIL_MEMORY(error);
    }
    fsk_source_file *files = fsk_grow(&source->arena.allocator, source->files,
                                      &source->file_capacity, source->file_count + 1, sizeof file);
    if (!files) {
        return FSK_FAIL_MEMORY(error);
    }
    source->files = files;
    files[source->file_count++] = file;
    return FSK_OK;
}

static int compare_files(const void *a, const void *b) {
    const fsk_source_file *left = a;
    const fsk_source_file *right = b;
    const int order = fsk_path_compare(left->key, right->key, SIZE_MAX);
    return order ? order : strcmp(left->path, right->path);
}

static fsk_result list_files(fsk_source *source, const void *argument, fsk_error *error) {
    FSK_TRY(source->kind->open(source, argument, error));
    if (source->file_count > 1) {
        qsort(source->files, source->file_count, sizeof *source->files, compare_files);
    }
    for (size_t i = 1; i < source->file_count; i++) {
        if (strcmp(source->files[i - 1].path, source->files[i].path) == 0) {
            return FSK_FAIL(error, FSK_ERROR_FORMAT,
                            "holds two files named %s; zip the pack's folder again",
                            source->files[i].path);
        }
    }
    return FSK_OK;
}

fsk_result fsk_source_open(const fsk_source_kind *kind, const char *name, const void *argument,
                           const fsk_allocator *allocator, fsk_source **source, fsk_error *error) {
    *source = NULL;
    fsk_arena arena = {.allocator = allocator ? *allocator : (fsk_allocator){0}};
    char *short_name = fsk_arena_text(&arena, name);
    fsk_source *opened = FSK_ARENA_NEW(&arena, fsk_source, 1);
    if (!short_name || !opened) {
        fsk_arena_release(&arena);
        return FSK_FAIL_MEMORY(error);
    }
    for (size_t size = strlen(short_name); size > 1 && short_name[size - 1] == '/'; size--) {
        short_name[size - 1] = '\0';
    }
    *opened = (fsk_source){.arena = arena, .kind = kind, .name = short_name};
    fsk_mutex_init(&opened->lock);

    const fsk_result result = list_files(opened, argument, error);
    if (result != FSK_OK) {
        fsk_error_prefix(error, "%s: ", short_name);
        fsk_source_close(opened);
        return result;
    }
    *source = opened;
    return FSK_OK;
}

void fsk_source_close(fsk_source *source) {
    if (!source) {
        return;
    }
    if (source->state) {
        source->kind->close(source);
    }
    fsk_mutex_destroy(&source->lock);
    fsk_free(&source->arena.allocator, source->files);
    fsk_arena_release(&source->arena);
}

fsk_result fsk_source_keep(fsk_source *source, fsk_error *error) {
    if (source->bytes) {
        uint8_t *copy = FSK_ARENA_NEW(&source->arena, uint8_t, source->size_bytes);
        if (!copy) {
            return FSK_FAIL_MEMORY(error);
        }
        source->bytes = memcpy(copy, source->bytes, source->size_bytes);
    }
    return FSK_OK;
}

const char *fsk_source_name(const fsk_source *source) {
    return source->name;
}

size_t fsk_source_size_bytes(const fsk_source *source) {
    return source->arena.size_bytes + source->reader_bytes +
           source->file_capacity * sizeof *source->files;
}

const char *fsk_source_skipped_path(const fsk_source *source) {
    return source->skipped_path;
}

const fsk_source_file *fsk_source_files(const fsk_source *source, size_t *count) {
    *count = source->file_count;
    return source->files;
}

// The files whose keys start with the first `size` bytes of `key`. They are adjacent.
static const fsk_source_file *matching(const fsk_source *source, const char *key, size_t size,
                                       size_t *count) {
    size_t first = 0;
    for (size_t end = source->file_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (fsk_path_compare(source->files[middle].key, key, size) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    *count = 0;
    while (first + *count < source->file_count &&
           fsk_path_compare(source->files[first + *count].key, key, size) == 0) {
        ++*count;
    }
    return *count ? &source->files[first] : NULL;
}

const fsk_source_file *fsk_source_files_under(const fsk_source *source, const char *folder,
                                              size_t *count, size_t *folder_bytes) {
    char normal[FSK_MAX_PATH_BYTES + 1];
    *count = 0;
    if (!fsk_path_normalise(folder, normal)) {
        return NULL;
    }
    fsk_path_key key;
    fsk_path_make_key(normal, &key);
    *folder_bytes = strlen(key.text);
    if (*folder_bytes > 0) {
        key.text[(*folder_bytes)++] = '/';
    }
    return matching(source, key.text, *folder_bytes, count);
}

fsk_result fsk_source_look_up(const fsk_source *source, const char *path,
                              const fsk_source_file **file, fsk_error *error) {
    *file = NULL;
    char normal[FSK_MAX_PATH_BYTES + 1];
    if (!fsk_path_normalise(path, normal)) {
        return FSK_OK;
    }
    fsk_path_key key;
    fsk_path_make_key(normal, &key);
    size_t count = 0;
    const fsk_source_file *alike = matching(source, key.text, SIZE_MAX, &count);
    fsk_path_choice choice = {.wanted = normal};
    const fsk_source_file *closest = NULL;
    for (size_t i = 0; i < count; i++) {
        closest = fsk_path_consider(&choice, alike[i].path) ? &alike[i] : closest;
    }
    FSK_TRY(fsk_path_check_choice(&choice, error));
    *file = closest;
    return FSK_OK;
}

static fsk_result read_unlocked(fsk_source *source, const fsk_source_file *file, void *buffer,
                                size_t size_bytes, fsk_error *error) {
    const fsk_packed_file *packed = file->packed;
    if (!packed) {
        return source->kind->read(source, file, buffer, size_bytes, error);
    }
    if (packed->bytes) {
        memcpy(buffer, packed->bytes + file->locator[0], size_bytes);
        return FSK_OK;
    }
    return source->kind->read_at(source, packed->data, file->locator[0], buffer, size_bytes, error);
}

fsk_result fsk_source_read(fsk_source *source, const fsk_source_file *file, void *buffer,
                           size_t size_bytes, fsk_error *error) {
    const size_t wanted = size_bytes < file->size_bytes ? size_bytes : (size_t)file->size_bytes;
    fsk_mutex_lock(&source->lock);
    const fsk_result result = read_unlocked(source, file, buffer, wanted, error);
    fsk_mutex_unlock(&source->lock);
    if (result != FSK_OK) {
        fsk_error_prefix(error, "%s/%s: ", source->name, file->path);
    }
    return result;
}
