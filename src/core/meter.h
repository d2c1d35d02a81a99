// Counts the memory and the work of one load, stops the load at their limits, and polls the host.
//
// A meter is passed around as an allocator, so every step that allocates is counted and can be
// cancelled. Once the meter has stopped, allocation fails, and its owner reports the real cause.
#pragma once

#include <facesticker/core.h>

/// The limit on a load's work. Work is computed from sizes, not timed, so a file passes or fails on
/// every device alike. One step is about a nanosecond of picture decoding on a desktop. glTF counts
/// more steps per nanosecond: its work is not known in advance, so it must stop sooner.
#define FSK_MAX_WORK (UINT64_C(1) << 34)

typedef enum fsk_meter_stop {
    FSK_METER_RUNNING,
    FSK_METER_MEMORY_LIMIT,
    FSK_METER_WORK_LIMIT,
    FSK_METER_CANCELLED,
} fsk_meter_stop;

/// For one thread until it is `finished`. It must stay in place while any of its memory lives.
typedef struct fsk_meter {
    fsk_allocator host; ///< May be another meter's: a pack's, for one of its models.
    size_t limit_bytes;
    /// Optional. Called after every few milliseconds of work; false cancels.
    bool (*on_poll)(void *user);
    void *user;

    size_t used_bytes, peak_bytes;
    uint64_t work;
    uint64_t baking_work; ///< The part of `work` that baked clips.
    uint64_t work_since_poll;
    fsk_meter_stop stop;
    bool finished; ///< It has stopped counting, and its allocator is safe from any thread.
} fsk_meter;

fsk_allocator fsk_meter_allocator(fsk_meter *meter);

/// The outermost meter behind `allocator`, or NULL. The functions below accept NULL, which has no
/// limits. Those that return bool return false once the meter has stopped.
fsk_meter *fsk_meter_of(const fsk_allocator *allocator);

/// Counts work before it is done.
bool fsk_meter_spend(fsk_meter *meter, uint64_t work);

/// Reports progress on work that was already counted, so that the host is polled in time.
bool fsk_meter_advance(fsk_meter *meter, uint64_t work);

/// Counts memory that another library is about to take from malloc.
bool fsk_meter_reserve(fsk_meter *meter, size_t size_bytes);
void fsk_meter_unreserve(fsk_meter *meter, size_t size_bytes);
