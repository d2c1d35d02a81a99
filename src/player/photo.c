// Draws the slots on a photo: as they are now, as a snapshot has them, or by the photo's own faces.
#include "face/places.h"
#include "player/build.h"
#include "player/player.h"

#include <facesticker/photo.h>

/// Its scenes are copies with streams of their own, which decode on demand.
struct fsk_snapshot {
    fsk_allocator allocator;
    fsk_worker *worker; ///< It never starts a thread.
    fsk_slots shown;
};

/// The live face that a photo's face shows.
typedef struct face_match {
    uint32_t rank;  ///< Or the count of live faces if there is none.
    float distance; ///< As a fraction of the picture, or -1 for the same id.
} face_match;

static face_match match_face(const fsk_tracked_faces *live, const fsk_observations *photo,
                             const fsk_observation *sought) {
    float at[3];
    fsk_place_on_head(FSK_PLACE_EYES, &sought->head, at);
    face_match nearest = {live->count, INFINITY};
    for (uint32_t rank = 0; rank < live->count; rank++) {
        if (sought->has_id && sought->id == live->faces[rank].state.id) {
            return (face_match){rank, -1};
        }
        float live_at[3];
        fsk_place_on_head(FSK_PLACE_EYES, &live->faces[rank].head, live_at);
        const float distance =
            hypotf(at[0] / (float)photo->width_px - live_at[0] / (float)live->width_px,
                   at[1] / (float)photo->height_px - live_at[1] / (float)live->height_px);
        nearest = distance < nearest.distance ? (face_match){rank, distance} : nearest;
    }
    return nearest;
}

// Whether a face is someone else than any live face: it has no match, or another face matches
// better.
static bool is_newcomer(const face_match *matches, uint32_t count, uint32_t face) {
    bool is_beaten = isinf(matches[face].distance);
    for (uint32_t other = 0; other < count; other++) {
        is_beaten |= matches[other].rank == matches[face].rank &&
                     matches[other].distance < matches[face].distance;
    }
    return is_beaten;
}

// Puts the photo's faces in the order of the live ones, so that `maxcount` picks the same people.
static fsk_result build_on_photo(const fsk_slots *shown, const fsk_view *view,
                                 const fsk_tracking *tracking, fsk_draw_list *list,
                                 fsk_error *error) {
    FSK_REQUIRE(error, tracking);
    fsk_observations photo;
    FSK_TRY(fsk_observe(tracking, NULL, &photo, error));
    const fsk_tracked_faces *live = &shown->tracked;
    face_match matches[FSK_MAX_FACES];
    for (uint32_t face = 0; face < photo.count; face++) {
        matches[face] = match_face(live, &photo, &photo.faces[face]);
    }
    fsk_view_faces faces = {.size_px = {photo.width_px, photo.height_px}};
    for (uint32_t turn = 0; turn <= live->count; turn++) {
        for (uint32_t face = 0; face < photo.count; face++) {
            const fsk_observation *seen = &photo.faces[face];
            const bool is_new = is_newcomer(matches, photo.count, face);
            const uint32_t rank = matches[face].rank;
            if (turn != (is_new ? live->count : rank)) {
                continue;
            }
            const bool follows_live = rank < live->count && !(is_new && seen->has_id);
            const int64_t live_id = follows_live ? live->faces[rank].state.id : face;
            faces.serials[faces.count] = follows_live ? live->faces[rank].serial : 0;
            faces.is_newcomer[faces.count] = is_new;
            faces.faces[faces.count++] = (fsk_view_face){
                .head = seen->head,
                .detail = fsk_surfaces_of_photo_face(shown->surfaces, tracking, &photo, face),
                .id = seen->has_id ? seen->id : live_id};
        }
    }
    return fsk_build_view(shown, view, &faces, list, error);
}

fsk_result fsk_player_build_photo(const fsk_player *player, const fsk_view *view,
                                  const fsk_tracking *tracking, fsk_draw_list *list,
                                  fsk_error *error) {
    FSK_REQUIRE(error, player);
    return build_on_photo(&player->shown, view, tracking, list, error);
}

void fsk_snapshot_destroy(fsk_snapshot *snapshot) {
    if (snapshot) {
        fsk_slots_release(&snapshot->shown);
        fsk_free(&snapshot->allocator, snapshot->shown.surfaces);
        fsk_worker_destroy(snapshot->worker);
        fsk_free(&snapshot->allocator, snapshot);
    }
}

static fsk_result copy_scenes(const fsk_slots *from, bool with_state, fsk_snapshot *to) {
    FSK_TRY(fsk_worker_create(&to->allocator, &to->worker));
    if (from->surfaces) {
        to->shown.surfaces = fsk_alloc_zeroed(&to->allocator, 1, sizeof *from->surfaces);
        FSK_TRY(to->shown.surfaces ? FSK_OK : FSK_ERROR_MEMORY);
    }
    for (int slot = 0; slot < from->count; slot++) {
        // A still picture does not wait for a pack's upload.
        const fsk_scene *next = with_state ? NULL : from->slots[slot].next;
        const fsk_scene *scene = next ? next : from->slots[slot].scene;
        fsk_slot *copy = &to->shown.slots[slot];
        copy->faces.choice = from->slots[slot].faces.choice;
        if (scene) {
            FSK_TRY(fsk_scene_create(scene->pack, to->worker, true, &to->allocator, &copy->scene));
            fsk_scene_copy(scene, copy->scene, with_state);
        }
    }
    return FSK_OK;
}

