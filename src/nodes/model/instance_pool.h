// The instances of one model node: one for each face that shows it, unless it never moves.
#pragma once

#include "nodes/model/instance.h"

fsk_result fsk_instance_pool_create(fsk_node_state *state, fsk_arena *arena);
void fsk_instance_pool_destroy(fsk_node_state *state);
void fsk_instance_pool_copy(const fsk_node_state *from, fsk_node_state *to);
void fsk_instance_pool_update(fsk_node_state *state, const fsk_update_context *context);

/// NULL if the node never moves. For FSK_NO_FACE it gives the first instance.
fsk_model_instance *fsk_instance_pool_get(const fsk_node_state *state, int face_index);

/// The node's joints, as posed for the real or the mirrored face.
const fsk_matrix *fsk_instance_pool_joints(const fsk_node_state *state, int face_index,
                                           bool mirrored);

/// From the node's model to head space: metres from the anchor, along the axes of fsk_mean_face.
/// Returns that anchor, which is the topmost parent's if the node is attached.
const fsk_anchor *fsk_instance_pool_place(const fsk_node_state *state, int face_index,
                                          bool mirrored, mat4 head_from_model);
