#include "frames/atlas.h"

#include "support/random.h"
#include "support/test.h"

#include <string.h>

static fsk_atlas_item random_item(rng *random, int longest_px) {
    const fsk_extent whole = {1 + (int)random_below(random, longest_px),
                              1 + (int)random_below(random, longest_px)};
    const fsk_trimmed trimmed = fsk_untrimmed(whole);
    fsk_atlas_item item = {0};
    fsk_cells_lay_out(&trimmed, &item.cells);
    return item;
}

// Marks every texel that a cell takes, and returns their number.
static size_t check_page(const fsk_atlas_item *items, size_t count, int page, fsk_extent extent) {
    bool *taken = calloc(extent.width_px, extent.height_px);
    size_t area = 0;
    fsk_extent reached = {0, 0};
    for (const fsk_atlas_item *item = items; item < items + count; item++) {
        for (int level = 0; item->page == page && level < item->cells.count; level++) {
            const fsk_patch *cell = &item->cells.levels[level];
            const int right = cell->x + cell->width_px;
            const int bottom = cell->y + cell->height_px;
            assert_true(cell->x >= 0 && cell->y >= 0);
            assert_true(right <= extent.width_px && bottom <= extent.height_px);
            for (int y = cell->y; y < bottom; y++) {
                bool *row = taken + y * extent.width_px + cell->x;
                assert_null(memchr(row, true, cell->width_px));
                memset(row, true, cell->width_px);
            }
            area += (size_t)cell->width_px * cell->height_px;
            reached.width_px = right > reached.width_px ? right : reached.width_px;
            reached.height_px = bottom > reached.height_px ? bottom : reached.height_px;
        }
    }
    assert_memory_equal(&reached, &extent, sizeof extent);
    free(taken);
    return area;
}

TEST(random_cells_lie_apart_on_pages_that_are_cut_to_them) {
    enum {
        MOST = 120
    };
    size_t cell_bytes = 0;
    size_t page_bytes = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        rng random = {seed};
        const int side_px = 64 << random_below(&random, 4);
        const int longest_px = 1 + (int)random_below(&random, side_px * 6 / 10);
        const size_t count = 1 + random_below(&random, MOST);
        fsk_atlas_item items[MOST];
        for (size_t i = 0; i < count; i++) {
            items[i] = random_item(&random, longest_px);
        }
        fsk_atlas atlas = {0};
        assert_int_equal(fsk_atlas_lay_out(items, count, side_px, NULL, &atlas), FSK_OK);
        assert_int_equal(items[count - 1].page + 1, atlas.page_count);
        for (size_t page = 0; page < atlas.page_count; page++) {
            assert_true(atlas.pages[page].width_px <= side_px &&
                        atlas.pages[page].height_px <= side_px);
            cell_bytes += 4 * check_page(items, count, (int)page, atlas.pages[page]);
        }
        page_bytes += atlas.size_bytes;
        free(atlas.pages);
    }
    assert_true(cell_bytes > page_bytes / 4 * 3);
}

TEST(cells_that_tile_a_page_take_one_and_one_more_takes_two) {
    fsk_atlas_item items[17];
    for (int i = 0; i < 17; i++) {
        items[i] = (fsk_atlas_item){.cells = {1, {{0, 0, 16, 16}}}};
    }
    fsk_atlas atlas = {0};
    assert_int_equal(fsk_atlas_lay_out(items, 17, 64, NULL, &atlas), FSK_OK);
    assert_int_equal(atlas.page_count, 2);
    assert_int_equal(atlas.size_bytes, 17 * 16 * 16 * 4);
    free(atlas.pages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_cells_lie_apart_on_pages_that_are_cut_to_them),
        cmocka_unit_test(cells_that_tile_a_page_take_one_and_one_more_takes_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
