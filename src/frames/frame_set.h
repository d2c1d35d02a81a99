// The frame sequences of one pack: which node plays which, and what is resident or streamed.
#pragma once

#include "config/config.h"
#include "frames/sequence.h"

#include <facesticker/draw_list.h>

enum {
    FSK_MAX_PLANNED_ENTRIES = 448 ///< Cache entries of all streamed nodes together.
};

/// How one node plays a sequence.
typedef struct fsk_sequence_use {
    fsk_sequence *sequence; ///< NULL for a node without frames.
    const char *label;      ///< The node's, for messages.
    int playhead_count;     ///< How many different frames it can show at once.
    int frame_duration_ms;  ///< At least 1.
    bool resumes;           ///< After a pause it goes on, instead of starting again.
    int entry_count;        ///< Decoded frames that the budget allows it; zero unless it streams.
} fsk_sequence_use;

typedef struct fsk_frame_set {
    fsk_sequence_use uses[FSK_MAX_NODES]; ///< By node.
    int use_count;
    fsk_frame_limits limits;

    /// The pack's other textures, then the atlas pages. All rows are due.
    fsk_draw_texture *textures;
    size_t texture_count;
    size_t page_bytes;

    fsk_source *source;   ///< NULL unless a node streams.
    size_t scratch_bytes; ///< For decoding any streamed frame.
} fsk_frame_set;
