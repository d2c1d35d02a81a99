#include "player/timeline.h"

#include <math.h>

bool fsk_cue_engages(const fsk_cue *cue, fsk_cues cues, bool engaged) {
    if (cue->mode == FSK_TRIGGER_MODE_TOGGLE) {
        return engaged != fsk_cue_began(cue, cues);
    }
    // A trigger that came and went between two updates still gets one frame.
    return (cues.holding | cues.began) >> cue->trigger & 1U;
}

bool fsk_timeline_repeats(const fsk_node_config *node) {
    return node->loops &&
           (node->cue.trigger == FSK_NONE || node->cue.mode != FSK_TRIGGER_MODE_ONCE);
}

float fsk_timeline_level(const fsk_timeline *timeline, const fsk_node_config *node,
                         uint64_t now_us) {
    const int64_t fade_us = timeline->on ? node->fade_in_us : node->fade_out_us;
    const float faded =
        fade_us > 0 ? (float)(now_us - timeline->switched_us) / (float)fade_us : 1.0f;
    return timeline->on ? fminf(timeline->switched_level + faded, 1.0f)
                        : fmaxf(timeline->switched_level - faded, 0.0f);
}

bool fsk_timeline_shows(const fsk_timeline *timeline, const fsk_node_config *node,
                        uint64_t now_us) {
    return timeline->on || fsk_timeline_level(timeline, node, now_us) > 0.0f;
}

int fsk_timeline_frame(const fsk_timeline *timeline, const fsk_node_config *node, uint64_t now_us) {
    if (!timeline->has_started) {
        return 0;
    }
    const uint64_t count = (uint64_t)node->frame_count;
    const uint64_t frame = (now_us - timeline->start_us) / (uint64_t)node->frame_duration_us;
    if (fsk_timeline_repeats(node)) {
        return (int)(frame % count);
    }
    return (int)(frame < count ? frame : count - 1);
}

float fsk_timeline_fraction(const fsk_timeline *timeline, const fsk_node_config *node,
                            uint64_t now_us) {
    const uint64_t duration_us = (uint64_t)node->frame_duration_us;
    const uint64_t elapsed_us = timeline->has_started ? now_us - timeline->start_us : 0;
    return (float)(elapsed_us % duration_us) / (float)duration_us;
}

// A fade that is interrupted goes on from where it was.
static void switch_to(fsk_timeline *timeline, const fsk_node_config *node, bool on,
                      uint64_t time_us) {
    if (timeline->on != on) {
        timeline->switched_level = fsk_timeline_level(timeline, node, time_us);
        timeline->switched_us = time_us;
        timeline->on = on;
    }
}

static void start(fsk_timeline *timeline, const fsk_node_config *node, uint64_t time_us) {
    switch_to(timeline, node, true, time_us);
    timeline->has_started = timeline->just_started = true;
    timeline->at_end = false;
    timeline->start_us = time_us;
}

static void mark_end(fsk_timeline *timeline, uint64_t time_us) {
    timeline->has_ended = timeline->just_ended = true;
    timeline->end_us = time_us;
}

// The end is dated to when it was due, not to the update that noticed, so that a chain of nodes
// keeps time at any frame rate.
static void end_if_due(fsk_timeline *timeline, const fsk_node_config *node,
                       const fsk_timeline_input *input) {
    if (!timeline->on || timeline->at_end || fsk_timeline_repeats(node) ||
        input->now_us - timeline->start_us < input->pass_us) {
        return;
    }
    timeline->at_end = true;
    mark_end(timeline, timeline->start_us + input->pass_us);
    if (!node->hold_last_frame) {
        switch_to(timeline, node, false, timeline->end_us);
        // A toggle that has run out is off, or the next trigger would seem to do nothing.
        timeline->engaged = timeline->engaged && node->cue.mode != FSK_TRIGGER_MODE_TOGGLE;
    }
}

static void follow_trigger(fsk_timeline *timeline, const fsk_node_config *node,
                           const fsk_timeline_input *input) {
    if (node->cue.mode == FSK_TRIGGER_MODE_ONCE) {
        const bool playing = timeline->on && !timeline->at_end;
        if (!playing && fsk_cue_began(&node->cue, input->cues)) {
            start(timeline, node, input->now_us);
        }
        return;
    }
    const bool engaged = fsk_cue_engages(&node->cue, input->cues, timeline->engaged);
    if (engaged && !timeline->engaged) {
        start(timeline, node, input->now_us);
    } else if (!engaged && timeline->on) {
        switch_to(timeline, node, false, input->now_us);
        if (!timeline->at_end) {
            mark_end(timeline, input->now_us);
        }
    }
    timeline->engaged = engaged;
}

void fsk_timeline_step(fsk_timeline *timeline, const fsk_node_config *node,
                       const fsk_timeline_input *input) {
    timeline->just_started = timeline->just_ended = false;
    end_if_due(timeline, node, input);

    const fsk_timeline *leader = input->leader;
    // A screen layer's leader goes with its face, and the layer must still be able to turn off.
    if (leader && !leader->has_ended && !timeline->engaged) {
        return;
    }
    if (node->cue.trigger != FSK_NONE) {
        follow_trigger(timeline, node, input);
    } else if (leader && leader->just_ended) {
        start(timeline, node, leader->end_us);
        end_if_due(timeline, node, input);
    } else if (!timeline->has_started && input->has_stage) {
        start(timeline, node, input->now_us);
    }
}
