// A track is a tracker's recorded output, as JSON; docs/tool.md has the format.
#pragma once

#include <facesticker/tracking.h>

#define TRACK_MAX_TIME_MS 1e14 ///< Large enough for milliseconds since 1970.

typedef struct track {
    int width_px, height_px; ///< Of the whole upright picture.
    fsk_tracking *frames;    ///< Each is ready for fsk_player_submit_faces.
    size_t frame_count;      ///< At least 1.
    struct fsk_arena *arena; ///< Owns the frames and all that they point to.
} track;

fsk_result track_read(const char *path, track *loaded, fsk_error *error);

/// Accepts a zeroed track, and zeroes it.
void track_destroy(track *loaded);
