#include "gl/objects.h"

#include "core/error.h"
#include "core/memory.h"
#include "gl/renderer.h"

GLuint fsk_gl_make(fsk_renderer *renderer, void (*generate)(GLsizei, GLuint *), GLuint *name) {
    if (!*name) {
        generate(1, name);
        renderer->objects.count += *name != 0;
    }
    return *name;
}

void fsk_gl_delete(fsk_renderer *renderer, void (*destroy)(GLsizei, const GLuint *), GLuint *name) {
    if (*name) {
        destroy(1, name);
        renderer->objects.count--;
        *name = 0;
    }
}

void fsk_gl_fill_buffer(fsk_renderer *renderer, GLenum target, GLuint *name, const void *bytes,
                        size_t size_bytes, GLenum usage) {
    fsk_gl_save(&renderer->state, FSK_GL_BUFFERS);
    renderer->device.api.BindBuffer(target,
                                    fsk_gl_make(renderer, renderer->device.api.GenBuffers, name));
    renderer->device.api.BufferData(target, (GLsizeiptr)size_bytes, bytes, usage);
}

fsk_result fsk_gl_reserve_texture(fsk_renderer *renderer, fsk_gl_texture *texture, GLenum format,
                                  int32_t width_px, int32_t height_px, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    const bool fits = texture->name && texture->format == format && texture->width_px == width_px &&
                      texture->height_px == height_px;
    const GLuint name = fsk_gl_make(renderer, gl->GenTextures, &texture->name);
    fsk_gl_save(&renderer->state, FSK_GL_UNPACKING);
    fsk_gl_bind_texture(&renderer->state, 0, name);
    if (fits) {
        return FSK_OK;
    }

    *texture = (fsk_gl_texture){name, format, width_px, height_px};
    fsk_gl_clear_errors(gl);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width_px, height_px, 0, format,
                   GL_UNSIGNED_BYTE, NULL);
    if (fsk_gl_check_errors(gl, "make a texture", error) == FSK_OK) {
        return FSK_OK;
    }
    fsk_error_append(error, " (%d×%d px)", width_px, height_px);
    fsk_gl_delete(renderer, gl->DeleteTextures, &texture->name);
    return FSK_ERROR_GL;
}

void fsk_gl_upload_rows(fsk_renderer *renderer, const fsk_gl_texture *texture, int32_t first_row,
                        int32_t row_count, const void *pixels) {
    const GLenum format = texture->format;
    const uint64_t texel_bytes = format == GL_RGBA ? 4 : 1 + (format == GL_LUMINANCE_ALPHA);
    renderer->device.api.TexSubImage2D(GL_TEXTURE_2D, 0, 0, first_row, texture->width_px, row_count,
                                       format, GL_UNSIGNED_BYTE, pixels);
    renderer->stats.uploaded_bytes += texel_bytes * texture->width_px * row_count;
}

uint8_t *fsk_gl_scratch(fsk_renderer *renderer, size_t size_bytes) {
    uint8_t *scratch = fsk_grow(&renderer->allocator, renderer->scratch,
                                &renderer->scratch_capacity, size_bytes, 1);
    renderer->scratch = scratch ? scratch : renderer->scratch;
    return scratch;
}

fsk_result fsk_gl_reserve_target(fsk_renderer *renderer, fsk_gl_target *target, int32_t width_px,
                                 int32_t height_px, fsk_error *error) {
    const fsk_gl_api *gl = &renderer->device.api;
    fsk_gl_texture *texture = &target->texture;
    target->last_draw = renderer->draws;
    fsk_gl_save(&renderer->state, FSK_GL_FRAMEBUFFERS);
    if (target->framebuffer && texture->width_px == width_px && texture->height_px == height_px) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
        return FSK_OK;
    }
    fsk_gl_delete(renderer, gl->DeleteFramebuffers, &target->framebuffer);
    FSK_TRY(fsk_gl_reserve_texture(renderer, texture, GL_RGBA, width_px, height_px, error));
    gl->BindFramebuffer(GL_FRAMEBUFFER,
                        fsk_gl_make(renderer, gl->GenFramebuffers, &target->framebuffer));
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    const GLenum status = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        fsk_gl_delete(renderer, gl->DeleteFramebuffers, &target->framebuffer);
        return FSK_FAIL(error, FSK_ERROR_GL,
                        "OpenGL refused a framebuffer of %d×%d px: status 0x%04X", width_px,
                        height_px, status);
    }
    return FSK_OK;
}
