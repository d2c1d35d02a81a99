#include "new/frame_folder.h"

#include "frames/names.h"
#include "toolkit/failure.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

// Hidden files are left out, since macOS puts a "._" file beside each picture.
static int is_picture(const struct dirent *entry) {
    return entry->d_name[0] != '.' && fsk_is_picture_name(entry->d_name);
}

static fsk_result sort_and_check(const char *folder, fsk_frame_name *names, size_t count,
                                 fsk_error *error) {
    fsk_frame_names_sort(names, count);
    fsk_frame_names_sort_by_counter(names, count, fsk_frame_run_from(names, names + count).count);
    const size_t in_run = (size_t)fsk_frame_run_from(names, names + count).count;
    for (size_t i = 1; i < count; i++) {
        const fsk_frame_name *a = &names[i - 1];
        const fsk_frame_name *b = &names[i];
        if (i == in_run || a->number == b->number) {
            return FAILURE(error, FSK_ERROR_FORMAT,
                           "%s: %s and %s are not frames of one numbered sequence; move the "
                           "pictures that do not belong to another folder",
                           folder, a->text, b->text);
        }
        if (b->number != a->number + 1) {
            return FAILURE(
                error, FSK_ERROR_FORMAT,
                "%s: frame %d is missing between %s and %s; add it, or renumber the frames", folder,
                a->number + 1, a->text, b->text);
        }
    }
    return FSK_OK;
}

static fsk_result read_entries(const char *folder, struct dirent **entries, size_t count,
                               frame_folder *frames, fsk_error *error) {
    if (count == 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: the folder has no PNG, JPEG or WebP pictures",
                       folder);
    }
    frames->paths = calloc(count, sizeof *frames->paths);
    fsk_frame_name *names = calloc(count, sizeof *names);
    for (size_t i = 0; names && i < count; i++) {
        names[i].text = entries[i]->d_name;
    }
    fsk_result result =
        frames->paths && names ? sort_and_check(folder, names, count, error) : OUT_OF_MEMORY(error);
    for (size_t i = 0; result == FSK_OK && i < count; i++) {
        snprintf(frames->paths[frames->count++], PATH_MAX, "%s/%s", folder, names[i].text);
    }
    free(names);
    return result;
}

fsk_result frame_folder_read(const char *folder, frame_folder *frames, fsk_error *error) {
    *frames = (frame_folder){0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_picture, NULL);
    if (count < 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: %s", folder, strerror(errno));
    }
    const fsk_result result = read_entries(folder, entries, (size_t)count, frames, error);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return result;
}

void frame_folder_destroy(frame_folder *frames) {
    free(frames->paths);
    *frames = (frame_folder){0};
}
