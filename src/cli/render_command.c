// `render`: a pack on a track, as a picture or an animation.
#include "controls.h"
#include "render_compositor.h"
#include "toolkit/timeline.h"
#include "toolkit/video.h"
#include "toolkit/video_span.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_FPS = 240,
    MAX_GIF_FPS = 50,     // Browsers slow down anything faster.
    GIF_LIMIT_MIB = 4096, // ffmpeg holds every frame until it has chosen the colours.
};

typedef struct job {
    const arguments *given;
    const char *input_path, *output_path;
    compositor_options options;
    playback play;
    picture background;
    mask_files masks;
    compositor scene;
    video_span span; ///< Of the input, if that is a video.
    video reader, writer;
    output_file output;
} job;

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number) {
    interrupted = signal_number;
}

static bool has_video_input(const job *work) {
    return work->input_path && !picture_is_named(work->input_path);
}

static bool parse_size(const char *text, compositor_options *options) {
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    options->width_px = (int)width;
    options->height_px = (int)height;
    return *end == '\0' && width > 0 && height > 0 && width <= PICTURE_MAX_SIDE_PX &&
           height <= PICTURE_MAX_SIDE_PX;
}

static int read_options(job *work) {
    const arguments *given = work->given;
    work->input_path = argument_text(given, "input");
    const char *output = work->output_path = argument_text(given, "output");
    work->options = (compositor_options){.mirrored = argument_given(given, "mirror"),
                                         .shows_landmarks = argument_given(given, "landmarks"),
                                         .opaque = !file_has_extension(output, ".png"),
                                         .masks = &work->masks};
    const char *size = argument_text(given, "size");
    if (size && !parse_size(size, &work->options)) {
        return usage_error(given, "--size is '%s', but must be like 720x1280, up to %d a side",
                           size, PICTURE_MAX_SIDE_PX);
    }
    if (picture_is_named(output) && !file_has_extension(output, ".webp")) {
        return argument_given(given, "fps") || argument_given(given, "duration")
                   ? usage_error(given, "--fps and --duration are for .mp4 and .gif; use --time")
                   : EXIT_SUCCESS;
    }
    if (!file_has_extension(output, ".mp4") && !file_has_extension(output, ".gif")) {
        return usage_error(given, "the output '%s' must end in .png, .jpg, .mp4 or .gif", output);
    }
    return argument_given(given, "time")
               ? usage_error(given, "--time is for .png and .jpg; use --duration")
               : EXIT_SUCCESS;
}

static fsk_result check_output(const job *work, fsk_error *error) {
    if (work->input_path) {
        TRY(output_check_input(work->output_path, work->input_path, error));
    }
    TRY(output_check_input(work->output_path, work->play.track_path, error));
    for (size_t i = 0; argument_text_at(work->given, "set", i); i++) {
        const char *path = controls_picture_path(argument_text_at(work->given, "set", i));
        TRY(path ? output_check_input(work->output_path, path, error) : FSK_OK);
    }
    for (uint32_t i = 0; i < work->masks.count; i++) {
        TRY(output_check_input(work->output_path, work->masks.files[i].path, error));
    }
    for (int slot = 0; argument_operand_at(work->given, slot); slot++) {
        TRY(output_check_pack(work->output_path, argument_operand_at(work->given, slot), error));
    }
    return FSK_OK;
}

static fsk_result check_order(const playback *play, fsk_error *error) {
    const fsk_tracking *frames = play->recording.frames;
    for (size_t i = 1; i < play->recording.frame_count; i++) {
        if (frames[i].time_us < frames[i - 1].time_us) {
            return FAILURE(error, FSK_ERROR_FORMAT,
                           "%s: frames[%zu].time_ms is %.15g, earlier than the %.15g before it; "
                           "put the frames in order",
                           play->track_path, i, (double)frames[i].time_us / 1000,
                           (double)frames[i - 1].time_us / 1000);
        }
    }
    return FSK_OK;
}

// The track may come from a scaled copy of the input, but its aspect ratio must be the same.
static fsk_result check_shape(const job *work, fsk_error *error) {
    const track *recording = &work->play.recording;
    const picture *input = &work->background;
    const double stretch = (double)input->width_px * recording->height_px /
                           ((double)input->height_px * recording->width_px);
    if (fabs(log(stretch)) < 0.025) {
        return FSK_OK;
    }
    return FAILURE(error, FSK_ERROR_FORMAT,
                   "%s is %dx%d when upright, but %s was recorded on %dx%d, which is another "
                   "shape; give the picture that was tracked, at any scale, or correct the track's "
                   "width, height or rotation",
                   work->input_path, input->width_px, input->height_px, work->play.track_path,
                   recording->width_px, recording->height_px);
}

