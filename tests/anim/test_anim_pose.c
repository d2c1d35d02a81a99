#include "anim/anim_rigs.h"
#include "support/test.h"

#include <math.h>

enum {
    MAX_LAYERS = 20,
    MAX_JOINTS = 23,
    WEIGHTS = 11,
};

static fsk_transform about_z(float angle, float x, float scale) {
    return (fsk_transform){
        {x, 0, 0}, {0, 0, sinf(angle / 2), cosf(angle / 2)}, {scale, scale, scale}};
}

static test_rig *one_joint(void) {
    static const int32_t parent = FSK_NO_JOINT;
    return rig_create_from(&FSK_INIT(fsk_skeleton_desc, .joint_count = 1, .parents = &parent));
}

static fsk_pose *posed(test_rig *rig, fsk_transform joint) {
    fsk_pose *pose = rig_rest_pose(rig);
    fsk_pose_set_joint(pose, 0, &joint);
    return pose;
}

static fsk_blend_layer layer_of(const fsk_pose *pose, float weight) {
    return FSK_INIT(fsk_blend_layer, .weight = weight, .pose = pose);
}

TEST(equal_weights_meet_halfway_by_the_shorter_arc) {
    test_rig *rig = one_joint();
    fsk_pose *result = rig_rest_pose(rig);
    const fsk_blend_layer layers[] = {layer_of(posed(rig, about_z(3.0f, 2, 1)), 3),
                                      layer_of(posed(rig, about_z(-3.0f, 4, 2)), 3)};
    assert_ok(fsk_pose_blend(layers, 2, result, &error));
    assert_transform_near(fsk_pose_joint(result, 0), about_z((float)M_PI, 3, 1.5f), 1e-5f);
    rig_destroy(rig);
}

TEST(the_rest_pose_fills_in_weights_below_one) {
    test_rig *rig = one_joint();
    fsk_pose *pose = posed(rig, about_z(1, 2, 3));
    const fsk_blend_layer half = layer_of(pose, 0.5f);
    assert_ok(fsk_pose_blend(&half, 1, pose, &error));
    assert_transform_near(fsk_pose_joint(pose, 0), about_z(0.5f, 1, 2), 1e-5f);
    assert_ok(fsk_pose_blend(NULL, 0, pose, &error));
    assert_transform_near(fsk_pose_joint(pose, 0), about_z(0, 0, 1), 1e-5f);
    rig_destroy(rig);
}

TEST(an_additive_layer_adds_its_difference_from_the_reference) {
    test_rig *rig = one_joint();
    fsk_pose *result = rig_rest_pose(rig);
    fsk_blend_layer layers[] = {layer_of(posed(rig, about_z(1.2f, 5, 6)), 0.5f),
                                layer_of(posed(rig, about_z(0.3f, 10, 3)), 1)};
    layers[0].reference = posed(rig, about_z(0.2f, 1, 2));
    assert_ok(fsk_pose_blend(layers, 2, result, &error));
    assert_transform_near(fsk_pose_joint(result, 0), about_z(0.8f, 12, 6), 1e-5f);

    layers[0].reference = posed(rig, about_z(0.2f, 1, 0));
    assert_ok(fsk_pose_blend(layers, 2, result, &error));
    assert_transform_near(fsk_pose_joint(result, 0), about_z(0.8f, 12, 3), 1e-5f);
    rig_destroy(rig);
}

TEST(adding_a_pose_to_its_own_reference_gives_that_pose) {
    test_rig *rig = rig_create(MAX_JOINTS, 0, 2);
    fsk_transform joints[MAX_JOINTS];
    fsk_pose *base = rig_random_pose(rig, joints);
    fsk_blend_layer layers[] = {layer_of(base, 1), layer_of(rig_random_pose(rig, joints), 1)};
    layers[1].reference = base;
    assert_ok(fsk_pose_blend(layers, 2, base, &error));
    for (int32_t i = 0; i < MAX_JOINTS; i++) {
        assert_transform_near(fsk_pose_joint(base, i), joints[i], 1e-5f);
    }
    rig_destroy(rig);
}

/// Exactly as long as it must be, so that a sanitizer sees a read past its end.
static const float *random_mask(test_rig *rig, uint32_t count) {
    float *mask = RIG_NEW(rig, float, count);
    for (uint32_t i = 0; i < count; i++) {
        mask[i] = fmaxf(random_between(&rig->random, -0.5f, 1), 0);
    }
    return random_below(&rig->random, 2) ? mask : NULL;
}

static float masked(float weight, const float *mask, uint32_t index) {
    return fmaxf(weight, 0) * (mask ? mask[index] : 1);
}

