// Uploading a list's textures as their rows come due, reduced if the device needs that.
#include "core/error.h"
#include "gl/renderer.h"

#include <math.h>

/// The source pixels from `first` up to `end` lie under one reduced pixel.
typedef struct span {
    int32_t first, end;
} span;

static span span_under(int32_t index, int32_t reduced_px, int32_t source_px) {
    return (span){(int32_t)((int64_t)index * source_px / reduced_px),
                  (int32_t)((int64_t)(index + 1) * source_px / reduced_px)};
}

static void average(const fsk_draw_texture *source, span columns, span rows, uint8_t *pixel) {
    float sums[4] = {0};
    float count = 0;
    for (size_t y = rows.first; y < (size_t)rows.end; y++) {
        for (size_t x = columns.first; x < (size_t)columns.end; x++) {
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += (float)source->pixels[(y * source->width_px + x) * 4 + channel];
            }
            count++;
        }
    }
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = (uint8_t)lroundf(sums[channel] / count);
    }
}

static fsk_result upload_reduced(fsk_renderer *renderer, const fsk_gl_cached *cached,
                                 const fsk_draw_texture *source, fsk_error *error) {
    const fsk_gl_texture *texture = &cached->texture;
    uint8_t *row = fsk_gl_scratch(renderer, (size_t)texture->width_px * 4);
    if (!row) {
        return FSK_FAIL_MEMORY(error);
    }
    for (int32_t y = 0; y < texture->height_px; y++) {
        span rows = span_under(y, texture->height_px, source->height_px);
        if (rows.end <= cached->rows_uploaded || rows.first >= source->rows_due) {
            continue;
        }
        // A row that is partly due is made again when the rest comes.
        rows.end = rows.end < source->rows_due ? rows.end : source->rows_due;
        for (int32_t x = 0; x < texture->width_px; x++) {
            average(source, span_under(x, texture->width_px, source->width_px), rows, &row[x * 4]);
        }
        fsk_gl_upload_rows(renderer, texture, y, 1, row);
    }
    return FSK_OK;
}

// Halving keeps a power of two one.
static int32_t fitted_side(int32_t side_px, int32_t largest_px) {
    while (side_px > largest_px && side_px > 1) {
        side_px -= side_px / 2;
    }
    return side_px;
}

fsk_result fsk_gl_update_texture(fsk_renderer *renderer, fsk_gl_cached *cached,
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
