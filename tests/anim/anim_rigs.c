#include "anim/anim_rigs.h"

#include "anim/mesh.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

void *rig_alloc(test_rig *rig, size_t count, size_t item_size) {
    void *memory = fsk_arena_alloc(&rig->arena, count, item_size);
    if (!memory) {
        FAIL("out of memory");
    }
    return memory;
}

static void *allocate(void *rig, size_t size) {
    return rig_alloc(rig, size, 1);
}

static void keep(void *rig, void *memory) {
    (void)rig;
    (void)memory;
}

static test_rig *start_rig(uint64_t seed) {
    test_rig first = {.random = {seed}};
    test_rig *rig = RIG_NEW(&first, test_rig, 1);
    *rig = first;
    rig->allocator = (fsk_allocator){allocate, keep, rig};
    return rig;
}

test_rig *rig_create_from(const fsk_skeleton_desc *desc) {
    test_rig *rig = start_rig(1);
    rig->desc = *desc;
    assert_ok(fsk_skeleton_create(desc, &rig->allocator, &rig->skeleton, &error));
    return rig;
}

static float *random_floats(test_rig *rig, size_t count, float low, float high) {
    float *values = RIG_NEW(rig, float, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = random_between(&rig->random, low, high);
    }
    return values;
}

test_rig *rig_create(uint32_t joint_count, uint32_t weight_count, uint64_t seed) {
    test_rig *rig = start_rig(seed);
    int32_t *parents = RIG_NEW(rig, int32_t, joint_count);
    fsk_transform *rest = RIG_NEW(rig, fsk_transform, joint_count);
    for (uint32_t i = 0; i < joint_count; i++) {
        // Choosing a parent among the latest joint's ancestors keeps the order depth-first.
        int32_t parent = (int32_t)i - 1;
        for (uint32_t up = i % 5 ? 0 : 2 + random_below(&rig->random, 8); up && parent > 0; up--) {
            parent = parents[parent];
        }
        parents[i] = parent;
        rest[i] = rig_random_transform(rig, 0);
    }
    const float *weights = random_floats(rig, weight_count, 0, 1);
    rig->desc = FSK_INIT(fsk_skeleton_desc, .joint_count = joint_count, .parents = parents,
                         .rest = rest, .weight_count = weight_count, .rest_weights = weights);
    assert_ok(fsk_skeleton_create(&rig->desc, &rig->allocator, &rig->skeleton, &error));
    return rig;
}

void rig_destroy(test_rig *rig) {
    fsk_arena_release(&rig->arena);
}

const fsk_kernels *rig_kernel_set(size_t index) {
    if (index == 0) {
        return &fsk_kernels_128;
    }
    return index == 1 && fsk_kernels_best() != &fsk_kernels_128 ? fsk_kernels_best() : NULL;
}

static void normalize(float q[4]) {
    const float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++) {
        q[i] /= length;
    }
}

fsk_transform rig_random_transform(test_rig *rig, float scale_spread) {
    fsk_transform transform;
    for (int i = 0; i < 4; i++) {
        transform.rotation[i] = random_gaussian(&rig->random);
    }
    normalize(transform.rotation);
    for (int i = 0; i < 3; i++) {
        transform.translation[i] = random_between(&rig->random, -0.1f, 0.1f);
        transform.scale[i] = 1 + random_between(&rig->random, -scale_spread, scale_spread);
    }
    return transform;
}

fsk_pose *rig_rest_pose(test_rig *rig) {
    fsk_pose *pose = NULL;
    assert_ok(fsk_pose_create(rig->skeleton, &rig->allocator, &pose, &error));
    return pose;
}

fsk_pose *rig_random_pose(test_rig *rig, fsk_transform *joints) {
    fsk_pose *pose = rig_rest_pose(rig);
    for (uint32_t i = 0; i < rig->desc.joint_count; i++) {
        joints[i] = rig_random_transform(rig, 0.2f);
        fsk_pose_set_joint(pose, (int32_t)i, &joints[i]);
    }
    for (uint32_t i = 0; i < rig->desc.weight_count; i++) {
        fsk_pose_weights(pose)[i] = random_between(&rig->random, 0, 1);
    }
    return pose;
}

