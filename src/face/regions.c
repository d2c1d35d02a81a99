// The flat lists of ML Kit and Apple Vision, cut into contours.
//
// Only the place and size of each region in the list are relied on. Where a region starts, which
// way it runs and which side it is on are read from the geometry.
#include "core/memory.h"
#include "face/layouts.h"

#include <cglm/vec2.h>

#include <math.h>
#include <string.h>

enum {
    MAX_POINTS = 133,
    MAX_REGIONS = 13,
    MLKIT_LIP_COUNT = 3,
    VISION_NOSE = 46,
    VISION_NOSE_REGION_COUNT = 8,
    RIDGE_REST = 3, ///< The points of Vision's ridge below its top.
};

typedef struct region {
    fsk_feature feature;
    uint8_t first, count;
} region;

// Each table starts with the eye that the tracker sees on the left, the other eye and the outline.

/// In the order of FaceContour's types. The last two points, on the cheeks, are not used.
static const region mlkit_regions[MAX_REGIONS - MLKIT_LIP_COUNT] = {
    {FSK_FEATURE_EYE, 56, 16},        {FSK_FEATURE_EYE, 72, 16},
    {FSK_FEATURE_OVAL, 0, 36},        {FSK_FEATURE_BROW_TOP, 36, 5},
    {FSK_FEATURE_BROW_BOTTOM, 41, 5}, {FSK_FEATURE_BROW_TOP, 46, 5},
    {FSK_FEATURE_BROW_BOTTOM, 51, 5}, {FSK_FEATURE_LOWER_LIP_BOTTOM, 117, 9},
    {FSK_FEATURE_NOSE_RIDGE, 126, 2}, {FSK_FEATURE_NOSE_BASE, 128, 3},
};

/// The other three lip contours, as getAllContours lists them and as Google's table of indices
/// does.
static const region mlkit_lip_orders[2][MLKIT_LIP_COUNT] = {
    {{FSK_FEATURE_UPPER_LIP_TOP, 88, 11},
     {FSK_FEATURE_UPPER_LIP_BOTTOM, 99, 9},
     {FSK_FEATURE_LOWER_LIP_TOP, 108, 9}},
    {{FSK_FEATURE_UPPER_LIP_BOTTOM, 88, 9},
     {FSK_FEATURE_LOWER_LIP_TOP, 97, 9},
     {FSK_FEATURE_UPPER_LIP_TOP, 106, 11}},
};

/// In the order that the TrackOSC project measured for `allPoints`. Of the 13 points of the nose,
/// only the ridge is used.
static const region vision_regions[] = {
    {FSK_FEATURE_EYE, 0, 6},         {FSK_FEATURE_EYE, 7, 6},
    {FSK_FEATURE_JAW, 59, 17},       {FSK_FEATURE_PUPIL, 6, 1},
    {FSK_FEATURE_PUPIL, 13, 1},      {FSK_FEATURE_BROW, 14, 6},
    {FSK_FEATURE_BROW, 20, 6},       {FSK_FEATURE_OUTER_LIPS, 26, 14},
    {FSK_FEATURE_INNER_LIPS, 40, 6}, {FSK_FEATURE_NOSE_RIDGE, VISION_NOSE, 1 + RIDGE_REST},
};

/// One face's list, in pixels of the upright picture.
typedef struct point_list {
    vec2 points[MAX_POINTS];
    vec2 across; ///< From the first eye to the second.
    fsk_contour contours[MAX_REGIONS];
    uint32_t contour_count;
} point_list;

static void add_regions(point_list *list, const region *regions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        list->contours[list->contour_count++] =
            (fsk_contour){regions[i].feature, regions[i].count, list->points[regions[i].first]};
    }
}

static void find_center(vec2 *points, int count, vec2 center) {
    glm_vec2_zero(center);
    for (int i = 0; i < count; i++) {
        glm_vec2_muladds(points[i], 1.0f / (float)count, center);
    }
}

/// Sets `across`, and returns whether it points to the face's left.
static bool find_eye_line(point_list *list, const region *regions) {
    vec2 centers[3];
    for (int i = 0; i < 3; i++) {
        find_center(&list->points[regions[i].first], regions[i].count, centers[i]);
    }
    vec2 to_outline;
    glm_vec2_sub(centers[1], centers[0], list->across);
    glm_vec2_sub(centers[2], centers[0], to_outline);
    return glm_vec2_cross(list->across, to_outline) < 0.0f;
}

/// How far these lip contours run backwards. With the right order, each runs one way.
static float backward_travel(point_list *list, const region lips[MLKIT_LIP_COUNT]) {
    float total = 0.0f;
    for (int lip = 0; lip < MLKIT_LIP_COUNT; lip++) {
        float travel[2] = {0};
        for (int i = lips[lip].first + 1; i < lips[lip].first + lips[lip].count; i++) {
            const float step = glm_vec2_dot(list->points[i], list->across) -
                               glm_vec2_dot(list->points[i - 1], list->across);
            travel[step < 0.0f] += fabsf(step);
        }
        total += fminf(travel[0], travel[1]);
    }
    return total;
}

static void add_mlkit_regions(point_list *list) {
    const bool second_order =
        backward_travel(list, mlkit_lip_orders[1]) < backward_travel(list, mlkit_lip_orders[0]);
    add_regions(list, mlkit_regions, FSK_COUNT_OF(mlkit_regions));
    add_regions(list, mlkit_lip_orders[second_order], MLKIT_LIP_COUNT);
}

/// How far the nose's top and the points from `rest` on are from an evenly spaced straight line.
static float ridge_unevenness(point_list *list, int rest) {
    float total = 0.0f;
    for (int i = 0; i + 1 < RIDGE_REST; i++) {
        vec2 even;
        glm_vec2_lerp(list->points[VISION_NOSE], list->points[rest + RIDGE_REST - 1],
                      (float)(i + 1) / (float)RIDGE_REST, even);
        total += glm_vec2_distance(list->points[rest + i], even);
    }
    return total;
}

/// The regions `noseCrest` and `nose` share their first point, and either may come first.
static void add_vision_regions(point_list *list) {
    const int after_top = VISION_NOSE + 1;
    const int after_nose = VISION_NOSE + VISION_NOSE_REGION_COUNT;
    if (ridge_unevenness(list, after_nose) < ridge_unevenness(list, after_top)) {
        memcpy(&list->points[after_top], &list->points[after_nose], RIDGE_REST * sizeof(vec2));
    }
    add_regions(list, vision_regions, FSK_COUNT_OF(vision_regions));
}

void fsk_landmarks_from_regions(const fsk_tracking *tracking, const fsk_face *face,
                                fsk_landmarks *landmarks) {
    if (face->point_count == 0) {
        *landmarks = (fsk_landmarks){0};
        return;
    }
    point_list list = {0};
    const fsk_point_reader reader = fsk_point_reader_make(tracking, face);
    for (uint32_t i = 0; i < face->point_count; i++) {
        const fsk_lanes point = fsk_point_read(&reader, face->points, i);
        memcpy(list.points[i], &point, sizeof(vec2));
    }
    const bool ml_kit = tracking->layout == FSK_LAYOUT_MLKIT133;
    const bool eyes_swapped = find_eye_line(&list, ml_kit ? mlkit_regions : vision_regions);
    if (ml_kit) {
        add_mlkit_regions(&list);
    } else {
        add_vision_regions(&list);
    }
    const fsk_point_reader upright = fsk_point_reader_plain(sizeof(vec2));
    fsk_landmarks_from_contours(&upright, list.contours, list.contour_count, landmarks);
    landmarks->flipped = eyes_swapped != tracking->mirrored;
}
