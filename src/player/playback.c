#include "player/playback.h"

static void push_event(const fsk_update *update, fsk_event_type type, const fsk_node *node,
                       const fsk_playback *playback, const char *name) {
    fsk_events_push(update->events, (fsk_event){.type = type,
                                                .time_us = update->time_us,
                                                .name = name,
                                                .node = node->index,
                                                .on_face = playback->serial != 0,
                                                .face_id = playback->face_id});
}

static void stop_sound(const fsk_node *node, fsk_playback *playback, const fsk_update *update) {
    if (playback->sounding) {
        push_event(update, FSK_EVENT_SOUND_STOP, node, playback, node->sound);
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
    const bool audible = node->sound && clock->on && can_show;
    // A sound that plays once is not repeated when a face returns to a held last frame.
    const bool resumes = !playback->sounding && (node->sound_loops || !clock->at_end);
    if (audible && (clock->just_started || resumes)) {
        stop_sound(node, playback, update);
        push_event(update, FSK_EVENT_SOUND_START, node, playback, node->sound);
        playback->sounding = true;
    } else if (!audible && clock->at_end && !node->sound_loops) {
        playback->sounding = false; // It may play on after the node's last frame.
    } else if (!audible) {
        stop_sound(node, playback, update);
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

static void step(fsk_playing_node *playing, int face_index, fsk_trigger_bits triggers,
                 const fsk_update *update) {
    const fsk_node *node = playing->state.node;
    fsk_playback *playback = fsk_playback_of(playing, face_index);
    const fsk_node_clock_input input = {
        .now_us = update->now_us,
        .can_start = !(node->kind->traits & FSK_ON_FACE) || update->faces->tracked.count > 0,
        .triggers = triggers,
        .leader = find_leader(playing, face_index),
    };
    fsk_node_clock_step(&playback->clock, node, &input);
    if (playback->clock.just_ended) {
        push_event(update, FSK_EVENT_SEQUENCE_ENDED, node, playback, node->name);
    }
    update_sound(node, playback, input.can_start, update);
}

void fsk_playback_step(fsk_playing_node *node, const fsk_update *update) {
    if (node->playback_count == 1) {
        step(node, FSK_NO_FACE, update->faces->triggers, update);
        return;
    }
    for (int index = 0; index < FSK_MAX_FACES; index++) {
        const fsk_live_face *face = &update->faces->faces[index];
        const uint64_t serial = face->rank < node->state.node->max_faces ? face->serial : 0;
        fsk_playback *playback = &node->playbacks[index];
        fsk_trigger_bits triggers = face->triggers;
        if (playback->serial != serial) {
            stop_sound(node->state.node, playback, update);
            *playback = (fsk_playback){.serial = serial, .face_id = face->id};
            // Also for a face that was tracked before, but was beyond `maxcount`.
            triggers.began |= 1U << FSK_FACE_TRIGGER_FACE_FOUND;
        }
        if (serial) {
            step(node, index, triggers, update);
        }
    }
}

fsk_node_status fsk_playback_status(const fsk_playing_node *node, int face_index) {
    if (fsk_playback_of(node, face_index)->clock.at_end) {
        return FSK_NODE_ENDED;
    }
    const fsk_node_clock *leader = find_leader(node, face_index);
    return (leader && !leader->has_ended) || node->state.node->rule.trigger == FSK_NONE
               ? FSK_NODE_WAITING
               : FSK_NODE_NOT_TRIGGERED;
}
