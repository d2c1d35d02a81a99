#include "anim/strip.h"

#include "core/hash.h"
#include "core/meter.h"

#include <math.h>
#include <string.h>

enum {
    JOINT_PATHS = 3
};

typedef struct track {
    fsk_channel_path path;
    uint32_t first_target;
    uint32_t offset; ///< Of its first row in a pose.
    uint32_t row_count;
} track;

static uint32_t quad_count(uint32_t count) {
    return (count + FSK_QUAD - 1) / FSK_QUAD;
}

static uint32_t joint_track_count(const fsk_skeleton *skeleton) {
    return quad_count(skeleton->joint_count) * JOINT_PATHS;
}

fsk_track_range fsk_tracks_of_skeleton(const fsk_skeleton *skeleton) {
    return (fsk_track_range){0, joint_track_count(skeleton) + quad_count(skeleton->weight_count)};
}

fsk_track_range fsk_tracks_of_channel(const fsk_skeleton *skeleton, const fsk_channel *channel) {
    if (channel->path == FSK_PATH_WEIGHTS) {
        const uint32_t base = joint_track_count(skeleton);
        return (fsk_track_range){base + channel->target / FSK_QUAD,
                                 base + quad_count(channel->target + channel->weight_count)};
    }
    const uint32_t index = channel->target / FSK_QUAD * JOINT_PATHS + channel->path;
    return (fsk_track_range){index, index + 1};
}

static track track_at(const fsk_skeleton *skeleton, uint32_t index) {
    if (index >= joint_track_count(skeleton)) {
        const uint32_t weight = (index - joint_track_count(skeleton)) * FSK_QUAD;
        return (track){FSK_PATH_WEIGHTS, weight, skeleton->weights_offset + weight, 1};
    }
    static const uint32_t rows[] = {FSK_ROW_TRANSLATION, FSK_ROW_ROTATION, FSK_ROW_SCALE,
                                    FSK_JOINT_ROWS};
    const uint32_t path = index % JOINT_PATHS;
    const uint32_t joint = index / JOINT_PATHS * FSK_QUAD;
    return (track){(fsk_channel_path)path, joint,
                   fsk_block_offset(joint, FSK_JOINT_ROWS) + rows[path] * FSK_BLOCK,
                   rows[path + 1] - rows[path]};
}

static void widen_ranges(fsk_error_meter *error_meter, fsk_track_range tracks, bool is_first) {
    for (uint32_t index = tracks.first; index < tracks.end; index++) {
        const track current = track_at(error_meter->exact.skeleton, index);
        for (uint32_t row = 0; row < current.row_count; row++) {
            const uint32_t first = current.offset + row * FSK_BLOCK;
            for (uint32_t i = first; i < first + FSK_QUAD; i++) {
                const float value = error_meter->exact.values[i];
                error_meter->low[i] =
                    is_first || value < error_meter->low[i] ? value : error_meter->low[i];
                error_meter->high[i] =
                    is_first || value > error_meter->high[i] ? value : error_meter->high[i];
            }
        }
    }
}

/// Sorts the values of a strip's tracks into its lists. Before those exist, it only counts.
typedef struct sorter {
    const fsk_error_meter *error_meter;
    fsk_strip *strip;
    bool lists_adjacent; ///< A first pass lists the adjacent groups, and a second all else.
    uint32_t rotation_lanes, linear_lanes;
} sorter;

static float middle_of(const fsk_error_meter *error_meter, uint32_t offset) {
    return error_meter->low[offset] / 2 + error_meter->high[offset] / 2;
}

// These two fill the rest of the group as well, so that no lane of the last one is unset.
static void add_rotation(sorter *sort, uint32_t offset) {
    const uint32_t index = sort->rotation_lanes++;
    for (uint32_t lane = index % FSK_QUAD; sort->strip->keys && lane < FSK_QUAD; lane++) {
        sort->strip->rotations[index / FSK_QUAD].offsets[lane] = offset;
    }
}

static void add_linear(sorter *sort, uint32_t offset) {
    const uint32_t index = sort->linear_lanes++;
    const float half = sort->error_meter->high[offset] / 2 - sort->error_meter->low[offset] / 2;
    for (uint32_t lane = index % FSK_QUAD; sort->strip->keys && lane < FSK_QUAD; lane++) {
        fsk_linear_group *group = &sort->strip->linears[index / FSK_QUAD];
        group->offsets[lane] = offset;
        group->middle[lane] = middle_of(sort->error_meter, offset);
        group->step[lane] = half / ((float)FSK_KEY_ONE * (float)FSK_KEY_ONE);
    }
}

static void add_constant(sorter *sort, uint32_t offset, float negligible) {
    const float value = middle_of(sort->error_meter, offset);
    if (fabsf(value - sort->error_meter->exact.skeleton->rest->values[offset]) <= negligible / 2) {
        return;
    }
    if (sort->strip->keys) {
        sort->strip->constants[sort->strip->constant_count] = (fsk_constant){offset, value};
    }
    sort->strip->constant_count++;
}

