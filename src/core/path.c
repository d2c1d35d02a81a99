#include "core/path.h"

#include "core/error.h"
#include "core/text.h"

#if FSK_WITH_UNICODE
#include <utf8proc.h>
#endif

#include <string.h>

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

int fsk_path_compare(const char *a, const char *b, size_t size) {
    // strncasecmp would follow the host's locale, which may change between sorting and searching.
    for (size_t i = 0; i < size; i++) {
        const int left = fsk_text_lower(a[i]);
        const int right = fsk_text_lower(b[i]);
        if (left != right || left == 0) {
            return left - right;
        }
    }
    return 0;
}

const char *fsk_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool fsk_path_ends_with(const char *path, const char *ending) {
    const size_t size = strlen(path);
    return size >= strlen(ending) &&
           fsk_path_compare(path + size - strlen(ending), ending, SIZE_MAX) == 0;
}

bool fsk_path_normalise(const char *path, char normal[FSK_MAX_PATH_BYTES + 1]) {
    const bool has_drive = path[0] && path[1] == ':' && is_separator(path[2]);
    if (is_separator(path[0]) || has_drive || strlen(path) > FSK_MAX_PATH_BYTES) {
        return false;
    }
    normal[0] = '\0';
    while (*path) {
        const size_t size = strcspn(path, "/\\");
        if (size == 2 && strncmp(path, "..", 2) == 0) {
            if (!normal[0]) {
                return false;
            }
            char *slash = strrchr(normal, '/');
            *(slash ? slash : normal) = '\0';
        } else if (size > 1 || (size == 1 && path[0] != '.')) {
            if (normal[0]) {
                memcpy(normal + strlen(normal), "/", 2);
            }
            strncat(normal, path, size);
        }
        path += size + (path[size] ? 1 : 0);
    }
    return true;
}

#if FSK_WITH_UNICODE

// Returns the size of the key, or 0 for a name that is its own.
static size_t fold_name(const char *name, size_t size, char *key) {
    size_t ascii = 0;
    while (ascii < size && (uint8_t)name[ascii] < 0x80) {
        ascii++;
    }
    if (ascii == size) {
        return 0;
    }
    // Two bytes become at most three code points.
    utf8proc_int32_t points[FSK_MAX_PATH_BYTES * 3 / 2 + 1];
    const utf8proc_ssize_t capacity = sizeof points / sizeof *points;
    const utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)name, (utf8proc_ssize_t)size, points, capacity,
                           UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    size_t used = 0;
    for (utf8proc_ssize_t i = 0; i < count && count <= capacity; i++) {
        used += (size_t)utf8proc_encode_char(points[i], (utf8proc_uint8_t *)key + used);
    }
    return used;
}

#else

#define fold_name(name, size, key) 0

#endif

void fsk_path_make_key(const char *path, fsk_path_key *key) {
    char *end = key->text;
    while (*path) {
        const size_t size = *path == '/' ? 1 : strcspn(path, "/");
        const size_t folded_size = fold_name(path, size, end);
        if (folded_size == 0) {
            memcpy(end, path, size);
        }
        end += folded_size ? folded_size : size;
        path += size;
    }
    *end = '\0';
}

fsk_likeness fsk_path_likeness(const char *a, const char *b, size_t size) {
    if (strncmp(a, b, size) == 0) {
        return FSK_LIKENESS_EXACT;
    }
    return fsk_path_compare(a, b, size) == 0 ? FSK_LIKENESS_ASCII_CASE : FSK_LIKENESS_KEY;
}

bool fsk_path_consider(fsk_path_choice *choice, const char *path) {
    const size_t size = strlen(choice->wanted) + 1;
    const fsk_likeness likeness = fsk_path_likeness(path, choice->wanted, size);
    if (!choice->closest || likeness > fsk_path_likeness(choice->closest, choice->wanted, size)) {
        *choice = (fsk_path_choice){.wanted = choice->wanted, .closest = path};
        return true;
    }
    if (likeness == fsk_path_likeness(choice->closest, choice->wanted, size)) {
        choice->tied = path;
    }
    return false;
}

fsk_result fsk_path_check_choice(const fsk_path_choice *choice, fsk_error *error) {
    if (!choice->tied) {
        return FSK_OK;
    }
    return FSK_FAIL(error, FSK_ERROR_FILE,
                    "%s could mean %s or %s, which differ only in letter case or Unicode form; "
                    "remove one",
                    choice->wanted, choice->closest, choice->tied);
}
