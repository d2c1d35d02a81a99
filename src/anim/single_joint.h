// Operations on one joint that do not update its descendants. A pass over a skeleton, parents
// first, can then rotate every joint in linear time.
#pragma once

#include <facesticker/anim.h>

/// Brings one joint's matrix up to date. Its parent's must be.
void fsk_pose_refresh_joint(const fsk_pose *pose, int32_t joint, fsk_matrix *models);

/// As fsk_ik_aim, but checks nothing and refreshes no matrix. Returns whether the joint is on
/// target. A target that is not finite turns nothing.
bool fsk_ik_aim_joint(const fsk_aim_ik *aim, float weight, fsk_pose *pose,
                      const fsk_matrix *models);
