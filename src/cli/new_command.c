// `facesticker new`: a working pack from an artist's pictures or model.
#include "command.h"
#include "new/new_pack.h"
#include "toolkit/file.h"

#include <facesticker/pack.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const place places[] = {
    {"nose", 0.8, 0},
    {"eyes", 1.1, 0, SEAT_AS_GLASSES},
    {"forehead", 0.9, 0},
    {"mouth", 0.6, 0},
    {"chin", 0.7, 0},
    {"leftEye", 0.4, 0},
    {"rightEye", 0.4, 0},
    {"leftCheek", 0.3, 0},
    {"rightCheek", 0.3, 0},
    {"crown", 1.2, -0.4, SEAT_AS_HAT},
    {"leftEarlobe", 0.15, 0.9, SEAT_HANGING},
    {"rightEarlobe", 0.15, 0.9, SEAT_HANGING},
    {"neck", 0.7, 0},
    {"screen", 1, 0, SEAT_ON_SCREEN},
};

static bool is_pair(const char *place_name) {
    return strcasecmp(place_name, "ears") == 0;
}

static fsk_result find_place(const char *name, const place **found, fsk_error *error) {
    name = is_pair(name) || strcasecmp(name, "leftEar") == 0 ? "leftEarlobe"
           : strcasecmp(name, "rightEar") == 0               ? "rightEarlobe"
                                                             : name;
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

static fsk_result fail_to_write(const char *path, fsk_error *error) {
    return FAILURE(error, FSK_ERROR_FILE, "%s: %s", path, strerror(errno));
}

static fsk_result write_config(const arguments *given, new_pack *pack, fsk_error *error) {
    if (argument_given(given, "trigger")) {
        cJSON_AddStringToObject(pack->node, "trigger", argument_text(given, "trigger"));
    }
    cJSON *nodes = cJSON_AddArrayToObject(pack->config, "nodes");
    cJSON_AddItemToArray(nodes, cJSON_Duplicate(pack->node, true));
    if (is_pair(argument_text(given, "place"))) {
        cJSON_ReplaceItemInObject(pack->node, "facePos", cJSON_CreateString("rightEarlobe"));
        cJSON_AddStringToObject(pack->node, "name", "rightEarlobe");
        cJSON_AddItemToArray(nodes, cJSON_Duplicate(pack->node, true));
    }
    char *text = cJSON_Print(pack->config);
    if (!text) {
        return OUT_OF_MEMORY(error);
    }
    const size_t size = strlen(text) + 1;
    text[size - 1] = '\n';
    const fsk_result result =
        file_save(new_pack_path(pack, "../config.json").text, text, size, error);
    cJSON_free(text);
    return result;
}

static fsk_result add_source(new_pack *pack, fsk_error *error) {
    static const char *const models[] = {".glb", ".gltf", ".vrm", ".fbx", ".obj",
                                         ".dae", ".stl",  ".ply", ".3ds"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        if (file_has_extension(pack->source, models[i])) {
#if FSK_WITH_3D
            return new_from_model(pack, error);
#else
            return FAILURE(error, FSK_ERROR_UNSUPPORTED,
                           "this build has no 3D (FSK_WITH_3D is off)");
#endif
        }
    }
    return new_from_frames(pack, error);
}

static fsk_result fill_and_rename(const arguments *given, new_pack *pack, const char *path,
                                  fsk_error *error) {
    if (mkdir(new_pack_path(pack, "").text, 0777) != 0) {
        return fail_to_write(path, error);
    }
    const char *folder_name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *name = argument_text(given, "name");
    cJSON_AddStringToObject(pack->config, "name", name ? name : folder_name);
    cJSON_AddStringToObject(pack->node, "dirname", pack->place->name);
    TRY(add_source(pack, error));
    TRY(write_config(given, pack, error));
    fsk_pack *opened = NULL;
    if (fsk_pack_open(pack->folder, NULL, &opened, error) != FSK_OK) {
        return FAILURE(error, error->code, "the new pack would not open: %s", error->message);
    }
    fsk_pack_release(opened);
    return rename(pack->folder, path) == 0 ? FSK_OK : fail_to_write(path, error);
}

static fsk_result make_pack(const arguments *given, new_pack *pack, fsk_error *error) {
    const char *output = argument_text(given, "output");
    char path[PATH_MAX / 2] = "";
    size_t size = strlen(output);
    while (size > 1 && output[size - 1] == '/') {
        size--;
    }
    if (size >= sizeof path) {
        return FAILURE(error, FSK_ERROR_FILE, "the output's path is too long");
    }
    memcpy(path, output, size);
    if (access(path, F_OK) == 0) {
        return FAILURE(error, FSK_ERROR_FILE, "%s already exists; name a new folder", path);
    }
    TRY(find_place(argument_text(given, "place"), &pack->place, error));
    snprintf(pack->folder, sizeof pack->folder, "%s.%d", path, (int)getpid());
    if (mkdir(pack->folder, 0777) != 0) {
        return fail_to_write(path, error);
    }
    const fsk_result result = fill_and_rename(given, pack, path, error);
    if (result == FSK_OK) {
        printf("%s: %s on the %s; adjust it in %s/config.json\n", path, pack->contents,
               is_pair(argument_text(given, "place")) ? "ears" : pack->place->name, path);
    } else {
        folder_remove(pack->folder);
    }
    return result;
}

static bool parse_grid(const char *text, int grid[2]) {
    char *end = NULL;
    const long columns = strtol(text, &end, 10);
    const long rows = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    grid[0] = (int)columns;
    grid[1] = (int)rows;
    return !*end && columns > 0 && rows > 0 && columns <= 2048 && rows <= 2048;
}

static int run(const arguments *given) {
    const char *sheet = argument_text(given, "sheet");
    int grid[2] = {0};
    if (sheet && !parse_grid(sheet, grid)) {
        return usage_error(given, "--sheet is '%s', but must be columns and rows, like 4x2", sheet);
    }
    new_pack pack = {.ratio = argument_number(given, "ratio", 0),
                     .duration_ms = argument_number(given, "duration", 0),
                     .sheet_grid = {grid[0], grid[1]},
                     .source = argument_operand(given),
                     .config = cJSON_CreateObject(),
                     .node = cJSON_CreateObject()};
    fsk_error error = {0};
    const fsk_result result = make_pack(given, &pack, &error);
    cJSON_Delete(pack.config);
    cJSON_Delete(pack.node);
    return exit_code(result, &error);
}

const command new_command = {
    .name = "new",
    .operand = "SOURCE",
    .summary = "Make a pack from pictures or a model, and a place on the face",
    .details =
        "SOURCE is a folder of numbered frames, a picture, a GIF, an APNG, a WebP, a video or a\n"
        "model; it is left as it is.\n"
        "Places: nose, eyes, forehead, mouth, chin, leftEye, rightEye, leftCheek,\n"
        "  rightCheek, crown, leftEarlobe, rightEarlobe, ears (both), neck, screen\n"
        "\n"
        "  facesticker new drawings --place forehead -o my-pack\n",
    .options =
        {
            {"place", "PLACE", "Where the sticker sits", .required = true},
            {"output", "PACK", "The folder to make", 'o', .required = true},
            {"name", "TEXT", .help = "The name in the app's picker (the folder's)"},
            {"ratio", "N", "The width, in face widths (to suit the place)", .type = OPTION_NUMBER,
             .min = 0.01, .max = 100},
            {"duration", "MS", "Milliseconds per frame (the source's, or 100)",
             .type = OPTION_NUMBER, .min = 1, .max = 3600000},
            {"sheet", "COLUMNSxROWS", .help = "Cut the picture into frames, row by row"},
            {"trigger", "NAME", .help = "Show it only on mouthOpen, smile, blink and so on"},
        },
    .run = run,
};
