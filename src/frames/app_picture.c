#include "frames/app_picture.h"

#include "core/hash.h"
#include "core/sized.h"
#include "image/rows.h"

#include <math.h>
#include <string.h>

enum {
    MAX_BITMAP_SIDE_PX = 16384
};

static fsk_result check_bitmap(fsk_bitmap *bitmap, fsk_error *error) {
    FSK_REQUIRE(error, bitmap->pixels);
    if (bitmap->width_px < 1 || bitmap->height_px < 1 ||
        FSK_MAX(bitmap->width_px, bitmap->height_px) > MAX_BITMAP_SIDE_PX) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the bitmap is %d x %d, but sides run from 1 to %d", bitmap->width_px,
                        bitmap->height_px, MAX_BITMAP_SIDE_PX);
    }
    const int32_t row_bytes = bitmap->width_px * 4;
    bitmap->row_stride_bytes = bitmap->row_stride_bytes ? bitmap->row_stride_bytes : row_bytes;
    if (bitmap->row_stride_bytes < row_bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the bitmap's row_stride_bytes is %d, but a row takes %d",
                        bitmap->row_stride_bytes, row_bytes);
    }
    return FSK_OK;
}

static void crop_to_aspect(fsk_bitmap *bitmap, float aspect) {
    const float width = fminf((float)bitmap->width_px, (float)bitmap->height_px * aspect);
    const float height = fminf((float)bitmap->height_px, (float)bitmap->width_px / aspect);
    const int32_t width_px = (int32_t)fmaxf(roundf(width), 1);
    const int32_t height_px = (int32_t)fmaxf(roundf(height), 1);
    bitmap->pixels = (const uint8_t *)bitmap->pixels +
                     (size_t)((bitmap->height_px - height_px) / 2) * bitmap->row_stride_bytes +
                     (size_t)((bitmap->width_px - width_px) / 2) * 4;
    bitmap->width_px = width_px;
    bitmap->height_px = height_px;
}

static const char *read_row(void *user, int y, uint8_t *rgba) {
    const fsk_bitmap *bitmap = user;
    memcpy(rgba, (const uint8_t *)bitmap->pixels + (size_t)y * bitmap->row_stride_bytes,
           (size_t)bitmap->width_px * 4);
    if (!bitmap->premultiplied) {
        fsk_image_premultiply(rgba, (size_t)bitmap->width_px);
    }
    return NULL;
}

// Premultiplied. Its pixels are NULL for lack of memory.
static fsk_image scaled_copy(fsk_bitmap *bitmap, fsk_extent extent,
                             const fsk_allocator *allocator) {
    void *workspace = fsk_alloc(allocator, (size_t)bitmap->width_px * FSK_SCALING_BYTES_A_COLUMN);
    const fsk_image image = {extent.width_px, extent.height_px,
                             workspace ? fsk_alloc(allocator, fsk_extent_bytes(extent)) : NULL};
    if (image.pixels) {
        fsk_rows_scale(&(fsk_rows){bitmap->width_px, bitmap->height_px, read_row, bitmap},
                       FSK_ALPHA_PREMULTIPLIED, (fsk_orientation){0}, &image, workspace);
    }
    fsk_free(allocator, workspace);
    return image;
}

// Makes the frame the middle of a larger, transparent image of this aspect.
static void centre_in_aspect(fsk_frame *frame, float aspect) {
    const float own = (float)frame->width_px / (float)frame->height_px;
    const float across = fminf(own / aspect, 1);
    const float down = fminf(aspect / own, 1);
    frame->width_px = (int)fminf((float)frame->width_px / across, 1e9f);
    frame->height_px = (int)fminf((float)frame->height_px / down, 1e9f);
    for (int level = 0; level < frame->level_count; level++) {
        fsk_box *box = &frame->levels[level].in_image;
        *box = (fsk_box){0.5f + (box->left - 0.5f) * across, 0.5f + (box->top - 0.5f) * down,
                         0.5f + (box->right - 0.5f) * across, 0.5f + (box->bottom - 0.5f) * down};
    }
}