static fsk_result fail_too_short(const job *work, fsk_error *error) {
    return FAILURE(error, FSK_ERROR_FORMAT,
                   "%s: the video ends too early for %s, whose times must count from the video's "
                   "first frame",
                   work->input_path, work->play.track_path);
}

// Finds out whether the video has frames up to `until_us`. If it is whole but shorter, its last
// frame is held.
static fsk_result measure_video(job *work, int64_t until_us, fsk_error *error) {
    const track *recording = &work->play.recording;
    const double first_s = (double)recording->frames[0].time_us / 1e6;
    const double last_s = (double)recording->frames[recording->frame_count - 1].time_us / 1e6;
    const video_span *span = &work->span;
    TRY(video_span_measure(work->input_path, (double)until_us / 1e6, &work->span, error));
    if (first_s > span->length_s + 1) {
        return fail_too_short(work, error);
    }
    if (!span->is_still && last_s > span->length_s + 0.1) {
        fprintf(stderr,
                "facesticker: warning: %s ends at %.0f ms, before the track's last frame at %.0f "
                "ms; its last picture is held\n",
                work->input_path, span->length_s * 1000, last_s * 1000);
    }
    return FSK_OK;
}

// Reads the picture at `from_us`. A video then goes on at `fps`, and is needed up to `until_us`.
static fsk_result read_background(job *work, int64_t from_us, int64_t until_us, double fps,
                                  fsk_error *error) {
    TRY(mask_files_open(&work->masks, (double)from_us / 1e6, (double)until_us / 1e6, fps, error));
    if (!has_video_input(work)) {
        if (work->input_path) {
            TRY(picture_read(work->input_path, &work->background, error));
            picture_premultiply(&work->background);
        }
        return FSK_OK;
    }
    TRY(measure_video(work, until_us, error));
    const double start_s = fmin((double)from_us / 1e6, work->span.length_s);
    TRY(video_open_reader(work->input_path, start_s, fps, &work->reader, error));
    TRY(video_read(&work->reader, &work->background, error));
    return work->background.pixels ? FSK_OK : fail_too_short(work, error);
}

static fsk_result open_compositor(job *work, fsk_error *error) {
    if (work->background.pixels) {
        TRY(check_shape(work, error));
    }
    return compositor_open(&work->options, &work->play, &work->background, &work->scene, error);
}

static fsk_result render_picture(job *work, fsk_error *error) {
    const track *recording = &work->play.recording;
    const int64_t first_us = recording->frames[0].time_us;
    const int64_t last_us = recording->frames[recording->frame_count - 1].time_us;
    const int64_t time_us = argument_given(work->given, "time")
                                ? llround(argument_number(work->given, "time", 0) * 1000)
                                : last_us;
    if (time_us < first_us) {
        fprintf(stderr,
                "facesticker: warning: %s has no faces until its first frame, at %.15g ms\n",
                work->play.track_path, (double)first_us / 1000);
    }
    const int64_t slack_us = 1000; // A track's 83 ms means the video's frame at 83.3.
    TRY(read_background(work, time_us + slack_us, time_us + slack_us, 1000, error));
    video_close_reader(&work->reader);
    TRY(open_compositor(work, error));
    TRY(playback_advance(&work->play, time_us, error));
    TRY(compositor_draw(&work->scene, &work->play, &work->background, error));
    return picture_write(&work->scene.result, work->output_path, error);
}

// Prints nothing for the first two seconds. Then it updates one line on a terminal, or adds a line
// to a log every five seconds.
static void report_progress(size_t done, size_t total, time_t started, time_t *reported) {
    const bool to_terminal = isatty(STDERR_FILENO);
    const time_t now = time(NULL);
    const bool is_due = *reported == started ? now - started >= 2
                                             : to_terminal || done == total || now - *reported >= 5;
    if (is_due) {
        fprintf(stderr, "Rendering frame %zu of %zu%c", done, total,
                to_terminal && done < total ? '\r' : '\n');
        *reported = now;
    }
}

static fsk_result write_frames(job *work, const timeline *plan, fsk_error *error) {
    playback *play = &work->play;
    const time_t started = time(NULL);
    time_t reported = started;
    for (size_t i = 0; i < plan->frame_count && !interrupted; i++) {
        if (i > 0) {
            TRY(mask_files_advance(&work->masks, error));
            TRY(video_read(&work->reader, &work->background, error));
        }
        const int64_t time_us = timeline_time_us(plan, i, &play->recording, play->played_count);
        TRY(playback_advance(play, time_us, error));
        TRY(compositor_draw(&work->scene, play, &work->background, error));
        TRY(video_write(&work->writer, &work->scene.result, error));
        report_progress(i + 1, plan->frame_count, started, &reported);
    }
    return interrupted ? FAILURE(error, FSK_ERROR_CANCELLED, "interrupted") : FSK_OK;
}

