#include "frames/trim.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

enum {
    SMALLEST_LEVEL_PX = 16 ///< A level whose longer side is at most this is the last.
};

static uint32_t load_pixel(const uint8_t *at) {
    uint32_t pixel;
    memcpy(&pixel, at, sizeof pixel);
    return pixel;
}

static uint8_t *pixel_at(const fsk_image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width_px + (size_t)x) * 4;
}

static bool row_is_empty(const fsk_image *image, int y) {
    const uint8_t *row = pixel_at(image, 0, y);
    return row[0] == 0 && memcmp(row, row + 1, (size_t)image->width_px * 4 - 1) == 0;
}

static fsk_patch visible_rect(const fsk_image *image) {
    int top = 0;
    int bottom = image->height_px;
    while (top < bottom && row_is_empty(image, top)) {
        top++;
    }
    while (top < bottom && row_is_empty(image, bottom - 1)) {
        bottom--;
    }
    int left = image->width_px;
    int right = 0;
    for (int y = top; y < bottom; y++) {
        int x = 0;
        while (x < left && load_pixel(pixel_at(image, x, y)) == 0) {
            x++;
        }
        left = x;
        x = image->width_px;
        while (x > right && load_pixel(pixel_at(image, x - 1, y)) == 0) {
            x--;
        }
        right = x;
    }
    return top < bottom ? (fsk_patch){left, top, right - left, bottom - top} : (fsk_patch){0};
}

fsk_trimmed fsk_untrimmed(fsk_extent extent) {
    return (fsk_trimmed){.whole = extent, .visible = {0, 0, extent.width_px, extent.height_px}};
}

fsk_trimmed fsk_trim(const fsk_image *image, bool trim) {
    fsk_trimmed trimmed = fsk_untrimmed((fsk_extent){image->width_px, image->height_px});
    if (trim) {
        trimmed.visible = visible_rect(image);
    }
    trimmed.pixels = pixel_at(image, trimmed.visible.x, trimmed.visible.y);
    trimmed.stride_bytes = (size_t)image->width_px * 4;
    return trimmed;
}

static int halved(int size, int times) {
    return (size + (1 << times) - 1) >> times;
}

// The texels of a level that the visible pixels fall into.
static fsk_patch visible_at(const fsk_trimmed *trimmed, int level) {
    const fsk_patch *full = &trimmed->visible;
    const int x = full->x >> level;
    const int y = full->y >> level;
    return (fsk_patch){x, y, halved(full->x + full->width_px, level) - x,
                       halved(full->y + full->height_px, level) - y};
}

fsk_extent fsk_cells_lay_out(const fsk_trimmed *trimmed, fsk_cells *cells) {
    *cells = (fsk_cells){0};
    fsk_extent block = {0, 0};
    if (trimmed->visible.width_px == 0) {
        return block;
    }
    // The smaller levels are stacked along the longer side of the full-size cell.
    const bool is_tall = trimmed->whole.height_px > trimmed->whole.width_px;
    const int longer_px = FSK_MAX(trimmed->whole.width_px, trimmed->whole.height_px);
    int x = 0;
    int y = 0;
    do {
        const fsk_patch visible = visible_at(trimmed, cells->count);
        const fsk_patch cell = {x, y, visible.width_px + 2, visible.height_px + 2};
        block.width_px = FSK_MAX(block.width_px, x + cell.width_px);
        block.height_px = FSK_MAX(block.height_px, y + cell.height_px);
        if (is_tall == (cells->count == 0)) {
            x += cell.width_px;
        } else {
            y += cell.height_px;
        }
        cells->levels[cells->count++] = cell;
    } while (cells->count < FSK_MAX_LEVELS &&
             halved(longer_px, cells->count - 1) > SMALLEST_LEVEL_PX);
    return block;
}

// Averages 2x2 pixels. Each addition handles two channels.
static void reduce_row(uint8_t *restrict out, const uint8_t *upper, const uint8_t *lower,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t pixels[4] = {load_pixel(upper + i * 8), load_pixel(upper + i * 8 + 4),
                                    load_pixel(lower + i * 8), load_pixel(lower + i * 8 + 4)};
        uint32_t even = 0x20002;
        uint32_t odd = 0x20002;
        for (int corner = 0; corner < 4; corner++) {
            even += pixels[corner] & 0xFF00FF;
            odd += pixels[corner] >> 8 & 0xFF00FF;
        }
        const uint32_t mean = (even >> 2 & 0xFF00FF) | (odd << 6 & 0xFF00FF00);
        memcpy(out + i * 4, &mean, sizeof mean);
    }
}

