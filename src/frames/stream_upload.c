// Decides which rows of a stream's textures are due for upload, so that no frame uploads too much.
#include "frames/stream_state.h"

#include "core/hash.h"

// Adds as many rows as `bytes` allows, but at least one, so that a small allowance still finishes.
static int add_rows(const fsk_draw_texture *texture, int rows_due, size_t *bytes) {
    const size_t row_bytes = (size_t)texture->width_px * 4;
    const size_t missing = (size_t)(texture->height_px - rows_due);
    if (*bytes == 0 || missing == 0) {
        return rows_due;
    }
    const size_t allowed = *bytes > row_bytes ? *bytes / row_bytes : 1;
    if (allowed < missing) {
        *bytes = 0;
        return rows_due + (int)allowed;
    }
    *bytes -= *bytes > missing * row_bytes ? missing * row_bytes : *bytes;
    return texture->height_px;
}

static void describe_entry(const fsk_stream *stream, fsk_cache_entry *entry, size_t *upload_bytes) {
    const bool needed = entry->shown || entry->wanted;
    entry->idle_updates = needed || entry->pins == 0 ? 0 : entry->idle_updates + !entry->abandoned;
    const bool abandoned =
        !needed && (entry->abandoned || entry->idle_updates >= FSK_UPDATES_TO_ABANDON);
    entry->cache->owned += (int)entry->abandoned - (int)abandoned;
    entry->abandoned = abandoned;

    // An idle entry keeps its id, so that the renderer keeps a texture to put the next frame in.
    fsk_draw_texture *texture = &entry->described;
    if (!needed || texture->generation != entry->generation) {
        texture->rows_due = 0;
        texture->pixels = NULL;
    }
    if (abandoned || (needed && entry->image.width_px == 0)) {
        *texture = (fsk_draw_texture){0};
    } else if (needed) {
        texture->id = fsk_hash((uint64_t)(entry - stream->entries), &stream, sizeof(void *));
        texture->generation = entry->generation;
        texture->width_px = entry->image.width_px;
        texture->height_px = entry->image.height_px;
    }
    if (entry->shown) {
        const size_t bytes =
            (size_t)(texture->height_px - texture->rows_due) * texture->width_px * 4;
        *upload_bytes -= bytes < *upload_bytes ? bytes : *upload_bytes;
        texture->rows_due = texture->height_px;
        texture->pixels = entry->image.pixels;
    }
}

// Only the next frame is uploaded ahead, since a list pins every entry that it uploads.
static void upload_ahead(fsk_stream *stream, const fsk_frame_cache *cache, size_t *upload_bytes) {
    for (int i = 0; i < cache->decode_request_count && cache->decode_requests[i].urgency <= 1;
         i++) {
        fsk_cache_entry *entry = fsk_stream_entry(stream, cache, cache->decode_requests[i].frame);
        if (entry && cache->due_count > 0) {
            fsk_draw_texture *texture = &entry->described;
            texture->rows_due = add_rows(texture, texture->rows_due, upload_bytes);
            texture->pixels = texture->rows_due > 0 ? entry->image.pixels : NULL;
        }
    }
}

void fsk_stream_upload_entries(fsk_stream *stream, size_t *upload_bytes, bool blocking) {
    for (int i = 0; i < stream->entry_count; i++) {
        if (stream->entries[i].cache) {
            describe_entry(stream, &stream->entries[i], upload_bytes);
        }
    }
    for (int node = 0; node < stream->set->use_count && !blocking; node++) {
        if (stream->caches[node]) {
            upload_ahead(stream, stream->caches[node], upload_bytes);
        }
    }
}

void fsk_stream_upload_resident(fsk_stream *stream, size_t *upload_bytes) {
    while (*upload_bytes > 0 && stream->textures_due < stream->set->texture_count) {
        const fsk_draw_texture *texture = &stream->set->textures[stream->textures_due];
        stream->rows_due = add_rows(texture, stream->rows_due, upload_bytes);
        if (stream->rows_due == texture->height_px) {
            stream->textures_due++;
            stream->rows_due = 0;
        }
    }
}
