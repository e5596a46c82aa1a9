/* What the game's framebuffers are made of. */
#ifndef S2D_RENDER_FRAMEBUFFER_H
#define S2D_RENDER_FRAMEBUFFER_H

#include "render/context.h"

/* Pixels of the bound framebuffer, from its bottom-left. */
typedef struct s2d_area {
    int x, y, width, height;
} s2d_area;

/* A GL_FRAMEBUFFER_ATTACHMENT_* fact about the colour buffer that draws go to. 0 if there is none. */
GLint s2d_ask_color_buffer(const s2d_context *context, GLenum what);
/* The sized format of that buffer, in a framebuffer object. 0 if it is none that is known. */
GLenum s2d_color_buffer_format(const s2d_context *context);

#endif
