/* A GL texture of the renderer's own. */
#ifndef S2D_RENDER_TEXTURE_H
#define S2D_RENDER_TEXTURE_H

#include "render/state.h"

/* All zero has no storage yet. */
typedef struct s2d_gl_texture {
    GLuint name;
    GLuint framebuffer; /* made when it is first drawn into */
    int width, height;
} s2d_gl_texture;

typedef struct s2d_texture_format {
    GLint internal_format;
    GLenum format, type;
    GLint minify, magnify;
} s2d_texture_format;

#define S2D_COLOR_FORMAT(minify, magnify) ((s2d_texture_format){GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, minify, magnify})

/* Replaces its storage, with its edges clamped, and leaves it bound to `unit`. `pixels` may be NULL. */
void s2d_allocate_texture(s2d_gl_state *state, GLuint unit, s2d_gl_texture *texture, s2d_texture_format format,
                          int width, int height, const void *pixels);
/* Binds it as the target of draws. */
void s2d_draw_into(const GladGLContext *gl, s2d_gl_texture *texture);
void s2d_delete_texture(const GladGLContext *gl, s2d_gl_texture *texture);

#endif
