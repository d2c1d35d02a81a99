#include "anim/checks.h"
#include "anim/curves.h"
#include "anim/step.h"
#include "core/memory.h"
#include "core/sized.h"

#include <string.h>

struct fsk_user_track {
    fsk_channel channel;
    fsk_allocator allocator;
    float keys[]; ///< The times, then the values.
};

fsk_result fsk_user_track_create(const fsk_user_track_desc *desc, const fsk_allocator *allocator,
                                 fsk_user_track **track, fsk_error *error) {
    FSK_REQUIRE(error, desc);
    FSK_REQUIRE(error, track);
    fsk_user_track_desc given;
    FSK_TRY(FSK_SIZED_READ(fsk_user_track_desc, &given, desc, error));
    if ((given.width > 4 && !given.holds_rotations) ||
        (uint32_t)given.interpolation > FSK_INTERPOLATION_STEP) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "a user track has up to 4 numbers a key, and is linear or a step");
    }
    fsk_channel channel = {.path = given.holds_rotations ? FSK_PATH_ROTATION : FSK_PATH_WEIGHTS,
                           .interpolation = given.interpolation,
                           .weight_count = given.width ? given.width : 1,
                           .key_count = given.key_count,
                           .times_s = given.times_s,
                           .values = given.values};
    const fsk_result result = fsk_channel_check_keys(&channel, error);
    if (result != FSK_OK) {
        fsk_error_prefix(error, "the user track: ");
        return result;
    }
    const size_t time_bytes = channel.key_count * sizeof(float);
    const size_t value_bytes = time_bytes * fsk_channel_width(&channel);
    fsk_user_track *made = fsk_alloc(allocator, sizeof *made + time_bytes + value_bytes);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    channel.times_s = memcpy(made->keys, given.times_s, time_bytes);
    channel.values = memcpy(made->keys + channel.key_count, given.values, value_bytes);
    made->channel = channel;
    made->allocator = allocator ? *allocator : (fsk_allocator){0};
    *track = made;
    return FSK_OK;
}

void fsk_user_track_destroy(fsk_user_track *track) {
    if (track) {
        fsk_free(&track->allocator, track);
    }
}

void fsk_user_track_sample(const fsk_user_track *track, float time_s, float *value) {
    fsk_channel_sample(&track->channel, time_s, value, 1);
}

/// Goes from point to point of a track, and notes where the trigger changes.
typedef struct edge_finder {
    const fsk_channel *channel;
    fsk_edge_trigger *trigger;
    fsk_edge *edges;
    uint32_t count, capacity;
    float time_s, value; ///< Of the last point.
} edge_finder;

static void go_to(edge_finder *find, float time_s, float value) {
    fsk_edge_trigger *trigger = find->trigger;
    const bool on = value > trigger->threshold;
    if (on != trigger->on && find->count < find->capacity) {
        float edge_s = fmaxf(find->time_s, time_s); // A step changes at its later key.
        if (find->channel->interpolation == FSK_INTERPOLATION_LINEAR && time_s != find->time_s) {
            edge_s = find->time_s + (time_s - find->time_s) * (trigger->threshold - find->value) /
                                        (value - find->value);
        }
        find->edges[find->count++] = (fsk_edge){edge_s, on};
    }
    trigger->on = on;
    find->time_s = time_s;
    find->value = value;
}

static void go_to_time(edge_finder *find, float time_s) {
    float value[4];
    fsk_channel_sample(find->channel, time_s, value, 1);
    go_to(find, time_s, value[0]);
}

static uint32_t keys_up_to(const fsk_channel *channel, float time_s) {
    return fsk_find_time(channel->times_s, channel->key_count, time_s) +
           (channel->times_s[0] <= time_s);
}

static void go_through(edge_finder *find, fsk_step_piece piece) {
    const fsk_channel *channel = find->channel;
    find->time_s = piece.from_s;
    go_to_time(find, piece.from_s);
    const uint32_t end = keys_up_to(channel, piece.to_s);
    for (uint32_t at = keys_up_to(channel, piece.from_s); at != end;) {
        const uint32_t key = at < end ? at++ : --at;
        go_to(find, channel->times_s[key], *fsk_channel_key(channel, key));
    }
    go_to_time(find, piece.to_s);
}

uint32_t fsk_user_track_find_edges(const fsk_user_track *track, const fsk_clip_step *step,
                                   fsk_edge_trigger *trigger, fsk_edge *edges, uint32_t capacity) {
    edge_finder find = {
        .channel = &track->channel, .trigger = trigger, .edges = edges, .capacity = capacity};
    // Whole passes are alike, so after one that lists nothing the others are skipped.
    bool has_listed = true;
    for (uint32_t index = 0; index < step->loop_count && has_listed; index++) {
        const uint32_t count_before = find.count;
        go_through(&find, fsk_step_piece_at(step, index));
        has_listed = index == 0 || find.count > count_before;
    }
    go_through(&find, fsk_step_piece_at(step, step->loop_count));
    return find.count;
}
