// Creating a player, and the functions of its frame loop.
#include "player/player.h"

#include "core/sized.h"

enum {
    DEFAULT_UPLOAD_BYTES = 8 << 20
};

fsk_result fsk_player_create(const fsk_player_options *options, fsk_player **player,
                             fsk_error *error) {
    FSK_REQUIRE(error, player);
    *player = NULL;
    fsk_player_options given;
    FSK_TRY(FSK_SIZED_READ(fsk_player_options, &given, options, error));

    fsk_player *made = fsk_alloc_zeroed(&given.allocator, 1, sizeof *made);
    fsk_inbox *inbox = fsk_alloc_zeroed(&given.allocator, 1, sizeof *inbox);
    if (!made || !inbox || fsk_worker_create(&given.allocator, &made->worker) != FSK_OK) {
        fsk_free(&given.allocator, inbox);
        fsk_free(&given.allocator, made);
        return FSK_FAIL_MEMORY(error);
    }
    fsk_mutex_init(&inbox->lock);
    made->inbox = inbox;
    made->allocator = given.allocator;
    made->upload_bytes_per_update =
        given.upload_bytes_per_update ? given.upload_bytes_per_update : DEFAULT_UPLOAD_BYTES;
    *player = made;
    return FSK_OK;
}

void fsk_player_destroy(fsk_player *player) {
    if (!player) {
        return;
    }
    fsk_scene_destroy(player->inbox->pending.scene);
    fsk_scene_destroy(player->next);
    fsk_scene_destroy(player->scene);
    fsk_worker_destroy(player->worker);
    fsk_mutex_destroy(&player->inbox->lock);
    fsk_free(&player->allocator, player->inbox);
    fsk_free(&player->allocator, player);
}

static void take_inbox(fsk_player *player, int64_t time_us, fsk_pending *pending) {
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    fsk_face_tracker_read(&inbox->face_tracker, time_us, &player->faces.tracked);
    *pending = inbox->pending;
    inbox->pending.switches_pack = false;
    inbox->pending.scene = NULL;
    inbox->pending.app_trigger_count = 0;
    fsk_mutex_unlock(&inbox->lock);
}

static void play_next_scene(fsk_player *player, const fsk_update *update) {
    for (int i = 0; player->scene && i < player->scene->node_count; i++) {
        fsk_playback_stop_sounds(&player->scene->nodes[i], update);
    }
    fsk_scene_destroy(player->scene);
    player->scene = player->next;
    player->next = NULL;
    if (player->scene) {
        // To the new pack, the faces in view are new.
        if (player->faces.tracked.count > 0) {
            fsk_face_table_fire(&player->faces, FSK_FACE_TRIGGER_FACE_FOUND, NULL);
        }
        fsk_events_push(&player->events, (fsk_event){.type = FSK_EVENT_PACK_STARTED,
                                                     .time_us = update->time_us,
                                                     .name = player->scene->pack->config.name,
                                                     .node = FSK_NONE});
    }
}

static void switch_when_uploaded(fsk_player *player, const fsk_pending *pending,
                                 const fsk_update *update) {
    if (pending->switches_pack) {
        fsk_scene_destroy(player->next);
        player->next = pending->scene;
    }
    if (player->next) {
        fsk_stream_update(player->next->stream, NULL, 0, update->upload_bytes, update->blocking);
    }
    if (player->next ? fsk_stream_is_ready(player->next->stream) : pending->switches_pack) {
        play_next_scene(player, update);
    }
}

static void fire(fsk_player *player, const fsk_app_trigger *fired, int64_t time_us) {
    const fsk_pack *pack = player->scene ? player->scene->pack : NULL;
    const int trigger = fsk_find_app_trigger(pack, fired->trigger);
    if (trigger != FSK_NONE) {
        fsk_face_table_fire(&player->faces, trigger, fired->on_face ? &fired->face_id : NULL);
        fsk_events_push(&player->events, (fsk_event){.type = FSK_EVENT_TRIGGER_BEGAN,
                                                     .time_us = time_us,
                                                     .name = fired->trigger,
                                                     .node = FSK_NONE,
                                                     .on_face = fired->on_face,
                                                     .face_id = fired->face_id});
    }
}

static void advance_clock(fsk_player *player, int64_t time_us) {
    const bool forward = player->has_time && time_us > player->time_us;
    const uint64_t step_us = forward ? (uint64_t)time_us - (uint64_t)player->time_us : 0;
    if (!fsk_clock_starts(player->time_us, time_us)) {
        player->now_us += step_us;
    } else if (player->scene) {
        // The camera's clock has just started. No node may end because of this jump, but a loop's
        // frame must still depend on the time alone.
        fsk_scene_advance_loops(player->scene, step_us);
    }
    player->has_time = true;
    player->time_us = time_us;
}

fsk_result fsk_player_update(fsk_player *player, int64_t time_us, fsk_error *error) {
    FSK_REQUIRE(error, player);
    advance_clock(player, time_us);
    fsk_pending pending;
    take_inbox(player, time_us, &pending);
    const fsk_update update = {
        .time_us = time_us,
        .now_us = player->now_us,
        .faces = &player->faces,
        .emotion = &pending.emotion_override,
        .upload_bytes = player->upload_bytes_per_update,
        .blocking = pending.blocking,
        .events = &player->events,
    };
    fsk_face_table_update(&player->faces, time_us, &player->events);
    switch_when_uploaded(player, &pending, &update);
    for (size_t i = 0; i < pending.app_trigger_count; i++) {
        fire(player, &pending.app_triggers[i], time_us);
    }
    if (player->scene) {
        fsk_scene_update(player->scene, &update);
    }
    return FSK_OK;
}

bool fsk_player_get_face(const fsk_player *player, size_t index, fsk_face_state *face) {
    if (index >= player->faces.tracked.count) {
        return false;
    }
    fsk_sized_write(face, &player->faces.tracked.faces[index].state, sizeof *face);
    return true;
}

bool fsk_player_poll_event(fsk_player *player, fsk_event *event) {
    fsk_event oldest;
    if (!fsk_events_pop(&player->events, &oldest)) {
        return false;
    }
    fsk_sized_write(event, &oldest, sizeof oldest);
    return true;
}

fsk_node_status fsk_player_node_status(const fsk_player *player, size_t node) {
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    const fsk_pack *pack = inbox->latest_pack;
    const bool exists = pack && !pack->preview_only && node < (size_t)pack->config.node_count;
    const bool loading = inbox->pending.switches_pack || player->next;
    fsk_mutex_unlock(&inbox->lock);
    if (!exists) {
        return FSK_NODE_NO_SUCH_NODE;
    }
    return loading ? FSK_NODE_LOADING : fsk_scene_status(player->scene, (int)node, &player->faces);
}

static void add_usage(const fsk_scene *scene, fsk_player_usage *total) {
    if (scene) {
        const fsk_stream_usage stream = fsk_stream_get_usage(scene->stream);
        total->cpu_bytes += scene->pack->cpu_bytes + stream.cpu_bytes;
        total->gpu_bytes += scene->pack->gpu_bytes + stream.gpu_bytes;
        total->frames_shown += stream.frames_shown;
        total->frames_late += stream.frames_late;
    }
}

void fsk_player_get_usage(const fsk_player *player, fsk_player_usage *usage) {
    fsk_player_usage total = {0};
    add_usage(player->scene, &total);
    add_usage(player->next, &total);
    fsk_sized_write(usage, &total, sizeof total);
}

void fsk_player_trim(fsk_player *player) {
    if (player->scene) {
        fsk_stream_trim(player->scene->stream);
    }
}
