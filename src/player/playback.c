#include "player/playback.h"

#include "core/hash.h"

void fsk_playback_report(const fsk_update *update, fsk_event_type type, const fsk_node *node,
                         const fsk_playback *playback, const char *name, int result) {
    fsk_events_push(update->events, (fsk_event){.type = type,
                                                .time_us = update->time_us,
                                                .name = name,
                                                .node = node->index,
                                                .on_face = playback->serial != 0,
                                                .face_id = playback->face_id,
                                                .slot = update->slot,
                                                .result = result});
}

static void stop_sound(const fsk_node *node, fsk_playback *playback, const fsk_update *update) {
    if (playback->sounding) {
        fsk_playback_report(update, FSK_EVENT_SOUND_STOP, node, playback, node->sound, node->index);
        playback->sounding = false;
    }
}

void fsk_playback_stop_sounds(fsk_playing_node *node, const fsk_update *update) {
    for (int i = 0; i < node->playback_count; i++) {
        stop_sound(node->state.node, &node->playbacks[i], update);
    }
}

static void update_sound(const fsk_node *node, fsk_playback *playback, bool can_show,
                         const fsk_update *update) {
    const fsk_node_clock *clock = &playback->clock;
    const bool audible = clock->on && can_show && !update->paused;
    playback->is_sound_over =
        !clock->just_started && (playback->is_sound_over || (update->paused && playback->sounding));
    // A sound that plays once is not repeated when a face returns to a held last frame.
    const bool resumes =
        !playback->sounding && (node->sound_loops || !(clock->at_end || playback->is_sound_over));
    if (audible && (clock->just_started || resumes)) {
        stop_sound(node, playback, update);
        fsk_playback_report(update, FSK_EVENT_SOUND_START, node, playback, node->sound,
                            node->index);
        playback->sounding = true;
    } else if (!audible && !update->paused && clock->at_end && !node->sound_loops) {
        playback->sounding = false; // It may play on after the node's last frame.
    } else if (!audible) {
        stop_sound(node, playback, update);
    }
}

static bool is_visible(const fsk_playing_node *node, int face_index) {
    bool visible = true;
    for (const fsk_node_state *state = &node->state; state; state = state->parent) {
        const fsk_node *settings = state->appearances[face_index].settings;
        visible &= settings->visible > 0.0f;
    }
    return visible;
}

void fsk_playback_update_sounds(fsk_playing_node *node, const fsk_update *update) {
    const bool on_face = node->state.node->kind->traits & FSK_ON_FACE;
    bool can_show = !on_face && is_visible(node, FSK_NO_FACE);
    for (int rank = 0; on_face && rank < update->faces->count; rank++) {
        const int index = update->faces->index_of_rank[rank];
        if (node->playback_count > 1) {
            update_sound(node->state.node, &node->playbacks[index], is_visible(node, index),
                         update);
        }
        can_show |= is_visible(node, index);
    }
    if (node->playback_count == 1) {
        update_sound(node->state.node, node->playbacks, can_show, update);
    }
}

void fsk_playback_report_markers(fsk_playing_node *playing, int first_sound,
                                 const fsk_update *update) {
    const fsk_node *node = playing->state.node;
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        const fsk_playback *playback = fsk_playback_of(playing, index);
        for (uint32_t *left = &playing->state.passed_markers[index]; *left; *left &= *left - 1) {
            const int number = __builtin_ctz(*left);
            const fsk_marker *marker = &node->markers[number];
            if (marker->name) {
                fsk_playback_report(update, FSK_EVENT_MARKER, node, playback, marker->name, number);
            }
            if (marker->sound && !update->paused) {
                fsk_playback_report(update, FSK_EVENT_SOUND_START, node, playback, marker->sound,
                                    first_sound + marker->sound_index);
            }
        }
    }
}

// A shared clock that comes after a node with a clock for each face follows whichever of them ends.
static const fsk_node_clock *find_leader(const fsk_playing_node *node, int face_index) {
    const fsk_playing_node *leader = node->after;
    if (!leader) {
        return NULL;
    }
    if (node->playback_count >= leader->playback_count) {
        return &fsk_playback_of(leader, face_index)->clock;
    }
    const fsk_node_clock *found = &leader->playbacks[0].clock;
    for (int other = 1; other < FSK_MAX_FACES && !found->just_ended; other++) {
        found = leader->playbacks[other].clock.has_ended ? &leader->playbacks[other].clock : found;
    }
    return found;
}

