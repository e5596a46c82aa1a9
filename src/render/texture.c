#include "render/texture.h"
#include "base/error.h"

static void set_filters(const GladGLContext *gl, GLenum target, s2d_texture_format format) {
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, format.minify);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, format.magnify);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void s2d_allocate_tiles(s2d_gl_state *state, s2d_gl_texture *texture, s2d_texture_format format, int width,
                        int height) {
    const GladGLContext *gl = &state->context->gl;
    const s2d_tiling x = s2d_tiling_of(width);
    const s2d_tiling y = s2d_tiling_of(height);
    s2d_delete_texture(gl, texture);
    *texture = (s2d_gl_texture){.width = width, .height = height, .is_array = true};
    gl->GenTextures(1, &texture->name);
    s2d_bind_texture_array(state, texture->name);
    s2d_borrow_upload_state(state);
    set_filters(gl, GL_TEXTURE_2D_ARRAY, format);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, format.internal_format, x.step + 2 * x.border, y.step + 2 * y.border,
                   x.count * y.count, 0, format.format, format.type, NULL);
}

void s2d_allocate_texture(s2d_gl_state *state, GLuint unit, s2d_gl_texture *texture, s2d_texture_format format,
                          int width, int height, const void *pixels) {
    const GladGLContext *gl = &state->context->gl;
    s2d_delete_texture(gl, texture);
    *texture = (s2d_gl_texture){.width = width, .height = height};
    gl->GenTextures(1, &texture->name);
    s2d_bind_texture(state, unit, texture->name);
    s2d_borrow_upload_state(state);
    set_filters(gl, GL_TEXTURE_2D, format);
    gl->TexImage2D(GL_TEXTURE_2D, 0, format.internal_format, width, height, 0, format.format, format.type, pixels);
}

bool s2d_check_texture_size(const s2d_context *context, int width, int height, const char *what) {
    const int longest = context->longest_texture_side;
    return (width <= longest && height <= longest) ||
           s2d_fail(what, "it needs a texture of %d x %d, and this GL context allows %d a side", width, height,
                    longest);
}

/* glGetError() would swallow the game's own errors. A texture with no storage cannot be attached to a framebuffer. */
bool s2d_check_texture(const GladGLContext *gl, s2d_gl_texture *texture, const char *what) {
    GLint before = 0;
    GLuint framebuffer = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    if (texture->is_array) {
        gl->FramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->name, 0, 0);
    } else {
        gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    }
    const bool complete = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)before);
    gl->DeleteFramebuffers(1, &framebuffer);
    if (!complete) {
        s2d_fail(what, "GL has no memory for a texture of %d x %d", texture->width, texture->height);
        s2d_delete_texture(gl, texture);
    }
    return complete;
}

void s2d_copy_to_bound_texture(const GladGLContext *gl, const s2d_gl_texture *texture) {
    GLint before = 0;
    GLuint framebuffer = 0;
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    gl->FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture->name, 0);
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, texture->width, texture->height);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)before);
    gl->DeleteFramebuffers(1, &framebuffer);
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

bool s2d_attach_depth(const s2d_gl_state *state, s2d_gl_texture *texture, const char *what) {
    const GladGLContext *gl = &state->context->gl;
    GLint before = 0;
    if (!state->exclusive) {
        gl->GetIntegerv(GL_RENDERBUFFER_BINDING, &before);
    }
    gl->GenRenderbuffers(1, &texture->depth);
    gl->BindRenderbuffer(GL_RENDERBUFFER, texture->depth);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, texture->width, texture->height);
    gl->BindRenderbuffer(GL_RENDERBUFFER, (GLuint)before);
    s2d_draw_into(gl, texture);
    gl->FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, texture->depth);
    if (gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
        return true;
    }
    s2d_fail(what, "GL has no memory for a depth buffer of %d x %d", texture->width, texture->height);
    s2d_delete_texture(gl, texture);
    return false;
}

void s2d_delete_texture(const GladGLContext *gl, s2d_gl_texture *texture) {
    if (texture->depth) {
        gl->DeleteRenderbuffers(1, &texture->depth);
    }
    if (texture->framebuffer) {
        gl->DeleteFramebuffers(1, &texture->framebuffer);
    }
    if (texture->name) {
        gl->DeleteTextures(1, &texture->name);
    }
    *texture = (s2d_gl_texture){0};
}
