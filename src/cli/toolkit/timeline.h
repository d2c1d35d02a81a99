// When the frames of an animation fall, given a track.
#ifndef TOOLKIT_TIMELINE_H
#define TOOLKIT_TIMELINE_H

#include "toolkit/track.h"

typedef struct timeline {
    int64_t start_us;
    double fps;
    size_t frame_count;
    /// How far apart two times may be and mean one frame: trackers round and jitter.
    int64_t slack_us;
} timeline;

/// Zero for `fps` or `duration_ms` takes it from the track, whose frames are in order.
fsk_result timeline_plan(const track *recording, double fps, double most_fps, double duration_ms,
                         timeline *plan, fsk_error *error);

/// The time of a frame: that of the track's own where one falls within the slack. Only the track's
/// frames from `first_unplayed` on are looked at.
int64_t timeline_time_us(const timeline *plan, size_t index, const track *recording,
                         size_t first_unplayed);

#endif
