// A 2D sticker from a folder of frames, a picture, a sprite sheet or an animation.
#include "image/image.h"
#include "new/animation.h"
#include "new/frame_folder.h"
#include "new/new_pack.h"
#include "toolkit/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_FILE_MIB = 256
};

typedef struct sequence {
    new_pack *pack;
    int count;
    double durations_ms[ANIMATION_MAX_FRAMES];
    const char *extensions[ANIMATION_MAX_FRAMES];
} sequence;

static pack_path frame_path(const sequence *frames, int index) {
    char name[64];
    snprintf(name, sizeof name, "%s_%03d.%s", frames->pack->place->name, index,
             frames->extensions[index]);
    return new_pack_path(frames->pack, name);
}

static fsk_result add_frame(sequence *frames, const char *extension, double duration_ms,
                            fsk_error *error) {
    if (frames->count == ANIMATION_MAX_FRAMES) {
        return FAILURE(error, FSK_ERROR_LIMIT,
                       "%s: has more than the limit of %d frames; shorten it", frames->pack->source,
                       ANIMATION_MAX_FRAMES);
    }
    frames->extensions[frames->count] = extension;
    frames->durations_ms[frames->count++] = fmax(round(duration_ms * 1000) / 1000, 1);
    return FSK_OK;
}

static fsk_result write_frame(void *user, const picture *frame, double duration_ms,
                              fsk_error *error) {
    sequence *frames = user;
    TRY(add_frame(frames, "png", duration_ms, error));
    return picture_write(frame, frame_path(frames, frames->count - 1).text, error);
}

// The frame is decoded here, so that a message names the artist's file and not its copy.
static fsk_result copy_frame(sequence *frames, file_bytes file, const char *name,
                             fsk_error *error) {
    picture image = {0};
    TRY(picture_decode(file.bytes, file.size, name, &image, error));
    picture_destroy(&image);
    TRY(add_frame(frames,
                  file.bytes[0] == 'R'   ? "webp"
                  : file.bytes[1] == 'P' ? "png"
                                         : "jpg",
                  100, error));
    return file_save(frame_path(frames, frames->count - 1).text, file.bytes, file.size, error);
}

static bool is_animated_png(file_bytes file) {
    fsk_image_header header;
    return fsk_image_measure(file.bytes, file.size, file.size, &header, NULL) == FSK_OK &&
           header.is_animated;
}

// The flag is in the header of WebP's extended format.
static bool is_animated_webp(file_bytes file) {
    return file.size > 20 && memcmp(file.bytes + 8, "WEBPVP8X", 8) == 0 && file.bytes[20] & 2;
}

static fsk_result add_picture_file(sequence *frames, const char *path, bool is_alone,
                                   fsk_error *error) {
    file_bytes file = {0};
    TRY(file_load(path, MAX_FILE_MIB, &file.bytes, &file.size, error));
    fsk_result result = FSK_OK;
    if (!is_animated_png(file) && !is_animated_webp(file)) {
        result = copy_frame(frames, file, path, error);
    } else if (!is_alone) {
        result = FAILURE(error, FSK_ERROR_FORMAT,
                         "%s: is animated, and so not one frame; give it alone", path);
    } else {
        result = is_animated_png(file)
                     ? animation_read(path, write_frame, frames, error)
                     : decode_animated_webp(file, path, write_frame, frames, error);
    }
    free(file.bytes);
    return result;
}

static fsk_result add_folder(sequence *frames, fsk_error *error) {
    frame_folder folder;
    fsk_result result = frame_folder_read(frames->pack->source, &folder, error);
    for (size_t i = 0; result == FSK_OK && i < folder.count; i++) {
        result = add_picture_file(frames, folder.paths[i], folder.count == 1, error);
    }
    frame_folder_destroy(&folder);
    return result;
}

// Returns whether the cell has anything visible.
static bool cut_cell(const picture *sheet, int index, const picture *cell) {
    const int columns = sheet->width_px / cell->width_px;
    return picture_cut(sheet, index % columns * cell->width_px, index / columns * cell->height_px,
                       cell);
}

