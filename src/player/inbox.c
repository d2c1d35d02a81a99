// The player's functions that any thread may call. They queue changes for the next update.
#include "player/player.h"

#include <math.h>
#include <string.h>

fsk_result fsk_check_slot(int32_t slot, bool takes_all, fsk_error *error) {
    if ((slot >= 0 && slot < FSK_SLOT_COUNT) || (takes_all && slot == FSK_ALL_SLOTS)) {
        return FSK_OK;
    }
    return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "there is no slot %d; slots run from 0 to %d", slot,
                    FSK_SLOT_COUNT - 1);
}

fsk_result fsk_player_set_slot(fsk_player *player, int32_t slot, fsk_pack *pack, fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_TRY(fsk_check_slot(slot, false, error));
    fsk_scene *scene = NULL;
    if (pack &&
        (fsk_scene_create(pack, player->worker, false, &player->allocator, &scene) != FSK_OK ||
         (scene->uses_surface && fsk_surfaces_start(player) != FSK_OK))) {
        fsk_scene_destroy(scene);
        return FSK_FAIL_MEMORY(error);
    }
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    fsk_slot_request *request = &inbox->pending.slots[slot];
    fsk_scene *never_played = request->switches_pack ? request->latest : NULL;
    request->latest = scene;
    request->switches_pack = true;
    inbox->pending.slot_count = FSK_MAX(inbox->pending.slot_count, slot + 1);
    fsk_face_tracker_set_thresholds(&inbox->face_tracker, slot,
                                    pack ? pack->config.thresholds : NULL);
    fsk_mutex_unlock(&inbox->lock);
    fsk_scene_destroy(never_played);
    return FSK_OK;
}

fsk_result fsk_player_set_pack(fsk_player *player, fsk_pack *pack) {
    return fsk_player_set_slot(player, 0, pack, NULL);
}

fsk_result fsk_player_set_slot_face(fsk_player *player, int32_t slot, const int64_t *face_id,
                                    fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_TRY(fsk_check_slot(slot, false, error));
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->pending.slots[slot].faces = fsk_choose_face(face_id);
    fsk_mutex_unlock(&player->inbox->lock);
    return FSK_OK;
}

fsk_result fsk_player_submit_faces(fsk_player *player, const fsk_tracking *tracking,
                                   fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, tracking);
    fsk_inbox *inbox = player->inbox;
    fsk_followed followed;
    fsk_mutex_lock(&inbox->lock);
    fsk_face_tracker_followed(&inbox->face_tracker, &followed);
    fsk_mutex_unlock(&inbox->lock);

    fsk_observations observations;
    FSK_TRY(fsk_observe(tracking, &followed, &observations, error));

    fsk_mutex_lock(&inbox->lock);
    fsk_face_tracker_submit(&inbox->face_tracker, &observations);
    if (FSK_WITH_SURFACE && inbox->measures_surfaces) {
        fsk_surface_details_submit(&inbox->surfaces->latest, &inbox->face_tracker, tracking,
                                   &observations);
    }
    fsk_mutex_unlock(&inbox->lock);
    return FSK_OK;
}

void fsk_player_reset_tracking(fsk_player *player) {
    fsk_mutex_lock(&player->inbox->lock);
    fsk_face_tracker_reset(&player->inbox->face_tracker);
    fsk_mutex_unlock(&player->inbox->lock);
}

void fsk_player_set_smoothing(fsk_player *player, bool smoothing) {
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->face_tracker.no_smoothing = !smoothing;
    fsk_mutex_unlock(&player->inbox->lock);
}

void fsk_player_set_blocking(fsk_player *player, bool blocking) {
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->pending.blocking = blocking;
    fsk_mutex_unlock(&player->inbox->lock);
}

void fsk_player_set_seed(fsk_player *player, uint64_t seed) {
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->pending.has_seed = true;
    player->inbox->pending.seed = seed;
    fsk_mutex_unlock(&player->inbox->lock);
}

fsk_result fsk_player_set_face_timeout(fsk_player *player, int64_t timeout_us, fsk_error *error) {
    FSK_REQUIRE(error, player);
    if (timeout_us < 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "the timeout is %lld us, but must be 0 or more",
                        (long long)timeout_us);
    }
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->face_tracker.timeout_us = timeout_us;
    fsk_mutex_unlock(&player->inbox->lock);
    return FSK_OK;
}