// Without faces. NULL for lack of memory.
static fsk_snapshot *copy_player(const fsk_player *player, bool with_state) {
    fsk_snapshot *made = fsk_alloc_zeroed(&player->allocator, 1, sizeof *made);
    if (!made) {
        return NULL;
    }
    made->allocator = player->allocator;
    // With the player's owner, a renderer uses the textures that it has already.
    made->shown.owner = player->shown.owner;
    made->shown.count = player->shown.count;
    if (copy_scenes(&player->shown, with_state, made) != FSK_OK) {
        fsk_snapshot_destroy(made);
        return NULL;
    }
    return made;
}

fsk_result fsk_player_take_snapshot(const fsk_player *player, fsk_snapshot **snapshot,
                                    fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, snapshot);
    *snapshot = copy_player(player, true);
    if (!*snapshot) {
        return FSK_FAIL_MEMORY(error);
    }
    fsk_slots *shown = &(*snapshot)->shown;
    shown->tracked = player->shown.tracked;
    for (int slot = 0; slot < shown->count; slot++) {
        fsk_face_table *table = &shown->slots[slot].faces;
        *table = player->shown.slots[slot].faces;
        for (int rank = 0; rank < table->count; rank++) {
            fsk_live_face *face = &table->faces[table->index_of_rank[rank]];
            face->tracked = shown->tracked.faces + (face->tracked - player->shown.tracked.faces);
        }
    }
    return FSK_OK;
}

// A frame that cannot be read is left to the one before it, but one without memory is an error.
static fsk_result update_scenes(fsk_slots *shown, const fsk_emotion_override *emotion,
                                void (*update_scene)(fsk_scene *, const fsk_update *)) {
    for (int slot = 0; slot < shown->count; slot++) {
        size_t upload_bytes = SIZE_MAX;
        const fsk_update update = {.slot = slot,
                                   .tracked = &shown->tracked,
                                   .faces = &shown->slots[slot].faces,
                                   .emotion = emotion,
                                   .upload_bytes = &upload_bytes,
                                   .blocking = true};
        fsk_scene *scene = shown->slots[slot].scene;
        if (scene) {
            const uint64_t late_before = fsk_stream_get_usage(scene->stream).frames_late;
            update_scene(scene, &update);
            FSK_TRY(fsk_stream_get_usage(scene->stream).frames_late > late_before ? FSK_ERROR_MEMORY
                                                                                  : FSK_OK);
        }
    }
    return FSK_OK;
}

fsk_result fsk_snapshot_build(fsk_snapshot *snapshot, const fsk_view *view,
                              const fsk_tracking *tracking, fsk_draw_list *list, fsk_error *error) {
    FSK_REQUIRE(error, snapshot);
    if (update_scenes(&snapshot->shown, NULL, fsk_scene_refresh) != FSK_OK) {
        return FSK_FAIL_MEMORY(error);
    }
    return build_on_photo(&snapshot->shown, view, tracking, list, error);
}

// A new face tracker gives the photo's faces their signals and triggers.
static fsk_result track_photo(const fsk_tracking *tracking, fsk_observations *photo,
                              fsk_snapshot *still) {
    fsk_slots *shown = &still->shown;
    fsk_face_tracker *face_tracker = fsk_alloc_zeroed(&still->allocator, 1, sizeof *face_tracker);
    if (!face_tracker) {
        return FSK_ERROR_MEMORY;
    }
    face_tracker->no_smoothing = true;
    for (int slot = 0; slot < shown->count; slot++) {
        const fsk_scene *scene = shown->slots[slot].scene;
        fsk_face_tracker_set_thresholds(face_tracker, slot,
                                        scene ? scene->pack->config.thresholds : NULL);
    }
    fsk_face_tracker_submit(face_tracker, photo);
    if (FSK_WITH_SURFACE && shown->surfaces) {
        fsk_surface_details_submit(&shown->surfaces->shown, face_tracker, tracking, photo);
    }
    fsk_face_tracker_read(face_tracker, photo->time_us, &shown->tracked);
    fsk_free(&still->allocator, face_tracker);
    for (int slot = 0; slot < shown->count; slot++) {
        fsk_face_table_update(&shown->slots[slot].faces,
                              &(fsk_face_table_input){.slot = slot, .tracked = &shown->tracked});
    }
    return FSK_OK;
}

fsk_result fsk_player_build_still(const fsk_player *player, const fsk_view *view,
                                  const fsk_tracking *tracking, fsk_draw_list *list,
                                  fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, tracking);
    fsk_observations photo;
    FSK_TRY(fsk_observe(tracking, NULL, &photo, error));
    fsk_mutex_lock(&player->inbox->lock);
    const fsk_emotion_override emotion = player->inbox->pending.emotion_override;
    fsk_mutex_unlock(&player->inbox->lock);

    fsk_snapshot *still = copy_player(player, false);
    const bool is_ready = still && track_photo(tracking, &photo, still) == FSK_OK &&
                          update_scenes(&still->shown, &emotion, fsk_scene_settle) == FSK_OK;
    const fsk_result result =
        is_ready ? fsk_build_live_view(&still->shown, view, list, error) : FSK_FAIL_MEMORY(error);
    fsk_snapshot_destroy(still);
    return result;
}
