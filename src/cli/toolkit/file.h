// Reads whole files, and writes output files that appear only when they are complete.
#pragma once

#include <facesticker/core.h>

#include <limits.h>

/// Reads a file or a pipe of at most `limit_mib`, and puts a NUL after it. free() the bytes.
fsk_result file_load(const char *path, size_t limit_mib, char **bytes, size_t *size,
                     fsk_error *error);

/// Writes the whole file, or leaves what was there.
fsk_result file_save(const char *path, const void *bytes, size_t size, fsk_error *error);

struct stat;
typedef bool file_visitor(void *user, const char *path, const struct stat *status);

/// Visits all that is in a folder and then the folder, until `visit` returns false. Links within it
/// are not followed. Returns whether it got to the end.
bool folder_walk(const char *path, file_visitor *visit, void *user);

/// Removes a temporary folder with all that is in it. Links are not followed.
void folder_remove(const char *path);

/// Whether `path` ends in `extension`, such as ".png", in any case.
bool file_has_extension(const char *path, const char *extension);

/// Fails if the two paths lead to one file, by whatever spelling or link.
fsk_result output_check_input(const char *output_path, const char *input_path, fsk_error *error);

/// The same for a pack: a zip, or a folder with every file in it.
fsk_result output_check_pack(const char *output_path, const char *pack_path, fsk_error *error);

/// A file that is first written under a temporary name in the same folder.
typedef struct output_file {
    char path[PATH_MAX];
    char temp_path[PATH_MAX]; ///< Write here. Empty when the output is not open.
} output_file;

/// Creates the empty temporary file.
fsk_result output_open(const char *path, output_file *output, fsk_error *error);

/// Renames the temporary file to `path` if `result` is FSK_OK, and removes it otherwise. Returns
/// the first failure. Accepts a zeroed output.
fsk_result output_close(output_file *output, fsk_result result, fsk_error *error);
