#include "player/slot.h"

#include <string.h>

void fsk_slot_switch(fsk_slot *slot, bool empties, const fsk_update *update) {
    if (slot->next ? !fsk_scene_upload(slot->next, update) : !empties) {
        return;
    }
    if (slot->scene) {
        fsk_scene_stop_sounds(slot->scene, update);
    }
    fsk_scene_destroy(slot->scene);
    slot->scene = slot->next;
    slot->next = NULL;
    if (slot->scene) {
        // To the new pack, the faces in view are new.
        if (slot->faces.count > 0) {
            fsk_face_table_fire(&slot->faces, FSK_FACE_TRIGGER_FACE_FOUND, NULL);
        }
        fsk_events_push(update->events, (fsk_event){.type = FSK_EVENT_PACK_STARTED,
                                                    .time_us = update->time_us,
                                                    .name = slot->scene->pack->config.name,
                                                    .node = FSK_NONE,
                                                    .slot = update->slot});
    }
}

int fsk_find_app_trigger(const fsk_scene *scene, const char *name) {
    if (!scene) {
        return strcmp(name, "tap") == 0 ? FSK_FACE_TRIGGER_COUNT : FSK_NONE;
    }
    const fsk_config *config = &scene->pack->config;
    for (int index = 0; index < config->app_trigger_count; index++) {
        if (strcmp(name, config->app_triggers[index]) == 0) {
            return FSK_FACE_TRIGGER_COUNT + index;
        }
    }
    return FSK_NONE;
}

void fsk_slot_fire(fsk_slot *slot, const char *trigger, fsk_face_choice faces,
                   const fsk_update *update) {
    const int number = fsk_find_app_trigger(slot->scene, trigger);
    if (number != FSK_NONE &&
        (!faces.only_one || fsk_face_is_chosen(slot->faces.choice, faces.id))) {
        fsk_face_table_fire(&slot->faces, number, faces.only_one ? &faces.id : NULL);
        fsk_events_push(update->events, (fsk_event){.type = FSK_EVENT_TRIGGER_BEGAN,
                                                    .time_us = update->time_us,
                                                    .name = trigger,
                                                    .node = FSK_NONE,
                                                    .on_face = faces.only_one,
                                                    .face_id = faces.id,
                                                    .slot = update->slot});
    }
}

void fsk_slots_release(fsk_slots *all) {
    for (int slot = 0; slot < all->count; slot++) {
        fsk_scene_destroy(all->slots[slot].next);
        fsk_scene_destroy(all->slots[slot].scene);
    }
}
