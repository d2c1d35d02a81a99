#include "face/vendor_lists.h"

#include <string.h>

/// A number of points, spread over a list of landmarks that ends with -1.
typedef struct run {
    int point_count;
    int8_t landmarks[40];
} run;

#define JAW_LEFTWARDS 32, 30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0

/// The sizes and directions are those of ML Kit's own output. The brows are used for the forehead.
static const run mlkit_runs[] = {
    {7, {38, 40, 42, -1}},
    {24, {JAW_LEFTWARDS, -1}},
    {5, {33, 35, 37, -1}},
    {5, {33, 34, 35, 36, 37, -1}},
    {5, {64, 65, 66, 67, -1}},
    {5, {42, 41, 40, 39, 38, -1}},
    {5, {71, 70, 69, 68, -1}},
    {9, {52, 53, 72, 54, 55, -1}},
    {7, {56, 73, 57, -1}},
    {9, {58, 59, 75, 60, 61, -1}},
    {7, {62, 76, 63, -1}},
    {11, {84, 85, 86, 87, 88, 89, 90, -1}},
    {9, {96, 97, 98, 99, 100, -1}},
    {9, {101, 102, 103, -1}},
    {9, {91, 92, 93, 94, 95, -1}},
    {2, {43, 46, -1}},
    {3, {47, 49, 51, -1}},
    {2, {5, 27, -1}},
    {0},
};

static const run vision_runs[] = {
    {7, {52, 53, 54, 55, 56, 57, 104, -1}},
    {7, {61, 60, 59, 58, 63, 62, 105, -1}},
    {6, {33, 35, 37, 67, 65, 64, -1}},
    {6, {42, 40, 38, 68, 70, 71, -1}},
    {7, {85, 86, 87, 88, 89, -1}},
    {7, {90, 91, 92, 93, 94, 95, 84, -1}},
    {6, {97, 98, 99, 101, 102, 103, -1}},
    {6, {43, 44, 45, 46, 82, 83, -1}},
    {7, {80, 47, 48, 49, 50, 51, 81, -1}},
    {17, {JAW_LEFTWARDS, -1}},
    {0},
};

vendor_list make_vendor_list(fsk_layout layout, const posed_face *face) {
    vendor_list list = {0};
    const run *line = layout == FSK_LAYOUT_MLKIT133 ? mlkit_runs : vision_runs;
    for (; line->point_count > 0; line++) {
        int last = 0;
        while (line->landmarks[last + 1] >= 0) {
            last++;
        }
        for (int i = 0; i < line->point_count; i++, list.count++) {
            const float along = (float)(i * last) / (float)(line->point_count - 1);
            const float *from = face->points[line->landmarks[(int)along]];
            const float *to = face->points[line->landmarks[(int)ceilf(along)]];
            for (int axis = 0; axis < 2; axis++) {
                list.points[list.count][axis] =
                    from[axis] + (along - floorf(along)) * (to[axis] - from[axis]);
            }
        }
    }
    return list;
}

posed_face landmarks_of(const fsk_head *head) {
    posed_face face = {0};
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        memcpy(face.points[i], head->points[i], sizeof head->points[i]);
    }
    return face;
}
