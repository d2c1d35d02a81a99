// The platform's own GLES2, in a struct of function pointers like glad's.
#pragma once

#ifdef __APPLE__
#define GLES_SILENCE_DEPRECATION
#include <OpenGLES/ES2/gl.h>
#else
#include <GLES2/gl2.h>
#endif

// clang-format off
#define FSK_GL_FUNCTIONS(X)                                                                        \
    X(ActiveTexture) X(AttachShader) X(BindAttribLocation) X(BindBuffer) X(BindFramebuffer)        \
    X(BindRenderbuffer) X(BindTexture) X(BlendEquation) X(BlendEquationSeparate)                   \
    X(BlendFuncSeparate) X(BufferData) X(BufferSubData) X(CheckFramebufferStatus) X(Clear)         \
    X(ClearColor) X(ClearDepthf) X(ColorMask) X(CompileShader) X(CreateProgram) X(CreateShader)    \
    X(CullFace) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers)     \
    X(DeleteShader) X(DeleteTextures) X(DepthFunc) X(DepthMask) X(DepthRangef) X(Disable)          \
    X(DisableVertexAttribArray) X(DrawArrays) X(DrawElements) X(Enable) X(EnableVertexAttribArray) \
    X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) X(GenBuffers)                  \
    X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenerateMipmap) X(GetBooleanv)         \
    X(GetError) X(GetFloatv) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv)                   \
    X(GetShaderInfoLog) X(GetShaderSource) X(GetString) X(GetTexParameteriv) X(GetUniformLocation) \
    X(GetVertexAttribPointerv) X(GetVertexAttribiv) X(IsEnabled) X(IsShader) X(IsTexture)          \
    X(LinkProgram) X(PixelStorei) X(ReadPixels) X(RenderbufferStorage) X(Scissor) X(ShaderSource)  \
    X(TexImage2D) X(TexParameteri) X(TexSubImage2D) X(Uniform1fv) X(Uniform1i) X(Uniform2fv)       \
    X(Uniform3fv) X(Uniform4fv) X(UniformMatrix3fv) X(UniformMatrix4fv) X(UseProgram)              \
    X(VertexAttribPointer) X(Viewport) X(GetFramebufferAttachmentParameteriv) X(IsFramebuffer)     \
    X(CopyTexSubImage2D)
// clang-format on

#define FSK_GL_MEMBER(name) __typeof__(gl##name) *(name);
typedef struct fsk_gl_api {
    FSK_GL_FUNCTIONS(FSK_GL_MEMBER)
} fsk_gl_api;
