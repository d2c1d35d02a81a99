// The names of triggers, signals and blend shapes.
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

/// Swaps each Left weight with its Right one.
void fsk_shapes_mirror(float shapes[FSK_SHAPE_COUNT]);
