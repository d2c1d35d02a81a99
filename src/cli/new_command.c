// `facesticker new`: a working pack from a folder of frames.
#include "command.h"
#include "frame_folder.h"
#include "toolkit/file.h"
#include "toolkit/picture.h"

#include <facesticker/pack.h>

#include <cJSON.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct place {
    const char *name;
    double ratio;    ///< Of the face's width.
    double offset_y; ///< In halves of its height; up is negative.
} place;

static const place places[] = {
    {"nose", 0.8, 0},     {"eyes", 1.1, 0},           {"forehead", 0.9, 0},
    {"mouth", 0.6, 0},    {"chin", 0.7, 0},           {"leftEye", 0.4, 0},
    {"rightEye", 0.4, 0}, {"leftCheek", 0.3, 0},      {"rightCheek", 0.3, 0},
    {"crown", 1.2, -0.4}, {"leftEarlobe", 0.15, 0.9}, {"rightEarlobe", 0.15, 0.9},
    {"neck", 0.7, 0},
};

/// The pack is made in a temporary folder and then renamed, so a failure leaves nothing behind.
typedef struct new_pack {
    const arguments *given;
    const place *place;
    frame_folder frames;
    char path[PATH_MAX / 2];
    char folder[PATH_MAX / 2 + 16];
} new_pack;

typedef struct pack_path {
    char text[PATH_MAX];
} pack_path;

static fsk_result find_place(const char *name, const place **found, fsk_error *error) {
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (strcasecmp(name, places[i].name) == 0) {
            *found = &places[i];
            return FSK_OK;
        }
    }
    failure_set(error, FSK_ERROR_ARGUMENT, "there is no place \"%s\"; use %s", name,
                places[0].name);
    for (size_t i = 1; i < COUNT_OF(places); i++) {
        failure_set(error, FSK_ERROR_ARGUMENT, "%s, %s", error->message, places[i].name);
    }
    return FSK_ERROR_ARGUMENT;
}

static pack_path path_in(const new_pack *pack, const char *name) {
    pack_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", pack->folder, name);
    return path;
}

static pack_path frame_path(const new_pack *pack, size_t frame) {
    char name[64];
    const bool is_png = file_has_extension(pack->frames.paths[frame], ".png");
    snprintf(name, sizeof name, "%s/%s_%03zu.%s", pack->place->name, pack->place->name, frame,
             is_png ? "png" : "jpg");
    return path_in(pack, name);
}

static fsk_result fail_to_write(const new_pack *pack, fsk_error *error) {
    return FAILURE(error, FSK_ERROR_FILE, "%s: %s", pack->path, strerror(errno));
}

// The frame is decoded here, so that a message names the artist's file and not its copy.
static fsk_result copy_frame(const new_pack *pack, size_t frame, fsk_error *error) {
    const char *from = pack->frames.paths[frame];
    char *bytes = NULL;
    size_t size = 0;
    TRY(file_load(from, 256, &bytes, &size, error));
    picture image = {0};
    fsk_result result = picture_decode(bytes, size, from, &image, error);
    if (result == FSK_OK) {
        result = file_save(frame_path(pack, frame).text, bytes, size, error);
    }
    picture_destroy(&image);
    free(bytes);
    return result;
}

static cJSON *make_config(const new_pack *pack) {
    const arguments *given = pack->given;
    const char *last_slash = strrchr(pack->path, '/');
    const char *folder_name = last_slash ? last_slash + 1 : pack->path;
    const char *name = argument_given(given, "name") ? argument_text(given, "name") : folder_name;
    // Sequences often fade in from nothing, so the middle frame makes the better icon.
    const pack_path icon = frame_path(pack, pack->frames.count / 2);

    cJSON *config = cJSON_CreateObject();
    cJSON_AddStringToObject(config, "name", name);
    cJSON_AddStringToObject(config, "icon", icon.text + strlen(pack->folder) + 1);
    cJSON *node = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(config, "nodes"), node);
    cJSON_AddStringToObject(node, "dirname", pack->place->name);
    cJSON_AddStringToObject(node, "facePos", pack->place->name);
    cJSON_AddNumberToObject(node, "startIndex", 1);
    cJSON_AddNumberToObject(node, "endIndex", 31);
    cJSON_AddNumberToObject(node, "ratio", argument_number(given, "ratio", pack->place->ratio));
    cJSON_AddNumberToObject(node, "offsetX", 0);
    cJSON_AddNumberToObject(node, "offsetY", pack->place->offset_y);
    cJSON_AddNumberToObject(node, "duration", argument_number(given, "duration", 100));
    cJSON_AddNumberToObject(node, "isloop", 1);
    if (argument_given(given, "trigger")) {
        cJSON_AddStringToObject(node, "trigger", argument_text(given, "trigger"));
    }
    return config;
}

