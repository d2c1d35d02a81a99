// Packs played on a track by a blocking player: what `place` and `render` have in common.
#pragma once

#include "command.h"
#include "toolkit/track.h"

#include <facesticker/player.h>

// clang-format off
/// The rows of a command's table that playback_open reads.
#define PLAYBACK_OPTIONS                                                                           \
    {"track", "FILE", "the faces: a tracker's recorded output", 't', .required = true},            \
    {.name = "no-smoothing", .help = "put stickers exactly on the track's points"},                 \
    {"fire", "NAME@MS", "fire tap or an app trigger at this time; repeatable", .repeats = true},   \
    {"seed", "N", "for pickers, choices and particles (0)", .type = OPTION_INTEGER, .max = 1e15},  \
    {"face", "SLOT=ID", "keep a slot's pack to one face; repeatable", .repeats = true},            \
    {"set", "[SLOT:]NODE.KEY=VALUE", "set a property; repeatable", .repeats = true},               \
    {.name = "emotion", "NAME", "the emotion of the pack's characters"},                          \
    {.name = "personality", "NAME", "their personality"}
// clang-format on

enum {
    PLAYBACK_MAX_TRIGGERS = 64
};

typedef struct scheduled_trigger {
    char trigger[128];
    int64_t time_us;
    bool done;
} scheduled_trigger;

typedef struct playback {
    const char *track_path;
    track recording;
    fsk_pack *packs[FSK_SLOT_COUNT];
    fsk_player *player;
    fsk_draw_list *list;

    size_t played_count; ///< Of the track's frames.
    int64_t time_us;     ///< Of the last update.
    scheduled_trigger triggers[PLAYBACK_MAX_TRIGGERS];
    size_t trigger_count;

    /// Optional. Receives the events of each update.
    void (*on_event)(void *user, const fsk_event *event);
    void *user;
} playback;

/// Opens the command's operands as the slots' packs. Returns an exit code; close the playback
/// either way.
int playback_open(const arguments *given, playback *play);
void playback_close(playback *play);

/// Submits the track's next frame and updates once, at its time.
fsk_result playback_step(playback *play, fsk_error *error);

/// Plays all frames up to `time_us`, and holds the last faces until then.
fsk_result playback_advance(playback *play, int64_t time_us, fsk_error *error);

/// The frame that was submitted last, or NULL.
const fsk_tracking *playback_frame(const playback *play);

/// Shows the track's picture at its own size, upright, and mirrored if it was recorded so.
fsk_view playback_view(const playback *play);
