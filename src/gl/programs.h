// A program is a shader compiled with a set of its feature bits, when a context first needs it.
#ifndef FSK_GL_PROGRAMS_H
#define FSK_GL_PROGRAMS_H

#include "gl/shaders.h"

typedef struct fsk_gl_variant {
    fsk_gl_shader shader;
    unsigned features;
} fsk_gl_variant;

/// Does nothing if the context has the program already.
fsk_result fsk_gl_build_program(fsk_renderer *renderer, fsk_gl_variant variant, fsk_error *error);
/// Makes a built program current, and sets its uniforms from the shader's struct of them, if any.
void fsk_gl_use_program(fsk_renderer *renderer, fsk_gl_variant variant, const void *uniforms);
void fsk_gl_delete_programs(fsk_renderer *renderer);

#endif
