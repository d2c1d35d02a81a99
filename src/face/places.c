#include "face/places.h"

#include <cglm/cglm.h>

const char *const fsk_place_names[FSK_PLACE_COUNT] = {
    "nose",      "eyes",       "forehead", "mouth",       "chin",         "leftEye", "rightEye",
    "leftCheek", "rightCheek", "crown",    "leftEarlobe", "rightEarlobe", "neck",
};

// A place lies at an offset, in metres on the mean face, from the middle of two landmarks. Those
// above the eyes hang from the eyes' corners, which do not move with the brows.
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
    [FSK_PLACE_LEFT_EARLOBE] = {{2, 2}, {-0.003f, 0.024f, 0.008f}},
    [FSK_PLACE_RIGHT_EARLOBE] = {{30, 30}, {0.003f, 0.024f, 0.008f}},
    [FSK_PLACE_NECK] = {{16, 16}, {0, 0.036f, 0.034f}},
};

// The head turns on the neck about this point of the mean face.
static const fsk_lanes neck_pivot = {0.0f, 0.04f, 0.04f};

void fsk_neck_angles(const fsk_head *head, float angles[3]) {
    angles[0] = 0.2f * head->pitch;
    angles[1] = 0.35f * head->yaw;
    // A head that is sideways or upside down has its body with it: the camera has turned.
    const float sideways = sinf(head->roll);
    angles[2] = head->roll - 0.7f * sideways * glm_max(cosf(head->roll), 0.0f);
}

fsk_head_frame fsk_neck_frame_of(const fsk_head *head, const fsk_head_frame *head_frame) {
    vec3 angles;
    mat4 turn;
    fsk_neck_angles(head, angles);
    glm_euler_zyx(angles, turn);
    fsk_head_frame neck = {0};
    for (int axis = 0; axis < 3; axis++) {
        neck.axes[axis] = fsk_lanes_load3(turn[axis]) * head->pixels_per_metre;
    }
    neck.origin = head_frame->origin + fsk_head_frame_turn(head_frame, neck_pivot) -
                  fsk_head_frame_turn(&neck, neck_pivot);
    return neck;
}

void fsk_place_on_mean_face(fsk_place place, float position[3]) {
    const float *first = fsk_mean_face[places[place].anchors[0]];
    const float *second = fsk_mean_face[places[place].anchors[1]];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = 0.5f * (first[axis] + second[axis]) + places[place].offset[axis];
    }
}

void fsk_place_on_head(fsk_place place, const fsk_head *head, float position[3]) {
    const fsk_head_frame frame = fsk_head_frame_of(head);
    fsk_place_on_mean_face(place, position);
    const fsk_lanes mean = fsk_lanes_load3(position);
    if (place == FSK_PLACE_NECK) {
        const fsk_head_frame neck = fsk_neck_frame_of(head, &frame);
        fsk_lanes_store3(position, neck.origin + fsk_head_frame_turn(&neck, mean));
        return;
    }
    const float *first = head->points[places[place].anchors[0]];
    const float *second = head->points[places[place].anchors[1]];
    fsk_lanes anchor = (fsk_lanes){first[0] + second[0], first[1] + second[1]} * 0.5f;
    // The outline's landmarks slide over the cheek as the head turns. Their vertices do not.
    if (place == FSK_PLACE_LEFT_EARLOBE || place == FSK_PLACE_RIGHT_EARLOBE) {
        anchor = fsk_surface_fit_vertex(
            head, place == FSK_PLACE_LEFT_EARLOBE ? FSK_LEFT_SIDE_VERTEX : FSK_RIGHT_SIDE_VERTEX);
    }
    fsk_lanes_store3(position,
                     anchor + fsk_head_frame_turn(&frame, fsk_lanes_load3(places[place].offset)));
    position[2] = (frame.origin + fsk_head_frame_turn(&frame, mean))[2];
}
