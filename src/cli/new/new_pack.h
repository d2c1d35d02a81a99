// A pack that `new` is making, and the kinds of source that can fill it.
#pragma once

#include "toolkit/failure.h"

#include <cJSON.h>

#include <limits.h>

typedef enum seat {
    SEAT_IN_FRONT = 0,
    SEAT_AS_GLASSES,
    SEAT_AS_HAT,
    SEAT_HANGING,
    SEAT_ON_SCREEN, ///< Not for a model.
} seat;

typedef struct place {
    const char *name;
    double ratio;    ///< Of the face's width.
    double offset_y; ///< In halves of its height; up is negative.
    seat seat;       ///< Of a model.
} place;

/// It is made in a temporary folder and then renamed, so a failure leaves nothing behind.
typedef struct new_pack {
    const char *source;
    const place *place;
    double ratio, duration_ms; ///< Zero unless given.
    int sheet_grid[2];         ///< Its columns and rows, or zeros.
    char folder[PATH_MAX / 2 + 16];
    cJSON *config, *node; ///< The node has its `dirname`, which is the place's name.
    char contents[64];    ///< For the last message: "3 frames".
} new_pack;

typedef struct pack_path {
    char text[PATH_MAX];
} pack_path;

/// A file in the node's folder.
pack_path new_pack_path(const new_pack *pack, const char *name);

// Each writes its files, and adds to the config.
fsk_result new_from_frames(new_pack *pack, fsk_error *error);
fsk_result new_from_model(new_pack *pack, fsk_error *error);
