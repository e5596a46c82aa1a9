/* The functions and limits of one GL context, and a way to tell that it is still the current one. */
#ifndef S2D_RENDER_CONTEXT_H
#define S2D_RENDER_CONTEXT_H

#include <scene2d/api.h>

#include "platform/gl_loader.h"
#include <glad/gl.h>

enum { S2D_FRAMES_IN_FLIGHT = 2 };

typedef struct s2d_context {
    GladGLContext gl;
    s2d_gl_loader loader;
    bool es;
    bool can_switch_srgb;     /* has GL_FRAMEBUFFER_SRGB, which ES gets only from an extension */
    GLint first_framebuffer;  /* bound when the renderer was made */
    unsigned stream_row_bits; /* a stream's texture is 2 to this power wide, at the most */
    GLint longest_texture_side, longest_target_side;
    GLint fragment_uniform_vectors, fragment_textures;
    GLint subpixel_bits; /* at least 4 */

    /* GL gives contexts no identity. So this one holds a sampler with a setting that no other has. Contexts that share
     * objects have that too, but not the vertex array that holds the buffer. */
    GLuint witness, witness_array, witness_buffer;
    float token;
    const void *sdl_context;
    void *is_sampler; /* as the loader gave it, to notice that the driver was unloaded */

    int webgl, generation; /* see platform/webgl.h */

    GLsync fences[S2D_FRAMES_IN_FLIGHT]; /* the oldest first */
} s2d_context;

/* A NULL loader is SDL's. */
bool s2d_context_open(s2d_context *context, s2d_gl_loader loader, const char *call);
bool s2d_context_is_current(const s2d_context *context);
/* Whether SDL has made another one current, or none. It asks GL nothing, and is false for a context that is not SDL's.
 */
bool s2d_context_was_left(const s2d_context *context);
/* Whether the browser has taken it away. It may give it back. */
bool s2d_context_is_lost(const s2d_context *context);
/* Whether the browser has given it back, without the objects that were made in it. */
bool s2d_context_was_restored(const s2d_context *context);
void s2d_context_close(const s2d_context *context);

/* Ends a frame, and waits until the GPU has finished all but the last S2D_FRAMES_IN_FLIGHT. */
void s2d_limit_frames_in_flight(s2d_context *context);

#endif
