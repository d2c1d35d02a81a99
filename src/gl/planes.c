// Uploads camera frames from memory. Each becomes one RGBA texture, or a texture of Y and a texture
// of chroma pairs.
#include "core/error.h"
#include "core/memory.h"
#include "gl/camera.h"
#include "gl/renderer.h"

#include <string.h>

/// A plane with its defaults filled in.
typedef struct plane {
    const uint8_t *bytes;
    size_t sample_bytes, pixel_stride, row_stride;
    int32_t width_px, height_px;
} plane;

static const struct {
    const char *name;
    size_t sample_bytes[3]; ///< Zero past the last plane.
} layouts[] = {
    [FSK_CAMERA_RGBA] = {"RGBA", {4}},       [FSK_CAMERA_BGRA] = {"BGRA", {4}},
    [FSK_CAMERA_NV12] = {"NV12", {1, 2}},    [FSK_CAMERA_NV21] = {"NV21", {1, 2}},
    [FSK_CAMERA_I420] = {"I420", {1, 1, 1}},
};

// `found` has its size and that of a sample. The two texts are for messages.
static fsk_result complete_plane(const fsk_camera_plane *given, const char *name,
                                 const char *format, plane *found, fsk_error *error) {
    const int32_t sample_bytes = (int32_t)found->sample_bytes;
    const int32_t width_px = found->width_px;
    if (!given->bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "%s.bytes is NULL, but %s needs it", name,
                        format);
    }
    const int64_t pixel_stride =
        given->pixel_stride_bytes ? given->pixel_stride_bytes : sample_bytes;
    if (pixel_stride < sample_bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "%s.pixel_stride_bytes is %d, but %s needs at least %d", name,
                        given->pixel_stride_bytes, format, sample_bytes);
    }
    const int64_t row_bytes = (width_px - 1) * pixel_stride + sample_bytes;
    const int64_t row_stride =
        given->row_stride_bytes ? given->row_stride_bytes : width_px * pixel_stride;
    if (row_stride < row_bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "%s.row_stride_bytes is %d, but a row of %d samples takes %lld", name,
                        given->row_stride_bytes, width_px, (long long)row_bytes);
    }
    found->bytes = given->bytes;
    found->pixel_stride = (size_t)pixel_stride;
    found->row_stride = (size_t)row_stride;
    return FSK_OK;
}

static fsk_result read_plane(const fsk_camera_frame *frame, int index, plane *found,
                             fsk_error *error) {
    static const char *const names[] = {"camera.planes[0]", "camera.planes[1]", "camera.planes[2]"};
    *found = (plane){.sample_bytes = layouts[frame->format].sample_bytes[index],
                     .width_px = index ? (frame->width_px + 1) / 2 : frame->width_px,
                     .height_px = index ? (frame->height_px + 1) / 2 : frame->height_px};
    return complete_plane(&frame->planes[index], names[index], layouts[frame->format].name, found,
                          error);
}

static void gather_row(const plane *from, size_t y, uint8_t *row) {
    const uint8_t *samples = from->bytes + y * from->row_stride;
    if (from->pixel_stride == from->sample_bytes) {
        memcpy(row, samples, from->width_px * from->sample_bytes);
        return;
    }
    for (size_t x = 0; x < (size_t)from->width_px; x++) {
        memcpy(row + x * from->sample_bytes, samples + x * from->pixel_stride, from->sample_bytes);
    }
}

static inline void interleave(const uint8_t *cb, size_t cb_stride, const uint8_t *cr,
                              size_t cr_stride, size_t count, uint8_t *restrict pairs) {
    for (size_t x = 0; x < count; x++) {
        pairs[2 * x] = cb[x * cb_stride];
        pairs[2 * x + 1] = cr[x * cr_stride];
    }
}

static void interleave_row(const plane *cb, const plane *cr, size_t y, uint8_t *pairs) {
    const uint8_t *cb_row = cb->bytes + y * cb->row_stride;
    const uint8_t *cr_row = cr->bytes + y * cr->row_stride;
    const size_t shared_stride = cb->pixel_stride == cr->pixel_stride ? cb->pixel_stride : 0;
    // Cameras use strides of 1 and 2. Passing them as constants lets the compiler vectorise.
    if (shared_stride == 1) {
        interleave(cb_row, 1, cr_row, 1, cb->width_px, pairs);
    } else if (shared_stride == 2) {
        interleave(cb_row, 2, cr_row, 2, cb->width_px, pairs);
    } else {
        interleave(cb_row, cb->pixel_stride, cr_row, cr->pixel_stride, cb->width_px, pairs);
    }
}

