#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHARED_BLOCK_BYTES = 8192
};

struct fsk_arena_block {
    struct fsk_arena_block *next;
};

void *fsk_alloc(const fsk_allocator *allocator, size_t size) {
    size = size ? size : 1;
    return allocator && allocator->allocate ? allocator->allocate(allocator->user, size)
                                            : malloc(size);
}

void *fsk_alloc_zeroed(const fsk_allocator *allocator, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size)) {
        return NULL;
    }
    void *memory = fsk_alloc(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void fsk_free(const fsk_allocator *allocator, void *memory) {
    if (!allocator || !allocator->allocate) {
        free(memory);
    } else if (memory && allocator->release) {
        allocator->release(allocator->user, memory);
    }
}

void *fsk_grow(const fsk_allocator *allocator, void *items, size_t *capacity, size_t needed,
               size_t item_size) {
    if (items && needed <= *capacity) {
        return items;
    }
    const size_t grown = needed > *capacity * 2 ? needed : *capacity * 2;
    void *larger = fsk_alloc_zeroed(allocator, grown, item_size);
    if (!larger) {
        return NULL;
    }
    if (items) {
        memcpy(larger, items, *capacity * item_size);
        fsk_free(allocator, items);
    }
    *capacity = grown;
    return larger;
}

static uint8_t *add_block(fsk_arena *arena, size_t size) {
    const size_t total = sizeof(struct fsk_arena_block) + FSK_ARENA_ALIGNMENT + size;
    struct fsk_arena_block *block = fsk_alloc_zeroed(&arena->allocator, 1, total);
    if (!block) {
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    arena->size_bytes += total;
    uint8_t *start = (uint8_t *)(block + 1);
    return start + (-(uintptr_t)start & (FSK_ARENA_ALIGNMENT - 1));
}

void *fsk_arena_alloc(fsk_arena *arena, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2) {
        return NULL;
    }
#ifdef FSK_SANITIZED
    // A block each, so that the sanitizer sees an overrun.
    return add_block(arena, size);
#else
    size = (size + FSK_ARENA_ALIGNMENT - 1) & ~(size_t)(FSK_ARENA_ALIGNMENT - 1);
    if (size > SHARED_BLOCK_BYTES / 4) {
        return add_block(arena, size);
    }
    if (!arena->spare || size > arena->spare_bytes) {
        uint8_t *block = add_block(arena, SHARED_BLOCK_BYTES);
        if (!block) {
            return NULL;
        }
        arena->spare = block;
        arena->spare_bytes = SHARED_BLOCK_BYTES;
    }
    arena->spare += size;
    arena->spare_bytes -= size;
    return arena->spare - size;
#endif
}

char *fsk_arena_text(fsk_arena *arena, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = fsk_arena_alloc(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void fsk_arena_release(fsk_arena *arena) {
    const fsk_allocator allocator = arena->allocator;
    for (struct fsk_arena_block *block = arena->blocks; block;) {
        struct fsk_arena_block *next = block->next;
        fsk_free(&allocator, block);
        block = next;
    }
}
