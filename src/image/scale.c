#include "core/memory.h"
#include "image/rows.h"

#include <string.h>

// 32-bit systems align malloc's blocks to 8 bytes.
typedef float color __attribute__((vector_size(16), aligned(8)));
typedef int32_t int_color __attribute__((vector_size(16)));

/// Weight of a transparent pixel's colour. It is too small to tint a visible neighbour, but keeps
/// the colour of a transparent area, which an opaque material shows.
static const float MIN_ALPHA = 0.01f;

// The range of the source that one pixel of the result averages.
typedef struct span {
    float low, high;
    int first, end;
} span;

// It is never narrower than a source pixel, which makes enlarging bilinear.
static span span_of(int index, float step, int from_size) {
    const float radius = (step > 1 ? step : 1) / 2;
    const float centre = ((float)index + 0.5f) * step;
    const float low = centre > radius ? centre - radius : 0;
    const float high = centre + radius;
    const int end = (int)(high + 0.999f);
    return (span){low, high, (int)(low + 0.001f), end < from_size ? end : from_size};
}

static float overlap(const span *over, int index) {
    const float low = over->low > (float)index ? over->low : (float)index;
    const float high = over->high < (float)(index + 1) ? over->high : (float)(index + 1);
    return high - low;
}

/// Where a row of the result goes, once turned.
typedef struct target {
    uint8_t *first;
    ptrdiff_t step_bytes;
} target;

static target target_of(const fsk_image *to, fsk_orientation orientation, int y) {
    const int width = orientation.transposed ? to->height_px : to->width_px;
    const int height = orientation.transposed ? to->width_px : to->height_px;
    const ptrdiff_t row_bytes = (ptrdiff_t)to->width_px * 4;
    const ptrdiff_t across = orientation.transposed ? row_bytes : 4;
    const ptrdiff_t down = orientation.transposed ? 4 : row_bytes;
    uint8_t *row = to->pixels + down * (orientation.flipped_y ? height - 1 - y : y);
    return orientation.flipped_x ? (target){row + across * (width - 1), -across}
                                 : (target){row, across};
}

static void add_row(color *restrict sums, const uint8_t *restrict row, int width_px,
                    fsk_alpha alpha, float weight) {
    float *channels = (float *)sums;
    for (size_t i = 0; alpha == FSK_ALPHA_PREMULTIPLIED && i < (size_t)width_px * 4; i++) {
        channels[i] += (float)row[i] * weight;
    }
    for (size_t i = 0; alpha == FSK_ALPHA_STRAIGHT && i < (size_t)width_px * 4; i += 4) {
        const float color_weight = ((float)row[i + 3] + MIN_ALPHA) * weight;
        channels[i] += (float)row[i] * color_weight;
        channels[i + 1] += (float)row[i + 1] * color_weight;
        channels[i + 2] += (float)row[i + 2] * color_weight;
        channels[i + 3] += (float)row[i + 3] * weight;
    }
}

static void write_row(const color *sums, float row_weight, int from_width, int width,
                      fsk_alpha alpha, target to) {
    const float step = (float)from_width / (float)width;
    for (int index = 0; index < width; index++) {
        const span columns = span_of(index, step, from_width);
        color sum = {0};
        float total = 0;
        for (int x = columns.first; x < columns.end; x++) {
            const float weight = overlap(&columns, x);
            sum += sums[x] * weight;
            total += weight * row_weight;
        }
        const float color_weight = alpha == FSK_ALPHA_STRAIGHT ? sum[3] + MIN_ALPHA * total : total;
        const int_color mean = __builtin_convertvector(
            sum / (color){color_weight, color_weight, color_weight, total} + 0.5f, int_color);
        const uint32_t packed = mean[0] | mean[1] << 8 | mean[2] << 16 | (uint32_t)mean[3] << 24;
        memcpy(to.first + index * to.step_bytes, &packed, sizeof packed);
    }
}

const char *fsk_rows_scale(const fsk_rows *from, fsk_alpha alpha, fsk_orientation orientation,
                           const fsk_image *to, void *workspace) {
    const int width = orientation.transposed ? to->height_px : to->width_px;
    const int height = orientation.transposed ? to->width_px : to->height_px;
    const bool same_size = width == from->width_px && height == from->height_px;
    const size_t row_bytes = (size_t)from->width_px * 4;
    color *sums = workspace;
    // Two rows of the result share at most two of the source.
    uint8_t *last_two = (uint8_t *)(sums + from->width_px);
    const char *problem = NULL;
    for (int index = 0, read_count = 0; index < height && !problem; index++) {
        const target out = target_of(to, orientation, index);
        if (same_size) {
            problem = from->read(from->user, index, out.step_bytes == 4 ? out.first : last_two);
            for (int x = 0; out.step_bytes != 4 && x < width; x++) {
                memcpy(out.first + x * out.step_bytes, last_two + (size_t)x * 4, 4);
            }
            continue;
        }
        const span rows = span_of(index, (float)from->height_px / (float)height, from->height_px);
        memset(sums, 0, (size_t)from->width_px * sizeof *sums);
        float total = 0;
        for (int y = rows.first; y < rows.end && !problem; y++) {
            for (; read_count <= y && !problem; read_count++) {
                problem = from->read(from->user, read_count, last_two + read_count % 2 * row_bytes);
            }
            add_row(sums, last_two + y % 2 * row_bytes, from->width_px, alpha, overlap(&rows, y));
            total += overlap(&rows, y);
        }
        write_row(sums, total, from->width_px, width, alpha, out);
    }
    return problem;
}

static const char *copy_row(void *user, int y, uint8_t *rgba) {
    const fsk_image *image = user;
    const size_t row_bytes = (size_t)image->width_px * 4;
    memmove(rgba, image->pixels + y * row_bytes, row_bytes);
    return NULL;
}

fsk_rows fsk_rows_of(const fsk_image *image) {
    return (fsk_rows){image->width_px, image->height_px, copy_row, (void *)image};
}

bool fsk_image_scale(const fsk_image *from, fsk_alpha alpha, const fsk_image *to,
                     const fsk_allocator *allocator) {
    void *workspace = fsk_alloc(allocator, (size_t)from->width_px * FSK_SCALING_BYTES_A_COLUMN);
    if (!workspace) {
        return false;
    }
    const fsk_rows rows = fsk_rows_of(from);
    fsk_rows_scale(&rows, alpha, (fsk_orientation){0}, to, workspace);
    fsk_free(allocator, workspace);
    return true;
}
