// Chooses the frame rate and the frame times of an animation from a track.
#pragma once

#include "toolkit/track.h"

typedef struct timeline {
    int64_t start_us;
    double fps;
    size_t frame_count;
    /// Two times this close are the same frame: trackers' times have rounding and jitter.
    int64_t slack_us;
} timeline;

/// Zero for `fps` or `duration_ms` takes it from the track, whose frames are in order.
fsk_result timeline_plan(const track *recording, double fps, double max_fps, double duration_ms,
                         timeline *plan, fsk_error *error);

/// The time of frame `index`. If a frame of the track is within `slack_us`, its time is used. Only
/// the track's frames from `first_unplayed` on are considered.
int64_t timeline_time_us(const timeline *plan, size_t index, const track *recording,
                         size_t first_unplayed);
