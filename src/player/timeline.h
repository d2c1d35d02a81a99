// One clock of one node: when it starts and ends, which frame it shows and how far it has faded.
//
// Times are on the player's own clock, which never runs backwards. They are whole microseconds and
// only ever subtracted, so they neither drift nor overflow.
#ifndef FSK_PLAYER_TIMELINE_H
#define FSK_PLAYER_TIMELINE_H

#include "player/audience.h"

/// All zero has not started.
typedef struct fsk_timeline {
    bool engaged; ///< Its trigger has it on, for the modes that hold or toggle.
    bool on;      ///< Started and not yet over; it may still be fading out when this is false.
    bool has_started;
    bool at_end; ///< It has played a pass that does not repeat.
    uint64_t start_us;
    uint64_t switched_us; ///< When `on` last changed.
    float switched_level; ///< How far it had faded in by then.

    bool has_ended; ///< Ever: by reaching its end, or by being turned off.
    uint64_t end_us;

    // What the last step did.
    bool just_started, just_ended;
} fsk_timeline;

typedef struct fsk_timeline_input {
    uint64_t now_us;
    uint64_t pass_us; ///< The length of one pass through the sequence.
    bool has_stage;   ///< There is a face to draw it on, or it needs none.
    fsk_cues cues;
    const fsk_timeline *leader; ///< Of the node that it comes after, already stepped; or NULL.
} fsk_timeline_input;

void fsk_timeline_step(fsk_timeline *timeline, const fsk_node_config *node,
                       const fsk_timeline_input *input);

/// Whether the node's sequence starts over at its end.
bool fsk_timeline_repeats(const fsk_node_config *node);

int fsk_timeline_frame(const fsk_timeline *timeline, const fsk_node_config *node, uint64_t now_us);

/// How far it is through that frame, from 0 to 1.
float fsk_timeline_fraction(const fsk_timeline *timeline, const fsk_node_config *node,
                            uint64_t now_us);

/// Whether there is anything to draw: it is on, or still fading out.
bool fsk_timeline_shows(const fsk_timeline *timeline, const fsk_node_config *node, uint64_t now_us);

/// How far it has faded in, from 0 to 1.
float fsk_timeline_level(const fsk_timeline *timeline, const fsk_node_config *node,
                         uint64_t now_us);

/// Whether a cue of the mode "hold" or "toggle" is on after these triggers.
bool fsk_cue_engages(const fsk_cue *cue, fsk_cues cues, bool engaged);

static inline bool fsk_cue_began(const fsk_cue *cue, fsk_cues cues) {
    return cues.began >> cue->trigger & 1U;
}

#endif
