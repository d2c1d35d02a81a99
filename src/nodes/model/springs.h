// Joint chains that swing when the head moves.
//
// Each bone's tip is a mass on a damped spring that pulls it to where the pose has it, and the
// joint then aims at the mass. The masses are in world space: metres from the anchor, along the
// picture's axes.
#pragma once

#include "nodes/model/binding.h"

#include <cglm/cglm.h>

typedef struct fsk_spring_mass {
    vec3 position, velocity;
} fsk_spring_mass;

typedef struct fsk_spring_step {
    float step_s;
    bool settles;       ///< Puts every mass at rest instead.
    vec3 anchor_travel; ///< Since the last step.
    mat4 world_from_model;
    vec3 down_for_head; ///< The head's own down direction, in world space.
} fsk_spring_step;

/// `masses` has one for each of the binding's springs, of which there must be some. The matrices of
/// the `joints` must be up to date with the pose, and stay so.
void fsk_springs_step(const fsk_model_binding *binding, fsk_spring_step *step,
                      fsk_spring_mass *masses, fsk_pose *pose, fsk_matrix *joints);
