// The app's masks for `render`: each --mask NAME=FILE is a grey picture or video.
#pragma once

#include "command.h"
#include "toolkit/video.h"

#include <facesticker/camera.h>
#include <facesticker/passes.h>

typedef struct mask_file {
    char name[FSK_MAX_MASK_NAME_BYTES + 1];
    const char *path;
    picture image;
    video reader;
} mask_file;

typedef struct mask_files {
    uint32_t count;
    mask_file files[FSK_MAX_MASKS];
    fsk_camera_mask masks[FSK_MAX_MASKS]; ///< What the files show now.
} mask_files;

/// Returns an exit code.
int mask_files_parse(const arguments *given, mask_files *all);

/// Reads what each shows at `from_s`. A video then goes on at `fps`, and is needed up to `until_s`.
fsk_result mask_files_open(mask_files *all, double from_s, double until_s, double fps,
                           fsk_error *error);
fsk_result mask_files_advance(mask_files *all, fsk_error *error);
void mask_files_close(mask_files *all);
