#include "nodes/model/springs.h"

#include "anim/single_joint.h"

#include <string.h>

// Stiffness 0 to 1 swings at 1 to 5 Hz; damping 0 to 1 goes from ringing to barely overshooting.
static void move_mass(fsk_spring_mass *mass, const vec3 rest, const fsk_spring_config *config,
                      float step_s) {
    const float frequency = 2.0f * GLM_PIf * glm_lerp(1.0f, 5.0f, config->stiffness);
    const float ratio = glm_lerp(0.05f, 0.7f, config->damping);
    const float decay = ratio * frequency;
    const float swing = frequency * sqrtf(1.0f - ratio * ratio);

    // The exact motion of a damped spring, which is stable at any frame rate.
    const float fade = expf(-decay * step_s);
    const float cosine = fade * cosf(swing * step_s);
    const float sine = fade * sinf(swing * step_s) / swing;
    for (int axis = 0; axis < 3; axis++) {
        const float offset = mass->position[axis] - rest[axis];
        const float speed = mass->velocity[axis];
        mass->position[axis] = rest[axis] + offset * cosine + (speed + decay * offset) * sine;
        mass->velocity[axis] =
            speed * cosine - (decay * speed + frequency * frequency * offset) * sine;
    }
}

// A jump of the tracker must not throw the mass far away. This also handles NaN.
static void keep_near(fsk_spring_mass *mass, vec3 rest, float reach) {
    const float distance = glm_vec3_distance(mass->position, rest);
    if (distance <= reach) {
        return;
    }
    if (isfinite(distance)) {
        glm_vec3_lerp(rest, mass->position, reach / distance, mass->position);
    } else {
        glm_vec3_copy(rest, mass->position);
    }
    glm_vec3_zero(mass->velocity);
}

// Returns in `mass` where the tip of the spring's bone has swung to.
static void swing_tip(fsk_spring_joint spring, fsk_spring_step *step, const fsk_matrix *joint,
                      fsk_spring_mass *mass) {
    mat4 world_from_joint;
    vec3 rest;
    memcpy(world_from_joint, joint->m, sizeof world_from_joint);
    glm_mat4_mul(step->world_from_model, world_from_joint, world_from_joint);
    glm_mat4_mulv3(world_from_joint, spring.tip, 1.0f, rest);
    const float length = glm_vec3_distance(rest, world_from_joint[3]);

    // An artist's pose already includes gravity for an upright head, so only a tilt adds to it.
    vec3 added_weight;
    glm_vec3_sub((vec3){0.0f, 1.0f, 0.0f}, step->down_for_head, added_weight);
    glm_vec3_muladds(added_weight, 0.5f * length * (1.0f - spring.config->stiffness), rest);

    if (step->settles) {
        *mass = (fsk_spring_mass){.position = {rest[0], rest[1], rest[2]}};
    } else {
        glm_vec3_sub(mass->position, step->anchor_travel, mass->position);
        move_mass(mass, rest, spring.config, step->step_s);
        keep_near(mass, rest, 0.6f * length);
    }
}

void fsk_springs_step(const fsk_model_binding *binding, fsk_spring_step *step,
                      fsk_spring_mass *masses, fsk_pose *pose, fsk_matrix *joints) {
    const int32_t joint_count =
        (int32_t)fsk_skeleton_joint_count(fsk_model_get_info(binding->asset->model)->skeleton);
    mat4 model_from_world;
    glm_mat4_inv(step->world_from_model, model_from_world);

    // Parents come first, so one walk gives each joint the turns of all above it.
    size_t next = 0;
    for (int32_t joint = binding->springs[0].joint; joint < joint_count; joint++) {
        fsk_pose_refresh_joint(pose, joint, joints);
        if (next == binding->spring_count || binding->springs[next].joint != joint) {
            continue;
        }
        swing_tip(binding->springs[next], step, &joints[joint], &masses[next]);
        fsk_aim_ik aim = {.joint = joint};
        glm_vec3_copy(binding->springs[next].tip, aim.forward);
        glm_mat4_mulv3(model_from_world, masses[next++].position, 1.0f, aim.target);
        fsk_ik_aim_joint(&aim, 1.0f, pose, joints);
        fsk_pose_refresh_joint(pose, joint, joints);
    }
}
