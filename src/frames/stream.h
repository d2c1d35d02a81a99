// Plays a frame set for one player. It hands out resident frames, has a worker decode the others
// ahead of time, and spreads the uploads of both over several updates.
#pragma once

#include "frames/frame_set.h"
#include "frames/worker.h"

typedef struct fsk_stream fsk_stream;

/// What keeps a frame set alive. The stream releases it when it ends, or fails to be created.
typedef struct fsk_frame_owner {
    void *object;
    void (*release)(void *object);
    size_t size_bytes; ///< A large one is released on the worker's thread.
} fsk_frame_owner;

/// A stream `on_demand` decodes nothing ahead and needs no thread; update it with `blocking`.
/// Any thread.
fsk_result fsk_stream_create(const fsk_frame_set *set, fsk_frame_owner owner, fsk_worker *worker,
                             bool on_demand, const fsk_allocator *allocator, fsk_stream **stream);

/// Drops the player's reference, without waiting for the worker. Any thread. Accepts NULL.
void fsk_stream_close(fsk_stream *stream);

/// One frame that an update wants to draw. A triggered node may want one for each face.
typedef struct fsk_frame_request {
    int node;
    int index; ///< If this frame is late or broken, replaced by that of the frame given instead.
    const fsk_frame *frame; ///< The answer: never NULL, and valid until the next update.
    /// How far the node's clock is through this frame, from 0 to 1. It helps to predict which
    /// frames a slow camera will skip.
    float fraction;
} fsk_frame_request;

/// Answers the requests, sets the worker to decode what follows them, and lets `upload_bytes` more
/// come due. With `blocking`, every answer is exact and all rows are due. A stream that is waiting
/// to replace another is updated with no requests. Returns what is left of `upload_bytes`.
size_t fsk_stream_update(fsk_stream *stream, fsk_frame_request *requests, size_t count,
                         size_t upload_bytes, bool blocking);

/// Whether all rows of the frame set's textures have come due.
bool fsk_stream_is_ready(const fsk_stream *stream);

/// Takes the oldest failure to read or decode a frame, or returns false. A frame that
/// failed is tried again later, but is reported only once.
bool fsk_stream_poll_failure(fsk_stream *stream, int *node, fsk_error *error);

enum {
    FSK_MAX_CACHE_ENTRIES = 512 ///< Streamed frames that are decoded at one time, in all nodes.
};

/// Keeps a stream, its owner and the pixels that a draw list points to alive and unchanged.
typedef struct fsk_stream_pin {
    fsk_stream *stream;
    uint64_t entries[FSK_MAX_CACHE_ENTRIES / 64];
} fsk_stream_pin;

/// The same for the stream's whole life.
size_t fsk_stream_texture_count(const fsk_stream *stream);

/// Describes all textures as of the last update. A list that is never rebuilt, such as a photo's,
/// must not stop the stream for good.
fsk_stream_pin fsk_stream_pin_textures(fsk_stream *stream, fsk_draw_texture *textures);

/// Any thread. Accepts a zeroed pin, and leaves one.
void fsk_stream_unpin(fsk_stream_pin *pin);

typedef struct fsk_stream_usage {
    size_t cpu_bytes, gpu_bytes; ///< Of its cache entries and scratch.
    uint64_t frames_shown, frames_late;
} fsk_stream_usage;

fsk_stream_usage fsk_stream_get_usage(fsk_stream *stream);

/// As fsk_player_trim.
void fsk_stream_trim(fsk_stream *stream);
