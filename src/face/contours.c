// Converts named contours to landmarks. A contour may start anywhere, run in either direction and
// lie on either side: the eyes give the face's axes, and landmarks are spaced by arc length.
#include "face/fit.h"
#include "face/layouts.h"

#include <cglm/vec2.h>

#include <math.h>
#include <string.h>

/// A sequence of landmarks, from left to right or from top to bottom.
typedef struct chain {
    uint8_t count;
    uint8_t landmarks[33];
} chain;

enum {
    NO_CHAIN,
    LEFT_UPPER_LID,
    LEFT_LOWER_LID,
    LEFT_BROW_TOP,
    LEFT_BROW_BOTTOM,
    LEFT_BROW_UNDERSIDE,
    JAW,
    NOSE_RIDGE,
    NOSE_BASE,
    UPPER_LIP_TOP,
    UPPER_LIP_BOTTOM,
    LOWER_LIP_TOP,
    LOWER_LIP_BOTTOM,
};

static const chain chains[] = {
    [LEFT_UPPER_LID] = {5, {52, 53, 72, 54, 55}},
    [LEFT_LOWER_LID] = {5, {52, 57, 73, 56, 55}},
    [LEFT_BROW_TOP] = {5, {33, 34, 35, 36, 37}},
    [LEFT_BROW_BOTTOM] = {5, {33, 64, 65, 66, 67}},
    [LEFT_BROW_UNDERSIDE] = {6, {33, 64, 65, 66, 67, 37}},
    [JAW] = {33, {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
                  17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32}},
    [NOSE_RIDGE] = {4, {43, 44, 45, 46}},
    [NOSE_BASE] = {5, {47, 48, 49, 50, 51}},
    [UPPER_LIP_TOP] = {7, {84, 85, 86, 87, 88, 89, 90}},
    [UPPER_LIP_BOTTOM] = {5, {96, 97, 98, 99, 100}},
    [LOWER_LIP_TOP] = {5, {96, 103, 102, 101, 100}},
    [LOWER_LIP_BOTTOM] = {7, {84, 95, 94, 93, 92, 91, 90}},
};

/// Paired features are described for the left side.
typedef struct feature_rule {
    bool paired;
    int8_t height;      ///< 1 below the eyes, -1 above.
    uint8_t single;     ///< The landmark to set if the contour is one point.
    uint8_t line;       ///< Its chain, or the upper chain of a loop.
    uint8_t lower_line; ///< The lower chain of a loop.
} feature_rule;

static const feature_rule rules[] = {
    [FSK_FEATURE_EYE] = {true, 0, 74, LEFT_UPPER_LID, LEFT_LOWER_LID},
    [FSK_FEATURE_PUPIL] = {true, 0, 104, NO_CHAIN, NO_CHAIN},
    [FSK_FEATURE_BROW] = {true, -1, 35, LEFT_BROW_TOP, LEFT_BROW_UNDERSIDE},
    [FSK_FEATURE_BROW_TOP] = {true, -1, 35, LEFT_BROW_TOP, NO_CHAIN},
    [FSK_FEATURE_BROW_BOTTOM] = {true, -1, 65, LEFT_BROW_BOTTOM, NO_CHAIN},
    [FSK_FEATURE_JAW] = {false, 1, 16, JAW, NO_CHAIN},
    [FSK_FEATURE_OVAL] = {false, 0, 16, NO_CHAIN, JAW},
    [FSK_FEATURE_NOSE_RIDGE] = {false, 1, 46, NOSE_RIDGE, NO_CHAIN},
    [FSK_FEATURE_NOSE_BASE] = {false, 1, 49, NOSE_BASE, NO_CHAIN},
    [FSK_FEATURE_OUTER_LIPS] = {false, 1, 98, UPPER_LIP_TOP, LOWER_LIP_BOTTOM},
    [FSK_FEATURE_INNER_LIPS] = {false, 1, 98, UPPER_LIP_BOTTOM, LOWER_LIP_TOP},
    [FSK_FEATURE_UPPER_LIP_TOP] = {false, 1, 87, UPPER_LIP_TOP, NO_CHAIN},
    [FSK_FEATURE_UPPER_LIP_BOTTOM] = {false, 1, 98, UPPER_LIP_BOTTOM, NO_CHAIN},
    [FSK_FEATURE_LOWER_LIP_TOP] = {false, 1, 102, LOWER_LIP_TOP, NO_CHAIN},
    [FSK_FEATURE_LOWER_LIP_BOTTOM] = {false, 1, 93, LOWER_LIP_BOTTOM, NO_CHAIN},
    [FSK_FEATURE_MOUTH_CORNER] = {true, 1, 84, NO_CHAIN, NO_CHAIN},
};

