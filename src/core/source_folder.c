// A folder as a source. Every name is opened from the folder's descriptor and no link is followed,
// so neither a link nor a later change of working directory leads anywhere else.
#include "core/source_kind.h"

#include "core/error.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    // Without O_NONBLOCK, a pipe put in a file's place would hang the open.
    OPEN_FLAGS = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK,
    PATH_BUFFER_BYTES = 2 * FSK_MAX_PATH_BYTES,
};

static fsk_result fail_with_errno(fsk_error *error, const char *what) {
    return FSK_FAIL(error, FSK_ERROR_FILE, "%s: %s", what, strerror(errno));
}

// `path` holds the folder's path, and each entry's name is appended to it in turn.
// NOLINTNEXTLINE(misc-no-recursion): fsk_source_add bounds the depth.
static fsk_result list_folder(fsk_source *source, int parent, const char *name, char *path,
                              fsk_error *error) {
    const int descriptor = openat(parent, name, OPEN_FLAGS | O_DIRECTORY);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder) {
        fsk_error_set(error, FSK_ERROR_FILE, "cannot list %s/: %s", path, strerror(errno));
        if (descriptor >= 0) {
            close(descriptor);
        }
        return FSK_ERROR_FILE;
    }
    const size_t used = strlen(path);
    fsk_result result = FSK_OK;
    for (const struct dirent *entry; result == FSK_OK && (entry = readdir(folder));) {
        struct stat status;
        if (fsk_source_is_ignored(entry->d_name) ||
            fstatat(descriptor, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        snprintf(path + used, PATH_BUFFER_BYTES - used, "%s%s", used ? "/" : "", entry->d_name);
        const fsk_source_file file = {.path = path, .size_bytes = (uint64_t)status.st_size};
        const fsk_entry_type other = S_ISDIR(status.st_mode) ? FSK_ENTRY_FOLDER : FSK_ENTRY_SPECIAL;
        result =
            fsk_source_add(source, S_ISREG(status.st_mode) ? FSK_ENTRY_FILE : other, file, error);
        if (result == FSK_OK && S_ISDIR(status.st_mode)) {
            result = list_folder(source, descriptor, entry->d_name, path, error);
        }
    }
    closedir(folder);
    return result;
}

static fsk_result open_folder(fsk_source *source, const void *argument, fsk_error *error) {
    int *root = FSK_ARENA_NEW(&source->arena, int, 1);
    if (!root) {
        return FSK_FAIL_MEMORY(error);
    }
    *root = open(argument, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (*root < 0) {
        return fail_with_errno(error, "cannot be opened");
    }
    source->state = root;
    char path[PATH_BUFFER_BYTES] = "";
    return list_folder(source, *root, ".", path, error);
}

// One part at a time, since O_NOFOLLOW guards only the last part of a path.
static fsk_result open_within(int root, const char *path, int *descriptor, fsk_error *error) {
    for (*descriptor = root; *path;) {
        char part[FSK_MAX_PATH_BYTES + 1] = "";
        const size_t size = strcspn(path, "/");
        strncat(part, path, size);
        path += size + (path[size] ? 1 : 0);

        const int parent = *descriptor;
        *descriptor = openat(parent, part, OPEN_FLAGS);
        const fsk_result result =
            *descriptor < 0 ? fail_with_errno(error, "cannot be opened") : FSK_OK;
        if (parent != root) {
            close(parent);
        }
        FSK_TRY(result);
    }
    return FSK_OK;
}

static fsk_result read_at(fsk_source *source, const fsk_source_file *file, uint64_t offset,
                          void *buffer, size_t size_bytes, fsk_error *error) {
    int descriptor = -1;
    FSK_TRY(open_within(*(int *)source->state, file->path, &descriptor, error));
    fsk_result result = FSK_OK;
    for (size_t done = 0; result == FSK_OK && done < size_bytes;) {
        const ssize_t got =
            pread(descriptor, (char *)buffer + done, size_bytes - done, (off_t)(offset + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0) {
            result = FSK_FAIL(error, FSK_ERROR_FILE, "has become shorter since it was listed");
        } else if (errno != EINTR) {
            result = fail_with_errno(error, "cannot be read");
        }
    }
    close(descriptor);
    return result;
}

static fsk_result read_from_folder(fsk_source *source, const fsk_source_file *file, void *buffer,
                                   size_t size_bytes, fsk_error *error) {
    return read_at(source, file, 0, buffer, size_bytes, error);
}

static void close_folder(fsk_source *source) {
    close(*(int *)source->state);
}

fsk_result fsk_source_open_path(const char *path, const fsk_allocator *allocator,
                                fsk_source **source, fsk_error *error) {
    static const fsk_source_kind folder = {open_folder, read_from_folder, read_at, close_folder};
    *source = NULL;
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_with_errno(error, path);
    }
    if (S_ISDIR(status.st_mode)) {
        return fsk_source_open(&folder, path, path, allocator, source, error);
    }
    if (S_ISREG(status.st_mode)) {
        return fsk_source_open_zip_file(path, allocator, source, error);
    }
    return FSK_FAIL(error, FSK_ERROR_FILE, "%s: is neither a folder nor a zip file", path);
}
