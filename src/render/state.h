/* Borrows the GL state that drawing depends on, and gives it back as the game left it. */
#ifndef S2D_RENDER_STATE_H
#define S2D_RENDER_STATE_H

#include "render/context.h"

#include <scene2d/material.h>

enum { S2D_UNITS = 2 + S2D_MAX_MATERIAL_TEXTURES };

typedef struct s2d_draw_state {
    uint32_t switches; /* a bit for each one that was on */
    GLint program, vertex_array, array_buffer, copy_read_buffer, copy_write_buffer;
    GLint framebuffer, active_texture;
    uint32_t units; /* a bit for each one that is borrowed */
    GLint textures[S2D_UNITS], samplers[S2D_UNITS];
    GLint viewport[4], scissor[4];
    GLint blend_factors[4], blend_equations[2];
    GLint polygon_mode[2];
    GLfloat clear_color[4];
    GLboolean color_mask[4];
} s2d_draw_state;

/* Leaves blending and the scissor test on, texture unit 0 active, and all that would disturb a quad off. */
void s2d_borrow_draw_state(const s2d_context *context, s2d_draw_state *saved);
/* Makes one more texture unit ours, and active. */
void s2d_borrow_unit(const s2d_context *context, s2d_draw_state *saved, GLuint unit);
void s2d_return_draw_state(const s2d_context *context, const s2d_draw_state *saved);

typedef enum s2d_transfer { S2D_UPLOAD, S2D_DOWNLOAD } s2d_transfer;

typedef struct s2d_transfer_state {
    s2d_transfer direction;
    GLint buffer;
    GLint settings[4];
} s2d_transfer_state;

/* Leaves pixels passing to or from the client's memory, in rows with no gaps. */
s2d_transfer_state s2d_borrow_transfer_state(const s2d_context *context, s2d_transfer direction);
void s2d_return_transfer_state(const s2d_context *context, const s2d_transfer_state *saved);

#endif
