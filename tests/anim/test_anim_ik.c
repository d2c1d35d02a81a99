#include "anim/anim_rigs.h"
#include "support/test.h"

#include <cglm/vec3.h>

#include <string.h>

enum {
    ROOT,
    SHOULDER,
    TWIST,
    ELBOW,
    WRIST,
    FINGER,
    JOINTS
};

typedef struct arm {
    test_rig *rig;
    fsk_pose *pose;
    fsk_matrix models[JOINTS];
} arm;

/// Straight along +x from the origin: 3 to the elbow, and 4 more to the wrist.
static arm straight_arm(void) {
    static const int32_t parents[] = {FSK_NO_JOINT, ROOT, SHOULDER, TWIST, ELBOW, WRIST};
    static const float lengths[] = {0, 0, 1, 2, 4, 1};
    arm a = {.rig = rig_create_from(
                 &FSK_INIT(fsk_skeleton_desc, .joint_count = JOINTS, .parents = parents))};
    a.pose = rig_rest_pose(a.rig);
    for (int32_t i = 0; i < JOINTS; i++) {
        fsk_pose_set_joint(a.pose, i, &(fsk_transform){{lengths[i]}, {0, 0, 0, 1}, {1, 1, 1}});
    }
    fsk_pose_to_model(a.pose, a.models);
    return a;
}

static float *place(arm *a, int32_t joint) {
    return a->models[joint].m + 12;
}

static fsk_two_bone_ik limb_to(float x, float y, float z) {
    return FSK_INIT(fsk_two_bone_ik, .start = SHOULDER, .middle = ELBOW, .end = WRIST,
                    .target = {x, y, z}, .pole = {0, 1, 0});
}

static void assert_models_are_up_to_date(const arm *a) {
    fsk_matrix fresh[JOINTS];
    fsk_pose_to_model(a->pose, fresh);
    for (int i = 0; i < JOINTS; i++) {
        assert_all_near(a->models[i].m, fresh[i].m, 16, 1e-5f);
    }
}

static bool solve(arm *a, fsk_two_bone_ik limb, float weight) {
    bool reached = false;
    assert_ok(fsk_ik_two_bone(&limb, weight, a->pose, a->models, &reached, &error));
    assert_models_are_up_to_date(a);
    return reached;
}

static bool aim(arm *a, fsk_aim_ik ik, float weight) {
    bool reached = false;
    assert_ok(fsk_ik_aim(&ik, weight, a->pose, a->models, &reached, &error));
    assert_models_are_up_to_date(a);
    return reached;
}

TEST(a_straight_arm_folds_into_a_3_4_5_triangle_towards_the_pole) {
    arm a = straight_arm();
    fsk_two_bone_ik limb = limb_to(5, 0, 0);
    assert_true(solve(&a, limb, 1));
    assert_all_near(place(&a, ELBOW), (float[]){1.8f, 2.4f, 0}, 3, 1e-4f);
    memcpy(limb.pole, (float[]){7, 0, -1}, sizeof limb.pole);
    assert_true(solve(&a, limb, 1));
    assert_all_near(place(&a, ELBOW), (float[]){1.8f, 0, -2.4f}, 3, 1e-4f);

    limb = limb_to(0, 5, 0);
    memset(limb.pole, 0, sizeof limb.pole);
    assert_true(solve(&a, limb, 1));
    assert_all_near(place(&a, ELBOW), (float[]){0, 1.8f, -2.4f}, 3, 1e-4f);
    rig_destroy(a.rig);
}

TEST(a_target_out_of_reach_is_pointed_at) {
    arm a = straight_arm();
    assert_false(solve(&a, limb_to(-20, 0, 0), 1));
    assert_all_near(place(&a, WRIST), (float[]){-7, 0, 0}, 3, 1e-3f);
    assert_false(solve(&a, limb_to(0, 0, 0.5f), 1));
    assert_all_near(place(&a, WRIST), (float[]){0, 0, 1}, 3, 1e-3f);
    assert_false(solve(&a, limb_to(0, 0, 0), 1));
    assert_near(glm_vec3_norm(place(&a, WRIST)), 1, 1e-3);
    rig_destroy(a.rig);
}

