#include "player/scene.h"

static fsk_result create_nodes(fsk_scene *scene) {
    const fsk_config *config = &scene->pack->config;
    const int count = scene->pack->preview_only ? 0 : config->node_count;
    scene->nodes = FSK_ARENA_NEW(&scene->arena, fsk_playing_node, count);
    scene->requests = FSK_ARENA_NEW(&scene->arena, fsk_frame_request, count * FSK_MAX_FACES);
    if (!scene->nodes || !scene->requests) {
        return FSK_ERROR_MEMORY;
    }
    while (scene->node_count < count) {
        const fsk_node *node = config->nodes[scene->node_count];
        fsk_playing_node *playing = &scene->nodes[scene->node_count++];
        playing->state.node = node;
        playing->state.parent =
            node->parent.index == FSK_NONE ? NULL : &scene->nodes[node->parent.index].state;
        playing->after = node->after.index == FSK_NONE ? NULL : &scene->nodes[node->after.index];
        playing->playback_count =
            fsk_pack_has_clock_per_face(scene->pack, node) ? FSK_MAX_FACES + 1 : 1;
        playing->playbacks = FSK_ARENA_NEW(&scene->arena, fsk_playback, playing->playback_count);
        if (!playing->playbacks) {
            return FSK_ERROR_MEMORY;
        }
        FSK_TRY(node->kind->create ? node->kind->create(&playing->state, &scene->arena) : FSK_OK);
    }
    return FSK_OK;
}

fsk_result fsk_scene_create(fsk_pack *pack, fsk_worker *worker, const fsk_allocator *allocator,
                            fsk_scene **scene) {
    fsk_arena arena = {.allocator = *allocator};
    fsk_scene *made = FSK_ARENA_NEW(&arena, fsk_scene, 1);
    if (!made) {
        return FSK_ERROR_MEMORY;
    }
    *made = (fsk_scene){.arena = arena, .pack = pack};
    if (fsk_pack_create_stream(pack, worker, allocator, &made->stream) != FSK_OK ||
        create_nodes(made) != FSK_OK) {
        fsk_scene_destroy(made);
        return FSK_ERROR_MEMORY;
    }
    *scene = made;
    return FSK_OK;
}

void fsk_scene_destroy(fsk_scene *scene) {
    if (!scene) {
        return;
    }
    for (int i = 0; i < scene->node_count; i++) {
        fsk_node_state *state = &scene->nodes[i].state;
        if (state->node->kind->destroy) {
            state->node->kind->destroy(state);
        }
    }
    fsk_stream_close(scene->stream);
    fsk_arena_release(&scene->arena);
}

// A node that waits only for a face is shown at its start on a photo's face. It also asks for its
// frame, which is then ready when a face comes.
static bool waits_for_face(const fsk_node *node, const fsk_node_clock *clock) {
    return !clock->has_started && node->rule.trigger == FSK_NONE && node->after.index == FSK_NONE;
}

static void update_frames(fsk_scene *scene, const fsk_update *update) {
    size_t count = 0;
    for (int index = 0; index < scene->node_count; index++) {
        const fsk_playing_node *playing = &scene->nodes[index];
        const fsk_node *node = playing->state.node;
        for (int i = 0; i < playing->playback_count && node->frame_count > 0; i++) {
            fsk_playback *playback = &playing->playbacks[i];
            const fsk_node_clock *clock = &playback->clock;
            playback->request = NULL;
            if (fsk_node_clock_shows(clock, node, scene->now_us) || waits_for_face(node, clock)) {
                scene->requests[count] = (fsk_frame_request){
                    .node = index,
                    .index = fsk_node_clock_frame(clock, node, scene->now_us),
                    .fraction = fsk_node_clock_fraction(clock, node, scene->now_us),
                };
                playback->request = &scene->requests[count++];
            }
        }
    }
    fsk_stream_update(scene->stream, scene->requests, count, update->upload_bytes,
                      update->blocking);

    fsk_event failed = {.type = FSK_EVENT_FRAME_FAILED, .time_us = update->time_us};
    for (fsk_error error; fsk_stream_poll_failure(scene->stream, &failed.node, &error);) {
        failed.name = error.message;
        fsk_events_push(update->events, failed);
    }
}

