// Allocation through the host's allocator. A NULL or zeroed allocator means malloc.
#pragma once

#include <facesticker/core.h>

#define FSK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/// These evaluate an argument twice.
#define FSK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FSK_MAX(a, b) ((a) > (b) ? (a) : (b))

/// Uninitialised memory, or NULL. A size of zero is fine.
void *fsk_alloc(const fsk_allocator *allocator, size_t size);

/// Zeroed memory for an array, or NULL, also when the size overflows.
void *fsk_alloc_zeroed(const fsk_allocator *allocator, size_t count, size_t item_size);

/// Accepts NULL. The allocator may lie inside the memory.
void fsk_free(const fsk_allocator *allocator, void *memory);

/// Returns `items`, or a larger copy, with a capacity of at least `needed`; new items are zeroed.
/// On failure returns NULL and leaves `items` and `capacity` as they were.
void *fsk_grow(const fsk_allocator *allocator, void *items, size_t *capacity, size_t needed,
               size_t item_size);

/// Owns many allocations that are released together. Start one as `(fsk_arena){.allocator = ...}`.
typedef struct fsk_arena {
    fsk_allocator allocator;
    size_t size_bytes; ///< Taken from the allocator so far.
    struct fsk_arena_block *blocks;
    uint8_t *spare;
    size_t spare_bytes;
} fsk_arena;

enum {
    FSK_ARENA_ALIGNMENT = 32 ///< Enough for the widest vector.
};

/// Zeroed memory for an array, or NULL.
void *fsk_arena_alloc(fsk_arena *arena, size_t count, size_t item_size);
#define FSK_ARENA_NEW(arena, type, count) ((type *)fsk_arena_alloc(arena, count, sizeof(type)))

/// A copy of `text`, or NULL.
char *fsk_arena_text(fsk_arena *arena, const char *text);

/// Releases everything. The arena may lie inside its own memory; it is not usable afterwards.
void fsk_arena_release(fsk_arena *arena);
