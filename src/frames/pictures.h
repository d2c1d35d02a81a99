// The trimmed frames that a load keeps until it builds the pages. Equal ones are stored once.
#pragma once

#include "core/memory.h"
#include "frames/atlas.h"

#include <facesticker/draw_list.h>

typedef struct fsk_picture {
    struct fsk_picture *next, *next_in_bucket; ///< In order of arrival, and within a bucket.
    uint64_t hash;
    int users;
    size_t cell_bytes;
    fsk_trimmed trimmed;    ///< Its pixels follow the struct.
    const fsk_frame *frame; ///< Once the pages are built.
} fsk_picture;

/// Start one as `{.allocator = ...}`.
typedef struct fsk_pictures {
    const fsk_allocator *allocator;
    fsk_picture *first, *last;
    fsk_picture *buckets[256];
    size_t count;
    size_t cell_bytes;     ///< What they would take on pages with no waste.
    fsk_atlas_item *items; ///< Of the visible ones, as of the last lay-out.
    fsk_atlas atlas;
} fsk_pictures;

/// Adds a user to the equal picture, or to a copy of `trimmed` if that keeps `cell_bytes` within
/// `capacity_bytes`. Otherwise `picture` is NULL. Fails only for lack of memory.
fsk_result fsk_pictures_add(fsk_pictures *pictures, const fsk_trimmed *trimmed,
                            size_t capacity_bytes, fsk_picture **picture);

/// Frees the pictures whose `users` have been counted down to zero.
void fsk_pictures_free_unused(fsk_pictures *pictures);

fsk_result fsk_pictures_lay_out(fsk_pictures *pictures, int max_side_px);

/// Paints the pages of the last lay-out into `textures` from `first_page` on, and gives every
/// picture its frame.
fsk_result fsk_pictures_build(fsk_pictures *pictures, fsk_arena *arena, fsk_draw_texture *textures,
                              int first_page);

void fsk_pictures_release(fsk_pictures *pictures);
