#include "core/meter.h"

#include "core/memory.h"

enum {
    WORK_BETWEEN_POLLS = 2 << 20,
    /// The assumed cost of filling the allocated memory.
    WORK_PER_ALLOCATED_BYTE = 16,
};

typedef struct block_header {
    _Alignas(max_align_t) size_t size_bytes;
} block_header;

/// Returns whether the meter is still running.
static bool stop_if(fsk_meter *meter, bool stops, fsk_meter_stop reason) {
    if (stops && meter->stop == FSK_METER_RUNNING) {
        meter->stop = reason;
    }
    return meter->stop == FSK_METER_RUNNING;
}

bool fsk_meter_advance(fsk_meter *meter, uint64_t work) {
    if (!meter) {
        return true;
    }
    meter->work_since_poll += work;
    const bool due = meter->work_since_poll >= WORK_BETWEEN_POLLS && meter->on_poll &&
                     meter->stop == FSK_METER_RUNNING;
    if (due) {
        meter->work_since_poll = 0;
    }
    return stop_if(meter, due && !meter->on_poll(meter->user), FSK_METER_CANCELLED);
}

bool fsk_meter_spend(fsk_meter *meter, uint64_t work) {
    if (!meter) {
        return true;
    }
    if (!stop_if(meter, work > FSK_MAX_WORK - meter->work, FSK_METER_WORK_LIMIT)) {
        return false;
    }
    meter->work += work;
    return fsk_meter_advance(meter, work);
}

bool fsk_meter_reserve(fsk_meter *meter, size_t size_bytes) {
    if (!meter) {
        return true;
    }
    size_t used = 0;
    const bool over_limit =
        __builtin_add_overflow(size_bytes, meter->used_bytes, &used) || used > meter->limit_bytes;
    if (!stop_if(meter, over_limit, FSK_METER_MEMORY_LIMIT)) {
        return false;
    }
    meter->used_bytes = used;
    meter->peak_bytes = used > meter->peak_bytes ? used : meter->peak_bytes;
    return true;
}

void fsk_meter_unreserve(fsk_meter *meter, size_t size_bytes) {
    if (meter) {
        meter->used_bytes -= size_bytes;
    }
}

static fsk_meter *unless_finished(fsk_meter *meter) {
    return meter->finished ? NULL : meter;
}

static void *allocate(void *user, size_t size) {
    fsk_meter *meter = user;
    fsk_meter *counting = unless_finished(meter);
    if (__builtin_add_overflow(size, sizeof(block_header), &size)) {
        size = SIZE_MAX;
    }
    if (!fsk_meter_advance(counting, (uint64_t)size * WORK_PER_ALLOCATED_BYTE) ||
        !fsk_meter_reserve(counting, size)) {
        return NULL;
    }
    block_header *header = fsk_alloc(&meter->host, size);
    if (!header) {
        fsk_meter_unreserve(counting, size);
        return NULL;
    }
    header->size_bytes = size;
    return header + 1;
}

static void release(void *user, void *memory) {
    fsk_meter *meter = user;
    block_header *header = (block_header *)memory - 1;
    fsk_meter_unreserve(unless_finished(meter), header->size_bytes);
    fsk_free(&meter->host, header);
}

fsk_allocator fsk_meter_allocator(fsk_meter *meter) {
    return (fsk_allocator){.allocate = allocate, .release = release, .user = meter};
}

fsk_meter *fsk_meter_of(const fsk_allocator *allocator) {
    fsk_meter *outermost = NULL;
    while (allocator && allocator->allocate == allocate) {
        outermost = allocator->user;
        allocator = &outermost->host;
    }
    return outermost ? unless_finished(outermost) : NULL;
}
