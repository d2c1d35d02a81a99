// Moving a scene on in time.
#include "core/hash.h"
#include "player/appearance.h"
#include "player/choices.h"

#include <string.h>

enum {
    /// In a still picture, models get this long to react to the triggers.
    STILL_REACTION_US = 500000
};

static void upload_pictures(fsk_scene *scene, const fsk_update *update) {
    if (scene->uploads_pictures &&
        fsk_picture_set_upload(&scene->next_pictures, update->upload_bytes, update->blocking)) {
        fsk_picture_set_empty(&scene->pictures);
        scene->pictures = scene->next_pictures;
        scene->next_pictures.count = 0;
        scene->uploads_pictures = false;
    }
}

bool fsk_scene_upload(fsk_scene *scene, const fsk_update *update) {
    *update->upload_bytes =
        fsk_stream_update(scene->stream, NULL, 0, *update->upload_bytes, update->blocking);
    upload_pictures(scene, update);
    const bool has_warmed_up = scene->warm_up_count == 0 || update->blocking;
    scene->warm_up_count -= !has_warmed_up;
    return has_warmed_up && fsk_stream_is_ready(scene->stream) && !scene->uploads_pictures;
}

static void step_clocks(fsk_scene *scene, fsk_step_mode mode, uint64_t now_us,
                        const fsk_update *update) {
    scene->seed =
        update->seed ? fsk_hash(*update->seed, &update->slot, sizeof update->slot) : scene->seed;
    fsk_choices_draw(scene, update);
    for (int turn = 0; turn < scene->node_count; turn++) {
        fsk_playing_node *node = &scene->nodes[scene->pack->config.update_order[turn]];
        fsk_playback_step(node, mode, now_us, scene->seed, update);
        fsk_update_settings(scene, node, update->faces);
    }
    fsk_choices_note_starts(scene, mode == FSK_STEP_PLAYING, update);
    for (int turn = 0; mode == FSK_STEP_PLAYING && turn < scene->node_count; turn++) {
        fsk_playing_node *node = &scene->nodes[scene->pack->config.update_order[turn]];
        if (node->state.node->sound) {
            fsk_playback_update_sounds(node, update);
        }
    }
}

static void update_kinds(fsk_scene *scene, uint64_t step_us, bool has_jumped,
                         const fsk_update *update) {
    const fsk_update_context context = {.now_us = scene->now_us,
                                        .step_us = step_us,
                                        .has_jumped = has_jumped,
                                        .faces = update->faces->faces,
                                        .width_px = (float)update->tracked->width_px,
                                        .height_px = (float)update->tracked->height_px,
                                        .emotion = update->emotion};
    for (fsk_playing_node *node = scene->nodes; node != scene->nodes + scene->node_count; node++) {
        if (node->state.node->kind->update) {
            node->state.node->kind->update(&node->state, &context);
        }
        if (node->state.node->marker_count > 0) {
            fsk_playback_report_markers(node, scene->node_count, update);
        }
    }
}

void fsk_scene_stop_sounds(fsk_scene *scene, const fsk_update *update) {
    for (int i = 0; i < scene->node_count; i++) {
        fsk_playback_stop_sounds(&scene->nodes[i], update);
    }
}

static void play(fsk_scene *scene, uint64_t step_us, bool has_jumped, const fsk_update *update) {
    step_clocks(scene, FSK_STEP_PLAYING, scene->now_us, update);
    fsk_update_appearances(scene, update);
    update_kinds(scene, step_us, has_jumped, update);
}

// Returns a copy of `update` in which these triggers do not begin. Its faces are `faces`.
static fsk_update without_beginnings(const fsk_update *update, uint32_t triggers,
                                     fsk_face_table *faces) {
    *faces = *update->faces;
    faces->triggers.began &= ~triggers;
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        faces->faces[index].triggers.began &= ~triggers;
    }
    fsk_update changed = *update;
    changed.faces = faces;
    return changed;
}

// Starts and ends get the times at which they were due, so two steps do for any length of play.
static void seek(fsk_scene *scene, const fsk_update *update) {
    fsk_scene_stop_sounds(scene, update);
    for (fsk_playing_node *node = scene->nodes; node != scene->nodes + scene->node_count; node++) {
        memset(node->playbacks, 0, (size_t)node->playback_count * sizeof *node->playbacks);
        if (node->choices) {
            memset(node->choices, 0, (FSK_MAX_FACES + 1) * sizeof *node->choices);
        }
    }
    step_clocks(scene, FSK_STEP_SEEK_START, 0, update);
    step_clocks(scene, FSK_STEP_SEEK_END, scene->now_us, update);
    fsk_face_table faces;
    const fsk_update sought = without_beginnings(update, 1U << FSK_FACE_TRIGGER_FACE_FOUND, &faces);
    play(scene, 0, true, &sought);
}

void fsk_scene_update(fsk_scene *scene, const fsk_update *update) {
    const uint64_t step_us = scene->has_played && !scene->seeks ? update->step_us : 0;
    scene->now_us += step_us;
    scene->is_at_seek = scene->seeks || (scene->is_at_seek && step_us == 0);
    upload_pictures(scene, update);
    // A paused scrubber's faces may come after its seek.
    const bool finds_face = update->faces->triggers.began >> FSK_FACE_TRIGGER_FACE_FOUND & 1U;
    if (scene->seeks || (scene->is_at_seek && finds_face)) {
        seek(scene, update);
    } else {
        play(scene, step_us, false, update);
    }
    scene->has_played = true;
    scene->seeks = false;
}

void fsk_scene_settle(fsk_scene *scene, const fsk_update *update) {
    upload_pictures(scene, update);
    step_clocks(scene, FSK_STEP_STILL, scene->now_us, update);
    fsk_update_appearances(scene, update);
    update_kinds(scene, 0, true, update);

    for (int node = 0; node < scene->node_count; node++) {
        for (int index = 0; index < FSK_MAX_FACES; index++) {
            scene->nodes[node].state.appearances[index].just_started = false;
        }
    }
    fsk_face_table faces;
    const fsk_update reacting = without_beginnings(update, UINT32_MAX, &faces);
    update_kinds(scene, STILL_REACTION_US, false, &reacting);
}

void fsk_scene_refresh(fsk_scene *scene, const fsk_update *update) {
    for (int i = 0; i < scene->node_count; i++) {
        fsk_update_settings(scene, &scene->nodes[i], update->faces);
    }
    fsk_update_appearances(scene, update);
}

void fsk_scene_advance_loops(fsk_scene *scene, uint64_t step_us) {
    for (fsk_playing_node *node = scene->nodes; node != scene->nodes + scene->node_count; node++) {
        for (int i = 0; i < node->playback_count && fsk_node_repeats(node->state.node); i++) {
            node->playbacks[i].clock.start_us -= step_us;
        }
    }
}