// A level is made from the cell before it, whose border supplies any odd row and column.
static void paint_inside(const fsk_trimmed *trimmed, const fsk_cells *cells, int level,
                         const fsk_image *texture) {
    const fsk_patch *cell = &cells->levels[level];
    const size_t width = (size_t)cell->width_px - 2;
    for (int row = 0; row < cell->height_px - 2; row++) {
        uint8_t *out = pixel_at(texture, cell->x + 1, cell->y + 1 + row);
        if (level == 0) {
            memcpy(out, trimmed->pixels + (size_t)row * trimmed->stride_bytes, width * 4);
            continue;
        }
        const fsk_patch before = visible_at(trimmed, level - 1);
        const int x = cells->levels[level - 1].x + 1 - before.x % 2;
        const int y = cells->levels[level - 1].y + 1 - before.y % 2 + 2 * row;
        reduce_row(out, pixel_at(texture, x, y), pixel_at(texture, x, y + 1), width);
    }
}

static void repeat_or_clear(uint8_t *border, const uint8_t *inside, size_t size, bool at_edge) {
    if (at_edge) {
        memcpy(border, inside, size);
    } else {
        memset(border, 0, size);
    }
}

static void paint_border(const fsk_trimmed *trimmed, const fsk_patch *cell, int level,
                         const fsk_image *texture) {
    const fsk_patch visible = visible_at(trimmed, level);
    const bool at_right = visible.x + visible.width_px == halved(trimmed->whole.width_px, level);
    const bool at_bottom = visible.y + visible.height_px == halved(trimmed->whole.height_px, level);
    const int last_x = cell->x + cell->width_px - 1;
    const int last_y = cell->y + cell->height_px - 1;
    for (int y = cell->y + 1; y < last_y; y++) {
        uint8_t *left = pixel_at(texture, cell->x, y);
        uint8_t *right = pixel_at(texture, last_x, y);
        repeat_or_clear(left, left + 4, 4, visible.x == 0);
        repeat_or_clear(right, right - 4, 4, at_right);
    }
    const size_t row_bytes = (size_t)cell->width_px * 4;
    repeat_or_clear(pixel_at(texture, cell->x, cell->y), pixel_at(texture, cell->x, cell->y + 1),
                    row_bytes, visible.y == 0);
    repeat_or_clear(pixel_at(texture, cell->x, last_y), pixel_at(texture, cell->x, last_y - 1),
                    row_bytes, at_bottom);
}

// The picture fades out at the centres of the border's texels, or ends with the image.
static fsk_cell describe(const fsk_trimmed *trimmed, const fsk_patch *cell, int level,
                         const fsk_image *texture) {
    const fsk_patch visible = visible_at(trimmed, level);
    const float width = ldexpf((float)trimmed->whole.width_px, -level);
    const float height = ldexpf((float)trimmed->whole.height_px, -level);
    const fsk_box texels = {
        .left = fmaxf((float)visible.x - 0.5f, 0),
        .top = fmaxf((float)visible.y - 0.5f, 0),
        .right = fminf((float)(visible.x + visible.width_px) + 0.5f, width),
        .bottom = fminf((float)(visible.y + visible.height_px) + 0.5f, height),
    };
    const float shift_x = (float)(cell->x + 1 - visible.x);
    const float shift_y = (float)(cell->y + 1 - visible.y);
    return (fsk_cell){
        .in_image = {texels.left / width, texels.top / height, texels.right / width,
                     texels.bottom / height},
        .in_texture = {(texels.left + shift_x) / (float)texture->width_px,
                       (texels.top + shift_y) / (float)texture->height_px,
                       (texels.right + shift_x) / (float)texture->width_px,
                       (texels.bottom + shift_y) / (float)texture->height_px},
    };
}

fsk_frame fsk_cells_paint(const fsk_trimmed *trimmed, const fsk_cells *cells,
                          const fsk_image *texture) {
    fsk_frame frame = {.level_count = cells->count,
                       .width_px = trimmed->whole.width_px,
                       .height_px = trimmed->whole.height_px};
    for (int level = 0; level < cells->count; level++) {
        paint_inside(trimmed, cells, level, texture);
        paint_border(trimmed, &cells->levels[level], level, texture);
        frame.levels[level] = describe(trimmed, &cells->levels[level], level, texture);
    }
    return frame;
}
