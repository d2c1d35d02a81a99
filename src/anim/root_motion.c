#include "anim/checks.h"
#include "anim/clip.h"
#include "anim/step.h"
#include "core/memory.h"
#include "core/sized.h"

#include <cglm/cglm.h>

#include <string.h>

enum {
    FRAMES_PER_S = 120,
    MAX_INTERVALS = 1 << 16,
};

// What is removed from a pose is exactly what is reported, so together they give the clip whatever
// the rate of these frames.
struct fsk_root_motion {
    fsk_allocator allocator;
    int32_t joint;
    uint32_t interval_count;
    float duration_s;
    fsk_motion frames[]; ///< Each from the clip's start.
};

fsk_motion fsk_motion_append(fsk_motion first, fsk_motion next) {
    const float sine = sinf(first.yaw);
    const float cosine = cosf(first.yaw);
    const float *by = next.translation;
    glm_vec3_add(first.translation,
                 (vec3){cosine * by[0] + sine * by[2], by[1], cosine * by[2] - sine * by[0]},
                 first.translation);
    first.yaw += next.yaw;
    return first;
}

static fsk_motion inverse_of(fsk_motion motion) {
    const float *by = motion.translation;
    return fsk_motion_append((fsk_motion){.yaw = -motion.yaw},
                             (fsk_motion){.translation = {-by[0], -by[1], -by[2]}});
}

fsk_motion fsk_motion_blend(const fsk_motion *motions, const float *weights, uint32_t count) {
    fsk_motion sum = {0};
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float weight = fmaxf(weights[i], 0);
        glm_vec3_muladds((float *)motions[i].translation, weight, sum.translation);
        sum.yaw += motions[i].yaw * weight;
        total += weight;
    }
    glm_vec3_divs(sum.translation, fmaxf(total, 1), sum.translation);
    sum.yaw /= fmaxf(total, 1);
    return sum;
}

static void find_model_matrix(const fsk_pose *pose, int32_t joint, mat4 model) {
    glm_mat4_identity(model);
    for (; joint != FSK_NO_JOINT; joint = fsk_skeleton_parent(pose->skeleton, joint)) {
        fsk_transform own = fsk_pose_joint(pose, joint);
        mat4 local;
        glm_quat_mat4(own.rotation, local);
        glm_scale(local, own.scale);
        glm_vec3_copy(own.translation, local[3]);
        glm_mat4_mul(local, model, model);
    }
}

// Of the turns about y, the one that takes the axes of `from` closest to those of `to`.
static float yaw_between(mat4 from, mat4 to) {
    float sine = 0;
    float cosine = 0;
    for (int axis = 0; axis < 3; axis++) {
        sine += from[axis][2] * to[axis][0] - from[axis][0] * to[axis][2];
        cosine += from[axis][0] * to[axis][0] + from[axis][2] * to[axis][2];
    }
    return atan2f(sine, cosine);
}

static void extract(fsk_root_motion *motion, const fsk_clip *clip, const fsk_root_motion_desc *desc,
                    fsk_pose *pose) {
    mat4 start;
    fsk_clip_sample(clip, 0, pose, NULL);
    find_model_matrix(pose, desc->joint, start);
    const fsk_motion to_origin = {.translation = {-start[3][0], -start[3][1], -start[3][2]}};
    float yaw = 0;
    for (uint32_t i = 0; i <= motion->interval_count; i++) {
        mat4 now;
        fsk_clip_sample(clip, clip->duration_s * (float)i / (float)motion->interval_count, pose,
                        NULL);
        find_model_matrix(pose, desc->joint, now);
        yaw += desc->takes_yaw ? remainderf(yaw_between(start, now) - yaw, 2 * GLM_PIf) : 0;
        const float y = desc->takes_height ? now[3][1] : start[3][1];
        motion->frames[i] =
            fsk_motion_append((fsk_motion){{now[3][0], y, now[3][2]}, yaw}, to_origin);
    }
}

