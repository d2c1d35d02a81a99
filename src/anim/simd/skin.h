// Morphing and skinning. Both the shared and the scattered path compute one row of the blended
// matrices at a time, for a vector of vertices, so that the values stay in registers.
#pragma once

#include "anim/simd/vector.h"

static void morph(const fsk_morph *target, float weight, float *vertices) {
    const fsk_morph patches = *target;
    for (uint32_t i = 0; i < patches.patch_count; i++) {
        wide *moved = (wide *)(vertices + patches.offsets[i]);
        const wide *offsets = (const wide *)patches.patches[i].rows;
        UNROLLED
        for (int k = 0; k < 3 * FSK_BLOCK / LANES; k++) {
            moved[k] += offsets[k] * weight;
        }
    }
}

enum {
    NORMAL_ROWS = 3, ///< The index of the first of an fsk_skin_matrix's normal_rows.
    MATRIX_ROWS = 6,
};

/// What moves one vector of vertices.
typedef struct influences {
    uint32_t count;
    bool shared;
    const float *weights;
    /// Shared: the first joint's matrix, then how each other's differs from it.
    wide (*matrices)[MATRIX_ROWS][4];
    /// Scattered: each vertex's own joints.
    const uint32_t *joints;
    const fsk_skin_matrix *palette;
} influences;

INLINE const float *matrix_row(const influences *from, uint32_t joint_bytes, int row) {
    return (const float *)((const char *)from->palette + joint_bytes) + 4 * row;
}

INLINE void broadcast_lanes(wide value, wide lanes[4]) {
    lanes[0] = SHUFFLE(value, value, 0, 0, 0, 0);
    lanes[1] = SHUFFLE(value, value, 1, 1, 1, 1);
    lanes[2] = SHUFFLE(value, value, 2, 2, 2, 2);
    lanes[3] = SHUFFLE(value, value, 3, 3, 3, 3);
}

/// Weights add up to 1, so Σ w·M is M0 + Σ w·(M − M0), which saves one joint's multiplications.
INLINE void broadcast_matrices(const influences *from, int first_row) {
    UNROLLED
    for (int row = first_row; row < first_row + 3; row++) {
        const float *first = matrix_row(from, from->joints[0], row);
        const wide base = join_quads(first, first);
        broadcast_lanes(base, from->matrices[0][row]);

        for (uint32_t i = 1; i < from->count; i++) {
            const float *other = matrix_row(from, from->joints[i], row);
            broadcast_lanes(join_quads(other, other) - base, from->matrices[i][row]);
        }
    }
}

INLINE void blend_shared_row(const influences *from, int row, wide m[4]) {
    UNROLLED
    for (int column = 0; column < 4; column++) {
        m[column] = from->matrices[0][row][column];
    }
    for (uint32_t i = 1; i < from->count; i++) {
        const wide weight = load_row(from->weights, i - 1);
        UNROLLED
        for (int column = 0; column < 4; column++) {
            m[column] += from->matrices[i][row][column] * weight;
        }
    }
}

/// One row of the matrix of influence `i`, for the vertex at `lane` of each quad.
INLINE wide gather_row(const influences *from, uint32_t i, int lane, int row) {
    const uint32_t *joints = from->joints + i * FSK_BLOCK + lane;
    return join_quads(matrix_row(from, joints[0], row), matrix_row(from, joints[LANES - 4], row));
}

/// Three rows at once, to look each joint up only once. They are still to be transposed.
INLINE void blend_scattered_rows(const influences *from, int first_row, wide rows[3][4]) {
    UNROLLED
    for (int lane = 0; lane < 4; lane++) {
        wide weights[4];
        broadcast_lanes(load_row(from->weights, 0), weights);
        UNROLLED
        for (int row = 0; row < 3; row++) {
            rows[row][lane] = gather_row(from, 0, lane, first_row + row);
            rows[row][lane] *= from->count > 1 ? weights[lane] : splat(1);
        }
        for (uint32_t i = 1; i < from->count; i++) {
            broadcast_lanes(load_row(from->weights, i), weights);
            UNROLLED
            for (int row = 0; row < 3; row++) {
                rows[row][lane] += gather_row(from, i, lane, first_row + row) * weights[lane];
            }
        }
    }
}

