#include "anim/frame_times.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_times(const void *a, const void *b) {
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

static void add_keys(const fsk_channel *channel, fsk_frame_times *frame_times) {
    for (uint32_t key = 0; key < channel->key_count; key++) {
        const float time_s = channel->times_s[key];
        frame_times->times_s[frame_times->count++] = time_s;
        if (key > 0 && time_s > 0 &&
            (channel->interpolation == FSK_INTERPOLATION_STEP ||
             time_s == channel->times_s[key - 1])) {
            frame_times->times_s[frame_times->count++] = nextafterf(time_s, 0);
            frame_times->jumps = true;
        }
    }
}

/// Exporters mostly give every channel the same times, and sorting them over again is slow.
static bool repeats_previous(const fsk_channel *channels, uint32_t index) {
    const fsk_channel *channel = &channels[index];
    return index > 0 && channel[-1].key_count == channel->key_count &&
           channel[-1].interpolation == channel->interpolation &&
           memcmp((const void *)channel[-1].times_s, (const void *)channel->times_s,
                  channel->key_count * sizeof(float)) == 0;
}

uint64_t fsk_frame_times_sorted_count(const fsk_channel *channels, uint32_t count) {
    uint64_t key_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        key_count += repeats_previous(channels, i) ? 0 : channels[i].key_count;
    }
    return key_count;
}

bool fsk_frame_times_of_keys(const fsk_channel *channels, uint32_t count, fsk_arena *arena,
                             fsk_frame_times *frame_times) {
    const size_t capacity = 2 + 2 * (size_t)fsk_frame_times_sorted_count(channels, count);
    float *times_s = FSK_ARENA_NEW(arena, float, capacity);
    if (!times_s) {
        return false;
    }
    *frame_times = (fsk_frame_times){.times_s = times_s};
    for (uint32_t i = 0; i < count; i++) {
        if (!repeats_previous(channels, i)) {
            add_keys(&channels[i], frame_times);
        }
    }
    qsort(times_s, frame_times->count, sizeof *times_s, compare_times);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < frame_times->count; i++) {
        if (times_s[i] > times_s[kept - 1]) {
            times_s[kept++] = times_s[i];
        }
    }
    if (kept == 1) {
        times_s[kept++] = 2 * times_s[0] + 1;
    }
    frame_times->count = kept;
    return true;
}

static uint32_t count_frames(const fsk_frame_times *keys, double step_s, uint32_t limit) {
    double frame = 0;
    for (uint32_t i = 1; i < keys->count; i++) {
        const double elapsed_s = (double)keys->times_s[i] - keys->times_s[0];
        frame = round(elapsed_s / step_s);
        if (frame >= limit || fabs(elapsed_s / step_s - frame) > 0.05) {
            return 0;
        }
        // Times are rounded, so each one that fits gives a better step than the last.
        step_s = frame > 0 ? elapsed_s / frame : step_s;
    }
    return (uint32_t)frame + 1;
}

uint32_t fsk_frame_times_grid_count(const fsk_frame_times *keys, uint32_t limit) {
    const float same_time_s = 1e-4f; // Closer times are one frame, rounded in two ways.
    float shortest_s = keys->times_s[keys->count - 1] - keys->times_s[0];
    for (uint32_t i = 1; i < keys->count; i++) {
        const float gap_s = keys->times_s[i] - keys->times_s[i - 1];
        shortest_s = gap_s > same_time_s && gap_s < shortest_s ? gap_s : shortest_s;
    }
    // If the exporter removed keys, the shortest gap may be several frames.
    uint32_t count = 0;
    for (int frames_in_gap = 1; frames_in_gap <= 4 && !count && !keys->jumps; frames_in_gap++) {
        count = count_frames(keys, (double)shortest_s / frames_in_gap, limit);
    }
    return count;
}

bool fsk_frame_times_of_spans(const fsk_frame_times *keys, uint32_t grid_count, fsk_arena *arena,
                              fsk_frame_times *ends) {
    const double start_s = keys->times_s[0];
    const fsk_spans spans = {.count = (grid_count - 2) / FSK_KEYS_PER_SPAN + 1,
                             .key_interval_count = grid_count - 1,
                             .length_s = (keys->times_s[keys->count - 1] - start_s) *
                                         (double)FSK_KEYS_PER_SPAN / (grid_count - 1)};
    *ends = (fsk_frame_times){.count = spans.count + 1,
                              .times_s = FSK_ARENA_NEW(arena, float, spans.count + 1),
                              .spans = spans};
    for (uint32_t i = 0; ends->times_s && i < ends->count; i++) {
        ends->times_s[i] = (float)(start_s + i * spans.length_s);
    }
    return ends->times_s;
}

uint64_t fsk_frame_times_divided_count(const fsk_frame_times *whole, const uint16_t *parts,
                                       uint32_t factor) {
    uint64_t count = 0;
    for (uint32_t i = 0; i + 1 < whole->count; i++) {
        count += parts ? parts[i] : 1;
    }
    return count * factor + 1;
}

bool fsk_frame_times_divide(const fsk_frame_times *whole, const uint16_t *parts, uint32_t factor,
                            fsk_arena *arena, fsk_frame_times *divided) {
    fsk_spans spans = whole->spans;
    float *times_s =
        FSK_ARENA_NEW(arena, float, (size_t)fsk_frame_times_divided_count(whole, parts, factor));
    spans.first_frames = FSK_ARENA_NEW(arena, uint16_t, spans.count + 1);
    if (!times_s || !spans.first_frames) {
        return false;
    }
    uint32_t count = 1;
    uint32_t unused_count = 0;
    times_s[0] = whole->times_s[0];
    for (uint32_t i = 1; i < whole->count; i++) {
        const double length_s = (double)whole->times_s[i] - whole->times_s[i - 1];
        const uint32_t frames = (parts ? parts[i - 1] : 1) * factor;
        for (uint32_t left = frames; left-- > 0;) {
            const float time_s = (float)(whole->times_s[i] - length_s * left / frames);
            if (spans.count || time_s > times_s[count - 1]) {
                times_s[count++] = time_s;
            }
        }
        if (spans.count) {
            spans.first_frames[i] = (uint16_t)(count - 1);
            unused_count = frames * (spans.count * FSK_KEYS_PER_SPAN - spans.key_interval_count) /
                           FSK_KEYS_PER_SPAN;
        }
    }
    *divided = (fsk_frame_times){count - unused_count, whole->jumps, times_s, spans};
    return true;
}