static void update_appearance(fsk_playing_node *playing, int face_index, uint64_t now_us) {
    const fsk_node *node = playing->state.node;
    const fsk_playback *playback = fsk_playback_of(playing, face_index);
    const fsk_node_clock *clock = &playback->clock;
    fsk_appearance *appearance = &playing->state.appearances[face_index];
    *appearance = (fsk_appearance){
        .shown = face_index == FSK_NO_FACE && waits_for_face(node, clock),
        .just_started = clock->just_started,
        .opacity = node->opacity,
        .frame_index = playback->request ? playback->request->index : 0,
        .frame = playback->request ? playback->request->frame : NULL,
    };
    if (clock->has_started) {
        appearance->shown = fsk_node_clock_shows(clock, node, now_us);
        appearance->age_us = now_us - clock->start_us;
        appearance->opacity *= fsk_node_clock_level(clock, node, now_us);
    }
    if (playing->state.parent) {
        const fsk_appearance *parent = &playing->state.parent->appearances[face_index];
        appearance->shown &= parent->shown;
        appearance->opacity *= parent->opacity;
    }
}

void fsk_scene_update(fsk_scene *scene, const fsk_update *update) {
    const fsk_face_table *faces = update->faces;
    const fsk_update_context context = {.step_us = update->now_us - scene->now_us,
                                        .faces = faces->faces,
                                        .width_px = (float)faces->tracked.width_px,
                                        .height_px = (float)faces->tracked.height_px,
                                        .emotion = update->emotion};
    scene->now_us = update->now_us;
    for (int turn = 0; turn < scene->node_count; turn++) {
        fsk_playback_step(&scene->nodes[scene->pack->config.update_order[turn]], update);
    }
    update_frames(scene, update);
    // A parent comes earlier in the config than the nodes that are attached to it.
    for (fsk_playing_node *node = scene->nodes; node != scene->nodes + scene->node_count; node++) {
        const fsk_node_kind *kind = node->state.node->kind;
        update_appearance(node, FSK_NO_FACE, scene->now_us);
        for (uint32_t rank = 0; rank < faces->tracked.count && kind->traits & FSK_ON_FACE; rank++) {
            update_appearance(node, faces->index_of_rank[rank], scene->now_us);
        }
        if (kind->update) {
            kind->update(&node->state, &context);
        }
    }
}

void fsk_scene_advance_loops(fsk_scene *scene, uint64_t step_us) {
    for (fsk_playing_node *node = scene->nodes; node != scene->nodes + scene->node_count; node++) {
        for (int i = 0; i < node->playback_count && fsk_node_repeats(node->state.node); i++) {
            node->playbacks[i].clock.start_us -= step_us;
        }
    }
}

static fsk_node_status status_on_face(const fsk_scene *scene, const fsk_playing_node *node,
                                      int face_index) {
    if (node->state.appearances[face_index].shown) {
        return FSK_NODE_DRAWN;
    }
    const bool waits_for_parent = fsk_node_clock_shows(&fsk_playback_of(node, face_index)->clock,
                                                       node->state.node, scene->now_us);
    return waits_for_parent ? FSK_NODE_WAITING : fsk_playback_status(node, face_index);
}

fsk_node_status fsk_scene_status(const fsk_scene *scene, int node, const fsk_face_table *faces) {
    const fsk_playing_node *playing = &scene->nodes[node];
    if (!(playing->state.node->kind->traits & FSK_ON_FACE)) {
        return status_on_face(scene, playing, FSK_NO_FACE);
    }
    // FSK_NODE_DRAWN if it is drawn on any face, or else its status on the first.
    fsk_node_status status = FSK_NODE_NO_FACE;
    for (int rank = (int)faces->tracked.count - 1; rank >= 0; rank--) {
        if (rank < playing->state.node->max_faces && status != FSK_NODE_DRAWN) {
            status = status_on_face(scene, playing, faces->index_of_rank[rank]);
        }
    }
    return status;
}