TEST(a_soft_limb_straightens_gradually) {
    arm a = straight_arm();
    float last = 0;
    float last_gain = 1;
    for (int step = 0; step < 16; step++) {
        const float distance = 3.5f + 0.5f * (float)step;
        fsk_two_bone_ik limb = limb_to(0, 0, distance);
        limb.softness = 0.5f;
        assert_int_equal(solve(&a, limb, 1), step == 0);
        const float length = place(&a, WRIST)[2];
        if (step > 0) {
            assert_true(length > last && length - last < last_gain && length < 7);
            last_gain = length - last;
        }
        last = length;
    }
    assert_near(last, 7, 0.5);
    rig_destroy(a.rig);
}

TEST(weight_turns_the_limb_part_of_the_way) {
    arm a = straight_arm();
    assert_false(solve(&a, limb_to(0, 0, 9), 0));
    assert_all_near(place(&a, WRIST), (float[]){7, 0, 0}, 3, 1e-5f);
    assert_false(solve(&a, limb_to(0, 0, 9), 1.0f / 3));
    assert_all_near(place(&a, WRIST), (float[]){7 * sqrtf(0.75f), 0, 3.5f}, 3, 1e-2f);
    rig_destroy(a.rig);
}

/// The root is stretched unevenly, and mirrored half of the time.
static void scramble(arm *a) {
    for (int32_t i = 0; i < JOINTS; i++) {
        fsk_transform joint = rig_random_transform(a->rig, i == ROOT ? 0.5f : 0);
        glm_vec3_scale(joint.translation, 10, joint.translation);
        if (i == ROOT) {
            joint.scale[0] *= random_below(&a->rig->random, 2) ? -1.0f : 1.0f;
        } else {
            glm_vec3_fill(joint.scale, random_between(&a->rig->random, 0.7f, 1.4f));
        }
        fsk_pose_set_joint(a->pose, i, &joint);
    }
    fsk_pose_to_model(a->pose, a->models);
}

TEST(any_pose_is_recovered_from_its_wrist_and_elbow) {
    arm a = straight_arm();
    for (int round = 0; round < 500; round++) {
        scramble(&a);
        arm goal = a;
        fsk_two_bone_ik limb = limb_to(0, 0, 0);
        glm_vec3_copy(place(&goal, WRIST), limb.target);
        glm_vec3_sub(place(&goal, ELBOW), place(&goal, SHOULDER), limb.pole);
        for (int32_t i = SHOULDER; i <= ELBOW; i += ELBOW - SHOULDER) {
            fsk_transform joint = fsk_pose_joint(a.pose, i);
            const fsk_transform turned = rig_random_transform(a.rig, 0);
            memcpy(joint.rotation, turned.rotation, sizeof joint.rotation);
            fsk_pose_set_joint(a.pose, i, &joint);
        }
        fsk_pose_to_model(a.pose, a.models);
        assert_true(solve(&a, limb, 1));
        assert_all_near(place(&a, WRIST), place(&goal, WRIST), 3, 1e-3f);
        assert_all_near(place(&a, ELBOW), place(&goal, ELBOW), 3, 1e-3f);
    }
    rig_destroy(a.rig);
}

TEST(aiming_keeps_up_towards_the_pole) {
    arm a = straight_arm();
    assert_true(
        aim(&a, FSK_INIT(fsk_aim_ik, .joint = ELBOW, .target = {9, 0, 0}, .pole = {1, 0, -1}), 1));
    assert_all_near(a.models[ELBOW].m + 8, (float[]){1, 0, 0}, 3, 1e-5f);
    assert_all_near(a.models[ELBOW].m + 4, (float[]){0, 0, -1}, 3, 1e-5f);
    rig_destroy(a.rig);
}

TEST(aiming_stops_at_its_largest_angle) {
    arm a = straight_arm();
    const fsk_aim_ik ik = FSK_INIT(fsk_aim_ik, .target = {5, 0, 0}, .max_angle = 0.6f);
    assert_false(aim(&a, ik, 0.5f));
    assert_all_near(a.models[ROOT].m + 8, (float[]){sinf(0.3f), 0, cosf(0.3f)}, 3, 1e-5f);
    rig_destroy(a.rig);
}

