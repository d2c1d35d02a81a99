// Uploads the rows of a list's texture that are due, scaled down if it is too large for the device.
#include "core/error.h"
#include "gl/cache.h"
#include "gl/renderer.h"
#include "image/rows.h"

#include <string.h>

// Reads an image's rows for fsk_rows_scale.
static const char *copy_row(void *user, int y, uint8_t *rgba) {
    const fsk_draw_texture *strip = user;
    memcpy(rgba, strip->pixels + (size_t)y * strip->width_px * 4, (size_t)strip->width_px * 4);
    return NULL;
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
            fsk_draw_texture strip = *source;
            strip.pixels += (size_t)first * source->width_px * 4;
            fsk_rows_scale(&(fsk_rows){source->width_px, count, copy_row, &strip},
                           FSK_ALPHA_PREMULTIPLIED, (fsk_orientation){0}, &row, workspace);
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