static const float *make_times(test_rig *rig, uint32_t count, rig_timing timing) {
    float *times_s = RIG_NEW(rig, float, count);
    for (uint32_t i = 1; i < count; i++) {
        const bool shifts = timing != RIG_ON_GRID && i + 1 < count;
        times_s[i] = ((float)i + (shifts ? random_between(&rig->random, -0.4f, 0.4f) : 0)) / 24;
    }
    return times_s;
}

/// Gives the channel sine waves about `middle`, and their slopes as tangents.
static void make_waves(test_rig *rig, fsk_channel *channel, const float *middle, uint32_t width,
                       float amplitude) {
    const bool cubic = channel->interpolation == FSK_INTERPOLATION_CUBIC;
    const size_t stride = (size_t)(cubic ? 3 : 1) * width;
    float *values = RIG_NEW(rig, float, channel->key_count *stride);
    const float *rates = random_floats(rig, width, 2, 7);
    const float *phases = random_floats(rig, width, 0, 6);
    for (uint32_t key = 0; key < channel->key_count; key++) {
        float *value = values + key * stride + (cubic ? width : 0);
        for (uint32_t i = 0; i < width; i++) {
            const float angle = phases[i] + rates[i] * channel->times_s[key];
            value[i] = middle[i] + amplitude * sinf(angle);
            if (cubic) {
                (value - width)[i] = value[width + i] = amplitude * rates[i] * cosf(angle);
            }
        }
        if (channel->path == FSK_PATH_ROTATION) {
            normalize(value);
        }
    }
    channel->values = values;
}

fsk_clip_desc rig_clip_desc(test_rig *rig, uint32_t key_count, rig_timing timing,
                            fsk_interpolation interpolation, bool everything) {
    const uint32_t joint_count = rig->desc.joint_count;
    fsk_channel *channels = RIG_NEW(rig, fsk_channel, 3 * joint_count + 1);
    const float *shared_times_s = make_times(rig, key_count, timing);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * joint_count + (rig->desc.weight_count > 0); i++) {
        const fsk_channel_path path = i < 3 * joint_count ? i % 3 : FSK_PATH_WEIGHTS;
        if (!everything && i > 0 && (path == FSK_PATH_TRANSLATION || path == FSK_PATH_SCALE)) {
            continue;
        }
        fsk_channel *channel = &channels[count++];
        *channel = FSK_INIT(fsk_channel, .path = path, .interpolation = interpolation,
                            .key_count = key_count, .times_s = shared_times_s);
        if (timing == RIG_OWN_TIMES) {
            channel->times_s = make_times(rig, key_count, timing);
        }
        if (path == FSK_PATH_WEIGHTS) {
            channel->weight_count = rig->desc.weight_count;
            make_waves(rig, channel, rig->desc.rest_weights, channel->weight_count, 0.5f);
            continue;
        }
        channel->target = i / 3;
        const fsk_transform *rest = &rig->desc.rest[i / 3];
        const float *const middles[] = {rest->translation, rest->rotation, rest->scale};
        const bool turns = path == FSK_PATH_ROTATION;
        make_waves(rig, channel, middles[path], turns ? 4 : 3, turns ? 0.2f : 0.05f);
    }
    return FSK_INIT(fsk_clip_desc, .channel_count = count, .channels = channels, .name = "waves");
}

fsk_clip *rig_clip(test_rig *rig, const fsk_clip_desc *desc) {
    fsk_clip *clip = NULL;
    assert_ok(fsk_clip_create(rig->skeleton, desc, &rig->allocator, &clip, &error));
    return clip;
}

