// From a pose to model-space matrices, and from those to a skinning palette.
#pragma once

#include "anim/simd/vector.h"

static const fsk_matrix identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

/// The scaled and rotated axes of a vector of joints: `axes[column][row]`.
INLINE void find_axes(const float *joints, wide axes[3][3]) {
    const wide x = load_row(joints, FSK_ROW_ROTATION);
    const wide y = load_row(joints, FSK_ROW_ROTATION + 1);
    const wide z = load_row(joints, FSK_ROW_ROTATION + 2);
    const wide w = load_row(joints, FSK_ROW_ROTATION + 3);
    const wide x2 = x + x;
    const wide y2 = y + y;
    const wide z2 = z + z;
    const wide rotation[3][3] = {
        {1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2},
        {x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2},
        {x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2},
    };
    UNROLLED
    for (uint32_t i = 0; i < 9; i++) {
        axes[i / 3][i % 3] = rotation[i / 3][i % 3] * load_row(joints, FSK_ROW_SCALE + i / 3);
    }
}

INLINE void load_columns(const fsk_matrix *matrix, quad columns[4]) {
    UNROLLED
    for (int i = 0; i < 4; i++) {
        columns[i] = load_quad(matrix->m + 4 * i);
    }
}

// The product needs each of a joint's numbers broadcast to a vector. They are broadcast directly
// from their rows, so no local matrix is built.
static void to_model(const fsk_pose *pose, uint32_t first, uint32_t end, fsk_matrix *models) {
    const int32_t *parents = pose->skeleton->parents;
    const float *values = pose->values;
    for (uint32_t base = first / LANES * LANES; base < end; base += LANES) {
        const float *joints = values + fsk_block_offset(base, FSK_JOINT_ROWS);
        wide axes[3][3];
        find_axes(joints, axes);
        const wide *translations = (const wide *)joints;
        const size_t next_row = FSK_BLOCK / LANES;
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            const size_t joint = (size_t)base + lane;
            if (joint - first >= end - first) {
                continue;
            }
            quad p[4];
            load_columns(parents[joint] < 0 ? &identity : &models[parents[joint]], p);
            float *model = models[joint].m;
            UNROLLED
            for (int i = 0; i < 3; i++) {
                store_quad(model + 4 * i, p[0] * broadcast(&axes[i][0], lane) +
                                              p[1] * broadcast(&axes[i][1], lane) +
                                              p[2] * broadcast(&axes[i][2], lane));
            }
            store_quad(model + 12, p[0] * broadcast(translations, lane) +
                                       p[1] * broadcast(translations + next_row, lane) +
                                       p[2] * broadcast(translations + 2 * next_row, lane) + p[3]);
        }
    }
}

INLINE quad cross(quad a, quad b) {
    const quad rotated = a * SHUFFLE_QUAD(b, b, 1, 2, 0, 3) - SHUFFLE_QUAD(a, a, 1, 2, 0, 3) * b;
    return SHUFFLE_QUAD(rotated, rotated, 1, 2, 0, 3);
}

INLINE float sum3(quad value) {
    return value[0] + value[1] + value[2];
}

INLINE void store_as_rows(const quad columns[4], float rows[3][4]) {
    const quad xy01 = SHUFFLE_QUAD(columns[0], columns[1], 0, 4, 1, 5);
    const quad xy23 = SHUFFLE_QUAD(columns[2], columns[3], 0, 4, 1, 5);
    const quad zw01 = SHUFFLE_QUAD(columns[0], columns[1], 2, 6, 3, 7);
    const quad zw23 = SHUFFLE_QUAD(columns[2], columns[3], 2, 6, 3, 7);
    store_quad(rows[0], SHUFFLE_QUAD(xy01, xy23, 0, 1, 4, 5));
    store_quad(rows[1], SHUFFLE_QUAD(xy01, xy23, 2, 3, 6, 7));
    store_quad(rows[2], SHUFFLE_QUAD(zw01, zw23, 0, 1, 4, 5));
}

static void build_skin_matrix(const fsk_matrix *model, const fsk_matrix *inverse_bind,
                              fsk_skin_matrix *result) {
    const float *b = (inverse_bind ? inverse_bind : &identity)->m;
    quad p[4];
    quad m[4];
    load_columns(model, p);
    UNROLLED
    for (int i = 0; i < 4; i++) {
        m[i] = p[0] * b[4 * i] + p[1] * b[4 * i + 1] + p[2] * b[4 * i + 2];
    }
    m[3] += p[3];
    store_as_rows(m, result->rows);

    // Cofactors are the inverse transpose without the division, so they exist for a singular matrix
    // too. They are scaled to equal the matrix itself when its scale is uniform, so that shading is
    // continuous between the two cases.
    quad n[4] = {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
    const float handedness = sum3(m[0] * n[0]) < 0 ? -1.0f : 1.0f;
    const float scale_squared = sum3(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]) * (1.0f / 3);
    const float factor = scale_squared > 0 ? handedness / __builtin_sqrtf(scale_squared) : 0;
    quad gap_squared = {0};
    UNROLLED
    for (int i = 0; i < 3; i++) {
        n[i] *= factor;
        gap_squared += (n[i] - m[i]) * (n[i] - m[i]);
    }
    const bool stretched = handedness < 0 || sum3(gap_squared) > 1e-6f * scale_squared;
    n[3] = (quad){handedness, stretched ? 1.0f : 0.0f, 0, 0};
    store_as_rows(n, result->normal_rows);
}
