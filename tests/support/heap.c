#include "support/heap.h"

#include <stdlib.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t size) {
    test_heap *heap = user;
    if (atomic_fetch_add(&heap->calls, 1) + 1 == heap->failing_call) {
        return NULL;
    }
    header *block = malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->size = size;
    const size_t live = atomic_fetch_add(&heap->live_bytes, size) + size;
    size_t peak = heap->peak_bytes;
    while (live > peak && !atomic_compare_exchange_weak(&heap->peak_bytes, &peak, live)) {
    }
    return block + 1;
}

static void release(void *user, void *memory) {
    test_heap *heap = user;
    header *block = (header *)memory - 1;
    heap->live_bytes -= block->size;
    free(block);
}

fsk_allocator test_heap_allocator(test_heap *heap) {
    return (fsk_allocator){.allocate = allocate, .release = release, .user = heap};
}
