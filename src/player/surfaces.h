// The measured surfaces of a player's faces. They take memory from the first time that a pack or
// the app uses a surface, and time only while one does.
#pragma once

#include "face/surface_detail.h"

#include <facesticker/player.h>

typedef struct fsk_surface_store {
    fsk_surface_details latest; ///< Guarded by the inbox's lock.
    fsk_surface_details shown;  ///< Those of the last update.
    fsk_surface_detail of_photo[FSK_MAX_FACES];
} fsk_surface_store;

/// Has the following submissions keep their measured points. Any thread, without the lock.
fsk_result fsk_surfaces_start(fsk_player *player);

/// For an update, with the lock held. Stops keeping them unless the app or a pack needs them.
void fsk_surfaces_update(fsk_player *player, bool packs_need_them);

/// These return NULL for a face whose surface is to be fitted. `store` may be NULL.
const fsk_surface_detail *fsk_surfaces_of_live_face(const fsk_surface_store *store,
                                                    const fsk_tracked_face *face);
const fsk_surface_detail *fsk_surfaces_of_photo_face(fsk_surface_store *store,
                                                     const fsk_tracking *tracking,
                                                     const fsk_observations *photo, uint32_t face);
