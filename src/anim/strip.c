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

static bool rows_move(const fsk_error_meter *error_meter, track current, uint32_t offset,
                      uint32_t row_count) {
    for (uint32_t lane = 0; lane < FSK_QUAD; lane++) {
        const float negligible =
            fsk_error_meter_negligible(error_meter, current.path, current.first_target + lane);
        for (uint32_t row = 0; row < row_count; row++) {
            const uint32_t i = offset + row * FSK_BLOCK + lane;
            if (error_meter->high[i] - error_meter->low[i] > negligible) {
                return true;
            }
        }
    }
    return false;
}

static fsk_linear_quad fit_linear(const fsk_error_meter *error_meter, uint32_t offset) {
    fsk_linear_quad linear = {.offset = offset};
    for (uint32_t lane = 0; lane < FSK_QUAD; lane++) {
        const float half =
            error_meter->high[offset + lane] / 2 - error_meter->low[offset + lane] / 2;
        linear.middle[lane] = error_meter->low[offset + lane] + half;
        linear.step[lane] = half / ((float)FSK_KEY_ONE * (float)FSK_KEY_ONE);
    }
    return linear;
}

/// Sorts a track's rows into the strip's three lists. Before those exist, it only counts.
static void list_track(const fsk_error_meter *error_meter, track current, fsk_strip *strip) {
    const bool writes = strip->keys;
    if (current.path == FSK_PATH_ROTATION &&
        rows_move(error_meter, current, current.offset, current.row_count)) {
        if (writes) {
            strip->rotation_offsets[strip->rotation_count] = current.offset;
        }
        strip->rotation_count++;
        return;
    }
    for (uint32_t row = 0; row < current.row_count; row++) {
        const fsk_linear_quad linear = fit_linear(error_meter, current.offset + row * FSK_BLOCK);
        const bool moves = rows_move(error_meter, current, linear.offset, 1);
        if (writes && moves) {
            strip->linears[strip->linear_count] = linear;
        } else if (writes) {
            fsk_constant_quad *constant = &strip->constants[strip->constant_count];
            memcpy(constant->values, linear.middle, sizeof constant->values);
            constant->offset = linear.offset;
        }
        strip->linear_count += moves;
        strip->constant_count += !moves;
    }
}

static void list_tracks(const fsk_error_meter *error_meter, fsk_track_range tracks,
                        fsk_strip *strip) {
    strip->constant_count = strip->linear_count = strip->rotation_count = 0;
    for (uint32_t index = tracks.first; index < tracks.end; index++) {
        list_track(error_meter, track_at(error_meter->exact.skeleton, index), strip);
    }
    strip->keys_per_frame = (strip->rotation_count * 4 + strip->linear_count) * FSK_QUAD;
}

static size_t size_bytes(const fsk_strip *strip) {
    return sizeof *strip + strip->constant_count * sizeof *strip->constants +
           strip->linear_count * sizeof *strip->linears +
           strip->rotation_count * sizeof *strip->rotation_offsets +
           (strip->times_s ? strip->frame_count * sizeof *strip->times_s : 0) +
           (size_t)strip->frame_count * strip->keys_per_frame * sizeof *strip->keys;
}

static fsk_strip *allocate(const fsk_strip *counted, const fsk_allocator *allocator) {
    fsk_strip *strip = fsk_alloc(allocator, size_bytes(counted));
    if (!strip) {
        return NULL;
    }
    *strip = *counted;
    strip->constants = (fsk_constant_quad *)(strip + 1);
    strip->linears = (fsk_linear_quad *)(strip->constants + strip->constant_count);
    strip->rotation_offsets = (uint32_t *)(strip->linears + strip->linear_count);
    float *after = (float *)(strip->rotation_offsets + strip->rotation_count);
    if (counted->times_s) {
        strip->times_s = memcpy(after, counted->times_s, strip->frame_count * sizeof *after);
        after += strip->frame_count;
    }
    strip->keys = (int16_t *)after;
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
static void write_rotations(const float *first, const int16_t *previous, int16_t *keys) {
    for (int lane = 0; lane < FSK_QUAD; lane++) {
        float cosine = 0;
        for (int i = 0; previous && i < 4; i++) {
            cosine += first[i * FSK_BLOCK + lane] * (float)previous[i * FSK_QUAD + lane];
        }
        for (int i = 0; i < 4; i++) {
            keys[i * FSK_QUAD + lane] = to_key(first[i * FSK_BLOCK + lane] * copysignf(1, cosine));
        }
    }
}

static void write_frame(fsk_strip *strip, uint32_t frame, const float *values) {
    const size_t frame_size = strip->keys_per_frame;
    int16_t *keys = strip->keys + frame * frame_size;
    for (uint32_t i = 0; i < strip->rotation_count; i++, keys += 4 * FSK_QUAD) {
        write_rotations(values + strip->rotation_offsets[i], frame ? keys - frame_size : NULL,
                        keys);
    }
    for (uint32_t i = 0; i < strip->linear_count; i++, keys += FSK_QUAD) {
        const fsk_linear_quad *linear = &strip->linears[i];
        for (uint32_t lane = 0; lane < FSK_QUAD; lane++) {
            const float half = linear->step[lane] * ((float)FSK_KEY_ONE * (float)FSK_KEY_ONE);
            keys[lane] = to_key((values[linear->offset + lane] - linear->middle[lane]) / half);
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
    fsk_strip counted = {
        .frame_count = frame_times->count,
        .start_s = frame_times->times_s[0],
        .ticks_per_s = (float)last * (float)FSK_FRAME_TICKS /
                       (frame_times->times_s[last] - frame_times->times_s[0]),
        .times_s = frame_times->uniform ? NULL : frame_times->times_s,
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

uint64_t fsk_strips_constants_id(const fsk_strip *strips) {
    uint64_t id = 0;
    for (; strips; strips = strips->next) {
        id = fsk_hash(id, strips->constants, strips->constant_count * sizeof *strips->constants);
    }
    return id;
}

void fsk_strips_write_constants(const fsk_strip *strips, uint32_t first_offset, float *values) {
    for (; strips; strips = strips->next) {
        const fsk_constant_quad *first = strips->constants;
        const fsk_constant_quad *constant = first + strips->constant_count;
        while (constant != first && constant[-1].offset >= first_offset) {
            constant--;
            memcpy(values + constant->offset, constant->values, sizeof constant->values);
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
