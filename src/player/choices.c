#include "player/choices.h"

#include "core/hash.h"

static const fsk_node_choice *choice_in(const fsk_scene *scene, int group, int node) {
    const fsk_node_choice *choice = &scene->nodes[node].state.node->choice;
    return choice->group && choice->first_of_group == group ? choice : NULL;
}

// An option has the weight of its first node.
static float weight_of(const fsk_scene *scene, int group, int node) {
    const fsk_node_choice *choice = choice_in(scene, group, node);
    return choice && choice->first_of_option == node ? choice->weight : 0;
}

static int draw_option(const fsk_scene *scene, int group, const fsk_choice_state *state) {
    float total = 0;
    for (int node = group; node < scene->node_count; node++) {
        total += weight_of(scene, group, node);
    }
    const uint64_t words[] = {(uint64_t)group, state->serial, state->round, 0};
    float left =
        total * (float)(fsk_hash(scene->seed, words, sizeof words) >> 40) / (float)(1 << 24);
    int chosen = group;
    for (int node = group; node < scene->node_count && left >= 0; node++) {
        chosen = weight_of(scene, group, node) > 0 ? node : chosen;
        left -= weight_of(scene, group, node);
    }
    return chosen;
}

/// The playbacks of one node that a result is for.
typedef struct playback_range {
    fsk_playback *first, *end;
} playback_range;

static playback_range playbacks_of(const fsk_scene *scene, int group, int node, int face_index) {
    const fsk_playing_node *playing = &scene->nodes[node];
    const bool is_shared =
        face_index == FSK_NO_FACE && !choice_in(scene, group, group)->is_per_face;
    fsk_playback *first = is_shared ? playing->playbacks : fsk_playback_of(playing, face_index);
    const int count = is_shared ? playing->playback_count : 1;
    return (playback_range){first, first + (choice_in(scene, group, node) ? count : 0)};
}

// A node that nothing can start again keeps its option in play for good.
static bool is_over(const fsk_scene *scene, int group, int face_index) {
    bool is_idle = true;
    for (int node = group; node < scene->node_count; node++) {
        const fsk_node *settings = scene->nodes[node].state.node;
        const playback_range range = playbacks_of(scene, group, node, face_index);
        for (const fsk_playback *each = range.first; each < range.end; each++) {
            const fsk_node_clock *clock = &each->clock;
            is_idle &= each->is_barred ||
                       ((settings->rule.trigger != FSK_NONE || settings->after.index != FSK_NONE) &&
                        !clock->triggered && !clock->is_delayed && (!clock->on || clock->at_end));
        }
    }
    return is_idle;
}

static void draw(fsk_scene *scene, int group, int face_index, uint64_t serial) {
    fsk_choice_state *state = &scene->nodes[group].choices[face_index];
    if (state->serial != serial) {
        *state = (fsk_choice_state){.serial = serial};
    } else if (state->is_playing && is_over(scene, group, face_index)) {
        *state = (fsk_choice_state){.serial = serial, .round = state->round + 1};
    }
    state->chosen = state->is_playing ? state->chosen : draw_option(scene, group, state);
    for (int node = group; node < scene->node_count; node++) {
        const playback_range range = playbacks_of(scene, group, node, face_index);
        for (fsk_playback *each = range.first; each < range.end; each++) {
            each->is_barred = choice_in(scene, group, node)->first_of_option != state->chosen;
        }
    }
}

void fsk_choices_draw(fsk_scene *scene, const fsk_update *update) {
    for (int group = 0; group < scene->node_count; group++) {
        if (!scene->nodes[group].choices) {
            continue;
        }
        draw(scene, group, FSK_NO_FACE, 0);
        for (int rank = 0;
             choice_in(scene, group, group)->is_per_face && rank < update->faces->count; rank++) {
            const int index = update->faces->index_of_rank[rank];
            draw(scene, group, index, update->faces->faces[index].serial);
        }
    }
}

static void note_start(fsk_scene *scene, int group, int face_index, const fsk_update *reporting) {
    fsk_choice_state *state = &scene->nodes[group].choices[face_index];
    const fsk_playback *started = NULL;
    int number = 0;
    for (int node = group; node < scene->node_count && !state->is_playing; node++) {
        const playback_range range = playbacks_of(scene, group, node, face_index);
        for (const fsk_playback *each = range.first; each < range.end; each++) {
            started = !each->is_barred && each->clock.just_started ? each : started;
        }
        number += node < state->chosen && weight_of(scene, group, node) > 0;
    }
    if (!started) {
        return;
    }
    state->is_playing = true;
    const fsk_node *chosen = scene->nodes[state->chosen].state.node;
    if (reporting) {
        fsk_playback_report(reporting, FSK_EVENT_PICKED, chosen, started, chosen->choice.option,
                            number);
    }
    // The option before it may still be holding its last frame.
    for (int node = group; node < scene->node_count; node++) {
        const playback_range range = playbacks_of(scene, group, node, face_index);
        for (fsk_playback *each = range.first; each < range.end; each++) {
            if (each->is_barred && each->clock.on) {
                each->clock = (fsk_node_clock){.start_count = each->clock.start_count};
            }
        }
    }
}

void fsk_choices_note_starts(fsk_scene *scene, bool reports, const fsk_update *update) {
    for (int group = 0; group < scene->node_count; group++) {
        if (!scene->nodes[group].choices) {
            continue;
        }
        note_start(scene, group, FSK_NO_FACE, reports ? update : NULL);
        for (int rank = 0;
             choice_in(scene, group, group)->is_per_face && rank < update->faces->count; rank++) {
            note_start(scene, group, update->faces->index_of_rank[rank], reports ? update : NULL);
        }
    }
}
