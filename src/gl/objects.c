// Making, filling and deleting GL objects, and counting them.
#include "core/error.h"
#include "core/memory.h"
#include "gl/renderer.h"

GLuint fsk_gl_make(fsk_renderer *renderer, fsk_gl_object_kind kind, GLuint *name) {
    const fsk_gl_api *gl = &renderer->device.api;
    if (!*name) {
        void (*const makers[])(GLsizei, GLuint *) = {gl->GenTextures, gl->GenBuffers,
                                                     gl->GenFramebuffers, gl->GenRenderbuffers,
                                                     renderer->device.GenVertexArrays};
        makers[kind](1, name);
        renderer->objects.count += *name != 0;
    }
    return *name;
}

void fsk_gl_delete(fsk_renderer *renderer, fsk_gl_object_kind kind, GLuint *name) {
    const fsk_gl_api *gl = &renderer->device.api;
    if (*name) {
        void (*const deleters[])(GLsizei, const GLuint *) = {
            gl->DeleteTextures, gl->DeleteBuffers, gl->DeleteFramebuffers, gl->DeleteRenderbuffers,
            renderer->device.DeleteVertexArrays};
        deleters[kind](1, name);
        renderer->objects.count--;
        *name = 0;
    }
}

int32_t fsk_gl_power_of_two_above(int32_t least) {
    int32_t power = 1;
    while (power < least) {
        power *= 2;
    }
    return power;
}

static fsk_result make_storage(const fsk_gl_api *gl, fsk_gl_texture *texture, int32_t width_px,
                               int32_t height_px, fsk_error *error) {
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)texture->format, width_px, height_px, 0,
                   texture->format, GL_UNSIGNED_BYTE, NULL);
    texture->padding[0] = (float)(width_px - texture->width_px) / (float)width_px;
    texture->padding[1] = (float)(height_px - texture->height_px) / (float)height_px;
    return fsk_gl_check_errors(gl, "make a texture", error);
}

fsk_result fsk_gl_reserve_texture(fsk_renderer *renderer, fsk_gl_texture *texture, GLenum format,
                                  int32_t width_px, int32_t height_px, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    const bool fits = texture->name && texture->format == format && texture->width_px == width_px &&
                      texture->height_px == height_px;
    const GLuint name = fsk_gl_make(renderer, FSK_GL_TEXTURE_OBJECT, &texture->name);
    fsk_gl_borrow(&renderer->guest, FSK_GL_UNPACKING);
    fsk_gl_bind_texture(&renderer->guest, FSK_GL_FIRST_TEXTURE, name);
    if (fits) {
        return FSK_OK;
    }

    *texture = (fsk_gl_texture){name, format, width_px, height_px, {0}};
    fsk_gl_clear_errors(gl);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    // ES 2.0 promises any size, but Mesa without GL_OES_texture_npot takes only powers of two.
    if (make_storage(gl, texture, width_px, height_px, NULL) == FSK_OK ||
        make_storage(gl, texture, fsk_gl_power_of_two_above(width_px),
                     fsk_gl_power_of_two_above(height_px), error) == FSK_OK) {
        return FSK_OK;
    }
    fsk_error_append(error, " (%d×%d px)", width_px, height_px);
    fsk_gl_delete(renderer, FSK_GL_TEXTURE_OBJECT, &texture->name);
    return FSK_ERROR_GL;
}

void fsk_gl_upload_rows(fsk_renderer *renderer, const fsk_gl_texture *texture, int32_t first_row,
                        int32_t row_count, const void *pixels) {
    const fsk_gl_api *gl = &renderer->device.api;
    const GLenum format = texture->format;
    const size_t short_texel_bytes = format == GL_LUMINANCE ? 1 : 2;
    const size_t texel_bytes = format == GL_RGBA ? 4 : short_texel_bytes;
    const size_t row_bytes = texel_bytes * texture->width_px;
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, texture->width_px, row_count, format,
                      GL_UNSIGNED_BYTE, pixels);
    renderer->stats.uploaded_bytes += (uint64_t)row_bytes * row_count;

    // Repeating the last row and column in the padding does what clamping would.
    const uint8_t *rows = pixels;
    const bool repeats_row = texture->padding[1] > 0 && first_row + row_count == texture->height_px;
    if (repeats_row) {
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, texture->height_px, texture->width_px, 1, format,
                          GL_UNSIGNED_BYTE, rows + (row_count - 1) * row_bytes);
    }
    for (int32_t y = 0; texture->padding[0] > 0 && y < row_count + repeats_row; y++) {
        const uint8_t *row_end = rows + (y < row_count ? y + 1 : y) * row_bytes;
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, texture->width_px, first_row + y, 1, 1, format,
                          GL_UNSIGNED_BYTE, row_end - texel_bytes);
    }
}

uint8_t *fsk_gl_scratch(fsk_renderer *renderer, size_t size_bytes) {
    uint8_t *scratch = fsk_grow(&renderer->allocator, renderer->scratch,
                                &renderer->scratch_capacity, size_bytes, 1);
    renderer->scratch = scratch ? scratch : renderer->scratch;
    return scratch;
}
