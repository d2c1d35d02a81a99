#include "anim/bake.h"

#include "anim/simd/kernels.h"
#include "anim/strip.h"
#include "core/meter.h"

#include <math.h>

#define MAX_BAKING_WORK (FSK_MAX_WORK / 8)

enum {
    MAX_SORTED_KEYS = 1 << 19, ///< Sorting cannot be cancelled, so it must be short.
    WORK_PER_SORTED_KEY = 256,
    WORK_PER_CHOSEN_CHANNEL = 32,
    WORK_PER_MEASURED_VALUE = 8,
    WORK_PER_SAMPLED_STRIP = 64,
};

/// What one strip will hold.
typedef struct strip_plan {
    fsk_track_range tracks;
    fsk_curves curves; ///< Those that move the tracks.
    fsk_frame_times frame_times;
} strip_plan;

typedef struct baker {
    const fsk_skeleton *skeleton;
    const fsk_curves *curves;
    fsk_curves moving;    ///< The channels that are not constant. Only they decide the times.
    fsk_frame_times keys; ///< All of their times.
    fsk_error_meter error_meter;
    fsk_arena arena;
    uint64_t frames_left; ///< For all attempts together. It bounds the clip's size.
    fsk_meter *meter;
    fsk_baked *result;
} baker;

/// Counts work before it is done. False if that is more than is left for baking.
static bool try_spend(baker *b, uint64_t work) {
    if (work > MAX_BAKING_WORK - b->meter->baking_work) {
        return false;
    }
    b->meter->baking_work += work;
    return fsk_meter_spend(b->meter, work);
}

/// Exporters also write keys for constant channels, often with noise in the last digit.
static bool channel_moves(const fsk_channel *channel, float negligible) {
    const uint32_t width = fsk_channel_width(channel);
    const float *first = fsk_channel_key(channel, 0);
    const float span_s = channel->times_s[channel->key_count - 1] - channel->times_s[0];
    for (uint32_t key = 0; key < channel->key_count; key++) {
        const float *value = fsk_channel_key(channel, key);
        for (uint32_t i = 0; i < width; i++) {
            float change = fabsf(value[i] - first[i]);
            if (channel->interpolation == FSK_INTERPOLATION_CUBIC) {
                change += (fabsf((value - width)[i]) + fabsf(value[width + i])) * span_s;
            }
            if (change > negligible) {
                return true;
            }
        }
    }
    return false;
}

static bool find_moving(baker *b) {
    b->moving.channels = FSK_ARENA_NEW(&b->arena, fsk_channel, b->curves->count);
    if (!b->moving.channels) {
        return false;
    }
    for (uint32_t i = 0; i < b->curves->count; i++) {
        const fsk_channel *channel = &b->curves->channels[i];
        const float negligible =
            fsk_error_meter_negligible(&b->error_meter, channel->path, channel->target);
        if (channel_moves(channel, negligible / 2)) {
            b->moving.channels[b->moving.count++] = *channel;
        }
    }
    return true;
}

static uint64_t sorting_work(const fsk_curves *curves) {
    return fsk_frame_times_sorted_count(curves->channels, curves->count) * WORK_PER_SORTED_KEY;
}

static uint64_t measuring_work(const baker *b, uint32_t strip_count) {
    return fsk_curves_work(b->curves) + (uint64_t)strip_count * WORK_PER_SAMPLED_STRIP +
           (uint64_t)b->skeleton->value_count * WORK_PER_MEASURED_VALUE;
}

/// Stops at the first error past the tolerance. Infinity if the work runs out.
static float measure(baker *b, const fsk_strip *strips, const fsk_frame_times *times,
                     uint64_t work_per_pose) {
    // Linear interpolation differs most from an arc about a fifth from each end, and from a cubic
    // in the middle.
    static const float fractions[] = {0, 0.21f, 0.5f, 0.79f};
    const uint32_t per_interval = FSK_COUNT_OF(fractions);
    fsk_strips_write_constants(strips, 0, b->error_meter.baked.values);
    float worst = 0;
    for (uint32_t i = 0;
         i <= (times->count - 1) * per_interval && worst <= b->error_meter.tolerance; i++) {
        if (!try_spend(b, work_per_pose)) {
            return INFINITY;
        }
        const float *at_s = times->times_s + i / per_interval;
        const float fraction = fractions[i % per_interval];
        const float time_s = fraction > 0 ? at_s[0] + (at_s[1] - at_s[0]) * fraction : at_s[0];
        fsk_curves_apply(b->curves, time_s, &b->error_meter.exact);
        b->skeleton->kernels->sample(strips, time_s, b->error_meter.baked.values);
        worst = fmaxf(worst, fsk_error_meter_measure(&b->error_meter));
    }
    return worst;
}

