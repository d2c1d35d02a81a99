#include "toolkit/video.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

fsk_result video_open_reader(const char *path, double start_s, double fps, video *reader,
                             fsk_error *error) {
    *reader = (video){.path = path};
    if (access(path, R_OK) != 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: cannot read the file: %s", path,
                       strerror(errno));
    }
    command_line line = {0};
    command_line_add_words(&line, "ffmpeg -v error -nostdin -i");
    command_line_add_word(&line, "file:%s", path);
    // Rounding up selects the last frame that started by each time. The padding covers a track that
    // runs a little longer than its video.
    command_line_add_words(&line, "-map 0:v:0 -vf");
    command_line_add_word(
        &line,
        "tpad=stop_mode=clone:stop_duration=1,settb=AVTB,setpts=PTS-STARTPTS-(%.6f)/TB,"
        "fps=%.6f:start_time=0:round=up",
        start_s, fps);
    // Each frame's header gives its size after ffmpeg has applied the video's rotation tag.
    command_line_add_words(&line, "-f image2pipe -c:v pam -pix_fmt rgba pipe:1");
    return process_start(&line, STDOUT_FILENO, NULL, path, &reader->ffmpeg, error);
}

fsk_result video_open_frames(const char *path, const char *decoder, video *reader,
                             fsk_error *error) {
    *reader = (video){.path = path};
    command_line line = {0};
    command_line_add_words(&line, "ffmpeg -v error -xerror -nostdin");
    if (decoder) {
        command_line_add_words(&line, "-c:v");
        command_line_add_words(&line, decoder);
    }
    command_line_add_words(&line, "-i");
    command_line_add_word(&line, "file:%s", path);
    command_line_add_words(
        &line, "-map 0:v:0 -vf settb=1,setpts=N -r 1 -f image2pipe -c:v pam -pix_fmt rgba pipe:1");
    return process_start(&line, STDOUT_FILENO, NULL, path, &reader->ffmpeg, error);
}

static bool read_header(FILE *stream, int *width_px, int *height_px) {
    char line[80];
    while (fgets(line, sizeof line, stream)) {
        const int value = (int)strtol(line + strcspn(line, " "), NULL, 10);
        if (strstr(line, "WIDTH")) {
            *width_px = value;
        } else if (strstr(line, "HEIGHT")) {
            *height_px = value;
        } else if (strstr(line, "ENDHDR")) {
            return true;
        }
    }
    return false;
}

fsk_result video_read_frame(video *reader, picture *frame, bool *has_ended, fsk_error *error) {
    *has_ended = false;
    int width_px = 0;
    int height_px = 0;
    if (reader->ffmpeg.pipe && read_header(reader->ffmpeg.pipe, &width_px, &height_px)) {
        if (frame->width_px != width_px || frame->height_px != height_px) {
            picture_destroy(frame);
            TRY(picture_create(width_px, height_px, frame, error));
        }
        if (fread(frame->pixels, picture_size_bytes(frame), 1, reader->ffmpeg.pipe) == 1) {
            return FSK_OK;
        }
    }
    *has_ended = true;
    return process_finish(&reader->ffmpeg, false)
               ? FSK_OK
               : FAILURE(error, FSK_ERROR_FORMAT, "%s: ffmpeg cannot read this as a video",
                         reader->path);
}

fsk_result video_read(video *reader, picture *frame, fsk_error *error) {
    bool has_ended = false;
    TRY(video_read_frame(reader, frame, &has_ended, error));
    if (!has_ended) {
        picture_premultiply(frame);
    }
    return FSK_OK;
}

void video_close_reader(video *reader) {
    process_finish(&reader->ffmpeg, true);
}

// With -copyts the sound keeps the file's own timestamps. What comes before the start is dropped,
// and silence fills in wherever the sound starts late, has a gap or ends early.
static void add_sound(command_line *line, const video_format *format) {
    command_line_add_words(line, "-copyts -i");
    command_line_add_word(line, "file:%s", format->sound_path);
    command_line_add_words(line, "-map 0:v -map 1:a:0? -af");
    command_line_add_word(line,
                          "asetpts=PTS-(%.6f)/TB,atrim=start=0,aresample=async=1:first_pts=0,apad,"
                          "atrim=end=%.6f",
                          format->sound_start_s, format->duration_s);
}

fsk_result video_open_writer(const output_file *output, const video_format *format, video *writer,
                             fsk_error *error) {
    *writer = (video){.path = output->path};
    command_line line = {0};
    command_line_add_words(&line,
                           "ffmpeg -v error -nostdin -y -f rawvideo -pix_fmt rgba -video_size");
    command_line_add_word(&line, "%dx%d", format->width_px, format->height_px);
    command_line_add_words(&line, "-framerate");
    command_line_add_word(&line, "%.6f", format->fps);
    command_line_add_words(&line, "-i pipe:0");
    if (format->sound_path && !format->is_gif) {
        add_sound(&line, format);
    }
    if (format->is_gif) {
        command_line_add_words(
            &line, "-f gif -vf split[a][b];[a]palettegen[colors];"
                   "[b][colors]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle");
    } else {
        // Video players need 4:2:0, which needs an even width and height.
        command_line_add_words(
            &line, "-f mp4 -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 "
                   "-pix_fmt yuv420p -colorspace bt709 -crf 18 -preset fast "
                   "-movflags +faststart");
    }
    command_line_add_word(&line, "file:%s", output->temp_path);
    return process_start(&line, STDIN_FILENO, NULL, writer->path, &writer->ffmpeg, error);
}

static fsk_result write_failure(const video *writer, fsk_error *error) {
    return FAILURE(error, FSK_ERROR_FILE, "%s: ffmpeg could not write the video", writer->path);
}

fsk_result video_write(video *writer, const picture *frame, fsk_error *error) {
    const bool written =
        fwrite(frame->pixels, picture_size_bytes(frame), 1, writer->ffmpeg.pipe) == 1;
    return written ? FSK_OK : write_failure(writer, error);
}

fsk_result video_close_writer(video *writer, fsk_result result, fsk_error *error) {
    const bool finished = process_finish(&writer->ffmpeg, result != FSK_OK);
    return result != FSK_OK || finished ? result : write_failure(writer, error);
}
