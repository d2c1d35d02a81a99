// The player's functions that any thread may call. They queue changes for the next update.
#include "player/player.h"

#include <math.h>
#include <string.h>

fsk_result fsk_player_set_pack(fsk_player *player, fsk_pack *pack) {
    FSK_REQUIRE(NULL, player);
    fsk_scene *scene = NULL;
    if (pack) {
        FSK_TRY(fsk_scene_create(pack, player->worker, &player->allocator, &scene));
    }
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    fsk_scene *never_played = inbox->pending.scene;
    inbox->pending.scene = scene;
    inbox->pending.switches_pack = true;
    inbox->latest_pack = pack;
    for (int trigger = 0; trigger < FSK_FACE_TRIGGER_COUNT; trigger++) {
        inbox->face_tracker.thresholds[trigger] = pack ? pack->config.thresholds[trigger] : 0.0f;
    }
    fsk_mutex_unlock(&inbox->lock);
    fsk_scene_destroy(never_played);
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

int fsk_find_app_trigger(const fsk_pack *pack, const char *name) {
    if (!pack) {
        return strcmp(name, "tap") == 0 ? FSK_FACE_TRIGGER_COUNT : FSK_NONE;
    }
    for (int index = 0; index < pack->config.app_trigger_count; index++) {
        if (strcmp(name, pack->config.app_triggers[index]) == 0) {
            return FSK_FACE_TRIGGER_COUNT + index;
        }
    }
    return FSK_NONE;
}

static fsk_result queue_trigger(fsk_inbox *inbox, const char *trigger, const int64_t *face_id,
                                fsk_error *error) {
    const fsk_pack *pack = inbox->latest_pack;
    if (fsk_find_app_trigger(pack, trigger) == FSK_NONE) {
        fsk_error_set(error, FSK_ERROR_ARGUMENT, "the app cannot fire \"%s\"; it can fire tap",
                      trigger);
        for (int index = 1; pack && index < pack->config.app_trigger_count; index++) {
            fsk_error_append(error, ", %s", pack->config.app_triggers[index]);
        }
        return FSK_ERROR_ARGUMENT;
    }
    if (inbox->pending.app_trigger_count == FSK_MAX_PENDING_TRIGGERS) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT, "at most %d triggers can wait for one update",
                        FSK_MAX_PENDING_TRIGGERS);
    }
    fsk_app_trigger *fired = &inbox->pending.app_triggers[inbox->pending.app_trigger_count++];
    *fired = (fsk_app_trigger){.on_face = face_id != NULL, .face_id = face_id ? *face_id : 0};
    strncpy(fired->trigger, trigger, sizeof fired->trigger - 1);
    return FSK_OK;
}

fsk_result fsk_player_fire(fsk_player *player, const char *trigger, const int64_t *face_id,
                           fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, trigger);
    fsk_mutex_lock(&player->inbox->lock);
    const fsk_result result = queue_trigger(player->inbox, trigger, face_id, error);
    fsk_mutex_unlock(&player->inbox->lock);
    return result;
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
