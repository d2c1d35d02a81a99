#include "camera.h"

#include "toolkit/failure.h"
#include "toolkit/paint.h"

#include <math.h>

enum {
    MAX_FPS = 60
};

fsk_result camera_open(const char *track_path, const char *picture_path, camera *opened,
                       fsk_error *error) {
    *opened = (camera){0};
    TRY(track_read(track_path, &opened->recording, error));
    TRY(timeline_plan(&opened->recording, 0, MAX_FPS, 0, &opened->plan, error));
    if (picture_path && picture_is_named(picture_path)) {
        TRY(picture_read(picture_path, &opened->image, error));
    } else {
        TRY(picture_create(1, 1, &opened->image, error));
        paint_box(&opened->image, 0, 0, 1, 1, 0x606870FF);
        opened->video_path = picture_path;
    }
    return FSK_OK;
}

static fsk_result restart_loop(camera *source, fsk_error *error) {
    source->played_count = 0;
    video_close_reader(&source->reader);
    const double start_s = (double)(source->plan.start_us + source->plan.slack_us) / 1e6;
    return source->video_path ? video_open_reader(source->video_path, start_s, source->plan.fps,
                                                  &source->reader, error)
                              : FSK_OK;
}

fsk_result camera_next(camera *source, fsk_error *error) {
    const size_t index = source->shown_count % source->plan.frame_count;
    if (index == 0) {
        TRY(restart_loop(source, error));
    }
    const track *recording = &source->recording;
    const int64_t due_us = timeline_time_us(&source->plan, index, recording, source->played_count);
    while (source->played_count < recording->frame_count &&
           recording->frames[source->played_count].time_us <= due_us) {
        source->faces = recording->frames[source->played_count++];
    }
    source->time_us = llround((double)source->shown_count++ * 1e6 / source->plan.fps);
    source->faces.time_us = source->time_us;
    return video_read(&source->reader, &source->image, error);
}

void camera_close(camera *source) {
    video_close_reader(&source->reader);
    picture_destroy(&source->image);
    track_destroy(&source->recording);
}
