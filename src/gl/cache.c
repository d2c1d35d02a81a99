// The GPU's copies of the textures and buffers that lists use.
#include "core/error.h"
#include "core/memory.h"
#include "gl/commands.h"
#include "gl/renderer.h"
#include "image/rows.h"

enum {
    /// A player's outputs may be a frame apart, so keep an object while any recent list uses it.
    MAX_MISSED_LISTS = 3
};

typedef struct fsk_gl_cached {
    uint64_t owner, id;
    uint64_t last_used; ///< The number of the last draw whose list had it.
    int missed_lists;   ///< How many lists of its owner were drawn since then.

    GLuint buffer;
    fsk_gl_texture texture;
    uint64_t generation;
    int32_t rows_uploaded; ///< Of the list's pixels, which may be larger than the texture.
    bool has_mipmaps;
} fsk_gl_cached;

// Lists have the same items in the same order frame after frame, so the search starts at `*cursor`,
// after the last entry found. The array must have capacity for a new entry.
static fsk_gl_cached *find_or_add(fsk_renderer *renderer, uint64_t owner, uint64_t id,
                                  size_t *cursor) {
    const size_t count = renderer->objects.cached_count;
    size_t found = count;
    for (size_t step = 0; step < count && found == count; step++) {
        const size_t i = (*cursor + step) % count;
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
    fsk_gl_delete(renderer, renderer->device.api.DeleteTextures, &cached->texture.name);
    fsk_gl_delete(renderer, renderer->device.api.DeleteBuffers, &cached->buffer);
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

static fsk_result upload_reduced(fsk_renderer *renderer, const fsk_gl_cached *cached,
                                 const fsk_draw_texture *source, fsk_error *error) {
    const fsk_gl_texture *texture = &cached->texture;
    const size_t workspace_bytes = (size_t)source->width_px * FSK_SCALING_BYTES_A_COLUMN;
    uint8_t *workspace = fsk_gl_scratch(renderer, workspace_bytes + (size_t)texture->width_px * 4);
    if (!workspace) {
        return FSK_FAIL_MEMORY(error);
    }
    const fsk_image row = {texture->width_px, 1, workspace + workspace_bytes};
    for (int32_t y = 0; y < texture->height_px; y++) {
        const int64_t first = (int64_t)y * source->height_px / texture->height_px;
        const int64_t end = (int64_t)(y + 1) * source->height_px / texture->height_px;
        if (end > cached->rows_uploaded && first < source->rows_due) {
            // A row whose source rows are only partly due is made again when the rest are.
            const int count = (int)((end < source->rows_due ? end : source->rows_due) - first);
            const fsk_image strip = {source->width_px, count,
                                     (uint8_t *)source->pixels +
                                         (size_t)first * source->width_px * 4};
            const fsk_rows rows = fsk_rows_of(&strip);
            fsk_rows_scale(&rows, FSK_ALPHA_PREMULTIPLIED, (fsk_orientation){0}, &row, workspace);
            fsk_gl_upload_rows(renderer, texture, y, 1, row.pixels);
        }
    }
    return FSK_OK;
}

// Halves the side until it fits, so that a power of two stays a power of two.
static int32_t fitted_side(int32_t side_px, int32_t largest_px) {
    while (side_px > largest_px && side_px > 1) {
        side_px -= side_px / 2;
    }
    return side_px;
}

// Uploads the rows that are due, scaled down if the texture is too large for the device.
static fsk_result update_texture(fsk_renderer *renderer, fsk_gl_cached *cached,
                                 const fsk_draw_texture *source, fsk_error *error) {
    if (cached->generation != source->generation || !cached->texture.name) {
        cached->generation = source->generation;
        cached->rows_uploaded = 0;
        cached->has_mipmaps = false;
    }
    const int32_t first_row = cached->rows_uploaded;
    if (source->rows_due <= first_row) {
        return FSK_OK;
    }

    const int32_t largest_px = renderer->device.largest_texture_px;
    const int32_t width_px = fitted_side(source->width_px, largest_px);
    const int32_t height_px = fitted_side(source->height_px, largest_px);
    FSK_TRY(
        fsk_gl_reserve_texture(renderer, &cached->texture, GL_RGBA, width_px, height_px, error));
    if (width_px == source->width_px && height_px == source->height_px) {
        fsk_gl_upload_rows(renderer, &cached->texture, first_row, source->rows_due - first_row,
                           source->pixels + (size_t)first_row * source->width_px * 4);
    } else {
        FSK_TRY(upload_reduced(renderer, cached, source, error));
    }
    cached->rows_uploaded = source->rows_due;

    if (source->for_meshes && source->rows_due == source->height_px) {
        const fsk_gl_api *gl = &renderer->device.api;
        fsk_gl_clear_errors(gl);
        gl->GenerateMipmap(GL_TEXTURE_2D);
        FSK_TRY(fsk_gl_check_errors(gl, "make a texture's mipmaps", error));
        cached->has_mipmaps = true;
    }
    return FSK_OK;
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
        fsk_gl_delete(renderer, gl->DeleteBuffers, &cached->buffer);
    }
    return result;
}

// Buffers without an id are for this list only. They share one GL buffer for vertices and one for
// indices, whose sizes are given.
static void upload_transient_buffers(fsk_renderer *renderer, const fsk_draw_list *list,
                                     const size_t sizes_bytes[2], fsk_gl_resource *resources) {
    GLuint *names = renderer->objects.transient_buffers;
    for (int kind = 0; kind < 2; kind++) {
        if (sizes_bytes[kind]) {
            fsk_gl_fill_buffer(renderer, buffer_target(kind), &names[kind], NULL, sizes_bytes[kind],
                               GL_STREAM_DRAW);
        }
    }
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (!source->id && source->size_bytes) {
            resources[i].name = names[source->holds_indices];
            renderer->device.api.BufferSubData(buffer_target(source->holds_indices),
                                               (GLintptr)resources[i].offset_bytes,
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

fsk_result fsk_gl_update_textures(fsk_renderer *renderer, const fsk_draw_list *list,
                                  fsk_error *error) {
    FSK_TRY(reserve_entries(renderer, (size_t)list->textures.count + list->buffers.count, error));
    size_t cursor = 0;
    for (uint32_t i = 0; i < list->textures.count; i++) {
        const fsk_draw_texture *source = FSK_ITEM(fsk_draw_texture, list->textures, i);
        renderer->resources[i] = (fsk_gl_resource){0};
        if (source->id) {
            fsk_gl_cached *cached = find_or_add(renderer, list->owner, source->id, &cursor);
            FSK_TRY(update_texture(renderer, cached, source, error));
            renderer->resources[i] =
                (fsk_gl_resource){.name = cached->texture.name, .has_mipmaps = cached->has_mipmaps};
        }
    }
    return FSK_OK;
}

fsk_result fsk_gl_update_cache(fsk_renderer *renderer, const fsk_draw_list *list,
                               fsk_error *error) {
    FSK_TRY(fsk_gl_update_textures(renderer, list, error));
    size_t cursor = list->textures.count;
    fsk_gl_resource *resources = renderer->resources + list->textures.count;
    size_t transient_bytes[2] = {0};
    for (uint32_t i = 0; i < list->buffers.count; i++) {
        const fsk_draw_buffer *source = FSK_ITEM(fsk_draw_buffer, list->buffers, i);
        if (source->id) {
            fsk_gl_cached *cached = find_or_add(renderer, list->owner, source->id, &cursor);
            FSK_TRY(cached->buffer ? FSK_OK
                                   : upload_static_buffer(renderer, cached, source, error));
            resources[i] = (fsk_gl_resource){.name = cached->buffer};
        } else {
            resources[i] =
                (fsk_gl_resource){.offset_bytes = transient_bytes[source->holds_indices]};
            transient_bytes[source->holds_indices] += (source->size_bytes + 3) & ~(size_t)3;
        }
    }
    upload_transient_buffers(renderer, list, transient_bytes, resources);
    evict(renderer, list->owner);
    return FSK_OK;
}
