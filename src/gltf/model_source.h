// Models inside packs.
#pragma once

#include "core/source.h"

#include <facesticker/model.h>

/// The clips that a pack plays. The others keep only their names, and are empty.
typedef struct fsk_clip_choice {
    bool (*wants)(const void *user, uint32_t index, const char *name);
    const void *user;
} fsk_clip_choice;

/// Whether several nodes show the primitive's mesh.
bool fsk_model_repeats_mesh(const fsk_model *model, uint32_t primitive);

/// As fsk_model_open, for the file at `path` in `source`. The source may be closed later.
/// `clips` may be NULL for all.
fsk_result fsk_model_open_source(fsk_source *source, const char *path,
                                 const fsk_model_options *options, const fsk_clip_choice *clips,
                                 fsk_model **model, fsk_error *error);
