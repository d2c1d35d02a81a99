#include "anim/anim_reference.h"

#include <math.h>
#include <string.h>

static float dot4(const float a[4], const float b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalize4(float q[4]) {
    const float length = sqrtf(dot4(q, q));
    for (int i = 0; i < 4; i++) {
        q[i] /= length;
    }
}

static void slerp(const float *from, const float *to, float t, float *result) {
    const float cosine = dot4(from, to) / sqrtf(dot4(from, from) * dot4(to, to));
    const float angle = fmaxf(acosf(fminf(fabsf(cosine), 1)), 1e-4f);
    const float a = sinf((1 - t) * angle) / sqrtf(dot4(from, from));
    const float b = sinf(t * angle) / sqrtf(dot4(to, to)) * (cosine < 0 ? -1.0f : 1.0f);
    for (int i = 0; i < 4; i++) {
        result[i] = a * from[i] + b * to[i];
    }
}

/// The formulas of the glTF 2.0 specification, appendix C.
static void sample_channel(const fsk_channel *channel, uint32_t width, float time_s, float *value) {
    uint32_t key = 0;
    for (uint32_t end = channel->key_count; end - key > 1;) {
        const uint32_t middle = (key + end) / 2;
        *(channel->times_s[middle] <= time_s ? &key : &end) = middle;
    }
    const bool cubic = channel->interpolation == FSK_INTERPOLATION_CUBIC;
    const size_t stride = (size_t)(cubic ? 3 : 1) * width;
    const float *from = channel->values + key * stride + (cubic ? width : 0);
    if (key + 1 == channel->key_count || time_s <= channel->times_s[key] ||
        channel->interpolation == FSK_INTERPOLATION_STEP) {
        memcpy(value, from, width * sizeof *value);
        return;
    }
    const float *to = from + stride;
    const float span_s = channel->times_s[key + 1] - channel->times_s[key];
    const float t = (time_s - channel->times_s[key]) / span_s;
    if (!cubic && channel->path == FSK_PATH_ROTATION) {
        slerp(from, to, t, value);
        return;
    }
    for (uint32_t i = 0; i < width; i++) {
        value[i] = !cubic ? (1 - t) * from[i] + t * to[i]
                          : (2 * t * t * t - 3 * t * t + 1) * from[i] +
                                span_s * (t * t * t - 2 * t * t + t) * from[width + i] +
                                (-2 * t * t * t + 3 * t * t) * to[i] +
                                span_s * (t * t * t - t * t) * (to - width)[i];
    }
}

void reference_sample(const fsk_clip_desc *clip, float time_s, fsk_transform *joints,
                      float *weights) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const fsk_channel *channel = &clip->channels[i];
        const uint32_t target = channel->target;
        if (channel->path == FSK_PATH_TRANSLATION) {
            sample_channel(channel, 3, time_s, joints[target].translation);
        } else if (channel->path == FSK_PATH_SCALE) {
            sample_channel(channel, 3, time_s, joints[target].scale);
        } else if (channel->path == FSK_PATH_ROTATION) {
            sample_channel(channel, 4, time_s, joints[target].rotation);
            normalize4(joints[target].rotation);
        } else {
            sample_channel(channel, channel->weight_count, time_s, weights + target);
        }
    }
}

static void accumulate(fsk_transform *sum, const fsk_transform *joint, float weight) {
    const float sign = dot4(sum->rotation, joint->rotation) < 0 ? -1.0f : 1.0f;
    for (int i = 0; i < 4; i++) {
        sum->rotation[i] += sign * weight * joint->rotation[i];
    }
    for (int i = 0; i < 3; i++) {
        sum->translation[i] += weight * joint->translation[i];
        sum->scale[i] += weight * joint->scale[i];
    }
}

static void multiply_rotations(const float a[4], const float b[4], float result[4]) {
    float product[4] = {0, 0, 0, 2 * a[3] * b[3] - dot4(a, b)};
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        product[i] = a[3] * b[i] + b[3] * a[i] + a[j] * b[k] - a[k] * b[j];
    }
    memcpy(result, product, sizeof product);
}

static void add_layer(fsk_transform *result, const reference_layer *layer) {
    const fsk_transform *base = layer->additive_base;
    const float *q = base->rotation;
    float turn[4];
    multiply_rotations((float[4]){-q[0], -q[1], -q[2], q[3]}, layer->joint->rotation, turn);
    const float weight = turn[3] < 0 ? -layer->weight : layer->weight;
    for (int i = 0; i < 4; i++) {
        turn[i] = weight * turn[i] + (i == 3 ? 1 - layer->weight : 0);
    }
    normalize4(turn);
    multiply_rotations(result->rotation, turn, result->rotation);
    for (int i = 0; i < 3; i++) {
        result->translation[i] +=
            layer->weight * (layer->joint->translation[i] - base->translation[i]);
        result->scale[i] *= 1 + layer->weight * (layer->joint->scale[i] / base->scale[i] - 1);
    }
}

