#include "frame_folder.h"

#include "toolkit/failure.h"
#include "toolkit/picture.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// "ears (12).png" has the prefix "ears (" and the number 12.
typedef struct frame_name {
    size_t prefix_size;
    unsigned long long number;
    bool is_numbered;
} frame_name;

static frame_name split_name(const char *name) {
    const char *end = strrchr(name, '.');
    while (end > name && !isdigit((unsigned char)end[-1])) {
        end--;
    }
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1])) {
        start--;
    }
    return (frame_name){(size_t)(start - name), strtoull(start, NULL, 10), start < end};
}

// Hidden files are left out, since macOS puts a "._" twin beside each picture.
static int is_picture(const struct dirent *entry) {
    return entry->d_name[0] != '.' && picture_is_named(entry->d_name);
}

static int by_number(const struct dirent **a, const struct dirent **b) {
    const unsigned long long first = split_name((*a)->d_name).number;
    const unsigned long long second = split_name((*b)->d_name).number;
    if (first == second) {
        return strcmp((*a)->d_name, (*b)->d_name);
    }
    return first < second ? -1 : 1;
}

static fsk_result check_neighbours(const char *folder, const char *earlier, const char *later,
                                   fsk_error *error) {
    const frame_name a = split_name(earlier);
    const frame_name b = split_name(later);
    if (!a.is_numbered || !b.is_numbered || a.number == b.number ||
        a.prefix_size != b.prefix_size || strncmp(earlier, later, a.prefix_size) != 0) {
        return FAILURE(error, FSK_ERROR_FORMAT,
                       "%s: %s and %s are not frames of one numbered sequence; move the pictures "
                       "that do not belong to another folder",
                       folder, earlier, later);
    }
    if (b.number != a.number + 1) {
        return FAILURE(
            error, FSK_ERROR_FORMAT,
            "%s: frame %llu is missing between %s and %s; add it, or renumber the frames", folder,
            a.number + 1, earlier, later);
    }
    return FSK_OK;
}

static fsk_result take_entries(const char *folder, struct dirent **entries, size_t count,
                               frame_folder *frames, fsk_error *error) {
    if (count == 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: the folder has no PNG or JPEG pictures", folder);
    }
    frames->paths = calloc(count, sizeof *frames->paths);
    if (!frames->paths) {
        return OUT_OF_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (i > 0) {
            TRY(check_neighbours(folder, entries[i - 1]->d_name, name, error));
        }
        const size_t size = strlen(folder) + strlen(name) + 2;
        frames->paths[i] = malloc(size);
        if (!frames->paths[i]) {
            return OUT_OF_MEMORY(error);
        }
        snprintf(frames->paths[frames->count++], size, "%s/%s", folder, name);
    }
    return FSK_OK;
}

fsk_result frame_folder_read(const char *folder, frame_folder *frames, fsk_error *error) {
    *frames = (frame_folder){0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_picture, by_number);
    if (count < 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: %s", folder, strerror(errno));
    }
    const fsk_result result = take_entries(folder, entries, (size_t)count, frames, error);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return result;
}

void frame_folder_destroy(frame_folder *frames) {
    for (size_t i = 0; i < frames->count; i++) {
        free(frames->paths[i]);
    }
    free(frames->paths);
    *frames = (frame_folder){0};
}