INLINE void finish_row(const influences *from, int row, wide m[4]) {
    if (from->shared) {
        blend_shared_row(from, row, m);
    } else {
        transpose(m);
    }
}

INLINE wide transform_row(const wide m[4], const float *vertices, uint32_t row, wide start) {
    return start + m[0] * load_row(vertices, row) + m[1] * load_row(vertices, row + 1) +
           m[2] * load_row(vertices, row + 2);
}

/// Four components, as each vertex's 16 bytes.
INLINE void store_four(char *vertex, const wide transposed[4], int lane) {
    store_quad(vertex, quad_of(transposed[lane % 4], lane / 4));
}

INLINE void pair_up(wide components[2]) {
    const wide first = SHUFFLE(components[0], components[1], 0, 4, 1, 5);
    components[1] = SHUFFLE(components[0], components[1], 2, 6, 3, 7);
    components[0] = first;
}

INLINE void store_two(char *vertex, const wide paired[2], int lane) {
    typedef double two_pairs __attribute__((vector_size(16)));
    const double pair = ((two_pairs)quad_of(paired[lane % 4 / 2], lane / 4))[lane % 2];
    memcpy(vertex, &pair, sizeof pair);
}

INLINE void store_sixes(char *output, size_t stride, wide components[6]) {
    transpose(components);
    pair_up(components + 4);
    UNROLLED
    for (int lane = 0; lane < LANES; lane++, output += stride) {
        store_four(output, components, lane);
        store_two(output + sizeof(quad), components + 4, lane);
    }
}

INLINE void store_fours(char *output, size_t stride, wide components[4]) {
    transpose(components);
    UNROLLED
    for (int lane = 0; lane < LANES; lane++, output += stride) {
        store_four(output, components, lane);
    }
}

INLINE void store_threes(char *output, size_t stride, wide components[3]) {
    pair_up(components);
    UNROLLED
    for (int lane = 0; lane < LANES; lane++, output += stride) {
        const float last = components[2][lane];
        store_two(output, components, lane);
        memcpy(output + 2 * sizeof last, &last, sizeof last);
    }
}

/// What a task asks for. Where these are constants, the compiler drops the other branches.
typedef struct outputs {
    bool normals;
    bool adjacent; ///< Each normal directly follows its position.
    bool tangents;
    bool stretched;
} outputs;

INLINE void skin_vector(const fsk_skin_task *task, outputs wanted, const influences *from,
                        const float *vertices, size_t at) {
    const wide zero = splat(-0.0f); // Adding -0, unlike 0, compiles to no instruction.
    wide result[FSK_VERTEX_ROWS] = {0};
    wide rows[3][4];
    if (!from->shared) {
        blend_scattered_rows(from, 0, rows);
    }
    UNROLLED
    for (int row = 0; row < 3; row++) {
        wide *m = rows[row];
        finish_row(from, row, m);
        result[FSK_ROW_POSITION + row] = transform_row(m, vertices, FSK_ROW_POSITION, m[3]);
        if (wanted.normals && !wanted.stretched) {
            result[FSK_ROW_NORMAL + row] = transform_row(m, vertices, FSK_ROW_NORMAL, zero);
        }
        if (wanted.tangents) {
            result[FSK_ROW_TANGENT + row] = transform_row(m, vertices, FSK_ROW_TANGENT, zero);
        }
    }
    wide handedness = splat(1);
    if (wanted.stretched) {
        if (!from->shared) {
            blend_scattered_rows(from, NORMAL_ROWS, rows);
        }
        UNROLLED
        for (int row = 0; row < 3; row++) {
            finish_row(from, NORMAL_ROWS + row, rows[row]);
            result[FSK_ROW_NORMAL + row] = transform_row(rows[row], vertices, FSK_ROW_NORMAL, zero);
        }
        handedness = rows[0][3];
    }

    const size_t stride = task->stride_bytes;
    if (wanted.adjacent) {
        store_sixes(task->positions + at, stride, result);
    } else {
        store_threes(task->positions + at, stride, result);
        if (wanted.normals) {
            store_threes(task->normals + at, stride, result + FSK_ROW_NORMAL);
        }
    }
    if (wanted.tangents) {
        result[FSK_ROW_HANDEDNESS] = times_sign(load_row(vertices, FSK_ROW_HANDEDNESS), handedness);
        store_fours(task->tangents + at, stride, result + FSK_ROW_TANGENT);
    }
}

