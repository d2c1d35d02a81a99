// Paths within a pack, and how two of them are compared.
#pragma once

#include <facesticker/core.h>

enum {
    FSK_MAX_PATH_BYTES = 1023,
};

/// As strncmp, with the case of A to Z ignored.
int fsk_path_compare(const char *a, const char *b, size_t size);
bool fsk_path_ends_with(const char *path, const char *ending);

/// Rewrites a path with `/` between its names and without `.` or `..`. False if it is too long or
/// leads out of its folder.
bool fsk_path_normalise(const char *path, char normal[FSK_MAX_PATH_BYTES + 1]);

/// What follows the last '/'.
const char *fsk_path_name(const char *path);

/// Paths that differ only in letter case or Unicode form (é as one code point, or as e and an
/// accent) have keys that fsk_path_compare finds equal.
typedef struct fsk_path_key {
    /// Decomposing makes UTF-8 at most three times as long. A '/' may be added.
    char text[3 * FSK_MAX_PATH_BYTES + 2];
} fsk_path_key;

/// `path` has at most FSK_MAX_PATH_BYTES. A name in it that is ASCII, or not UTF-8, is its own key.
void fsk_path_make_key(const char *path, fsk_path_key *key);

/// How similar two paths with equal keys are. If several files match, the most similar is used.
typedef enum fsk_likeness {
    FSK_LIKENESS_KEY,
    FSK_LIKENESS_ASCII_CASE, ///< They differ only in the case of A to Z.
    FSK_LIKENESS_EXACT,
} fsk_likeness;

/// Compares the first `size` bytes.
fsk_likeness fsk_path_likeness(const char *a, const char *b, size_t size);

/// Picks the candidate path that is spelled most like `wanted`. Start one as `{.wanted = ...}`.
typedef struct fsk_path_choice {
    const char *wanted;
    const char *closest; ///< NULL until there is a candidate.
    const char *tied;    ///< Another candidate that is equally close, or NULL.
} fsk_path_choice;

/// `path` has the key of the wanted one. Returns whether it is now the closest.
bool fsk_path_consider(fsk_path_choice *choice, const char *path);

/// Fails if two candidates are equally close, with a message that names both.
fsk_result fsk_path_check_choice(const fsk_path_choice *choice, fsk_error *error);