/// Bakes with every interval cut into `parts`, and keeps the result if it is close enough.
static bool attempt(baker *b, const strip_plan *plans, uint32_t plan_count, uint32_t parts) {
    const fsk_allocator *allocator = &b->arena.allocator;
    const bool uniform = plans->frame_times.uniform;
    fsk_strip *strips = NULL;
    fsk_frame_times times = {0};
    bool ok = true;
    for (uint32_t i = plan_count; ok && i-- > 0;) {
        fsk_strip *strip = NULL;
        if (fsk_frame_times_divide(&plans[i].frame_times, parts, &b->arena, &times)) {
            strip = fsk_strip_create(&plans[i].curves, plans[i].tracks, &times, &b->error_meter,
                                     allocator);
        }
        ok = strip;
        if (ok) {
            strip->next = strips;
            strips = strip;
        }
    }
    ok = ok && (plan_count == 1 || fsk_frame_times_divide(&b->keys, parts, &b->arena, &times));
    const uint64_t work_per_pose = measuring_work(b, plan_count);
    float error = ok ? measure(b, strips, &times, work_per_pose) : INFINITY;
    if (uniform && error <= b->error_meter.tolerance) {
        // Keys may lie a little off the grid, and a curve's corners are at its keys.
        error = fmaxf(error, measure(b, strips, &b->keys, work_per_pose));
    }
    if (ok && error <= b->error_meter.tolerance) {
        *b->result = (fsk_baked){strips, uniform ? FSK_CLIP_UNIFORM : FSK_CLIP_KEYED, error};
    } else {
        fsk_strips_destroy(strips, allocator);
    }
    return ok;
}

/// Tries more and more frames per interval, which large rotations and cubic curves need.
static bool refine(baker *b, const strip_plan *plans, uint32_t plan_count) {
    static const uint8_t parts[] = {1, 2, 3, 4, 6, 8, 12, 16, 32, 64};
    uint64_t frame_count = 0;
    uint64_t work = 0;
    for (uint32_t i = 0; i < plan_count; i++) {
        frame_count += plans[i].frame_times.count;
        work +=
            plans[i].frame_times.count * fsk_strip_frame_work(&plans[i].curves, plans[i].tracks);
    }
    for (size_t i = 0; i < FSK_COUNT_OF(parts) && !b->result->strips; i++) {
        if (frame_count * parts[i] > b->frames_left ||
            (plans->frame_times.uniform && frame_count * parts[i] > FSK_MAX_UNIFORM_FRAMES) ||
            !try_spend(b, work * parts[i])) {
            break;
        }
        b->frames_left -= frame_count * parts[i];
        if (!attempt(b, plans, plan_count, parts[i])) {
            return false;
        }
    }
    return true;
}

/// One list of times for all channels is fastest, but gives every channel a frame wherever any has
/// a key.
static uint32_t shared_frame_limit(const baker *b) {
    uint64_t key_count = 0;
    for (uint32_t i = 0; i < b->moving.count; i++) {
        key_count += b->moving.channels[i].key_count;
    }
    const uint64_t limit = (8 * key_count + 2048) / (b->moving.count ? b->moving.count : 1);
    return (uint32_t)(limit < b->frames_left ? limit : b->frames_left);
}

static bool try_uniform(baker *b) {
    const uint32_t count = fsk_frame_times_grid_count(&b->keys, shared_frame_limit(b));
    if (!count) {
        return true;
    }
    float ends_s[] = {b->keys.times_s[0], b->keys.times_s[b->keys.count - 1]};
    const fsk_frame_times span = {.count = 2, .times_s = ends_s, .uniform = true};
    strip_plan plan = {.tracks = fsk_tracks_of_skeleton(b->skeleton), .curves = *b->curves};
    return fsk_frame_times_divide(&span, count - 1, &b->arena, &plan.frame_times) &&
           refine(b, &plan, 1);
}

static bool moves_tracks(const baker *b, const fsk_channel *channel, fsk_track_range tracks) {
    const fsk_track_range moved = fsk_tracks_of_channel(b->skeleton, channel);
    return moved.first < tracks.end && tracks.first < moved.end;
}

