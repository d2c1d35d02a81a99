// An instance's buffers, and its joints and morph weights for the real and the mirrored face.
#include "nodes/model/instance.h"

#include "face/names.h"
#include "nodes/model/head_joint.h"

#include <string.h>

static const fsk_skeleton *skeleton_of(const fsk_model_instance *instance) {
    return fsk_model_get_info(instance->binding->asset->model)->skeleton;
}

static fsk_model_pose instance_pose(const fsk_model_instance *instance) {
    return (fsk_model_pose){.joints = fsk_instance_matrices(instance->posed),
                            .weights = fsk_pose_weights(fsk_instance_pose(instance->posed))};
}

static void copy_pose(const fsk_model_instance *instance, fsk_model_pose from, fsk_model_pose to) {
    const fsk_skeleton *skeleton = skeleton_of(instance);
    memcpy(to.joints, from.joints, fsk_skeleton_joint_count(skeleton) * sizeof *to.joints);
    memcpy(to.weights, from.weights, fsk_skeleton_weight_count(skeleton) * sizeof *to.weights);
}

void fsk_model_instance_copy_poses(const fsk_model_instance *from, fsk_model_instance *to) {
    for (int pose = 0; pose < from->pose_count; pose++) {
        copy_pose(from, from->poses[pose], to->poses[pose]);
    }
}

const fsk_matrix *fsk_model_instance_joints(const fsk_model_instance *instance, bool mirrored) {
    return instance->poses[mirrored && instance->pose_count > 1].joints;
}

fsk_instance *fsk_model_instance_posed(fsk_model_instance *instance, bool mirrored) {
    copy_pose(instance, instance->poses[mirrored && instance->pose_count > 1],
              instance_pose(instance));
    return instance->posed;
}

fsk_result fsk_model_instance_create(fsk_model_instance *instance, fsk_arena *arena) {
    const fsk_model_binding *binding = instance->binding;
    const fsk_skeleton *skeleton = skeleton_of(instance);
    FSK_TRY(fsk_instance_create(binding->asset->model, &arena->allocator, &instance->posed, NULL));
    FSK_TRY(fsk_animator_create(skeleton, &arena->allocator, &instance->animator, NULL));
    const bool depends_on_mirror =
        binding->spring_count > 0 || binding->aim_joint != FSK_NO_JOINT ||
        binding->head_joint != FSK_NO_JOINT || instance->model->mirror_face;
    instance->pose_count = depends_on_mirror ? 2 : 1;
    for (fsk_model_pose *pose = instance->poses; pose < instance->poses + instance->pose_count;
         pose++) {
        pose->joints = FSK_ARENA_NEW(arena, fsk_matrix, fsk_skeleton_joint_count(skeleton));
        pose->weights = FSK_ARENA_NEW(arena, float, fsk_skeleton_weight_count(skeleton));
        pose->masses = FSK_ARENA_NEW(arena, fsk_spring_mass, binding->spring_count);
        if (!pose->joints || !pose->weights || !pose->masses) {
            return FSK_ERROR_MEMORY;
        }
        copy_pose(instance, instance_pose(instance), *pose);
    }
    instance->scratch = FSK_ARENA_NEW(arena, fsk_shape_vertex, binding->asset->scratch_count);
    return instance->scratch ? FSK_OK : FSK_ERROR_MEMORY;
}

void fsk_model_instance_destroy(fsk_model_instance *instance) {
    fsk_animator_destroy(instance->animator);
    fsk_instance_destroy(instance->posed);
}

static void apply_shapes(const fsk_model_instance *instance, const fsk_tracked_face *face,
                         bool mirrored) {
    const fsk_model_binding *binding = instance->binding;
    const size_t count = fsk_skeleton_weight_count(skeleton_of(instance));
    float *target_weights = fsk_pose_weights(fsk_instance_pose(instance->posed));
    float shapes[FSK_SHAPE_COUNT];
    fsk_expression_sample(&instance->state.expression, instance->state.age_us, shapes);
    fsk_shape_links_apply(binding->links, count, shapes, target_weights);
    if (!instance->model->mirror_face) {
        return;
    }
    if (face->has_shapes) {
        memcpy(shapes, face->shapes, sizeof shapes);
    } else {
        fsk_shapes_from_signals(face->state.signals, shapes);
    }
    if (mirrored) {
        fsk_shapes_mirror(shapes);
    }
    fsk_shape_links_apply(binding->links, count, shapes, target_weights);
}

static void aim_at_camera(const fsk_model_instance *instance, mat4 world_from_model,
                          float eye_distance_m) {
    const fsk_model_node *config = instance->model;
    fsk_aim_ik aim =
        FSK_INIT(fsk_aim_ik, .joint = instance->binding->aim_joint, .max_angle = glm_rad(75.0f),
                 .forward = {config->aim_axis[0], config->aim_axis[1], config->aim_axis[2]});
    mat4 model_from_world;
    glm_mat4_inv(world_from_model, model_from_world);
    glm_mat4_mulv3(model_from_world, (vec3){0.0f, 0.0f, -eye_distance_m}, 1.0f, aim.target);
    fsk_ik_aim(&aim, config->aim_weight, fsk_instance_pose(instance->posed),
               fsk_instance_matrices(instance->posed), NULL, NULL);
}

static void follow_head(const fsk_model_instance *instance, const fsk_instance_input *input,
                        fsk_head_placement *place, fsk_model_pose *pose) {
    fsk_spring_step step = {.step_s = (float)input->step_us * 1e-6f, .settles = input->restarts};
    glm_mat4_mul(place->world_from_head, place->head_from_model, step.world_from_model);
    if (instance->binding->head_joint != FSK_NO_JOINT) {
        fsk_keep_body_upright(instance, place);
    }
    if (instance->binding->aim_joint != FSK_NO_JOINT) {
        aim_at_camera(instance, step.world_from_model, place->eye_distance_m);
    }
    if (instance->binding->spring_count > 0) {
        glm_vec2_sub(place->anchor_px, pose->anchor_px, step.anchor_travel);
        glm_vec3_divs(step.anchor_travel, input->face->head.pixels_per_metre, step.anchor_travel);
        glm_vec3(place->world_from_head[1], step.down_for_head);
        fsk_springs_step(instance->binding, &step, pose->masses, fsk_instance_pose(instance->posed),
                         fsk_instance_matrices(instance->posed));
    }
    glm_vec2_copy(place->anchor_px, pose->anchor_px);
}

void fsk_model_instance_set_pose(fsk_model_instance *instance, const fsk_instance_input *input,
                                 fsk_head_placement *place) {
    fsk_model_pose *pose = &instance->poses[place->mirrored];
    fsk_animator_sample(instance->animator, fsk_instance_pose(instance->posed), NULL);
    if (instance->binding->links) {
        apply_shapes(instance, input->face, place->mirrored);
    }
    fsk_instance_update(instance->posed);
    follow_head(instance, input, place, pose);
    copy_pose(instance, instance_pose(instance), *pose);
}
