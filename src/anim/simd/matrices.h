// From a pose to model-space matrices.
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
