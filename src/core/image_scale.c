#include "core/image.h"

typedef float color __attribute__((vector_size(16)));

// The stretch of the source that one pixel of the result averages.
typedef struct span {
    float low, high;
    int first, end;
} span;

// It is never narrower than a source pixel, which makes enlarging bilinear.
static span span_of(int index, int from_size, int to_size) {
    const float step = (float)from_size / (float)to_size;
    const float reach = (step > 1 ? step : 1) / 2;
    const float centre = ((float)index + 0.5f) * step;
    const float low = centre > reach ? centre - reach : 0;
    const float high = centre + reach;
    const int end = (int)(high + 0.999f);
    return (span){low, high, (int)(low + 0.001f), end < from_size ? end : from_size};
}

static float overlap(const span *over, int index) {
    const float low = over->low > (float)index ? over->low : (float)index;
    const float high = over->high < (float)(index + 1) ? over->high : (float)(index + 1);
    return high - low;
}

static color average(const fsk_image *from, fsk_alpha alpha, const span *columns,
                     const span *rows) {
    color sum = {0};
    color total = {0};
    for (int y = rows->first; y < rows->end; y++) {
        const float row_weight = overlap(rows, y);
        const uint8_t *row = from->pixels + (size_t)y * from->width_px * 4;
        for (int x = columns->first; x < columns->end; x++) {
            const color pixel = {row[x * 4], row[x * 4 + 1], row[x * 4 + 2], row[x * 4 + 3]};
            // Unseen colours must not tint their neighbours, yet an opaque material shows them.
            const float seen = alpha == FSK_ALPHA_STRAIGHT ? pixel[3] + 0.01f : 1;
            const color weight = (color){seen, seen, seen, 1} * (row_weight * overlap(columns, x));
            sum += pixel * weight;
            total += weight;
        }
    }
    return sum / total;
}

void fsk_image_scale(const fsk_image *from, fsk_alpha alpha, const fsk_image *to) {
    uint8_t *out = to->pixels;
    for (int y = 0; y < to->height_px; y++) {
        const span rows = span_of(y, from->height_px, to->height_px);
        for (int x = 0; x < to->width_px; x++) {
            const span columns = span_of(x, from->width_px, to->width_px);
            const color mean = average(from, alpha, &columns, &rows) + 0.5f;
            for (int channel = 0; channel < 4; channel++) {
                *out++ = (uint8_t)mean[channel];
            }
        }
    }
}
