// Creating and destroying a stream, and the pins that draw lists hold on it.
#include "frames/stream_state.h"

#include <string.h>

enum {
    /// Entries beyond the budget. They get memory only to replace those that old lists hold.
    SPARE_ENTRIES = 24,
    /// Releasing a smaller owner is too quick to be worth a thread.
    LARGE_OWNER_BYTES = 8 << 20,
};

static void destroy(fsk_worker_client *client) {
    fsk_stream *stream = (fsk_stream *)client;
    for (int i = 0; i < stream->entry_count; i++) {
        fsk_free(&stream->arena.allocator, stream->entries[i].image.pixels);
    }
    fsk_free(&stream->arena.allocator, stream->scratch);
    stream->owner.release(stream->owner.object);
    fsk_arena_release(&stream->arena);
}

static bool add_cache(fsk_stream *stream, int node, bool on_demand) {
    const fsk_sequence *sequence = stream->set->uses[node].sequence;
    fsk_frame_cache *cache = FSK_ARENA_NEW(&stream->arena, fsk_frame_cache, 1);
    int16_t *entry_of = FSK_ARENA_NEW(&stream->arena, int16_t, (size_t)sequence->count);
    fsk_frame_failures *frame_failures =
        FSK_ARENA_NEW(&stream->arena, fsk_frame_failures, (size_t)sequence->count);
    if (!cache || !entry_of || !frame_failures) {
        return false;
    }
    for (int i = 0; i < sequence->count; i++) {
        entry_of[i] = FSK_FRAME_ABSENT;
    }
    *cache = (fsk_frame_cache){.node = node,
                               .sequence = sequence,
                               .quota = on_demand ? 0 : stream->set->uses[node].entry_count,
                               .entry_of = entry_of,
                               .frame_failures = frame_failures,
                               .step = 1,
                               .showed_first = true};
    stream->caches[node] = cache;
    while (cache->owned < cache->quota) {
        fsk_cache_entry *entry = fsk_stream_claim_entry(stream, cache);
        entry->image.pixels = fsk_alloc(&stream->arena.allocator, sequence->entry_bytes);
        if (!entry->image.pixels) {
            return false;
        }
    }
    fsk_stream_plan_decoding(stream, cache);
    return true;
}

static bool add_caches(fsk_stream *stream, bool on_demand) {
    const fsk_frame_set *set = stream->set;
    int count = SPARE_ENTRIES;
    for (int node = 0; node < set->use_count; node++) {
        // A blocking update needs an entry for every face, beside those that the last list holds.
        const bool by_face = set->uses[node].entry_count && set->uses[node].playhead_count > 1;
        count += set->uses[node].entry_count + (by_face ? 2 * FSK_MAX_FACES : 0);
    }
    count = count < FSK_MAX_CACHE_ENTRIES ? count : FSK_MAX_CACHE_ENTRIES;
    stream->entries = FSK_ARENA_NEW(&stream->arena, fsk_cache_entry, (size_t)count);
    stream->failures = FSK_ARENA_NEW(&stream->arena, fsk_failure, FSK_MAX_FAILURES);
    stream->scratch = fsk_alloc(&stream->arena.allocator, set->scratch_bytes);
    if (!stream->entries || !stream->failures || !stream->scratch) {
        return false;
    }
    stream->entry_count = count;
    for (int node = 0; node < set->use_count; node++) {
        if (set->uses[node].entry_count > 0 && !add_cache(stream, node, on_demand)) {
            return false;
        }
    }
    return true;
}

fsk_result fsk_stream_create(const fsk_frame_set *set, fsk_frame_owner owner, fsk_worker *worker,
                             bool on_demand, const fsk_allocator *allocator, fsk_stream **stream) {
    fsk_arena arena = {.allocator = allocator ? *allocator : (fsk_allocator){0}};
    fsk_stream *made = FSK_ARENA_NEW(&arena, fsk_stream, 1);
    *stream = NULL;
    if (!made) {
        owner.release(owner.object);
        return FSK_ERROR_MEMORY;
    }
    *made = (fsk_stream){
        .client = {.deadline = fsk_stream_deadline, .work = fsk_stream_work, .destroy = destroy},
        .arena = arena,
        .set = set,
        .owner = owner};
    const bool streams = set->source != NULL;
    if ((streams && !add_caches(made, on_demand)) ||
        !fsk_worker_add_client(worker, &made->client,
                               !on_demand && (streams || owner.size_bytes > LARGE_OWNER_BYTES))) {
        destroy(&made->client);
        return FSK_ERROR_MEMORY;
    }
    *stream = made;
    return FSK_OK;
}

