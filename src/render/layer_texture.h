/* A texture of the renderer's own, which only ever grows. */
#ifndef S2D_RENDER_LAYER_TEXTURE_H
#define S2D_RENDER_LAYER_TEXTURE_H

#include "render/context.h"

typedef struct s2d_layer_texture {
    GLuint name;
    int width, height;
} s2d_layer_texture;

/* If it has to grow, it takes `pixels`, which may be NULL, and is left bound to the active unit. */
bool s2d_reserve_layer_texture(const s2d_context *context, s2d_layer_texture *texture, int width, int height,
                               const void *pixels);
/* Makes a texture, binds it and gives it storage, with its edges clamped. The caller has borrowed the transfer state.
 */
GLuint s2d_new_gl_texture(const GladGLContext *gl, int width, int height, GLint minify, GLint magnify,
                          const void *pixels);

#endif
