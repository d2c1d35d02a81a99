// Creating a player, and updating it.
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
    inbox->pending.slot_count = 1;
    made->inbox = inbox;
    made->shown.owner = (uintptr_t)made;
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
    for (int slot = 0; slot < FSK_SLOT_COUNT; slot++) {
        const fsk_slot_request *request = &player->inbox->pending.slots[slot];
        fsk_scene_destroy(request->switches_pack ? request->latest : NULL);
    }
    fsk_slots_release(&player->shown);
    fsk_worker_destroy(player->worker);
    fsk_mutex_destroy(&player->inbox->lock);
    fsk_free(&player->allocator, player->inbox->surfaces);
    fsk_free(&player->allocator, player->inbox);
    fsk_free(&player->allocator, player);
}

static bool uses_surface(const fsk_scene *scene) {
    return scene && scene->uses_surface;
}

static void take_inbox(fsk_player *player, int64_t time_us, uint64_t step_us,
                       fsk_pending *pending) {
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    fsk_face_tracker_read(&inbox->face_tracker, time_us, &player->shown.tracked);
    *pending = inbox->pending;
    bool needs_surfaces = false;
    inbox->pending.app_trigger_count = 0;
    for (int slot = 0; slot < pending->slot_count; slot++) {
        fsk_slot_request *request = &inbox->pending.slots[slot];
        fsk_scene *playing = player->shown.slots[slot].scene;
        fsk_scene_take_requests(playing, step_us);
        fsk_scene_take_requests(request->latest == playing ? NULL : request->latest, 0);
        request->switches_pack = false;
        request->was_paused = request->paused;
        needs_surfaces |= uses_surface(playing) || uses_surface(request->latest);
    }
    fsk_surfaces_update(player, needs_surfaces);
    fsk_mutex_unlock(&inbox->lock);
    player->shown.count = pending->slot_count;
}

// Slot 0 reports triggers even without a pack.
static bool is_in_use(const fsk_player *player, int slot) {
    return slot == 0 || player->shown.slots[slot].scene || player->shown.slots[slot].next;
}

static void prepare_slot(fsk_player *player, const fsk_slot_request *request,
                         const fsk_update *update) {
    fsk_slot *slot = &player->shown.slots[update->slot];
    if (request->switches_pack) {
        fsk_scene_destroy(slot->next);
        slot->next = request->latest;
    }
    const fsk_face_table_input input = {.slot = update->slot,
                                        .tracked = update->tracked,
                                        .last_known_serial = player->last_known_serial,
                                        .time_us = update->time_us,
                                        .events = update->events};
    slot->faces.choice = request->faces;
    if (is_in_use(player, update->slot)) {
        fsk_face_table_update(&slot->faces, &input);
        fsk_slot_switch(slot, request->switches_pack, update);
    }
    if (!is_in_use(player, update->slot)) {
        fsk_face_table_clear(&slot->faces, &input);
    }
}

static void play_slot(fsk_slot *slot, const fsk_pending *pending, const fsk_update *update) {
    for (size_t i = 0; i < pending->app_trigger_count; i++) {
        const fsk_app_trigger *fired = &pending->app_triggers[i];
        if (fsk_slots_include(fired->slot, update->slot)) {
            fsk_slot_fire(slot, fired->trigger, fired->faces, update);
        }
    }
    if (slot->scene) {
        fsk_scene_update(slot->scene, update);
    }
}

fsk_result fsk_player_update(fsk_player *player, int64_t time_us, fsk_error *error) {
    FSK_REQUIRE(error, player);
    const bool forward = player->has_time && time_us > player->time_us;
    const uint64_t elapsed_us = forward ? (uint64_t)time_us - (uint64_t)player->time_us : 0;
    // When the camera's clock starts, no node may end because of the jump. But a loop's frame must
    // still depend on the time alone.
    const uint64_t step_us = fsk_clock_starts(player->time_us, time_us) ? 0 : elapsed_us;
    const bool is_first = !player->has_time;
    player->has_time = true;
    player->time_us = time_us;
    fsk_pending pending;
    take_inbox(player, time_us, step_us, &pending);

    const int slot_count = pending.slot_count;
    size_t upload_bytes = player->upload_bytes_per_update;
    fsk_update updates[FSK_SLOT_COUNT];
    for (int slot = 0; slot < slot_count; slot++) {
        const fsk_slot_request *request = &pending.slots[slot];
        if (step_us != elapsed_us && player->shown.slots[slot].scene && !request->was_paused) {
            fsk_scene_advance_loops(player->shown.slots[slot].scene, elapsed_us);
        }
        // There is no running picture yet that compiling could stall.
        if (is_first && request->latest) {
            request->latest->warm_up_count -= request->latest->mesh_warm_up_count;
        }
        // A call that starts with a background must not show the room while that is uploaded.
        const bool starts_hidden = is_first && request->latest && request->latest->hides_room;
        updates[slot] = (fsk_update){.slot = slot,
                                     .time_us = time_us,
                                     .step_us = request->was_paused ? 0 : step_us,
                                     .seed = pending.has_seed ? &pending.seed : NULL,
                                     .tracked = &player->shown.tracked,
                                     .faces = &player->shown.slots[slot].faces,
                                     .emotion = &pending.emotion_override,
                                     .upload_bytes = &upload_bytes,
                                     .blocking = pending.blocking || starts_hidden,
                                     .paused = request->paused,
                                     .events = &player->events};
        prepare_slot(player, request, &updates[slot]);
    }
    // Packs that are loading have had the allowance first, so that playing ones cannot hold them
    // up.
    for (int slot = 0; slot < slot_count; slot++) {
        if (is_in_use(player, slot)) {
            play_slot(&player->shown.slots[slot], &pending, &updates[slot]);
        }
    }
    for (uint32_t i = 0; i < player->shown.tracked.count; i++) {
        player->last_known_serial =
            FSK_MAX(player->last_known_serial, player->shown.tracked.faces[i].serial);
    }
    return FSK_OK;
}

void fsk_player_trim(fsk_player *player) {
    for (int slot = 0; slot < player->shown.count; slot++) {
        if (player->shown.slots[slot].scene) {
            fsk_stream_trim(player->shown.slots[slot].scene->stream);
        }
    }
}