void fsk_stream_close(fsk_stream *stream) {
    if (stream) {
        fsk_worker_lock(stream->client.worker);
        stream->paused = true;
        fsk_worker_release_and_unlock(&stream->client);
    }
}

bool fsk_stream_is_ready(const fsk_stream *stream) {
    return stream->textures_due == stream->set->texture_count;
}

bool fsk_stream_poll_failure(fsk_stream *stream, int *node, fsk_error *error) {
    if (stream->entry_count == 0) {
        return false;
    }
    fsk_worker_lock(stream->client.worker);
    const bool found = stream->failure_count > 0;
    if (found) {
        *node = stream->failures->node;
        *error = stream->failures->error;
        memmove(stream->failures, stream->failures + 1,
                (size_t)--stream->failure_count * sizeof *stream->failures);
    }
    fsk_worker_unlock(stream->client.worker);
    return found;
}

size_t fsk_stream_texture_count(const fsk_stream *stream) {
    return stream->set->texture_count + (size_t)stream->entry_count;
}

fsk_stream_pin fsk_stream_pin_textures(fsk_stream *stream, fsk_draw_texture *textures) {
    const fsk_frame_set *set = stream->set;
    for (size_t i = 0; i < set->texture_count; i++) {
        textures[i] = set->textures[i];
        if (i >= stream->textures_due) {
            textures[i].rows_due = i == stream->textures_due ? stream->rows_due : 0;
        }
    }
    fsk_stream_pin pin = {.stream = stream};
    fsk_worker_lock(stream->client.worker);
    stream->client.references++;
    for (int i = 0; i < stream->entry_count; i++) {
        fsk_cache_entry *entry = &stream->entries[i];
        textures[set->texture_count + (size_t)i] = entry->described;
        if (entry->described.rows_due > 0) {
            entry->pins++;
            pin.entries[i / 64] |= UINT64_C(1) << (i % 64);
        }
    }
    fsk_worker_unlock(stream->client.worker);
    return pin;
}

void fsk_stream_unpin(fsk_stream_pin *pin) {
    fsk_stream *stream = pin->stream;
    if (stream) {
        fsk_worker_lock(stream->client.worker);
        for (int i = 0; i < stream->entry_count; i++) {
            stream->entries[i].pins -= (int)(pin->entries[i / 64] >> (i % 64) & 1);
        }
        fsk_worker_release_and_unlock(&stream->client);
        *pin = (fsk_stream_pin){0};
    }
}

fsk_stream_usage fsk_stream_get_usage(fsk_stream *stream) {
    const fsk_frame_set *set = stream->set;
    fsk_worker_lock(stream->client.worker);
    fsk_stream_usage usage = {.cpu_bytes = set->scratch_bytes,
                              .frames_shown = stream->frames_shown,
                              .frames_late = stream->frames_late};
    for (int i = 0; i < stream->entry_count; i++) {
        const fsk_cache_entry *entry = &stream->entries[i];
        const size_t bytes = entry->cache ? entry->cache->sequence->entry_bytes : 0;
        usage.cpu_bytes += bytes;
        usage.gpu_bytes += entry->abandoned ? 0 : bytes;
    }
    fsk_worker_unlock(stream->client.worker);
    return usage;
}

void fsk_stream_trim(fsk_stream *stream) {
    fsk_worker_lock(stream->client.worker);
    // A list may still be built from the last update, so the entries of that update stay.
    for (int i = 0; i < stream->entry_count; i++) {
        stream->entries[i].wanted = stream->entries[i].described.rows_due > 0;
    }
    for (int node = 0; node < stream->set->use_count; node++) {
        fsk_frame_cache *cache = stream->caches[node];
        if (cache) {
            const int least = stream->set->uses[node].playhead_count > 1 ? 3 : 2;
            cache->quota = least < cache->quota ? least : cache->quota;
            fsk_stream_plan_decoding(stream, cache);
        }
    }
    while (fsk_stream_free_surplus(stream)) {
    }
    fsk_worker_unlock(stream->client.worker);
}
