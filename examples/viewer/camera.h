// Simulates a camera and its tracker: plays a track in a loop, with the picture or video that it
// was made from. Its clock never goes back.
#pragma once

#include "toolkit/timeline.h"
#include "toolkit/video.h"

typedef struct camera {
    picture image;
    fsk_tracking faces;
    int64_t time_us;

    track recording;
    timeline plan;
    const char *video_path; ///< NULL for a picture.
    video reader;
    size_t shown_count;  ///< Frames since the start.
    size_t played_count; ///< Of the track's frames, in this pass of the loop.
} camera;

/// Without a `picture_path`, the image is grey. Close the camera also after a failure.
fsk_result camera_open(const char *track_path, const char *picture_path, camera *opened,
                       fsk_error *error);

/// Moves on to the next frame, or to the first.
fsk_result camera_next(camera *source, fsk_error *error);
void camera_close(camera *source);
