// Turns authored channels into the 16-bit frames of one strip.
#pragma once

#include "anim/error_meter.h"
#include "anim/frame_times.h"

/// A track is one property of four joints, or four morph weights. A strip holds a range of them.
typedef struct fsk_track_range {
    uint32_t first;
    uint32_t end;
} fsk_track_range;

fsk_track_range fsk_tracks_of_skeleton(const fsk_skeleton *skeleton);
fsk_track_range fsk_tracks_of_channel(const fsk_skeleton *skeleton, const fsk_channel *channel);

/// Roughly what making one frame of a strip takes, in the steps of FSK_MAX_WORK.
uint64_t fsk_strip_frame_work(const fsk_curves *curves, fsk_track_range tracks);

/// One allocation, or NULL when out of memory. It is unfinished if the allocator's meter has
/// stopped. `curves` need be only those that move the tracks.
/// The error meter's exact pose must be at rest wherever the clip moves nothing.
fsk_strip *fsk_strip_create(const fsk_curves *curves, fsk_track_range tracks,
                            const fsk_frame_times *frame_times, fsk_error_meter *error_meter,
                            const fsk_allocator *allocator);

// These functions work on a whole list of strips.

/// Equal for clips that move the same values, and hold the others at the same constants. Never 0.
uint64_t fsk_strips_layout_id(const fsk_strip *strips);

/// Whether every joint keeps its rest scale.
bool fsk_strips_keep_scales(const fsk_strip *strips, const fsk_skeleton *skeleton);

/// `first_offset` is 0 for all constant values, or that of the morph weights for those alone.
void fsk_strips_write_constants(const fsk_strip *strips, uint32_t first_offset, fsk_pose *pose);

size_t fsk_strips_size_bytes(const fsk_strip *strips);
void fsk_strips_destroy(fsk_strip *strips, const fsk_allocator *allocator);
