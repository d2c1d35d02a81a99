// The places on a head that a pack can name.
#pragma once

#include "face/surface_fit.h"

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
    // The head can come in front of the places from here on.
    FSK_PLACE_LEFT_EARLOBE,
    FSK_PLACE_RIGHT_EARLOBE,
    FSK_PLACE_NECK, ///< The throat, where a bow tie sits.
    FSK_PLACE_COUNT,
} fsk_place;

/// As config.json spells them: "nose", "leftEye" and so on.
extern const char *const fsk_place_names[FSK_PLACE_COUNT];

/// Where a place is on this head: x and y in pixels, and its depth as in fsk_face_surface.
void fsk_place_on_head(fsk_place place, const fsk_head *head, float position[3]);

/// Where it is on fsk_mean_face, in metres.
void fsk_place_on_mean_face(fsk_place place, float position[3]);

/// Pitch, yaw and roll. No tracker sees the neck, which is taken to turn a part of the head's way.
void fsk_neck_angles(const fsk_head *head, float angles[3]);

/// As `head_frame`, for points of the mean face's neck.
fsk_head_frame fsk_neck_frame_of(const fsk_head *head, const fsk_head_frame *head_frame);
