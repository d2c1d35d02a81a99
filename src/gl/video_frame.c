// Reads the target back as Y, Cb and Cr. The GPU packs each plane, four samples to an RGBA pixel,
// since that is the one format that ES 2.0 can always read.
#include "core/memory.h"
#include "core/sized.h"
#include "gl/commands.h"
#include "gl/context.h"
#include "gl/renderer.h"
#include "gl/shaders.h"
#include "gl/ycbcr.h"

#include <string.h>

enum {
    Y,
    CB,
    CR
};

/// For each plane of a format, the two components that alternate in a row.
typedef struct video_format {
    int plane_count;
    int components[3][2];
} video_format;

static const video_format formats[] = {
    [FSK_CAMERA_NV12] = {2, {{Y, Y}, {CB, CR}}},
    [FSK_CAMERA_NV21] = {2, {{Y, Y}, {CR, CB}}},
    [FSK_CAMERA_I420] = {3, {{Y, Y}, {CB, CB}, {CR, CR}}},
};

typedef struct plane {
    const int *components;
    int32_t pixels_per_sample; ///< Along each side.
    int32_t bytes_per_sample;
    int32_t row_bytes, row_count, stride_bytes;
    uint8_t *bytes;
} plane;

static fsk_result describe_plane(const fsk_draw_list *list, const fsk_video_frame *frame, int index,
                                 plane *found, fsk_error *error) {
    const fsk_output_plane *given = &frame->planes[index];
    const int *components = formats[frame->format].components[index];
    const int32_t step = index == 0 ? 1 : 2;
    const int32_t bytes_per_sample = components[0] == components[1] ? 1 : 2;
    const int32_t row_bytes = (list->width_px + step - 1) / step * bytes_per_sample;
    *found = (plane){components,
                     step,
                     bytes_per_sample,
                     row_bytes,
                     (list->height_px + step - 1) / step,
                     given->row_stride_bytes ? given->row_stride_bytes : row_bytes,
                     given->bytes};
    if (found->stride_bytes < row_bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "frame.planes[%d].row_stride_bytes is %d, but a row takes %d", index,
                        found->stride_bytes, row_bytes);
    }
    const unsigned long long needed_bytes =
        (unsigned long long)(found->row_count - 1) * found->stride_bytes + row_bytes;
    if (!given->bytes || given->size_bytes < needed_bytes) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT, "frame.planes[%d] has %zu bytes, but needs %llu",
                        index, given->bytes ? given->size_bytes : 0, needed_bytes);
    }
    return FSK_OK;
}

static void find_weights(fsk_ycbcr code, int component, float weights[4]) {
    const int own = component == CB ? 2 : 0;
    for (int channel = 0; channel < 3; channel++) {
        weights[channel] = component == Y ? code.luma_range * code.weights[channel]
                                          : code.chroma_range *
                                                ((float)(channel == own) - code.weights[channel]) /
                                                (2.0f - 2.0f * code.weights[own]);
    }
    weights[3] = component == Y ? code.black : 128.0f / 255.0f;
}

// A chroma sample lies between four pixels, so one bilinear read averages them.
static void draw_plane(fsk_renderer *renderer, const fsk_draw_list *list, fsk_ycbcr code,
                       const plane *to, int32_t width_px) {
    const int samples_per_pixel = 4 / to->bytes_per_sample;
    const float sample_u = (float)to->pixels_per_sample / (float)list->width_px;
    float offsets[4];
    float weights[4][4];
    for (int i = 0; i < 4; i++) {
        const int sample = i / to->bytes_per_sample;
        offsets[i] = ((float)sample + 0.5f - (float)samples_per_pixel / 2) * sample_u;
        find_weights(code, to->components[i % 2], weights[i]);
    }
    const float end_u = (float)(width_px * samples_per_pixel) * sample_u;
    const float end_v = (float)(to->row_count * to->pixels_per_sample) / (float)list->height_px;
    fsk_sprite_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const float down = i & 2 ? end_v : 0.0f;
        corners[i] =
            (fsk_sprite_vertex){.position = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0, 1},
                                .uv = {i & 1 ? end_u : 0.0f, list->top_down ? down : 1 - down}};
    }
    fsk_gl_use_program(renderer, (fsk_gl_variant){FSK_GL_VIDEO_PLANE_SHADER, 0},
                       &(fsk_gl_video_plane_uniforms){offsets, (const float *)weights});
    fsk_gl_enable_only(&renderer->state, 0);
    fsk_gl_set_viewport(&renderer->state, (GLint[]){0, 0, width_px, to->row_count});
    fsk_gl_draw_quad(renderer, corners);
}