/// A contour, or part of one, in the face's axes: the origin between the eyes, x along them.
typedef struct path {
    int count;
    vec2 points[FSK_MAX_CONTOUR_POINTS + 3];
} path;

typedef struct tracer {
    const fsk_contour *contours;
    uint32_t contour_count;
    const fsk_point_reader *reader;
    vec2 origin, right;
    float eye_distance;
    vec2 spacing[FSK_LANDMARK_COUNT]; ///< A reference face, for the spacing of landmarks.
    vec2 found[FSK_LANDMARK_COUNT];   ///< In the face's axes.
    bool known[FSK_LANDMARK_COUNT];
    bool right_side; ///< The current contour is the right one of a pair. It is mirrored.
} tracer;

static void read_path(const tracer *trace, const fsk_contour *contour, path *line, vec2 center) {
    line->count = (int)contour->point_count;
    glm_vec2_zero(center);
    for (int i = 0; i < line->count; i++) {
        const fsk_lanes point = fsk_point_read(trace->reader, contour->points, (size_t)i);
        const float x = point[0] - trace->origin[0];
        const float y = point[1] - trace->origin[1];
        line->points[i][0] = x * trace->right[0] + y * trace->right[1];
        line->points[i][1] = y * trace->right[0] - x * trace->right[1];
        glm_vec2_muladds(line->points[i], 1.0f / (float)line->count, center);
    }
}

static int find_centers(const tracer *trace, fsk_feature feature, vec2 centers[2]) {
    int count = 0;
    for (uint32_t i = 0; i < trace->contour_count && count < 2; i++) {
        const fsk_contour *contour = &trace->contours[i];
        if (contour->feature == feature && contour->point_count > 0) {
            path line;
            read_path(trace, contour, &line, centers[count++]);
        }
    }
    return count;
}

static bool find_axes(tracer *trace) {
    vec2 eyes[2];
    if (find_centers(trace, FSK_FEATURE_EYE, eyes) < 2 &&
        find_centers(trace, FSK_FEATURE_PUPIL, eyes) < 2) {
        return false;
    }
    const float distance = glm_vec2_distance(eyes[0], eyes[1]);
    if (!(distance > 0.0f)) {
        return false;
    }
    trace->eye_distance = distance;
    glm_vec2_lerp(eyes[0], eyes[1], 0.5f, trace->origin);
    glm_vec2_sub(eyes[1], eyes[0], trace->right);
    glm_vec2_divs(trace->right, distance, trace->right);

    // The other features decide which way is down. With only eyes, assume an upright face.
    float downwards = 1e-3f * distance * trace->right[0];
    for (uint32_t i = 0; i < trace->contour_count; i++) {
        path line;
        vec2 center;
        read_path(trace, &trace->contours[i], &line, center);
        downwards += (float)rules[trace->contours[i].feature].height * center[1];
    }
    glm_vec2_scale(trace->right, copysignf(1.0f, downwards), trace->right);
    return isfinite(downwards); // False if any point is not finite.
}

static int on_side(const tracer *trace, int landmark) {
    return trace->right_side ? fsk_landmark_twins[landmark] : landmark;
}

/// If several contours give a landmark, the first is used.
static void set_landmark(tracer *trace, int landmark, const float *point) {
    if (!trace->known[landmark]) {
        trace->known[landmark] = true;
        trace->found[landmark][0] = trace->right_side ? -point[0] : point[0];
        trace->found[landmark][1] = point[1];
    }
}

/// Lower lips and brows often leave out the corners that they share with the upper ones.
static void extend_to_known_ends(const tracer *trace, int first, int last, path *line) {
    const float side = trace->right_side ? -1.0f : 1.0f;
    if (trace->known[first]) {
        memmove(line->points[1], line->points[0], (size_t)line->count++ * sizeof(vec2));
        line->points[0][0] = side * trace->found[first][0];
        line->points[0][1] = trace->found[first][1];
    }
    if (trace->known[last]) {
        line->points[line->count][0] = side * trace->found[last][0];
        line->points[line->count++][1] = trace->found[last][1];
    }
}

