#include "gltf/budget.h"

#include "core/memory.h"

typedef struct block_header {
    _Alignas(max_align_t) size_t size_bytes;
} block_header;

static void *allocate(void *user, size_t size) {
    fsk_budget *budget = user;
    size_t used = 0;
    if (__builtin_add_overflow(size, sizeof(block_header), &size) ||
        __builtin_add_overflow(size, budget->used_bytes, &used) || used > budget->limit_bytes) {
        budget->exceeded = true;
        return NULL;
    }
    block_header *header = fsk_alloc(&budget->host, size);
    if (!header) {
        return NULL;
    }
    header->size_bytes = size;
    budget->used_bytes = used;
    return header + 1;
}

static void release(void *user, void *memory) {
    fsk_budget *budget = user;
    block_header *header = (block_header *)memory - 1;
    budget->used_bytes -= header->size_bytes;
    fsk_free(&budget->host, header);
}

fsk_allocator fsk_budget_allocator(fsk_budget *budget) {
    return (fsk_allocator){.allocate = allocate, .release = release, .user = budget};
}
