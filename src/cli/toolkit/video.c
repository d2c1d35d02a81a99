#include "toolkit/video.h"

#include "toolkit/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct command_line {
    char *words[64];
    size_t count;
    char text[4 * PATH_MAX];
    size_t text_size;
} command_line;

// One word, whatever the values hold. Paths go behind "file:", or `a:b.mp4` would name a protocol.
PRINTF_LIKE(2) static void add_word(command_line *line, const char *format, ...) {
    char *word = line->text + line->text_size;
    va_list values;
    va_start(values, format);
    vsnprintf(word, PATH_MAX + sizeof "file:", format, values);
    va_end(values);
    line->words[line->count++] = word;
    line->text_size += strlen(word) + 1;
}

// For our own constant options only.
static void add_words(command_line *line, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, " ");
        add_word(line, "%.*s", (int)length, words);
        words += length + (words[length] == ' ');
    }
}

// The pipe takes the place of ffmpeg's stdin or stdout, whichever `replaced` is.
static fsk_result start(const command_line *line, int replaced, video *started, fsk_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return FAILURE(error, FSK_ERROR_FILE, "cannot make a pipe: %s", strerror(errno));
    }
    const bool writes = replaced == STDIN_FILENO;
    const int ours = ends[writes];
    const int theirs = ends[!writes];
    fcntl(ours, F_SETFD, FD_CLOEXEC);
    signal(SIGPIPE, SIG_IGN); // An ffmpeg that gives up is an error to report.

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs, replaced);
    pid_t process = 0;
    const int failure = posix_spawnp(&process, "ffmpeg", &actions, NULL, line->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(theirs);
    if (failure) {
        close(ours);
        return FAILURE(error, FSK_ERROR_UNSUPPORTED,
                       "%s: video needs ffmpeg, which cannot be started (%s); install it, or use "
                       "PNG and JPEG files",
                       started->path, strerror(failure));
    }
    started->process = process;
    started->pipe = fdopen(ours, writes ? "wb" : "rb");
    return started->pipe ? FSK_OK : OUT_OF_MEMORY(error);
}

// Returns whether ffmpeg ended well.
static bool finish(video *running, bool at_once) {
    if (at_once && running->process) {
        kill(running->process, SIGKILL);
    }
    const bool flushed = !running->pipe || fclose(running->pipe) == 0;
    int status = 0;
    const bool waited = !running->process || waitpid(running->process, &status, 0) > 0;
    *running = (video){.path = running->path};
    return flushed && waited && status == 0;
}

fsk_result video_open_reader(const char *path, double start_s, double fps, video *reader,
                             fsk_error *error) {
    *reader = (video){.path = path};
    if (access(path, R_OK) != 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s: cannot read the file: %s", path,
                       strerror(errno));
    }
    command_line line = {0};
    add_words(&line, "ffmpeg -v error -nostdin -i");
    add_word(&line, "file:%s", path);
    // Rounding up gives each moment the last frame that began by then. The padding covers a track
    // that runs a little longer than its video.
    add_words(&line, "-map 0:v:0 -vf");
    add_word(&line,
             "tpad=stop_mode=clone:stop_duration=1,settb=AVTB,setpts=PTS-STARTPTS-(%.6f)/TB,"
             "fps=%.6f:start_time=0:round=up",
             start_s, fps);
    // Each frame's header says how large it is once ffmpeg has obeyed a phone's rotation tag.
    add_words(&line, "-f image2pipe -c:v pam -pix_fmt rgba pipe:1");
    return start(&line, STDOUT_FILENO, reader, error);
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

fsk_result video_read(video *reader, picture *frame, fsk_error *error) {
    int width_px = 0;
    int height_px = 0;
    if (reader->pipe && read_header(reader->pipe, &width_px, &height_px)) {
        if (frame->width_px != width_px || frame->height_px != height_px) {
            picture_destroy(frame);
            TRY(picture_create(width_px, height_px, frame, error));
        }
        if (fread(frame->pixels, picture_size_bytes(frame), 1, reader->pipe) == 1) {
            picture_premultiply(frame);
            return FSK_OK;
        }
    }
    return finish(reader, false) ? FSK_OK
                                 : FAILURE(error, FSK_ERROR_FORMAT,
                                           "%s: ffmpeg cannot read this as a video", reader->path);
}

void video_close_reader(video *reader) {
    finish(reader, true);
}

fsk_result video_open_writer(const output_file *output, const video_format *format, video *writer,
                             fsk_error *error) {
    *writer = (video){.path = output->path};
    command_line line = {0};
    add_words(&line, "ffmpeg -v error -nostdin -y -f rawvideo -pix_fmt rgba -video_size");
    add_word(&line, "%dx%d", format->width_px, format->height_px);
    add_words(&line, "-framerate");
    add_word(&line, "%.6f", format->fps);
    add_words(&line, "-i pipe:0");
    if (format->sound_path && !format->is_gif) {
        add_words(&line, "-ss");
        add_word(&line, "%.6f", format->sound_start_s);
        add_words(&line, "-t");
        add_word(&line, "%.6f", format->duration_s);
        add_words(&line, "-i");
        add_word(&line, "file:%s", format->sound_path);
        add_words(&line, "-map 0:v -map 1:a:0?");
    }
    if (format->is_gif) {
        add_words(&line, "-f gif -vf split[a][b];[a]palettegen[colors];"
                         "[b][colors]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle");
    } else {
        // Players want 4:2:0, which wants even sides.
        add_words(&line, "-f mp4 -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 "
                         "-pix_fmt yuv420p -colorspace bt709 -crf 18 -preset fast "
                         "-movflags +faststart");
    }
    add_word(&line, "file:%s", output->draft_path);
    return start(&line, STDIN_FILENO, writer, error);
}

static fsk_result write_failure(const video *writer, fsk_error *error) {
    return FAILURE(error, FSK_ERROR_FILE, "%s: ffmpeg could not write the video", writer->path);
}

fsk_result video_write(video *writer, const picture *frame, fsk_error *error) {
    const bool written = fwrite(frame->pixels, picture_size_bytes(frame), 1, writer->pipe) == 1;
    return written ? FSK_OK : write_failure(writer, error);
}

fsk_result video_close_writer(video *writer, fsk_result result, fsk_error *error) {
    const bool finished = finish(writer, result != FSK_OK);
    return result != FSK_OK || finished ? result : write_failure(writer, error);
}
