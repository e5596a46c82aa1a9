/* Colours go into a target as they are. But on ES an sRGB target encodes them, and blends them decoded, unless an
 * extension can switch that off. The frame is then drawn into a plain texture, and copied over byte for byte. */
#ifndef S2D_RENDER_SRGB_H
#define S2D_RENDER_SRGB_H

#include "render/framebuffer.h"
#include "render/texture.h"

/* All zero until it is first needed. */
typedef struct s2d_srgb_pass {
    bool first_framebuffer_encodes; /* for exclusive draws, which cannot ask */
    GLuint program;
    GLint to_srgb;
    s2d_gl_texture picture;
    s2d_gl_texture contents; /* what the target held, still in sRGB */
    GLint target;            /* during the pass */
} s2d_srgb_pass;

/* Whether the bound framebuffer needs this pass. */
bool s2d_target_encodes_srgb(const s2d_context *context);
/* Puts the plain texture in the place of the state's framebuffer. It must be ended even if it fails. */
bool s2d_begin_srgb_pass(s2d_srgb_pass *pass, s2d_gl_state *state, s2d_area area, bool keep_contents);
void s2d_end_srgb_pass(const s2d_srgb_pass *pass, s2d_gl_state *state, s2d_area area, bool drawn);
void s2d_delete_srgb_pass(const GladGLContext *gl, s2d_srgb_pass *pass);

#endif
