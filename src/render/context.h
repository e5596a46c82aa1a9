/* The functions and limits of one GL context, and a way to tell that it is still the current one. */
#ifndef S2D_RENDER_CONTEXT_H
#define S2D_RENDER_CONTEXT_H

#include <scene2d/api.h>

#include <glad/gl.h>

typedef void *(*s2d_gl_loader)(const char *name);

typedef struct s2d_context {
    GladGLContext gl;
    s2d_gl_loader loader;
    bool es;
    GLint first_framebuffer;  /* bound when the renderer was made */
    unsigned stream_row_bits; /* a stream's texture is 2 to this power wide, at the most */
    GLint longest_texture_side, longest_target_side;

    /* GL gives contexts no identity. So this one holds a sampler with a setting that no other has. */
    GLuint witness;
    float token;
    void *is_sampler; /* as the loader gave it, to notice that the driver was unloaded */
} s2d_context;

/* A NULL loader is SDL's. */
bool s2d_context_open(s2d_context *context, s2d_gl_loader loader, const char *call);
bool s2d_context_is_current(const s2d_context *context);
void s2d_context_close(const s2d_context *context);

#endif