fsk_transform reference_blend(const reference_layer *layers, uint32_t count,
                              const fsk_transform *rest) {
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += layers[i].additive_base ? 0 : layers[i].weight;
    }
    fsk_transform result = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!layers[i].additive_base) {
            accumulate(&result, layers[i].joint, layers[i].weight / (total > 1 ? total : 1));
        }
    }
    if (total < 1) {
        accumulate(&result, rest, 1 - total);
    }
    normalize4(result.rotation);
    for (uint32_t i = 0; i < count; i++) {
        if (layers[i].additive_base) {
            add_layer(&result, &layers[i]);
        }
    }
    return result;
}

fsk_matrix reference_matrix(const fsk_transform *transform) {
    const float x = transform->rotation[0];
    const float y = transform->rotation[1];
    const float z = transform->rotation[2];
    const float w = transform->rotation[3];
    const float axes[3][3] = {
        {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
        {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
        {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
    };
    fsk_matrix matrix = {.m[15] = 1};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            matrix.m[4 * column + row] = axes[column][row] * transform->scale[column];
        }
        matrix.m[12 + row] = transform->translation[row];
    }
    return matrix;
}

void reference_apply(const fsk_matrix *matrix, const float vector[3], float w, float result[3]) {
    const float *m = matrix->m;
    for (int i = 0; i < 3; i++) {
        result[i] = m[i] * vector[0] + m[4 + i] * vector[1] + m[8 + i] * vector[2] + m[12 + i] * w;
    }
}

fsk_matrix reference_product(const fsk_matrix *a, const fsk_matrix *b) {
    fsk_matrix product = {.m[15] = 1};
    for (int i = 0; i < 16; i += 4) {
        reference_apply(a, b->m + i, b->m[i + 3], product.m + i);
    }
    return product;
}

void reference_to_model(const fsk_skeleton_desc *skeleton, const fsk_transform *joints,
                        fsk_matrix *models) {
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        const fsk_matrix local = reference_matrix(&joints[i]);
        const int32_t parent = skeleton->parents[i];
        models[i] = parent < 0 ? local : reference_product(&models[parent], &local);
    }
}

fsk_matrix reference_normal_matrix(const fsk_matrix *matrix) {
    const float *m = matrix->m;
    fsk_matrix result = {0};
    float size_squared = 0;
    for (int i = 0; i < 9; i++) {
        const float *a = m + 4 * ((i / 3 + 1) % 3);
        const float *b = m + 4 * ((i / 3 + 2) % 3);
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        result.m[i / 3 * 4 + i % 3] = a[j] * b[k] - a[k] * b[j];
        size_squared += m[i / 3 * 4 + i % 3] * m[i / 3 * 4 + i % 3] / 3;
    }
    result.m[15] = dot4(m, result.m) < 0 ? -1 : 1;
    for (int i = 0; i < 12; i++) {
        result.m[i] *= result.m[15] / sqrtf(size_squared);
    }
    return result;
}

static void add_scaled(float *sum, const float *values, size_t first, size_t count, float weight) {
    for (size_t i = 0; values && i < count; i++) {
        sum[i] += weight * values[first + i];
    }
}

void reference_morph(const fsk_mesh_desc *mesh, const float *weights, reference_vertex *vertices) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = (reference_vertex){0};
        add_scaled(vertices[i].position, mesh->positions, 3 * i, 3, 1);
        add_scaled(vertices[i].normal, mesh->normals, 3 * i, 3, 1);
        add_scaled(vertices[i].tangent, mesh->tangents, 4 * i, 4, 1);
    }
    for (uint32_t t = 0; weights && t < mesh->target_count; t++) {
        const fsk_morph_target *target = &mesh->targets[t];
        const size_t count = target->indices ? target->index_count : mesh->vertex_count;
        for (size_t i = 0; weights[t] != 0 && i < count; i++) {
            reference_vertex *vertex = &vertices[target->indices ? target->indices[i] : i];
            add_scaled(vertex->position, target->positions, 3 * i, 3, weights[t]);
            add_scaled(vertex->normal, target->normals, 3 * i, 3, weights[t]);
            add_scaled(vertex->tangent, target->tangents, 3 * i, 3, weights[t]);
        }
    }
}

static void add_moved(float sum[3], const fsk_matrix *matrix, const float vector[3], float w,
                      float weight) {
    float moved[3];
    reference_apply(matrix, vector, w, moved);
    add_scaled(sum, moved, 0, 3, weight);
}

void reference_skin(const fsk_mesh_desc *mesh, const reference_vertex *vertices,
                    const fsk_matrix *palette, const fsk_matrix *normal_palette,
                    reference_vertex *result) {
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const uint16_t *joints = mesh->joints + v * mesh->influence_count;
        const float *weights = mesh->weights + v * mesh->influence_count;
        float total = 0;
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            total += weights[i];
        }
        reference_vertex sum = {0};
        float handedness = 0;
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            if (weights[i] == 0) {
                continue;
            }
            const float weight = weights[i] / total;
            add_moved(sum.position, &palette[joints[i]], vertices[v].position, 1, weight);
            add_moved(sum.normal, &normal_palette[joints[i]], vertices[v].normal, 0, weight);
            if (mesh->tangents) {
                add_moved(sum.tangent, &palette[joints[i]], vertices[v].tangent, 0, weight);
                handedness += weight * normal_palette[joints[i]].m[15];
            }
        }
        sum.tangent[3] = handedness < 0 ? -vertices[v].tangent[3] : vertices[v].tangent[3];
        result[v] = sum;
    }
}
