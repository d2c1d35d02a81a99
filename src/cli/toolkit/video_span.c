// ffmpeg ends with success when a file is cut short, so ffprobe's frames are compared with what
// the file's header states.
#include "toolkit/video_span.h"

#include "toolkit/process.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// What one run of ffprobe found. Times are the file's own timestamps.
typedef struct scan {
    size_t frame_count;
    double first_s, end_s; ///< Of the frames that were decoded.
    bool reached;          ///< One of them lasts past the time that was asked for.
    // Set only if `reached` is false.
    double header_end_s;  ///< NAN if the header does not say.
    bool lacks_packets;   ///< The header lists more than could be read.
    char first_error[96]; ///< ffprobe's first error, or "".
} scan;

// From a line such as "frame|key=1.5|other=N/A". NAN if there is no such number.
static double find_number(const char *line, const char *key) {
    const char *found = strstr(line, key);
    if (!found) {
        return NAN;
    }
    const char *text = found + strlen(key);
    char *end = NULL;
    const double number = strtod(text, &end);
    return end == text ? NAN : *end == '/' ? number / strtod(end + 1, NULL) : number;
}

static void parse_frame(const char *line, scan *found) {
    const double time_s = find_number(line, "|best_effort_timestamp_time=");
    const double start_s = isnan(time_s) ? found->end_s : time_s; // A raw stream has no times.
    if (found->frame_count++ == 0) {
        found->first_s = start_s;
    }
    // The key is pkt_duration_time before FFmpeg 6.
    found->end_s = start_s + fmax(find_number(line, "duration_time="), 0);
}

static void parse_stream(const char *line, scan *found) {
    const double listed_count = find_number(line, "|nb_frames=");
    found->lacks_packets = find_number(line, "|nb_read_packets=") < listed_count;
    // For an AVI, `duration` is a guess from the file's size, and a frame is one tick.
    const double ticks_s = listed_count * find_number(line, "|time_base=");
    found->header_end_s =
        find_number(line, "|start_time=") + fmax(find_number(line, "|duration="), ticks_s);
}

// A line is like "[mov,mp4 @ 0x55a0] moov atom not found".
static void read_first_error(FILE *log, scan *found) {
    char line[256] = "";
    rewind(log);
    if (fgets(line, sizeof line, log)) {
        const char *source_end = line[0] == '[' ? strstr(line, "] ") : NULL;
        const char *text = source_end ? source_end + 2 : line;
        snprintf(found->first_error, sizeof found->first_error, "%.*s", (int)strcspn(text, "\n"),
                 text);
    }
}

// Decodes up to `until_s`: from the start, or with `seeks` from the key frame before that time.
static fsk_result run_scan(const char *path, double until_s, bool seeks, scan *found,
                           fsk_error *error) {
    *found = (scan){.header_end_s = NAN};
    command_line line = {0};
    command_line_add_words(
        &line, "ffprobe -v error -threads 0 -select_streams v:0 -count_packets -of compact "
               "-show_entries frame=best_effort_timestamp_time,duration_time,pkt_duration_time:"
               "stream=start_time,duration,time_base,nb_frames,nb_read_packets");
    if (seeks) {
        command_line_add_word(&line, "-read_intervals");
        command_line_add_word(&line, "%.6f", until_s);
    }
    command_line_add_word(&line, "file:%s", path);
    FILE *log = tmpfile();
    if (!log) {
        return FAILURE(error, FSK_ERROR_FILE, "cannot make a temporary file: %s", strerror(errno));
    }
    process ffprobe = {0};
    const fsk_result result = process_start(&line, STDOUT_FILENO, log, path, &ffprobe, error);
    char text[512];
    while (result == FSK_OK && !found->reached && fgets(text, sizeof text, ffprobe.pipe)) {
        if (strstr(text, "frame|") == text) {
            parse_frame(text, found);
            found->reached = found->end_s > until_s;
        } else if (strstr(text, "stream|") == text) {
            parse_stream(text, found);
        }
    }
    process_finish(&ffprobe, found->reached);
    read_first_error(log, found);
    fclose(log);
    return result;
}

// No single symptom proves it. A complete video gives errors if it starts between key frames, lacks
// packets if it was trimmed without encoding, and has a later end in its header if its last frame
// is shown for long.
static bool is_cut_short(const scan *whole) {
    const double missing_s = whole->header_end_s - whole->end_s;
    return (whole->first_error[0] && (isnan(missing_s) || missing_s > 0.002)) ||
           (whole->lacks_packets && missing_s > 0.1);
}

fsk_result video_span_measure(const char *path, double until_s, video_span *span,
                              fsk_error *error) {
    *span = (video_span){.length_s = INFINITY};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return FSK_OK;
    }
    scan found;
    TRY(run_scan(path, -INFINITY, false, &found, error));
    if (found.frame_count == 0) {
        return FAILURE(
            error, FSK_ERROR_FORMAT,
            "%s: ffmpeg cannot read this as a video; it is cut short, damaged or another "
            "kind of file (%s)",
            path, found.first_error[0] ? found.first_error : "it has no picture");
    }
    span->start_s = found.first_s;
    const double goal_s = span->start_s + until_s;
    if (found.end_s <= goal_s) {
        TRY(run_scan(path, goal_s, true, &found, error));
    }
    // Seeking is quick, but it can fail in an undamaged file.
    if (!found.reached) {
        TRY(run_scan(path, goal_s, false, &found, error));
    }
    if (found.reached) {
        return FSK_OK;
    }
    span->length_s = found.end_s - span->start_s;
    span->is_still = found.frame_count == 1;
    if (is_cut_short(&found)) {
        return FAILURE(error, FSK_ERROR_FORMAT,
                       "%s: the video is cut short or damaged, and its picture ends at %.0f ms; "
                       "copy or export it again (%s)",
                       path, span->length_s * 1000,
                       found.first_error[0] ? found.first_error
                                            : "frames that it lists are missing");
    }
    return FSK_OK;
}
