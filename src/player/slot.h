// One of a player's slots: the pack that plays in it, the one that will, and its faces.
#pragma once

#include "player/scene.h"
#include "player/surfaces.h"

typedef struct fsk_slot {
    fsk_scene *scene; ///< Playing, or NULL.
    fsk_scene *next;  ///< Takes over once its textures are uploaded; or NULL.
    fsk_face_table faces;
} fsk_slot;

/// All that a view is built from. A player has one, and so does a snapshot.
typedef struct fsk_slots {
    uint64_t owner; ///< As in a draw list.
    fsk_tracked_faces tracked;
    fsk_surface_store *surfaces; ///< NULL while nothing needs measured surfaces.
    int count;                   ///< Later slots have never been used.
    fsk_slot slots[FSK_SLOT_COUNT];
} fsk_slots;

/// Uploads more of the next pack, and plays it once that is done. With `empties`, the slot plays
/// nothing from now on.
void fsk_slot_switch(fsk_slot *slot, bool empties, const fsk_update *update);

/// Does nothing if the slot's pack does not know the trigger.
void fsk_slot_fire(fsk_slot *slot, const char *trigger, fsk_face_choice faces,
                   const fsk_update *update);

/// The number of an app trigger, or FSK_NONE. `scene` may be NULL.
int fsk_find_app_trigger(const fsk_scene *scene, const char *name);

void fsk_slots_release(fsk_slots *all);
