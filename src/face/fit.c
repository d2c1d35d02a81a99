#include "face/fit.h"

#include "core/memory.h"

#include <cglm/mat3.h>

#include <math.h>
#include <string.h>

// The eye corners and the nose. Smiling and talking do not move them, and they stay on the same
// point of the face when the head turns.
static const uint8_t rigid_landmarks[] = {43, 44, 45, 46, 47, 49, 51, 52,
                                          55, 58, 61, 78, 79, 82, 83};

enum {
    ENOUGH_RIGID_LANDMARKS = 7,
    FIRST_NOSE_LANDMARK = 44,
    LAST_NOSE_LANDMARK = 51,
};

/// Sums over pairs of points, m on the mean face and p as seen, each about its own centre.
typedef struct moments {
    vec3 model_center, seen_center;
    mat3 model; ///< [j][k] is the sum of m[j] m[k].
    mat3 cross; ///< [j][k] is the sum of p[j] m[k].
    bool has_nose;
} moments;

static size_t choose_landmarks(const fsk_landmarks *landmarks, uint8_t *chosen) {
    size_t count = 0;
    for (size_t i = 0; i < FSK_COUNT_OF(rigid_landmarks); i++) {
        if (fsk_landmark_known(landmarks, rigid_landmarks[i])) {
            chosen[count++] = rigid_landmarks[i];
        }
    }
    if (count >= ENOUGH_RIGID_LANDMARKS) {
        return count;
    }
    count = 0;
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        if (fsk_landmark_known(landmarks, i)) {
            chosen[count++] = (uint8_t)i;
        }
    }
    return count;
}

static moments sum_moments(const fsk_landmarks *landmarks) {
    uint8_t chosen[FSK_LANDMARK_COUNT];
    const size_t count = choose_landmarks(landmarks, chosen);
    moments sums = {0};
    for (size_t i = 0; i < count; i++) {
        sums.has_nose |= chosen[i] >= FIRST_NOSE_LANDMARK && chosen[i] <= LAST_NOSE_LANDMARK;
        for (int j = 0; j < 3; j++) {
            sums.model_center[j] += fsk_mean_face[chosen[i]][j];
            sums.seen_center[j] += landmarks->points[chosen[i]][j];
        }
    }
    glm_vec3_scale(sums.model_center, 1.0f / (float)count, sums.model_center);
    glm_vec3_scale(sums.seen_center, 1.0f / (float)count, sums.seen_center);
    for (size_t i = 0; i < count; i++) {
        vec3 model;
        vec3 seen;
        for (int j = 0; j < 3; j++) {
            model[j] = fsk_mean_face[chosen[i]][j] - sums.model_center[j];
            seen[j] = landmarks->points[chosen[i]][j] - sums.seen_center[j];
        }
        for (int j = 0; j < 3; j++) {
            glm_vec3_muladds(model, model[j], sums.model[j]);
            glm_vec3_muladds(model, seen[j], sums.cross[j]);
        }
    }
    return sums;
}

static void solve_roll(moments *sums, mat3 rows) {
    const float along = sums->cross[0][0] + sums->cross[1][1];
    const float across = sums->cross[1][0] - sums->cross[0][1];
    const float length = hypotf(along, across);
    const float cosine = length > 0.0f ? along / length : 1.0f;
    const float sine = length > 0.0f ? across / length : 0.0f;
    glm_mat3_copy((mat3){{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}}, rows);
}

/// The scale that brings the turned mean face closest to the points in the picture.
static float solve_scale(moments *sums, mat3 rows) {
    float agreement = 0.0f;
    float extent = 0.0f;
    for (int j = 0; j < 2; j++) {
        vec3 spread;
        glm_mat3_mulv(sums->model, rows[j], spread);
        extent += glm_vec3_dot(rows[j], spread);
        agreement += glm_vec3_dot(rows[j], sums->cross[j]);
    }
    return agreement > 0.0f && extent > 0.0f ? agreement / extent : 0.0f;
}

/// Replaces a matrix with the nearest rotation, by Higham's scaled Newton iteration. Returns false
/// if it is too flat, or a reflection.
static bool make_rotation(mat3 rows) {
    for (int round = 0; round < 10; round++) {
        mat3 cofactors;
        glm_vec3_cross(rows[1], rows[2], cofactors[0]);
        glm_vec3_cross(rows[2], rows[0], cofactors[1]);
        glm_vec3_cross(rows[0], rows[1], cofactors[2]);
        float norms[2] = {0};
        for (int j = 0; j < 3; j++) {
            norms[0] += glm_vec3_norm2(rows[j]);
            norms[1] += glm_vec3_norm2(cofactors[j]);
        }
        const float size = sqrtf(norms[0] / 3.0f);
        const float volume = glm_vec3_dot(rows[0], cofactors[0]) / (size * size * size);
        if (!(volume > 1e-3f)) {
            return false;
        }
        for (int j = 0; j < 3; j++) {
            glm_vec3_scale(rows[j], 0.5f / size, rows[j]);
            glm_vec3_muladds(cofactors[j], 0.5f / sqrtf(norms[1] / 3.0f), rows[j]);
        }
        if (volume > 0.99999f) {
            break;
        }
    }
    return true;
}

