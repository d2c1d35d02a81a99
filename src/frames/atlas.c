#include "frames/atlas.h"

#include "core/memory.h"
#include "core/meter.h"

#include <math.h>

#define STBRP_STATIC
#define STBRP_ASSERT(condition) ((void)sizeof(condition))
#define STB_RECT_PACK_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_rect_pack.h>

enum {
    MAX_ITEMS_PER_PAGE = 4096, ///< Packing takes more than linear time.
    WIDTHS_TRIED = 12,
    WORK_PER_RECT = 2048,
};

typedef struct packer {
    int max_side_px;
    stbrp_node *skyline;
    stbrp_rect *rects;
    fsk_meter *meter;
} packer;

static void include(fsk_extent *extent, int right, int bottom) {
    extent->width_px = right > extent->width_px ? right : extent->width_px;
    extent->height_px = bottom > extent->height_px ? bottom : extent->height_px;
}

// The extent that the cells take on a page of this width, or zero if they do not all fit.
static fsk_extent try_page(const packer *tools, const fsk_atlas_item *items, size_t count,
                           int width_px) {
    int rect_count = 0;
    for (const fsk_atlas_item *item = items; item < items + count; item++) {
        for (int level = 0; level < item->cells.count; level++) {
            const fsk_patch *cell = &item->cells.levels[level];
            tools->rects[rect_count++] = (stbrp_rect){.w = cell->width_px, .h = cell->height_px};
        }
    }
    stbrp_context context;
    stbrp_init_target(&context, width_px, tools->max_side_px, tools->skyline, tools->max_side_px);
    fsk_extent used = {0, 0};
    if (fsk_meter_spend(tools->meter, (uint64_t)rect_count * WORK_PER_RECT) &&
        stbrp_pack_rects(&context, tools->rects, rect_count)) {
        for (const stbrp_rect *rect = tools->rects; rect < tools->rects + rect_count; rect++) {
            include(&used, rect->x + rect->w, rect->y + rect->h);
        }
    }
    return used;
}

static size_t area_of(const fsk_atlas_item *item) {
    size_t area = 0;
    for (int level = 0; level < item->cells.count; level++) {
        area += (size_t)item->cells.levels[level].width_px * item->cells.levels[level].height_px;
    }
    return area;
}

static size_t count_that_fits(const packer *tools, const fsk_atlas_item *items, size_t count) {
    size_t most = 0;
    for (size_t area = 0; most < count && most < MAX_ITEMS_PER_PAGE; most++) {
        area += area_of(&items[most]);
        if (area > (size_t)tools->max_side_px * tools->max_side_px) {
            break;
        }
    }
    size_t fits = 1;
    for (size_t tried = most; fits < most; tried = (fits + most + 1) / 2) {
        if (try_page(tools, items, tried, tools->max_side_px).width_px) {
            fits = tried;
        } else {
            most = tried - 1;
        }
    }
    return fits;
}

// How much is wasted depends on how the cells happen to fill a row, so several widths are tried.
static int best_width(const packer *tools, const fsk_atlas_item *items, size_t count) {
    size_t area = 0;
    for (size_t i = 0; i < count; i++) {
        area += area_of(&items[i]);
    }
    const int narrowest = (int)(sqrtf((float)area) / 2);
    int best = tools->max_side_px;
    size_t best_bytes = SIZE_MAX;
    for (int step = 0; step < WIDTHS_TRIED; step++) {
        const int widest = narrowest * 4 < tools->max_side_px ? narrowest * 4 : tools->max_side_px;
        const int width = widest - (widest - narrowest) * step / WIDTHS_TRIED;
        const size_t bytes = fsk_extent_bytes(try_page(tools, items, count, width));
        if (bytes > 0 && bytes < best_bytes) {
            best = width;
            best_bytes = bytes;
        }
    }
    return best;
}

static fsk_extent fill_page(const packer *tools, fsk_atlas_item *items, size_t count, int page) {
    fsk_extent used = {0, 0};
    // A single item keeps its own layout, which is known to fit.
    if (count > 1) {
        try_page(tools, items, count, best_width(tools, items, count));
    }
    const stbrp_rect *rect = tools->rects;
    for (fsk_atlas_item *item = items; item < items + count; item++) {
        item->page = page;
        for (int level = 0; level < item->cells.count; level++, rect++) {
            fsk_patch *cell = &item->cells.levels[level];
            if (count > 1) {
                cell->x = rect->x;
                cell->y = rect->y;
            }
            include(&used, cell->x + cell->width_px, cell->y + cell->height_px);
        }
    }
    return used;
}

fsk_result fsk_atlas_lay_out(fsk_atlas_item *items, size_t count, int max_side_px,
                             const fsk_allocator *allocator, fsk_atlas *atlas) {
    atlas->page_count = 0;
    atlas->size_bytes = 0;
    const size_t most = count < MAX_ITEMS_PER_PAGE ? count : MAX_ITEMS_PER_PAGE;
    const packer tools = {
        .max_side_px = max_side_px,
        .skyline = fsk_alloc_zeroed(allocator, (size_t)max_side_px, sizeof(stbrp_node)),
        .rects = fsk_alloc_zeroed(allocator, most * FSK_MAX_LEVELS, sizeof(stbrp_rect)),
        .meter = fsk_meter_of(allocator),
    };
    size_t done = 0;
    while (done < count && tools.skyline && tools.rects && fsk_meter_advance(tools.meter, 0)) {
        fsk_extent *pages = fsk_grow(allocator, atlas->pages, &atlas->page_capacity,
                                     atlas->page_count + 1, sizeof *pages);
        if (!pages) {
            break;
        }
        atlas->pages = pages;
        const size_t taken = count_that_fits(&tools, items + done, count - done);
        pages[atlas->page_count] = fill_page(&tools, items + done, taken, (int)atlas->page_count);
        atlas->size_bytes += fsk_extent_bytes(pages[atlas->page_count++]);
        done += taken;
    }
    const bool finished =
        done == count && tools.skyline && tools.rects && fsk_meter_advance(tools.meter, 0);
    fsk_free(allocator, tools.skyline);
    fsk_free(allocator, tools.rects);
    return finished ? FSK_OK : FSK_ERROR_MEMORY;
}
