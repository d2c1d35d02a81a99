// What the kinds of source (folder, zip, callbacks) share, and what each must supply.
#pragma once

#include "core/memory.h"
#include "core/source.h"
#include "core/thread.h"

typedef struct fsk_source_kind {
    /// Sets up `source->state` from `argument`, and adds every file.
    fsk_result (*open)(fsk_source *source, const void *argument, fsk_error *error);
    /// Called under the lock. Its message is the rest of a sentence that starts with the file.
    fsk_result (*read)(fsk_source *source, const fsk_source_file *file, void *buffer,
                       size_t size_bytes, fsk_error *error);
    /// Optional. The same from an offset; calls for one file mostly come in rising order.
    fsk_result (*read_at)(fsk_source *source, const fsk_source_file *file, uint64_t offset,
                          void *buffer, size_t size_bytes, fsk_error *error);
    /// Called if `source->state` is set, even if `open` then failed.
    void (*close)(fsk_source *source);
} fsk_source_kind;

/// A file that contains other files; see fsk_source_unpack.
struct fsk_packed_file {
    struct fsk_packed_file *next;
    const fsk_source_file *data;
    const uint8_t *bytes; ///< All of `data`, if the source cannot read from an offset.
    fsk_source_file *files;
    size_t file_count;
};

struct fsk_source {
    fsk_arena arena;
    const fsk_source_kind *kind;
    void *state;
    fsk_mutex lock;
    const char *name;
    const char *skipped_path;
    fsk_source_file *files;
    size_t file_count, file_capacity;
    size_t entry_count;
    fsk_packed_file *packed_files; ///< A list.
    size_t reader_bytes;           ///< The memory that minizip holds to read them.
    const uint8_t *bytes;          ///< Of a zip in memory.
    size_t size_bytes;
};

fsk_result fsk_source_open(const fsk_source_kind *kind, const char *name, const void *argument,
                           const fsk_allocator *allocator, fsk_source **source, fsk_error *error);

typedef enum fsk_entry_type {
    FSK_ENTRY_FILE,
    FSK_ENTRY_FOLDER,
    FSK_ENTRY_SPECIAL, ///< A link, pipe or device.
} fsk_entry_type;

/// Checks an entry against the limits, and lists it if it is a file and is not ignored.
fsk_result fsk_source_add(fsk_source *source, fsk_entry_type type, fsk_source_file file,
                          fsk_error *error);

/// Whether a part of the path is hidden or is a system file.
bool fsk_source_is_ignored(const char *path);

fsk_result fsk_source_open_zip_file(const char *path, const fsk_allocator *allocator,
                                    fsk_source **source, fsk_error *error);