static fsk_result render_animation(job *work, fsk_error *error) {
    const bool is_gif = file_has_extension(work->output_path, ".gif");
    timeline plan;
    TRY(timeline_plan(&work->play.recording, argument_number(work->given, "fps", 0),
                      is_gif ? MAX_GIF_FPS : MAX_FPS, argument_number(work->given, "duration", 0),
                      &plan, error));
    const int64_t from_us = plan.start_us + plan.slack_us;
    const int64_t until_us = from_us + llround((double)(plan.frame_count - 1) * 1e6 / plan.fps);
    TRY(read_background(work, from_us, until_us, plan.fps, error));
    TRY(open_compositor(work, error));

    const picture *frame = &work->scene.result;
    const double raw_mib = (double)picture_size_bytes(frame) * (double)plan.frame_count / (1 << 20);
    if (is_gif && raw_mib > GIF_LIMIT_MIB) {
        return FAILURE(error, FSK_ERROR_LIMIT,
                       "%s: this GIF needs %.0f MiB of memory, and the limit is %d; write an MP4, "
                       "or lower --size, --fps or --duration",
                       work->output_path, raw_mib, GIF_LIMIT_MIB);
    }
    const video_format format = {.is_gif = is_gif,
                                 .width_px = frame->width_px,
                                 .height_px = frame->height_px,
                                 .fps = plan.fps,
                                 .duration_s = (double)plan.frame_count / plan.fps,
                                 .sound_path = has_video_input(work) ? work->input_path : NULL,
                                 .sound_start_s = work->span.start_s + (double)plan.start_us / 1e6};
    // From here on an interrupt must remove the temporary file.
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    TRY(output_open(work->output_path, &work->output, error));
    TRY(video_open_writer(&work->output, &format, &work->writer, error));
    return write_frames(work, &plan, error);
}

static fsk_result render(job *work, fsk_error *error) {
    TRY(check_output(work, error));
    TRY(check_order(&work->play, error));
    fsk_result result = picture_is_named(work->output_path) ? render_picture(work, error)
                                                            : render_animation(work, error);
    video_close_reader(&work->reader);
    result = video_close_writer(&work->writer, result, error);
    result = output_close(&work->output, result, error);
    compositor_close(&work->scene);
    picture_destroy(&work->background);
    mask_files_close(&work->masks);
    if (interrupted) {
        signal(interrupted, SIG_DFL);
        raise(interrupted);
    }
    return result;
}

static int run(const arguments *given) {
    job work = {.given = given};
    int status = read_options(&work);
    status = status == EXIT_SUCCESS ? mask_files_parse(given, &work.masks) : status;
    if (status == EXIT_SUCCESS) {
        status = playback_open(given, &work.play);
    }
    if (status == EXIT_SUCCESS) {
        fsk_error error;
        status = exit_code(render(&work, &error), &error);
    }
    playback_close(&work.play);
    return status;
}

const command render_command = {
    .name = "render",
    .operand = "PACK",
    .max_operands = FSK_SLOT_COUNT,
    .summary = "Draw packs on a track, into a picture or an animation",
    .details =
        "The PACKs fill slots 0, 1 and so on.\n"
        "A picture shows the track played up to --time, with its last faces held; without\n"
        "--input, a PNG is transparent. An animation shows the whole track, and needs ffmpeg.\n\n"
        "  facesticker render assets/packs/cat -t assets/face.json -i assets/face.png -o cat.png\n"
        "  facesticker render assets/packs/cat -t assets/demo.json -i assets/demo.mp4 -o cat.gif\n",
    .options =
        {
            PLAYBACK_OPTIONS,
            {"input", "FILE", "the picture or video that was tracked, to draw on", .letter = 'i'},
            {"mask", "NAME=FILE", "a grey picture or video that covers the input; repeatable",
             .repeats = true},
            {"output", "FILE", "a .png, .jpg, .mp4 or .gif", 'o', .required = true},
            {"time", "MS", "a picture's time (default: the track's last frame)",
             .type = OPTION_NUMBER, .max = TRACK_MAX_TIME_MS},
            {"duration", "MS", "an animation's length (default: the track's; 3000 for a still)",
             .type = OPTION_NUMBER, .min = 1, .max = 3600000},
            {"fps", "N", "an animation's rate (default: the track's; 30 for a still)",
             .type = OPTION_NUMBER, .min = 1, .max = MAX_FPS},
            {.name = "size", "WxH", "the output's size, which the picture fills"},
            {.name = "mirror", .help = "flip the picture, as a front camera's preview does"},
            {.name = "landmarks", .help = "mark the track's points"},
        },
    .run = run,
};
