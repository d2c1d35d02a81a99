// Video in and out, through ffmpeg.
#pragma once

#include "toolkit/file.h"
#include "toolkit/picture.h"
#include "toolkit/process.h"

/// All zero when none is open.
typedef struct video {
    const char *path;
    process ffmpeg;
} video;

/// Gives upright frames at `fps`, each the one that shows at its time, from `start_s` on. Times
/// count from the first frame.
fsk_result video_open_reader(const char *path, double start_s, double fps, video *reader,
                             fsk_error *error);

/// Gives each of the file's own frames once, with straight alpha. `decoder` may be NULL.
fsk_result video_open_frames(const char *path, const char *decoder, video *reader,
                             fsk_error *error);

/// Fills `frame`, and allocates it if it is zeroed. After the end, sets `*has_ended` instead.
fsk_result video_read_frame(video *reader, picture *frame, bool *has_ended, fsk_error *error);

/// Fills `frame` with premultiplied pixels, and allocates it if it is zeroed. After the video's
/// end, leaves it unchanged.
fsk_result video_read(video *reader, picture *frame, fsk_error *error);
void video_close_reader(video *reader);

typedef struct video_format {
    bool is_gif; ///< Otherwise MP4.
    int width_px, height_px;
    double fps, duration_s;
    const char *sound_path; ///< Optional: a video whose sound, if it has any, goes into an MP4.
    double sound_start_s;   ///< The timestamp in that file which goes with the first frame.
} video_format;

/// Writes to the output's temporary file. An MP4's odd side gains one pixel.
fsk_result video_open_writer(const output_file *output, const video_format *format, video *writer,
                             fsk_error *error);
fsk_result video_write(video *writer, const picture *frame, fsk_error *error);

/// Waits for the file if `result` is FSK_OK, and returns the first failure.
fsk_result video_close_writer(video *writer, fsk_result result, fsk_error *error);
