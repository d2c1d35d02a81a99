// Makes, fills and deletes GL objects, and counts them.
#pragma once

#include "gl/api.h"

typedef struct fsk_gl_texture {
    GLuint name;
    GLenum format;
    int32_t width_px, height_px;
} fsk_gl_texture;

/// A texture that we draw into.
typedef struct fsk_gl_target {
    fsk_gl_texture texture;
    GLuint framebuffer;
    uint64_t last_draw;
} fsk_gl_target;

/// Binds its framebuffer, with RGBA storage of this size. New storage has undefined content.
fsk_result fsk_gl_reserve_target(fsk_renderer *renderer, fsk_gl_target *target, int32_t width_px,
                                 int32_t height_px, fsk_error *error);

/// Makes the object with glGenTextures or the like if `*name` is zero, and returns its name.
GLuint fsk_gl_make(fsk_renderer *renderer, void (*generate)(GLsizei, GLuint *), GLuint *name);
/// Accepts a name of zero, and sets the name to zero.
void fsk_gl_delete(fsk_renderer *renderer, void (*destroy)(GLsizei, const GLuint *), GLuint *name);

/// Makes and binds the buffer, with new storage: the GPU may still be reading the old storage.
void fsk_gl_fill_buffer(fsk_renderer *renderer, GLenum target, GLuint *name, const void *bytes,
                        size_t size_bytes, GLenum usage);

/// Binds the texture to unit 0, ready for uploads, with storage of the wanted size and format. New
/// storage is bilinear and clamped, as ES 2.0 needs for any size, and its content is undefined.
fsk_result fsk_gl_reserve_texture(fsk_renderer *renderer, fsk_gl_texture *texture, GLenum format,
                                  int32_t width_px, int32_t height_px, fsk_error *error);
/// Fills rows of the texture that was just reserved.
void fsk_gl_upload_rows(fsk_renderer *renderer, const fsk_gl_texture *texture, int32_t first_row,
                        int32_t row_count, const void *pixels);

/// Memory that is valid until the next call, or NULL.
uint8_t *fsk_gl_scratch(fsk_renderer *renderer, size_t size_bytes);
