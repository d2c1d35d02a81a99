// An allocator that counts, and fails on request. Safe from any thread.
#pragma once

#include <facesticker/core.h>

#include <stdatomic.h>

typedef struct test_heap {
    atomic_size_t calls; ///< Allocations asked for so far.
    atomic_size_t live_bytes;
    atomic_size_t peak_bytes;
    atomic_size_t failing_call; ///< This allocation, counted from 1, returns NULL.
} test_heap;

fsk_allocator test_heap_allocator(test_heap *heap);
