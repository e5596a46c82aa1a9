#include "render/framebuffer.h"

#include "base/compiler.h"

#include <string.h>

GLint s2d_ask_color_buffer(const s2d_context *context, GLenum what) {
    const GladGLContext *gl = &context->gl;
    GLint buffer = GL_NONE;
    GLint type = GL_NONE;
    GLint answer = 0;
    gl->GetIntegerv(GL_DRAW_BUFFER0, &buffer);
    if (buffer != GL_NONE) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (GLenum)buffer,
                                                GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
    }
    if (type != GL_NONE) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (GLenum)buffer, what, &answer);
    }
    return answer;
}

static GLenum renderbuffer_format(const GladGLContext *gl, GLint renderbuffer) {
    GLint before = 0;
    GLint format = 0;
    gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &before);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)renderbuffer);
    gl->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)before);
    return (GLenum)format;
}

/* ES 3.0 has no call that gives it, so it is told by its bits. */
static GLenum texture_format(const s2d_context *context) {
    static const struct {
        GLenum fixed, floating;
        GLint bits[4];
    } formats[] = {{GL_RGBA8, 0, {8, 8, 8, 8}},
                   {GL_RGB8, 0, {8, 8, 8, 0}},
                   {GL_RG8, 0, {8, 8, 0, 0}},
                   {GL_R8, 0, {8, 0, 0, 0}},
                   {GL_RGB565, 0, {5, 6, 5, 0}},
                   {GL_RGBA4, 0, {4, 4, 4, 4}},
                   {GL_RGB5_A1, 0, {5, 5, 5, 1}},
                   {GL_RGB10_A2, 0, {10, 10, 10, 2}},
                   {0, GL_R11F_G11F_B10F, {11, 11, 10, 0}},
                   {GL_RGBA16, GL_RGBA16F, {16, 16, 16, 16}},
                   {0, GL_RGB16F, {16, 16, 16, 0}},
                   {GL_RG16, GL_RG16F, {16, 16, 0, 0}},
                   {GL_R16, GL_R16F, {16, 0, 0, 0}},
                   {0, GL_RGBA32F, {32, 32, 32, 32}},
                   {0, GL_RG32F, {32, 32, 0, 0}},
                   {0, GL_R32F, {32, 0, 0, 0}}};
    if (s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return GL_SRGB8_ALPHA8;
    }
    GLint bits[4];
    for (GLenum i = 0; i < 4; i++) {
        bits[i] = s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + i);
    }
    const bool floating = s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    for (size_t i = 0; i < S2D_COUNT_OF(formats); i++) {
        if (memcmp(bits, formats[i].bits, sizeof bits) == 0) {
            return floating ? formats[i].floating : formats[i].fixed;
        }
    }
    return 0;
}

GLenum s2d_color_buffer_format(const s2d_context *context) {
    return s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_RENDERBUFFER
               ? renderbuffer_format(&context->gl, s2d_ask_color_buffer(context, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME))
               : texture_format(context);
}
