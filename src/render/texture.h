/* A GL texture of the renderer's own. */
#ifndef S2D_RENDER_TEXTURE_H
#define S2D_RENDER_TEXTURE_H

#include "render/state.h"

/* All zero has no storage yet. */
typedef struct s2d_gl_texture {
    GLuint name;
    GLuint framebuffer; /* made when it is first drawn into */
    GLuint depth;       /* a renderbuffer of that framebuffer's, or 0 */
    int width, height;
    bool is_array;   /* of tiles. The size is that of all together */
    uint64_t needed; /* for a surface: the renderer's last draw that needed a good part of it */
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
/* How one side of a picture is cut, where it is too large for one texture. Tiles repeat a border of their neighbours,
 * for filtering. The largest image makes fewer than the 256 layers of 2048 a side that GL promises. */
typedef struct s2d_tiling {
    int count, step, border;
} s2d_tiling;

static inline s2d_tiling s2d_tiling_of(int length) {
    enum { SIDE = 2048, BORDER = 32, LONGEST_STEP = SIDE - 2 * BORDER };
    const int count = length <= SIDE ? 1 : (length + LONGEST_STEP - 1) / LONGEST_STEP;
    return (s2d_tiling){count, (length + count - 1) / count, count > 1 ? BORDER : 0};
}

/* The same as an array of tiles, row by row, on the page unit. */
void s2d_allocate_tiles(s2d_gl_state *state, s2d_gl_texture *texture, s2d_texture_format format, int width, int height);
/* Fails, naming `what`, if GL allows no texture so large. */
bool s2d_check_texture_size(const s2d_context *context, int width, int height, const char *what);
/* For a colour texture that was just allocated: fails, and deletes it, if GL had no memory. Errors name `what`. */
bool s2d_check_texture(const GladGLContext *gl, s2d_gl_texture *texture, const char *what);
/* All of a colour texture that is no array, to the same place in the one that is bound. */
void s2d_copy_to_bound_texture(const GladGLContext *gl, const s2d_gl_texture *texture);
/* Binds it as the target of draws. */
void s2d_draw_into(const GladGLContext *gl, s2d_gl_texture *texture);
/* Likewise, and gives it a depth buffer. It fails, and deletes it, if GL had no memory. */
bool s2d_attach_depth(const s2d_gl_state *state, s2d_gl_texture *texture, const char *what);
void s2d_delete_texture(const GladGLContext *gl, s2d_gl_texture *texture);

#endif