static fsk_result cut_sheet(sequence *frames, const picture *sheet, picture *cell,
                            fsk_error *error) {
    const int *grid = frames->pack->sheet_grid;
    if (sheet->width_px % grid[0] || sheet->height_px % grid[1]) {
        return FAILURE(error, FSK_ERROR_FORMAT,
                       "%s: is %dx%d px, which does not divide into %d columns and %d rows",
                       frames->pack->source, sheet->width_px, sheet->height_px, grid[0], grid[1]);
    }
    TRY(picture_create(sheet->width_px / grid[0], sheet->height_px / grid[1], cell, error));
    // The last row is often not full.
    int count = grid[0] * grid[1];
    while (count > grid[0] * (grid[1] - 1) + 1 && grid[1] > 1 &&
           !cut_cell(sheet, count - 1, cell)) {
        count--;
    }
    for (int index = 0; index < count; index++) {
        cut_cell(sheet, index, cell);
        TRY(write_frame(frames, cell, 100, error));
    }
    return FSK_OK;
}

static fsk_result add_frames(sequence *frames, fsk_error *error) {
    const char *source = frames->pack->source;
    struct stat status;
    if (frames->pack->sheet_grid[0]) {
        picture sheet;
        picture cell = {0};
        TRY(picture_read(source, &sheet, error));
        const fsk_result result = cut_sheet(frames, &sheet, &cell, error);
        picture_destroy(&cell);
        picture_destroy(&sheet);
        return result;
    }
    if (stat(source, &status) != 0 || S_ISDIR(status.st_mode)) {
        return add_folder(frames, error);
    }
    return picture_is_named(source) ? add_picture_file(frames, source, true, error)
                                    : animation_read(source, write_frame, frames, error);
}

// A video's times are rounded to its clock, so those within a millisecond of their mean are even.
static cJSON *describe_durations(const sequence *frames) {
    double mean_ms = 0;
    for (int i = 0; i < frames->count; i++) {
        mean_ms += frames->durations_ms[i] / frames->count;
    }
    bool are_even = true;
    for (int i = 0; i < frames->count; i++) {
        are_even &= fabs(frames->durations_ms[i] - mean_ms) < 1;
    }
    return are_even || frames->pack->duration_ms > 0
               ? cJSON_CreateNumber(frames->pack->duration_ms > 0 ? frames->pack->duration_ms
                                                                  : round(mean_ms * 1000) / 1000)
               : cJSON_CreateDoubleArray(frames->durations_ms, frames->count);
}

static void describe(const sequence *frames) {
    new_pack *pack = frames->pack;
    // Sequences often fade in from nothing, so the middle frame makes the better icon.
    const pack_path icon = frame_path(frames, frames->count / 2);
    cJSON_AddStringToObject(pack->config, "icon", icon.text + strlen(pack->folder) + 1);
    cJSON *node = pack->node;
    if (pack->place->seat == SEAT_ON_SCREEN) {
        cJSON_AddStringToObject(node, "type", "screen");
    } else {
        cJSON_AddStringToObject(node, "facePos", pack->place->name);
        cJSON_AddNumberToObject(node, "startIndex", 1);
        cJSON_AddNumberToObject(node, "endIndex", 31);
        cJSON_AddNumberToObject(node, "ratio", pack->ratio > 0 ? pack->ratio : pack->place->ratio);
        cJSON_AddNumberToObject(node, "offsetX", 0);
        cJSON_AddNumberToObject(node, "offsetY", pack->place->offset_y);
    }
    cJSON_AddItemToObject(node, "duration", describe_durations(frames));
    cJSON_AddNumberToObject(node, "isloop", 1);
    snprintf(pack->contents, sizeof pack->contents, "%d frame%s", frames->count,
             frames->count == 1 ? "" : "s");
}

fsk_result new_from_frames(new_pack *pack, fsk_error *error) {
    sequence frames = {.pack = pack};
    TRY(add_frames(&frames, error));
    if (frames.count == 0) {
        return FAILURE(error, FSK_ERROR_FORMAT, "%s: has no frames", pack->source);
    }
    describe(&frames);
    return FSK_OK;
}
