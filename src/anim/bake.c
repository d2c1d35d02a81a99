#include "anim/bake.h"

#include "anim/simd/kernels.h"
#include "anim/strip.h"
#include "core/meter.h"

#include <math.h>

#define MAX_BAKING_WORK (FSK_MAX_WORK / 8)

// Linear interpolation differs most from an arc about a fifth from each end, and from a cubic in
// the middle.
static const float measured_fractions[] = {0.5f, 0.21f, 0.79f, 0};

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
    uint16_t *parts; ///< How many frames each of those intervals needs; NULL for one each.
} strip_plan;

typedef struct baker {
    const fsk_skeleton *skeleton;
    const fsk_curves *curves;
    fsk_curves moving;    ///< The channels that are not constant. Only they decide the times.
    fsk_frame_times keys; ///< All of their times.
    fsk_error_meter error_meter;
    float second_frame_s; ///< The time of the error meter's.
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

/// Infinity if the work runs out.
static float error_at(baker *b, const fsk_strip *strips, float time_s, uint64_t work) {
    if (!try_spend(b, work)) {
        return INFINITY;
    }
    fsk_curves_apply(b->curves, time_s, &b->error_meter.exact);
    b->skeleton->kernels->sample(strips, time_s, b->error_meter.baked.values);
    return fsk_error_meter_measure(&b->error_meter);
}

/// Measures between the frames, and at the keys, where a curve has its corners. Stops at the first
/// error past the tolerance.
static float measure(baker *b, const fsk_strip *strips, const fsk_frame_times *times,
                     uint64_t work_per_pose) {
    const uint32_t per_interval = FSK_COUNT_OF(measured_fractions);
    const float tolerance = b->error_meter.tolerance;
    fsk_strips_write_constants(strips, 0, &b->error_meter.baked);
    float worst = 0;
    for (uint32_t i = 0; i < (times->count - 1) * per_interval && worst <= tolerance; i++) {
        const float *at_s = times->times_s + i / per_interval;
        const float time_s = at_s[0] + (at_s[1] - at_s[0]) * measured_fractions[i % per_interval];
        worst = fmaxf(worst, error_at(b, strips, time_s, work_per_pose));
    }
    for (uint32_t i = 0; i < b->keys.count && worst <= tolerance; i++) {
        const float key_s = b->keys.times_s[i];
        const float same_time_s = 1e-6f;
        const uint32_t frame = fsk_find_time(times->times_s, times->count - 1, key_s + same_time_s);
        if (fabsf(times->times_s[frame] - key_s) > same_time_s) {
            worst = fmaxf(worst, error_at(b, strips, key_s, work_per_pose));
        }
    }
    return worst;
}

/// Bakes with `factor` times the planned frames, and keeps the result if it is close enough.
static bool attempt(baker *b, const strip_plan *plans, uint32_t plan_count, uint32_t factor) {
    const fsk_allocator *allocator = &b->arena.allocator;
    fsk_strip *strips = NULL;
    fsk_frame_times times = {0};
    bool ok = true;
    for (uint32_t i = plan_count; ok && i-- > 0;) {
        fsk_strip *strip = NULL;
        if (fsk_frame_times_divide(&plans[i].frame_times, plans[i].parts, factor, &b->arena,
                                   &times)) {
            strip = fsk_strip_create(&plans[i].curves, plans[i].tracks, &times, &b->error_meter,
                                     allocator);
        }
        ok = strip;
        if (ok) {
            strip->next = strips;
            strips = strip;
        }
    }
    ok = ok &&
         (plan_count == 1 || fsk_frame_times_divide(&b->keys, NULL, factor, &b->arena, &times));
    const float error = ok ? measure(b, strips, &times, measuring_work(b, plan_count)) : INFINITY;
    if (ok && error <= b->error_meter.tolerance) {
        *b->result =
            (fsk_baked){strips, times.spans.count ? FSK_CLIP_UNIFORM : FSK_CLIP_KEYED, error};
    } else {
        fsk_strips_destroy(strips, allocator);
    }
    return ok;
}

/// Tries more and more frames everywhere, up to `max_factor` times the plan's.
static bool refine(baker *b, const strip_plan *plans, uint32_t plan_count, uint32_t max_factor) {
    static const uint8_t factors[] = {1, 2, 3, 4, 6, 8, 12, 16, 32, 64};
    uint64_t frame_count = 0;
    uint64_t work = 0;
    for (const strip_plan *plan = plans; plan < plans + plan_count; plan++) {
        const uint64_t count = fsk_frame_times_divided_count(&plan->frame_times, plan->parts, 1);
        frame_count += count;
        work += count * fsk_strip_frame_work(&plan->curves, plan->tracks);
    }
    for (size_t i = 0; i < FSK_COUNT_OF(factors) && !b->result->strips; i++) {
        const uint64_t total = frame_count * factors[i];
        if (factors[i] > max_factor || total > b->frames_left ||
            (plans->frame_times.spans.count && total > FSK_MAX_UNIFORM_FRAMES) ||
            !try_spend(b, work * factors[i])) {
            break;
        }
        b->frames_left -= total;
        if (!attempt(b, plans, plan_count, factors[i])) {
            return false;
        }
    }
    return true;
}

/// Whether the error meter's two frames, mixed, are close enough to the curves at a time.
static bool mix_is_close(baker *b, float time_s, float fraction) {
    const float share = 0.9f; // The rest is for rounding to 16 bits.
    fsk_error_meter *error_meter = &b->error_meter;
    if (!try_spend(b, measuring_work(b, 1))) {
        return false;
    }
    const fsk_blend_layer layers[] = {
        FSK_INIT(fsk_blend_layer, .weight = 1 - fraction, .pose = &error_meter->frames[0]),
        FSK_INIT(fsk_blend_layer, .weight = fraction, .pose = &error_meter->frames[1])};
    fsk_pose_blend(layers, 2, &error_meter->baked, NULL);
    fsk_curves_apply(&b->moving, time_s, &error_meter->exact);
    return fsk_error_meter_measure(error_meter) <= share * error_meter->tolerance;
}

/// Whether two frames are enough for the time between them.
static bool needs_no_frame(baker *b, float from_s, float to_s) {
    if (!(from_s < (from_s + to_s) / 2 && (from_s + to_s) / 2 < to_s)) {
        return true; // A jump.
    }
    const bool continues = from_s == b->second_frame_s;
    if (!try_spend(b, (2 - continues) * fsk_curves_work(&b->moving))) {
        return false;
    }
    fsk_pose *frames = b->error_meter.frames;
    if (continues) {
        const fsk_pose spare = frames[0];
        frames[0] = frames[1];
        frames[1] = spare;
    } else {
        fsk_curves_apply(&b->moving, from_s, &frames[0]);
    }
    fsk_curves_apply(&b->moving, to_s, &frames[1]);
    b->second_frame_s = to_s;
    bool is_close = true;
    for (const float *fraction = measured_fractions; is_close && *fraction > 0; fraction++) {
        is_close = mix_is_close(b, from_s + (to_s - from_s) * *fraction, *fraction);
    }
    const float *keys_s = b->keys.times_s;
    for (uint32_t key = fsk_find_time(keys_s, b->keys.count, from_s) + 1;
         is_close && key < b->keys.count && keys_s[key] < to_s; key++) {
        const float fraction = (keys_s[key] - from_s) / (to_s - from_s);
        is_close = fabsf(fraction - 0.5f) > 0.499f || mix_is_close(b, keys_s[key], fraction);
    }
    return is_close;
}

/// The fewest frames that an interval needs, or 0 for too many. Large turns and curves need more.
static uint16_t count_parts(baker *b, const float ends_s[2], bool is_span) {
    // A span that needs its keys keeps them among its frames.
    static const uint16_t choices[2][13] = {{1, 2, 3, 4, 6, 8, 12, 16, 32, 64},
                                            {1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 128, 256}};
    const double length_s = (double)ends_s[1] - ends_s[0];
    for (const uint16_t *parts = choices[is_span]; *parts; parts++) {
        int done = 0;
        while (done < *parts &&
               needs_no_frame(b, (float)(ends_s[0] + length_s * done / *parts),
                              (float)(ends_s[0] + length_s * (done + 1) / *parts))) {
            done++;
        }
        if (done == *parts) {
            return *parts;
        }
    }
    return 0;
}

/// Bakes all tracks as one strip, in which each of the intervals has the frames that it needs.
static bool try_shared_times(baker *b, const fsk_frame_times *intervals) {
    const strip_plan plan = {fsk_tracks_of_skeleton(b->skeleton), *b->curves, *intervals,
                             FSK_ARENA_NEW(&b->arena, uint16_t, intervals->count - 1)};
    if (!plan.parts) {
        return false;
    }
    // The constant channels are applied once.
    fsk_curves_sample(b->curves, 0, &b->error_meter.exact);
    fsk_curves_sample(b->curves, 0, &b->error_meter.frames[0]);
    fsk_curves_sample(b->curves, 0, &b->error_meter.frames[1]);
    b->second_frame_s = 0;
    for (uint32_t i = 0; i + 1 < intervals->count; i++) {
        plan.parts[i] = count_parts(b, &intervals->times_s[i], intervals->spans.count > 0);
        if (plan.parts[i] == 0) {
            return true;
        }
    }
    return refine(b, &plan, 1, 4);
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
    if (count < 2 || count > FSK_MAX_SPANS * FSK_KEYS_PER_SPAN) {
        return true;
    }
    fsk_frame_times ends;
    return fsk_frame_times_of_spans(&b->keys, count, &b->arena, &ends) &&
           try_shared_times(b, &ends);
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
    return refine(b, plans, plan_count, UINT32_MAX);
}

static bool try_keyed(baker *b) {
    if (b->result->strips || b->keys.count > b->frames_left) {
        return true;
    }
    if (b->keys.count > shared_frame_limit(b)) {
        return try_separate_times(b);
    }
    return try_shared_times(b, &b->keys);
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
