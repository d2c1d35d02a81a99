// Paths and files for tests. A failure fails the test.
#pragma once

#include <stddef.h>

typedef struct path {
    char text[1024];
} path;

__attribute__((format(printf, 1, 2))) path make_path(const char *format, ...);

/// A file in ../shared/data. Skips the test where that folder is absent. Call it in the test's own
/// file, which is where ctest looks for it (shared_data.cmake.in).
path shared_path(const char *relative);

/// A file in assets/.
path asset_path(const char *relative);

/// A new empty folder, removed when the program ends.
path scratch_folder(void);

/// Makes the folders on the way.
void write_file(const char *file, const void *bytes, size_t size);
void write_text(const char *file, const char *text);

/// Tests write JSON with ' for ". Swaps them in place, and returns `text`.
char *double_quotes(char *text);

/// The bytes with a NUL after them; free() them. `size` may be NULL.
char *read_file(const char *file, size_t *size);
