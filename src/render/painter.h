/* Makes draw calls, and changes only the GL state that differs from the last one. */
#ifndef S2D_RENDER_PAINTER_H
#define S2D_RENDER_PAINTER_H

#include "frame/draw_calls.h"
#include "render/scene_mirror.h"
#include "render/state.h"
#include "render/store_mirror.h"

/* Pixels of a camera's target, from its bottom-left. */
typedef struct s2d_pixel_box {
    int x0, y0, x1, y1;
} s2d_pixel_box;

/* Where drawing goes, and what holds it back. */
typedef struct s2d_pen {
    GLuint texture; /* 0 for the game's framebuffer */
    s2d_area area;
    bool top_down; /* as a texture's rows are */
    s2d_pixel_box scissor;
    GLuint mask; /* or 0 */
} s2d_pen;

typedef enum s2d_stroke {
    S2D_PICTURE,
    S2D_COVER, /* builds a mask, whatever the blend mode */
    S2D_ERASE
} s2d_stroke;

/* A quad that is no node's: a background, a clip rectangle, or a group's picture. */
typedef struct s2d_patch {
    s2d_draw_call call; /* for its placing, copies and slot, and the blend mode and material in its key */
    s2d_corners corners;
    s2d_tint tint;
    s2d_blend blend;
    uint8_t flash;
    const s2d_layer_texture *picture; /* NULL for plain white */
    s2d_pixel_box part;               /* of the picture */
} s2d_patch;

typedef struct s2d_painter {
    s2d_renderer *renderer;
    s2d_scene_mirror *scene;
    s2d_store_mirror *store;
    s2d_draw_state saved;
    s2d_camera *camera;
    s2d_pen pen;
    s2d_stroke stroke;

    /* What GL has now. */
    const s2d_program *program; /* NULL when nothing below holds */
    s2d_run last;
    s2d_draw_reason break_reason; /* for the next call, if `broken` */
    bool broken;
} s2d_painter;

void s2d_set_pen(s2d_painter *painter, s2d_pen pen);
/* Says why the next draw call begins. */
void s2d_break_batch(s2d_painter *painter, s2d_draw_reason reason);
/* Inside the pen's scissor. */
void s2d_wipe(const s2d_painter *painter, s2d_color color);
bool s2d_paint_call(s2d_painter *painter, const s2d_draw_call *call);
bool s2d_paint_patch(s2d_painter *painter, const s2d_patch *patch);
/* A white one over the pen's scissor. */
s2d_patch s2d_scissor_patch(const s2d_painter *painter);

/* The pixels whose middles are inside both boxes. */
s2d_pixel_box s2d_pixels_within(s2d_pixel_box outer, s2d_wide_box box);

#endif
