// Two-bone and aim IK. Each rotation is computed in the space of the joint's parent, so
// mirrored and non-uniformly scaled ancestors need no special case.
#include "anim/checks.h"
#include "anim/simd/layout.h"
#include "anim/single_joint.h"
#include "core/sized.h"

#include <cglm/struct.h>

#include <string.h>

/// Directions whose angle has a smaller sine count as parallel.
static const float parallel_sine = 1e-4f;

static vec3s vector_of(const float v[3]) {
    return (vec3s){{v[0], v[1], v[2]}};
}

static vec3s vector_or(const float v[3], vec3s fallback) {
    return v[0] == 0 && v[1] == 0 && v[2] == 0 ? fallback : vector_of(v);
}

static vec3s origin_of(const fsk_matrix *models, int32_t joint) {
    return vector_of(models[joint].m + 12);
}

/// Takes directions from the model's space into that of a joint's parent. Not finite where an
/// ancestor has zero scale.
static mat3s into_parent(const fsk_pose *pose, const fsk_matrix *models, int32_t joint) {
    const int32_t parent = pose->skeleton->parents[joint];
    if (parent == FSK_NO_JOINT) {
        return glms_mat3_identity();
    }
    const float *m = models[parent].m;
    return glms_mat3_inv((mat3s){.col = {vector_of(m), vector_of(m + 4), vector_of(m + 8)}});
}

static vec3s between(mat3s space, vec3s from, vec3s to) {
    return glms_mat3_mulv(space, glms_vec3_sub(to, from));
}

