// Steps the clocks of one node, and starts and stops its sounds with them.
#pragma once

#include "player/face_table.h"
#include "player/node_clock.h"

/// A node playing on one face or, where all faces share its clock, on all of them.
typedef struct fsk_playback {
    uint64_t serial; ///< Of its face; zero if it is shared or unused.
    int64_t face_id;
    fsk_node_clock clock;
    uint64_t seed;  ///< New at each start.
    bool is_barred; ///< As for its clock.
    bool sounding;
    bool is_sound_over;               ///< A pause or a seek has cut short a sound that plays once.
    const fsk_frame_request *request; ///< Its frame in the last update; NULL if it has none.
} fsk_playback;

/// What the first node of a `choice` keeps for its group, on one face or on all.
typedef struct fsk_choice_state {
    uint64_t serial; ///< Of the face.
    uint32_t round;
    int chosen; ///< The first node of the option that plays, or will play next.
    bool is_playing;
} fsk_choice_state;

typedef struct fsk_playing_node {
    fsk_node_state state;
    char *settings; ///< Space for a copy of the node's for each face index that it can have.
    bool leads;     ///< Another node comes after it.
    const struct fsk_playing_node *after; ///< The node whose end starts this one, or NULL.
    /// One, or one for each face index. The one at FSK_NO_FACE never starts.
    fsk_playback *playbacks;
    int playback_count;
    fsk_choice_state *choices; ///< By face index, for the first node of a group; or NULL.
} fsk_playing_node;

/// What a slot knows in one update.
typedef struct fsk_update {
    int slot;
    bool blocking, paused;
    int64_t time_us; ///< The caller's, for events.
    uint64_t step_us;
    const uint64_t *seed; ///< NULL unless the app has fixed it.
    const fsk_tracked_faces *tracked;
    const fsk_face_table *faces;
    const fsk_emotion_override *emotion;
    size_t *upload_bytes; ///< What is left of the allowance.
    fsk_events *events;   ///< Or NULL.
} fsk_update;

typedef enum fsk_step_mode {
    FSK_STEP_PLAYING,
    FSK_STEP_SEEK_START, ///< At position 0, as if faces had just been found.
    FSK_STEP_SEEK_END,   ///< No trigger begins.
    FSK_STEP_STILL,      ///< Settles the clocks that start.
} fsk_step_mode;

static inline fsk_playback *fsk_playback_of(const fsk_playing_node *node, int face_index) {
    return &node->playbacks[node->playback_count > 1 ? face_index : 0];
}

void fsk_playback_report(const fsk_update *update, fsk_event_type type, const fsk_node *node,
                         const fsk_playback *playback, const char *name, int result);

/// Step the node that it comes after first.
void fsk_playback_step(fsk_playing_node *node, fsk_step_mode mode, uint64_t now_us, uint64_t seed,
                       const fsk_update *update);

/// For a node with a sound: after the step, and once the node's appearances have their settings.
void fsk_playback_update_sounds(fsk_playing_node *node, const fsk_update *update);
void fsk_playback_stop_sounds(fsk_playing_node *node, const fsk_update *update);

/// After its kind's update. The pack's markers have its sounds from `first_sound` on.
void fsk_playback_report_markers(fsk_playing_node *playing, int first_sound,
                                 const fsk_update *update);

/// Why a node that its own clock does not show on a face is not shown.
fsk_node_status fsk_playback_status(const fsk_playing_node *node, int face_index);
