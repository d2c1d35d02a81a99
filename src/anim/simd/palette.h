// From model-space matrices to a skinning palette, with a joint in each lane.
#pragma once

#include "anim/simd/matrices.h"

/// The top three rows of a vector of matrices: `at[column][row]`.
typedef struct affine {
    wide at[4][4];
} affine;

INLINE void load_affine(const fsk_matrix *const matrices[LANES], affine *loaded) {
    UNROLLED
    for (int column = 0; column < 4; column++) {
        UNROLLED
        for (int lane = 0; lane < 4; lane++) {
            loaded->at[column][lane] = join_quads(matrices[lane]->m + 4 * column,
                                                  matrices[lane + LANES - 4]->m + 4 * column);
        }
        transpose(loaded->at[column]);
    }
}

INLINE void cross(const wide a[3], const wide b[3], wide result[3]) {
    UNROLLED
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

INLINE wide dot3(const wide a[3], const wide b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Writes `rows`, and if `copies`, their first three columns as `normal_rows` too.
INLINE void store_rows(const affine *m, size_t offset, bool copies, fsk_skin_matrix *palette) {
    UNROLLED
    for (int row = 0; row < 3; row++) {
        wide lanes[4] = {m->at[0][row], m->at[1][row], m->at[2][row], m->at[3][row]};
        transpose(lanes);
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) {
            const quad value = quad_of(lanes[lane % 4], lane / 4);
            store_quad((char *)&palette[lane] + offset + row * sizeof value, value);
            if (copies) {
                store_quad(palette[lane].normal_rows[row], value);
                palette[lane].normal_rows[row][3] = (float)(row == 0);
            }
        }
    }
}

// Cofactors are the inverse transpose without the division, so they exist for a singular matrix
// too. They are scaled to equal the matrix itself when its scale is uniform, so that shading is
// continuous between the two cases.
INLINE void store_cofactors(const affine *m, wide determinant, wide scale_squared,
                            wide_bits is_stretched, fsk_skin_matrix *palette) {
    const wide handedness = 1 - only_where(determinant < 0, splat(2));
    const wide factor =
        only_where(scale_squared > 1e-30f, handedness * inverse_sqrt(scale_squared));
    affine cofactors = {.at[3] = {handedness, only_where(is_stretched, splat(1))}};
    UNROLLED
    for (int column = 0; column < 3; column++) {
        cross(m->at[(column + 1) % 3], m->at[(column + 2) % 3], cofactors.at[column]);
        UNROLLED
        for (int row = 0; row < 3; row++) {
            cofactors.at[column][row] *= factor;
        }
    }
    store_rows(&cofactors, offsetof(fsk_skin_matrix, normal_rows), false, palette);
}

/// Writes LANES entries.
INLINE void build_entries(const fsk_matrix *const models[LANES],
                          const fsk_matrix *const binds[LANES], fsk_skin_matrix *palette) {
    affine model;
    affine bind;
    affine m;
    load_affine(models, &model);
    load_affine(binds, &bind);
    UNROLLED
    for (int i = 0; i < 12; i++) {
        const int column = i / 3;
        const int row = i % 3;
        m.at[column][row] = (column == 3 ? model.at[3][row] : splat(-0.0f)) +
                            model.at[0][row] * bind.at[column][0] +
                            model.at[1][row] * bind.at[column][1] +
                            model.at[2][row] * bind.at[column][2];
    }
    store_rows(&m, 0, true, palette);

    // Of all axes with one sum of squares, equal and square ones span the largest volume.
    wide normal[3];
    cross(m.at[0], m.at[1], normal);
    const wide determinant = dot3(normal, m.at[2]);
    const wide scale_squared =
        (dot3(m.at[0], m.at[0]) + dot3(m.at[1], m.at[1]) + dot3(m.at[2], m.at[2])) * (1.0f / 3);
    const wide_bits is_stretched =
        ~(determinant * inverse_sqrt(scale_squared) > scale_squared * (1 - 1.5e-6f));
    if (any(is_stretched)) {
        store_cofactors(&m, determinant, scale_squared, is_stretched, palette);
    }
}

static void build_palette(const fsk_matrix *models, const int32_t *joints,
                          const fsk_matrix *inverse_binds, uint32_t count,
                          fsk_skin_matrix *palette) {
    fsk_skin_matrix few[LANES];
    for (uint32_t done = 0; done < count; done += LANES) {
        // The last vector overlaps the one before. Only a palette shorter than one needs `few`.
        const size_t first = done + LANES <= count || count < LANES ? done : count - LANES;
        const fsk_matrix *lane_models[LANES];
        const fsk_matrix *lane_binds[LANES];
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane++) {
            const size_t i = lane < count ? first + lane : 0;
            lane_models[lane] = joints ? &models[joints[i]] : &models[i];
            lane_binds[lane] = inverse_binds ? &inverse_binds[i] : &identity;
        }
        build_entries(lane_models, lane_binds, count < LANES ? few : palette + first);
    }
    for (uint32_t i = 0; count < LANES && i < count; i++) {
        palette[i] = few[i];
    }
}