static void check_joint(const test_rig *rig, const fsk_blend_layer *layers, uint32_t count,
                        const fsk_pose *result, int32_t joint) {
    fsk_transform joints[MAX_LAYERS];
    fsk_transform bases[MAX_LAYERS];
    reference_layer plain[MAX_LAYERS];
    for (uint32_t i = 0; i < count; i++) {
        joints[i] = fsk_pose_joint(layers[i].pose, joint);
        bases[i] = layers[i].reference ? fsk_pose_joint(layers[i].reference, joint) : joints[i];
        plain[i] = (reference_layer){&joints[i], layers[i].reference ? &bases[i] : NULL,
                                     masked(layers[i].weight, layers[i].joint_mask, joint)};
    }
    assert_transform_near(fsk_pose_joint(result, joint),
                          reference_blend(plain, count, &rig->desc.rest[joint]), 2e-5f);
}

static void check_weight(const test_rig *rig, const fsk_blend_layer *layers, uint32_t count,
                         fsk_pose *result, uint32_t index) {
    const uint32_t at = rig->skeleton->weights_offset + index;
    float sum = 0;
    float total = 0;
    float added = 0;
    for (const fsk_blend_layer *layer = layers; layer < layers + count; layer++) {
        const float weight = masked(layer->weight, layer->weight_mask, index);
        if (layer->reference) {
            added += weight * (layer->pose->values[at] - layer->reference->values[at]);
        } else {
            sum += weight * layer->pose->values[at];
            total += weight;
        }
    }
    const float mean = total > 1 ? sum / total : sum + (1 - total) * rig->desc.rest_weights[index];
    assert_near(fsk_pose_weights(result)[index], mean + added, 1e-5);
}

/// Poses from clips record whether they scale any joint, and blends make use of that.
static fsk_pose *any_pose(test_rig *rig, bool from_clip) {
    fsk_transform joints[MAX_JOINTS];
    if (!from_clip) {
        return rig_random_pose(rig, joints);
    }
    const bool scales = random_below(&rig->random, 6) == 0;
    fsk_clip_desc desc = rig_clip_desc(rig, 1, RIG_ON_GRID, FSK_INTERPOLATION_LINEAR, scales);
    desc.exact = random_below(&rig->random, 9) == 0;
    fsk_pose *pose = rig_rest_pose(rig);
    assert_ok(fsk_clip_sample(rig_clip(rig, &desc), 0, pose, &error));
    return pose;
}

static void check_random_blend(uint32_t seed, const fsk_kernels *kernels) {
    test_rig *rig = rig_create(1 + seed % MAX_JOINTS, WEIGHTS, seed);
    rig->skeleton->kernels = kernels;
    const uint32_t count = 1 + random_below(&rig->random, seed % 3 ? 4 : MAX_LAYERS);
    const bool from_clips = seed % 4 < 2;
    fsk_blend_layer layers[MAX_LAYERS];
    for (uint32_t i = 0; i < count; i++) {
        const float weight = random_between(&rig->random, -0.1f, 1);
        layers[i] = layer_of(any_pose(rig, from_clips), weight);
        if (seed % 2) {
            layers[i].joint_mask = random_mask(rig, rig->desc.joint_count);
            layers[i].weight_mask = random_mask(rig, WEIGHTS);
        }
        if (seed % 5 < 3 && random_below(&rig->random, 3) == 0) {
            layers[i].reference = any_pose(rig, from_clips);
        }
    }
    fsk_pose *result = any_pose(rig, false);
    assert_ok(fsk_pose_blend(layers, count, result, &error));
    for (uint32_t joint = 0; joint < rig->desc.joint_count; joint++) {
        check_joint(rig, layers, count, result, (int32_t)joint);
    }
    for (uint32_t i = 0; i < WEIGHTS; i++) {
        check_weight(rig, layers, count, result, i);
    }
    rig_destroy(rig);
}

TEST(every_kernel_set_blends_as_the_reference_does) {
    for (size_t set = 0; rig_kernel_set(set); set++) {
        for (uint32_t seed = 0; seed < 900; seed++) {
            check_random_blend(seed, rig_kernel_set(set));
        }
    }
}

TEST(bad_layers_are_refused_and_leave_the_result_alone) {
    test_rig *rig = one_joint();
    test_rig *other = one_joint();
    fsk_pose *result = posed(rig, about_z(1, 2, 3));
    fsk_blend_layer layers[] = {layer_of(result, 1), layer_of(rig_rest_pose(other), 1)};
    assert_fails(fsk_pose_blend(layers, 2, result, &error), FSK_ERROR_ARGUMENT,
                 "layer 1 has a pose of another skeleton");
    layers[1] = layer_of(NULL, 1);
    assert_fails(fsk_pose_blend(layers, 2, result, &error), FSK_ERROR_ARGUMENT, "has no pose");
    layers[1] = layer_of(result, NAN);
    assert_fails(fsk_pose_blend(layers, 2, result, &error), FSK_ERROR_ARGUMENT, "finite");
    layers[0].struct_size = 0;
    assert_fails(fsk_pose_blend(layers, 2, result, &error), FSK_ERROR_ARGUMENT, "FSK_INIT");
    assert_transform_near(fsk_pose_joint(result, 0), about_z(1, 2, 3), 0);
    rig_destroy(other);
    rig_destroy(rig);
}