// With a `second` plane, each texel takes a sample from both.
static fsk_result upload(fsk_renderer *renderer, fsk_gl_texture *texture, GLenum format,
                         const plane *first, const plane *second, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    FSK_TRY(fsk_gl_reserve_texture(renderer, texture, format, first->width_px, first->height_px,
                                   error));

    const size_t texel_bytes = second ? 2 : first->sample_bytes;
    const size_t row_bytes = texel_bytes * first->width_px;
    const bool has_no_gaps = !second && first->pixel_stride == texel_bytes;
    if (has_no_gaps && first->row_stride == row_bytes) {
        fsk_gl_upload_rows(renderer, texture, 0, first->height_px, first->bytes);
        return FSK_OK;
    }
    if (has_no_gaps && first->row_stride % texel_bytes == 0 &&
        fsk_gl_has(&renderer->device, FSK_GL_HAS_UNPACK_ROWS)) {
        // Upload the last row separately: it may lack its padding, which some drivers would read.
        const int32_t last = first->height_px - 1;
        gl->PixelStorei(FSK_GL_UNPACK_ROW_LENGTH, (GLint)(first->row_stride / texel_bytes));
        fsk_gl_upload_rows(renderer, texture, 0, last, first->bytes);
        gl->PixelStorei(FSK_GL_UNPACK_ROW_LENGTH, 0);
        fsk_gl_upload_rows(renderer, texture, last, 1, first->bytes + last * first->row_stride);
        return FSK_OK;
    }

    uint8_t *texels = fsk_gl_scratch(renderer, row_bytes * first->height_px);
    if (!texels) {
        return FSK_FAIL_MEMORY(error);
    }
    for (size_t y = 0; y < (size_t)first->height_px; y++) {
        if (second) {
            interleave_row(first, second, y, texels + y * row_bytes);
        } else {
            gather_row(first, y, texels + y * row_bytes);
        }
    }
    fsk_gl_upload_rows(renderer, texture, 0, first->height_px, texels);
    return FSK_OK;
}

fsk_result fsk_gl_upload_planes(fsk_renderer *renderer, const fsk_camera_frame *frame,
                                fsk_error *error) {
    const int32_t largest_px = renderer->device.largest_texture_px;
    if (frame->width_px <= 0 || frame->height_px <= 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "the camera frame is %d×%d px; set its width_px and height_px",
                        frame->width_px, frame->height_px);
    }
    if (frame->width_px > largest_px || frame->height_px > largest_px) {
        return FSK_FAIL(error, FSK_ERROR_LIMIT,
                        "the camera frame is %d×%d px, but this device takes at most %d a side",
                        frame->width_px, frame->height_px, largest_px);
    }
    plane planes[3] = {{0}};
    for (int i = 0; i < 3 && layouts[frame->format].sample_bytes[i]; i++) {
        FSK_TRY(read_plane(frame, i, &planes[i], error));
    }

    fsk_gl_texture *textures = renderer->objects.camera_planes;
    renderer->objects.last_camera_draw = renderer->draws;
    if (!planes[1].bytes) {
        return upload(renderer, &textures[0], GL_RGBA, &planes[0], NULL, error);
    }
    FSK_TRY(upload(renderer, &textures[0], GL_LUMINANCE, &planes[0], NULL, error));
    return upload(renderer, &textures[1], GL_LUMINANCE_ALPHA, &planes[1],
                  planes[2].bytes ? &planes[2] : NULL, error);
}

static fsk_result upload_floats(fsk_renderer *renderer, fsk_gl_texture *texture, const plane *from,
                                fsk_error *error) {
    FSK_TRY(fsk_gl_reserve_texture(renderer, texture, GL_LUMINANCE, from->width_px, from->height_px,
                                   error));
    uint8_t *texels = fsk_gl_scratch(renderer, (size_t)from->width_px * from->height_px);
    if (!texels) {
        return FSK_FAIL_MEMORY(error);
    }
    for (size_t y = 0; y < (size_t)from->height_px; y++) {
        for (size_t x = 0; x < (size_t)from->width_px; x++) {
            float value;
            memcpy(&value, from->bytes + y * from->row_stride + x * from->pixel_stride,
                   sizeof value);
            texels[y * from->width_px + x] =
                (uint8_t)(255 * (value > 0 ? FSK_MIN(value, 1) : 0) + 0.5f);
        }
    }
    fsk_gl_upload_rows(renderer, texture, 0, from->height_px, texels);
    return FSK_OK;
}

fsk_result fsk_gl_upload_mask(fsk_renderer *renderer, const fsk_camera_mask *mask,
                              fsk_gl_texture *texture, fsk_error *error) {
    const int32_t largest_px = renderer->device.largest_texture_px;
    if (FSK_MIN(mask->width_px, mask->height_px) <= 0 ||
        FSK_MAX(mask->width_px, mask->height_px) > largest_px) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "it is %d×%d px, but sides run from 1 to %d",
                        mask->width_px, mask->height_px, largest_px);
    }
    const bool has_floats = mask->format == FSK_MASK_FLOATS;
    plane found = {.sample_bytes = has_floats ? sizeof(float) : 1,
                   .width_px = mask->width_px,
                   .height_px = mask->height_px};
    FSK_TRY(complete_plane(&mask->plane, "plane", has_floats ? "a mask of floats" : "a mask",
                           &found, error));
    return has_floats ? upload_floats(renderer, texture, &found, error)
                      : upload(renderer, texture, GL_LUMINANCE, &found, NULL, error);
}
