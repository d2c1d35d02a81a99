// One update of a stream: gives each request the best frame that is decoded.
#include "frames/stream_state.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST_STEP_FRAMES = 16, ///< A longer step is a jump in time, and is not used to predict.
};

static int frames_between(const fsk_frame_cache *cache, int earlier, int later) {
    return (later - earlier + cache->sequence->count) % cache->sequence->count;
}

static void show(fsk_cache_entry *entry) {
    entry->cache->shown_count += !entry->shown;
    entry->shown = true;
}

// With more faces than entries, one entry must stay free to decode into, or no frame would change.
static bool may_show(const fsk_cache_entry *entry, bool blocking) {
    const fsk_frame_cache *cache = entry->cache;
    return entry->shown || blocking || cache->shown_count + 1 < cache->quota ||
           cache->quota == cache->sequence->count - 1;
}

// The decoded frame that is least behind the one asked for. NULL stands for the first frame.
static fsk_cache_entry *nearest(fsk_stream *stream, const fsk_frame_cache *cache, int index,
                                bool blocking) {
    fsk_cache_entry *best = fsk_stream_entry(stream, cache, index);
    if (index == 0 || (best && may_show(best, blocking))) {
        return best;
    }
    best = NULL;
    int least = cache->showed_first ? index : INT_MAX;
    for (fsk_cache_entry *entry = stream->entries; entry < stream->entries + stream->entry_count;
         entry++) {
        if (entry->cache == cache && entry->index != FSK_FRAME_ABSENT &&
            may_show(entry, blocking) && frames_between(cache, entry->index, index) < least) {
            best = entry;
            least = frames_between(cache, entry->index, index);
        }
    }
    return best;
}

// Decodes this frame or, if it is broken, the last good one before it. Returns its index.
static int make_exact(fsk_stream *stream, fsk_frame_cache *cache, int index) {
    for (; index > 0; index--) {
        if (cache->entry_of[index] == FSK_FRAME_ABSENT) {
            fsk_stream_decode_now(stream, cache, index);
        }
        if (cache->entry_of[index] != FSK_FRAME_BROKEN) {
            break;
        }
    }
    return index;
}

static bool contains(const int *values, int count, int value) {
    while (count > 0 && values[count - 1] != value) {
        count--;
    }
    return count > 0;
}

static void learn_step(fsk_frame_cache *cache, bool was_playing) {
    const float position = (float)cache->due[0] + cache->fractions[0];
    const float count = (float)cache->sequence->count;
    const float step = fmodf(position - cache->position + count, count);
    if (was_playing && step <= (float)LONGEST_STEP_FRAMES) {
        cache->step += (step - cache->step) / 8;
    }
    cache->position = position;
}

static void answer_requests(fsk_stream *stream, fsk_frame_cache *cache, fsk_frame_request *requests,
                            size_t count, bool blocking) {
    int due_before[FSK_MAX_FACES];
    memcpy(due_before, cache->due, sizeof due_before);
    const int count_before = cache->due_count;
    cache->due_count = 0;
    bool showed_first = false;

    for (size_t i = 0; i < count; i++) {
        fsk_frame_request *request = &requests[i];
        if (request->node != cache->node) {
            continue;
        }
        const int asked = request->index;
        fsk_stream_retry_if_due(stream, cache, asked);
        fsk_cache_entry *entry =
            nearest(stream, cache, blocking ? make_exact(stream, cache, asked) : asked, blocking);
        if (entry) {
            show(entry);
        }
        showed_first |= !entry;
        request->index = entry ? entry->index : 0;
        request->frame = entry ? &entry->frame : cache->sequence->frames[0].resident;

        if (!contains(cache->due, cache->due_count, asked) && cache->due_count < FSK_MAX_FACES) {
            cache->fractions[cache->due_count] = request->fraction;
            cache->due[cache->due_count++] = asked;
            if (!contains(due_before, count_before, asked)) {
                stream->frames_shown++;
                stream->frames_late +=
                    request->index != asked && cache->entry_of[asked] != FSK_FRAME_BROKEN;
            }
        }
    }
    cache->showed_first = showed_first || cache->due_count == 0;
    if (cache->due_count > 0) {
        learn_step(cache, count_before > 0);
    }
}

static void update_caches(fsk_stream *stream, fsk_frame_request *requests, size_t count,
                          size_t *upload_bytes, bool blocking) {
    const int node_count = stream->set->use_count;
    stream->paused = true;
    stream->update_count++;
    while (blocking && stream->decoding) {
        fsk_worker_wait(stream->client.worker);
    }
    for (int i = 0; i < stream->entry_count; i++) {
        stream->entries[i].shown = stream->entries[i].wanted = false;
    }
    // Decoding for one request must not evict the frame of a later one.
    for (size_t i = 0; blocking && i < count; i++) {
        const fsk_frame_cache *cache = stream->caches[requests[i].node];
        fsk_cache_entry *entry = cache ? fsk_stream_entry(stream, cache, requests[i].index) : NULL;
        if (entry) {
            entry->wanted = true;
        }
    }
    for (int node = 0; node < node_count; node++) {
        if (stream->caches[node]) {
            stream->caches[node]->shown_count = 0;
            answer_requests(stream, stream->caches[node], requests, count, blocking);
            fsk_stream_plan_decoding(stream, stream->caches[node]);
        }
    }
    fsk_stream_upload_entries(stream, upload_bytes, blocking);
    while (blocking && fsk_stream_free_surplus(stream)) {
    }
    stream->paused = false;
}

size_t fsk_stream_update(fsk_stream *stream, fsk_frame_request *requests, size_t count,
                         size_t upload_bytes, bool blocking) {
    const fsk_frame_set *set = stream->set;
    blocking = blocking || !FSK_WITH_THREADS;
    upload_bytes = blocking ? SIZE_MAX : upload_bytes;
    for (size_t i = 0; i < count; i++) {
        const fsk_sequence *sequence = set->uses[requests[i].node].sequence;
        requests[i].frame = sequence->frames[requests[i].index].resident;
    }
    fsk_stream_upload_resident(stream, &upload_bytes);
    if (stream->entry_count > 0) {
        fsk_worker_lock(stream->client.worker);
        update_caches(stream, requests, count, &upload_bytes, blocking);
        fsk_worker_notify(stream->client.worker);
        fsk_worker_unlock(stream->client.worker);
    }
    return upload_bytes;
}
