// One clock of one node: when it starts and ends, which frame it shows and how far it has faded.
//
// Times are on the scene's own clock. They are whole microseconds and
// only ever subtracted, so they neither drift nor overflow.
#pragma once

#include "nodes/node.h"

/// All zero has not started.
typedef struct fsk_node_clock {
    bool triggered;  ///< Its trigger has it on, for the modes that hold or toggle.
    bool on;         ///< Started and not yet over; it may still be fading out when this is false.
    bool is_delayed; ///< It will start at `due_us`.
    uint64_t due_us;
    bool has_started;
    uint32_t start_count;
    bool was_passed_over; ///< The end that it waited for started another option of its `choice`.
    bool at_end;          ///< It has played a pass that does not repeat.
    uint64_t start_us;
    uint64_t switched_us; ///< When `on` last changed.
    float switched_level; ///< How far it had faded in by then.

    bool has_ended; ///< Ever: by reaching its end, or by being turned off.
    uint64_t end_us;

    // What the last step did.
    bool just_started, just_ended;
} fsk_node_clock;

typedef struct fsk_node_clock_input {
    uint64_t now_us;
    bool can_start; ///< There is a face to draw the node on, or it needs none.
    bool is_barred; ///< Another option of its `choice` is in play, so nothing starts it.
    fsk_trigger_bits triggers;
    const fsk_node_clock *leader; ///< Of the node that it comes after, already stepped; or NULL.
} fsk_node_clock_input;

void fsk_node_clock_step(fsk_node_clock *clock, const fsk_node *node,
                         const fsk_node_clock_input *input);

/// For a still picture: moves a clock that is on to a moment that stands for the whole node. With
/// `leads`, another node comes after this one.
void fsk_node_clock_settle(fsk_node_clock *clock, const fsk_node *node, bool leads,
                           uint64_t now_us);

/// `seed` is for a picker. `fraction` gets how far it is through the frame, from 0 to 1.
int fsk_node_clock_frame(const fsk_node_clock *clock, const fsk_node *node, uint64_t now_us,
                         uint64_t seed, float *fraction);

static inline int fsk_picked_frame(const fsk_node *node, uint64_t seed) {
    return node->frame_count > 0 ? (int)((seed >> 16) % (uint64_t)node->frame_count) : 0;
}

/// Whether there is anything to draw: it is on, or still fading out.
bool fsk_node_clock_shows(const fsk_node_clock *clock, const fsk_node *node, uint64_t now_us);

/// How far it has faded in, from 0 to 1.
float fsk_node_clock_level(const fsk_node_clock *clock, const fsk_node *node, uint64_t now_us);
