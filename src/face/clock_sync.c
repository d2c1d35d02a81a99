#include "face/clock_sync.h"

#include <math.h>

enum {
    /// A gap up to this is the tracker's delay. A larger one means that it has another clock.
    LONGEST_DELAY_US = 250000,
    HYSTERESIS_US = 20000, ///< Keeps a gap near that limit from switching the decision.
    /// A few results may arrive this late by chance. Only a longer series changes the offset.
    LONGEST_STALL_US = 10000000,
    TOLERATED_OUTLIERS = 2,
    /// The least gap may rise by this with each result, which follows clocks that drift apart.
    DRIFT_US = 100,
};

static bool is_within(int64_t difference_us, int64_t limit_us) {
    return difference_us >= -limit_us && difference_us <= limit_us;
}

static void record_time(struct fsk_clock_readings *clock, int64_t time_us) {
    const int64_t step_us = fsk_time_minus(time_us, clock->latest_us);
    if (!clock->started) {
        clock->started = true;
        clock->first_us = time_us;
    } else if (step_us > 0 && step_us <= LONGEST_DELAY_US) {
        const float weight = clock->step_us > 0.0f ? 0.125f : 1.0f;
        clock->step_us += weight * ((float)step_us - clock->step_us);
    }
    clock->latest_us = time_us;
}

// With two clocks, a gap is the clock offset plus the tracker's delay. If the tracker received the
// first frame that was drawn, the first readings of the clocks give the offset, and so the delay.
// If that delay is implausible, use the duration of the frames that the tracker skips.
static int64_t estimate_delay_us(const fsk_clock_sync *sync) {
    const int64_t first_gap_us = fsk_time_minus(sync->updates.first_us, sync->results.first_us);
    const int64_t delay_us = fsk_time_minus(sync->least_gap_us, first_gap_us);
    if (delay_us >= 0 && delay_us <= LONGEST_DELAY_US) {
        return delay_us;
    }
    return (int64_t)fmaxf(sync->results.step_us - sync->updates.step_us, 0.0f);
}

static void measure_gap(fsk_clock_sync *sync, int64_t gap_us) {
    const int64_t excess_us = fsk_time_minus(gap_us, sync->least_gap_us);
    if (is_within(excess_us, LONGEST_DELAY_US)) {
        sync->least_gap_us =
            fsk_time_plus(sync->least_gap_us, excess_us < DRIFT_US ? excess_us : DRIFT_US);
    } else if (is_within(excess_us, LONGEST_STALL_US) && sync->outlier_count < TOLERATED_OUTLIERS) {
        sync->outlier_count++;
        return;
    } else {
        sync->least_gap_us = gap_us;
    }
    sync->outlier_count = 0;
    const bool one_clock = is_within(
        sync->least_gap_us, sync->offset_us ? LONGEST_DELAY_US - HYSTERESIS_US : LONGEST_DELAY_US);
    sync->offset_us = one_clock ? 0 : fsk_time_minus(sync->least_gap_us, estimate_delay_us(sync));
}

void fsk_clock_sync_result(fsk_clock_sync *sync, int64_t time_us) {
    sync->has_new_result |= !sync->results.started || time_us != sync->results.latest_us;
    record_time(&sync->results, time_us);
}

void fsk_clock_sync_update(fsk_clock_sync *sync, int64_t time_us) {
    if (fsk_clock_starts(sync->updates.latest_us, time_us)) {
        sync->updates.started = false;
    }
    record_time(&sync->updates, time_us);
    if (sync->has_new_result) {
        sync->has_new_result = false;
        measure_gap(sync, fsk_time_minus(time_us, sync->results.latest_us));
    }
}
