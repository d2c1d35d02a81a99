// What the parts of a stream share. The worker's lock guards all that changes.
// A streamed node has a cache of a few decoded frames. Each update lists the frames to decode next,
// and the worker decodes the most urgent one into an entry that is no longer needed.
#pragma once

#include "core/error.h"
#include "core/memory.h"
#include "frames/stream.h"

#include <facesticker/tracking.h>

enum {
    FSK_MAX_DECODE_REQUESTS = 4 * FSK_MAX_FACES,
    FSK_MAX_FAILURES = 4,
    /// An entry that only old draw lists have used for this many updates is replaced by a new one.
    FSK_UPDATES_TO_ABANDON = 4,
    FSK_FRAME_ABSENT = -1,
    FSK_FRAME_BROKEN = -2,
};

typedef struct fsk_decode_request {
    int frame;
    int urgency; ///< Zero for a frame that is due, one for the next, and so on.
} fsk_decode_request;

/// How a frame has failed so far.
typedef struct fsk_frame_failures {
    uint64_t retry_update; ///< While it is broken: the update from which it may be tried again.
    uint8_t read_failures; ///< Counts up to a few, and sets the wait.
    uint8_t decode_failures;
} fsk_frame_failures;

typedef struct fsk_frame_cache {
    int node;
    const fsk_sequence *sequence;
    int quota; ///< How many entries it may own, not counting abandoned ones.
    int owned;
    int16_t *entry_of; ///< By frame: its entry once decoded, FSK_FRAME_ABSENT or FSK_FRAME_BROKEN.
    fsk_frame_failures *frame_failures; ///< By frame.
    fsk_decode_request decode_requests[FSK_MAX_DECODE_REQUESTS];
    int decode_request_count;

    int due[FSK_MAX_FACES]; ///< The different frames that the last update asked for.
    float fractions[FSK_MAX_FACES];
    int due_count;
    float position;    ///< Of the first of them, in frames.
    float step;        ///< How many frames an update has been moving on.
    bool showed_first; ///< The last update gave the resident first frame, or nothing.
    int shown_count;
} fsk_frame_cache;

typedef struct fsk_cache_entry {
    fsk_frame_cache *cache; ///< NULL while it has no memory.
    int index;              ///< Of the frame that it holds, or FSK_FRAME_ABSENT.
    bool busy;              ///< Being filled, without the lock.
    bool shown, wanted;
    bool abandoned;
    int pins, idle_updates;
    fsk_image image;
    fsk_frame frame;
    uint64_t generation;
    fsk_draw_texture described; ///< As of the last update.
} fsk_cache_entry;

typedef struct fsk_failure {
    int node;
    fsk_error error;
} fsk_failure;

struct fsk_stream {
    fsk_worker_client client;
    fsk_arena arena;
    const fsk_frame_set *set;
    fsk_frame_owner owner;
    size_t textures_due; ///< How many of the set's textures are due in full,
    int rows_due;        ///< and how many rows of the next.

    fsk_frame_cache *caches[FSK_MAX_NODES]; ///< NULL for a node that does not stream.
    fsk_cache_entry *entries;
    int entry_count;
    uint8_t *scratch;
    bool decoding; ///< A thread is using the scratch.
    bool paused;   ///< The worker skips it: until the next update, or always once it is closed.

    fsk_failure *failures;
    int failure_count;
    uint64_t update_count;
    uint64_t frames_shown, frames_late;
};

/// Gives an unused entry to a cache; it still needs its memory.
fsk_cache_entry *fsk_stream_claim_entry(fsk_stream *stream, fsk_frame_cache *cache);

/// Makes a broken frame absent again if its wait is over.
void fsk_stream_retry_if_due(const fsk_stream *stream, fsk_frame_cache *cache, int index);

/// Decodes a frame now, beyond the quota if it must. Drops the lock meanwhile, as do the next two.
void fsk_stream_decode_now(fsk_stream *stream, fsk_frame_cache *cache, int index);

/// Frees one entry that is over its cache's quota, or returns false.
bool fsk_stream_free_surplus(fsk_stream *stream);

/// The two functions of a worker's client.
int fsk_stream_deadline(fsk_worker_client *client);
void fsk_stream_work(fsk_worker_client *client);

/// Lists what to decode next for a cache, and marks the entries that hold it already.
void fsk_stream_plan_decoding(fsk_stream *stream, fsk_frame_cache *cache);

/// Makes rows of the set's textures due, and takes their size from `upload_bytes`.
void fsk_stream_upload_resident(fsk_stream *stream, size_t *upload_bytes);

/// The same for the entries that are shown and, unless `blocking`, for those shown next.
void fsk_stream_upload_entries(fsk_stream *stream, size_t *upload_bytes, bool blocking);

/// The entry that holds this frame, or NULL.
static inline fsk_cache_entry *fsk_stream_entry(const fsk_stream *stream,
                                                const fsk_frame_cache *cache, int index) {
    return cache->entry_of[index] >= 0 ? &stream->entries[cache->entry_of[index]] : NULL;
}
