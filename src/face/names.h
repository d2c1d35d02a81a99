// What a pack can name on a face: triggers and places.
#pragma once

#include "face/head.h"

typedef enum fsk_face_trigger {
    FSK_FACE_TRIGGER_MOUTH_OPEN,
    FSK_FACE_TRIGGER_SMILE,
    FSK_FACE_TRIGGER_BLINK, ///< Either eye, so a wink counts.
    FSK_FACE_TRIGGER_BROW_RAISE,
    FSK_FACE_TRIGGER_NOD,
    FSK_FACE_TRIGGER_SHAKE,
    FSK_FACE_TRIGGER_FACE_FOUND, ///< Holds for as long as the face is followed.
    FSK_FACE_TRIGGER_COUNT,
} fsk_face_trigger;

/// As config.json spells them: "mouthOpen" and so on.
extern const char *const fsk_face_trigger_names[FSK_FACE_TRIGGER_COUNT];

/// Left and right are as seen in the picture.
typedef enum fsk_place {
    FSK_PLACE_NOSE,
    FSK_PLACE_EYES,
    FSK_PLACE_FOREHEAD,
    FSK_PLACE_MOUTH,
    FSK_PLACE_CHIN,
    FSK_PLACE_LEFT_EYE,
    FSK_PLACE_RIGHT_EYE,
    FSK_PLACE_LEFT_CHEEK,
    FSK_PLACE_RIGHT_CHEEK,
    FSK_PLACE_CROWN, ///< The top of the head, where a hat sits.
    FSK_PLACE_COUNT,
} fsk_place;

/// As config.json spells them: "nose", "leftEye" and so on.
extern const char *const fsk_place_names[FSK_PLACE_COUNT];

/// Where a place is on this head, in pixels.
void fsk_place_on_head(fsk_place place, const fsk_head *head, float position[2]);

/// Where it is on fsk_mean_face, in metres.
void fsk_place_on_mean_face(fsk_place place, float position[3]);

/// Swaps each Left weight with its Right one.
void fsk_shapes_mirror(float shapes[FSK_SHAPE_COUNT]);
