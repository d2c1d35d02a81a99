// The player's life and its frame loop.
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
    fsk_scene_destroy(player->inbox->orders.scene);
    fsk_scene_destroy(player->next);
    fsk_scene_destroy(player->scene);
    fsk_worker_destroy(player->worker);
    fsk_mutex_destroy(&player->inbox->lock);
    fsk_free(&player->allocator, player->inbox);
    fsk_free(&player->allocator, player);
}

static void take_inbox(fsk_player *player, int64_t time_us, fsk_orders *orders) {
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    fsk_face_tracker_read(&inbox->face_tracker, time_us, &player->audience.tracked);
    *orders = inbox->orders;
    inbox->orders.switches_pack = false;
    inbox->orders.scene = NULL;
    inbox->orders.firing_count = 0;
    fsk_mutex_unlock(&inbox->lock);
}

static void play_next_scene(fsk_player *player, const fsk_moment *moment) {
    if (player->scene) {
        fsk_scene_silence(player->scene, moment);
        fsk_scene_destroy(player->scene);
    }
    player->scene = player->next;
    player->next = NULL;
    if (player->scene) {
        fsk_audience_introduce(&player->audience);
        fsk_events_push(&player->events, (fsk_event){.type = FSK_EVENT_PACK_STARTED,
                                                     .time_us = moment->time_us,
                                                     .name = player->scene->pack->config.name,
                                                     .node = FSK_NONE});
    }
}

static void switch_when_uploaded(fsk_player *player, const fsk_orders *orders,
                                 const fsk_moment *moment) {
    if (orders->switches_pack) {
        fsk_scene_destroy(player->next);
        player->next = orders->scene;
    }
    if (player->next) {
        fsk_stream_update(player->next->stream, NULL, 0, moment->upload_bytes, moment->blocking);
    }
    if (player->next ? fsk_stream_is_ready(player->next->stream) : orders->switches_pack) {
        play_next_scene(player, moment);
    }
}

static void fire(fsk_player *player, const fsk_firing *firing, int64_t time_us) {
    const fsk_pack *pack = player->scene ? player->scene->pack : NULL;
    const int trigger = fsk_find_app_trigger(pack, firing->trigger);
    if (trigger != FSK_NONE) {
        fsk_audience_fire(&player->audience, trigger, firing->on_face ? &firing->face_id : NULL);
        fsk_events_push(&player->events, (fsk_event){.type = FSK_EVENT_TRIGGER_BEGAN,
                                                     .time_us = time_us,
                                                     .name = firing->trigger,
                                                     .node = FSK_NONE,
                                                     .on_face = firing->on_face,
                                                     .face_id = firing->face_id});
    }
}

static void advance_clock(fsk_player *player, int64_t time_us) {
    const bool forward = player->has_time && time_us > player->time_us;
    const uint64_t step_us = forward ? (uint64_t)time_us - (uint64_t)player->time_us : 0;
    if (!fsk_clock_starts(player->time_us, time_us)) {
        player->now_us += step_us;
    } else if (player->scene) {
        // Nothing may run out in this step, but a loop's frame still depends on the time alone.
        fsk_scene_advance_loops(player->scene, step_us);
    }
    player->has_time = true;
    player->time_us = time_us;
}

fsk_result fsk_player_update(fsk_player *player, int64_t time_us, fsk_error *error) {
    FSK_REQUIRE(error, player);
    advance_clock(player, time_us);
    fsk_orders orders;
    take_inbox(player, time_us, &orders);
    const fsk_moment moment = {
        .time_us = time_us,
        .now_us = player->now_us,
        .audience = &player->audience,
        .mood = &orders.mood,
        .upload_bytes = player->upload_bytes_per_update,
        .blocking = orders.blocking,
        .events = &player->events,
    };
    fsk_audience_update(&player->audience, time_us, &player->events);
    switch_when_uploaded(player, &orders, &moment);
    for (size_t i = 0; i < orders.firing_count; i++) {
        fire(player, &orders.firings[i], time_us);
    }
    if (player->scene) {
        fsk_scene_update(player->scene, &moment);
    }
    return FSK_OK;
}

bool fsk_player_get_face(const fsk_player *player, size_t index, fsk_face_state *face) {
    if (index >= player->audience.tracked.count) {
        return false;
    }
    fsk_sized_write(face, &player->audience.tracked.faces[index].state, sizeof *face);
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
    const bool loading = inbox->orders.switches_pack || player->next;
    fsk_mutex_unlock(&inbox->lock);
    if (!exists) {
        return FSK_NODE_NO_SUCH_NODE;
    }
    return loading ? FSK_NODE_LOADING
                   : fsk_scene_status(player->scene, (int)node, &player->audience);
}

void fsk_player_get_usage(const fsk_player *player, fsk_player_usage *usage) {
    const fsk_stream_usage none = {0};
    const fsk_stream_usage playing =
        player->scene ? fsk_stream_get_usage(player->scene->stream) : none;
    const fsk_stream_usage next = player->next ? fsk_stream_get_usage(player->next->stream) : none;
    const fsk_player_usage total = {
        .cpu_bytes = playing.cpu_bytes + next.cpu_bytes,
        .gpu_bytes = playing.gpu_bytes + next.gpu_bytes,
        .frames_shown = playing.frames_shown,
        .frames_late = playing.frames_late,
    };
    fsk_sized_write(usage, &total, sizeof total);
}

void fsk_player_trim(fsk_player *player) {
    if (player->scene) {
        fsk_stream_trim(player->scene->stream);
    }
}