fsk_result fsk_root_motion_create(const fsk_clip *clip, const fsk_root_motion_desc *desc,
                                  const fsk_allocator *allocator, fsk_root_motion **motion,
                                  fsk_error *error) {
    FSK_REQUIRE(error, clip);
    FSK_REQUIRE(error, desc);
    FSK_REQUIRE(error, motion);
    fsk_root_motion_desc given;
    FSK_TRY(FSK_SIZED_READ(fsk_root_motion_desc, &given, desc, error));
    if ((uint32_t)given.joint >= clip->skeleton->joint_count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the root motion's joint is %d, but there are %u joints", given.joint,
                        clip->skeleton->joint_count);
    }
    const uint32_t count = (uint32_t)glm_clamp(roundf(clip->duration_s * (float)FRAMES_PER_S), 1,
                                               (float)MAX_INTERVALS);
    fsk_root_motion *made = fsk_alloc(allocator, sizeof *made + (count + 1) * sizeof(fsk_motion));
    fsk_pose *pose = NULL;
    if (!made || fsk_pose_create(clip->skeleton, allocator, &pose, error) != FSK_OK) {
        fsk_free(allocator, made);
        return FSK_FAIL_MEMORY(error);
    }
    *made = (fsk_root_motion){allocator ? *allocator : (fsk_allocator){0}, given.joint, count,
                              clip->duration_s};
    extract(made, clip, &given, pose);
    fsk_pose_destroy(pose);
    *motion = made;
    return FSK_OK;
}

void fsk_root_motion_destroy(fsk_root_motion *motion) {
    if (motion) {
        fsk_free(&motion->allocator, motion);
    }
}

static fsk_motion motion_at(const fsk_root_motion *motion, float time_s) {
    const float count = (float)motion->interval_count;
    const float position = fminf(fmaxf(time_s / motion->duration_s, 0), 1) * count;
    const float frame = fminf(floorf(position), count - 1);
    return fsk_motion_blend(&motion->frames[(size_t)frame],
                            (const float[]){1 - (position - frame), position - frame}, 2);
}

void fsk_root_motion_remove(const fsk_root_motion *motion, float time_s, fsk_pose *pose) {
    const fsk_motion back = inverse_of(motion_at(motion, time_s));
    fsk_transform own = fsk_pose_joint(pose, motion->joint);
    mat4 model_from_parent;
    mat4 parent_from_model;
    find_model_matrix(pose, fsk_skeleton_parent(pose->skeleton, motion->joint), model_from_parent);
    const float determinant = glm_mat4_det(model_from_parent);
    if (!isnormal(determinant)) {
        return;
    }
    glm_mat4_inv(model_from_parent, parent_from_model);
    fsk_motion place = {0};
    glm_mat4_mulv3(model_from_parent, own.translation, 1, place.translation);
    place = fsk_motion_append(back, place);
    glm_mat4_mulv3(parent_from_model, place.translation, 1, own.translation);
    versor turn;
    versor turned;
    glm_quatv(turn, determinant < 0 ? -back.yaw : back.yaw, parent_from_model[1]);
    glm_quat_mul(turn, own.rotation, turned);
    glm_quat_copy(turned, own.rotation);
    fsk_pose_set_joint(pose, motion->joint, &own);
}

static fsk_motion motion_of_piece(const fsk_root_motion *motion, const fsk_clip_step *step,
                                  uint32_t index) {
    const fsk_step_piece piece = fsk_step_piece_at(step, index);
    return fsk_motion_append(inverse_of(motion_at(motion, piece.from_s)),
                             motion_at(motion, piece.to_s));
}

fsk_motion fsk_root_motion_during(const fsk_root_motion *motion, const fsk_clip_step *step) {
    fsk_motion total = motion_of_piece(motion, step, 0);
    if (step->loop_count == 0) {
        return total;
    }
    // The whole passes, by repeated doubling.
    fsk_motion passes = motion_of_piece(motion, step, 1);
    for (uint32_t left = step->loop_count - 1; left > 0; left /= 2) {
        total = left % 2 ? fsk_motion_append(total, passes) : total;
        passes = fsk_motion_append(passes, passes);
    }
    return fsk_motion_append(total, motion_of_piece(motion, step, step->loop_count));
}
