#include "face/head.h"

#include "face/lanes.h"

#include <math.h>
#include <string.h>

void fsk_head_mirror(fsk_head *head, float width_px) {
    float points[FSK_LANDMARK_COUNT][2];
    memcpy(points, head->points, sizeof points);
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        head->points[i][0] = width_px - points[fsk_landmark_twins[i]][0];
        head->points[i][1] = points[fsk_landmark_twins[i]][1];
    }
    head->yaw = -head->yaw;
    head->roll = -head->roll;
}

void fsk_head_rotation(const fsk_head *head, float rows[3][3]) {
    const float sy = sinf(head->yaw);
    const float cy = cosf(head->yaw);
    const float sp = sinf(head->pitch);
    const float cp = cosf(head->pitch);
    const float sr = sinf(head->roll);
    const float cr = cosf(head->roll);
    const float rotation[3][3] = {
        {cr * cy, cr * sy * sp - sr * cp, cr * sy * cp + sr * sp},
        {sr * cy, sr * sy * sp + cr * cp, sr * sy * cp - cr * sp},
        {-sy, cy * sp, cy * cp},
    };
    memcpy(rows, rotation, sizeof rotation);
}

float fsk_head_frontal_span(const fsk_head *head, uint32_t start, uint32_t end) {
    // The mean face gives only the foreshortening. The length comes from this face, so the result
    // is the plain distance when the head faces the camera.
    float rows[3][3];
    fsk_head_rotation(head, rows);
    const float *from = fsk_mean_face[start];
    const float *to = fsk_mean_face[end];
    const float span[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    const float frontal = hypotf(span[0], span[1]) * head->pixels_per_metre;
    const float turned = head->pixels_per_metre *
                         hypotf(rows[0][0] * span[0] + rows[0][1] * span[1] + rows[0][2] * span[2],
                                rows[1][0] * span[0] + rows[1][1] * span[1] + rows[1][2] * span[2]);
    const float seen = hypotf(head->points[end][0] - head->points[start][0],
                              head->points[end][1] - head->points[start][1]);
    // Add the lost length: dividing by a ratio is unstable when the span points at the camera.
    return fmaxf(seen + frontal - turned, 0.0f);
}

void fsk_head_center(const fsk_head *head, float center[2]) {
    fsk_lanes sum = {0};
    for (int i = 0; i < FSK_LANDMARK_COUNT; i += 2) {
        sum += fsk_lanes_load(head->points, i);
    }
    center[0] = (sum[0] + sum[2]) / (float)FSK_LANDMARK_COUNT;
    center[1] = (sum[1] + sum[3]) / (float)FSK_LANDMARK_COUNT;
}

float fsk_angle_wrap(float angle) {
    return fabsf(angle) <= (float)M_PI ? angle : remainderf(angle, 2.0f * (float)M_PI);
}
