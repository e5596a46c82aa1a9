#include "render/texture.h"

void s2d_allocate_texture(s2d_gl_state *state, GLuint unit, s2d_gl_texture *texture, s2d_texture_format format,
                          int width, int height, const void *pixels) {
    const GladGLContext *gl = &state->context->gl;
    s2d_delete_texture(gl, texture);
    *texture = (s2d_gl_texture){.width = width, .height = height};
    gl->GenTextures(1, &texture->name);
    s2d_bind_texture(state, unit, texture->name);
    s2d_borrow_upload_state(state);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, format.minify);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, format.magnify);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, format.internal_format, width, height, 0, format.format, format.type, pixels);
}

void s2d_draw_into(const GladGLContext *gl, s2d_gl_texture *texture) {
    const bool is_new = !texture->framebuffer;
    if (is_new) {
        gl->GenFramebuffers(1, &texture->framebuffer);
    }
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->framebuffer);
    if (is_new) {
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    }
}

void s2d_delete_texture(const GladGLContext *gl, s2d_gl_texture *texture) {
    if (texture->framebuffer) {
        gl->DeleteFramebuffers(1, &texture->framebuffer);
    }
    if (texture->name) {
        gl->DeleteTextures(1, &texture->name);
    }
    *texture = (s2d_gl_texture){0};
}
