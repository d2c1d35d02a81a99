// What the frame loop can ask a player about its last update.
#include "core/camera_masks.h"
#include "nodes/anchor.h"
#include "player/appearance.h"
#include "player/player.h"

#include <string.h>

bool fsk_player_get_face(const fsk_player *player, size_t index, fsk_face_state *face) {
    if (index >= player->shown.tracked.count) {
        return false;
    }
    fsk_sized_write(face, &player->shown.tracked.faces[index].state, sizeof *face);
    return true;
}

static void find_view_from_head(fsk_projection *projection, const fsk_head *head, mat4 matrix) {
    mat4 world_from_head;
    mat4 picture_from_head;
    fsk_anchor_in_depth(&fsk_between_the_eyes, head, projection, world_from_head,
                        picture_from_head);
    glm_mat4_mul(picture_from_head, world_from_head, picture_from_head);
    glm_scale(picture_from_head, (vec3){1.0f, -1.0f, -1.0f});
    glm_mat4_mul(projection->clip_from_pixels, picture_from_head, matrix);
    const fsk_view *view = &projection->view;
    for (int column = 0; column < 4; column++) {
        float *axis = matrix[column];
        axis[0] = (axis[0] + axis[3]) * (float)view->width_px / 2.0f;
        axis[1] = ((view->top_down ? axis[1] : -axis[1]) + axis[3]) * (float)view->height_px / 2.0f;
        axis[2] = picture_from_head[column][2];
    }
}

fsk_result fsk_player_get_face_geometry(const fsk_player *player, const fsk_view *view,
                                        size_t index, fsk_face_geometry *geometry,
                                        fsk_error *error) {
    FSK_REQUIRE(error, player);
    FSK_REQUIRE(error, view);
    FSK_REQUIRE(error, geometry);
    const fsk_tracked_faces *tracked = &player->shown.tracked;
    if (index >= tracked->count) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "there is no face at index %zu; the last update had %u", index,
                        tracked->count);
    }
    const uint32_t size_px[2] = {tracked->width_px, tracked->height_px};
    fsk_projection projection;
    FSK_TRY(fsk_projection_make(view, size_px, &projection, error));
    fsk_head head = tracked->faces[index].head;
    fsk_projection_place_head(&projection, size_px, &head);

    fsk_face_geometry known = {.id = tracked->faces[index].state.id};
    fsk_box box = FSK_EMPTY_BOX;
    for (int i = 0; i < FSK_LANDMARK_COUNT; i++) {
        vec4 clip = {head.points[i][0], head.points[i][1], 0.0f, 1.0f};
        glm_mat4_mulv(projection.clip_from_pixels, clip, clip);
        fsk_projection_to_output(&projection, clip, known.landmarks_px[i]);
        fsk_box_include(&box, known.landmarks_px[i]);
    }
    known.box_px = (fsk_rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
    mat4 view_from_head;
    find_view_from_head(&projection, &head, view_from_head);
    memcpy(known.view_from_head, view_from_head, sizeof known.view_from_head);
    fsk_sized_write(geometry, &known, sizeof known);
    return FSK_OK;
}

bool fsk_player_poll_event(fsk_player *player, fsk_event *event) {
    fsk_event oldest;
    if (!fsk_events_pop(&player->events, &oldest)) {
        return false;
    }
    fsk_sized_write(event, &oldest, sizeof oldest);
    return true;
}

int64_t fsk_player_position_us(const fsk_player *player, int32_t slot) {
    const fsk_scene *scene =
        fsk_check_slot(slot, false, NULL) == FSK_OK ? player->shown.slots[slot].scene : NULL;
    return scene ? (int64_t)FSK_MIN(scene->now_us, (uint64_t)INT64_MAX) : 0;
}

fsk_node_status fsk_player_node_status_in_slot(const fsk_player *player, int32_t slot,
                                               size_t node) {
    if (fsk_check_slot(slot, false, NULL) != FSK_OK) {
        return FSK_NODE_NO_SUCH_NODE;
    }
    const fsk_slot *shown = &player->shown.slots[slot];
    fsk_mutex_lock(&player->inbox->lock);
    const fsk_scene *latest = player->inbox->pending.slots[slot].latest;
    const bool exists = latest && node < (size_t)latest->node_count;
    fsk_mutex_unlock(&player->inbox->lock);
    if (!exists) {
        return FSK_NODE_NO_SUCH_NODE;
    }
    return latest == shown->scene ? fsk_scene_status(shown->scene, (int)node, &shown->faces)
                                  : FSK_NODE_LOADING;
}

fsk_node_status fsk_player_node_status(const fsk_player *player, size_t node) {
    return fsk_player_node_status_in_slot(player, 0, node);
}

static bool lacks_mask(const fsk_scene *scene, const fsk_node *node,
                       const fsk_camera_frame *frame) {
    fsk_camera_frame given;
    bool lacks = false;
    for (uint32_t bits = node->mask.within | node->mask.behind | node->own_mask; bits;
         bits &= bits - 1) {
        fsk_camera_mask mask;
        lacks |= FSK_SIZED_READ(fsk_camera_frame, &given, frame, NULL) != FSK_OK ||
                 fsk_camera_find_mask(&given, scene->pack->config.masks[__builtin_ctz(bits)], &mask,
                                      NULL) != FSK_OK ||
                 !mask.name;
    }
    return lacks;
}

fsk_node_status fsk_player_node_status_in_view(const fsk_player *player, const fsk_view *view,
                                               const fsk_camera_frame *frame, int32_t slot,
                                               size_t node) {
    const fsk_node_status status = fsk_player_node_status_in_slot(player, slot, node);
    if (status == FSK_NODE_NO_SUCH_NODE || status == FSK_NODE_LOADING) {
        return status;
    }
    const fsk_scene *scene = player->shown.slots[slot].scene;
    const fsk_node *found = scene->nodes[node].state.node;
    fsk_view given;
    if (fsk_node_needs_picture(found) && FSK_SIZED_READ(fsk_view, &given, view, NULL) == FSK_OK &&
        given.no_passes) {
        return FSK_NODE_NO_PASSES;
    }
    return lacks_mask(scene, found, frame) ? FSK_NODE_NO_MASK : status;
}

static void add_usage(const fsk_scene *scene, bool with_pack, fsk_player_usage *total) {
    size_t picture_bytes = 0;
    for (int i = 0; i < scene->pictures.count; i++) {
        picture_bytes += fsk_app_picture_bytes(scene->pictures.items[i].picture);
    }
    const fsk_stream_usage stream = fsk_stream_get_usage(scene->stream);
    total->cpu_bytes += (with_pack ? scene->pack->cpu_bytes : 0) + stream.cpu_bytes + picture_bytes;
    total->gpu_bytes += (with_pack ? scene->pack->gpu_bytes : 0) + stream.gpu_bytes + picture_bytes;
    total->frames_shown += stream.frames_shown;
    total->frames_late += stream.frames_late;
}

void fsk_player_get_usage(const fsk_player *player, fsk_player_usage *usage) {
    fsk_player_usage total = {0};
    const fsk_pack *packs[2 * FSK_SLOT_COUNT] = {0};
    for (int i = 0; i < 2 * player->shown.count; i++) {
        const fsk_slot *slot = &player->shown.slots[i / 2];
        const fsk_scene *scene = i % 2 ? slot->next : slot->scene;
        if (scene) {
            packs[i] = scene->pack;
            int first = 0;
            while (packs[first] != scene->pack) {
                first++;
            }
            add_usage(scene, first == i, &total);
        }
    }
    fsk_sized_write(usage, &total, sizeof total);
}
