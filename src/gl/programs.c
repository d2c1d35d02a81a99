// Compiles the rows of the shader table into programs, and uses them.
#include "core/error.h"
#include "core/memory.h"
#include "gl/renderer.h"
#include "gl/shaders.h"

#include <string.h>

typedef struct fsk_gl_program {
    fsk_gl_variant variant;
    GLuint name;
    /// Locations, in the order of the shader's row; -1 for one that this variant does not use.
    GLint samplers[FSK_GL_MAX_UNITS], uniforms[FSK_GL_MAX_UNIFORMS];
    bool was_used;
    float values[FSK_GL_MAX_UNIFORM_FLOATS]; ///< That its uniforms have. GL starts them at zero.
} fsk_gl_program;

static fsk_gl_program *find_program(const fsk_renderer *renderer, fsk_gl_variant variant) {
    for (size_t i = 0; i < renderer->objects.program_count; i++) {
        const fsk_gl_variant built = renderer->programs[i].variant;
        if (built.shader == variant.shader && built.features == variant.features) {
            return &renderer->programs[i];
        }
    }
    return NULL;
}

bool fsk_gl_has_program(const fsk_renderer *renderer, fsk_gl_variant variant) {
    return find_program(renderer, variant) != NULL;
}

static GLuint compile(const fsk_gl_api *gl, GLenum stage, fsk_gl_variant variant) {
    const fsk_gl_shader_row *row = &fsk_gl_shaders[variant.shader];
    const char *texts[3 * FSK_GL_MAX_FEATURES + 1];
    GLsizei count = 0;
    for (unsigned features = variant.features; features; features &= features - 1) {
        texts[count++] = "#define ";
        texts[count++] = row->defines[__builtin_ctz(features)];
        texts[count++] = "\n";
    }
    texts[count++] = stage == GL_VERTEX_SHADER ? row->vertex : row->fragment;
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, texts, NULL);
    gl->CompileShader(shader);
    return shader;
}

static fsk_result link_program(const fsk_gl_api *gl, const fsk_gl_program *program,
                               fsk_error *error) {
    const fsk_gl_shader_row *row = &fsk_gl_shaders[program->variant.shader];
    const GLuint shaders[] = {compile(gl, GL_VERTEX_SHADER, program->variant),
                              compile(gl, GL_FRAGMENT_SHADER, program->variant)};
    gl->AttachShader(program->name, shaders[0]);
    gl->AttachShader(program->name, shaders[1]);
    for (GLuint i = 0; i < FSK_GL_MAX_ATTRIBUTES && row->attributes[i]; i++) {
        gl->BindAttribLocation(program->name, i, row->attributes[i]);
    }
    gl->LinkProgram(program->name);

    GLint linked = GL_FALSE;
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    char logs[3][320] = {{0}};
    if (!linked) {
        gl->GetShaderInfoLog(shaders[0], sizeof logs[0], NULL, logs[0]);
        gl->GetShaderInfoLog(shaders[1], sizeof logs[1], NULL, logs[1]);
        gl->GetProgramInfoLog(program->name, sizeof logs[2], NULL, logs[2]);
        gl->DeleteProgram(program->name);
    }
    gl->DeleteShader(shaders[0]);
    gl->DeleteShader(shaders[1]);
    return linked ? FSK_OK
                  : FSK_FAIL(error, FSK_ERROR_GL, "the driver refused a shader: %s%s%s", logs[0],
                             logs[1], logs[2]);
}

fsk_result fsk_gl_build_program(fsk_renderer *renderer, fsk_gl_variant variant, fsk_error *error) {
    if (find_program(renderer, variant)) {
        return FSK_OK;
    }
    // With spare capacity, so that a pack that needs another program rarely allocates.
    const size_t count = renderer->objects.program_count;
    fsk_gl_program *programs =
        fsk_grow(&renderer->allocator, renderer->programs, &renderer->program_capacity,
                 count < 48 ? 48 : count + 1, sizeof *programs);
    if (!programs) {
        return FSK_FAIL_MEMORY(error);
    }
    renderer->programs = programs;

    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_gl_shader_row *row = &fsk_gl_shaders[variant.shader];
    fsk_gl_program *program = &programs[count];
    *program = (fsk_gl_program){.variant = variant, .name = gl->CreateProgram()};
    FSK_TRY(link_program(gl, program, error));
    for (int i = 0; i < FSK_GL_MAX_UNITS; i++) {
        program->samplers[i] =
            row->samplers[i] ? gl->GetUniformLocation(program->name, row->samplers[i]) : -1;
    }
    for (int i = 0; i < FSK_GL_MAX_UNIFORMS && row->uniforms[i].name; i++) {
        program->uniforms[i] = gl->GetUniformLocation(program->name, row->uniforms[i].name);
    }
    renderer->objects.program_count++;
    renderer->objects.count++;
    return FSK_OK;
}

// `known` is the value that the uniform has.
static void set_uniform(const fsk_gl_api *gl, GLint location, const fsk_gl_uniform *uniform,
                        const char *uniforms, void *known) {
    const void *value = *(const void *const *)(const void *)(uniforms + uniform->offset);
    if (memcmp(known, value, uniform->floats * sizeof(float)) == 0) {
        return;
    }
    memcpy(known, value, uniform->floats * sizeof(float));
    if (uniform->floats > 4) {
        (uniform->floats == 9 ? gl->UniformMatrix3fv : gl->UniformMatrix4fv)(location, 1, GL_FALSE,
                                                                             value);
    } else {
        void (*const setters[])(GLint, GLsizei, const GLfloat *) = {gl->Uniform1fv, gl->Uniform2fv,
                                                                    gl->Uniform3fv, gl->Uniform4fv};
        setters[uniform->floats - 1](location, 1, value);
    }
}

void fsk_gl_use_program(fsk_renderer *renderer, fsk_gl_variant variant, const void *uniforms) {
    const fsk_gl_api *gl = &renderer->device.api;
    const fsk_gl_shader_row *row = &fsk_gl_shaders[variant.shader];
    fsk_gl_program *program = find_program(renderer, variant);
    fsk_gl_save(&renderer->state, FSK_GL_DRAWING | FSK_GL_BUFFERS);
    if (renderer->state.program != program->name) {
        renderer->state.program = program->name;
        gl->UseProgram(program->name);
    }
    GLuint attribute_count = 0;
    while (attribute_count < FSK_GL_MAX_ATTRIBUTES && row->attributes[attribute_count]) {
        attribute_count++;
    }
    fsk_gl_enable_attributes(&renderer->state, attribute_count);
    // A sampler reads unit 0 by default.
    for (int unit = 1; unit < FSK_GL_MAX_UNITS && !program->was_used; unit++) {
        if (program->samplers[unit] >= 0) {
            gl->Uniform1i(program->samplers[unit], unit);
        }
    }
    program->was_used = true;
    float *known = program->values;
    for (int i = 0; i < FSK_GL_MAX_UNIFORMS && row->uniforms[i].name; i++) {
        if (program->uniforms[i] >= 0) {
            set_uniform(gl, program->uniforms[i], &row->uniforms[i], uniforms, known);
        }
        known += row->uniforms[i].floats;
    }
}

void fsk_gl_delete_programs(fsk_renderer *renderer) {
    while (renderer->objects.program_count) {
        renderer->device.api.DeleteProgram(
            renderer->programs[--renderer->objects.program_count].name);
    }
}
