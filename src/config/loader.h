// What all steps of opening a pack share: its files, its problems, its progress and its limits.
// A step reports its problems here, and returns a failure only if the load cannot look for more.
#pragma once

#include "config/config.h"
#include "config/problems.h"
#include "core/memory.h"
#include "core/meter.h"
#include "core/source.h"

typedef struct fsk_loader {
    fsk_pack_options options; ///< With the defaults filled in, and the meter's allocator.
    fsk_meter *meter;
    fsk_arena *arena; ///< The pack's.
    fsk_config *config;
    fsk_source *source;
    fsk_problems problems;
    bool has_own_error;                  ///< An error that the meter's stop did not cause.
    const char *current_file;            ///< A path for messages, or NULL.
    char folder[FSK_MAX_PATH_BYTES + 1]; ///< The config's: empty, or ending in '/'.
    size_t largest_picture_bytes;        ///< So far, at 4 bytes a pixel.
    float progress, step_start, step_end;
} fsk_loader;

/// `options` has its defaults filled in. The loader must not move afterwards.
fsk_result fsk_loader_start(fsk_loader *loader, const fsk_pack_options *options, fsk_error *error);

/// Reports why the meter has stopped, in place of the failures that followed from that.
void fsk_loader_report_stop(fsk_loader *loader);

/// Starts a step that takes the load's progress on to `end`, which is at most 1.
void fsk_loader_begin_step(fsk_loader *loader, float end);

/// Tells the host that this fraction of the step is done, or more if it was told more before.
/// Fails if the host cancels or the meter has stopped.
fsk_result fsk_loader_progress(fsk_loader *loader, float fraction);

/// Counts work before it is done. Fails as fsk_loader_progress does.
fsk_result fsk_loader_spend(fsk_loader *loader, uint64_t work);

/// A load may go over its budget by its largest picture.
void fsk_loader_allow_picture(fsk_loader *loader, int width_px, int height_px);

typedef struct fsk_pack_path {
    char text[3 * (FSK_MAX_PATH_BYTES + 1)];
} fsk_pack_path;

typedef struct fsk_loaded_file {
    const char *path; ///< As the source spells it.
    char *bytes;
    size_t size_bytes;
} fsk_loaded_file;

/// The path in the source of a file that the config names. `dirname` may be NULL.
fsk_pack_path fsk_loader_path(const fsk_loader *loader, const char *dirname, const char *name);

/// Gives NULL for a file that is absent, and fails for a name that could mean two.
fsk_result fsk_loader_find_file(const fsk_loader *loader, const char *dirname, const char *name,
                                const fsk_source_file **file, fsk_error *error);

/// Reads a file that the node `label` names, with a NUL after it; free it with the loader's
/// allocator. Reports why it cannot.
fsk_result fsk_loader_read_file(fsk_loader *loader, const char *label, fsk_pack_path path,
                                size_t limit_bytes, fsk_loaded_file *loaded);

/// Reports a file or folder that is absent, with anything in the source that may explain it.
fsk_result fsk_loader_missing(fsk_loader *loader, fsk_error *error);

fsk_result fsk_loader_out_of_memory(fsk_loader *loader);

/// Other failures concern one file, and the load goes on to the next.
static inline fsk_result fsk_if_fatal(fsk_result result) {
    return result == FSK_ERROR_MEMORY || result == FSK_ERROR_CANCELLED ? result : FSK_OK;
}
