// Estimates the offset from the tracker's clock to the clock of the player's updates. The offset is
// zero if both use the same clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// Initialise it with zeros.
typedef struct fsk_clock_sync {
    int64_t offset_us; ///< The result: a capture time plus this is on the updates' clock.

    // The rest is private. A gap is the time of an update minus the capture time of the tracker
    // result that it is the first to use.
    struct fsk_clock_readings {
        bool started;
        int64_t first_us, latest_us;
        float step_us; ///< The usual step forward.
    } updates, results;
    bool has_new_result;
    int64_t least_gap_us;
    int outlier_count; ///< Consecutive gaps that were far from `least_gap_us`.
} fsk_clock_sync;

/// Records the capture time of the newest tracker result.
void fsk_clock_sync_result(fsk_clock_sync *sync, int64_t time_us);

/// Records the time of an update, and recomputes the offset.
void fsk_clock_sync_update(fsk_clock_sync *sync, int64_t time_us);

/// Android's SurfaceTexture reports 0 until its first frame, and then the time since boot. Returns
/// true for that jump, which must not count as elapsed time.
static inline bool fsk_clock_starts(int64_t previous_us, int64_t time_us) {
    const int64_t quickest_boot_us = 10000000;
    return previous_us == 0 && time_us > quickest_boot_us;
}

/// `a - b`, wrapping on overflow, so the host may pass any time.
static inline int64_t fsk_time_minus(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a - (uint64_t)b);
}

static inline int64_t fsk_time_plus(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}
