#include "gl/camera.h"

#include "core/error.h"
#include "core/memory.h"
#include "gl/commands.h"
#include "gl/renderer.h"
#include "gl/shaders.h"
#include "gl/ycbcr.h"

typedef struct camera_format {
    unsigned features; ///< Of the camera shader.
    bool in_memory;
    int order[3]; ///< Where Y, Cb and Cr are stored.
} camera_format;

static const camera_format formats[] = {
    [FSK_CAMERA_RGBA] = {0, true, {0, 1, 2}},
    [FSK_CAMERA_BGRA] = {FSK_GL_CAMERA_BGRA, true, {0, 1, 2}},
    [FSK_CAMERA_NV12] = {FSK_GL_CAMERA_YCBCR, true, {0, 1, 2}},
    [FSK_CAMERA_NV21] = {FSK_GL_CAMERA_YCBCR, true, {0, 2, 1}},
    [FSK_CAMERA_I420] = {FSK_GL_CAMERA_YCBCR, true, {0, 1, 2}},
    [FSK_CAMERA_TEXTURE_2D] = {0, false, {0, 1, 2}},
    [FSK_CAMERA_TEXTURE_EXTERNAL] = {FSK_GL_CAMERA_EXTERNAL, false, {0, 1, 2}},
    [FSK_CAMERA_TEXTURE_YCBCR] = {FSK_GL_CAMERA_YCBCR, false, {0, 1, 2}},
};

static const struct {
    GLenum name;
    GLint value;
} sampling[] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE}};

fsk_result fsk_gl_check_frame(const fsk_renderer *renderer, const fsk_camera_frame *frame,
                              fsk_error *error) {
    if ((unsigned)frame->format >= FSK_COUNT_OF(formats)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "camera.format is %d, which is no fsk_camera_format", (int)frame->format);
    }
    FSK_TRY(fsk_check_color_matrix(frame->color_matrix, "camera", error));
    if (frame->rotation_degrees % 90 != 0) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "camera.rotation_degrees is %d, but must be a multiple of 90",
                        frame->rotation_degrees);
    }
    if (frame->format == FSK_CAMERA_TEXTURE_EXTERNAL &&
        !fsk_gl_has(&renderer->device, FSK_GL_HAS_EXTERNAL_TEXTURES)) {
        return FSK_FAIL(error, FSK_ERROR_UNSUPPORTED,
                        "this context lacks GL_OES_EGL_image_external; use another camera.format");
    }
    return FSK_OK;
}

// Each column says what one stored channel adds to red, green and blue; the last is constant.
static void find_color_matrix(const fsk_camera_frame *frame, float columns[4][4]) {
    const camera_format *format = &formats[frame->format];
    const fsk_ycbcr code = fsk_ycbcr_of(frame->color_matrix, frame->video_range);
    const float red = code.weights[0];
    const float green = code.weights[1];
    const float blue = code.weights[2];
    const float y = 1.0f / code.luma_range;
    const float cb = 2.0f * (1.0f - blue) / code.chroma_range;
    const float cr = 2.0f * (1.0f - red) / code.chroma_range;
    const float from_cb[3] = {0.0f, -cb * blue / green, cb};
    const float from_cr[3] = {cr, -cr * red / green, 0.0f};
    for (int channel = 0; channel < 3; channel++) {
        columns[format->order[0]][channel] = y;
        columns[format->order[1]][channel] = from_cb[channel];
        columns[format->order[2]][channel] = from_cr[channel];
        columns[3][channel] =
            -y * code.black - (from_cb[channel] + from_cr[channel]) * 128.0f / 255.0f;
    }
}

// The chroma planes of a frame with an odd side cover one more pixel than Y.
static float chroma_scale(int32_t side_px) {
    return side_px > 0 && side_px % 2 ? (float)side_px / ((float)side_px + 1.0f) : 1.0f;
}

static unsigned features_of(const fsk_camera_frame *frame, const fsk_gl_frame_job *job) {
    return job->channel_bit ? FSK_GL_CAMERA_GREY : formats[frame->format].features;
}

void fsk_gl_clear_camera_target(fsk_renderer *renderer) {
    fsk_gl_save(&renderer->state, FSK_GL_DRAWING | FSK_GL_CLEAR_COLOR);
    fsk_gl_enable_only(&renderer->state, 0);
    renderer->device.api.ClearColor(0.0f, 0.0f, 0.0f, 1.0f);
    renderer->device.api.Clear(GL_COLOR_BUFFER_BIT);
}

