#include "gl/cache.h"

#include "core/error.h"
#include "core/memory.h"
#include "gl/renderer.h"

enum {
    /// A player's outputs may be a frame apart, so keep an object while any recent list uses it.
    MAX_MISSED_LISTS = 3
};

// Lists have the same items in the same order frame after frame, so the search starts at `*cursor`,
// after the last entry found. The array must have capacity for a new entry.
static fsk_gl_cached *find_or_add(fsk_renderer *renderer, uint64_t owner, uint64_t id,
                                  size_t *cursor) {
    const size_t count = renderer->objects.cached_count;
    size_t found = count;
    for (size_t step = 0; step < count && found == count; step++) {
        const size_t i = *cursor + step < count ? *cursor + step : *cursor + step - count;
        found = renderer->cached[i].id == id && renderer->cached[i].owner == owner ? i : count;
    }
    fsk_gl_cached *cached = &renderer->cached[found];
    if (found == count) {
        *cached = (fsk_gl_cached){.owner = owner, .id = id};
        renderer->objects.cached_count++;
    }
    cached->last_used = renderer->draws;
    cached->missed_lists = 0;
    *cursor = found + 1;
    return cached;
}

static void release(fsk_renderer *renderer, fsk_gl_cached *cached) {
    fsk_gl_delete(renderer, FSK_GL_TEXTURE_OBJECT, &cached->texture.name);
    fsk_gl_delete(renderer, FSK_GL_BUFFER_OBJECT, &cached->buffer);
}

static void evict(fsk_renderer *renderer, uint64_t owner) {
    size_t kept = 0;
    for (size_t i = 0; i < renderer->objects.cached_count; i++) {
        fsk_gl_cached *cached = &renderer->cached[i];
        const uint64_t idle_draws = renderer->draws - cached->last_used;
        cached->missed_lists += idle_draws > 0 && cached->owner == owner;
        if (cached->missed_lists > MAX_MISSED_LISTS || idle_draws > FSK_GL_IDLE_DRAWS) {
            release(renderer, cached);
        } else {
            renderer->cached[kept++] = *cached;
        }
    }
    renderer->objects.cached_count = kept;
}

void fsk_gl_empty_cache(fsk_renderer *renderer) {
    while (renderer->objects.cached_count) {
        release(renderer, &renderer->cached[--renderer->objects.cached_count]);
    }
}

static GLenum buffer_target(bool holds_indices) {
    return holds_indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
}

static fsk_result upload_static_buffer(fsk_renderer *renderer, fsk_gl_cached *cached,
                                       const fsk_draw_buffer *source, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_clear_errors(gl);
    fsk_gl_fill_buffer(renderer, buffer_target(source->holds_indices), &cached->buffer,
                       source->bytes, source->size_bytes, GL_STATIC_DRAW);
    renderer->stats.uploaded_bytes += source->size_bytes;
    const fsk_result result = fsk_gl_check_errors(gl, "make a mesh's buffer", error);
    if (result != FSK_OK) {
        fsk_gl_delete(renderer, FSK_GL_BUFFER_OBJECT, &cached->buffer);
    }
    return result;
}

static bool is_transient(const fsk_draw_buffer *buffer, bool holds_indices) {
    return !buffer->id && buffer->size_bytes && buffer->holds_indices == holds_indices;
}

// Buffers without an id are for this list only. They share one GL buffer.
static void upload_transient_buffers(fsk_renderer *renderer, const fsk_draw_list *list,
                                     bool holds_indices, fsk_gl_resource *resources) {
    const fsk_gl_api *gl = &renderer->device.api;
    GLuint *name = &renderer->objects.transient_buffers[holds_indices];
    size_t size_bytes = 0;
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (is_transient(source, holds_indices)) {
            resources[i].offset_bytes = size_bytes;
            size_bytes += (source->size_bytes + 3) & ~(size_t)3;
        }
    }
    if (!size_bytes) {
        return;
    }
    const GLenum target = buffer_target(holds_indices);
    fsk_gl_fill_buffer(renderer, target, name, NULL, size_bytes, GL_STREAM_DRAW);
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (is_transient(source, holds_indices)) {
            resources[i].name = *name;
            gl->BufferSubData(target, (GLintptr)resources[i].offset_bytes,
                              (GLsizeiptr)source->size_bytes, source->bytes);
        }
    }
}

static fsk_result reserve_entries(fsk_renderer *renderer, size_t item_count, fsk_error *error) {
    // Enough for a few packs at once, so that one replacing another allocates nothing.
    const size_t usual_count = 128;
    const size_t most_cached = renderer->objects.cached_count + item_count;
    fsk_gl_cached *cached =
        fsk_grow(&renderer->allocator, renderer->cached, &renderer->cached_capacity,
                 most_cached > usual_count ? most_cached : usual_count, sizeof *cached);
    renderer->cached = cached ? cached : renderer->cached;
    fsk_gl_resource *resources =
        fsk_grow(&renderer->allocator, renderer->resources, &renderer->resource_capacity,
                 item_count > usual_count ? item_count : usual_count, sizeof *resources);
    renderer->resources = resources ? resources : renderer->resources;
    return cached && resources ? FSK_OK : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list,
                               fsk_error *error) {
    FSK_TRY(reserve_entries(renderer, (size_t)list->textures.count + list->buffers.count, error));
    size_t cursor = 0;
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const fsk_draw_texture *source = FSK_ITEM(fsk_draw_texture, list->textures, i);
        renderer->resources[i] = (fsk_gl_resource){0};
        if (source->id) {
            fsk_gl_cached *cached = find_or_add(renderer, list->owner, source->id, &cursor);
            FSK_TRY(fsk_gl_update_texture(renderer, cached, source, error));
            renderer->resources[i] =
                (fsk_gl_resource){cached->texture.name, 0, cached->has_mipmaps};
        }
    }

    fsk_gl_resource *resources = renderer->resources + list->textures.count;
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        resources[i] = (fsk_gl_resource){0};
        if (source->id) {
            fsk_gl_cached *cached = find_or_add(renderer, list->owner, source->id, &cursor);
            if (!cached->buffer) {
                FSK_TRY(upload_static_buffer(renderer, cached, source, error));
            }
            resources[i].name = cached->buffer;
        }
    }
    upload_transient_buffers(renderer, list, false, resources);
    upload_transient_buffers(renderer, list, true, resources);
    evict(renderer, list->owner);
    return FSK_OK;
}
