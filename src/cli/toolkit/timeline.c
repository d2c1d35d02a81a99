#include "toolkit/timeline.h"

#include "toolkit/failure.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_FPS = 30,
    MIN_TRACK_FPS = 5, // A sparser track is a list of poses, not a camera recording.
    STILL_DURATION_MS = 3000,
    MAX_DURATION_MS = 3600000,
};

static int compare_gaps(const void *a, const void *b) {
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

// The median gap finds the camera's rate where frames were dropped, and the whole span refines it.
static fsk_result measure_fps(const track *recording, double span_us, double *fps,
                              fsk_error *error) {
    const size_t count = recording->frame_count - 1;
    int64_t *gaps = calloc(count + 1, sizeof *gaps);
    if (!gaps) {
        return OUT_OF_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        gaps[i] = recording->frames[i + 1].time_us - recording->frames[i].time_us;
    }
    qsort(gaps, count, sizeof *gaps, compare_gaps);
    const int64_t median_us = gaps[count / 2];
    double period_count = 0;
    for (size_t i = 0; i < count && median_us > 0; i++) {
        period_count += round((double)gaps[i] / (double)median_us);
    }
    free(gaps);

    *fps = period_count > 0 ? period_count * 1e6 / span_us : 0;
    if (*fps < MIN_TRACK_FPS) {
        *fps = DEFAULT_FPS;
    } else if (fabs(period_count * 1e6 / round(*fps) - span_us) <= 1000) {
        *fps = round(*fps); // The difference comes from writing whole milliseconds.
    }
    return FSK_OK;
}

fsk_result timeline_plan(const track *recording, double fps, double max_fps, double duration_ms,
                         timeline *plan, fsk_error *error) {
    const int64_t start_us = recording->frames[0].time_us;
    const double span_us =
        (double)(recording->frames[recording->frame_count - 1].time_us - start_us);
    double track_fps = 0;
    TRY(measure_fps(recording, span_us, &track_fps, error));
    if (duration_ms == 0) {
        duration_ms = span_us > 0 ? span_us / 1000 + 1000 / track_fps : STILL_DURATION_MS;
    }
    if (duration_ms > MAX_DURATION_MS) {
        return FAILURE(error, FSK_ERROR_LIMIT,
                       "the track lasts %.0f ms, but the limit is an hour; check that its "
                       "times are milliseconds, or give --duration",
                       duration_ms);
    }
    fps = fmin(fps > 0 ? fps : track_fps, max_fps);
    *plan = (timeline){.start_us = start_us,
                       .fps = fps,
                       .frame_count = (size_t)fmax(round(duration_ms * fps / 1000), 1),
                       .slack_us = llround(1e6 / fmax(fps, track_fps) / 3)};
    return FSK_OK;
}

int64_t timeline_time_us(const timeline *plan, size_t index, const track *recording,
                         size_t first_unplayed) {
    const int64_t even_us = plan->start_us + llround((double)index * 1e6 / plan->fps);
    int64_t time_us = even_us;
    for (size_t i = first_unplayed;
         i < recording->frame_count && recording->frames[i].time_us <= even_us + plan->slack_us;
         i++) {
        if (recording->frames[i].time_us >= even_us - plan->slack_us) {
            time_us = recording->frames[i].time_us;
        }
    }
    return time_us;
}