/// `at` is the run's first byte in the outputs.
INLINE void skin_run(const fsk_skin_task *task, outputs wanted, const fsk_skin_run *run, size_t at,
                     bool shared, uint32_t influence_count) {
    wide matrices[FSK_MAX_INFLUENCES][MATRIX_ROWS][4];
    influences from = {.count = influence_count,
                       .shared = shared,
                       .weights = task->weights + run->first_weight,
                       .matrices = matrices,
                       .joints = task->joints + run->first_joint,
                       .palette = task->palette};
    if (shared) {
        broadcast_matrices(&from, 0);
    }
    if (shared && wanted.stretched) {
        broadcast_matrices(&from, NORMAL_ROWS);
    }
    const size_t block_size = (size_t)task->row_count * FSK_BLOCK;
    const size_t weights_size = (size_t)(influence_count - shared) * FSK_BLOCK;
    const float *vertices = task->vertices + run->first_block * block_size;
    for (uint32_t left = run->block_count; left > 0; left--) {
        // With one joint there is so little to do that the loop's own steps count.
        if (LANES < FSK_BLOCK && shared && __builtin_constant_p(influence_count) &&
            influence_count == 1) {
            skin_vector(task, wanted, &from, vertices, at);
            skin_vector(task, wanted, &from, vertices + LANES, at + LANES * task->stride_bytes);
        } else {
            ROLLED
            for (size_t lane = 0; lane < FSK_BLOCK; lane += LANES) {
                influences part = from;
                part.weights += lane;
                part.joints += shared ? 0 : lane;
                skin_vector(task, wanted, &part, vertices + lane, at + lane * task->stride_bytes);
            }
        }
        at += FSK_BLOCK * task->stride_bytes;
        vertices += block_size;
        from.weights += weights_size;
        from.joints += shared ? 0 : weights_size;
    }
}

/// Up to four influences get loops of their own.
INLINE void skin_by_count(const fsk_skin_task *task, outputs wanted, const fsk_skin_run *run,
                          size_t at, bool shared) {
    switch (run->influence_count) {
    case 1:
        skin_run(task, wanted, run, at, shared, 1);
        break;
    case 2:
        skin_run(task, wanted, run, at, shared, 2);
        break;
    case 3:
        skin_run(task, wanted, run, at, shared, 3);
        break;
    default:
        skin_run(task, wanted, run, at, shared, 4);
    }
}

static void skin(const fsk_skin_task *original, const fsk_skin_run *runs, uint32_t run_count) {
    const fsk_skin_task copy = *original; // A copy, which the stores cannot alias.
    const fsk_skin_task *task = &copy;
    const outputs usual = {.normals = true, .adjacent = true};
    const outputs wanted = {.normals = task->normals,
                            .adjacent = task->normals == task->positions + 3 * sizeof(float),
                            .tangents = task->tangents,
                            .stretched = task->stretched};
    const bool is_usual = wanted.adjacent && !wanted.tangents && !wanted.stretched;
    size_t at = 0;
    for (const fsk_skin_run *run = runs; run < runs + run_count; run++) {
        if (is_usual && run->influence_count <= 4 && run->shared) {
            skin_by_count(task, usual, run, at, true);
        } else if (is_usual && run->influence_count <= 4) {
            skin_by_count(task, usual, run, at, false);
        } else if (run->shared) {
            skin_run(task, wanted, run, at, true, run->influence_count);
        } else {
            skin_run(task, wanted, run, at, false, run->influence_count);
        }
        at += task->stride_bytes * run->block_count * FSK_BLOCK;
    }
}
