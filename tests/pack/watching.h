// Opens packs while watching their heap, cJSON's share included, and their progress.
#pragma once

#include "pack/opening.h"

typedef struct watched_load {
    // Set by the caller; zero is the default.
    size_t budget_bytes;
    bool checks_every_frame;
    int cancels_at; ///< This call of the progress callback, counted from 1.

    int progress_calls, errors;
    size_t peak_bytes;
    size_t reported_peak_bytes, gpu_bytes; ///< If the pack opened.
} watched_load;

/// Opens and releases a pack, and fails the test if anything is left on the heap.
fsk_result watch_load(const char *pack_path, watched_load *load, fsk_error *error);

/// A PNG whose samples are all `value`.
blob plain_png(png_form form, uint8_t value);

/// `count` copies of `item` between `start` and `end`; free() it.
char *repeated(const char *start, const char *item, size_t count, const char *end);
