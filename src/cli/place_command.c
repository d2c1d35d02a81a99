// `place`: where the stickers land, as one line of JSON for each frame of a track.
#include "playback.h"

#include <cJSON.h>

#include <math.h>
#include <stdio.h>

static const char *const event_names[] = {
    [FSK_EVENT_TRIGGER_ENDED] = "triggerEnded",
    [FSK_EVENT_SEQUENCE_ENDED] = "sequenceEnded",
    [FSK_EVENT_SOUND_START] = "soundStart",
    [FSK_EVENT_SOUND_STOP] = "soundStop",
    [FSK_EVENT_QUEUE_FULL] = "queueFull",
    [FSK_EVENT_PICKED] = "picked",
    [FSK_EVENT_MARKER] = "marker",
};

// Rounds away digits beyond a float's precision. Adding zero turns -0 into 0.
static double rounded(float value, double steps_in_one) {
    return round(value * steps_in_one) / steps_in_one + 0.0;
}

static cJSON *add_object(cJSON *list) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

static void add_face_id(cJSON *object, bool on_face, int64_t id) {
    cJSON_AddItemToObject(object, "face",
                          on_face ? cJSON_CreateNumber((double)id) : cJSON_CreateNull());
}

typedef struct event_list {
    cJSON *events;
    bool names_slots;
} event_list;

static void add_event(void *user, const fsk_event *event) {
    const event_list *list = user;
    const bool begins = event->type == FSK_EVENT_TRIGGER_BEGAN;
    if (!begins && (event->type >= COUNT_OF(event_names) || !event_names[event->type])) {
        return;
    }
    cJSON *object = add_object(list->events);
    cJSON_AddStringToObject(object, "type", begins ? event->name : event_names[event->type]);
    add_face_id(object, event->on_face, event->face_id);
    if (event->type == FSK_EVENT_TRIGGER_ENDED) {
        cJSON_AddStringToObject(object, "trigger", event->name);
    }
    if (event->type == FSK_EVENT_PICKED || event->type == FSK_EVENT_MARKER) {
        cJSON_AddStringToObject(object, "name", event->name);
        cJSON_AddNumberToObject(object, "result", event->result);
    }
    if (event->node >= 0) {
        cJSON_AddNumberToObject(object, "node", event->node);
    }
    if (list->names_slots && event->slot >= 0) {
        cJSON_AddNumberToObject(object, "slot", event->slot);
    }
}

static void add_faces(cJSON *faces, const fsk_player *player, bool with_signals) {
    fsk_face_state face = FSK_INIT(fsk_face_state);
    for (size_t i = 0; fsk_player_get_face(player, i, &face); i++) {
        cJSON *object = add_object(faces);
        cJSON_AddNumberToObject(object, "id", (double)face.id);
        cJSON_AddNumberToObject(object, "yaw", rounded(face.yaw, 1e6));
        cJSON_AddNumberToObject(object, "pitch", rounded(face.pitch, 1e6));
        cJSON_AddNumberToObject(object, "roll", rounded(face.roll, 1e6));
        cJSON *signals = with_signals ? cJSON_AddObjectToObject(object, "signals") : NULL;
        for (int k = 0; signals && k < FSK_SIGNAL_COUNT; k++) {
            if (face.available_signals >> k & 1) {
                cJSON_AddNumberToObject(signals, fsk_signal_name(k), rounded(face.signals[k], 1e3));
            }
        }
    }
}

static void add_quads(cJSON *quads, const fsk_draw_list *list) {
    for (uint32_t i = 0; i < list->placements.count; i++) {
        const fsk_placement *placed = FSK_ITEM(fsk_placement, list->placements, i);
        cJSON *object = add_object(quads);
        cJSON_AddNumberToObject(object, "node", placed->node);
        add_face_id(object, placed->on_face, placed->face_id);
        cJSON_AddNumberToObject(object, "frame", placed->frame);
        cJSON *corners = cJSON_AddArrayToObject(object, "corners");
        for (int k = 0; k < 4; k++) {
            const double corner[2] = {rounded(placed->corners_px[k][0], 1e4),
                                      rounded(placed->corners_px[k][1], 1e4)};
            cJSON_AddItemToArray(corners, cJSON_CreateDoubleArray(corner, 2));
        }
        cJSON_AddNumberToObject(object, "opacity", rounded(placed->opacity, 1e4));
        cJSON_AddNumberToObject(object, "slot", placed->slot);
    }
}

static fsk_result print_next_frame(playback *play, bool with_signals, cJSON *line, FILE *stream,
                                   fsk_error *error) {
    const int64_t time_us = play->recording.frames[play->played_count].time_us;
    cJSON_AddNumberToObject(line, "time_ms", (double)time_us / 1000);
    cJSON *faces = cJSON_AddArrayToObject(line, "faces");
    cJSON *quads = cJSON_AddArrayToObject(line, "quads");
    event_list events = {cJSON_AddArrayToObject(line, "events"), play->packs[1] != NULL};
    play->user = &events;
    play->on_event = add_event;

    const fsk_view view = playback_view(play);
    const fsk_result result = playback_step(play, error);
    play->user = NULL;
    TRY(result);
    TRY(fsk_player_build(play->player, &view, play->list, error));
    add_faces(faces, play->player, with_signals);
    add_quads(quads, play->list);

    char *text = cJSON_PrintUnformatted(line);
    const bool printed = text && fprintf(stream, "%s\n", text) > 0;
    cJSON_free(text);
    return printed ? FSK_OK : OUT_OF_MEMORY(error);
}

// The output is buffered, so that an error late in the track prints no partial result.
static fsk_result print_track(playback *play, bool with_signals, fsk_error *error) {
    char *lines = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&lines, &size);
    if (!stream) {
        return OUT_OF_MEMORY(error);
    }
    fsk_result result = FSK_OK;
    while (result == FSK_OK && play->played_count < play->recording.frame_count) {
        cJSON *line = cJSON_CreateObject();
        result = print_next_frame(play, with_signals, line, stream, error);
        cJSON_Delete(line);
    }
    fclose(stream);
    if (result == FSK_OK) {
        fwrite(lines, 1, size, stdout);
    }
    free(lines);
    return result;
}

static int run(const arguments *given) {
    playback play;
    int status = playback_open(given, &play);
    if (status == EXIT_SUCCESS) {
        fsk_error error;
        status = exit_code(print_track(&play, argument_given(given, "signals"), &error), &error);
    }
    playback_close(&play);
    return status;
}

const command place_command = {
    .name = "place",
    .operand = "PACK",
    .max_operands = FSK_SLOT_COUNT,
    .summary = "Print where packs' stickers land on a track, as JSON",
    .details = "The PACKs fill slots 0, 1 and so on.\n"
               "Each frame of the track gives one line, with its faces, quads and events.\n"
               "A quad's corners are the image's top-left, top-right, bottom-left and\n"
               "bottom-right, in pixels.\n\n"
               "  facesticker place assets/packs/cat --track assets/demo.json\n",
    .options = {PLAYBACK_OPTIONS,
                {.name = "signals",
                 .help = "also print each face's signals, to choose thresholds"}},
    .run = run,
};
