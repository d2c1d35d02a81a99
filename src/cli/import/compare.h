// How far a rewritten model's clips are from the original's.
#pragma once

#include <facesticker/model.h>

/// The diagonal of the bounds of the model's vertices at rest or, without any, of its joints.
/// Fills `node_extents`, one per node, with that length in the units of the node's translation.
fsk_result measure_extents(const fsk_model *model, double *extent, double *node_extents,
                           fsk_error *error);

/// The farthest that a vertex or joint of `after` lies from its place in `before`, at the given
/// times of a clip and half-way between them. Sorts the times.
fsk_result measure_clip_error(const fsk_model *before, const fsk_model *after, uint32_t clip,
                              float *times_s, size_t time_count, double *distance,
                              fsk_error *error);