/// Four rotations, or one row of anything else.
static void sort_quad(sorter *sort, track current, uint32_t offset, uint32_t row_count) {
    const fsk_error_meter *error_meter = sort->error_meter;
    float negligible[FSK_QUAD];
    bool moves[FSK_QUAD] = {0};
    int moving_count = 0;
    for (uint32_t lane = 0; lane < FSK_QUAD; lane++) {
        negligible[lane] =
            fsk_error_meter_negligible(error_meter, current.path, current.first_target + lane);
        for (uint32_t row = 0; row < row_count; row++) {
            const uint32_t i = offset + row * FSK_BLOCK + lane;
            moves[lane] |= error_meter->high[i] - error_meter->low[i] > negligible[lane];
        }
        moving_count += moves[lane];
    }
    const bool is_adjacent = moving_count >= FSK_QUAD - 1;
    for (uint32_t lane = 0; lane < FSK_QUAD && is_adjacent == sort->lists_adjacent; lane++) {
        const bool has_keys = is_adjacent || moves[lane];
        if (has_keys) {
            (current.path == FSK_PATH_ROTATION ? add_rotation : add_linear)(sort, offset + lane);
        }
        for (uint32_t row = 0; row < row_count && !has_keys; row++) {
            add_constant(sort, offset + row * FSK_BLOCK + lane, negligible[lane]);
        }
    }
}

static void sort_tracks(sorter *sort, fsk_track_range tracks) {
    for (uint32_t index = tracks.first; index < tracks.end; index++) {
        const track current = track_at(sort->error_meter->exact.skeleton, index);
        const uint32_t together = current.path == FSK_PATH_ROTATION ? current.row_count : 1;
        for (uint32_t row = 0; row < current.row_count; row += together) {
            sort_quad(sort, current, current.offset + row * FSK_BLOCK, together);
        }
    }
}

static void list_tracks(const fsk_error_meter *error_meter, fsk_track_range tracks,
                        fsk_strip *strip) {
    sorter sort = {.error_meter = error_meter, .strip = strip, .lists_adjacent = true};
    strip->constant_count = 0;
    sort_tracks(&sort, tracks);
    strip->adjacent_rotation_count = quad_count(sort.rotation_lanes);
    strip->adjacent_linear_count = quad_count(sort.linear_lanes);
    sort.lists_adjacent = false;
    sort_tracks(&sort, tracks);
    strip->rotation_count = quad_count(sort.rotation_lanes);
    strip->linear_count = quad_count(sort.linear_lanes);
    strip->keys_per_frame = (strip->rotation_count * 4 + strip->linear_count) * FSK_QUAD;
}

static size_t timing_bytes(const fsk_strip *strip) {
    return strip->times_s ? strip->frame_count * sizeof *strip->times_s
                          : (strip->span_count + 1) * sizeof *strip->span_frames;
}

static size_t size_bytes(const fsk_strip *strip) {
    return sizeof *strip + strip->constant_count * sizeof *strip->constants +
           strip->linear_count * sizeof *strip->linears +
           strip->rotation_count * sizeof *strip->rotations + timing_bytes(strip) +
           (size_t)strip->frame_count * strip->keys_per_frame * sizeof *strip->keys;
}

static fsk_strip *allocate(const fsk_strip *counted, const fsk_allocator *allocator) {
    fsk_strip *strip = fsk_alloc(allocator, size_bytes(counted));
    if (!strip) {
        return NULL;
    }
    *strip = *counted;
    strip->constants = (fsk_constant *)(strip + 1);
    strip->linears = (fsk_linear_group *)(strip->constants + strip->constant_count);
    strip->rotations = (fsk_rotation_group *)(strip->linears + strip->linear_count);
    void *timing = strip->rotations + strip->rotation_count;
    if (counted->times_s) {
        strip->times_s = memcpy(timing, counted->times_s, timing_bytes(strip));
    } else {
        strip->span_frames = memcpy(timing, counted->span_frames, timing_bytes(strip));
    }
    strip->keys = (int16_t *)timing + timing_bytes(strip) / sizeof *strip->keys;
    return strip;
}

/// NaN, from a value that does not vary or that overflowed, gives 0.
static int16_t to_key(float unit) {
    if (fabsf(unit) < 1) {
        return (int16_t)(unit * (float)FSK_KEY_ONE + copysignf(0.5f, unit));
    }
    return (int16_t)(FSK_KEY_ONE * ((unit > 0) - (unit < 0)));
}

/// Gives each quaternion the sign closest to the previous frame's, so sampling needs no sign test.
static void write_rotations(const float *values, const fsk_rotation_group *group,
                            const int16_t *previous, int16_t *keys) {
    for (int lane = 0; lane < FSK_QUAD; lane++) {
        const float *first = values + group->offsets[lane];
        float cosine = 0;
        for (int i = 0; previous && i < 4; i++) {
            cosine += first[i * FSK_BLOCK] * (float)previous[i * FSK_QUAD + lane];
        }
        for (int i = 0; i < 4; i++) {
            keys[i * FSK_QUAD + lane] = to_key(first[i * FSK_BLOCK] * copysignf(1, cosine));
        }
    }
}

