// A scene's 3D nodes: all that the rest of the player needs to know of them.
//
// In a build without 3D no pack has such nodes. Every call is then behind a constant
// `FSK_WITH_3D &&`, and so is never linked.
#ifndef FSK_PLAYER_3D_TROUPE_H
#define FSK_PLAYER_3D_TROUPE_H

#include "player/stage.h"

typedef struct fsk_troupe fsk_troupe;

/// Sets `scene->troupe`, which is to be destroyed also if this fails, and the lengths and face
/// counts of the scene's 3D nodes.
fsk_result fsk_troupe_create(fsk_scene *scene);
void fsk_troupe_destroy(fsk_troupe *troupe);

/// Poses and deforms the models, once the scene's clocks have been stepped.
void fsk_troupe_update(fsk_troupe *troupe, const fsk_moment *moment);

/// Adds the most that the 3D nodes can take to `room`.
void fsk_layers_add_room(const fsk_scene *scene, size_t room[FSK_LIST_ARRAY_COUNT]);

/// Names the buffers that never change, before anything is drawn.
void fsk_layers_add_buffers(const fsk_stage *stage);

/// Draws `node` and the 3D nodes that directly follow it with the same blend mode, in one layer for
/// each face. Returns the node after them.
int fsk_layers_draw(fsk_stage *stage, int node);

#endif
