#include "player/node_clock.h"

#include <math.h>

float fsk_node_clock_level(const fsk_node_clock *clock, const fsk_node *node, uint64_t now_us) {
    const int64_t fade_us = clock->on ? node->fade_in_us : node->fade_out_us;
    const uint64_t linger_us = clock->on ? 0 : (uint64_t)node->linger_us;
    const uint64_t since_us = now_us - clock->switched_us;
    if (since_us < linger_us) {
        return clock->switched_level;
    }
    const float faded = fade_us > 0 ? (float)(since_us - linger_us) / (float)fade_us : 1.0f;
    return clock->on ? fminf(clock->switched_level + faded, 1.0f)
                     : fmaxf(clock->switched_level - faded, 0.0f);
}

bool fsk_node_clock_shows(const fsk_node_clock *clock, const fsk_node *node, uint64_t now_us) {
    return clock->on || fsk_node_clock_level(clock, node, now_us) > 0.0f;
}

// A picker starts at its frames' own pace, and slows down evenly.
static int spin(const fsk_node *node, uint64_t age_us, int result) {
    const double left = 1 - fmin((double)age_us / (double)node->spin_us, 1);
    const int64_t steps =
        (int64_t)ceil(left * left * (double)node->spin_us / (2 * (double)node->frame_duration_us));
    return (int)((result + node->frame_count - steps % node->frame_count) % node->frame_count);
}

int fsk_node_clock_frame(const fsk_node_clock *clock, const fsk_node *node, uint64_t now_us,
                         uint64_t seed, float *fraction) {
    const uint64_t age_us = clock->has_started ? now_us - clock->start_us : 0;
    const uint64_t count = (uint64_t)node->frame_count;
    const uint64_t duration_us = (uint64_t)node->frame_duration_us;
    *fraction = (float)(age_us % duration_us) / (float)duration_us;
    if (node->spin_us > 0 && clock->has_started) {
        return spin(node, age_us, fsk_picked_frame(node, seed));
    }
    const int64_t *ends_us = node->frame_ends_us;
    if (!ends_us) {
        const uint64_t frame = age_us / duration_us;
        return (int)(fsk_node_repeats(node) ? frame % count : FSK_MIN(frame, count - 1));
    }
    const uint64_t length_us = (uint64_t)ends_us[count - 1];
    const int64_t time_us =
        (int64_t)(fsk_node_repeats(node) ? age_us % length_us : FSK_MIN(age_us, length_us - 1));
    int frame = 0;
    while (ends_us[frame] <= time_us) {
        frame++;
    }
    const int64_t start_us = frame > 0 ? ends_us[frame - 1] : 0;
    *fraction = (float)(time_us - start_us) / (float)(ends_us[frame] - start_us);
    return frame;
}

// A fade that is interrupted goes on from where it was.
static void switch_to(fsk_node_clock *clock, const fsk_node *node, bool on, uint64_t time_us) {
    if (clock->on != on) {
        clock->switched_level = fsk_node_clock_level(clock, node, time_us);
        clock->switched_us = time_us;
        clock->on = on;
    }
}

static void start(fsk_node_clock *clock, const fsk_node *node, uint64_t time_us) {
    switch_to(clock, node, true, time_us);
    clock->has_started = clock->just_started = true;
    clock->at_end = clock->is_delayed = false;
    clock->start_us = time_us;
    clock->start_count++;
}

static void mark_end(fsk_node_clock *clock, uint64_t time_us) {
    clock->has_ended = clock->just_ended = true;
    clock->end_us = time_us;
}

// The end gets the time at which it was due, not that of this update, so that a chain of nodes has
// the same timing at any frame rate.
static void end_if_due(fsk_node_clock *clock, const fsk_node *node,
                       const fsk_node_clock_input *input) {
    if (!clock->on || clock->at_end || fsk_node_repeats(node) ||
        input->now_us - clock->start_us < node->length_us) {
        return;
    }
    clock->at_end = true;
    mark_end(clock, clock->start_us + node->length_us);
    if (!node->hold_last_frame) {
        switch_to(clock, node, false, clock->end_us);
        // A toggle that has reached its end is off, or the next trigger would seem to do nothing.
        clock->triggered = clock->triggered && node->rule.mode != FSK_TRIGGER_MODE_TOGGLE;
    }
}

static void start_if_due(fsk_node_clock *clock, const fsk_node *node,
                         const fsk_node_clock_input *input) {
    if (clock->is_delayed && (int64_t)(input->now_us - clock->due_us) >= 0) {
        start(clock, node, clock->due_us);
    }
    end_if_due(clock, node, input);
}

static void start_after_delay(fsk_node_clock *clock, const fsk_node *node, uint64_t time_us,
                              const fsk_node_clock_input *input) {
    clock->is_delayed = true;
    clock->due_us = time_us + (uint64_t)node->delay_us;
    start_if_due(clock, node, input);
}

static void follow_trigger(fsk_node_clock *clock, const fsk_node *node,
                           const fsk_node_clock_input *input) {
    if (node->rule.mode == FSK_TRIGGER_MODE_ONCE) {
        const bool playing = clock->is_delayed || (clock->on && !clock->at_end);
        if (!playing && fsk_trigger_rule_began(&node->rule, input->triggers)) {
            start_after_delay(clock, node, input->now_us, input);
        }
        return;
    }
    const bool triggered = fsk_trigger_rule_is_on(&node->rule, input->triggers, clock->triggered);
    clock->is_delayed &= triggered;
    if (triggered && !clock->triggered) {
        start_after_delay(clock, node, input->now_us, input);
    } else if (!triggered && clock->on) {
        switch_to(clock, node, false, input->now_us);
        if (!clock->at_end) {
            mark_end(clock, input->now_us);
        }
    }
    clock->triggered = triggered;
}

void fsk_node_clock_step(fsk_node_clock *clock, const fsk_node *node,
                         const fsk_node_clock_input *input) {
    clock->just_started = clock->just_ended = false;
    start_if_due(clock, node, input);

    const fsk_node_clock *leader = input->leader;
    if (input->is_barred) {
        clock->was_passed_over |= leader && leader->has_ended;
        return;
    }
    // A screen layer's leader is reset when its face leaves, but the layer must still turn off.
    if (leader && !leader->has_ended && !clock->triggered) {
        return;
    }
    if (node->rule.trigger != FSK_NONE) {
        follow_trigger(clock, node, input);
    } else if (leader && leader->just_ended) {
        start_after_delay(clock, node, leader->end_us, input);
    } else if (!clock->has_started && !clock->is_delayed && !clock->was_passed_over &&
               input->can_start) {
        start_after_delay(clock, node, input->now_us, input);
    }
}

void fsk_node_clock_settle(fsk_node_clock *clock, const fsk_node *node, bool leads,
                           uint64_t now_us) {
    if (!clock->just_started && !clock->is_delayed) {
        return;
    }
    // A minute of whole passes lets what is keyed once come to its end.
    const uint64_t length_us = FSK_MAX(node->length_us, 1);
    const bool plays_on = fsk_node_repeats(node) || node->hold_last_frame || leads;
    const uint64_t passes = plays_on ? 60000000 / length_us + 1 : 0;
    clock->start_count -= clock->just_started;
    start(clock, node, now_us - passes * length_us - length_us / 2);
    end_if_due(clock, node, &(fsk_node_clock_input){.now_us = now_us});
    clock->switched_level = clock->on;
    clock->end_us = now_us;
}
