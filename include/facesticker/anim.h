/// Skeletal and morph animation on the CPU. It needs no pack and no OpenGL.
///
/// Each stage is a function over buffers that the caller owns, so anything can go between two:
///
///     fsk_clip_sample ─► fsk_pose_blend ─► fsk_pose_to_model ─► fsk_ik_* ─► fsk_palette_build
///     └─── or an fsk_animator ────────┘                                            │
///                       fsk_pose_weights ─► fsk_morphed_update ─► fsk_mesh_skin ◄──┘
///
/// Threads: skeletons, clips and meshes never change once made, and any number of threads may
/// share them. A pose, morphed mesh or animator belongs to one thread at a time.
///
/// Only the `_create` functions allocate; they copy what they are given. Every `allocator` may be
/// NULL, and every `_destroy` accepts NULL. Other handles must not be NULL.
#ifndef FSK_ANIM_H
#define FSK_ANIM_H

#include <facesticker/anim/animator.h>
#include <facesticker/anim/clip.h>
#include <facesticker/anim/ik.h>
#include <facesticker/anim/mesh.h>
#include <facesticker/anim/pose.h>
#include <facesticker/anim/root_motion.h>
#include <facesticker/anim/skeleton.h>
#include <facesticker/anim/step.h>
#include <facesticker/anim/user_track.h>

#endif