TEST(aiming_straight_behind_makes_a_half_turn) {
    arm a = straight_arm();
    assert_true(aim(&a, FSK_INIT(fsk_aim_ik, .target = {0, 0, -2}), 1));
    assert_all_near(a.models[ROOT].m + 8, (float[]){0, 0, -1}, 3, 1e-5f);
    assert_all_near(a.models[ROOT].m + 4, (float[]){0, 1, 0}, 3, 1e-5f);
    rig_destroy(a.rig);
}

TEST(the_line_of_sight_from_an_offset_eye_meets_the_target) {
    arm a = straight_arm();
    for (int round = 0; round < 500; round++) {
        scramble(&a);
        fsk_aim_ik ik = FSK_INIT(fsk_aim_ik, .joint = round % JOINTS);
        for (int i = 0; i < 3; i++) {
            ik.target[i] = random_between(&a.rig->random, 10, 20);
            ik.forward[i] = random_gaussian(&a.rig->random);
            ik.offset[i] = random_between(&a.rig->random, -0.5f, 0.5f);
            ik.pole[i] = round % 7 ? random_gaussian(&a.rig->random) : 0;
        }
        assert_true(aim(&a, ik, 1));
        vec3 sight;
        vec3 wanted;
        reference_apply(&a.models[ik.joint], ik.forward, 0, sight);
        reference_apply(&a.models[ik.joint], ik.offset, 1, wanted);
        glm_vec3_sub(ik.target, wanted, wanted);
        glm_vec3_normalize(sight);
        glm_vec3_normalize(wanted);
        assert_all_near(sight, wanted, 3, 1e-4f);
    }
    rig_destroy(a.rig);
}

TEST(what_cannot_be_solved_leaves_the_pose_alone) {
    arm a = straight_arm();
    const fsk_transform before = fsk_pose_joint(a.pose, SHOULDER);
    assert_false(aim(&a, FSK_INIT(fsk_aim_ik, .joint = SHOULDER), 1));
    fsk_pose_set_joint(a.pose, ROOT, &(fsk_transform){.rotation = {0, 0, 0, 1}});
    fsk_pose_to_model(a.pose, a.models);
    assert_false(aim(&a, FSK_INIT(fsk_aim_ik, .joint = SHOULDER, .target = {1, 2, 3}), 1));
    assert_false(solve(&a, limb_to(1, 2, 3), 1));
    assert_transform_near(fsk_pose_joint(a.pose, SHOULDER), before, 1e-6f);
    rig_destroy(a.rig);
}

TEST(bad_joints_and_targets_are_refused) {
    arm a = straight_arm();
    fsk_two_bone_ik limb = limb_to(NAN, 0, 0);
    assert_fails(fsk_ik_two_bone(&limb, 1, a.pose, a.models, NULL, &error), FSK_ERROR_ARGUMENT,
                 "finite");
    limb.end = TWIST;
    assert_fails(fsk_ik_two_bone(&limb, 1, a.pose, a.models, NULL, &error), FSK_ERROR_ARGUMENT,
                 "joints 1, 3 and 2 are not a limb");
    fsk_aim_ik ik = FSK_INIT(fsk_aim_ik, .target = {INFINITY});
    assert_fails(fsk_ik_aim(&ik, 1, a.pose, a.models, NULL, &error), FSK_ERROR_ARGUMENT, "finite");
    ik.joint = FSK_NO_JOINT;
    assert_fails(fsk_ik_aim(&ik, 1, a.pose, a.models, NULL, &error), FSK_ERROR_ARGUMENT,
                 "joint -1");
    rig_destroy(a.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_arm_folds_into_a_3_4_5_triangle_towards_the_pole),
        cmocka_unit_test(a_target_out_of_reach_is_pointed_at),
        cmocka_unit_test(a_soft_limb_straightens_gradually),
        cmocka_unit_test(weight_turns_the_limb_part_of_the_way),
        cmocka_unit_test(any_pose_is_recovered_from_its_wrist_and_elbow),
        cmocka_unit_test(aiming_keeps_up_towards_the_pole),
        cmocka_unit_test(aiming_stops_at_its_largest_angle),
        cmocka_unit_test(aiming_straight_behind_makes_a_half_turn),
        cmocka_unit_test(the_line_of_sight_from_an_offset_eye_meets_the_target),
        cmocka_unit_test(what_cannot_be_solved_leaves_the_pose_alone),
        cmocka_unit_test(bad_joints_and_targets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
