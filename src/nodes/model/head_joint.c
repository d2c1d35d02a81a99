#include "nodes/model/head_joint.h"

#include <string.h>

/// Expresses a rotation in the space that `matrix` maps from. Its angle stays the same.
static void pull_back(mat4 matrix, versor rotation) {
    mat3 inverse;
    vec3 axis;
    glm_mat4_pick3(matrix, inverse);
    const float handedness = glm_mat3_det(inverse) < 0.0f ? -1.0f : 1.0f;
    glm_mat3_inv(inverse, inverse);
    glm_mat3_mulv(inverse, rotation, axis);
    const float scale = handedness * glm_vec3_norm(rotation) / glm_vec3_norm(axis);
    // There is no axis without a turn, or where a clip has scaled the joint to nothing.
    if (isfinite(scale) && scale != 0.0f) {
        glm_vec3_scale(axis, scale, rotation);
    }
}

static void turn(fsk_transform *transform, versor rotation) {
    versor own;
    memcpy(own, transform->rotation, sizeof own);
    versor turned; // Without SSE, cglm cannot multiply in place.
    glm_quat_mul(rotation, own, turned);
    memcpy(transform->rotation, turned, sizeof turned);
}

void fsk_keep_body_upright(const fsk_model_instance *instance, fsk_head_placement *place) {
    const fsk_skeleton *skeleton = fsk_model_get_info(instance->binding->asset->model)->skeleton;
    const int32_t head = instance->binding->head_joint;
    fsk_pose *pose = fsk_instance_pose(instance->posed);
    fsk_matrix *joints = fsk_instance_matrices(instance->posed);
    versor forward;
    versor back;
    glm_mat4_quat(place->world_from_head, forward);
    pull_back(place->head_from_model, forward);
    glm_quat_conjugate(forward, back);

    float *pivot = &joints[head].m[12];
    for (int32_t joint = 0; joint < (int32_t)fsk_skeleton_joint_count(skeleton); joint++) {
        if (fsk_skeleton_parent(skeleton, joint) == FSK_NO_JOINT) {
            fsk_transform root = fsk_pose_joint(pose, joint);
            vec3 arm;
            glm_vec3_sub(root.translation, pivot, arm);
            glm_quat_rotatev(back, arm, arm);
            glm_vec3_add(pivot, arm, root.translation);
            turn(&root, back);
            fsk_pose_set_joint(pose, joint, &root);
        }
    }
    // Turning the body back does not move the axis of that turn, so the old matrix will do.
    const int32_t parent = fsk_skeleton_parent(skeleton, head);
    if (parent != FSK_NO_JOINT) {
        mat4 model_from_parent;
        memcpy(model_from_parent, joints[parent].m, sizeof model_from_parent);
        pull_back(model_from_parent, forward);
    }
    fsk_transform own = fsk_pose_joint(pose, head);
    turn(&own, forward);
    fsk_pose_set_joint(pose, head, &own);
    fsk_instance_update(instance->posed);
}
