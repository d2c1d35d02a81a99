#include "frames/pictures.h"

#include "core/hash.h"

#include <string.h>

static size_t row_bytes(const fsk_trimmed *trimmed) {
    return (size_t)trimmed->visible.width_px * 4;
}

static const uint8_t *row_of(const fsk_trimmed *trimmed, int y) {
    return trimmed->pixels + (size_t)y * trimmed->stride_bytes;
}

static uint64_t hash_of(const fsk_trimmed *trimmed) {
    uint64_t hash = fsk_hash(0, &trimmed->whole, sizeof trimmed->whole);
    hash = fsk_hash(hash, &trimmed->visible, sizeof trimmed->visible);
    for (int y = 0; y < trimmed->visible.height_px; y++) {
        hash = fsk_hash(hash, row_of(trimmed, y), row_bytes(trimmed));
    }
    return hash;
}

static bool are_equal(const fsk_trimmed *a, const fsk_trimmed *b) {
    bool equal = memcmp(&a->whole, &b->whole, sizeof a->whole) == 0 &&
                 memcmp(&a->visible, &b->visible, sizeof a->visible) == 0;
    for (int y = 0; equal && y < a->visible.height_px; y++) {
        equal = memcmp(row_of(a, y), row_of(b, y), row_bytes(a)) == 0;
    }
    return equal;
}

static fsk_picture **bucket_of(fsk_pictures *pictures, uint64_t hash) {
    return &pictures->buckets[(hash >> 32) % FSK_COUNT_OF(pictures->buckets)];
}

static void append(fsk_pictures *pictures, fsk_picture *picture) {
    fsk_picture **bucket = bucket_of(pictures, picture->hash);
    picture->next = NULL;
    picture->next_in_bucket = *bucket;
    *bucket = picture;
    *(pictures->last ? &pictures->last->next : &pictures->first) = picture;
    pictures->last = picture;
    pictures->count++;
    pictures->cell_bytes += picture->cell_bytes;
}

// Includes the fsk_frame that describes them.
static size_t bytes_of_cells(const fsk_trimmed *trimmed) {
    fsk_cells cells;
    fsk_cells_lay_out(trimmed, &cells);
    size_t bytes = sizeof(fsk_frame);
    for (int level = 0; level < cells.count; level++) {
        bytes += (size_t)cells.levels[level].width_px * cells.levels[level].height_px * 4;
    }
    return bytes;
}

fsk_result fsk_pictures_add(fsk_pictures *pictures, const fsk_trimmed *trimmed,
                            size_t capacity_bytes, fsk_picture **picture) {
    const uint64_t hash = hash_of(trimmed);
    for (*picture = *bucket_of(pictures, hash); *picture; *picture = (*picture)->next_in_bucket) {
        if ((*picture)->hash == hash && are_equal(&(*picture)->trimmed, trimmed)) {
            (*picture)->users++;
            return FSK_OK;
        }
    }
    const size_t cell_bytes = bytes_of_cells(trimmed);
    if (pictures->cell_bytes + cell_bytes > capacity_bytes) {
        return FSK_OK;
    }
    const size_t stride_bytes = row_bytes(trimmed);
    fsk_picture *copy =
        fsk_alloc(pictures->allocator, sizeof *copy + stride_bytes * trimmed->visible.height_px);
    if (!copy) {
        return FSK_ERROR_MEMORY;
    }
    uint8_t *pixels = (uint8_t *)(copy + 1);
    for (int y = 0; y < trimmed->visible.height_px; y++) {
        memcpy(pixels + y * stride_bytes, row_of(trimmed, y), stride_bytes);
    }
    *copy = (fsk_picture){.hash = hash,
                          .users = 1,
                          .cell_bytes = cell_bytes,
                          .trimmed = {trimmed->whole, trimmed->visible, pixels, stride_bytes}};
    append(pictures, copy);
    *picture = copy;
    return FSK_OK;
}

void fsk_pictures_free_unused(fsk_pictures *pictures) {
    fsk_picture *picture = pictures->first;
    *pictures = (fsk_pictures){
        .allocator = pictures->allocator, .items = pictures->items, .atlas = pictures->atlas};
    while (picture) {
        fsk_picture *next = picture->next;
        if (picture->users > 0) {
            append(pictures, picture);
        } else {
            fsk_free(pictures->allocator, picture);
        }
        picture = next;
    }
}

fsk_result fsk_pictures_lay_out(fsk_pictures *pictures, int max_side_px) {
    fsk_free(pictures->allocator, pictures->items);
    pictures->items =
        fsk_alloc_zeroed(pictures->allocator, pictures->count, sizeof(fsk_atlas_item));
    if (!pictures->items) {
        return FSK_ERROR_MEMORY;
    }
    size_t count = 0;
    for (const fsk_picture *picture = pictures->first; picture; picture = picture->next) {
        count += fsk_cells_lay_out(&picture->trimmed, &pictures->items[count].cells).width_px > 0;
    }
    return fsk_atlas_lay_out(pictures->items, count, max_side_px, pictures->allocator,
                             &pictures->atlas);
}

fsk_result fsk_pictures_build(fsk_pictures *pictures, fsk_arena *arena, fsk_draw_texture *textures,
                              int first_page) {
    fsk_frame *frame = FSK_ARENA_NEW(arena, fsk_frame, pictures->count);
    if (!frame) {
        return FSK_ERROR_MEMORY;
    }
    const fsk_atlas_item *item = pictures->items;
    fsk_image page = {0};
    for (fsk_picture *picture = pictures->first; picture; picture = picture->next, frame++) {
        picture->frame = frame;
        if (picture->trimmed.visible.width_px == 0) {
            *frame = fsk_cells_paint(&picture->trimmed, &(fsk_cells){0}, &page);
            continue;
        }
        fsk_draw_texture *texture = &textures[first_page + item->page];
        if (!texture->pixels) {
            const fsk_extent extent = pictures->atlas.pages[item->page];
            page = (fsk_image){extent.width_px, extent.height_px,
                               FSK_ARENA_NEW(arena, uint8_t, fsk_extent_bytes(extent))};
            if (!page.pixels) {
                return FSK_ERROR_MEMORY;
            }
            *texture = (fsk_draw_texture){.id = fsk_hash(0, &extent, sizeof extent),
                                          .width_px = page.width_px,
                                          .height_px = page.height_px,
                                          .rows_due = page.height_px,
                                          .pixels = page.pixels};
        }
        *frame = fsk_cells_paint(&picture->trimmed, &item->cells, &page);
        frame->texture = first_page + item->page;
        // A page's pictures and their positions determine its pixels, and are quicker to hash.
        texture->id = fsk_hash(texture->id, &picture->hash, sizeof picture->hash);
        texture->id = fsk_hash(texture->id, &item->cells, sizeof item->cells);
        texture->generation = texture->id;
        item++;
    }
    return FSK_OK;
}

void fsk_pictures_release(fsk_pictures *pictures) {
    for (fsk_picture *picture = pictures->first; picture; picture = picture->next) {
        picture->users = 0;
    }
    fsk_pictures_free_unused(pictures);
    fsk_free(pictures->allocator, pictures->items);
    fsk_free(pictures->allocator, pictures->atlas.pages);
}