static fsk_trigger_bits triggers_for(fsk_step_mode mode, fsk_trigger_bits triggers) {
    const uint32_t found = triggers.holding & 1U << FSK_FACE_TRIGGER_FACE_FOUND;
    return mode == FSK_STEP_SEEK_START || mode == FSK_STEP_SEEK_END
               ? (fsk_trigger_bits){mode == FSK_STEP_SEEK_START ? found : 0, found}
               : triggers;
}

static void step(fsk_playing_node *playing, int face_index, fsk_step_mode mode,
                 fsk_node_clock_input input, uint64_t seed, const fsk_update *update) {
    const fsk_node *node = playing->state.node;
    fsk_playback *playback = fsk_playback_of(playing, face_index);
    input.triggers = triggers_for(mode, input.triggers);
    input.leader = find_leader(playing, face_index);
    input.is_barred = playback->is_barred;
    fsk_node_clock_step(&playback->clock, node, &input);
    if (mode == FSK_STEP_STILL) {
        fsk_node_clock_settle(&playback->clock, node, playing->leads, input.now_us);
    }
    const uint64_t words[] = {(uint64_t)node->index, playback->serial, playback->clock.start_count};
    playback->seed =
        playback->clock.just_started ? fsk_hash(seed, words, sizeof words) : playback->seed;
    if (mode == FSK_STEP_SEEK_END) {
        playback->is_sound_over = playback->clock.start_us != input.now_us;
    } else if (mode == FSK_STEP_PLAYING && playback->clock.just_ended) {
        fsk_playback_report(update, FSK_EVENT_SEQUENCE_ENDED, node, playback, node->name, 0);
        if (node->spin_us > 0 && playback->clock.at_end) {
            fsk_playback_report(update, FSK_EVENT_PICKED, node, playback, node->name,
                                fsk_picked_frame(node, playback->seed));
        }
    }
}

void fsk_playback_step(fsk_playing_node *node, fsk_step_mode mode, uint64_t now_us, uint64_t seed,
                       const fsk_update *update) {
    fsk_node_clock_input input = {.now_us = now_us,
                                  .can_start = !(node->state.node->kind->traits & FSK_ON_FACE) ||
                                               update->faces->count > 0 ||
                                               mode == FSK_STEP_SEEK_START,
                                  .triggers = update->faces->triggers};
    if (node->playback_count == 1) {
        step(node, FSK_NO_FACE, mode, input, seed, update);
        return;
    }
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        const fsk_live_face *face = &update->faces->faces[index];
        const uint64_t serial = face->rank < node->state.node->max_faces ? face->serial : 0;
        fsk_playback *playback = &node->playbacks[index];
        input.triggers = face->triggers;
        if (playback->serial != serial) {
            stop_sound(node->state.node, playback, update);
            *playback = (fsk_playback){
                .serial = serial, .face_id = face->id, .is_barred = playback->is_barred};
            // Also for a face that was tracked before, but was beyond `maxcount`.
            input.triggers.began |= 1U << FSK_FACE_TRIGGER_FACE_FOUND;
        }
        if (serial) {
            step(node, index, mode, input, seed, update);
        }
    }
}

fsk_node_status fsk_playback_status(const fsk_playing_node *node, int face_index) {
    const fsk_node_clock *clock = &fsk_playback_of(node, face_index)->clock;
    if (fsk_playback_of(node, face_index)->is_barred && !clock->at_end) {
        return FSK_NODE_NOT_TRIGGERED;
    }
    if (clock->is_delayed || clock->at_end) {
        return clock->is_delayed ? FSK_NODE_WAITING : FSK_NODE_ENDED;
    }
    const fsk_node_clock *leader = find_leader(node, face_index);
    return (leader && !leader->has_ended) || node->state.node->rule.trigger == FSK_NONE
               ? FSK_NODE_WAITING
               : FSK_NODE_NOT_TRIGGERED;
}