static fsk_result read_plane(fsk_renderer *renderer, const fsk_draw_list *list, fsk_ycbcr code,
                             const plane *to, fsk_error *error) {
    const int32_t width_px = (to->row_bytes + 3) / 4;
    const size_t read_row_bytes = (size_t)width_px * 4;
    const bool is_direct = to->row_bytes % 4 == 0 && to->stride_bytes == to->row_bytes;
    uint8_t *rows =
        is_direct ? to->bytes : fsk_gl_scratch(renderer, read_row_bytes * to->row_count);
    if (!rows) {
        return FSK_FAIL_MEMORY(error);
    }
    draw_plane(renderer, list, code, to, width_px);
    const fsk_gl_api *gl = &renderer->device.api;
    gl->ReadPixels(0, 0, width_px, to->row_count, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    FSK_TRY(fsk_gl_check_errors(gl, "read a video plane", error));
    for (size_t y = 0; !is_direct && y < (size_t)to->row_count; y++) {
        memcpy(to->bytes + y * to->stride_bytes, rows + y * read_row_bytes, (size_t)to->row_bytes);
    }
    return FSK_OK;
}

// Leaves the copy bound to unit 0.
static fsk_result copy_target(fsk_renderer *renderer, const fsk_draw_list *list, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_objects *objects = &renderer->objects;
    objects->last_video_draw = renderer->draws;
    FSK_TRY(fsk_gl_build_program(renderer, (fsk_gl_variant){FSK_GL_VIDEO_PLANE_SHADER, 0}, error));
    FSK_TRY(fsk_gl_reserve_texture(renderer, &objects->video_plane, GL_RGBA,
                                   (list->width_px + 3) / 4, list->height_px, error));
    // Without alpha, since the target may have none.
    FSK_TRY(fsk_gl_reserve_texture(renderer, &objects->video_source, GL_RGB, list->width_px,
                                   list->height_px, error));
    fsk_gl_save(&renderer->state, FSK_GL_PACKING | FSK_GL_FRAMEBUFFERS);
    gl->BindFramebuffer(GL_FRAMEBUFFER, renderer->state.saved.draw_framebuffer);
    fsk_gl_clear_errors(gl);
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, list->width_px, list->height_px);
    return fsk_gl_check_errors(
        gl, "read the framebuffer, which must be complete and not multisampled", error);
}

// The framebuffer lives only in this call, since contexts that share textures do not share it.
static fsk_result read_planes(fsk_renderer *renderer, const fsk_draw_list *list,
                              const fsk_video_frame *frame, const plane *planes, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    FSK_TRY(copy_target(renderer, list, error));
    GLuint framebuffer = 0;
    gl->BindFramebuffer(GL_FRAMEBUFFER, fsk_gl_make(renderer, gl->GenFramebuffers, &framebuffer));
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                             renderer->objects.video_plane.name, 0);
    const fsk_ycbcr code = fsk_ycbcr_of(frame->color_matrix, frame->video_range);
    fsk_result result = FSK_OK;
    for (int i = 0; i < formats[frame->format].plane_count && result == FSK_OK; i++) {
        result = read_plane(renderer, list, code, &planes[i], error);
    }
    fsk_gl_delete(renderer, gl->DeleteFramebuffers, &framebuffer);
    return result;
}

fsk_result fsk_renderer_read_video_frame(fsk_renderer *renderer, const fsk_draw_list *list,
                                         const fsk_video_frame *frame, fsk_error *error) {
    FSK_REQUIRE(error, renderer);
    FSK_REQUIRE(error, list);
    FSK_REQUIRE(error, frame);
    fsk_video_frame given;
    FSK_TRY(FSK_SIZED_READ(fsk_video_frame, &given, frame, error));
    if ((unsigned)given.format >= FSK_COUNT_OF(formats) || formats[given.format].plane_count == 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "frame.format is %d, but must be FSK_CAMERA_NV12, FSK_CAMERA_NV21 or "
                        "FSK_CAMERA_I420",
                        (int)given.format);
    }
    FSK_TRY(fsk_check_color_matrix(given.color_matrix, "frame", error));
    FSK_TRY(fsk_gl_begin_call(renderer, list, error));
    plane planes[3] = {0};
    for (int i = 0; i < formats[given.format].plane_count; i++) {
        FSK_TRY(describe_plane(list, &given, i, &planes[i], error));
    }
    const fsk_result result = read_planes(renderer, list, &given, planes, error);
    fsk_gl_restore(&renderer->state);
    return result;
}
