// Blending. Each vector of joints goes through all the layers in registers and is stored once,
// which is also what lets the result be one of the inputs.
#pragma once

#include "anim/simd/vector.h"

INLINE bool is_rotation_row(uint32_t row) {
    return row >= FSK_ROW_ROTATION && row < FSK_ROW_SCALE;
}

INLINE void load_rotations(const float *joints, wide q[4]) {
    UNROLLED
    for (uint32_t i = 0; i < 4; i++) {
        q[i] = load_row(joints, FSK_ROW_ROTATION + i);
    }
}

INLINE wide dot4(const wide a[4], const wide b[4]) {
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

INLINE void normalize4(wide q[4]) {
    const wide scale = inverse_sqrt(dot4(q, q));
    UNROLLED
    for (int i = 0; i < 4; i++) {
        q[i] *= scale;
    }
}

/// a = a · b
INLINE void multiply_rotations(wide a[4], const wide b[4]) {
    const wide x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
    const wide y = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2];
    const wide z = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0];
    a[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
    a[0] = x;
    a[1] = y;
    a[2] = z;
}

INLINE bool is_blended(uint32_t row, bool scaled) {
    return row < FSK_ROW_SCALE || scaled;
}

INLINE void accumulate(wide sum[FSK_JOINT_ROWS], const float *joints, wide weight, bool scaled) {
    // q and -q are the same rotation. Use the one closer to the sum, for the shorter arc.
    wide q[4];
    load_rotations(joints, q);
    const wide signed_weight = times_sign(weight, dot4(sum + FSK_ROW_ROTATION, q));
    UNROLLED
    for (uint32_t row = 0; row < FSK_JOINT_ROWS; row++) {
        if (is_blended(row, scaled)) {
            sum[row] += load_row(joints, row) * (is_rotation_row(row) ? signed_weight : weight);
        }
    }
}

INLINE void store_joints(float *joints, const wide rows[FSK_JOINT_ROWS]) {
    UNROLLED
    for (uint32_t row = 0; row < FSK_JOINT_ROWS; row++) {
        store_row(joints, row, rows[row]);
    }
}

INLINE void start_sum(wide sum[FSK_JOINT_ROWS], const float *joints, wide weight, bool scaled) {
    UNROLLED
    for (uint32_t row = 0; row < FSK_JOINT_ROWS; row++) {
        sum[row] = load_row(joints, row) * (is_blended(row, scaled) ? weight : splat(1));
    }
}

INLINE void add_difference(wide sum[FSK_JOINT_ROWS], const float *joints, const float *reference,
                           wide weight, bool scaled) {
    wide turn[4];
    wide q[4];
    load_rotations(reference, turn);
    load_rotations(joints, q);
    turn[3] = -turn[3]; // The inverse, up to sign.
    multiply_rotations(turn, q);
    const wide signed_weight = times_sign(weight, turn[3]);
    UNROLLED
    for (uint32_t i = 0; i < 4; i++) {
        turn[i] *= signed_weight;
    }
    turn[3] += 1 - weight;
    multiply_rotations(sum + FSK_ROW_ROTATION, turn);
    UNROLLED
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t moved = FSK_ROW_TRANSLATION + i;
        sum[moved] += (load_row(joints, moved) - load_row(reference, moved)) * weight;
        if (!scaled) {
            continue;
        }
        const wide scale = load_row(reference, FSK_ROW_SCALE + i);
        const wide growth = (load_row(joints, FSK_ROW_SCALE + i) - scale) / scale;
        sum[FSK_ROW_SCALE + i] += sum[FSK_ROW_SCALE + i] * weight * only_where(scale != 0, growth);
    }
}

/// From the offset of one vector of joints to that of the next.
INLINE size_t next_joints(size_t offset) {
    offset += LANES;
    return offset % FSK_BLOCK ? offset : offset + (FSK_JOINT_ROWS - 1) * FSK_BLOCK;
}

INLINE void mix_joints(const fsk_mix *mix, uint32_t term_count, uint32_t addition_count,
                       bool scaled, fsk_pose *result) {
    // Copies, which the stores cannot alias.
    const fsk_mix_term first = mix->terms[0];
    const fsk_mix_term last = mix->terms[term_count - 1];
    float *values = result->values;
    const size_t end = fsk_block_offset(result->skeleton->joint_count, FSK_JOINT_ROWS);
    for (size_t offset = 0; offset < end; offset = next_joints(offset)) {
        wide sum[FSK_JOINT_ROWS];
        start_sum(sum, first.values + offset, splat(term_count > 1 ? first.weight : 1), scaled);
        for (uint32_t i = 1; i + 1 < term_count; i++) {
            accumulate(sum, mix->terms[i].values + offset, splat(mix->terms[i].weight), scaled);
        }
        if (term_count > 1) {
            accumulate(sum, last.values + offset, splat(last.weight), scaled);
        }
        for (uint32_t i = 0; i < addition_count; i++) {
            const fsk_mix_addition *added = &mix->additions[i];
            add_difference(sum, added->values + offset, added->reference + offset,
                           splat(added->weight), scaled);
        }
        normalize4(sum + FSK_ROW_ROTATION);
        store_joints(values + offset, sum);
    }
}

INLINE wide mix_weights(const fsk_mix *mix, size_t offset) {
    wide sum = {0};
    for (uint32_t i = 0; i < mix->term_count; i++) {
        sum += load_row(mix->terms[i].values + offset, 0) * mix->terms[i].weight;
    }
    for (uint32_t i = 0; i < mix->addition_count; i++) {
        const fsk_mix_addition *added = &mix->additions[i];
        sum += (load_row(added->values + offset, 0) - load_row(added->reference + offset, 0)) *
               added->weight;
    }
    return sum;
}

