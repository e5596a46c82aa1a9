/* Borrows the GL state that drawing depends on, and gives it back as the game left it. */
#ifndef S2D_RENDER_STATE_H
#define S2D_RENDER_STATE_H

#include "batch/batch.h"
#include "render/framebuffer.h"

#include <scene2d/material.h>

typedef enum s2d_unit {
    S2D_PAGE_UNIT,
    S2D_MASK_UNIT,
    S2D_PICTURE_UNIT, /* the group atlas, or a copy of the backdrop */
    S2D_FIRST_MATERIAL_UNIT,
    S2D_LIST_UNIT = S2D_FIRST_MATERIAL_UNIT + S2D_MAX_MATERIAL_TEXTURES,
    S2D_TABLE_UNIT,
    S2D_PLAYING_UNIT,
    S2D_FIRST_STREAM_UNIT,
    S2D_UNITS = S2D_FIRST_STREAM_UNIT + S2D_SCENE_STREAMS
} s2d_unit;

typedef enum s2d_transfer { S2D_UPLOAD, S2D_DOWNLOAD } s2d_transfer;

typedef struct s2d_transfer_state {
    s2d_transfer direction;
    GLint buffer;
    GLint settings[4];
} s2d_transfer_state;

/* What GL had. */
typedef struct s2d_gl_state {
    const s2d_context *context;
    bool exclusive;    /* nothing is asked of GL: these are its defaults instead */
    uint32_t switches; /* a bit for each one that was on */
    GLint program, vertex_array;
    GLint framebuffer, active_texture;
    uint32_t units; /* a bit for each one that is borrowed */
    GLint textures[S2D_UNITS], samplers[S2D_UNITS];
    s2d_area viewport, scissor;
    GLint blend_factors[4], blend_equations[2];
    GLint polygon_mode[2];
    GLfloat clear_color[4];
    GLfloat blend_color[4];
    GLint texture_array;                     /* of the page unit */
    bool has_blend_color, has_texture_array; /* these two are borrowed */
    GLboolean color_mask[4];
    bool has_depth; /* these two are borrowed */
    GLboolean depth_mask;
    GLint depth_function;
    bool uploading; /* `upload` is borrowed */
    s2d_transfer_state upload;

    /* What GL has meanwhile, so that a call which would change nothing is left out. */
    struct {
        GLenum active_texture;      /* 0 if it is unknown */
        s2d_area viewport, scissor; /* each has a negative width if it is unknown */
        GLuint page_sampler;        /* once that unit is borrowed */
    } now;
} s2d_gl_state;

/* Leaves blending and the scissor test on, and all that would disturb a quad off. */
void s2d_borrow_state(const s2d_context *context, s2d_gl_state *saved);
/* The same with no query. Giving it back sets GL's defaults, and a viewport of this size. */
void s2d_take_state(const s2d_context *context, s2d_gl_state *saved, int width, int height);
/* Binds a texture to a unit, which it borrows and makes active. */
void s2d_bind_texture(s2d_gl_state *saved, GLuint unit, GLuint texture);
/* The same for an array texture, on the page unit. */
void s2d_bind_texture_array(s2d_gl_state *saved, GLuint texture);
/* For the page unit, which has a texture bound. */
void s2d_bind_page_sampler(s2d_gl_state *saved, GLuint sampler);
void s2d_set_viewport(s2d_gl_state *saved, s2d_area area);
void s2d_set_scissor(s2d_gl_state *saved, s2d_area area);
/* Sets GL's constant alpha for blending, which it borrows. */
void s2d_set_blend_alpha(s2d_gl_state *saved, float alpha);
/* Has depth written, and the nearest win once the test is switched on. It borrows those two settings. */
void s2d_borrow_depth_state(s2d_gl_state *saved);
/* Before pixels are uploaded. */
void s2d_borrow_upload_state(s2d_gl_state *saved);
void s2d_return_state(s2d_gl_state *saved);

/* Leaves pixels passing to or from the client's memory, in rows with no gaps. */
s2d_transfer_state s2d_borrow_transfer_state(const s2d_context *context, s2d_transfer direction);
void s2d_return_transfer_state(const s2d_context *context, const s2d_transfer_state *saved);

#endif
