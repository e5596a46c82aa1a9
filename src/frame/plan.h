/* A frame as a list of commands. Making it needs no GL and only reads the scene. A renderer carries it out in order. */
#ifndef S2D_FRAME_PLAN_H
#define S2D_FRAME_PLAN_H

#include "batch/draw_list.h"

#include <scene2d/renderer.h>

/* Something to draw into, or to sample. */
typedef enum s2d_surface_kind {
    S2D_SURFACE_NONE, /* as a target, the framebuffer that is bound. As a source, plain white */
    S2D_SURFACE_PAGE,
    S2D_SURFACE_LAYER, /* as large as the target, for one level of groups and masks */
    S2D_SURFACE_GROUP_ATLAS,
    S2D_SURFACE_SCRATCH, /* these two are offscreens. See offscreens.h */
    S2D_SURFACE_CACHE
} s2d_surface_kind;

typedef struct s2d_surface_id {
    s2d_surface_kind kind;
    uint32_t index;
} s2d_surface_id;

/* Pixels of a target, from its bottom-left. */
typedef struct s2d_pixel_box {
    int x0, y0, x1, y1;
} s2d_pixel_box;

/* Where a command draws, and what holds it back. */
typedef struct s2d_pass {
    s2d_surface_id target;
    int width, height;
    bool top_down; /* as a texture's rows are */
    bool opaque;   /* all that is inside the scissor is known to be */
    s2d_pixel_box scissor;
    s2d_surface_id mask; /* a layer whose alpha multiplies all that is drawn, or none */
    int x, y;            /* the pixel of the camera's target that is at its bottom-left */
} s2d_pass;

/* How the quads of one space reach the target: pixel = to_pixels * (corner + copy's steps - origin). The origin is
 * near the view, so that floats are enough however far it has scrolled. */
typedef struct s2d_placing {
    s2d_vec2 origin;
    s2d_affine to_pixels;
    s2d_vec2 steps[2];
} s2d_placing;

/* The repeats of a draw call. */
typedef struct s2d_draw_copies {
    s2d_vec2 first; /* in steps */
    uint32_t columns, rows;
} s2d_draw_copies;

typedef struct s2d_draw {
    bool in_plan_list; /* or else in the draw list of the camera in `info` */
    uint32_t first, count;
    s2d_surface_id source;
    s2d_surface_id normals;  /* if any: it draws these in place of its page's colours. See normal_pages.h */
    s2d_surface_id outgoing; /* if any: what its material's sampler of that name reads */
    s2d_state state;         /* its page is in `source` */
    float mask_gain;         /* multiplies its alpha while it draws a mask, and is otherwise 0 */
    s2d_sampling sampling;
    s2d_placing placing;
    s2d_draw_copies copies;
    s2d_draw_call_info info;
} s2d_draw;

/* Each is a branch of shaders/shading.frag. */
typedef enum s2d_shading_type {
    S2D_SHADE_COPY,
    S2D_SHADE_BLUR,
    S2D_SHADE_BRIGHT,
    S2D_SHADE_BLOOM,
    S2D_SHADE_SHADOW,
    S2D_SHADE_MATRIX,
    S2D_SHADE_TABLE,
    S2D_SHADE_VIGNETTE,
    S2D_SHADE_AVERAGE,
    S2D_SHADE_BLOCKS,
    S2D_SHADE_NORMALS,
    S2D_SHADE_LIT,
    S2D_SHADE_FADE,
    S2D_SHADE_SLIDE,
    S2D_SHADE_WIPE,
    S2D_SHADE_LIGHTS, /* these two have shaders of their own, which draw from the plan's table */
    S2D_SHADE_SHADOW_MAP,
    S2D_SHADING_TYPES
} s2d_shading_type;

enum { S2D_SHADING_INPUTS = 3, S2D_SHADING_VECTORS = 6 };

/* Where a pixel of the pass reads a surface: texel = pixel * scale + offset, and never outside `limits`. */
typedef struct s2d_mapping {
    s2d_vec2 scale, offset;
    s2d_box limits;
} s2d_mapping;

