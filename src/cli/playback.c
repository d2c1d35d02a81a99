#include "playback.h"

#include "controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LONG_GAP_US = 250000,
    HOLD_STEP_US = 33333,
    HOLD_STEP_DIVISOR = 64,
};

static int parse_triggers(const arguments *given, playback *play) {
    for (const char *text; (text = argument_text_at(given, "fire", play->trigger_count));) {
        if (play->trigger_count == PLAYBACK_MAX_TRIGGERS) {
            return usage_error(given, "--fire can be given at most %d times",
                               PLAYBACK_MAX_TRIGGERS);
        }
        scheduled_trigger *next = &play->triggers[play->trigger_count++];
        const char *at = strrchr(text, '@');
        double time_ms = 0;
        if (!at || at == text ||
            !parse_number(at + 1, -TRACK_MAX_TIME_MS, TRACK_MAX_TIME_MS, &time_ms)) {
            return usage_error(given, "--fire is '%s', but must be like tap@1500", text);
        }
        snprintf(next->trigger, sizeof next->trigger, "%.*s", (int)(at - text), text);
        next->time_us = llround(time_ms * 1000);
    }
    return EXIT_SUCCESS;
}

static fsk_result start_player(const arguments *given, playback *play, fsk_error *error) {
    TRY(track_read(play->track_path, &play->recording, error));
    TRY(fsk_draw_list_create(NULL, &play->list, error));
    TRY(fsk_player_create(NULL, &play->player, error));
    fsk_player_set_blocking(play->player, true);
    fsk_player_set_seed(play->player, (uint64_t)argument_number(given, "seed", 0));
    fsk_player_set_smoothing(play->player, !argument_given(given, "no-smoothing"));

    for (int slot = 0; argument_operand_at(given, slot); slot++) {
        TRY(fsk_pack_open(argument_operand_at(given, slot), NULL, &play->packs[slot], error));
        TRY(fsk_player_set_slot(play->player, slot, play->packs[slot], error));
    }
    const char *emotion = argument_text(given, "emotion");
    const char *personality = argument_text(given, "personality");
    return emotion || personality
               ? fsk_player_set_emotion(play->player, personality, emotion, 1, error)
               : FSK_OK;
}

int playback_open(const arguments *given, playback *play) {
    *play = (playback){.track_path = argument_text(given, "track")};
    int status = parse_triggers(given, play);
    fsk_error error;
    status = status == EXIT_SUCCESS ? exit_code(start_player(given, play, &error), &error) : status;
    return status == EXIT_SUCCESS ? controls_apply(given, play->player, play->packs) : status;
}

void playback_close(playback *play) {
    fsk_draw_list_destroy(play->list);
    fsk_player_destroy(play->player);
    for (int slot = 0; slot < FSK_SLOT_COUNT; slot++) {
        fsk_pack_release(play->packs[slot]);
    }
    track_destroy(&play->recording);
}

const fsk_tracking *playback_frame(const playback *play) {
    return play->played_count ? &play->recording.frames[play->played_count - 1] : NULL;
}

fsk_view playback_view(const playback *play) {
    return FSK_INIT(fsk_view, .width_px = play->recording.width_px,
                    .height_px = play->recording.height_px,
                    .mirrored = play->recording.frames[0].mirrored, .top_down = true);
}

static fsk_result submit_at(playback *play, int64_t time_us, fsk_error *error) {
    if (!playback_frame(play)) {
        return FSK_OK;
    }
    fsk_tracking faces = *playback_frame(play);
    faces.time_us = time_us;
    const fsk_result result = fsk_player_submit_faces(play->player, &faces, error);
    return result == FSK_OK ? FSK_OK
                            : FAILURE(error, result, "%s: frames[%zu]: %s", play->track_path,
                                      play->played_count - 1, error->message);
}

static fsk_result update_at(playback *play, int64_t time_us, fsk_error *error) {
    TRY(submit_at(play, time_us, error));
    for (scheduled_trigger *each = play->triggers; each < play->triggers + play->trigger_count;
         each++) {
        if (!each->done && each->time_us <= time_us) {
            each->done = true;
            TRY(fsk_player_fire(play->player, each->trigger, NULL, error));
        }
    }
    TRY(fsk_player_update(play->player, time_us, error));
    play->time_us = time_us;

    fsk_event event = FSK_INIT(fsk_event);
    while (fsk_player_poll_event(play->player, &event)) {
        if (event.type == FSK_EVENT_FRAME_FAILED) {
            return FAILURE(error, FSK_ERROR_FORMAT, "%s", event.name);
        }
        if (play->on_event) {
            play->on_event(play->user, &event);
        }
    }
    return FSK_OK;
}

fsk_result playback_step(playback *play, fsk_error *error) {
    return update_at(play, play->recording.frames[play->played_count++].time_us, error);
}

// In a long gap the last faces are submitted repeatedly, as from a camera, so that filters, springs
// and triggers run. Steps are longer far from the goal, so even an hour needs few of them.
static int64_t next_hold_us(const playback *play, int64_t goal_us) {
    const int64_t gap_us = goal_us - play->time_us;
    // The player treats a long step from time 0 as a camera's clock starting, so avoid one.
    const int64_t long_step_us = play->time_us == 0 ? 0 : gap_us / HOLD_STEP_DIVISOR;
    int64_t next_us = goal_us;
    if (gap_us > LONG_GAP_US) {
        next_us = play->time_us + (long_step_us > HOLD_STEP_US ? long_step_us : HOLD_STEP_US);
    }
    for (size_t i = 0; i < play->trigger_count; i++) {
        const scheduled_trigger *each = &play->triggers[i];
        next_us = !each->done && each->time_us < next_us ? each->time_us : next_us;
    }
    return next_us;
}

// Stops just short of the goal.
static fsk_result hold_until(playback *play, int64_t goal_us, fsk_error *error) {
    while (play->played_count > 0 && next_hold_us(play, goal_us) < goal_us) {
        TRY(update_at(play, next_hold_us(play, goal_us), error));
    }
    return FSK_OK;
}

fsk_result playback_advance(playback *play, int64_t time_us, fsk_error *error) {
    const track *recording = &play->recording;
    while (play->played_count < recording->frame_count &&
           recording->frames[play->played_count].time_us <= time_us) {
        TRY(hold_until(play, recording->frames[play->played_count].time_us, error));
        TRY(playback_step(play, error));
    }
    if (play->played_count > 0 && play->time_us == time_us) {
        return FSK_OK;
    }
    TRY(hold_until(play, time_us, error));
    return update_at(play, time_us, error);
}
