// One pack being played: its nodes' clocks and state, and the stream of its frames.
#pragma once

#include "pack/pack.h"
#include "player/overrides.h"
#include "player/picture_set.h"
#include "player/playback.h"

/// What the app has asked of a scene. The inbox's lock guards it.
typedef struct fsk_scene_requests {
    fsk_override_requests overrides;
    fsk_picture_set pictures;
    bool changes_pictures;
    bool seeks;
    uint64_t position_us;
} fsk_scene_requests;

typedef struct fsk_scene {
    fsk_arena arena;
    fsk_pack *pack; ///< Kept alive by the stream.
    fsk_stream *stream;
    fsk_playing_node *nodes;
    int node_count; ///< Zero for a pack that was opened only for a preview.
    fsk_frame_request *frame_requests;
    /// What its nodes take of a list on as many faces as they allow, so that a new face allocates
    /// nothing.
    size_t list_capacity[FSK_LIST_ARRAY_COUNT];
    fsk_shader_needs needs;
    int warm_up_count;      ///< The updates that it waits before it plays: one for each shader.
    int mesh_warm_up_count; ///< Those of them that are for its meshes.
    uint64_t now_us;        ///< How long it has played.
    uint64_t seed;          ///< Of all its chance.
    bool has_played, uses_surface, hides_room;

    fsk_scene_requests asked;
    bool seeks;      ///< To `now_us`, in the next update.
    bool is_at_seek; ///< No time has passed since the last seek.
    fsk_overrides overrides;
    fsk_picture_set pictures, next_pictures;
    bool uploads_pictures; ///< `next_pictures` take over when they are uploaded.
} fsk_scene;

/// `on_demand` is as for a stream.
fsk_result fsk_scene_create(fsk_pack *pack, fsk_worker *worker, bool on_demand,
                            const fsk_allocator *allocator, fsk_scene **scene);

/// Accepts NULL.
void fsk_scene_destroy(fsk_scene *scene);

/// Call it with the inbox's lock, once an update. Easing moves on by `step_us`. Accepts NULL.
void fsk_scene_take_requests(fsk_scene *scene, uint64_t step_us);

/// For a scene that does not play yet. Returns whether all its textures have come due.
bool fsk_scene_upload(fsk_scene *scene, const fsk_update *update);

/// Steps the clocks, gets the frames, and updates every node's appearances and state.
void fsk_scene_update(fsk_scene *scene, const fsk_update *update);

/// Plays a new scene to the moment that a still picture shows.
void fsk_scene_settle(fsk_scene *scene, const fsk_update *update);

/// Gives a new scene of the same pack the app's properties. With `all` it also gets the clocks and
/// poses, and otherwise the pictures that are still being uploaded.
void fsk_scene_copy(const fsk_scene *from, fsk_scene *to, bool all);

/// Gets the frames and appearances of a copy, without moving it on.
void fsk_scene_refresh(fsk_scene *scene, const fsk_update *update);

/// Advances the nodes that loop, and nothing else.
void fsk_scene_advance_loops(fsk_scene *scene, uint64_t step_us);

void fsk_scene_stop_sounds(fsk_scene *scene, const fsk_update *update);