// The usual cases get loops of their own.
static void mix(const fsk_mix *mix, fsk_pose *result) {
    const uint32_t term_count = mix->term_count;
    const uint32_t addition_count = mix->addition_count;
    if (!result->scales_at_rest) {
        mix_joints(mix, term_count, addition_count, true, result);
    } else if (term_count == 2 && addition_count == 0) {
        mix_joints(mix, 2, 0, false, result);
    } else if (addition_count == 0) {
        mix_joints(mix, term_count, 0, false, result);
    } else if (term_count == 1 && addition_count == 1) {
        mix_joints(mix, 1, 1, false, result);
    } else {
        mix_joints(mix, term_count, addition_count, false, result);
    }
    const fsk_skeleton *skeleton = result->skeleton;
    for (size_t offset = skeleton->weights_offset; offset < skeleton->value_count;
         offset += LANES) {
        store_row(result->values + offset, 0, mix_weights(mix, offset));
    }
}

/// A layer's weight for the items from `first`. The mask ends at `count`, unpadded.
INLINE wide masked_weight(float weight, const float *mask, uint32_t first, uint32_t count) {
    if (!mask) {
        return splat(weight);
    }
    wide factors = {0};
    if (first + LANES <= count) {
        memcpy(&factors, mask + first, sizeof factors);
    } else {
        UNROLLED
        for (uint32_t lane = 0; lane < LANES - 1; lane++) {
            factors[lane] = first + lane < count ? mask[first + lane] : 0;
        }
    }
    return only_where(factors > 0, factors) * weight;
}

INLINE wide missing_weight(wide total) {
    return only_where(total < 1, 1 - total);
}

/// The plain layers and the rest pose. Rotations are left without unit length.
INLINE void average_joints(const fsk_layer_list *layers, const fsk_skeleton *skeleton,
                           uint32_t joint, size_t offset, bool scaled, wide sum[FSK_JOINT_ROWS]) {
    const fsk_blend_layer *layer = layers->first_plain;
    if (layer == layers->end) {
        start_sum(sum, skeleton->rest->values + offset, splat(1), scaled);
        return;
    }
    wide total = masked_weight(layer->weight, layer->joint_mask, joint, skeleton->joint_count);
    start_sum(sum, layer->pose->values + offset, total, scaled);
    while ((layer = fsk_layer_after(layer, layers->stride_bytes)) < layers->plain_end) {
        if (layer->weight > 0 && !layer->reference) {
            const wide weight =
                masked_weight(layer->weight, layer->joint_mask, joint, skeleton->joint_count);
            accumulate(sum, layer->pose->values + offset, weight, scaled);
            total += weight;
        }
    }
    if (any(total < 1)) {
        accumulate(sum, skeleton->rest->values + offset, missing_weight(total), scaled);
        total += missing_weight(total);
    }
    if (any(total > 1)) {
        const wide scale = 1 / total;
        UNROLLED
        for (uint32_t i = 0; i < 3; i++) {
            sum[FSK_ROW_TRANSLATION + i] *= scale;
            sum[FSK_ROW_SCALE + i] *= scaled ? scale : splat(1);
        }
    }
}

INLINE void blend_weights(const fsk_layer_list *layers, uint32_t first, fsk_pose *result) {
    const fsk_skeleton *skeleton = result->skeleton;
    const uint32_t offset = skeleton->weights_offset + first;
    wide sum = {0};
    wide total = {0};
    wide added = {0};
    const fsk_blend_layer *layer =
        layers->first_plain < layers->first_additive ? layers->first_plain : layers->first_additive;
    for (; layer < layers->end; layer = fsk_layer_after(layer, layers->stride_bytes)) {
        if (layer->weight <= 0) {
            continue;
        }
        const wide weight =
            masked_weight(layer->weight, layer->weight_mask, first, skeleton->weight_count);
        const wide value = load_row(layer->pose->values + offset, 0);
        if (layer->reference) {
            added += (value - load_row(layer->reference->values + offset, 0)) * weight;
        } else {
            sum += value * weight;
            total += weight;
        }
    }
    sum += load_row(skeleton->rest->values + offset, 0) * missing_weight(total);
    store_row(result->values + offset, 0, sum / (total + missing_weight(total)) + added);
}

INLINE void blend_joints(const fsk_layer_list *list, bool scaled, fsk_pose *result) {
    const fsk_layer_list layers = *list;
    const fsk_skeleton skeleton = *result->skeleton;
    float *values = result->values;
    size_t offset = 0;
    for (uint32_t joint = 0; joint < skeleton.joint_count; joint += LANES) {
        wide sum[FSK_JOINT_ROWS];
        average_joints(&layers, &skeleton, joint, offset, scaled, sum);
        for (const fsk_blend_layer *layer = layers.first_additive; layer < layers.end;
             layer = fsk_layer_after(layer, layers.stride_bytes)) {
            if (layer->reference && layer->weight > 0) {
                add_difference(
                    sum, layer->pose->values + offset, layer->reference->values + offset,
                    masked_weight(layer->weight, layer->joint_mask, joint, skeleton.joint_count),
                    scaled);
            }
        }
        normalize4(sum + FSK_ROW_ROTATION);
        store_joints(values + offset, sum);
        offset = next_joints(offset);
    }
}

static void blend(const fsk_layer_list *layers, fsk_pose *result) {
    if (result->scales_at_rest) {
        blend_joints(layers, false, result);
    } else {
        blend_joints(layers, true, result);
    }
    for (uint32_t first = 0; first < result->skeleton->weight_count; first += LANES) {
        blend_weights(layers, first, result);
    }
}
