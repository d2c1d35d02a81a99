#include "face/names.h"

const char *const fsk_face_trigger_names[FSK_FACE_TRIGGER_COUNT] = {
    "mouthOpen", "smile", "blink", "browRaise", "nod", "shake", "faceFound",
};

const char *fsk_signal_name(fsk_signal signal) {
    static const char *const names[FSK_SIGNAL_COUNT] = {
        "mouthOpen", "smile", "leftEyeClosed", "rightEyeClosed", "browsRaised", "nod", "shake"};
    return (unsigned)signal < FSK_SIGNAL_COUNT ? names[signal] : NULL;
}

const char *const fsk_place_names[FSK_PLACE_COUNT] = {
    "nose",    "eyes",     "forehead",  "mouth",      "chin",
    "leftEye", "rightEye", "leftCheek", "rightCheek", "crown",
};

// A place lies at an offset, in metres on the mean face, from the middle of two landmarks. Those
// above the eyes are anchored to the eyes' corners, which do not move with the brows.
static const struct {
    uint8_t anchors[2];
    float offset[3];
} places[FSK_PLACE_COUNT] = {
    [FSK_PLACE_NOSE] = {{46, 46}, {0}},
    [FSK_PLACE_EYES] = {{55, 58}, {0}},
    [FSK_PLACE_FOREHEAD] = {{55, 58}, {0, -0.043f, -0.011f}},
    [FSK_PLACE_MOUTH] = {{98, 102}, {0}},
    [FSK_PLACE_CHIN] = {{16, 16}, {0}},
    [FSK_PLACE_LEFT_EYE] = {{52, 55}, {0}},
    [FSK_PLACE_RIGHT_EYE] = {{58, 61}, {0}},
    [FSK_PLACE_LEFT_CHEEK] = {{52, 82}, {-0.011f, 0.016f, 0.007f}},
    [FSK_PLACE_RIGHT_CHEEK] = {{61, 83}, {0.011f, 0.016f, 0.007f}},
    [FSK_PLACE_CROWN] = {{55, 58}, {0, -0.105f, 0.06f}},
};

void fsk_place_on_mean_face(fsk_place place, float position[3]) {
    const float *first = fsk_mean_face[places[place].anchors[0]];
    const float *second = fsk_mean_face[places[place].anchors[1]];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = 0.5f * (first[axis] + second[axis]) + places[place].offset[axis];
    }
}

void fsk_place_on_head(fsk_place place, const fsk_head *head, float position[2]) {
    fsk_head_spot spot = {.anchors = {places[place].anchors[0], places[place].anchors[1]}};
    fsk_place_on_mean_face(place, spot.position);
    fsk_head_locate(head, &spot, 1, (float(*)[2])position);
}
