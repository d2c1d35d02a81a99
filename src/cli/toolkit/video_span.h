// Where a video's picture starts and ends, and whether the file is whole. It asks ffprobe.
#pragma once

#include <facesticker/core.h>

typedef struct video_span {
    double start_s;  ///< The first frame's timestamp. The sound may start before or after it.
    double length_s; ///< From there; INFINITY if the picture lasts as long as was asked.
    bool is_still;   ///< It has one frame.
} video_span;

/// Fails if the picture ends before `until_s`, counted from the first frame, because the file is
/// cut short or damaged. A pipe can be read only once, so it is taken to be whole.
fsk_result video_span_measure(const char *path, double until_s, video_span *span, fsk_error *error);
