// Fills and frees a stream's entries: the worker's job, and the frame loop's when it is blocking.
#include "frames/stream_state.h"

#include "core/hash.h"

#include <string.h>

enum {
    LONGEST_READ_WAIT_UPDATES = 16, ///< The wait starts at 2, and doubles.
    DECODE_WAIT_UPDATES = 64,
    MAX_DECODE_FAILURES = 3,
};

static bool is_unneeded(const fsk_cache_entry *entry) {
    return entry->cache && !entry->busy && !entry->shown && !entry->wanted && entry->pins == 0;
}

static fsk_cache_entry *find_unused(const fsk_stream *stream) {
    for (int i = 0; i < stream->entry_count; i++) {
        if (!stream->entries[i].cache) {
            return &stream->entries[i];
        }
    }
    return NULL;
}

fsk_cache_entry *fsk_stream_claim_entry(fsk_stream *stream, fsk_frame_cache *cache) {
    fsk_cache_entry *entry = find_unused(stream);
    if (entry) {
        entry->cache = cache;
        entry->index = FSK_FRAME_ABSENT;
        cache->owned++;
    }
    return entry;
}

static void empty_entry(fsk_cache_entry *entry) {
    if (entry->index != FSK_FRAME_ABSENT) {
        entry->cache->entry_of[entry->index] = FSK_FRAME_ABSENT;
        entry->index = FSK_FRAME_ABSENT;
    }
}

// Returns the entry's memory, for the caller to free without the lock.
static uint8_t *release_entry(fsk_cache_entry *entry) {
    uint8_t *pixels = entry->image.pixels;
    empty_entry(entry);
    entry->cache->owned -= !entry->abandoned;
    *entry = (fsk_cache_entry){0};
    return pixels;
}

static fsk_cache_entry *find_surplus(const fsk_stream *stream) {
    for (int i = 0; i < stream->entry_count; i++) {
        fsk_cache_entry *entry = &stream->entries[i];
        if (is_unneeded(entry) && (entry->abandoned || entry->cache->owned > entry->cache->quota)) {
            return entry;
        }
    }
    return NULL;
}

bool fsk_stream_free_surplus(fsk_stream *stream) {
    fsk_cache_entry *entry = find_surplus(stream);
    if (entry) {
        uint8_t *pixels = release_entry(entry);
        fsk_worker_unlock(stream->client.worker);
        fsk_free(&stream->arena.allocator, pixels);
        fsk_worker_lock(stream->client.worker);
    }
    return entry != NULL;
}

static fsk_cache_entry *find_unneeded(fsk_stream *stream, const fsk_frame_cache *cache) {
    for (fsk_cache_entry *entry = stream->entries; entry < stream->entries + stream->entry_count;
         entry++) {
        if (entry->cache == cache && is_unneeded(entry) && !entry->abandoned) {
            return entry;
        }
    }
    return NULL;
}

// Runs without the lock, on a copy of the entry.
static fsk_result fill(const fsk_stream *stream, int index, fsk_cache_entry *entry,
                       fsk_error *error) {
    const fsk_sequence *sequence = entry->cache->sequence;
    if (!entry->image.pixels) {
        entry->image.pixels = fsk_alloc(&stream->arena.allocator, sequence->entry_bytes);
        if (!entry->image.pixels) {
            return FSK_FAIL_MEMORY(error);
        }
    }
    fsk_decoded decoded;
    FSK_TRY(fsk_sequence_decode(sequence, index, stream->set->source, stream->set->limits,
                                stream->scratch, &decoded, error));
    fsk_cells cells;
    const fsk_extent block = fsk_cells_lay_out(&decoded.trimmed, &cells);
    entry->image.width_px = block.width_px;
    entry->image.height_px = block.height_px;
    memset(entry->image.pixels, 0, fsk_extent_bytes(block));
    entry->frame = fsk_cells_paint(&decoded.trimmed, &cells, &entry->image);
    entry->generation = fsk_hash(decoded.file_hash, &entry->frame, sizeof entry->frame);
    return FSK_OK;
}

// An unreadable file may become readable at any time, and trying costs little. A corrupt file
// becomes valid only if it was being written, so it gets only a few tries.
static uint64_t count_failure(fsk_frame_failures *failures, fsk_result code, uint64_t update) {
    if (code == FSK_ERROR_FILE) {
        if ((1 << failures->read_failures) < LONGEST_READ_WAIT_UPDATES) {
            failures->read_failures++;
        }
        return update + (1U << failures->read_failures);
    }
    return ++failures->decode_failures < MAX_DECODE_FAILURES ? update + DECODE_WAIT_UPDATES
                                                             : UINT64_MAX;
}