static fsk_result write_config(const new_pack *pack, fsk_error *error) {
    cJSON *config = make_config(pack);
    char *text = cJSON_Print(config);
    cJSON_Delete(config);
    if (!text) {
        return OUT_OF_MEMORY(error);
    }
    const size_t size = strlen(text) + 1;
    text[size - 1] = '\n';
    const fsk_result result = file_save(path_in(pack, "config.json").text, text, size, error);
    cJSON_free(text);
    return result;
}

static fsk_result fill_and_rename(const new_pack *pack, fsk_error *error) {
    if (mkdir(path_in(pack, pack->place->name).text, 0777) != 0) {
        return fail_to_write(pack, error);
    }
    TRY(write_config(pack, error));
    for (size_t frame = 0; frame < pack->frames.count; frame++) {
        TRY(copy_frame(pack, frame, error));
    }
    fsk_pack *opened = NULL;
    if (fsk_pack_open(pack->folder, NULL, &opened, error) != FSK_OK) {
        return FAILURE(error, error->code, "the new pack would not open: %s", error->message);
    }
    fsk_pack_release(opened);
    return rename(pack->folder, pack->path) == 0 ? FSK_OK : fail_to_write(pack, error);
}

static void remove_temp_folder(const new_pack *pack) {
    for (size_t frame = 0; frame < pack->frames.count; frame++) {
        unlink(frame_path(pack, frame).text);
    }
    unlink(path_in(pack, "config.json").text);
    rmdir(path_in(pack, pack->place->name).text);
    rmdir(pack->folder);
}

static fsk_result make_pack(new_pack *pack, fsk_error *error) {
    const char *output = argument_text(pack->given, "output");
    size_t size = strlen(output);
    while (size > 1 && output[size - 1] == '/') {
        size--;
    }
    if (size >= sizeof pack->path) {
        return FAILURE(error, FSK_ERROR_FILE, "the output's path is too long");
    }
    memcpy(pack->path, output, size);
    if (access(pack->path, F_OK) == 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s already exists; name a new folder", pack->path);
    }
    TRY(find_place(argument_text(pack->given, "place"), &pack->place, error));
    TRY(frame_folder_read(argument_operand(pack->given), &pack->frames, error));
    snprintf(pack->folder, sizeof pack->folder, "%s.%d", pack->path, (int)getpid());
    if (mkdir(pack->folder, 0777) != 0) {
        return fail_to_write(pack, error);
    }
    const fsk_result result = fill_and_rename(pack, error);
    if (result != FSK_OK) {
        remove_temp_folder(pack);
    }
    return result;
}

static int run(const arguments *given) {
    new_pack pack = {.given = given};
    fsk_error error = {0};
    const fsk_result result = make_pack(&pack, &error);
    if (result == FSK_OK) {
        printf("%s: %zu frame%s on the %s; adjust it in %s/config.json\n", pack.path,
               pack.frames.count, pack.frames.count == 1 ? "" : "s", pack.place->name, pack.path);
    }
    frame_folder_destroy(&pack.frames);
    return exit_code(result, &error);
}

const command new_command = {
    .name = "new",
    .operand = "FRAMES",
    .summary = "Make a pack from a folder of frames and a place on the face",
    .details =
        "FRAMES is a folder with one picture, or one numbered sequence; it is left as it is.\n"
        "Places: nose, eyes, forehead, mouth, chin, leftEye, rightEye, leftCheek,\n"
        "  rightCheek, crown, leftEarlobe, rightEarlobe, neck\n"
        "\n"
        "  facesticker new drawings --place forehead -o my-pack\n",
    .options =
        {
            {"place", "PLACE", "Where the sticker sits", .required = true},
            {"output", "PACK", "The folder to make", 'o', .required = true},
            {"name", "TEXT", .help = "The name in the app's picker (the folder's)"},
            {"ratio", "N", "The width, in face widths (to suit the place)", .type = OPTION_NUMBER,
             .min = 0.01, .max = 100},
            {"duration", "MS", "Milliseconds per frame (100)", .type = OPTION_NUMBER, .min = 1,
             .max = 3600000},
            {"trigger", "NAME", .help = "Show it only on mouthOpen, smile, blink and so on"},
        },
    .run = run,
};