/// Copies the channels that move any of the tracks, in their order.
static bool choose_channels(baker *b, const fsk_curves *from, fsk_track_range tracks,
                            fsk_curves *chosen) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->count; i++) {
        count += moves_tracks(b, &from->channels[i], tracks);
    }
    *chosen = (fsk_curves){.channels = FSK_ARENA_NEW(&b->arena, fsk_channel, count)};
    for (uint32_t i = 0; chosen->channels && i < from->count; i++) {
        if (moves_tracks(b, &from->channels[i], tracks)) {
            chosen->channels[chosen->count++] = from->channels[i];
        }
    }
    return chosen->channels;
}

/// Gives each animated track its own frame times. A constant track joins the strip before it.
static bool try_separate_times(baker *b) {
    const uint32_t track_count = fsk_tracks_of_skeleton(b->skeleton).end;
    strip_plan *plans = FSK_ARENA_NEW(&b->arena, strip_plan, track_count);
    if (!plans) {
        return false;
    }
    uint32_t plan_count = 0;
    uint64_t frame_count = 0;
    for (uint32_t track = 0; track < track_count; track++) {
        fsk_curves moving;
        if (!choose_channels(b, &b->moving, (fsk_track_range){track, track + 1}, &moving)) {
            return false;
        }
        const uint64_t choosing_work = (uint64_t)b->curves->count * WORK_PER_CHOSEN_CHANNEL;
        if (frame_count > b->frames_left || !try_spend(b, choosing_work + sorting_work(&moving))) {
            return true;
        }
        if (moving.count > 0 || track == 0) {
            strip_plan *plan = &plans[plan_count++];
            plan->tracks.first = track;
            if (!fsk_frame_times_of_keys(moving.channels, moving.count, &b->arena,
                                         &plan->frame_times)) {
                return false;
            }
            frame_count += plan->frame_times.count;
        }
        plans[plan_count - 1].tracks.end = track + 1;
    }
    for (uint32_t i = 0; i < plan_count; i++) {
        if (!choose_channels(b, b->curves, plans[i].tracks, &plans[i].curves)) {
            return false;
        }
    }
    return refine(b, plans, plan_count);
}

static bool try_keyed(baker *b) {
    if (b->result->strips || b->keys.count > b->frames_left) {
        return true;
    }
    if (b->keys.count > shared_frame_limit(b)) {
        return try_separate_times(b);
    }
    return refine(b, &(strip_plan){fsk_tracks_of_skeleton(b->skeleton), *b->curves, b->keys}, 1);
}

static bool bake(baker *b, float tolerance, float reach) {
    if (!try_spend(b, 2 * measuring_work(b, 0))) {
        return true;
    }
    if (!fsk_error_meter_start(&b->error_meter, b->skeleton, tolerance, reach, &b->arena) ||
        !find_moving(b)) {
        return false;
    }
    const uint64_t work = sorting_work(&b->moving);
    if (work / WORK_PER_SORTED_KEY > MAX_SORTED_KEYS || !try_spend(b, work)) {
        return true;
    }
    return fsk_frame_times_of_keys(b->moving.channels, b->moving.count, &b->arena, &b->keys) &&
           try_uniform(b) && try_keyed(b);
}

bool fsk_bake(const fsk_skeleton *skeleton, const fsk_curves *curves, float tolerance, float reach,
              const fsk_allocator *allocator, fsk_baked *baked) {
    uint64_t values_per_frame = 1;
    for (uint32_t i = 0; i < curves->count; i++) {
        values_per_frame += fsk_channel_width(&curves->channels[i]);
    }
    if (values_per_frame < skeleton->value_count) {
        values_per_frame = skeleton->value_count;
    }
    fsk_meter own_meter = {0};
    fsk_meter *load_meter = fsk_meter_of(allocator);
    baker b = {.skeleton = skeleton,
               .curves = curves,
               .arena = {.allocator = *allocator},
               .frames_left = FSK_MAX_CLIP_VALUES / values_per_frame,
               .meter = load_meter ? load_meter : &own_meter,
               .result = baked};
    *baked = (fsk_baked){.form = FSK_CLIP_EXACT};
    const bool ok = bake(&b, tolerance, reach) && b.meter->stop == FSK_METER_RUNNING;
    fsk_arena_release(&b.arena);
    return ok;
}
