/* Textures of any size for a plan to draw into. A renderer has one set for all its scenes, and a GL texture for each.
 * Scratch textures serve one step after another within a frame. A cache keeps its picture from frame to frame. */
#ifndef S2D_FRAME_OFFSCREENS_H
#define S2D_FRAME_OFFSCREENS_H

#include "frame/plan.h"

typedef enum s2d_offscreen_format {
    S2D_OFFSCREEN_COLOR,
    S2D_OFFSCREEN_EXACT,    /* the same with nothing to spare, for a material to sample */
    S2D_OFFSCREEN_LIGHT,    /* ten bits to a channel */
    S2D_OFFSCREEN_DISTANCES /* with a depth buffer, so that the nearest wins */
} s2d_offscreen_format;

typedef struct s2d_offscreen_desc {
    int width, height;
    s2d_offscreen_format format;
} s2d_offscreen_desc;

/* All zero is unused. */
typedef struct s2d_offscreen {
    s2d_offscreen_desc desc;
    uint64_t used;    /* the renderer's last draw that did */
    uint64_t key;     /* whose cache it is */
    uint64_t content; /* what the cache holds, or 0. The renderer sets it, once it has drawn that */
    bool taken;       /* a scratch texture that a step of the plan still needs */
} s2d_offscreen;

typedef S2D_ARRAY(s2d_offscreen) s2d_offscreen_array;

/* All zero is empty. */
typedef struct s2d_offscreens {
    s2d_offscreen_array scratch, caches;
    size_t last_cache; /* that was found. Draw order seldom changes, so the next is likely to follow it */
    uint64_t draw;     /* the renderer's count */
    uint64_t plans;
    int longest_side;
} s2d_offscreens;

static inline s2d_offscreen *s2d_offscreen_of(const s2d_offscreens *all, s2d_surface_id surface) {
    return &(surface.kind == S2D_SURFACE_CACHE ? all->caches : all->scratch).items[surface.index];
}

/* These two write a surface that is at least as large as `desc`. */
bool s2d_take_scratch(const s2d_allocator *allocator, s2d_offscreens *all, s2d_offscreen_desc desc,
                      s2d_surface_id *surface);
bool s2d_take_cache(const s2d_allocator *allocator, s2d_offscreens *all, s2d_offscreen_desc desc, uint64_t key,
                    s2d_surface_id *surface);
/* One that has been taken in this frame already. False if there is none. */
bool s2d_find_taken_cache(s2d_offscreens *all, uint64_t key, s2d_surface_id *surface);
/* For a surface of any kind that the plan has read for the last time. */
void s2d_release_scratch(const s2d_offscreens *all, s2d_surface_id surface);

#endif