/// cglm's own goes through acos, which is coarse near 0 and π.
static float angle_between(vec3s a, vec3s b) {
    return atan2f(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

static vec3s unit_cross(vec3s a, vec3s b) {
    return glms_vec3_cross(glms_vec3_normalize(a), glms_vec3_normalize(b));
}

/// The axis that turns `from` towards `to`, or if those are parallel, towards `hint`.
static vec3s turning_axis(vec3s from, vec3s to, vec3s hint) {
    const vec3s candidates[] = {to, hint, {{0, 0, 1}}};
    for (int i = 0; i < 3; i++) {
        const vec3s axis = unit_cross(from, candidates[i]);
        if (glms_vec3_norm(axis) > parallel_sine) {
            return axis;
        }
    }
    return (vec3s){{1, 0, 0}};
}

/// Takes `from` onto the line of `to`, then spins about that line to bring `side` towards `pole`.
static versors swing(vec3s from, vec3s to, vec3s side, vec3s pole) {
    // A half turn has no unique axis; choose the one that leaves `side` unchanged.
    const vec3s axis = turning_axis(from, to, glms_vec3_cross(side, from));
    const versors turn = glms_quatv(angle_between(from, to), axis);
    const vec3s current = unit_cross(to, glms_quat_rotatev(turn, side));
    const vec3s wanted = unit_cross(to, pole);
    if (glms_vec3_norm(current) <= parallel_sine || glms_vec3_norm(wanted) <= parallel_sine) {
        return turn;
    }
    const float sign = glms_vec3_dot(glms_vec3_cross(current, wanted), to);
    return glms_quat_mul(glms_quatv(copysignf(angle_between(current, wanted), sign), to), turn);
}

/// From 0 to π.
static float turn_angle(versors turn) {
    return 2 * atan2f(glms_vec3_norm(vector_of(turn.raw)), fabsf(turn.raw[3]));
}

static versors part_of(versors turn, float fraction) {
    const vec3s axis = vector_of(turn.raw);
    const float length = glms_vec3_norm(axis);
    const float half = turn_angle(turn) * fraction / 2;
    const float scale = length > 0 ? copysignf(sinf(half) / length, turn.raw[3]) : 0;
    return (versors){{axis.raw[0] * scale, axis.raw[1] * scale, axis.raw[2] * scale, cosf(half)}};
}

static versors rotation_of(const fsk_transform *transform) {
    const float *q = transform->rotation;
    return (versors){{q[0], q[1], q[2], q[3]}};
}

/// Sets a joint to `before`, turned in its parent's space. A turn that is not finite is left out.
static void turn_joint(fsk_pose *pose, int32_t joint, fsk_transform before, versors turn) {
    versors rotation = glms_quat_mul(turn, rotation_of(&before));
    if (fsk_normalize_rotation(rotation.raw)) {
        memcpy(before.rotation, rotation.raw, sizeof before.rotation);
    }
    fsk_pose_set_joint(pose, joint, &before);
}

static float unit_clamp(float value) {
    return fminf(fmaxf(value, 0), 1);
}

/// How far a limb of `length` extends towards a target that is `distance` away, with softening.
static float softened(float distance, float length, float softness) {
    const float soft = length * softness;
    const float excess = distance - (length - soft);
    return excess > 0 && soft > 0 ? length - soft * expf(-excess / soft) : distance;
}

/// The turn of the middle joint that puts the end as far from the start as the target is.
static versors bend(const fsk_two_bone_ik *ik, const fsk_pose *pose, const fsk_matrix *models) {
    const vec3s start = origin_of(models, ik->start);
    const vec3s middle = origin_of(models, ik->middle);
    const mat3s outer = into_parent(pose, models, ik->start);
    const mat3s inner = into_parent(pose, models, ik->middle);
    const vec3s upper = between(inner, middle, start);
    const vec3s lower = between(inner, middle, origin_of(models, ik->end));
    const float a = glms_vec3_norm(upper);
    const float b = glms_vec3_norm(lower);
    if (a * b == 0) {
        return glms_quat_identity();
    }
    const float inner_per_outer = a / glms_vec3_norm(between(outer, middle, start));
    const float distance = glms_vec3_norm(between(outer, start, vector_of(ik->target)));
    const float c = softened(distance * inner_per_outer, a + b, unit_clamp(ik->softness));
    const float wanted = acosf(glm_clamp((a * a + b * b - c * c) / (2 * a * b), -1, 1));
    // A straight limb folds its end away from the pole.
    const vec3s away = glms_vec3_negate(glms_mat3_mulv(inner, vector_of(ik->pole)));
    return glms_quatv(wanted - angle_between(upper, lower), turning_axis(upper, lower, away));
}

static bool is_below(const fsk_skeleton *skeleton, int32_t joint, int32_t ancestor) {
    do {
        joint = fsk_skeleton_parent(skeleton, joint);
    } while (joint != FSK_NO_JOINT && joint != ancestor);
    return joint != FSK_NO_JOINT;
}

static fsk_result check_two_bone(const fsk_two_bone_ik *ik, float weight,
                                 const fsk_skeleton *skeleton, fsk_error *error) {
    if (!is_below(skeleton, ik->end, ik->middle) || !is_below(skeleton, ik->middle, ik->start)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "joints %d, %d and %d are not a limb: each must lie below the one before",
                        ik->start, ik->middle, ik->end);
    }
    if (!fsk_all_finite(ik->target, 3) || !fsk_all_finite(ik->pole, 3) ||
        !isfinite(ik->softness + weight)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the limb's target, pole, softness and weight must be finite");
    }
    return FSK_OK;
}

fsk_result fsk_ik_two_bone(const fsk_two_bone_ik *ik, float weight, fsk_pose *pose,
                           fsk_matrix *models, bool *reached, fsk_error *error) {
    FSK_REQUIRE(error, ik);
    FSK_REQUIRE(error, pose);
    FSK_REQUIRE(error, models);
    fsk_two_bone_ik limb;
    FSK_TRY(FSK_SIZED_READ(fsk_two_bone_ik, &limb, ik, error));
    FSK_TRY(check_two_bone(&limb, weight, pose->skeleton, error));

    const fsk_transform middle_before = fsk_pose_joint(pose, limb.middle);
    const versors middle_turn = bend(&limb, pose, models);
    turn_joint(pose, limb.middle, middle_before, middle_turn);
    fsk_pose_refresh_subtree(pose, limb.middle, models);

    const mat3s space = into_parent(pose, models, limb.start);
    const vec3s start = origin_of(models, limb.start);
    const vec3s middle = origin_of(models, limb.middle);
    const vec3s end = origin_of(models, limb.end);
    const vec3s target = vector_of(limb.target);
    const versors start_turn =
        swing(between(space, start, end), between(space, start, target),
              between(space, start, middle), glms_mat3_mulv(space, vector_of(limb.pole)));

    const float fraction = unit_clamp(weight);
    turn_joint(pose, limb.middle, middle_before, part_of(middle_turn, fraction));
    turn_joint(pose, limb.start, fsk_pose_joint(pose, limb.start), part_of(start_turn, fraction));
    fsk_pose_refresh_subtree(pose, limb.start, models);
    if (reached) {
        const float length = glms_vec3_distance(start, middle) + glms_vec3_distance(middle, end);
        *reached = glms_vec3_distance(origin_of(models, limb.end), target) <= 1e-3f * length;
    }
    return FSK_OK;
}

static vec3s out_of_joint(const fsk_transform *joint, vec3s direction) {
    return glms_quat_rotatev(rotation_of(joint), glms_vec3_mul(vector_of(joint->scale), direction));
}

static fsk_result check_aim(const fsk_aim_ik *ik, float weight, const fsk_skeleton *skeleton,
                            fsk_error *error) {
    if ((uint32_t)ik->joint >= skeleton->joint_count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "cannot aim joint %d: there are %u joints",
                        ik->joint, skeleton->joint_count);
    }
    if (!fsk_all_finite(ik->target, 3) || !fsk_all_finite(ik->forward, 3) ||
        !fsk_all_finite(ik->offset, 3) || !fsk_all_finite(ik->up, 3) ||
        !fsk_all_finite(ik->pole, 3) || !isfinite(ik->max_angle + weight)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the aim's target, axes, angle and weight must be finite");
    }
    return FSK_OK;
}