/// Places a chain's landmarks along a path that runs in the same direction.
static void place_chain(tracer *trace, const chain *row, path *line) {
    float distances[sizeof row->landmarks] = {0};
    for (int i = 1; i < row->count; i++) {
        distances[i] = distances[i - 1] +
                       glm_vec2_distance(trace->spacing[on_side(trace, row->landmarks[i - 1])],
                                         trace->spacing[on_side(trace, row->landmarks[i])]);
    }
    float length = 0.0f;
    for (int i = 1; i < line->count; i++) {
        length += glm_vec2_distance(line->points[i - 1], line->points[i]);
    }
    int segment = 0;
    float covered = 0.0f;
    for (int i = 0; i < row->count; i++) {
        const float goal = length * distances[i] / distances[row->count - 1];
        float step = glm_vec2_distance(line->points[segment], line->points[segment + 1]);
        while (segment + 2 < line->count && covered + step < goal) {
            covered += step;
            segment++;
            step = glm_vec2_distance(line->points[segment], line->points[segment + 1]);
        }
        vec2 point;
        glm_vec2_lerp(line->points[segment], line->points[segment + 1],
                      step > 0.0f ? (goal - covered) / step : 0.0f, point);
        set_landmark(trace, on_side(trace, row->landmarks[i]), point);
    }
}

/// The points from one index to another, going round in steps of 1 or -1.
static void cut_arc(path *loop, int from, int to, int step, path *arc) {
    arc->count = 0;
    int i = from;
    glm_vec2_copy(loop->points[i], arc->points[arc->count++]);
    do {
        i = (i + step + loop->count) % loop->count;
        glm_vec2_copy(loop->points[i], arc->points[arc->count++]);
    } while (i != to);
}

static void trace_line(tracer *trace, int chain_index, path *line) {
    const chain *row = &chains[chain_index];
    const int axis = chain_index == NOSE_RIDGE ? 1 : 0;
    const int last = line->count - 1;
    path ordered;
    if (line->points[0][axis] <= line->points[last][axis]) {
        cut_arc(line, 0, last, 1, &ordered);
    } else {
        cut_arc(line, last, 0, -1, &ordered);
    }
    extend_to_known_ends(trace, on_side(trace, row->landmarks[0]),
                         on_side(trace, row->landmarks[row->count - 1]), &ordered);
    place_chain(trace, row, &ordered);
}