fsk_result fsk_player_set_paused(fsk_player *player, int32_t slot, bool paused, fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_TRY(fsk_check_slot(slot, true, error));
    fsk_mutex_lock(&player->inbox->lock);
    for (int each = 0; each < FSK_SLOT_COUNT; each++) {
        fsk_slot_request *request = &player->inbox->pending.slots[each];
        request->paused = fsk_slots_include(slot, each) ? paused : request->paused;
        request->was_paused |= request->paused;
    }
    fsk_mutex_unlock(&player->inbox->lock);
    return FSK_OK;
}

fsk_result fsk_player_seek(fsk_player *player, int32_t slot, int64_t position_us,
                           fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_TRY(fsk_check_slot(slot, true, error));
    if (position_us < 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "the position is %lld us, but must be 0 or more",
                        (long long)position_us);
    }
    fsk_mutex_lock(&player->inbox->lock);
    for (int each = 0; each < FSK_SLOT_COUNT; each++) {
        fsk_scene *scene = player->inbox->pending.slots[each].latest;
        if (scene && fsk_slots_include(slot, each)) {
            scene->asked.seeks = true;
            scene->asked.position_us = (uint64_t)position_us;
        }
    }
    fsk_mutex_unlock(&player->inbox->lock);
    return FSK_OK;
}

static fsk_result check_trigger(const fsk_pending *pending, int32_t slot, const char *trigger,
                                fsk_error *error) {
    for (int each = 0; each < FSK_SLOT_COUNT; each++) {
        if (fsk_slots_include(slot, each) &&
            fsk_find_app_trigger(pending->slots[each].latest, trigger) != FSK_NONE) {
            return FSK_OK;
        }
    }
    fsk_error_set(error, FSK_ERROR_ARGUMENT, "the app cannot fire \"%s\"; it can fire tap",
                  trigger);
    for (int each = 0; each < FSK_SLOT_COUNT; each++) {
        const fsk_scene *scene = fsk_slots_include(slot, each) ? pending->slots[each].latest : NULL;
        for (int index = 1; scene && index < scene->pack->config.app_trigger_count; index++) {
            fsk_error_append(error, ", %s", scene->pack->config.app_triggers[index]);
        }
    }
    return FSK_ERROR_ARGUMENT;
}

static fsk_result queue_trigger(fsk_pending *pending, int32_t slot, const char *trigger,
                                const int64_t *face_id, fsk_error *error) {
    FSK_TRY(check_trigger(pending, slot, trigger, error));
    if (pending->app_trigger_count == FSK_MAX_PENDING_TRIGGERS) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "at most %d triggers can wait for one update",
                        FSK_MAX_PENDING_TRIGGERS);
    }
    fsk_app_trigger *fired = &pending->app_triggers[pending->app_trigger_count++];
    *fired = (fsk_app_trigger){.slot = slot, .faces = fsk_choose_face(face_id)};
    strncpy(fired->trigger, trigger, sizeof fired->trigger - 1);
    return FSK_OK;
}

fsk_result fsk_player_fire_in_slot(fsk_player *player, int32_t slot, const char *trigger,
                                   const int64_t *face_id, fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, trigger);
    FSK_TRY(fsk_check_slot(slot, true, error));
    fsk_mutex_lock(&player->inbox->lock);
    const fsk_result result = queue_trigger(&player->inbox->pending, slot, trigger, face_id, error);
    fsk_mutex_unlock(&player->inbox->lock);
    return result;
}

fsk_result fsk_player_fire(fsk_player *player, const char *trigger, const int64_t *face_id,
                           fsk_error *error) {
    return fsk_player_fire_in_slot(player, FSK_ALL_SLOTS, trigger, face_id, error);
}

fsk_result fsk_player_set_emotion(fsk_player *player, const char *personality, const char *emotion,
                                  float intensity, fsk_error *error) {
    FSK_REQUIRE(error, player);
    if (!FSK_WITH_3D) {
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED, "emotions need a build with FSK_WITH_3D");
    }
    if (!(intensity >= 0.0f && isfinite(intensity))) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "the intensity is %g, but must be 0 or more",
                        intensity);
    }
    fsk_emotion_override emotion_override = {.has_personality = personality != NULL,
                                             .has_emotion = emotion != NULL,
                                             .intensity = intensity};
    if (FSK_WITH_3D && personality) {
        FSK_TRY(fsk_personality_find(personality, &emotion_override.personality, error));
    }
    if (FSK_WITH_3D && emotion) {
        FSK_TRY(fsk_emotion_find(emotion, &emotion_override.emotion, error));
    }
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->pending.emotion_override = emotion_override;
    fsk_mutex_unlock(&player->inbox->lock);
    return FSK_OK;
}
