// The keys of an animation sampler.
#pragma once

#include "anim/curves.h"
#include "gltf/document.h"

#include <facesticker/anim.h>

/// Returns false for a path that some extension adds.
bool fsk_gltf_read_path(fsk_gltf *gltf, const cJSON *target, fsk_channel_path *path);

/// Given the channel's `path` and `weight_count`, decodes its interpolation and keys into `arena`.
void fsk_gltf_read_keys(fsk_gltf *gltf, fsk_arena *arena, const cJSON *sampler,
                        fsk_channel *channel);
