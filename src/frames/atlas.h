// Lays the cells of frames out on pages.
#pragma once

#include "frames/trim.h"

typedef struct fsk_atlas_item {
    fsk_cells cells; ///< In: a block that fits a page. Out: the positions on `page`.
    int page;
} fsk_atlas_item;

typedef struct fsk_atlas {
    fsk_extent *pages; ///< Each is only as large as its cells need. Release them with fsk_free.
    size_t page_count, page_capacity;
    size_t size_bytes;
} fsk_atlas;

/// Items stay in order, so that a sequence lies on few pages. Fails only for lack of memory, or
/// when the allocator's meter stops.
fsk_result fsk_atlas_lay_out(fsk_atlas_item *items, size_t count, int max_side_px,
                             const fsk_allocator *allocator, fsk_atlas *atlas);