// If the queue is full, the failure is not recorded. It then happens again, and is reported then.
static void record_failure(fsk_stream *stream, fsk_frame_cache *cache, int index,
                           const fsk_error *error) {
    fsk_frame_failures *failures = &cache->frame_failures[index];
    bool is_reported = failures->read_failures > 0 || failures->decode_failures > 0;
    if (!is_reported && stream->failure_count < FSK_MAX_FAILURES) {
        stream->failures[stream->failure_count++] = (fsk_failure){cache->node, *error};
        is_reported = true;
    }
    if (is_reported && error->code != FSK_ERROR_MEMORY) {
        cache->entry_of[index] = FSK_FRAME_BROKEN;
        failures->retry_update = count_failure(failures, error->code, stream->update_count);
    } else {
        stream->paused = true;
    }
}

void fsk_stream_retry_if_due(const fsk_stream *stream, fsk_frame_cache *cache, int index) {
    if (cache->entry_of[index] == FSK_FRAME_BROKEN &&
        stream->update_count >= cache->frame_failures[index].retry_update) {
        cache->entry_of[index] = FSK_FRAME_ABSENT;
    }
}

static void decode_into(fsk_stream *stream, fsk_cache_entry *entry, int index) {
    fsk_frame_cache *cache = entry->cache;
    empty_entry(entry);
    entry->busy = stream->decoding = true;
    fsk_cache_entry filled = *entry;
    fsk_error error;

    fsk_worker_unlock(stream->client.worker);
    const fsk_result result = fill(stream, index, &filled, &error);
    fsk_worker_lock(stream->client.worker);

    entry->busy = stream->decoding = false;
    entry->image = filled.image;
    if (result == FSK_OK) {
        const int number = (int)(entry - stream->entries);
        entry->index = index;
        entry->frame = filled.frame;
        entry->frame.texture = (int)stream->set->texture_count + number;
        entry->generation = filled.generation;
        // Keep it until the next update. Even a late frame is newer than the one being shown.
        entry->wanted = true;
        cache->entry_of[index] = (int16_t)number;
    } else {
        record_failure(stream, cache, index, &error);
        if (!entry->image.pixels) {
            release_entry(entry);
        }
    }
    fsk_worker_notify(stream->client.worker);
}

void fsk_stream_decode_now(fsk_stream *stream, fsk_frame_cache *cache, int index) {
    fsk_cache_entry *entry = find_unneeded(stream, cache);
    entry = entry ? entry : fsk_stream_claim_entry(stream, cache);
    if (entry) {
        decode_into(stream, entry, index);
        return;
    }
    fsk_error error;
    fsk_error_set(&error, FSK_ERROR_MEMORY,
                  "no memory for another frame; destroy the draw lists that are no longer used");
    record_failure(stream, cache, index, &error);
}

static const fsk_decode_request *first_open_request(const fsk_frame_cache *cache) {
    for (int i = 0; cache && i < cache->decode_request_count; i++) {
        if (cache->entry_of[cache->decode_requests[i].frame] == FSK_FRAME_ABSENT) {
            return &cache->decode_requests[i];
        }
    }
    return NULL;
}

typedef struct next_work {
    int deadline_ms; ///< Or FSK_NO_WORK.
    fsk_frame_cache *cache;
    int frame;
} next_work;

// The request that is needed first, of those that have an entry to go into.
static next_work find_work(fsk_stream *stream) {
    next_work best = {.deadline_ms = FSK_NO_WORK};
    for (int node = 0; node < stream->set->use_count; node++) {
        fsk_frame_cache *cache = stream->caches[node];
        const fsk_decode_request *request = first_open_request(cache);
        const int deadline_ms =
            request ? request->urgency * stream->set->uses[node].frame_duration_ms : FSK_NO_WORK;
        if (request && deadline_ms < best.deadline_ms &&
            ((cache->owned < cache->quota && find_unused(stream)) ||
             find_unneeded(stream, cache))) {
            best = (next_work){deadline_ms, cache, request->frame};
        }
    }
    return best;
}

int fsk_stream_deadline(fsk_worker_client *client) {
    fsk_stream *stream = (fsk_stream *)client;
    if (stream->paused || stream->decoding) {
        return FSK_NO_WORK;
    }
    return find_surplus(stream) ? 0 : find_work(stream).deadline_ms;
}

void fsk_stream_work(fsk_worker_client *client) {
    fsk_stream *stream = (fsk_stream *)client;
    const next_work next = find_work(stream);
    if (!fsk_stream_free_surplus(stream) && next.cache) {
        fsk_stream_decode_now(stream, next.cache, next.frame);
    }
}
