#include "pack/pack_files.h"

#include "toolkit/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_FILE_MIB = 1024
};

typedef struct listing {
    pack_files *read;
    fsk_file_visitor visit;
    void *context;
} listing;

// Links are left out, as when the library opens a folder.
static bool list_file(void *user, const char *path, const struct stat *status) {
    const listing *list = user;
    path += strlen(list->read->folder);
    if (!S_ISREG(status->st_mode) || !path[0]) {
        return true;
    }
    list->read->folder_count++;
    list->read->folder_bytes += (size_t)status->st_size;
    return list->visit(list->context, path + strspn(path, "/"), (uint64_t)status->st_size);
}

static bool list_files(void *user, fsk_file_visitor visit, void *context) {
    listing list = {user, visit, context};
    folder_walk(list.read->folder, list_file, &list);
    return true;
}

// Where the name is, or would go.
static size_t place_of(const pack_files *read, const char *name) {
    size_t low = 0;
    for (size_t high = read->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(read->files[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Takes over the bytes, and copies the name.
static fsk_result add_file(pack_files *read, const char *name, file_bytes file, fsk_error *error) {
    const size_t place = place_of(read, name);
    char *copy = strdup(name);
    named_file *files = copy ? realloc(read->files, (read->count + 1) * sizeof *files) : NULL;
    if (!files) {
        free(copy);
        free(file.bytes);
        return OUT_OF_MEMORY(error);
    }
    memmove(files + place + 1, files + place, (read->count++ - place) * sizeof *files);
    files[place] = (named_file){copy, file};
    read->files = files;
    return FSK_OK;
}

static bool read_file(void *user, const char *name, void *buffer, size_t size_bytes) {
    pack_files *read = user;
    const size_t place = place_of(read, name);
    if (place == read->count || strcmp(read->files[place].name, name) != 0) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", read->folder, name);
        file_bytes file = {0};
        fsk_error error;
        if (file_load(path, MAX_FILE_MIB, &file.bytes, &file.size, &error) != FSK_OK ||
            add_file(read, name, file, &error) != FSK_OK) {
            return false;
        }
    }
    const file_bytes file = read->files[place].file;
    return size_bytes <= file.size && memcpy(buffer, file.bytes, size_bytes);
}

fsk_result pack_files_read(const char *folder, const fsk_pack_options *options, pack_files *read,
                           fsk_error *error) {
    *read = (pack_files){.folder = folder};
    struct stat status;
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: is not a folder", folder);
    }
    const fsk_file_source source =
        FSK_INIT(fsk_file_source, .list = list_files, .read = read_file, .user = read);
    return fsk_pack_open_source(&source, options, &read->pack, error);
}

void pack_files_release(pack_files *read) {
    fsk_pack_release(read->pack);
    for (size_t i = 0; i < read->count; i++) {
        free(read->files[i].name);
        free(read->files[i].file.bytes);
    }
    free(read->files);
}
