// The GPU's copies of the textures and buffers that lists name.
#include "core/error.h"
#include "core/memory.h"
#include "gl/renderer.h"

enum {
    /// A player's outputs may be a frame apart, so one list's silence does not condemn an object.
    FORGIVEN_LISTS = 3
};

// A list names the same things in the same order frame after frame, so the search starts at
// `*cursor`, after the last find. Room for a new entry must be there.
static fsk_gl_cached *claim(fsk_renderer *renderer, uint64_t owner, uint64_t id, size_t *cursor) {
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
    cached->last_named = renderer->draws;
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
        const uint64_t idle_draws = renderer->draws - cached->last_named;
        cached->missed_lists += idle_draws > 0 && cached->owner == owner;
        if (cached->missed_lists > FORGIVEN_LISTS || idle_draws > FSK_GL_IDLE_DRAWS) {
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

static GLenum bind_buffer(fsk_renderer *renderer, bool holds_indices, GLuint *name) {
    const GLenum target = holds_indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    fsk_gl_borrow(&renderer->guest, FSK_GL_BUFFERS);
    renderer->device.api.BindBuffer(target, fsk_gl_make(renderer, FSK_GL_BUFFER_OBJECT, name));
    return target;
}

static fsk_result upload_lasting_buffer(fsk_renderer *renderer, fsk_gl_cached *cached,
                                        const fsk_draw_buffer *source, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    const GLenum target = bind_buffer(renderer, source->holds_indices, &cached->buffer);
    fsk_gl_clear_errors(gl);
    gl->BufferData(target, (GLsizeiptr)source->size_bytes, source->bytes, GL_STATIC_DRAW);
    renderer->stats.uploaded_bytes += source->size_bytes;
    const fsk_result result = fsk_gl_check_errors(gl, "make a mesh's buffer", error);
    if (result != FSK_OK) {
        fsk_gl_delete(renderer, FSK_GL_BUFFER_OBJECT, &cached->buffer);
    }
    return result;
}

static bool is_passing(const fsk_draw_buffer *buffer, bool holds_indices) {
    return !buffer->id && buffer->size_bytes && buffer->holds_indices == holds_indices;
}

// Buffers without an id share one whose storage is new each frame, so that no upload waits for the
// GPU to finish with the last.
static void upload_passing_buffers(fsk_renderer *renderer, const fsk_draw_list *list,
                                   bool holds_indices, fsk_gl_place *places) {
    const fsk_gl_api *gl = &renderer->device.api;
    GLuint *name = &renderer->objects.passing_buffers[holds_indices];
    size_t size_bytes = 0;
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (is_passing(source, holds_indices)) {
            places[i].offset_bytes = size_bytes;
            size_bytes += (source->size_bytes + 3) & ~(size_t)3;
        }
    }
    if (!size_bytes) {
        return;
    }
    const GLenum target = bind_buffer(renderer, holds_indices, name);
    gl->BufferData(target, (GLsizeiptr)size_bytes, NULL, GL_STREAM_DRAW);
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (is_passing(source, holds_indices)) {
            places[i].name = *name;
            gl->BufferSubData(target, (GLintptr)places[i].offset_bytes,
                              (GLsizeiptr)source->size_bytes, source->bytes);
        }
    }
}

static fsk_result make_room(fsk_renderer *renderer, size_t item_count, fsk_error *error) {
    // Enough for a few packs at once, so that one replacing another allocates nothing.
    const size_t usual_count = 128;
    const size_t most_cached = renderer->objects.cached_count + item_count;
    fsk_gl_cached *cached =
        fsk_grow(&renderer->allocator, renderer->cached, &renderer->cached_capacity,
                 most_cached > usual_count ? most_cached : usual_count, sizeof *cached);
    renderer->cached = cached ? cached : renderer->cached;
    fsk_gl_place *places =
        fsk_grow(&renderer->allocator, renderer->places, &renderer->place_capacity,
                 item_count > usual_count ? item_count : usual_count, sizeof *places);
    renderer->places = places ? places : renderer->places;
    return cached && places ? FSK_OK : FSK_FAIL_MEMORY(error);
}

fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list,
                               fsk_error *error) {
    FSK_TRY(make_room(renderer, (size_t)list->textures.count + list->buffers.count, error));
    size_t cursor = 0;
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const fsk_draw_texture *source = FSK_ITEM(fsk_draw_texture, list->textures, i);
        renderer->places[i] = (fsk_gl_place){0};
        if (source->id) {
            fsk_gl_cached *cached = claim(renderer, list->owner, source->id, &cursor);
            FSK_TRY(fsk_gl_update_texture(renderer, cached, source, error));
            const fsk_gl_texture *texture = &cached->texture;
            renderer->places[i] =
                (fsk_gl_place){.name = texture->name,
                               .padding = {texture->padding[0], texture->padding[1]},
                               .has_mipmaps = cached->has_mipmaps};
        }
    }

    fsk_gl_place *places = renderer->places + list->textures.count;
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        places[i] = (fsk_gl_place){0};
        if (source->id) {
            fsk_gl_cached *cached = claim(renderer, list->owner, source->id, &cursor);
            if (!cached->buffer) {
                FSK_TRY(upload_lasting_buffer(renderer, cached, source, error));
            }
            places[i].name = cached->buffer;
        }
    }
    upload_passing_buffers(renderer, list, false, places);
    upload_passing_buffers(renderer, list, true, places);
    evict(renderer, list->owner);
    return FSK_OK;
}
