#include "player/appearance.h"

#include <string.h>

// How many of a slot's faces a node has appearances for, beside FSK_NO_FACE.
static int face_count_of(const fsk_node *node, const fsk_face_table *faces) {
    return node->kind->traits & FSK_ON_FACE ? faces->count : 0;
}

// Most nodes have no property that differs from the config, and use the pack's settings.
static const fsk_node *settings_on(const fsk_scene *scene, fsk_playing_node *playing,
                                   const fsk_face_table *faces, int rank) {
    const fsk_node *node = playing->state.node;
    if (!node->drivers && !((scene->overrides.nodes | scene->pictures.nodes) >> node->index & 1U)) {
        return node;
    }
    const size_t size_bytes = node->kind->size_bytes;
    fsk_node *settings =
        memcpy(playing->settings + (size_t)(rank + 1) * size_bytes, node, size_bytes);
    const int index = rank == FSK_NONE ? FSK_NO_FACE : faces->index_of_rank[rank];
    const fsk_live_face *face = rank == FSK_NONE ? NULL : &faces->faces[index];
    // A node on the screen follows the first face. On a photo's face, keys have come to their end.
    const bool follows_first = !(node->kind->traits & FSK_ON_FACE) && faces->count > 0;
    const fsk_live_face *followed = follows_first ? &faces->faces[faces->index_of_rank[0]] : face;
    const fsk_node_clock *clock = &fsk_playback_of(playing, index)->clock;
    fsk_drivers_apply(node->drivers,
                      clock->has_started ? scene->now_us - clock->start_us
                                         : (uint64_t)fsk_drivers_end_us(node->drivers),
                      followed ? followed->tracked : NULL, settings);
    fsk_overrides_apply(&scene->overrides, face, settings);
    fsk_picture_set_apply(&scene->pictures, face, settings);
    return settings;
}

void fsk_update_settings(const fsk_scene *scene, fsk_playing_node *node,
                         const fsk_face_table *faces) {
    node->state.appearances[FSK_NO_FACE].settings = settings_on(scene, node, faces, FSK_NONE);
    for (int rank = 0; rank < face_count_of(node->state.node, faces); rank++) {
        const int index = faces->index_of_rank[rank];
        node->state.appearances[index].settings = settings_on(scene, node, faces, rank);
    }
}

// A node that waits only for a face is shown at its start on a photo's face. It also asks for its
// frame, which is then ready when a face comes.
static bool waits_for_face(const fsk_node *node, const fsk_playback *playback) {
    const fsk_node_clock *clock = &playback->clock;
    return !playback->is_barred && !clock->has_started && !clock->is_delayed &&
           node->rule.trigger == FSK_NONE && node->after.index == FSK_NONE;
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
            if (fsk_node_clock_shows(clock, node, scene->now_us) ||
                (i == playing->playback_count - 1 && waits_for_face(node, playback))) {
                fsk_frame_request *request = &scene->frame_requests[count++];
                *request = (fsk_frame_request){.node = index};
                request->index = fsk_node_clock_frame(clock, node, scene->now_us, playback->seed,
                                                      &request->fraction);
                playback->request = request;
            }
        }
    }
    *update->upload_bytes = fsk_stream_update(scene->stream, scene->frame_requests, count,
                                              *update->upload_bytes, update->blocking);

    fsk_event failed = {
        .type = FSK_EVENT_FRAME_FAILED, .time_us = update->time_us, .slot = update->slot};
    for (fsk_error error; fsk_stream_poll_failure(scene->stream, &failed.node, &error);) {
        failed.name = error.message;
        fsk_events_push(update->events, failed);
    }
}

static void update_appearance(const fsk_scene *scene, fsk_playing_node *playing, int face_index) {
    fsk_appearance *appearance = &playing->state.appearances[face_index];
    const fsk_node *node = appearance->settings;
    const fsk_playback *playback = fsk_playback_of(playing, face_index);
    const fsk_node_clock *clock = &playback->clock;
    *appearance = (fsk_appearance){
        .settings = node,
        .shown = face_index == FSK_NO_FACE && waits_for_face(node, playback),
        .just_started = clock->just_started,
        .seed = playback->seed,
        .end_age_us = UINT64_MAX,
        .opacity = node->opacity * node->visible,
        .tint = node->tint,
    };
    if (node->picture != FSK_NONE) {
        appearance->frame = &scene->pictures.items[node->picture].picture->frame;
        appearance->texture = (int)fsk_stream_texture_count(scene->stream) + node->picture;
    } else if (playback->request) {
        appearance->frame_index = playback->request->index;
        appearance->frame = playback->request->frame;
        appearance->texture = appearance->frame->texture;
    }
    if (clock->has_started) {
        appearance->shown = fsk_node_clock_shows(clock, node, scene->now_us);
        appearance->age_us = scene->now_us - clock->start_us;
        appearance->end_age_us = !clock->on               ? clock->switched_us - clock->start_us
                                 : fsk_node_repeats(node) ? UINT64_MAX
                                                          : node->length_us;
        appearance->opacity *= fsk_node_clock_level(clock, node, scene->now_us);
    }
    appearance->shown &= node->visible > 0.0f;
    if (playing->state.parent) {
        const fsk_appearance *parent = &playing->state.parent->appearances[face_index];
        appearance->shown &= parent->shown;
        appearance->opacity *= parent->opacity;
    }
}

void fsk_update_appearances(fsk_scene *scene, const fsk_update *update) {
    update_frames(scene, update);
    // A parent comes earlier in the config than the nodes that are attached to it.
    for (fsk_playing_node *node = scene->nodes; node != scene->nodes + scene->node_count; node++) {
        update_appearance(scene, node, FSK_NO_FACE);
        for (int rank = 0; rank < face_count_of(node->state.node, update->faces); rank++) {
            update_appearance(scene, node, update->faces->index_of_rank[rank]);
        }
    }
}

static fsk_node_status status_on_face(const fsk_scene *scene, const fsk_playing_node *node,
                                      int face_index) {
    const fsk_appearance *appearance = &node->state.appearances[face_index];
    const fsk_node *settings = appearance->settings;
    if (appearance->shown || settings->visible == 0.0f) {
        return appearance->shown ? FSK_NODE_DRAWN : FSK_NODE_HIDDEN;
    }
    const bool waits_for_parent =
        fsk_node_clock_shows(&fsk_playback_of(node, face_index)->clock, settings, scene->now_us);
    return waits_for_parent ? FSK_NODE_WAITING : fsk_playback_status(node, face_index);
}

fsk_node_status fsk_scene_status(const fsk_scene *scene, int node, const fsk_face_table *faces) {
    const fsk_playing_node *playing = &scene->nodes[node];
    if (!(playing->state.node->kind->traits & FSK_ON_FACE)) {
        return status_on_face(scene, playing, FSK_NO_FACE);
    }
    // FSK_NODE_DRAWN if it is drawn on any face, or else its status on the first.
    fsk_node_status status = FSK_NODE_NO_FACE;
    for (int rank = faces->count - 1; rank >= 0; rank--) {
        if (rank < playing->state.node->max_faces && status != FSK_NODE_DRAWN) {
            status = status_on_face(scene, playing, faces->index_of_rank[rank]);
        }
    }
    return status;
}