TEST(a_child_is_scaled_turned_and_moved_by_its_parent) {
    const fsk_transform rest[] = {about_z((float)M_PI / 2, 1, 2), about_z(0, 3, 1)};
    test_rig *rig = rig_create_from(&FSK_INIT(fsk_skeleton_desc, .joint_count = 2, .rest = rest,
                                              .parents = (int32_t[]){FSK_NO_JOINT, 0}));
    fsk_matrix models[2];
    fsk_pose_to_model(rig_rest_pose(rig), models);
    assert_all_near(models[1].m, (float[]){0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 6, 0, 1}, 16,
                    1e-5f);
    rig_destroy(rig);
}

static void check_models(test_rig *rig, const fsk_transform *joints, const fsk_matrix *models) {
    fsk_matrix *expected = RIG_NEW(rig, fsk_matrix, rig->desc.joint_count);
    reference_to_model(&rig->desc, joints, expected);
    for (uint32_t i = 0; i < rig->desc.joint_count; i++) {
        assert_all_near(models[i].m, expected[i].m, 16, 2e-5f);
    }
}

TEST(every_kernel_set_finds_and_refreshes_model_matrices) {
    for (size_t set = 0; rig_kernel_set(set); set++) {
        for (uint32_t count = 1; count <= MAX_JOINTS; count++) {
            test_rig *rig = rig_create(count, 0, count);
            rig->skeleton->kernels = rig_kernel_set(set);
            fsk_transform joints[MAX_JOINTS];
            fsk_pose *pose = rig_random_pose(rig, joints);
            fsk_matrix *models = RIG_NEW(rig, fsk_matrix, count);
            fsk_pose_to_model(pose, models);
            check_models(rig, joints, models);
            for (int32_t joint = 0; joint < (int32_t)count; joint++) {
                joints[joint] = rig_random_transform(rig, 0.2f);
                fsk_pose_set_joint(pose, joint, &joints[joint]);
                fsk_pose_refresh_subtree(pose, joint, models);
                check_models(rig, joints, models);
            }
            rig_destroy(rig);
        }
    }
}

TEST(a_subtree_is_refreshed_in_breadth_first_order_too) {
    test_rig *rig = rig_create_from(
        &FSK_INIT(fsk_skeleton_desc, .joint_count = 6, .parents = (int32_t[]){-1, 0, 0, 1, 2, 3}));
    fsk_transform joints[6];
    fsk_matrix models[6];
    fsk_pose *pose = rig_random_pose(rig, joints);
    fsk_pose_to_model(pose, models);
    joints[1] = about_z(1, 2, 1);
    fsk_pose_set_joint(pose, 1, &joints[1]);
    fsk_pose_refresh_subtree(pose, 1, models);
    check_models(rig, joints, models);
    rig_destroy(rig);
}

TEST(a_missing_joint_reads_as_the_identity_and_is_not_written) {
    test_rig *rig = one_joint();
    const fsk_transform moved = about_z(1, 2, 3);
    fsk_pose *pose = posed(rig, about_z(2, 5, 7));
    fsk_pose_set_joint(pose, FSK_NO_JOINT, &moved);
    fsk_pose_refresh_subtree(pose, FSK_NO_JOINT, NULL);
    assert_transform_near(fsk_pose_joint(pose, FSK_NO_JOINT), about_z(0, 0, 1), 0);
    assert_transform_near(fsk_pose_joint(pose, 0), about_z(2, 5, 7), 0);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_weights_meet_halfway_by_the_shorter_arc),
        cmocka_unit_test(the_rest_pose_fills_in_weights_below_one),
        cmocka_unit_test(an_additive_layer_adds_its_difference_from_the_reference),
        cmocka_unit_test(adding_a_pose_to_its_own_reference_gives_that_pose),
        cmocka_unit_test(every_kernel_set_blends_as_the_reference_does),
        cmocka_unit_test(bad_layers_are_refused_and_leave_the_result_alone),
        cmocka_unit_test(a_child_is_scaled_turned_and_moved_by_its_parent),
        cmocka_unit_test(every_kernel_set_finds_and_refreshes_model_matrices),
        cmocka_unit_test(a_subtree_is_refreshed_in_breadth_first_order_too),
        cmocka_unit_test(a_missing_joint_reads_as_the_identity_and_is_not_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