/// A loop's corners are its points farthest out. An oval is cut where it passes the eyes.
static int find_corner(const path *loop, float side, float height_penalty) {
    int best = 0;
    float best_score = -INFINITY;
    for (int i = 0; i < loop->count; i++) {
        const float score = side * loop->points[i][0] - height_penalty * fabsf(loop->points[i][1]);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void trace_loop(tracer *trace, const feature_rule *rule, path *loop) {
    const bool oval = rule->line == NO_CHAIN;
    const int left = find_corner(loop, -1.0f, oval ? 1.0f : 0.0f);
    const int right = find_corner(loop, 1.0f, oval ? 1.0f : 0.0f);
    float area = 0.0f;
    for (int i = 0; i < loop->count; i++) {
        area += glm_vec2_cross(loop->points[i], loop->points[(i + 1) % loop->count]);
    }
    const int clockwise = area >= 0.0f ? 1 : -1;
    path arc;
    if (!oval) {
        cut_arc(loop, left, right, clockwise, &arc);
        place_chain(trace, &chains[rule->line], &arc);
    }
    cut_arc(loop, left, right, -clockwise, &arc);
    if (oval) {
        // The jaw begins level with the eyes, which is seldom exactly at one of the oval's points.
        arc.points[0][1] = 0.0f;
        arc.points[arc.count - 1][1] = 0.0f;
    }
    place_chain(trace, &chains[rule->lower_line], &arc);
}

static float path_width(const path *line) {
    return line->points[find_corner(line, 1.0f, 0.0f)][0] -
           line->points[find_corner(line, -1.0f, 0.0f)][0];
}

/// A loop returns to its start, so its total horizontal travel is much more than its width.
static bool is_loop(const path *line) {
    float travel = 0.0f;
    for (int i = 1; i < line->count; i++) {
        travel += fabsf(line->points[i][0] - line->points[i - 1][0]);
    }
    return travel > 1.25f * path_width(line);
}

/// Vision's nose crest ends with the two nostril wings. They are recognised by the wide horizontal
/// step between them.
static void drop_nostril_wings(const tracer *trace, path *ridge) {
    if (ridge->count < 4) {
        return;
    }
    const int pairs[2] = {ridge->count - 2, 0};
    for (int i = 0; i < 2; i++) {
        vec2 step;
        glm_vec2_sub(ridge->points[pairs[i] + 1], ridge->points[pairs[i]], step);
        if (fabsf(step[0]) > fmaxf(2.0f * fabsf(step[1]), 0.2f * trace->eye_distance)) {
            ridge->count -= 2;
            memmove(ridge->points[pairs[i]], ridge->points[pairs[i] + 2],
                    (size_t)(ridge->count - pairs[i]) * sizeof(vec2));
            return;
        }
    }
}

/// Vision's inner lips stop well short of the mouth's corners, so those are put into the loop.
static void add_inner_corners(const tracer *trace, path *loop) {
    if (!trace->known[84] || !trace->known[90]) {
        return;
    }
    const float *left = trace->found[84];
    const float *right = trace->found[90];
    if (path_width(loop) > 0.7f * (right[0] - left[0])) {
        return;
    }
    for (int end = 0; end < 2; end++) {
        const float side = end == 0 ? -1.0f : 1.0f;
        const int last = find_corner(loop, side, 0.0f);
        const float before = loop->points[(last + loop->count - 1) % loop->count][0];
        const float after = loop->points[(last + 1) % loop->count][0];
        const int place = side * after > side * before ? last + 1 : last;
        vec2 *corner = &loop->points[place];
        memmove(corner + 1, corner, (size_t)(loop->count++ - place) * sizeof(vec2));
        const float along = end == 0 ? 0.05f : 0.95f;
        for (int axis = 0; axis < 2; axis++) {
            (*corner)[axis] = left[axis] + along * (right[axis] - left[axis]);
        }
    }
}

static void trace_contour(tracer *trace, const fsk_contour *contour) {
    const feature_rule *rule = &rules[contour->feature];
    path line;
    vec2 center;
    read_path(trace, contour, &line, center);
    trace->right_side = rule->paired && center[0] > 0.0f;
    if (trace->right_side) {
        center[0] = -center[0];
        for (int i = 0; i < line.count; i++) {
            line.points[i][0] = -line.points[i][0];
        }
    }
    if (contour->feature == FSK_FEATURE_NOSE_RIDGE) {
        drop_nostril_wings(trace, &line);
    } else if (contour->feature == FSK_FEATURE_INNER_LIPS && line.count >= 4) {
        add_inner_corners(trace, &line);
    }
    // With too few points for a line or a loop, only the feature's centre is used.
    const bool line_allowed = rule->lower_line == NO_CHAIN || contour->feature == FSK_FEATURE_BROW;
    if (rule->lower_line != NO_CHAIN && line.count >= 4 && (!line_allowed || is_loop(&line))) {
        trace_loop(trace, rule, &line);
    } else if (line_allowed && rule->line != NO_CHAIN && line.count >= 2) {
        trace_line(trace, rule->line, &line);
    } else {
        set_landmark(trace, on_side(trace, rule->single), center);
    }
}

static void trace_all(tracer *trace, fsk_landmarks *landmarks) {
    memset(trace->known, 0, sizeof trace->known);
    // In the order of the features, so that the host's order makes no difference.
    for (uint32_t feature = 0; feature <= FSK_FEATURE_MOUTH_CORNER; feature++) {
        for (uint32_t i = 0; i < trace->contour_count; i++) {
            const fsk_contour *contour = &trace->contours[i];
            if ((uint32_t)contour->feature == feature && contour->point_count > 0) {
                trace_contour(trace, contour);
            }
        }
    }
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        if (trace->known[i]) {
            const float x = trace->found[i][0];
            const float y = trace->found[i][1];
            landmarks->points[i][0] = trace->origin[0] + x * trace->right[0] - y * trace->right[1];
            landmarks->points[i][1] = trace->origin[1] + x * trace->right[1] + y * trace->right[0];
            landmarks->points[i][3] = 1.0f;
        }
    }
}

void fsk_landmarks_from_contours(const fsk_point_reader *reader, const fsk_contour *contours,
                                 uint32_t contour_count, fsk_landmarks *landmarks) {
    *landmarks = (fsk_landmarks){0};
    tracer trace = {
        .contours = contours, .contour_count = contour_count, .reader = reader, .right = {1, 0}};
    if (!find_axes(&trace)) {
        return;
    }
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        memcpy(trace.spacing[i], fsk_mean_face[i], sizeof(vec2));
    }
    trace_all(&trace, landmarks);

    // On a turned head the far half of each contour is shorter. Repeat with the fitted spacing.
    const fsk_face_fit fit = fsk_fit_mean_face(landmarks);
    if (fit.has_yaw_and_pitch && fit.pixels_per_metre > 0.0f) {
        for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
            fsk_fit_project(&fit, i, trace.spacing[i]);
        }
        trace_all(&trace, landmarks);
    }
}