static void draw_picture(fsk_renderer *renderer, const fsk_camera_frame *frame,
                         const fsk_gl_frame_job *job) {
    const fsk_gl_api *gl = &renderer->device.api;
    float rgb_from_stored[4][4] = {{0}};
    find_color_matrix(frame, rgb_from_stored);
    const fsk_gl_camera_quad quad = fsk_gl_place_camera(frame, job->list);
    const fsk_gl_camera_uniforms uniforms = {
        .rgb_from_stored = (const float *)rgb_from_stored,
        .chroma_scale =
            (const float[]){chroma_scale(frame->width_px), chroma_scale(frame->height_px)},
        .tap_counts = quad.tap_counts,
        .tap_steps = (const float *)quad.tap_steps};
    const unsigned features =
        features_of(frame, job) | (quad.is_reduced && !job->may_alias ? FSK_GL_CAMERA_REDUCED : 0);
    fsk_gl_use_program(renderer, (fsk_gl_variant){FSK_GL_CAMERA_SHADER, features}, &uniforms);
    const unsigned bit = job->channel_bit;
    if (bit) {
        gl->ColorMask(bit == 1, bit == 2, bit == 4, bit == 8);
    } else {
        fsk_gl_clear_camera_target(renderer);
    }
    fsk_gl_set_target(renderer, job->list, quad.area, 0);
    fsk_gl_draw_quad(renderer, quad.corners);
    if (bit) {
        gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
}

static fsk_result check_host_texture(fsk_renderer *renderer, const fsk_camera_frame *frame,
                                     int index, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    const GLuint name = frame->textures[index];
    if (!gl->IsTexture(name)) {
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "camera.textures[%d] is %u, which is no texture in this context", index,
                        name);
    }
    // GL refuses to bind a texture of another kind.
    const bool is_external = frame->format == FSK_CAMERA_TEXTURE_EXTERNAL;
    GLint bound = 0;
    fsk_gl_bind_texture(&renderer->state, is_external ? FSK_GL_EXTERNAL_UNIT : index, name);
    gl->GetIntegerv(is_external ? FSK_GL_TEXTURE_BINDING_EXTERNAL : GL_TEXTURE_BINDING_2D, &bound);
    if ((GLuint)bound != name) {
        fsk_gl_clear_errors(gl);
        return FSK_FAIL(error, FSK_ERROR_ARGUMENT,
                        "camera.textures[%d] is not %s texture; check camera.format", index,
                        is_external ? "an external" : "a 2D");
    }
    return FSK_OK;
}

// Sets our filter and wrap mode on a host's texture and saves its own, or restores those. With GL's
// default filter it would draw black.
static void set_sampling(fsk_renderer *renderer, const fsk_camera_frame *frame, int index,
                         GLint saved[], bool restores) {
    const fsk_gl_api *gl = &renderer->device.api;
    const bool is_external = frame->format == FSK_CAMERA_TEXTURE_EXTERNAL;
    const GLenum target = is_external ? FSK_GL_TEXTURE_EXTERNAL : GL_TEXTURE_2D;
    fsk_gl_bind_texture(&renderer->state, is_external ? FSK_GL_EXTERNAL_UNIT : index,
                        frame->textures[index]);
    for (size_t i = 0; i < FSK_COUNT_OF(sampling); i++) {
        if (!restores && renderer->state.restores) {
            gl->GetTexParameteriv(target, sampling[i].name, &saved[i]);
        }
        if (saved[i] != sampling[i].value) {
            gl->TexParameteri(target, sampling[i].name, restores ? saved[i] : sampling[i].value);
        }
    }
}

fsk_result fsk_gl_upload_frame(fsk_renderer *renderer, const fsk_camera_frame *frame,
                               fsk_error *error) {
    return formats[frame->format].in_memory ? fsk_gl_upload_planes(renderer, frame, error) : FSK_OK;
}

fsk_result fsk_gl_draw_frame(fsk_renderer *renderer, const fsk_camera_frame *frame,
                             const fsk_gl_frame_job *job, fsk_error *error) {
    const camera_format *format = &formats[frame->format];
    fsk_gl_variant variant = {FSK_GL_CAMERA_SHADER, features_of(frame, job)};
    FSK_TRY(fsk_gl_build_program(renderer, variant, error));
    // Build this one now too, so that a small view that comes later does not wait for it.
    variant.features |= FSK_GL_CAMERA_REDUCED;
    FSK_TRY(fsk_gl_build_program(renderer, variant, error));

    const int count = format->features == FSK_GL_CAMERA_YCBCR ? 2 : 1;
    if (format->in_memory || job->is_ours) {
        for (int i = count - 1; i >= 0; i--) {
            fsk_gl_bind_texture(&renderer->state, i,
                                format->in_memory ? renderer->objects.camera_planes[i].name
                                                  : frame->textures[i]);
        }
        draw_picture(renderer, frame, job);
        return FSK_OK;
    }
    const bool restores = renderer->state.restores;
    for (int i = 0;
         i < count && (restores || !(renderer->objects.checked_formats >> frame->format & 1U));
         i++) {
        FSK_TRY(check_host_texture(renderer, frame, i, error));
    }
    renderer->objects.checked_formats |= 1U << frame->format;
    GLint saved[2][FSK_COUNT_OF(sampling)] = {{0}};
    for (int i = 0; i < count; i++) {
        set_sampling(renderer, frame, i, saved[i], false);
    }
    draw_picture(renderer, frame, job);
    for (int i = count - 1; restores && i >= 0; i--) {
        set_sampling(renderer, frame, i, saved[i], true);
    }
    return FSK_OK;
}