/* As the shader takes them, in vectors of four. */
typedef struct s2d_shading_numbers {
    s2d_mapping mappings[S2D_SHADING_INPUTS];
    float own[S2D_SHADING_VECTORS][4];
} s2d_shading_numbers;

/* GLSL. A plan names it, so that a program links only the shaders that its plans can have. */
typedef struct s2d_shading_source {
    const char *before_vertex, *vertex, *fragment;
} s2d_shading_source;

/* Works out each pixel inside the scissor from other surfaces. */
typedef struct s2d_shading {
    s2d_shading_type type;
    const s2d_shading_source *source; /* the same for all of a type */
    s2d_surface_id inputs[S2D_SHADING_INPUTS];
    s2d_shading_numbers numbers;
    bool blends;               /* over what is there, which it otherwise replaces */
    uint32_t quads, instances; /* if it draws from the table */
    s2d_draw_call_info info;
} s2d_shading;

typedef enum s2d_command_type {
    S2D_COMMAND_CLEAR, /* inside the scissor */
    S2D_COMMAND_DRAW,
    S2D_COMMAND_SHADE,
    S2D_COMMAND_KEEP,       /* the target, a cache, now holds `content` */
    S2D_COMMAND_FINISH_PAGE /* a camera has drawn all that it will into the target */
} s2d_command_type;

typedef struct s2d_command {
    s2d_command_type type;
    s2d_pass pass;
    s2d_color color; /* to clear to, premultiplied */
    union {
        s2d_draw draw;
        size_t shading; /* its place in the plan's */
        uint64_t content;
    };
} s2d_command;

/* Records that are made anew for each frame. */
typedef struct s2d_plan_records {
    S2D_ARRAY(s2d_plan_entry) list;
    S2D_ARRAY(s2d_texel) table; /* quads that are no node's, and placings */
} s2d_plan_records;

/* All zero is empty. It is kept from frame to frame, so that a steady frame allocates nothing. */
typedef struct s2d_plan {
    uint64_t serial; /* tells its caches from those of other plans */
    S2D_ARRAY(s2d_command) commands;
    S2D_ARRAY(s2d_shading) shadings;
    s2d_plan_records records, previous;
    uint64_t list_revision, table_revision; /* each advances when that differs from the last frame's */
    int group_atlas_height;                 /* the rows that are used */

    S2D_ARRAY(struct s2d_normal_page) normal_pages;
    uint64_t normal_pages_clock; /* the store's clock and revision, when those were listed */

    /* Work space. */
    S2D_ARRAY(uint8_t) glows, pool_glows; /* see channels.h */
    uint32_t first_glow;                  /* the place of the first entry that has any */
    S2D_ARRAY(uint32_t) light_order;
    S2D_ARRAY(struct s2d_open_layer) layers;
    S2D_ARRAY(struct s2d_atlas_group) groups;
} s2d_plan;

enum { S2D_GROUP_ATLAS_SIDE = 2048 };

static inline bool s2d_same_surface(s2d_surface_id a, s2d_surface_id b) {
    return a.kind == b.kind && a.index == b.index;
}

static inline bool s2d_same_pass(const s2d_pass *a, const s2d_pass *b) {
    return s2d_same_surface(a->target, b->target) && s2d_same_surface(a->mask, b->mask) && a->width == b->width &&
           a->height == b->height && a->x == b->x && a->y == b->y && a->top_down == b->top_down &&
           a->scissor.x0 == b->scissor.x0 && a->scissor.y0 == b->scissor.y0 && a->scissor.x1 == b->scissor.x1 &&
           a->scissor.y1 == b->scissor.y1;
}

static inline bool s2d_is_offscreen(s2d_surface_id surface) {
    return surface.kind >= S2D_SURFACE_SCRATCH;
}

static inline s2d_pixel_box s2d_pixels_moved(s2d_pixel_box box, int x, int y) {
    return (s2d_pixel_box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

/* In the rows of the pass's framebuffer. */
static inline s2d_pixel_box s2d_as_stored(const s2d_pass *pass, s2d_pixel_box box) {
    box = s2d_pixels_moved(box, -pass->x, -pass->y);
    return pass->top_down ? (s2d_pixel_box){box.x0, pass->height - box.y1, box.x1, pass->height - box.y0} : box;
}

#endif
