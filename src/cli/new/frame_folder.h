// The pictures of an artist's folder, in the order of their numbers.
#pragma once

#include <facesticker/core.h>

#include <limits.h>

typedef struct frame_folder {
    char (*paths)[PATH_MAX];
    size_t count; ///< At least 1.
} frame_folder;

/// Fails unless the folder has one picture, or one numbered sequence without a gap.
fsk_result frame_folder_read(const char *folder, frame_folder *frames, fsk_error *error);

/// Also after a failed read. Accepts a zeroed one.
void frame_folder_destroy(frame_folder *frames);
