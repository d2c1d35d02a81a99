// The files of a pack or a model: a folder, a zip or the host's callbacks, behind one listing.
// Only listed files can be read, so no name in a file can reach outside its source.
#ifndef FSK_CORE_SOURCE_H
#define FSK_CORE_SOURCE_H

#include <facesticker/core.h>

enum {
    FSK_MAX_SOURCE_ENTRIES = 200000, ///< Files and folders; above 64 nodes of 2,048 frames.
    FSK_MAX_SOURCE_DEPTH = 16,
    FSK_MAX_PATH_BYTES = 1023,
    FSK_MAX_FILE_BYTES = 256 << 20,
};

typedef struct fsk_source fsk_source;

typedef struct fsk_source_file {
    const char *path;    ///< Relative to the source, with `/` between folders.
    uint64_t size_bytes; ///< As claimed: check it against a limit before allocating.
    uint64_t locator[2]; ///< Where the source finds the file again.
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

/// The memory that the listing and a kept zip take.
size_t fsk_source_size_bytes(const fsk_source *source);

/// The path of a link, pipe or device that was left out of the listing, or NULL.
const char *fsk_source_left_out(const fsk_source *source);

/// Every file, sorted by path with case ignored, without hidden files and the litter of archivers
/// (`__MACOSX`, `.DS_Store`).
const fsk_source_file *fsk_source_files(const fsk_source *source, size_t *count);

/// The files in `folder` and below it. Case is ignored, as on the machines that packs are made on.
/// Their paths go on within the folder after `folder_bytes`.
const fsk_source_file *fsk_source_files_under(const fsk_source *source, const char *folder,
                                              size_t *count, size_t *folder_bytes);

/// NULL if there is no such file. Understands `\`, `.` and a `..` that stays within the source, and
/// takes a name that differs in case if there is only one.
const fsk_source_file *fsk_source_find(const fsk_source *source, const char *path);

/// Reads the first `size_bytes` of a file, at most its size. Safe from any thread.
/// A message starts with the source's name and the file's path.
fsk_result fsk_source_read(fsk_source *source, const fsk_source_file *file, void *buffer,
                           size_t size_bytes, fsk_error *error);

/// As strncmp, with the case of A to Z ignored.
int fsk_path_compare(const char *a, const char *b, size_t size);
bool fsk_path_ends_with(const char *path, const char *ending);

/// Rewrites a path in the listing's form. False if it is too long or leads out of its folder.
bool fsk_path_normalise(const char *path, char normal[FSK_MAX_PATH_BYTES + 1]);

/// What follows the last '/'.
const char *fsk_path_name(const char *path);

#endif
