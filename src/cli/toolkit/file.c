#include "toolkit/file.h"

#include "toolkit/failure.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_FAILURE(error, verb, path)                                                            \
    FAILURE(error, FSK_ERROR_FILE, "%s: cannot " verb " the file: %s", path, strerror(errno))

static fsk_result read_stream(FILE *stream, const char *path, size_t limit_mib, char **bytes,
                              size_t *size, fsk_error *error) {
    const size_t limit = limit_mib << 20;
    for (size_t capacity = 1 << 16;; capacity = capacity > limit / 2 ? limit + 1 : 2 * capacity) {
        char *larger = realloc(*bytes, capacity + 1);
        if (!larger) {
            return OUT_OF_MEMORY(error);
        }
        *bytes = larger;
        *size += fread(larger + *size, 1, capacity - *size, stream);
        larger[*size] = '\0';
        if (*size > limit) {
            return FAILURE(error, FSK_ERROR_LIMIT, "%s: the file is larger than %zu MiB", path,
                           limit_mib);
        }
        if (*size < capacity) {
            return ferror(stream) ? FILE_FAILURE(error, "read", path) : FSK_OK;
        }
    }
}

fsk_result file_load(const char *path, size_t limit_mib, char **bytes, size_t *size,
                     fsk_error *error) {
    *bytes = NULL;
    *size = 0;
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return FILE_FAILURE(error, "read", path);
    }
    const fsk_result result = read_stream(stream, path, limit_mib, bytes, size, error);
    fclose(stream);
    if (result != FSK_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return result;
}

fsk_result file_save(const char *path, const void *bytes, size_t size, fsk_error *error) {
    output_file output;
    TRY(output_open(path, &output, error));
    FILE *stream = fopen(output.temp_path, "wb");
    const bool written = stream && fwrite(bytes, 1, size, stream) == size;
    const bool closed = stream && fclose(stream) == 0;
    return output_close(&output, written && closed ? FSK_OK : FILE_FAILURE(error, "write", path),
                        error);
}

bool file_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

fsk_result output_check_input(const char *output_path, const char *input_path, fsk_error *error) {
    struct stat output;
    struct stat input;
    if (stat(output_path, &output) != 0 || stat(input_path, &input) != 0 ||
        output.st_dev != input.st_dev || output.st_ino != input.st_ino) {
        return FSK_OK;
    }
    return FAILURE(error, FSK_ERROR_FILE,
                   "the output is also an input; name another file (%s is %s)", output_path,
                   input_path);
}

// fts is not used: in 32-bit glibc it stops at an entry whose offset needs 64 bits.
// NOLINTNEXTLINE(misc-no-recursion): PATH_MAX limits the depth.
static bool visit_tree(const char *path, const struct stat *status, file_visitor *visit,
                       void *user) {
    DIR *folder = S_ISDIR(status->st_mode) ? opendir(path) : NULL;
    bool goes_on = true;
    for (const struct dirent *entry; folder && goes_on && (entry = readdir(folder));) {
        char inner[PATH_MAX];
        struct stat inner_status;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) < (int)sizeof inner &&
            lstat(inner, &inner_status) == 0) {
            goes_on = visit_tree(inner, &inner_status, visit, user);
        }
    }
    if (folder) {
        closedir(folder);
    }
    return goes_on && visit(user, path, status);
}

bool folder_walk(const char *path, file_visitor *visit, void *user) {
    struct stat status;
    return stat(path, &status) != 0 || visit_tree(path, &status, visit, user);
}

typedef struct output_check {
    const char *path;
    fsk_error *error;
    fsk_result result;
} output_check;

static bool is_not_output(void *user, const char *path, const struct stat *status) {
    (void)status;
    output_check *check = user;
    check->result = output_check_input(check->path, path, check->error);
    return check->result == FSK_OK;
}

fsk_result output_check_pack(const char *output_path, const char *pack_path, fsk_error *error) {
    output_check check = {output_path, error, FSK_OK};
    if (access(output_path, F_OK) == 0) {
        folder_walk(pack_path, is_not_output, &check);
    }
    return check.result;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

fsk_result output_open(const char *path, output_file *output, fsk_error *error) {
    output->temp_path[0] = '\0';
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: this is a folder or a device; name a file",
                       path);
    }
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return FILE_FAILURE(error, "write", path);
    }
    // A link stays a link, and its target is replaced.
    if (!exists || !realpath(path, output->path)) {
        snprintf(output->path, sizeof output->path, "%s", path);
    }
    const char *slash = strrchr(output->path, '/');
    char temp[sizeof output->temp_path];
    snprintf(temp, sizeof temp, "%.*s.facesticker-XXXXXX",
             slash ? (int)(slash + 1 - output->path) : 0, output->path);
    const int descriptor = mkstemp(temp);
    if (descriptor < 0) {
        return FILE_FAILURE(error, "write", path);
    }
    fchmod(descriptor, exists ? old.st_mode & 0777 : new_file_mode());
    close(descriptor);
    memcpy(output->temp_path, temp, sizeof temp);
    return FSK_OK;
}

fsk_result output_close(output_file *output, fsk_result result, fsk_error *error) {
    if (!output->temp_path[0]) {
        return result;
    }
    if (result == FSK_OK && rename(output->temp_path, output->path) != 0) {
        result = FILE_FAILURE(error, "write", output->path);
    }
    if (result != FSK_OK) {
        unlink(output->temp_path);
    }
    output->temp_path[0] = '\0';
    return result;
}

static bool remove_entry(void *user, const char *path, const struct stat *status) {
    (void)user;
    (void)status;
    remove(path);
    return true;
}

void folder_remove(const char *path) {
    folder_walk(path, remove_entry, NULL);
}