static fsk_image make_frame(fsk_bitmap *bitmap, fsk_app_picture_format format,
                            const fsk_allocator *allocator, fsk_frame *frame) {
    if (bitmap->fill && format.aspect > 0) {
        crop_to_aspect(bitmap, format.aspect);
    }
    const fsk_extent extent = fsk_frame_fitted((fsk_extent){bitmap->width_px, bitmap->height_px},
                                               (fsk_frame_limits){format.max_side_px, SIZE_MAX});
    const fsk_image scaled = scaled_copy(bitmap, extent, allocator);
    if (!scaled.pixels) {
        return scaled;
    }
    const fsk_trimmed whole = fsk_trim(&scaled, false);
    fsk_cells cells;
    const fsk_extent block = fsk_cells_lay_out(&whole, &cells);
    const fsk_image texture = {block.width_px, block.height_px,
                               fsk_alloc_zeroed(allocator, fsk_extent_bytes(block), 1)};
    if (texture.pixels) {
        *frame = fsk_cells_paint(&whole, &cells, &texture);
    }
    if (texture.pixels && !bitmap->fill && format.aspect > 0) {
        centre_in_aspect(frame, format.aspect);
    }
    fsk_free(allocator, scaled.pixels);
    return texture;
}

// A material that ignores alpha shows the picture over white.
static fsk_image make_texture(fsk_bitmap *bitmap, fsk_app_picture_format format,
                              const fsk_allocator *allocator) {
    const fsk_extent extent = {fsk_nearest_power_of_two(bitmap->width_px, format.max_side_px),
                               fsk_nearest_power_of_two(bitmap->height_px, format.max_side_px)};
    fsk_image image = scaled_copy(bitmap, extent, allocator);
    if (!image.pixels) {
        return image;
    }
    if (format.use == FSK_PICTURE_AS_OPAQUE_TEXTURE) {
        for (size_t at = 0; at < fsk_extent_bytes(extent); at++) {
            image.pixels[at] = (uint8_t)FSK_MIN(image.pixels[at] + 255 - image.pixels[at | 3], 255);
        }
        return image;
    }
    fsk_image_unpremultiply(image.pixels, fsk_extent_bytes(extent) / 4);
    if (!fsk_image_pad_colors(&image, allocator)) {
        fsk_free(allocator, image.pixels);
        image.pixels = NULL;
    }
    return image;
}

static void destroy(void *object) {
    fsk_app_picture *picture = object;
    fsk_free(&picture->allocator, (void *)picture->texture.pixels);
    fsk_free(&picture->allocator, picture);
}

fsk_result fsk_app_picture_create(const fsk_bitmap *bitmap, fsk_app_picture_format format,
                                  fsk_worker *worker, const fsk_allocator *allocator,
                                  fsk_app_picture **picture, fsk_error *error) {
    fsk_bitmap given;
    FSK_TRY(FSK_SIZED_READ(fsk_bitmap, &given, bitmap, error));
    FSK_TRY(check_bitmap(&given, error));
    fsk_app_picture *made = fsk_alloc_zeroed(allocator, 1, sizeof *made);
    if (!made) {
        return FSK_FAIL_MEMORY(error);
    }
    const bool for_meshes = format.use != FSK_PICTURE_AS_FRAME;
    const fsk_image image = for_meshes ? make_texture(&given, format, allocator)
                                       : make_frame(&given, format, allocator, &made->frame);
    atomic_init(&made->references, 1);
    made->allocator = *allocator;
    made->texture = (fsk_draw_texture){.width_px = image.width_px,
                                       .height_px = image.height_px,
                                       .rows_due = image.height_px,
                                       .pixels = image.pixels,
                                       .for_meshes = for_meshes};
    if (!image.pixels) {
        destroy(made);
        return FSK_FAIL_MEMORY(error);
    }
    const size_t size_bytes = fsk_app_picture_bytes(made);
    made->texture.id = made->texture.generation =
        fsk_hash((uint64_t)image.width_px * 2 + for_meshes, image.pixels, size_bytes);
    made->set.textures = &made->texture;
    made->set.texture_count = 1;
    fsk_stream *stream = NULL;
    if (fsk_stream_create(&made->set, (fsk_frame_owner){made, destroy, size_bytes}, worker, false,
                          allocator, &stream) != FSK_OK) {
        return FSK_FAIL_MEMORY(error);
    }
    made->stream = stream;
    *picture = made;
    return FSK_OK;
}

void fsk_app_picture_release(fsk_app_picture *picture) {
    if (picture && atomic_fetch_sub(&picture->references, 1) == 1) {
        fsk_stream_close(picture->stream);
    }
}