bool fsk_ik_aim_joint(const fsk_aim_ik *aim, float weight, fsk_pose *pose,
                      const fsk_matrix *models) {
    const fsk_transform joint = fsk_pose_joint(pose, aim->joint);
    const mat3s space = into_parent(pose, models, aim->joint);
    const vec3s target = between(space, origin_of(models, aim->joint), vector_of(aim->target));
    const vec3s eye = out_of_joint(&joint, vector_of(aim->offset));
    const vec3s forward =
        glms_vec3_normalize(out_of_joint(&joint, vector_or(aim->forward, GLMS_ZUP)));

    // Rotation keeps distances: find the point on the line of sight that is as far as the
    // target.
    const float along = glms_vec3_dot(eye, forward);
    const float beyond_eye = glms_vec3_norm2(target) - glms_vec3_norm2(eye);
    if (!(beyond_eye > 0 && isfinite(beyond_eye) && glms_vec3_norm2(forward) > 0)) {
        return false;
    }
    const float distance = sqrtf(along * along + beyond_eye) - along;
    const versors turn = swing(glms_vec3_add(eye, glms_vec3_scale(forward, distance)), target,
                               out_of_joint(&joint, vector_or(aim->up, GLMS_YUP)),
                               glms_mat3_mulv(space, vector_of(aim->pole)));
    const float angle = turn_angle(turn);
    const bool limited = aim->max_angle > 0 && angle > aim->max_angle;
    const float fraction = unit_clamp(weight) * (limited ? aim->max_angle / angle : 1);
    turn_joint(pose, aim->joint, joint, part_of(turn, fraction));
    return (1 - fraction) * angle < 1e-3f;
}

fsk_result fsk_ik_aim(const fsk_aim_ik *ik, float weight, fsk_pose *pose, fsk_matrix *models,
                      bool *reached, fsk_error *error) {
    FSK_REQUIRE(error, ik);
    FSK_REQUIRE(error, pose);
    FSK_REQUIRE(error, models);
    fsk_aim_ik aim;
    FSK_TRY(FSK_SIZED_READ(fsk_aim_ik, &aim, ik, error));
    FSK_TRY(check_aim(&aim, weight, pose->skeleton, error));
    const bool on_target = fsk_ik_aim_joint(&aim, weight, pose, models);
    fsk_pose_refresh_subtree(pose, aim.joint, models);
    if (reached) {
        *reached = on_target;
    }
    return FSK_OK;
}
