#include "nodes/anchor.h"

#include <string.h>

const fsk_anchor fsk_between_the_eyes = {.place = FSK_NONE,
                                         .landmark_count = 1,
                                         .landmarks = {43},
                                         .max_yaw = INFINITY,
                                         .max_pitch = INFINITY};

bool fsk_read_landmark(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    (void)key;
    double number = 0;
    if (!fsk_value_to_number(value, &number) || number < 0 ||
        number >= (double)FSK_LANDMARK_COUNT || number != floor(number)) {
        return fsk_reader_refuse(reader, value, "landmarks run from 0 to %d",
                                 FSK_LANDMARK_COUNT - 1);
    }
    *(int *)field = (int)number;
    return true;
}

static bool read_place(fsk_reader *reader, const cJSON *value, fsk_anchor *anchor) {
    const char *places[FSK_PLACE_COUNT + 1] = {0};
    memcpy(places, fsk_place_names, sizeof fsk_place_names);
    anchor->place = fsk_name_index(places, cJSON_GetStringValue(value));
    if (anchor->place != FSK_NONE) {
        return true;
    }
    fsk_error names = {0};
    fsk_error_append_names(&names, places, SIZE_MAX);
    return fsk_reader_refuse(reader, value, "it must be a landmark, a list of them, or a place: %s",
                             names.message);
}

bool fsk_read_anchor(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    fsk_anchor *anchor = field;
    int landmarks[FSK_MAX_ANCHOR_LANDMARKS] = {0};
    double number = 0;
    if (cJSON_IsArray(value) && value->child) {
        const fsk_list_format list = {FSK_MAX_ANCHOR_LANDMARKS, sizeof(int), fsk_read_landmark};
        anchor->landmark_count = fsk_read_list(reader, key, value, list, landmarks);
    } else if (fsk_value_to_number(value, &number)) {
        anchor->landmark_count = fsk_read_landmark(reader, key, value, landmarks);
    } else {
        return read_place(reader, value, anchor);
    }
    for (int i = 0; i < anchor->landmark_count; i++) {
        anchor->landmarks[i] = (uint8_t)landmarks[i];
    }
    return anchor->landmark_count > 0;
}

bool fsk_read_follows(fsk_reader *reader, const fsk_key *key, const cJSON *value, void *field) {
    bool follows = true;
    const bool valid = fsk_read_flag(reader, key, value, &follows);
    *(float *)field *= (float)follows;
    return valid;
}

void fsk_anchor_require(fsk_reader *reader, const cJSON *object) {
    if (!fsk_value_member(object, "facePos")) {
        const size_t mark = fsk_reader_enter(reader, ".facePos");
        fsk_reader_fail(reader, FSK_ERROR_FORMAT,
                        "is missing; give a landmark such as 46, or a place such as \"nose\"");
        fsk_reader_leave(reader, mark);
    }
}

static void find_anchor(const fsk_anchor *anchor, const fsk_head *head, vec2 position) {
    if (anchor->place != FSK_NONE) {
        vec3 place;
        fsk_place_on_head((fsk_place)anchor->place, head, place);
        glm_vec2(place, position);
        return;
    }
    glm_vec2_zero(position);
    for (int i = 0; i < anchor->landmark_count; i++) {
        const float *point = head->points[anchor->landmarks[i]];
        position[0] += point[0] / (float)anchor->landmark_count;
        position[1] += point[1] / (float)anchor->landmark_count;
    }
}

void fsk_anchor_on_head(const fsk_anchor *anchor, const fsk_head *head, mat4 picture_from_anchor) {
    vec3 angles = {head->pitch, head->yaw, head->roll};
    if (anchor->place == FSK_PLACE_NECK) {
        fsk_neck_angles(head, angles);
    }
    angles[0] = glm_clamp(angles[0], -anchor->max_pitch, anchor->max_pitch);
    angles[1] = glm_clamp(angles[1], -anchor->max_yaw, anchor->max_yaw);
    glm_euler_zyx(angles, picture_from_anchor);
    find_anchor(anchor, head, picture_from_anchor[3]);
}

float fsk_anchor_depth(const fsk_anchor *anchor, const fsk_head *head) {
    vec3 position;
    if (anchor->place == FSK_PLACE_NECK) {
        fsk_place_on_head(FSK_PLACE_NECK, head, position);
        return position[2];
    }
    const fsk_head_frame frame = fsk_head_frame_of(head);
    fsk_anchor_on_mean_face(anchor, position);
    return (frame.origin + fsk_head_frame_turn(&frame, fsk_lanes_load3(position)))[2];
}

void fsk_anchor_on_mean_face(const fsk_anchor *anchor, vec3 position) {
    glm_vec3_zero(position);
    if (anchor->place != FSK_NONE) {
        fsk_place_on_mean_face((fsk_place)anchor->place, position);
        return;
    }
    for (int i = 0; i < anchor->landmark_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            position[axis] +=
                fsk_mean_face[anchor->landmarks[i]][axis] / (float)anchor->landmark_count;
        }
    }
}

// A head's pose is measured against the line of sight to it, not against the camera's axis. So
// depth is laid along that line: the anchor stays on its landmark however deep it lies, and a model
// at the picture's edge looks as it would in the middle.
void fsk_anchor_in_depth(const fsk_anchor *anchor, const fsk_head *head,
                         const fsk_projection *projection, mat4 world_from_head,
                         mat4 picture_from_world) {
    fsk_anchor_on_head(anchor, head, world_from_head);
    vec3 anchor_px = {world_from_head[3][0], world_from_head[3][1], 0.0f};
    glm_vec3_zero(world_from_head[3]);

    glm_translate_make(picture_from_world, anchor_px);
    picture_from_world[2][0] =
        (anchor_px[0] - projection->width_px / 2.0f) / projection->distance_px;
    picture_from_world[2][1] =
        (anchor_px[1] - projection->height_px / 2.0f) / projection->distance_px;
    glm_translate_z(picture_from_world, fsk_anchor_depth(anchor, head));
    glm_scale_uni(picture_from_world, head->pixels_per_metre);
}