fsk_mesh_desc rig_mesh_desc(test_rig *rig, uint32_t vertex_count, uint32_t influence_count,
                            uint32_t set_count) {
    const size_t count = vertex_count;
    uint16_t *joints = RIG_NEW(rig, uint16_t, count * influence_count);
    float *weights = RIG_NEW(rig, float, count *influence_count);
    const uint32_t seed = random_below(&rig->random, 1U << 30);
    for (size_t vertex = 0; vertex < count; vertex++) {
        const uint32_t set = (uint32_t)((uint64_t)vertex * set_count / count);
        rng of_set = {seed + (uint64_t)set * 0x2545F4914F6CDD1DU};
        const uint32_t used = 1 + random_below(&of_set, influence_count);
        for (size_t i = vertex * influence_count; i < vertex * influence_count + used; i++) {
            joints[i] = (uint16_t)random_below(&of_set, rig->desc.joint_count);
            weights[i] = random_between(&rig->random, 0.1f, 1);
        }
    }
    const float *positions = random_floats(rig, 3 * count, -1, 1);
    return FSK_INIT(fsk_mesh_desc, .vertex_count = vertex_count, .positions = positions,
                    .normals = random_floats(rig, 3 * count, -1, 1),
                    .influence_count = influence_count, .joints = joints, .weights = weights);
}

void rig_add_tangents(test_rig *rig, fsk_mesh_desc *mesh) {
    float *tangents = random_floats(rig, 4 * (size_t)mesh->vertex_count, -1, 1);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        tangents[4 * i + 3] = copysignf(1, tangents[4 * i + 3]);
    }
    mesh->tangents = tangents;
}

/// Random offsets for `moved` vertices from `first`, and zeros for the others.
static const float *make_offsets(test_rig *rig, size_t count, size_t first, size_t moved) {
    float *offsets = RIG_NEW(rig, float, 3 * count);
    memcpy(offsets + 3 * first, random_floats(rig, 3 * moved, -0.1f, 0.1f),
           3 * moved * sizeof *offsets);
    return offsets;
}

void rig_add_targets(test_rig *rig, fsk_mesh_desc *mesh, uint32_t target_count,
                     uint32_t moved_count) {
    fsk_morph_target *targets = RIG_NEW(rig, fsk_morph_target, target_count);
    for (uint32_t t = 0; t < target_count; t++) {
        const uint32_t first = random_below(&rig->random, mesh->vertex_count - moved_count + 1);
        uint32_t *indices = t % 2 ? RIG_NEW(rig, uint32_t, moved_count) : NULL;
        for (uint32_t i = 0; indices && i < moved_count; i++) {
            indices[i] = first + i;
        }
        targets[t] = FSK_INIT(fsk_morph_target, .index_count = moved_count, .indices = indices);
        const float **offsets[] = {&targets[t].positions, &targets[t].normals,
                                   &targets[t].tangents};
        for (int i = 0; i < (mesh->tangents ? 3 : 2); i++) {
            *offsets[i] = indices ? make_offsets(rig, moved_count, 0, moved_count)
                                  : make_offsets(rig, mesh->vertex_count, first, moved_count);
        }
    }
    mesh->target_count = target_count;
    mesh->targets = targets;
}

fsk_mesh *rig_mesh(test_rig *rig, const fsk_mesh_desc *desc, const fsk_kernels *kernels) {
    fsk_mesh *mesh = NULL;
    assert_ok(fsk_mesh_create(desc, &rig->allocator, &mesh, &error));
    mesh->kernels = kernels;
    return mesh;
}

void assert_all_near(const float *actual, const float *expected, size_t count, float tolerance) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(actual[i] - expected[i]) <= tolerance)) {
            FAIL("number %zu is %.7g, not within %g of %.7g", i, actual[i], tolerance, expected[i]);
        }
    }
}

void assert_transform_near(fsk_transform actual, fsk_transform expected, float tolerance) {
    float cosine = 0;
    for (int i = 0; i < 4; i++) {
        cosine += actual.rotation[i] * expected.rotation[i];
    }
    for (int i = 0; i < 4; i++) {
        actual.rotation[i] *= copysignf(1, cosine);
    }
    assert_all_near(actual.translation, expected.translation, 3, tolerance);
    assert_all_near(actual.rotation, expected.rotation, 4, tolerance);
    assert_all_near(actual.scale, expected.scale, 3, tolerance);
}
