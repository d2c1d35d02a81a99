#include "new/animation.h"

#include "toolkit/video.h"
#include "toolkit/video_span.h"

#include <cJSON.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct timing {
    int count;
    double starts_s[ANIMATION_MAX_FRAMES + 2]; ///< And then the end of the last.
    const char *decoder;
} timing;

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// ffprobe gives numbers as text. NAN if it gives none.
static double number_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? strtod(text, NULL) : NAN;
}

static void read_timing(const cJSON *report, timing *found) {
    double end_s = 0;
    const cJSON *packets = cJSON_GetObjectItem(report, "packets");
    for (const cJSON *packet = packets ? packets->child : NULL;
         packet && found->count <= ANIMATION_MAX_FRAMES; packet = packet->next) {
        // A trimmed video keeps packets before its start, which are decoded but not shown.
        const char *flags = cJSON_GetStringValue(cJSON_GetObjectItem(packet, "flags"));
        if (!flags || !strchr(flags, 'D')) {
            const double given_s = number_in(packet, "pts_time");
            const double start_s = found->starts_s[found->count++] =
                isnan(given_s) ? end_s : given_s;
            end_s = fmax(end_s, start_s + fmax(number_in(packet, "duration_time"), 0));
        }
    }
    qsort(found->starts_s, (size_t)found->count, sizeof(double), compare_times);
    found->starts_s[found->count] = end_s;

    // ffmpeg's own decoders for these two drop the alpha.
    const cJSON *stream = cJSON_GetArrayItem(cJSON_GetObjectItem(report, "streams"), 0);
    const char *codec = cJSON_GetStringValue(cJSON_GetObjectItem(stream, "codec_name"));
    if (codec && number_in(cJSON_GetObjectItem(stream, "tags"), "alpha_mode") == 1) {
        found->decoder = strcmp(codec, "vp9") == 0   ? "libvpx-vp9"
                         : strcmp(codec, "vp8") == 0 ? "libvpx"
                                                     : NULL;
    }
}

static fsk_result probe(const char *path, timing *found, fsk_error *error) {
    command_line line = {0};
    command_line_add_words(&line,
                           "ffprobe -v error -select_streams v:0 -of json=compact=1 "
                           "-read_intervals %+#2100 -show_entries "
                           "packet=pts_time,duration_time,flags:stream=codec_name:stream_tags");
    command_line_add_word(&line, "file:%s", path);
    process ffprobe = {0};
    TRY(process_start(&line, STDOUT_FILENO, NULL, path, &ffprobe, error));
    char *text = NULL;
    size_t capacity = 0;
    cJSON *report = getdelim(&text, &capacity, '\0', ffprobe.pipe) > 0 ? cJSON_Parse(text) : NULL;
    read_timing(report, found);
    cJSON_Delete(report);
    free(text);
    if (!process_finish(&ffprobe, false) || found->count == 0) {
        return FAILURE(error, FSK_ERROR_FORMAT,
                       "%s: is not a picture, a model, or an animation that ffmpeg can read", path);
    }
    if (found->count > ANIMATION_MAX_FRAMES) {
        return FAILURE(error, FSK_ERROR_LIMIT,
                       "%s: has more than the limit of %d frames; shorten it", path,
                       ANIMATION_MAX_FRAMES);
    }
    return FSK_OK;
}

fsk_result animation_read(const char *path, frame_visitor *visit, void *user, fsk_error *error) {
    timing found = {0};
    video_span span;
    video reader;
    TRY(probe(path, &found, error));
    TRY(video_span_measure(path, INFINITY, &span, error));
    TRY(video_open_frames(path, found.decoder, &reader, error));
    picture frame = {0};
    bool has_ended = false;
    double duration_ms = 100; // A frame whose own is unknown lasts as long as the one before it.
    fsk_result result = video_read_frame(&reader, &frame, &has_ended, error);
    for (int index = 0; result == FSK_OK && !has_ended; index++) {
        const double own_ms =
            index < found.count ? 1000 * (found.starts_s[index + 1] - found.starts_s[index]) : 0;
        duration_ms = own_ms > 0 ? own_ms : duration_ms;
        result = visit(user, &frame, duration_ms, error);
        result = result == FSK_OK ? video_read_frame(&reader, &frame, &has_ended, error) : result;
    }
    picture_destroy(&frame);
    video_close_reader(&reader);
    return result;
}
