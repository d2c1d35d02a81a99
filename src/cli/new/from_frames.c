// A 2D sticker from a folder of frames.
#include "new/frame_folder.h"
#include "new/new_pack.h"
#include "toolkit/file.h"
#include "toolkit/picture.h"

#include <stdio.h>
#include <string.h>

static pack_path frame_path(const new_pack *pack, size_t frame, const char *from) {
    char name[64];
    snprintf(name, sizeof name, "%s_%03zu.%s", pack->place->name, frame,
             file_has_extension(from, ".png")    ? "png"
             : file_has_extension(from, ".webp") ? "webp"
                                                 : "jpg");
    return new_pack_path(pack, name);
}

// The frame is decoded here, so that a message names the artist's file and not its copy.
static fsk_result copy_frame(const new_pack *pack, size_t frame, const char *from,
                             fsk_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    TRY(file_load(from, 256, &bytes, &size, error));
    picture image = {0};
    fsk_result result = picture_decode(bytes, size, from, &image, error);
    if (result == FSK_OK) {
        result = file_save(frame_path(pack, frame, from).text, bytes, size, error);
    }
    picture_destroy(&image);
    free(bytes);
    return result;
}

static void describe(new_pack *pack, size_t count, const char *icon) {
    cJSON_AddStringToObject(pack->config, "icon", icon + strlen(pack->folder) + 1);
    cJSON *node = pack->node;
    cJSON_AddStringToObject(node, "facePos", pack->place->name);
    cJSON_AddNumberToObject(node, "startIndex", 1);
    cJSON_AddNumberToObject(node, "endIndex", 31);
    cJSON_AddNumberToObject(node, "ratio",
                            argument_number(pack->given, "ratio", pack->place->ratio));
    cJSON_AddNumberToObject(node, "offsetX", 0);
    cJSON_AddNumberToObject(node, "offsetY", pack->place->offset_y);
    cJSON_AddNumberToObject(node, "duration", argument_number(pack->given, "duration", 100));
    cJSON_AddNumberToObject(node, "isloop", 1);
    snprintf(pack->contents, sizeof pack->contents, "%zu frame%s", count, count == 1 ? "" : "s");
}

fsk_result new_from_frames(new_pack *pack, fsk_error *error) {
    frame_folder frames;
    fsk_result result = frame_folder_read(pack->source, &frames, error);
    for (size_t frame = 0; result == FSK_OK && frame < frames.count; frame++) {
        result = copy_frame(pack, frame, frames.paths[frame], error);
    }
    if (result == FSK_OK) {
        // Sequences often fade in from nothing, so the middle frame makes the better icon.
        const size_t middle = frames.count / 2;
        describe(pack, frames.count, frame_path(pack, middle, frames.paths[middle]).text);
    }
    frame_folder_destroy(&frames);
    return result;
}