static void write_frame(fsk_strip *strip, uint32_t frame, const float *values) {
    const size_t frame_size = strip->keys_per_frame;
    int16_t *keys = strip->keys + frame * frame_size;
    for (uint32_t i = 0; i < strip->rotation_count; i++, keys += 4 * FSK_QUAD) {
        write_rotations(values, &strip->rotations[i], frame ? keys - frame_size : NULL, keys);
    }
    for (uint32_t i = 0; i < strip->linear_count; i++, keys += FSK_QUAD) {
        const fsk_linear_group *linear = &strip->linears[i];
        for (uint32_t lane = 0; lane < FSK_QUAD; lane++) {
            const float half = linear->step[lane] * ((float)FSK_KEY_ONE * (float)FSK_KEY_ONE);
            keys[lane] = to_key((values[linear->offsets[lane]] - linear->middle[lane]) / half);
        }
    }
}

uint64_t fsk_strip_frame_work(const fsk_curves *curves, fsk_track_range tracks) {
    return 2 * (fsk_curves_work(curves) + 64 * (uint64_t)(tracks.end - tracks.first));
}

fsk_strip *fsk_strip_create(const fsk_curves *curves, fsk_track_range tracks,
                            const fsk_frame_times *frame_times, fsk_error_meter *error_meter,
                            const fsk_allocator *allocator) {
    fsk_meter *meter = fsk_meter_of(allocator);
    const uint64_t frame_work = fsk_strip_frame_work(curves, tracks) / 2;
    for (uint32_t frame = 0; frame < frame_times->count && fsk_meter_advance(meter, frame_work);
         frame++) {
        fsk_curves_apply(curves, frame_times->times_s[frame], &error_meter->exact);
        widen_ranges(error_meter, tracks, frame == 0);
    }

    const uint32_t last = frame_times->count - 1;
    const fsk_spans *spans = &frame_times->spans;
    fsk_strip counted = {
        .frame_count = frame_times->count,
        .times_s = spans->count ? NULL : frame_times->times_s,
        .span_frames = spans->first_frames,
        .span_count = spans->count,
        .last_tick = (int32_t)spans->key_interval_count * FSK_FRAME_TICKS - 1,
        .start_s = frame_times->times_s[0],
        .ticks_per_s = spans->count ? (float)((double)FSK_SPAN_TICKS / spans->length_s) : 0,
    };
    list_tracks(error_meter, tracks, &counted);
    fsk_strip *strip = allocate(&counted, allocator);
    if (strip) {
        list_tracks(error_meter, tracks, strip);
        for (uint32_t frame = 0; frame <= last && fsk_meter_advance(meter, frame_work); frame++) {
            fsk_curves_apply(curves, frame_times->times_s[frame], &error_meter->exact);
            write_frame(strip, frame, error_meter->exact.values);
        }
    }
    return strip;
}

uint64_t fsk_strips_layout_id(const fsk_strip *strips) {
    uint64_t id = 0;
    for (; strips; strips = strips->next) {
        id = fsk_hash(id, strips->constants, strips->constant_count * sizeof *strips->constants);
        id = fsk_hash(id, strips->rotations, strips->rotation_count * sizeof *strips->rotations);
        for (uint32_t i = 0; i < strips->linear_count; i++) {
            id = fsk_hash(id, strips->linears[i].offsets, sizeof strips->linears->offsets);
        }
    }
    return id;
}

static bool is_scale(const fsk_skeleton *skeleton, uint32_t offset) {
    return offset < skeleton->weights_offset &&
           offset / FSK_BLOCK % FSK_JOINT_ROWS >= FSK_ROW_SCALE;
}

bool fsk_strips_keep_scales(const fsk_strip *strips, const fsk_skeleton *skeleton) {
    bool changes = false;
    for (; strips; strips = strips->next) {
        for (uint32_t i = 0; i < strips->constant_count; i++) {
            changes |= is_scale(skeleton, strips->constants[i].offset);
        }
        for (uint32_t i = 0; i < strips->linear_count * FSK_QUAD; i++) {
            changes |= is_scale(skeleton, strips->linears[i / FSK_QUAD].offsets[i % FSK_QUAD]);
        }
    }
    return !changes;
}

void fsk_strips_write_constants(const fsk_strip *strips, uint32_t first_offset, fsk_pose *pose) {
    const fsk_skeleton *skeleton = pose->skeleton;
    float *values = pose->values;
    memcpy(values + first_offset, skeleton->rest->values + first_offset,
           (skeleton->value_count - first_offset) * sizeof *values);
    for (; strips; strips = strips->next) {
        const fsk_constant *first = strips->constants;
        for (const fsk_constant *end = first + strips->constant_count;
             end != first && end[-1].offset >= first_offset; end--) {
            values[end[-1].offset] = end[-1].value;
        }
    }
}

size_t fsk_strips_size_bytes(const fsk_strip *strips) {
    size_t total = 0;
    for (; strips; strips = strips->next) {
        total += size_bytes(strips);
    }
    return total;
}

void fsk_strips_destroy(fsk_strip *strips, const fsk_allocator *allocator) {
    while (strips) {
        fsk_strip *next = strips->next;
        fsk_free(allocator, strips);
        strips = next;
    }
}
