// Sorts the names of a folder's pictures into runs: names that are the same up to a number.
#pragma once

#include <facesticker/core.h>

#include <string.h>

enum {
    FSK_UNNUMBERED = -1
};

/// The caller sets `text` and `file`, and sorting fills in the rest.
typedef struct fsk_frame_name {
    const char *text; ///< Without its folder. It passes fsk_is_picture_name.
    const void *file; ///< The caller's.
    int prefix_bytes, digit_count;
    int number;
} fsk_frame_name;

typedef struct fsk_frame_run {
    const fsk_frame_name *names; ///< In the order of their numbers.
    int count;
} fsk_frame_run;

/// Whether it ends in .png, .jpg or .jpeg.
bool fsk_is_picture_name(const char *name);

/// By the number before the extension: `ear_007.png`.
void fsk_frame_names_sort(fsk_frame_name *names, size_t count);

/// By whichever number counts the frames: `h_0000_Layer 12.png`, `frame_00_delay-0.04s.png` or
/// `Frame 1@2x.png`. That is the one that gives the most frames in one run. If none gives
/// more than `known_count`, this sorts as fsk_frame_names_sort does.
void fsk_frame_names_sort_by_counter(fsk_frame_name *names, size_t count, int known_count);

/// The run that starts at `first`, among sorted names. A name without a number is a run of its own.
fsk_frame_run fsk_frame_run_from(const fsk_frame_name *first, const fsk_frame_name *end);

static inline bool fsk_frame_name_ends_in_number(const fsk_frame_name *name) {
    const char *after = name->text + name->prefix_bytes + name->digit_count;
    return name->number != FSK_UNNUMBERED && after == strrchr(name->text, '.');
}
