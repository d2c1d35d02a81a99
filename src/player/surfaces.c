#include "player/surfaces.h"

#include "core/sized.h"
#include "face/surface.h"
#include "player/player.h"

fsk_result fsk_surfaces_start(fsk_player *player) {
    fsk_inbox *inbox = player->inbox;
    fsk_mutex_lock(&inbox->lock);
    const bool exists = inbox->surfaces != NULL;
    fsk_mutex_unlock(&inbox->lock);
    fsk_surface_store *made = exists ? NULL : fsk_alloc_zeroed(&player->allocator, 1, sizeof *made);
    if (!exists && !made) {
        return FSK_ERROR_MEMORY;
    }
    fsk_mutex_lock(&inbox->lock);
    if (!inbox->surfaces) { // Another thread may have been quicker.
        inbox->surfaces = made;
        made = NULL;
    }
    inbox->measures_surfaces = true;
    fsk_mutex_unlock(&inbox->lock);
    fsk_free(&player->allocator, made);
    return FSK_OK;
}

void fsk_surfaces_update(fsk_player *player, bool packs_need_them) {
    fsk_inbox *inbox = player->inbox;
    const bool needed = packs_need_them || inbox->app_reads_surfaces;
    if (needed) {
        fsk_surface_details_copy(&inbox->surfaces->latest, &inbox->surfaces->shown);
    } else if (inbox->measures_surfaces) {
        fsk_surface_details_clear(&inbox->surfaces->latest);
    }
    inbox->measures_surfaces = needed;
    player->shown.surfaces = needed ? inbox->surfaces : NULL;
}

const fsk_surface_detail *fsk_surfaces_of_live_face(const fsk_surface_store *store,
                                                    const fsk_tracked_face *face) {
    return store ? fsk_surface_details_find(&store->shown, face->serial) : NULL;
}

const fsk_surface_detail *fsk_surfaces_of_photo_face(fsk_surface_store *store,
                                                     const fsk_tracking *tracking,
                                                     const fsk_observations *photo, uint32_t face) {
    fsk_surface_detail *detail = FSK_WITH_SURFACE && store ? &store->of_photo[face] : NULL;
    const float unscaled[2] = {1.0f, 1.0f};
    return detail && fsk_surface_detail_measure(tracking, &photo->faces[face], unscaled, detail)
               ? detail
               : NULL;
}

fsk_result fsk_player_set_face_surfaces(fsk_player *player, bool wanted, fsk_error *error) {
    FSK_REQUIRE(error, player);
    if (wanted && !FSK_WITH_SURFACE) {
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED,
                        "this build has no face surfaces (FSK_WITH_SURFACE is off)");
    }
    if (wanted && fsk_surfaces_start(player) != FSK_OK) {
        return FSK_FAIL_MEMORY(error);
    }
    fsk_mutex_lock(&player->inbox->lock);
    player->inbox->app_reads_surfaces = wanted;
    fsk_mutex_unlock(&player->inbox->lock);
    return FSK_OK;
}

fsk_result fsk_player_get_face_surface(const fsk_player *player, size_t index,
                                       fsk_face_surface *surface, fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, surface);
    fsk_mutex_lock(&player->inbox->lock);
    const bool kept = player->inbox->app_reads_surfaces;
    fsk_mutex_unlock(&player->inbox->lock);
    if (!FSK_WITH_SURFACE || !kept) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the player keeps no surfaces; call fsk_player_set_face_surfaces first");
    }
    const fsk_tracked_faces *live = &player->shown.tracked;
    if (index >= live->count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "there is no face %zu; the last update had %u",
                        index, (unsigned)live->count);
    }
    fsk_face_surface made;
    FSK_TRY(FSK_SIZED_READ(fsk_face_surface, &made, surface, error));
    const fsk_tracked_face *face = &live->faces[index];
    fsk_surface_make(
        (fsk_surface_source){.head = &face->head,
                             .detail = fsk_surfaces_of_live_face(player->shown.surfaces, face)},
        &made);
    made.width_px = (int32_t)live->width_px;
    made.height_px = (int32_t)live->height_px;
    fsk_sized_write(surface, &made, sizeof made);
    return FSK_OK;
}