/// Fits a 2x3 matrix by least squares, and completes it to a rotation. `rows` holds the roll.
static void solve_rotation_2d(moments *sums, mat3 rows) {
    // Regularise towards a frontal pose, since three points or coplanar points have no unique fit.
    const float regularization = 1e-4f * glm_mat3_trace(sums->model);
    const float scale = solve_scale(sums, rows);
    mat3 inverse;
    glm_mat3_copy(sums->model, inverse);
    for (int j = 0; j < 3; j++) {
        inverse[j][j] += regularization;
    }
    glm_mat3_inv(inverse, inverse);

    mat3 solved;
    for (int j = 0; j < 2; j++) {
        glm_vec3_scale(sums->cross[j], 1.0f / scale, solved[j]);
        glm_vec3_muladds(rows[j], regularization, solved[j]);
        glm_mat3_mulv(inverse, solved[j], solved[j]);
    }
    glm_vec3_cross(solved[0], solved[1], solved[2]);
    if (make_rotation(solved)) {
        glm_mat3_copy(solved, rows);
    }
}

static bool solve_rotation_3d(moments *sums, mat3 rows) {
    mat3 solved;
    glm_mat3_copy(sums->cross, solved);
    if (!make_rotation(solved)) {
        return false;
    }
    glm_mat3_copy(solved, rows);
    return true;
}

fsk_face_fit fsk_fit_mean_face(const fsk_landmarks *landmarks) {
    moments sums = sum_moments(landmarks);
    fsk_face_fit fit = {.has_yaw_and_pitch = sums.has_nose};
    if (!(fit.has_yaw_and_pitch && landmarks->has_z && solve_rotation_3d(&sums, fit.rows))) {
        solve_roll(&sums, fit.rows);
        if (fit.has_yaw_and_pitch && solve_scale(&sums, fit.rows) > 0.0f) {
            solve_rotation_2d(&sums, fit.rows);
        }
    }
    fit.pixels_per_metre = solve_scale(&sums, fit.rows);
    for (int j = 0; j < 2; j++) {
        fit.origin[j] = sums.seen_center[j] -
                        fit.pixels_per_metre * glm_vec3_dot(fit.rows[j], sums.model_center);
    }
    return fit;
}

void fsk_fit_project(const fsk_face_fit *fit, int landmark, float position[2]) {
    const float *model = fsk_mean_face[landmark];
    for (int j = 0; j < 2; j++) {
        const float *row = fit->rows[j];
        position[j] =
            fit->origin[j] +
            fit->pixels_per_metre * (row[0] * model[0] + row[1] * model[1] + row[2] * model[2]);
    }
}

/// Shifts a projected landmark as its known neighbours are shifted from theirs, so that a pupil
/// stays in its eye and a lip with its mouth.
static void estimate(const fsk_face_fit *fit, const fsk_landmarks *landmarks,
                     float residuals[FSK_LANDMARK_COUNT][2], int landmark, float position[2]) {
    const float radius_m2 = 0.03f * 0.03f; // Farther landmarks weigh less than the mean face.
    float total = 1.0f;
    float shift[2] = {0};
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        if (!fsk_landmark_known(landmarks, i)) {
            continue;
        }
        float distance_m2 = 1e-6f;
        for (int k = 0; k < 3; k++) {
            const float apart = fsk_mean_face[i][k] - fsk_mean_face[landmark][k];
            distance_m2 += apart * apart;
        }
        const float nearness = radius_m2 / distance_m2;
        const float weight = nearness * nearness;
        total += weight;
        shift[0] += weight * residuals[i][0];
        shift[1] += weight * residuals[i][1];
    }
    fsk_fit_project(fit, landmark, position);
    position[0] += shift[0] / total;
    position[1] += shift[1] / total;
}

void fsk_fit_complete(const fsk_face_fit *fit, const fsk_landmarks *landmarks,
                      float points[FSK_LANDMARK_COUNT][2]) {
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        memcpy(points[i], &landmarks->points[i], sizeof points[i]);
    }
    if (landmarks->complete) {
        return;
    }
    float residuals[FSK_LANDMARK_COUNT][2];
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        fsk_fit_project(fit, i, residuals[i]);
        residuals[i][0] = points[i][0] - residuals[i][0];
        residuals[i][1] = points[i][1] - residuals[i][1];
    }
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        if (!fsk_landmark_known(landmarks, i)) {
            estimate(fit, landmarks, residuals, i, points[i]);
        }
    }
}

void fsk_fit_frontal_step(const fsk_face_fit *fit, const fsk_head *head, int from, int to,
                          float step[2]) {
    // With the depths taken from the mean face, two equations are left for x and y.
    const float depth = (fsk_mean_face[to][2] - fsk_mean_face[from][2]) / FSK_EYE_DISTANCE_M;
    float seen[2];
    for (int j = 0; j < 2; j++) {
        seen[j] = (head->points[to][j] - head->points[from][j]) / fsk_head_eye_distance(head) -
                  fit->rows[j][2] * depth;
    }
    // The determinant vanishes in profile, where noise would be magnified without bound.
    const float determinant = glm_max(fit->rows[2][2], 0.3f);
    step[0] = (fit->rows[1][1] * seen[0] - fit->rows[0][1] * seen[1]) / determinant;
    step[1] = (fit->rows[0][0] * seen[1] - fit->rows[1][0] * seen[0]) / determinant;
}
