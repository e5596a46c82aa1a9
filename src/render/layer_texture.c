#include "render/layer_texture.h"

#include "base/error.h"
#include "render/state.h"

GLuint s2d_new_gl_texture(const GladGLContext *gl, int width, int height, GLint minify, GLint magnify,
                          const void *pixels) {
    GLuint name = 0;
    gl->GenTextures(1, &name);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, magnify);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return name;
}

bool s2d_reserve_layer_texture(const s2d_context *context, s2d_layer_texture *texture, int width, int height,
                               const void *pixels) {
    if (width <= texture->width && height <= texture->height) {
        return true;
    }
    if (width > context->longest_texture_side || height > context->longest_texture_side) {
        return s2d_fail("a clip or group", "it needs a texture of %d x %d, and this GL context allows %d a side", width,
                        height, context->longest_texture_side);
    }
    const s2d_transfer_state saved = s2d_borrow_transfer_state(context, S2D_UPLOAD);
    const GLuint old = texture->name;
    texture->width = width > texture->width ? width : texture->width;
    texture->height = height > texture->height ? height : texture->height;
    texture->name = s2d_new_gl_texture(&context->gl, texture->width, texture->height, GL_LINEAR, GL_LINEAR, pixels);
    context->gl.DeleteTextures(1, &old);
    s2d_return_transfer_state(context, &saved);
    return true;
}
