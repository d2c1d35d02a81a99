// One pack being played: its nodes' clocks and state, and the stream of its frames.
#pragma once

#include "pack/pack.h"
#include "player/playback.h"

typedef struct fsk_scene {
    fsk_arena arena;
    const fsk_pack *pack; ///< Kept alive by the stream.
    fsk_stream *stream;
    fsk_playing_node *nodes;
    int node_count; ///< Zero for a pack that was opened only for a preview.
    fsk_frame_request *requests;
    uint64_t now_us;
} fsk_scene;

fsk_result fsk_scene_create(fsk_pack *pack, fsk_worker *worker, const fsk_allocator *allocator,
                            fsk_scene **scene);

/// Accepts NULL.
void fsk_scene_destroy(fsk_scene *scene);

/// Steps the clocks, gets the frames, and updates every node's appearances and state.
void fsk_scene_update(fsk_scene *scene, const fsk_update *update);

/// Advances the nodes that loop, and nothing else.
void fsk_scene_advance_loops(fsk_scene *scene, uint64_t step_us);

fsk_node_status fsk_scene_status(const fsk_scene *scene, int node, const fsk_face_table *faces);
