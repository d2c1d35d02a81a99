// The files of a pack or a model: a folder, a zip or the host's callbacks, with one interface. Only
// listed files can be read, so no name in a file can reach outside its source.
#pragma once

#include "core/path.h"

enum {
    FSK_MAX_SOURCE_ENTRIES = 200000, ///< Files and folders; above 64 nodes of 2,048 frames.
    FSK_MAX_SOURCE_DEPTH = 16,
    FSK_MAX_FILE_BYTES = 256 << 20,
};

typedef struct fsk_source fsk_source;
typedef struct fsk_packed_file fsk_packed_file;

typedef struct fsk_source_file {
    const char *path;              ///< Relative to the source, with `/` between folders.
    uint64_t size_bytes;           ///< Not verified: check it against a limit before allocating.
    uint64_t locator[2];           ///< Where the source finds the file again.
    const char *key;               ///< Of the path; see fsk_path_key.
    const fsk_packed_file *packed; ///< Its container file, or NULL; see fsk_source_unpack.
} fsk_source_file;

/// `path` is a folder or a zip file.
fsk_result fsk_source_open_path(const char *path, const fsk_allocator *allocator,
                                fsk_source **source, fsk_error *error);
/// Borrows the bytes, until the source is closed or fsk_source_keep is called.
fsk_result fsk_source_open_zip_memory(const void *bytes, size_t size_bytes,
                                      const fsk_allocator *allocator, fsk_source **source,
                                      fsk_error *error);
fsk_result fsk_source_open_callbacks(const fsk_file_source *callbacks,
                                     const fsk_allocator *allocator, fsk_source **source,
                                     fsk_error *error);
/// Accepts NULL.
void fsk_source_close(fsk_source *source);

/// Copies what the source has borrowed, so that it can outlive the call that opened it.
fsk_result fsk_source_keep(fsk_source *source, fsk_error *error);

/// For messages: the path that was opened, without a final '/'.
const char *fsk_source_name(const fsk_source *source);

/// The memory that the listing, packed files and a kept zip take.
size_t fsk_source_size_bytes(const fsk_source *source);

/// The path of a link, pipe or device that was left out of the listing, or NULL.
const char *fsk_source_skipped_path(const fsk_source *source);

/// Every file, sorted by key. Hidden files and system files (`__MACOSX`, `Thumbs.db`) are left out.
const fsk_source_file *fsk_source_files(const fsk_source *source, size_t *count);

/// The files in `folder` and below it. Letter case and Unicode form are ignored, as on macOS and
/// Windows. The first `folder_bytes` of each key are the folder.
const fsk_source_file *fsk_source_files_under(const fsk_source *source, const char *folder,
                                              size_t *count, size_t *folder_bytes);

/// Gives the file whose spelling is closest to `path`, or NULL if none has its key. Fails if two
/// are equally close. Understands `\`, `.` and a `..` that stays within the source.
fsk_result fsk_source_look_up(const fsk_source *source, const char *path,
                              const fsk_source_file **file, fsk_error *error);

typedef struct fsk_unpack_request {
    const fsk_source_file *index, *data; ///< CainCamera's index.idx and resource.res.
    size_t max_count;
    /// The host's callbacks cannot read from an offset, so such a source keeps packed files in
    /// memory: this much in all.
    size_t max_kept_bytes;
} fsk_unpack_request;

/// Lists the files packed in `data`, as if it were their folder. They are read like any other, and
/// last as long as the source. Only for the thread that loads.
fsk_result fsk_source_unpack(fsk_source *source, const fsk_unpack_request *request,
                             const fsk_source_file **files, size_t *count, fsk_error *error);

/// Reads the first `size_bytes` of a file, at most its size. Safe from any thread.
/// A message starts with the source's name and the file's path.
fsk_result fsk_source_read(fsk_source *source, const fsk_source_file *file, void *buffer,
                           size_t size_bytes, fsk_error *error);
